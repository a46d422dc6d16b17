"""The built-in networks: topology files whose first comment is their title."""

from functools import cache
from pathlib import Path


@cache
def networks() -> dict[str, str]:
    files = sorted(Path(__file__).with_name("topologies").glob("*.csv"))
    return {path.stem: path.read_text(encoding="utf-8") for path in files}


def network_title(name: str) -> str:
    return networks()[name].partition("\n")[0].lstrip("# ")
