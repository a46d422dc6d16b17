"""A, B and C beside the array: as tables of numbers, or as maps where those would not fit.

The matrices of several jobs are stacked, one under the other.
"""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from app.heatmap import HeatMap, Mask, heat_map
from app.systolic.cycle import Cycle
from app.systolic.selection import Subject, spell_subject, subject_label
from simcore import Window
from simcore.systolic import Element, SystolicRun
from simcore.systolic.dataflow import AXES, MatrixName
from simcore.systolic.frame import Use

TABLE_SIDE = 16
MAP_DETAIL = 64


def cell_id(lane: int, element: Element) -> str:
    return f"lane{lane}-{element.matrix}-{element.job}-{element.row}-{element.col}"


class TableCell(NamedTuple):
    element: Element
    select: str
    text: str
    states: str
    id: str  # of a result that lands in this cycle

    def name(self, jobs: int) -> str:
        return subject_label(self.element, jobs)


@dataclass(frozen=True)
class Table:
    rows: list[list[TableCell]]
    window: Window
    partial: bool
    sizer: str  # the widest text that a cell will ever hold


class MatrixState:
    """One matrix in one cycle, with its jobs stacked."""

    def __init__(self, name: MatrixName, run: SystolicRun, cycle: Cycle) -> None:
        self.name, self.cycle, overview = name, cycle, cycle.frame.overview
        self.job_rows = overview.use[name].shape[1]
        self.values = _stacked({"A": run.a, "B": run.b, "C": overview.results}[name])
        use = _stacked(overview.use[name])
        self.known = _stacked(overview.written) if name == "C" else np.ones(use.shape, np.bool_)
        self.masks: dict[str, Mask] = {"present": use != Use.OUTSIDE}
        if name in overview.buffered:
            self.masks = {"in-buffer": _stacked(overview.buffered[name]), **self.masks}
        if name == "C":
            complete = _stacked(overview.complete)
            self.masks |= {"partial": self.known & ~complete, "complete": complete}
        if not cycle.ended:
            self.masks["used"] = use == Use.MULTIPLIED
        if name == "C" and not cycle.ended:
            self.masks["landed"] = _stacked(overview.landed)

    def as_map(self) -> HeatMap:
        """Draw the folds as a grid, so that this is a map of the tiles too."""
        mapping = self.cycle.mapping
        sides = {mapping.flow.rows: mapping.rows, mapping.flow.cols: mapping.cols}
        down, across = (sides.get(axis, mapping.size(axis)) for axis in AXES[self.name])
        if max(self.values.shape) <= TABLE_SIDE:
            down, across = 1, 1
        elif self.values.shape[0] > self.job_rows and self.job_rows % down:
            down = self.job_rows
        return heat_map(self.masks, MAP_DETAIL, (down, across))

    def as_table(
        self,
        lane: int,
        spell: Callable[[float], str],
        sizer: str,
        followed: Subject | None,
        related: Collection[Element],
        side: int,
    ) -> Table:
        def cell(row: int, col: int) -> TableCell:
            element, select = _element(self.name, *divmod(row, self.job_rows), col)
            states = [state for state, mask in self.masks.items() if mask[row, col]]
            if followed and (element == followed or element in related):
                states.append("followed" if element == followed else "related")
            text = spell(self.values.item(row, col)) if self.known[row, col] else ""
            target = cell_id(lane, element) if "landed" in states else ""
            return TableCell(element, select, text, " ".join(states), target)

        window = self._page(followed, side)
        rows = [[cell(row, col) for col in window.col_range] for row in window.row_range]
        return Table(rows, window, (window.rows, window.cols) != self.values.shape, sizer)

    def _page(self, followed: Subject | None, side: int) -> Window:
        """Turn to the page with the followed element, or else to where the current pass works."""
        if isinstance(followed, Element) and followed.matrix == self.name:
            job, row, col = followed.job, followed.row, followed.col
        else:
            mapping, tile = self.cycle.mapping, self.cycle.tile
            flow, job = mapping.flow, 0 if self.name == "B" else tile.job
            term = min(max(0, self.cycle.frame.beat - tile.start - 1), mapping.terms - 1)
            at = {flow.rows: tile.rows.start, flow.cols: tile.cols.start, flow.time: term}
            row, col = (at[axis] for axis in AXES[self.name])
        row += job * self.job_rows
        return Window(row - row % side, col - col % side, side, side).inside(*self.values.shape)


@lru_cache(4096)
def _element(matrix: MatrixName, job: int, row: int, col: int) -> tuple[Element, str]:
    element = Element(matrix, row, col, job)
    return element, spell_subject(element)


def _stacked(array: NDArray[Any]) -> NDArray[Any]:
    return array.reshape(-1, array.shape[-1])
