"""The cycles at which "next event" stops. Of a long run's millions, only the nearest count."""

from collections.abc import Iterable, Iterator

import numpy as np

from app.stencil.lane import Lane
from simcore.stencil import Place
from simcore.stencil.clock import TOO_LATE
from simcore.stencil.design import MASTER
from simcore.stencil.schedule import STAGES
from simcore.stencil.words import Integers

FIRST_SUM = STAGES * np.arange(1, 6)  # an iteration's first point passes the mux, and is done
SHORT_RUN = 2000  # cycles, whose landmarks are listed once and for all


def landmarks_near(lane: Lane, t: int) -> Iterable[int]:
    if lane.followed:
        return (stop.cycle for stop in lane.route(t))
    if lane.run.history and lane.run.cycles <= SHORT_RUN:
        return lane.once("landmarks", caller=lambda: set(_landmarks(lane, 0, reach=SHORT_RUN)))
    return _landmarks(lane, t, reach=2)


def _landmarks(lane: Lane, t: int, reach: int) -> Iterator[int]:
    """Yield up to `reach` of each kind on either side of `t`."""
    run = lane.run
    yield run.cycles
    if fault := run.summary.first_fault:
        yield fault.cycle
    if glitch := run.design.glitch:
        yield glitch.cycle
    for node, cycles in _happenings(lane, t):
        clock = run.design.clock(node)
        now = cycles.searchsorted(clock.edges_by(t))
        near = cycles[max(0, now - reach) : now + reach]
        yield from clock.frame_of(near[near < TOO_LATE]).tolist()


def _happenings(lane: Lane, t: int) -> Iterator[tuple[Place, Integers]]:
    """Yield starts, stalls and lost pulses, and what the MADD or the link on show does."""
    timelines = lane.run.timing.around(min(t, lane.run.cycles))
    for node in {MASTER, lane.node, lane.telling_node}:
        timeline = timelines[node]
        yield from ((node, each) for each in (timeline.start_cycles, timeline.lost))
        yield node, timeline.stalls.begins
    if lane.view == "madd" and lane.design.pipelined:
        yield lane.node, timelines[lane.node].each_iteration(FIRST_SUM)
    if traffic := lane.traffic:
        first = slice(lane.hurried_word, None, traffic.width)
        yield traffic.link.sender, traffic.made[first]
        yield traffic.link.receiver, traffic.arrives[first]
