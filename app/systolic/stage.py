"""All lanes of a systolic scenario, on one clock."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import groupby

from app.lanes import distinct_names, frames_from, numbered
from app.plugin import Picture, Stage
from app.systolic.cycle import Cycle
from app.systolic.following import stops_of
from app.systolic.lane import Focus, Lane
from app.systolic.scene import LaneScene
from app.systolic.selection import read_subject, spell_subject
from app.windows import MAX_WINDOW_SIDE, read_window
from simcore import Window
from simcore.matrix_text import read_matrices, spell_matrices
from simcore.settings import refuse
from simcore.systolic import PE, Element, SystolicRun
from simcore.systolic.dataflow import AXES

MAX_HINTED_VALUES = 256
DATA_WINDOW = (8, 8)


class SystolicStage(Stage[SystolicRun]):
    def read_picture(self, picture: Picture) -> Picture:
        self.subject, self.wish = read_subject(picture.select), read_window(picture.window)
        self._check_subject()
        return replace(picture, select=spell_subject(self.subject), window=str(self.wish or ""))

    @property
    def lane_names(self) -> Sequence[str]:
        names = [run.settings.dataflow.upper() for run in self.runs]
        return distinct_names(names, numbered(names))

    def landmarks(self, t: int) -> list[int]:
        return self._landmarks

    @cached_property
    def _landmarks(self) -> list[int]:
        """Stop where a followed value does something; or else at each phase and first result."""
        if routes := [lane.route for lane in self.lanes if lane.route]:
            return sorted({stop.cycle for route in routes for stop in route.stops})
        return sorted({cycle for run in self.runs for cycle in _milestones(run)})

    @cached_property
    def lanes(self) -> list[Lane]:
        focus = Focus(self.subject, self.wish, self.picture.view, self.phone, self.narrow)
        return [Lane(self.runs, index, focus) for index in range(len(self.runs))]

    def lane_scenes(self, index: int, start: int) -> Iterator[LaneScene]:
        lane = self.lanes[index]
        for t, frame in enumerate(frames_from(lane.run, start, lane.window), start):
            yield LaneScene(lane, Cycle(lane.run, frame, t))

    def editor_hints(self) -> dict[str, str]:
        """Offer generated matrices as a start for typed ones."""
        run = self.runs[0]
        if run.a.size + run.b.size > MAX_HINTED_VALUES:
            return {}
        return {
            "a": spell_matrices(read_matrices(run.a)),
            "b": spell_matrices(read_matrices(run.b)),
        }

    def data_window(self, run: SystolicRun) -> Window | None:
        """A program has no screen to fit, so its window depends on the link alone."""
        if self.wish:
            return Window(*self.wish.corner, *(self.wish.size or DATA_WINDOW))
        large = max(run.settings.rows, run.settings.cols) > MAX_WINDOW_SIDE
        return Window(0, 0, *DATA_WINDOW) if large else None

    def _check_subject(self) -> None:
        subject = self.subject
        if subject is None or any(run.has(subject) for run in self.runs):
            return
        shape = self.runs[0].settings.mapping
        if isinstance(subject, PE):
            last: PE | Element = PE(shape.rows - 1, shape.cols - 1)
        else:
            rows, cols = map(shape.size, AXES[subject.matrix])
            job = 0 if subject.matrix == "B" else shape.jobs - 1
            last = Element(subject.matrix, rows - 1, cols - 1, job)
        raise refuse("select", f"There is no {subject}. Indices start at 0; the last is {last}.")


def _milestones(run: SystolicRun) -> Iterator[int]:
    moving = (phase for phase in run.phases if phase.kind != "stall")
    for _, phases in groupby(moving, key=lambda phase: phase.kind):
        yield next(phases).first
    yield next((phase.first for phase in run.phases if phase.kind == "stall"), 0)
    yield _first_result(run)
    yield run.cycles


def _first_result(run: SystolicRun) -> int:
    """Return the cycle in which the first element of C is complete and out of the array."""
    shape = run.settings.mapping
    row = min(shape.rows, shape.m) - 1 if shape.shifts_out else 0
    return stops_of(run, Element("C", row, 0))[-1].cycle
