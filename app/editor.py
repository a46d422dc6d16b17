"""The scenario editor's form, built from a machine's declared settings.

The first lane's fields hold whole settings. Another lane's hold only its differences, so there a
blank field means "as the first lane".
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from app.explorer import Explorer
from app.plugin import Language, Plugin
from app.scenario.layers import lane_count, resolve
from app.scenario.links import link_misfit, settings_layer
from app.scenario.model import MAX_LANES, TEXT_LIMITS, Layer, Scenario, lane_key
from app.scenario.presets import presets
from simcore.settings import Declaration, Problem, SettingsError, refuse

# Fields of the form that are not keys of a link.
GROUP = "alternative"
LAST_GOOD = "shown"


@dataclass(frozen=True)
class Field:
    name: str
    setting: Declaration
    value: str
    errors: Sequence[str]
    blank: str = ""  # what leaving it blank means, if not the default
    explained: bool = True
    language: Language | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "errors", tuple(self.errors))  # its markup is kept by its hash

    @property
    def choice(self) -> str:
        return self.value.strip().lower()


@dataclass(frozen=True)
class Form:
    machine: Plugin
    values: Layer
    problems: Sequence[Problem] = ()

    def field(self, key: str, lane: int = 1) -> Field:
        name, setting = lane_key(key, lane), self.machine.settings.declarations()[key]
        value = self.values.get(name, setting.default if lane == 1 else "")
        blank = "" if lane == 1 else "as lane 1"
        language = self.machine.language
        language = language if language and language.key == key else None
        return Field(name, setting, value, self.errors(name), blank, lane == 1, language)

    def errors(self, name: str) -> list[str]:
        return [message for field, message in self.problems if field == name]

    @property
    def groups(self) -> dict[str, list[Field]]:
        alternatives = self.machine.settings.alternatives
        return {name: [self.field(key) for key in keys] for name, keys in alternatives.items()}

    @property
    def sections(self) -> dict[str, list[Field]]:
        """The fields that belong to no alternative, by heading."""
        grouped = {key for keys in self.machine.settings.alternatives.values() for key in keys}
        sections: dict[str, list[Field]] = {}
        for key, setting in self.machine.settings.declarations().items():
            if key not in grouped:
                sections.setdefault(setting.section, []).append(self.field(key))
        return sections

    def lane_fields(self, lane: int) -> tuple[list[Field], list[Field]]:
        """Split a further lane's fields into those to show at once and those to fold away."""
        first, *rest = (self.field(key, lane) for key in self.machine.settings.model_fields)
        shown = [first, *(each for each in rest if each.value or each.errors)]
        return shown, [each for each in rest if each not in shown]

    @property
    def lane_numbers(self) -> range:
        return range(1, MAX_LANES + 1)

    @property
    def unplaced(self) -> list[Problem]:
        """The problems that have no field to stand beside."""
        keys = self.machine.settings.model_fields
        placed = {lane_key(key, lane) for key in keys for lane in self.lane_numbers}
        return [each for each in self.problems if each.field not in placed | set(TEXT_LIMITS)]


def form_for(explorer: Explorer) -> Form:
    scenario, machine = explorer.scenario, explorer.machine
    settings = settings_layer(machine, scenario.lanes)
    texts = {**explorer.stage.editor_hints(), **settings}
    values = {
        **{key: _one_row_a_line(value) for key, value in texts.items()},
        "lanes": str(len(scenario.lanes)),
        "title": scenario.title,
        "note": explorer.note,
        "preset": scenario.preset.name if scenario.preset else "",
        GROUP: machine.settings.group_in_force(settings) or "",
        LAST_GOOD: explorer.query,
        "t": str(explorer.t),
    }
    return Form(machine, values)


def form_for_bad_link(machine: Plugin, layers: Sequence[Layer], error: SettingsError) -> Form:
    """Put whatever a link said into the form, so that it can be mended there."""
    values = {key: value for layer in layers for key, value in layer.items()}
    if preset := presets().get(values.get("preset", "").lower()):
        layers, values = [preset.layer, *layers], {**preset.layer, **values}
    group = machine.settings.group_in_force(())
    for layer in layers:
        with suppress(SettingsError):
            group = machine.settings.group_of(key for key in layer if layer[key]) or group
    with suppress(SettingsError):
        values["lanes"] = str(lane_count(layers))
    return Form(machine, {**values, GROUP: group or "", LAST_GOOD: ""}, error.problems)


def read_form(machine: Plugin, values: Layer) -> Scenario:
    """Read a submitted form, or raise SettingsError."""
    alternatives = machine.settings.alternatives
    unused = [keys for name, keys in alternatives.items() if values.get(GROUP, name) != name]
    dropped = {GROUP, LAST_GOOD, "preset", "t"}.union(*unused)
    layer = {key: value for key, value in values.items() if value.strip() and key not in dropped}
    _require_one(machine, values, layer)
    scenario = resolve(machine, [layer]).scenario
    if (preset := presets().get(values.get("preset", ""))) and preset.machine is machine:
        scenario = replace(scenario, preset=preset, note=scenario.note or preset.note)
    if misfit := link_misfit(scenario):
        raise refuse("link", f"The link to this {misfit}. Type fewer or shorter values.")
    return scenario


def _require_one(machine: Plugin, values: Layer, layer: Layer) -> None:
    """An alternative left blank would silently give way to the default one."""
    chosen = values.get(GROUP, "")
    keys = machine.settings.alternatives.get(chosen)
    if keys and machine.settings.group_in_force(layer) != chosen:
        raise refuse(keys[0], f"Fill this in to use {chosen}.")


def _one_row_a_line(value: str) -> str:
    """Matrices are easier to change when they look like matrices."""
    if set(value) <= set("0123456789-.e,;|"):
        return value.replace(",", ", ").replace(";", "\n").replace("|", "\n|\n")
    return value
