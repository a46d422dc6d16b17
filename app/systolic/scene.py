"""One lane's picture in one cycle."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from app.heatmap import HeatMap, heat_map
from app.labels import exact_number, short_number
from app.systolic.array import ArrayDrawing, draw_array
from app.systolic.circuit import Circuit, look_inside
from app.systolic.cycle import Cycle
from app.systolic.lane import Lane
from app.systolic.matrices import TABLE_SIDE, MatrixState, Table
from app.systolic.story import Story, tell
from simcore import Window
from simcore.systolic.dataflow import AXES, MatrixName
from simcore.systolic.settings import MAX_SIDE

HEATS = 5  # shades, from a pass's first term to its last
ANY_SIDE = 64  # the layout puts a table beside the array only if all of it fits


@dataclass(frozen=True)
class LaneScene:
    """Each part is worked out only if the view's template asks for it."""

    lane: Lane
    cycle: Cycle

    @property
    def array(self) -> ArrayDrawing:
        return draw_array(self.cycle, self.lane.floor, self.lane.index)

    @property
    def story(self) -> Story:
        return tell(self.cycle, self.lane.followed, self.lane.run.summary.injections.total)

    @property
    def cycles_idle(self) -> int:
        return self.cycle.t - self.lane.run.cycles

    @property
    def tile_number(self) -> int:
        row, col = self.lane.mapping.fold_of(self.cycle.tile.rows, self.cycle.tile.cols)
        return col * self.lane.mapping.row_folds + row + 1

    @property
    def tile_map(self) -> HeatMap:
        """Draw the folds of what stays in the PEs. They run down each column in turn."""
        mapping, passes = self.lane.mapping, () if self.cycle.ended else self.cycle.frame.passes
        folds = tuple(mapping.fold_of(each.rows, each.cols) for each in passes)
        return _tile_map(mapping.row_folds, mapping.col_folds, self.tile_number, folds)

    @property
    def circuit(self) -> Circuit | None:
        return look_inside(self.cycle, self.lane.inspected) if self.lane.inspected else None

    @property
    def overview(self) -> HeatMap:
        overview, lane = self.cycle.frame.overview, self.lane
        busy = overview.busy & self.cycle.moved
        heat = overview.term * HEATS // lane.mapping.terms
        layers = {"holding": overview.holding}
        layers |= {f"heat-{level}": busy & (heat == level) for level in range(HEATS)}
        pe = lane.inspected
        outline = Window(*pe, 1, 1) if pe and not lane.shows_array else lane.window
        return heat_map(layers, MAX_SIDE, (1, 1), outline)

    @property
    def maps(self) -> dict[MatrixName, HeatMap]:
        return {name: MatrixState(name, self.lane.run, self.cycle).as_map() for name in AXES}

    @property
    def tables(self) -> dict[MatrixName, Table]:
        lane = self.lane
        related = lane.route.related(self.cycle.t) if lane.route else set()
        spell, side = (exact_number, TABLE_SIDE) if lane.view else (short_number, ANY_SIDE)
        sizers = {"A": lane.widest.operand, "B": lane.widest.operand, "C": lane.widest.sum}
        return {
            name: MatrixState(name, lane.run, self.cycle).as_table(
                lane.index, spell, sizers[name], lane.followed, related, side
            )
            for name in AXES
        }


@lru_cache(256)
def _tile_map(rows: int, cols: int, begun: int, folds: tuple[tuple[int, int], ...]) -> HeatMap:
    order = np.arange(rows * cols).reshape(cols, rows).T + 1
    running = np.zeros(order.shape, np.bool_)
    for fold in folds:
        running[fold] = True
    return heat_map({"done": order <= begun, "running": running}, 32, (1, 1))
