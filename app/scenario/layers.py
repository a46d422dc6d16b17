"""Turn layers of `key=value` text into a link: defaults, preset, link, then each lane."""

from collections.abc import Sequence

from app.plugin import Picture, Plugin
from app.scenario.model import (
    MAX_LANES,
    RESERVED,
    TEXT_LIMITS,
    VERSION,
    Layer,
    Link,
    Preset,
    Scenario,
    lane_key,
)
from simcore.settings import Problem, Settings, SettingsError, listed, quoted, refuse, suggestion

_LANE_SUFFIXES = [str(lane) for lane in range(2, MAX_LANES + 1)]


def resolve(machine: Plugin, layers: Sequence[Layer], preset: Preset | None = None) -> Link:
    """Apply `layers` on top of the preset, or raise SettingsError."""
    layers = [preset.layer, *layers] if preset else layers
    reserved = {key: layer[key].strip() for layer in layers for key in RESERVED if key in layer}
    if (version := reserved.get("v") or VERSION) != VERSION:
        known = f"this cyclescope reads version {VERSION}"
        raise refuse("v", f"The link is of version {quoted(version)}, and {known}. Upgrade it.")
    problems = [each for layer in layers for key in layer for each in _key_problems(machine, key)]
    if problems := problems + _text_problems(reserved):
        raise SettingsError(*problems)
    lanes = _parse_lanes(machine, lane_values(machine, layers))
    scenario = Scenario(machine, lanes, preset, reserved.get("title", ""), reserved.get("note", ""))
    picture = Picture(*(reserved.get(key, "") for key in ("select", "window", "view")))
    return Link(scenario, whole_number("t", reserved.get("t") or "0"), picture)


def whole_number(key: str, text: str, low: int = 0, high: int | None = None) -> int:
    text = text.strip()
    if text.isascii() and text.isdigit():
        number = int(text.lstrip("0")[:18] or 0)  # longer ones are past every limit anyway
        if low <= number and (high is None or number <= high):
            return number
    span = f"from {low}" if high is None else f"from {low} to {high:,}"
    raise refuse(key, f"Expected a whole number {span}, not {quoted(text)}.")


def lane_values(machine: Plugin, layers: Sequence[Layer]) -> list[dict[str, str]]:
    """Return each lane's settings as text. A lane's own keys apply after all the shared ones."""
    lanes: list[dict[str, str]] = []
    for lane in range(1, lane_count(layers) + 1):
        values = lanes[0] if lanes else {}
        for layer in layers:
            keys = [key for key in machine.settings.model_fields if lane_key(key, lane) in layer]
            try:
                values = apply(machine, values, {key: layer[lane_key(key, lane)] for key in keys})
            except SettingsError as error:
                raise SettingsError(*_in_lane(error.problems, lane)) from None
        lanes.append(values)
    return lanes


def lane_count(layers: Sequence[Layer]) -> int:
    named, stated = 1, None
    for layer in layers:
        suffixes = [key.partition(".")[2] for key in layer]
        highest = max((int(each) for each in suffixes if each in _LANE_SUFFIXES), default=1)
        named = max(named, highest)
        if "lanes" in layer:
            text = layer["lanes"].strip()
            stated = whole_number("lanes", text, 1, MAX_LANES) if text else 1
        elif stated:
            stated = max(stated, highest)
    return stated or named


def apply(machine: Plugin, values: Layer, changes: Layer) -> dict[str, str]:
    """Change some settings. An empty value restores the default; an alternative ousts the rest."""
    group = machine.settings.group_of(key for key, value in changes.items() if value.strip())
    ousted = {
        key
        for name, keys in machine.settings.alternatives.items()
        if group not in (None, name)
        for key in keys
    }
    merged = {**values, **changes}
    return {key: value for key, value in merged.items() if value.strip() and key not in ousted}


def _parse_lanes(machine: Plugin, lanes: Sequence[Layer]) -> tuple[Settings, ...]:
    parsed = []
    reported: dict[Problem, Problem] = {}  # a mistake that lanes share is reported once
    for lane, values in enumerate(lanes, start=1):
        try:
            parsed.append(machine.settings.parse(values))
        except SettingsError as error:
            for problem, placed in zip(error.problems, _in_lane(error.problems, lane), strict=True):
                reported.setdefault(problem, placed)
    if reported:
        raise SettingsError(*reported.values())
    machine.settings.check_together(parsed)
    return tuple(parsed)


def _in_lane(problems: Sequence[Problem], lane: int) -> list[Problem]:
    return [Problem(lane_key(field, lane), message) for field, message in problems]


def _key_problems(machine: Plugin, key: str) -> list[Problem]:
    name, dot, suffix = key.partition(".")
    if name in RESERVED:
        message = f"{name} is shared by all lanes, so it takes no suffix." if dot else ""
    elif name not in machine.settings.model_fields:
        known = [*machine.settings.model_fields, *RESERVED]
        message = f"There is no setting {quoted(name)}. {suggestion(name, known)}"
    elif dot and suffix not in _LANE_SUFFIXES:
        others = listed([f"{name}.{each}" for each in _LANE_SUFFIXES])
        message = f"Write {name} for the first lane, and {others} for another."
    else:
        message = ""
    return [Problem(key[:60], message)] if message else []


def _text_problems(reserved: Layer) -> list[Problem]:
    return [
        Problem(key, f"This is {len(reserved[key]):,} characters long; the limit is {limit}.")
        for key, limit in TEXT_LIMITS.items()
        if len(reserved.get(key, "")) > limit
    ]
