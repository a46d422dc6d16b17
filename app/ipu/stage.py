"""All lanes of an IPU scenario, on one clock."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from app.ipu.cycle import Cycle
from app.ipu.floor import Floor
from app.ipu.lane import Lane
from app.ipu.rates import Overall, rate_phases
from app.ipu.scene import LaneScene, Scene
from app.ipu.selection import read_selection
from app.lanes import frames_from
from app.plugin import Picture, Stage
from app.timeline import Track
from simcore.ipu import IpuRun


class IpuStage(Stage[IpuRun]):
    def read_picture(self, picture: Picture) -> Picture:
        self.selection = read_selection(picture.select, self.runs)
        return replace(picture, select=str(self.selection), window="")

    @cached_property
    def lanes(self) -> list[Lane]:
        runs = self.runs
        return [Lane(runs, index, self.selection, self.phone) for index in range(len(runs))]

    @cached_property
    def _floors(self) -> list[Floor]:
        return [Floor(lane, len(self.shown), self.narrow) for lane in self.lanes]

    @cached_property
    def _overall(self) -> Overall:
        return Overall(self.lanes)

    @property
    def lane_names(self) -> list[str]:
        return [lane.name for lane in self.lanes]

    @property
    def tracks(self) -> list[Track]:
        tracks = [
            Track(
                lane.name, lane.run.phases, [fault.cycle] if (fault := lane.summary.fault) else []
            )
            for lane in self.lanes
        ]
        if len(tracks) > 1:
            return tracks
        return [
            replace(tracks[0], name="issue"),
            Track("per cycle", list(rate_phases(self.lanes[0]))),
        ]

    def landmarks(self, t: int) -> list[int]:
        """Stop at each lane's end, and at breakpoints or else at phases and warnings."""
        cycles = {lane.run.cycles for lane in self.lanes}
        for lane in self.lanes:
            if self.selection.breaks:
                index = int(lane.stops.searchsorted(t))
                cycles.update(lane.stops[max(0, index - 1) : index + 2].tolist())
            else:
                cycles.update(phase.first for phase in lane.run.phases)
                cycles.update(each.cycle for each in lane.summary.warnings)
        return sorted(cycles)

    def scenes(self, start: int) -> Iterator[Scene]:
        view, overall = self.picture.view, self._overall
        lanes = (self.lane_scenes(index, start) for index in self.shown)
        return (Scene(view, overall, each) for each in zip(*lanes, strict=True))

    def lane_scenes(self, index: int, start: int) -> Iterator[LaneScene]:
        lane, floor = self.lanes[index], self._floors[index]
        for t, frame in enumerate(frames_from(lane.run, start), start):
            yield LaneScene(floor, Cycle(lane, frame, t))

    def editor_hints(self) -> dict[str, str]:
        """Offer the bundled kernel as the start of a program."""
        return {"program": self.lanes[0].program.source}

    @property
    def shown(self) -> Sequence[int]:
        opened, view = self.selection.lane, self.picture.view
        if view == "chip" or (opened is None and view != "memory"):
            return super().shown
        return [opened or 0]
