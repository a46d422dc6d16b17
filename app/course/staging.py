"""What a step puts on stage: a scenario, a cycle, a picture and the parts to point at."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from app.course.lookups import Lookup, read_lookup, read_value
from app.course.mistakes import Findings, mistake
from app.course.pointing import Pointer, read_pointer
from app.course.tables import Table
from app.plugin import Picture, Plugin
from app.scenario.files import flatten, machine_named
from app.scenario.layers import resolve
from app.scenario.model import Layer, Preset, Scenario
from app.scenario.query import as_layer
from simcore.settings import quoted, refuse, suggestion

PICTURE_KEYS = ("select", "window", "view")
_NOT_SETTINGS = {"t", "title", "note", *PICTURE_KEYS}


@dataclass(frozen=True)
class Staging:
    """The scenario names no preset, so it means the same whichever course is being served."""

    scenario: Scenario
    layers: tuple[Layer, ...]  # of settings alone
    picture: Picture
    t: Lookup
    pointers: tuple[Pointer, ...]
    table: Table


def read_staging(
    table: Table,
    before: Staging | None,
    presets: Mapping[str, Preset],
    findings: Findings,
    keeps_picture: bool = False,
) -> Staging:
    """Without `machine` or `preset`, the table changes the settings of the staging before."""
    with table.placing():
        layer = as_layer(flatten({k: v for k, v in table.values.items() if k != "point"}))
        if afresh := "machine" in layer or "preset" in layer:
            machine, beneath = _start(layer.pop("machine", ""), layer.pop("preset", ""), presets)
        elif before:
            machine, beneath = before.scenario.machine, before.layers
        else:
            raise mistake(table.place(), "The first step must name a machine or a preset.")
        for key in layer.keys() & {"title", "note", "z"}:
            findings.add(table.place(key), f"A step takes no {key}.")
        layers = (*beneath, _settings(layer))
        scenario = resolve(machine, layers).scenario

    kept = before if keeps_picture and not afresh else None
    shown = {key: layer[key].strip() for key in PICTURE_KEYS if key in layer}
    picture = replace(kept.picture if kept else Picture(), **shown)
    t = read_lookup("t" if kept else "0", table.place())
    if "t" in layer:
        with findings.noting():
            t = read_value(layer["t"], table.place("t"), "t")
    pointers = (
        kept.pointers if kept and "point" not in table else _pointers(table, scenario, findings)
    )
    return Staging(scenario, layers, picture, t, pointers, table)


def _start(
    machine: str, name: str, presets: Mapping[str, Preset]
) -> tuple[Plugin, tuple[Layer, ...]]:
    if not name:
        return machine_named(machine), ()
    if not (preset := presets.get(name.strip().lower())):
        raise refuse("preset", f"There is no preset {quoted(name)}. {suggestion(name, presets)}")
    if machine and machine_named(machine) is not preset.machine:
        raise refuse("preset", f"{preset.name} is for {preset.machine.name}, not {machine}.")
    return preset.machine, (_settings(preset.layer),)


def _settings(layer: Layer) -> Layer:
    return {key: value for key, value in layer.items() if key not in _NOT_SETTINGS}


def _pointers(table: Table, scenario: Scenario, findings: Findings) -> tuple[Pointer, ...]:
    given = table.values.get("point", [])
    pointers = []
    for each in given if isinstance(given, list) else [given]:
        with findings.noting():
            pointers.append(read_pointer(str(each), scenario, table.place("point")))
    return tuple(pointers)
