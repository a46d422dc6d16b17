"""All lanes of a stencil scenario, on one clock."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import count

from app.lanes import frames_from
from app.plugin import Picture, Stage
from app.stencil.cycle import Cycle
from app.stencil.landmarks import landmarks_near
from app.stencil.lane import Lane
from app.stencil.scene import LaneScene
from app.stencil.selection import read_subject
from app.timeline import Track
from app.windows import read_window
from simcore import Window
from simcore.settings import refuse
from simcore.stencil import Place, StencilRun
from simcore.stencil.design import MASTER

MAX_DATA_POINTS = 2**16  # in the nodes whose registers a program gets at once
WHOLE_DATA_POINTS = 2**13


class StencilStage(Stage[StencilRun]):
    def read_picture(self, picture: Picture) -> Picture:
        self.subject, self.wish = read_subject(picture.select), read_window(picture.window)
        if self.subject and not any(self.subject.exists_in(run.design) for run in self.runs):
            last = self.subject.last_in(self.runs[0].design)
            raise refuse(
                "select", f"There is no {self.subject}. Indices start at 0; the last is {last}."
            )
        return replace(picture, select=str(self.subject or ""), window=str(self.wish or ""))

    @cached_property
    def lanes(self) -> list[Lane]:
        return [
            Lane(self.runs, index, self.subject, self.picture.view, self.phone, self.narrow)
            for index in range(len(self.runs))
        ]

    @property
    def lane_names(self) -> list[str]:
        return [lane.name for lane in self.lanes]

    @property
    def tracks(self) -> list[Track]:
        """One lane shows its master and one more node. Several show one node each."""
        if len(self.lanes) > 1:
            return [_track(lane.name, lane.run, lane.telling_node) for lane in self.lanes]
        run = self.runs[0]
        other = self.lanes[0].telling_node
        nodes = dict.fromkeys([MASTER, run.design.nodes[-1] if other == MASTER else other])
        return [_track(self.lanes[0].name_of(node), run, node) for node in nodes]

    def landmarks(self, t: int) -> list[int]:
        return sorted({cycle for lane in self.lanes for cycle in landmarks_near(lane, t)})

    def lane_scenes(self, index: int, start: int) -> Iterator[LaneScene]:
        lane = self.lanes[index]
        frames = frames_from(lane.run, max(0, start - 1))
        before = frame = next(frames)
        for t in count(start):
            if t:
                before, frame = frame, next(frames)
            yield LaneScene(lane, Cycle(lane, t, frame, before))

    def data_window(self, run: StencilRun) -> Window | None:
        design = run.design
        if not self.wish:
            return Window(0, 0, 1, 1) if design.grid.area > WHOLE_DATA_POINTS else None
        window = Window(*self.wish.corner, *(self.wish.size or (1, 1))).inside(*design.shape)
        most = max(1, MAX_DATA_POINTS // design.block.area)
        if window.rows * window.cols > most:
            raise refuse(
                "window", f"With blocks of this size, a window takes {most} nodes at most."
            )
        return window


def _track(name: str, run: StencilRun, node: Place) -> Track:
    fault = run.summary.first_fault
    return Track(name, run.phases_of(node), [fault.cycle] if fault else [])
