"""Vary one setting, and calculate each dataflow's cycles, utilisation and traffic."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import product

from app.charts import Axis, Chart, Marker, Series, polyline
from app.scenario.layers import whole_number
from simcore.settings import SettingsError, listed, quoted, refuse
from simcore.systolic.counters import Summary
from simcore.systolic.dataflow import DATAFLOWS
from simcore.systolic.design import Design
from simcore.systolic.formulas import calculate
from simcore.systolic.settings import MAX_SIDE, SystolicSettings

SWEPT = {
    "array": "array size",
    "m": "M",
    "n": "N",
    "k": "K",
    "jobs": "jobs",
    "bandwidth": "bandwidth",
}
SHAPE_KEYS = ("m", "n", "k", "jobs")
MAX_POINTS = 32
DEFAULT_POINTS = 16

MEASURES: dict[str, Callable[[Summary], float]] = {
    "Cycles": lambda each: each.cycles,
    "Utilisation": lambda each: round(100 * each.utilisation, 2),
    "External reads": lambda each: each.external_reads.total,
    "Boundary injections": lambda each: each.injections.total,
    "PE-to-PE transfers": lambda each: each.transfers.total,
    "Sums out": lambda each: each.outputs,
}


@dataclass(frozen=True)
class Point:
    settings: SystolicSettings | None  # None where it is too large to step
    summary: Summary


@dataclass(frozen=True)
class Sweep:
    over: str
    values: list[int]
    points: dict[str, dict[int, Point]]  # by dataflow, then by value
    left_out: dict[str, str]  # for a dataflow, why its first missing point cannot be run

    @property
    def all_steppable(self) -> bool:
        return all(point.settings for points in self.points.values() for point in points.values())

    def charts(self, address: Callable[[SystolicSettings], str]) -> dict[str, Chart]:
        logarithmic = self.values[-1] >= 32 * self.values[0] and self.over in ("array", "bandwidth")
        across = Axis(self.values[0], self.values[-1], logarithmic)
        return {name: self._chart(name, across, address) for name in MEASURES}

    def _chart(self, name: str, across: Axis, address: Callable[[SystolicSettings], str]) -> Chart:
        measure, unit = MEASURES[name], "%" if name == "Utilisation" else ""
        every = (point for points in self.points.values() for point in points.values())
        height = Axis.up_to(max((measure(point.summary) for point in every), default=0))
        series = []
        for place, (dataflow, flow) in enumerate(DATAFLOWS.items(), start=1):
            markers = [
                Marker(
                    across.across(value),
                    height.up(measure(point.summary)),
                    address(point.settings) if point.settings else "",
                    f"{dataflow.upper()}, {SWEPT[self.over]} {value}: "
                    f"{measure(point.summary):,}{unit} {name.lower()}",
                )
                for value, point in self.points[dataflow].items()
            ]
            line = polyline([(marker.x, marker.y) for marker in markers])
            series.append(Series(f"{flow.stays} lane-{place}", line, markers))
        return Chart(series, across.x_ticks(self.values), height.y_ticks(unit))


def read_sweep(base: SystolicSettings, over: str, values: str) -> tuple[str, list[int]]:
    if (over := over.strip().lower() or "array") not in SWEPT:
        raise refuse("over", f"Expected {listed(SWEPT)}, not {quoted(over)}.")
    typed = re.findall(r"[^\s,;]+", values)
    if len(typed) > MAX_POINTS:
        raise refuse("values", f"That is {len(typed)} values; the limit is {MAX_POINTS}.")
    numbers = {whole_number("values", text, 1, _highest(over)) for text in typed}
    return over, sorted(numbers or {min(n, _highest(over)) for n in _default_values(base, over)})


def sweep(base: SystolicSettings, over: str, values: Sequence[int]) -> Sweep:
    points: dict[str, dict[int, Point]] = {dataflow: {} for dataflow in DATAFLOWS}
    left_out: dict[str, str] = {}
    for dataflow, value in product(DATAFLOWS, values):
        changes = _changes(base, over, value) | {"dataflow": dataflow}
        try:
            points[dataflow][value] = _point(base, changes)
        except SettingsError as error:
            left_out.setdefault(dataflow, f"{SWEPT[over]} {value}. {error.problems[0].message}")
    return Sweep(over, list(values), points, left_out)


def needs_timetable(settings: SystolicSettings) -> bool:
    return settings.overlap and settings.supply.can_stall


def _point(base: SystolicSettings, changes: dict[str, object]) -> Point:
    """A point past the limits of stepping still has its closed forms, if it has any."""
    wanted = base.model_copy(update=changes)
    mapping, supply = wanted.mapping, wanted.supply
    try:
        wanted.check_runnable()
    except SettingsError:
        if needs_timetable(wanted) or (mapping.overlap and mapping.shifts_out):
            raise
        return Point(None, calculate(mapping, supply))
    stalls = Design(wanted).timetable.cycles - mapping.beats if needs_timetable(wanted) else None
    return Point(wanted, calculate(mapping, supply, stalls))


def _changes(base: SystolicSettings, over: str, value: int) -> dict[str, object]:
    changes: dict[str, object] = {}
    if base.a and over in SHAPE_KEYS:
        # Typed matrices cannot change shape, so generated ones of their shape stand in.
        changes = {key: getattr(base.mapping, key) for key in SHAPE_KEYS} | {"a": None, "b": None}
        changes["jobs"] = min(base.mapping.jobs, _highest("jobs"))
    return changes | dict.fromkeys(("rows", "cols") if over == "array" else (over,), value)


def _highest(over: str) -> int:
    bounds = SystolicSettings.declarations()["rows" if over == "array" else over].bounds
    assert bounds
    return bounds[1]


def _default_values(base: SystolicSettings, over: str) -> set[int]:
    shape = base.mapping
    if over == "array":
        return _spread(min(MAX_SIDE, 2 * max(shape.m, shape.n, shape.k, 4)))
    if over == "bandwidth":
        return _spread(max(4, shape.rows + shape.cols))
    if over == "jobs":
        return {*range(1, 9), shape.jobs}
    now, side = getattr(shape, over), max(shape.rows, shape.cols)
    top = max(DEFAULT_POINTS, 2 * now, 3 * side)
    if top <= 1.5 * DEFAULT_POINTS:
        return set(range(1, top + 1))
    # A new fold begins just past each multiple of the array's side, so show both sides of it.
    step = side * -(-top // (side * DEFAULT_POINTS // 2))
    return {1, now, *(at + past for at in range(step, top + 1, step) for past in (0, 1))}


def _spread(top: int) -> set[int]:
    if top <= DEFAULT_POINTS:
        return set(range(1, top + 1))
    return {2**power for power in range((top - 1).bit_length() + 1)}
