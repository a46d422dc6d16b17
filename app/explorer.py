"""A link with its runs: what the page, the player's frames and the API all draw on."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

from app.plugin import AnyRun
from app.scenario.links import own_layer, page_address, scenario_query
from app.scenario.model import Link
from app.timeline import Band, bands, phase_at
from simcore.settings import quoted, refuse, suggestion

MAX_FRAMES = 32


@dataclass(frozen=True)
class Moment:
    """One cycle of all lanes."""

    t: int
    scene: object
    phases: list[str]
    previous_event: int
    next_event: int


@dataclass(frozen=True)
class Track:
    name: str
    bands: list[Band]


class Explorer:
    def __init__(self, link: Link, runs: Sequence[AnyRun], phone: bool = False) -> None:
        self.scenario, self.machine, self.runs = link.scenario, link.scenario.machine, runs
        view = link.picture.view.lower()
        if view not in self.machine.views:
            known = suggestion(view, filter(None, self.machine.views))
            raise refuse("view", f"There is no view {quoted(view)}. {known}")
        self.stage = self.machine.stage(runs, replace(link.picture, view=view), phone)
        self.cycles = max(run.cycles for run in runs)
        self.t = min(link.t, self.cycles)

    @cached_property
    def address(self) -> str:
        """The address of this picture, short of `&t=`."""
        return page_address(self.scenario, self.stage.picture)

    @cached_property
    def query(self) -> str:
        return scenario_query(self.scenario)

    @property
    def moment_query(self) -> str:
        return f"{scenario_query(self.scenario, self.stage.picture)}&t={self.t}"

    def address_with(self, **picture: str) -> str:
        return f"{page_address(self.scenario, replace(self.stage.picture, **picture))}&t={self.t}"

    @property
    def is_edited_preset(self) -> bool:
        changed = own_layer(self.scenario).keys() - {"title", "note"}
        return bool(self.scenario.preset and changed)

    @property
    def note(self) -> str:
        """A preset's note tells of its own numbers, so it goes once they change."""
        preset = self.scenario.preset
        stale = preset and self.is_edited_preset and self.scenario.note == preset.note
        return "" if stale else self.scenario.note

    @property
    def tracks(self) -> list[Track]:
        lanes = zip(self.stage.lane_names, self.runs, strict=True)
        return [Track(name, bands(run.phases, self.cycles)) for name, run in lanes]

    def moments(self, count: int = 1) -> list[Moment]:
        """Return up to `count` cycles, from the link's own."""
        stops = sorted({0, *self.stage.landmarks, self.cycles})
        scenes = islice(self.stage.scenes(self.t), min(count, self.cycles - self.t + 1))
        return [
            Moment(
                t,
                scene,
                phases=[phase_at(run.phases, t) for run in self.runs],
                previous_event=stops[max(0, bisect_left(stops, t) - 1)],
                next_event=stops[min(len(stops) - 1, bisect_right(stops, t))],
            )
            for t, scene in enumerate(scenes, start=self.t)
        ]
