"""Follow one point of the grid: when each version of it is made, moved and read."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from simcore.stencil.clock import TOO_LATE
from simcore.stencil.design import Link
from simcore.stencil.traffic import edge_points
from simcore.stencil.values import History
from simcore.stencil.words import OPPOSITE, SIDES, Place, Side, Word

Action = Literal["made", "written", "sent", "arrived", "read"]


@dataclass(frozen=True)
class Stop:
    """A read is by the point on `side`, in `iteration`, and `word` is the version that it got."""

    cycle: int
    action: Action
    node: Place
    word: Word
    iteration: int
    side: Side | None = None


def follow(history: History, point: Place, iterations: range) -> list[Stop]:
    """List, in order, what happens to a point in these iterations."""
    found = (stop for each in iterations for stop in _stops(history, point, each))
    return sorted((stop for stop in found if stop), key=lambda stop: stop.cycle)


def _stops(history: History, point: Place, iteration: int) -> Iterator[Stop | None]:
    design, timetable = history.design, history.timetable
    owner, made = design.owner(point), iteration + 1
    schedule = design.schedule(owner)

    def stop(
        cycle: int, action: Action, node: Place, version: int, side: Side | None
    ) -> Stop | None:
        frame = design.clock(node).frame_of(int(cycle))
        word = Word(point, version, history.made.item(version, *point))
        return (
            Stop(frame, action, node, word, iteration, side) if frame <= timetable.cycles else None
        )

    def when(node: Place, step: int) -> int:
        timeline = timetable.timelines[node]
        started = iteration < len(timeline.starts)
        return timeline.stalls.done(timeline.starts.item(iteration) + step) if started else TOO_LATE

    yield stop(when(owner, schedule.result(*design.local(point))), "made", owner, made, None)
    if schedule.hold:
        yield stop(when(owner, schedule.write(*design.local(point))), "written", owner, made, None)
    for side in (side for side in SIDES if design.grid.holds(point.beside(side))):
        reader = design.owner(point.beside(side))
        step = design.schedule(reader).read(OPPOSITE[side], *design.local(point.beside(side)))
        seen = iteration + (side == "north" and len(schedule.late_reads) > 0)
        if reader != owner:
            traffic = timetable.traffic[Link(reader, OPPOSITE[side])]
            rows, cols = edge_points(design, traffic.link)
            number = (
                iteration * traffic.width + ((rows == point.row) & (cols == point.col)).argmax()
            )
            seen = traffic.seen.item(number) if number < len(traffic.seen) else iteration
            if number < len(traffic.left):
                yield stop(traffic.left[number], "sent", owner, made, side)
                yield stop(traffic.arrives[number], "arrived", reader, made, side)
        yield stop(when(reader, step), "read", reader, seen, side)
