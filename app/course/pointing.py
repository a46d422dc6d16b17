"""The parts of a page that a step can point at. `parts.toml` maps their names to the markup."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from app.course.mistakes import Place, mistake
from app.scenario.model import Scenario
from simcore.settings import listed, quoted

_POINT = re.compile(r"(?:lane([1-9])\.)?([a-z][a-z-]*)(?::([\w,]{1,40}))?", re.ASCII | re.I)
_OUTSIDE_LANES = {"timeline"}


@dataclass(frozen=True)
class Pointer:
    text: str
    selector: str
    place: Place


def parts_of(machine: str) -> Mapping[str, str]:
    """A name that ends in a colon takes an argument, for the {} in its selector."""
    return {**_parts()["all"], **_parts().get(machine, {})}


def read_pointer(text: str, scenario: Scenario, place: Place) -> Pointer:
    parts = parts_of(scenario.machine.name)
    by_lower_case = {name.lower(): name for name in parts}
    found = _POINT.fullmatch("".join(text.split()))
    name = by_lower_case.get(found[2].lower() + ":" * bool(found[3])) if found else None
    if not found or not name:
        known = listed(each + "…" * each.endswith(":") for each in parts)
        raise mistake(place, f"point: There is no part {quoted(text)}. Choose from {known}.")
    lane, lanes = int(found[1] or 0), len(scenario.lanes)
    if lane > lanes:
        raise mistake(place, f"point: There is no lane {lane}. The last is lane {lanes}.")
    within = f"#stage .lanes > :nth-child({lane})" if lane and lanes > 1 else "#stage"
    selector = parts[name].replace("{}", found[3] or "")
    return Pointer(text, selector if name in _OUTSIDE_LANES else f"{within} :is({selector})", place)


@cache
def _parts() -> Mapping[str, Mapping[str, str]]:
    return tomllib.loads(Path(__file__).with_name("parts.toml").read_text(encoding="utf-8"))
