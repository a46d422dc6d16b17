"""One cycle of a lane: its frame, and what changed in it."""

import math
from functools import cached_property
from typing import TypeVar

import numpy as np

from app.stencil.lane import Lane
from simcore.stencil import Event, Frame, Place, Read, Word
from simcore.stencil.design import MASTER
from simcore.stencil.grids import differs
from simcore.stencil.words import Values

EventT = TypeVar("EventT")

MOST_STEPPED = 20  # nodes; in a larger array only those that matter are stepped


class Cycle:
    """A lane that has ended keeps its last frame, in which nothing happens any more."""

    def __init__(self, lane: Lane, t: int, frame: Frame, before: Frame) -> None:
        self.lane, self.t, self.frame, self.before = lane, t, frame, before
        self.ended = t > frame.t
        self.is_last = t == lane.run.cycles

    def events_at(self, node: Place) -> list[Event]:
        return [] if self.ended else self.frame.events_at(node)

    def of(self, kind: type[EventT], node: Place | None = None) -> list[EventT]:
        """List one node's events of a kind, or those of all nodes, the inspected one first."""
        events = self.events_at(node) if node else self._watched_events
        return [event for event in events if isinstance(event, kind)]

    def bad_reads(self, node: Place | None = None) -> list[tuple[Read, Word]]:
        reads = self.of(Read, node)
        return [
            (read, word) for read in reads for word in read.words if word.version != read.iteration
        ]

    def work_done(self, node: Place) -> int:
        """Count the cycles by which a node's pipelines moved in this frame: 0, 1 or rarely 2."""
        timeline = self.frame.timelines[node]
        now, then = (timeline.clock.edges_by(each.t) for each in (self.frame, self.before))
        return timeline.work_by(now) - timeline.work_by(then)

    def lost_pulse(self, node: Place) -> bool:
        return self.frame.statuses[node].lost_pulses > self.before.statuses[node].lost_pulses

    def fooled(self, node: Place) -> bool:
        """Say whether a node has had more pulses than the master sent: one was a glitch."""
        design, status = self.lane.design, self.frame.statuses[node]
        if not design.glitch:
            return False
        sent = math.ceil(design.clock(MASTER).edges_by(self.frame.t) / design.period)
        return status.started + status.lost_pulses + status.armed > min(sent, design.iterations)

    def glitching(self, node: Place) -> bool:
        if not (glitch := self.lane.design.glitch) or glitch.node != node:
            return False
        clock = self.lane.design.clock(node)
        return 0 < clock.edges_by(self.frame.t) - clock.edges_by(glitch.cycle - 1) <= glitch.width

    @cached_property
    def as_read(self) -> Values:
        """The grid, but for operands that the order model takes from the version before."""
        assert self.frame.grid is not None
        design = self.lane.design
        if design.pipelined:
            return self.frame.grid
        grid = self.frame.grid.copy()
        for read in self.of(Read):
            for word in read.words:
                if design.grid.holds(word.point) and design.owner(word.point) == read.node:
                    grid[word.point] = word.value
        return grid

    @cached_property
    def errors(self) -> Values:
        """How far each point is from plain Jacobi."""
        grid, plain = self.frame.grid, self.frame.plain_grid
        assert grid is not None
        assert plain is not None
        errors = np.zeros(grid.shape, np.float32)
        if grid is not plain:
            wrong = differs(grid, plain)
            with np.errstate(all="ignore"):
                np.abs(np.subtract(grid, plain, errors, where=wrong), errors)
        return errors

    @cached_property
    def wrong_values(self) -> int:
        history = self.lane.run.history
        return 0 if not history or history.faithful else int(np.count_nonzero(self.errors))

    @cached_property
    def largest_error(self) -> float:
        """A NaN in place of a number is wrong by more than any amount."""
        largest = float(self.errors.max()) if self.wrong_values else 0.0
        return math.inf if math.isnan(largest) else largest

    @cached_property
    def largest_finite_error(self) -> float:
        if math.isfinite(self.largest_error):
            return self.largest_error
        return float(self.errors.max(initial=0, where=np.isfinite(self.errors)))

    @cached_property
    def _watched_events(self) -> list[Event]:
        lane, nodes = self.lane, self.lane.design.nodes
        if len(nodes) > MOST_STEPPED:
            stalled = [node for node in nodes if self.frame.statuses[node].activity == "stalled"]
            nodes = [lane.telling_node, *stalled[:1]]
        watched = dict.fromkeys([lane.node, *nodes])
        return [event for node in watched for event in self.events_at(node)]
