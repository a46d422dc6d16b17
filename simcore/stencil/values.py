"""Fast-forward the values: each node computes with the halo words that the timetable gives it.

A read that comes too early or too late finds another version in its bank, and wrong numbers
follow from that alone.
"""

from dataclasses import dataclass

import numpy as np

from simcore.stencil.clock import TOO_LATE
from simcore.stencil.design import Link
from simcore.stencil.grids import Weights, beside, differs, jacobi, ringed_history
from simcore.stencil.timetable import Timetable
from simcore.stencil.traffic import edge_points
from simcore.stencil.words import Integers, Place, Side, Values


@dataclass(frozen=True)
class _Need:
    """For each read of a link: the receiver's row, and the sender's rows that must be done."""

    sender: Place
    rows: Integers
    sender_rows: Integers


class History:
    """Every version of every point, as its node made it."""

    def __init__(self, timetable: Timetable, grid: Values, weights: Weights) -> None:
        self.timetable, self.design, self.weights = timetable, timetable.design, weights
        self._ringed = ringed_history(grid, self.design.iterations)
        self._edges = {link: edge_points(self.design, link) for link in self.design.links}
        with np.errstate(all="ignore"):
            self._compute_all()
        plain = jacobi(grid, weights, self.design.iterations)
        self.faithful = not any(map(np.any, map(differs, plain, self._ringed)))
        self._plain = self._ringed if self.faithful else plain

    @property
    def nbytes(self) -> int:
        return self._ringed.nbytes * (1 if self.faithful else 2)

    @property
    def made(self) -> Values:
        """Indexed [version, row, column]."""
        return self._ringed[:, 1:-1, 1:-1]

    @property
    def plain(self) -> Values:
        """The same by plain Jacobi."""
        return self._plain[:, 1:-1, 1:-1]

    def on_link(self, link: Link, versions: Integers) -> Values:
        """Return these versions of the points that a link carries."""
        values: Values = self.made[versions, *self._edges[link]]
        return values

    def operands(self, node: Place, iteration: int) -> dict[Side, Values]:
        """Return what each point of a block reads in an iteration."""
        schedule, (rows, cols) = self.design.schedule(node), self.design.area(node)
        block = self._ringed[iteration, rows.start : rows.stop + 2, cols.start : cols.stop + 2]
        block = block.copy()
        for link in self.design.links_into(node):
            traffic, (edge_rows, edge_cols) = self.timetable.traffic[link], self._edges[link]
            seen = traffic.seen[iteration * traffic.width :][: traffic.width]
            ring = edge_rows - (rows.start - 1), edge_cols - (cols.start - 1)
            block[ring] = self.on_link(link, seen)
        operands = {side: beside(block, side) for side in schedule.sides}
        if len(schedule.late_reads):
            overwritten = self.made[iteration + 1, rows, cols][1:]
            operands["south"] = np.concatenate([overwritten, operands["south"][-1:]])
        return operands

    def _compute_all(self) -> None:
        """Rows count on through the iterations. Each waits for the rows whose words it reads."""
        design = self.design
        needs = {node: list(map(self._need, design.links_into(node))) for node in design.nodes}
        totals = {node: self._rows_read(node) for node in design.nodes}
        done = dict.fromkeys(design.nodes, 0)
        while done != totals:
            for node in design.nodes:
                iteration, first = divmod(done[node], design.block.rows)
                ready = min(totals[node], (iteration + 1) * design.block.rows)
                for need in needs[node]:
                    unmet = need.sender_rows.searchsorted(done[need.sender], "right")
                    ready = min([ready, *need.rows[unmet : unmet + 1].tolist()])
                if ready > done[node]:
                    self._compute(node, iteration, range(first, first + ready - done[node]))
                    done[node] = ready

    def _compute(self, node: Place, iteration: int, swept: range) -> None:
        schedule, operands = self.design.schedule(node), self.operands(node, iteration)
        results = self.made[iteration + 1, *self.design.area(node)]
        top, bottom = sorted(map(schedule.swept, (swept[0], swept[-1])))
        rows = slice(top, bottom + 1)
        in_place = len(schedule.late_reads) > 0
        for side in schedule.sides[:-1] if in_place else schedule.sides:
            results[rows] += self.weights[side] * operands[side][rows]
        # Each row's last operand is then the new value of the row before, so they go one by one.
        for row in map(schedule.swept, swept) if in_place else ():
            south = results[row + 1] if row + 1 < len(results) else operands["south"][row]
            results[row] += self.weights["south"] * south

    def _need(self, link: Link) -> _Need:
        traffic, height = self.timetable.traffic[link], self.design.block.rows
        theirs, ours = self.design.schedule(link.sender), self.design.schedule(link.receiver)
        made_in = theirs.swept(theirs.edge(link.heading)[0])
        sender_rows = (traffic.seen.reshape(-1, traffic.width) - 1) * height + made_in + 1
        read_in = ours.swept(ours.edge(link.side)[0])
        rows = traffic.wanted.reshape(-1, traffic.width) * height + read_in
        return _Need(link.sender, rows.ravel(), np.maximum.accumulate(sender_rows.ravel()))

    def _rows_read(self, node: Place) -> int:
        """Count the rows whose operands the node reads before it ends, or freezes for good."""
        timeline = self.timetable.timelines[node]
        last_steps = np.arange(1, self.design.block.rows + 1) * timeline.schedule.row_cycles - 1
        return int(timeline.each_iteration(last_steps).searchsorted(TOO_LATE))
