"""All lanes of a systolic scenario, on one clock."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import groupby

from app.plugin import Picture
from app.systolic.following import stops_of
from app.systolic.lane import Focus, Lane
from app.systolic.scene import LaneScene, scenes_of
from app.systolic.selection import read_subject, spell_subject
from app.timeline import Track
from app.windows import MAX_WINDOW_SIDE, read_window
from simcore import Window
from simcore.matrix_text import read_matrices, spell_matrices
from simcore.settings import refuse
from simcore.systolic import PE, Element, Frame, SystolicRun
from simcore.systolic.dataflow import AXES

MAX_HINTED_VALUES = 256
DATA_WINDOW = (8, 8)


class SystolicStage:
    def __init__(
        self, runs: Sequence[SystolicRun], picture: Picture, phone: bool, narrow: bool = False
    ) -> None:
        self.runs, self.phone, self.narrow = runs, phone, narrow
        self.subject, self.wish = read_subject(picture.select), read_window(picture.window)
        self._check_subject()
        window = str(self.wish) if self.wish else ""
        self.picture = replace(picture, select=spell_subject(self.subject), window=window)

    @property
    def lane_names(self) -> list[str]:
        names = [run.settings.dataflow.upper() for run in self.runs]
        if len(set(names)) == len(names):
            return names
        return [f"{name} {number}" for number, name in enumerate(names, start=1)]

    @property
    def tracks(self) -> list[Track]:
        return list(map(Track, self.lane_names, (run.phases for run in self.runs)))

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

    def scenes(self, start: int) -> Iterator[tuple[LaneScene, ...]]:
        return zip(*(scenes_of(lane, start) for lane in self.lanes), strict=True)

    def frames(self, t: int) -> list[Frame]:
        return [run.frame(t, self._data_window(run)) for run in self.runs]

    def editor_hints(self) -> dict[str, str]:
        """Offer generated matrices as a start for typed ones."""
        run = self.runs[0]
        if run.a.size + run.b.size > MAX_HINTED_VALUES:
            return {}
        return {
            "a": spell_matrices(read_matrices(run.a)),
            "b": spell_matrices(read_matrices(run.b)),
        }

    def _data_window(self, run: SystolicRun) -> Window | None:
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
