"""All lanes of an IPU scenario, on one clock."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from app.ipu.lane import Lane
from app.ipu.rates import rate_phases
from app.ipu.scene import Floor, Overall, Scene, scenes_of
from app.ipu.selection import read_selection
from app.plugin import Picture
from app.timeline import Track
from simcore.ipu import Frame, IpuRun


class IpuStage:
    def __init__(
        self, runs: Sequence[IpuRun], picture: Picture, phone: bool, narrow: bool = False
    ) -> None:
        self.selection, self.narrow = read_selection(picture.select, runs), narrow
        self.lanes = [Lane(runs, index, self.selection, phone) for index in range(len(runs))]
        self.picture = replace(picture, select=str(self.selection), window="")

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
        shown, view = self.shown, self.picture.view
        overall = Overall(self.lanes)
        lanes = [scenes_of(Floor(lane, len(shown), self.narrow), start) for lane in shown]
        return (Scene(view, overall, each) for each in zip(*lanes, strict=True))

    def frames(self, t: int) -> list[Frame]:
        return [lane.run.frame(t) for lane in self.lanes]

    def editor_hints(self) -> dict[str, str]:
        """Offer the bundled kernel as the start of a program."""
        return {"program": self.lanes[0].program.source}

    @property
    def shown(self) -> list[Lane]:
        opened, view = self.selection.lane, self.picture.view
        if view == "chip" or (opened is None and view != "memory"):
            return self.lanes
        return [self.lanes[opened or 0]]
