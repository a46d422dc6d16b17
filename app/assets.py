"""Find templates and static files, in a wheel or in the checkout."""

import hashlib
from functools import cache
from pathlib import Path


def folder(name: str) -> Path:
    package = Path(__file__).resolve().parent
    return package / name if (package / name).is_dir() else package.parent / name


@cache
def static_version() -> str:
    """Hash the static files, so that an upgrade never meets an old script in a cache."""
    files = sorted(path for path in folder("static").rglob("*") if path.is_file())
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()[:10]
