"""Find templates and static files, in a wheel or in the checkout, and name their version."""

import hashlib
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import simcore

_PACKAGE = Path(__file__).resolve().parent


def folder(name: str) -> Path:
    return _PACKAGE / name if (_PACKAGE / name).is_dir() else _PACKAGE.parent / name


@cache
def stylesheet() -> str:
    """Join all stylesheets in the order of their names, to save a page their round trips."""
    paths = sorted((folder("static") / "css").iterdir())
    return "".join(path.read_text(encoding="utf-8") for path in paths)


@cache
def static_version() -> str:
    """Hash the static files, so that an upgrade never meets an old script in a cache."""
    return _hash(folder("static").rglob("*"))


@cache
def code_version() -> str:
    """Hash all that a frame comes from."""
    core = Path(simcore.__file__).parent
    sources = [*_PACKAGE.rglob("*.py"), *core.rglob("*.py"), *core.rglob("*.S")]
    return static_version() + _hash([*sources, *folder("templates").rglob("*")])


def _hash(paths: Iterable[Path]) -> str:
    """Sort by content, so that a wheel and a checkout agree."""
    contents = sorted(path.read_bytes() for path in paths if path.is_file())
    return hashlib.sha256(b"".join(contents)).hexdigest()[:10]
