"""The one place that reads a link and writes one."""

from collections.abc import Sequence
from dataclasses import asdict
from urllib.parse import quote

from app.plugin import Picture, Plugin
from app.scenario.layers import apply, lane_count, lane_values, resolve
from app.scenario.model import VERSION, Layer, Link, Scenario, lane_key
from app.scenario.presets import find_preset
from app.scenario.query import MAX_UNPACKED_BYTES, pack, write_query
from simcore.settings import Settings, refuse

PACK_ABOVE = 400  # characters of settings
WARN_ABOVE = 2000
MAX_LINK = 30_000
MAX_QR_LINK = 1000


def read_link(machine: Plugin, layers: Sequence[Layer]) -> Link:
    """Resolve layers on top of the preset that they name, if any."""
    names = [layer["preset"].strip() for layer in layers if "preset" in layer]
    preset = find_preset(names[-1]) if names and names[-1] else None
    if preset and preset.machine is not machine:
        raise refuse("preset", f"{preset.name} is for {preset.machine.name}, not {machine.name}.")
    return resolve(machine, layers, preset)


def page_address(scenario: Scenario, picture: Picture | None = None) -> str:
    """Write the explorer's address, short of `&t=` and of the server's root."""
    path = f"/p/{quote(scenario.preset.name)}" if scenario.preset else f"/{scenario.machine.name}"
    return f"{path}?{write_query(_keys(scenario, picture))}"


def link_misfit(scenario: Scenario, picture: Picture | None = None) -> str | None:
    """Say why a link cannot carry this scenario, if it cannot."""
    if (length := len(write_query(own_layer(scenario)))) > MAX_UNPACKED_BYTES:
        return f"would unpack to {length:,} bytes; the limit is {MAX_UNPACKED_BYTES:,}"
    if (length := len(page_address(scenario, picture))) > MAX_LINK:
        return f"would be {length:,} characters long; the limit is {MAX_LINK:,}"
    return None


def scenario_query(scenario: Scenario, picture: Picture | None = None) -> str:
    """Write the query that gives this scenario to any route of its machine."""
    preset = {"preset": scenario.preset.name} if scenario.preset else {}
    return write_query(_keys(scenario, picture) | preset)


def _keys(scenario: Scenario, picture: Picture | None) -> dict[str, str]:
    shown = _against_preset(scenario, asdict(picture)) if picture else {}
    return _packed(own_layer(scenario)) | shown


def own_layer(scenario: Scenario) -> dict[str, str]:
    """Return the fewest keys that turn the preset, or the defaults, into this scenario."""
    beneath = [scenario.preset.layer] if scenario.preset else []
    texts = _against_preset(scenario, {"title": scenario.title, "note": scenario.note})
    return settings_layer(scenario.machine, scenario.lanes, beneath) | texts


def settings_layer(
    machine: Plugin, lanes: Sequence[Settings], beneath: Sequence[Layer] = ()
) -> dict[str, str]:
    """Return the keys that turn the layers beneath into exactly these lanes."""
    layer: dict[str, str] = {}
    count = {"lanes": str(len(lanes))}
    for lane, settings in enumerate(lanes, start=1):
        so_far = lane_values(machine, [*beneath, layer | count])[lane - 1]
        changes = _changes(machine, so_far, settings.spelled())
        layer |= {lane_key(key, lane): value for key, value in changes.items()}
    return layer if lane_count([*beneath, layer]) == len(lanes) else layer | count


def _changes(machine: Plugin, have: Layer, want: Layer) -> dict[str, str]:
    declared = machine.settings.declarations()
    changes = {key: value for key, value in want.items() if have.get(key) != value}
    # The default alternative, with all its defaults, must still be named to oust another.
    if group := machine.settings.group_of(have):
        default_group, keys = next(iter(machine.settings.alternatives.items()))
        if group != default_group and machine.settings.group_of(want) is None:
            changes[keys[0]] = declared[keys[0]].default
    for key, value in apply(machine, have, changes).items():
        if key not in want and value != declared[key].default:
            changes[key] = declared[key].default
    return {key: changes[key] for key in declared if key in changes}


def _against_preset(scenario: Scenario, values: Layer) -> dict[str, str]:
    preset = scenario.preset.layer if scenario.preset else {}
    return {key: value for key, value in values.items() if value != preset.get(key, "")}


def _packed(layer: Layer) -> dict[str, str]:
    length = len(write_query(layer))
    if length > PACK_ABOVE and len(packed := pack(layer)) < length:
        layer = {"z": packed}
    return {"v": VERSION, **layer}
