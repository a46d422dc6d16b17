"""What holds for one lane throughout its run: its layout, its window and what it follows."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from app.lanes import Once
from app.systolic import widths
from app.systolic.array import Backdrop
from app.systolic.following import Route
from app.systolic.layout import CIRCUIT_WIDTH, Needs, choose_layout
from app.systolic.review import Review, review
from app.systolic.selection import (
    Subject,
    spell_subject,
    subject_label,
)
from app.windows import MAX_WINDOW_SIDE, WindowWish
from simcore import Window
from simcore.systolic import PE, SystolicRun

COUNTER_DIGITS = {1: 20, 2: 7, 3: 5}  # by the number of lanes; a phone is like three


class Focus(NamedTuple):
    """What is being looked at, and on what."""

    subject: Subject | None
    wish: WindowWish | None
    view: str
    phone: bool
    narrow: bool = False


class Lane:
    def __init__(self, runs: Sequence[SystolicRun], index: int, focus: Focus) -> None:
        subject, wish, view, phone, _ = focus
        self.index, self.run, self.view, self.wish = index, runs[index], view, wish
        self.settings, self.mapping = self.run.settings, self.run.settings.mapping
        self.runs, self.subject, self.phone = runs, subject, phone
        self.followed = subject if subject and self.run.has(subject) else None
        self.inspected = self.followed if isinstance(self.followed, PE) and not view else None
        # With three lanes a circuit leaves no room for the array.
        self.shows_array = not self.inspected or phone or len(runs) in CIRCUIT_WIDTH
        self.widest = widths.widest(self.run)
        layout = choose_layout(_needs(runs, self.run, focus))
        self.layout = layout.at(self._place(layout.floor.window))
        self.floor, self.window = self.layout.floor, self.layout.floor.window
        self.windowed = self.window != Window(0, 0, self.mapping.rows, self.mapping.cols)
        self.fits_whole = max(self.mapping.rows, self.mapping.cols) <= MAX_WINDOW_SIDE
        self.backdrop = Backdrop(self.settings, self.floor)
        self.once = Once()

    @cached_property
    def route(self) -> Route | None:
        return Route(self.run, self.followed) if self.followed else None

    @property
    def review(self) -> Review:
        return review(self.runs)

    @property
    def wordy(self) -> bool:
        """Whether its captions need an extra line, for long numbers or more to tell."""
        summary = self.run.summary
        long_numbers = len(self.widest.sum) > 4 or self.settings.dtype == "float32"
        return long_numbers or bool(summary.read_backs or self.mapping.has_shadow)

    @property
    def long_counts(self) -> bool:
        """Whether a counter and its increase would not fit side by side."""
        digits = len(str(self.run.summary.transfers.total)) + len(str(2 * self.mapping.pes))
        return digits > COUNTER_DIGITS[3 if self.phone else len(self.runs)]

    @property
    def large_matrices(self) -> bool:
        shape = self.mapping
        return max(shape.jobs * shape.m, shape.n, shape.k) > 5

    @property
    def window_suffix(self) -> str:
        return ",{},{}".format(*self.wish.size) if self.wish and self.wish.size else ""

    @property
    def window_moves(self) -> dict[str, str]:
        """Spell the window one step away in each direction in which it can go."""
        window, size = self.window, self.wish.size if self.wish else None
        steps = {"up": (-1, 0), "left": (0, -1), "right": (0, 1), "down": (1, 0)}
        moves = {}
        for name, (down, right) in steps.items():
            row, col = window.row + down * window.rows, window.col + right * window.cols
            to = Window(row, col, window.rows, window.cols)
            to = to.inside(self.mapping.rows, self.mapping.cols)
            moves[name] = "" if to == window else str(WindowWish((to.row, to.col), size))
        return moves

    def name(self, subject: Subject) -> str:
        return subject_label(subject, self.mapping.jobs)

    def select(self, subject: Subject) -> str:
        return spell_subject(subject)

    def _place(self, size: Window) -> Window:
        """Put the window where the link says, unless that would hide the PE that is opened."""
        corner = self.wish.corner if self.wish else PE(0, 0)
        shape = (self.mapping.rows, self.mapping.cols)
        window = Window(*corner, size.rows, size.cols).inside(*shape)
        centre = self.inspected
        if not centre and not self.wish and self.route and self.route.stops:
            centre = self.route.stops[0].pe
        if centre and centre not in window:
            row, col = centre.row - size.rows // 2, centre.col - size.cols // 2
            window = Window(row, col, size.rows, size.cols).inside(*shape)
        return window


def _needs(runs: Sequence[SystolicRun], run: SystolicRun, focus: Focus) -> Needs:
    """Let all lanes share their proportions, so that equal arrays are drawn alike."""
    own, mappings = run.settings.mapping, [each.settings.mapping for each in runs]
    stacked = own.jobs * own.m
    return Needs(
        lanes=len(runs),
        phone=focus.phone,
        narrow=focus.narrow,
        rows=own.rows,
        cols=own.cols,
        matrices=((stacked, own.k), (own.k, own.n), (stacked, own.n)),
        widest=widths.shared(map(widths.widest, runs)),
        terms=max(each.terms for each in mappings),
        sums_stay=own.flow.sums_stay,
        top_register="south" if own.flow.sums_stay else "shadow" if own.has_shadow else "held",
        shadow=any(each.has_shadow for each in mappings),
        staged=any(each.settings.buffered or each.summary.stall_cycles for each in runs),
        accumulator=any(each.parts_per_result > 1 for each in mappings),
        route=focus.subject is not None,
        circuit=isinstance(focus.subject, PE) and run.has(focus.subject),
        window_size=focus.wish.size if focus.wish else None,
    )
