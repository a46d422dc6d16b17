"""A link with its runs: what the page, the player's frames and the API all draw on."""

import hashlib
import json
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

from app.assets import code_version
from app.plugin import AnyRun
from app.scenario.links import own_layer, page_address, scenario_query
from app.scenario.model import Link
from app.table import TABLE, TableStage
from app.timeline import Row, Track, cut, lay_out, phase_at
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


class Explorer:
    def __init__(
        self, link: Link, runs: Sequence[AnyRun], phone: bool = False, narrow: bool = False
    ) -> None:
        self.scenario, self.machine, self.runs = link.scenario, link.scenario.machine, runs
        view, self.views = link.picture.view.lower(), {**self.machine.views, TABLE: "Table"}
        if view not in self.views:
            known = suggestion(view, filter(None, self.views))
            raise refuse("view", f"There is no view {quoted(view)}. {known}")
        picture = replace(link.picture, view="" if view == TABLE else view)
        self.stage = self.machine.stage(runs, picture, phone, narrow and not phone)
        if view == TABLE:
            self.stage = TableStage(self.stage, self.machine.sheets)
        self.cycles = max(run.cycles for run in runs)
        self.span = range(self.cycles + 1)
        self.t = min(link.t, self.cycles)

    def at(self, t: int) -> "Explorer":
        """Return this picture at another cycle. They share the stage, and all that it has drawn."""
        other = copy(self)
        other.t = min(t, self.cycles)
        return other

    @cached_property
    def address(self) -> str:
        """The address of this picture, short of `&t=`."""
        return page_address(self.scenario, self.stage.picture)

    @cached_property
    def query(self) -> str:
        return scenario_query(self.scenario)

    @cached_property
    def edition(self) -> str:
        """Name all that frames depend on besides their query: the code, and a course's preset."""
        preset = self.scenario.preset
        made_from = repr((code_version(), preset and sorted(preset.layer.items())))
        return hashlib.sha256(made_from.encode()).hexdigest()[:10]

    @property
    def frames_address(self) -> str:
        return f"/frames/{self.machine.name}?{self.query}&edition={self.edition}"

    @cached_property
    def picture_json(self) -> str:
        return json.dumps(vars(self.stage.picture), sort_keys=True, ensure_ascii=False)

    @property
    def picture_query(self) -> str:
        return scenario_query(self.scenario, self.stage.picture)

    @property
    def moment_query(self) -> str:
        return f"{self.picture_query}&t={self.t}"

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

    @cached_property
    def _tracks(self) -> Sequence[Track]:
        return self.stage.tracks

    @property
    def timeline(self) -> list[Row]:
        return self.timeline_of(self.span)

    def timeline_of(self, span: range) -> list[Row]:
        return [lay_out(cut(track, span), max(1, len(span) - 1)) for track in self._tracks]

    def moments(self, count: int = 1) -> list[Moment]:
        return list(self.each_moment(count))

    def each_moment(self, count: int) -> Iterator[Moment]:
        scenes = islice(self.stage.scenes(self.t), min(count, self.cycles - self.t + 1))
        return (self._moment(t, scene) for t, scene in enumerate(scenes, self.t))

    def _moment(self, t: int, scene: object) -> Moment:
        stops = self.stage.landmarks(t)
        earlier, later = bisect_left(stops, t), bisect_right(stops, t)
        return Moment(
            t,
            scene,
            phases=[phase_at(track.phases, t) for track in self._tracks],
            previous_event=stops[earlier - 1] if earlier else 0,
            next_event=min(stops[later], self.cycles) if later < len(stops) else self.cycles,
        )
