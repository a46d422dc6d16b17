"""The array in one cycle: blocks as heat maps, halo words on the links, pulses on their wires."""

from collections.abc import Iterator
from dataclasses import dataclass

from app.geometry import Point, Rectangle
from app.stencil.cells import Cells, Heat, Mark
from app.stencil.cycle import Cycle
from app.stencil.floor import Floor
from app.stencil.marks import marks_on
from simcore.stencil import Place, Stalled, Word
from simcore.stencil.timeline import Status
from simcore.stencil.words import STEPS, Side

MOST_WORDS = 40  # drawn on one link
MOST_KEPT_POINTS = 256


@dataclass(frozen=True)
class NodeDrawing:
    """`state` is the status's activity, unless there is something more pressing to say."""

    status: Status
    state: str
    side: Side | None  # of the operand that is missing or wrong
    box: Rectangle
    marks: list[Mark]


@dataclass(frozen=True)
class Travelling:
    word: Word
    heading: Side
    at: Point
    came_from: Point | None
    radius: float
    followed: bool

    @property
    def tail(self) -> Point:
        """The end of a trail that shows its direction in a still frame."""
        down, right = STEPS[self.heading]
        return self.at.moved(-right * (self.radius + 5), -down * (self.radius + 5))


@dataclass(frozen=True)
class PulseWire:
    node: Place
    start: Point
    end: Point
    level: str
    rising: bool


@dataclass(frozen=True)
class ArrayDrawing:
    floor: Floor
    heats: list[Heat]
    nodes: list[NodeDrawing]
    words: list[Travelling]
    wires: list[PulseWire]


def draw_array(cycle: Cycle, floor: Floor, errors: bool = False) -> ArrayDrawing:
    nodes = floor.design.nodes
    parts = list(map(floor.cells, nodes)) if floor.boxed else [floor.whole]
    return ArrayDrawing(
        floor,
        heats=[heat_of(cycle, cells, errors) for cells in parts],
        nodes=[_node(cycle, floor, node, errors) for node in nodes],
        words=list(_words(cycle, floor)) if floor.boxed else [],
        wires=list(_wires(cycle, floor)) if floor.boxed else [],
    )


def heat_of(cycle: Cycle, cells: Cells, errors: bool = False) -> Heat:
    if (grid := cycle.frame.grid) is None:
        return Heat(cells, {}, [])
    if errors:
        wrong = [each for each in cells.numbers(cycle.errors) if each[1]]
        shades = cells.heat(cycle.errors, 0, cycle.largest_finite_error, peaks=True)
        return Heat(cells, shades, wrong)

    def draw() -> Heat:
        shades = cells.heat(grid, *cycle.lane.run.value_range)
        return Heat(cells, shades, list(cells.numbers(cycle.as_read)))

    if cells.size.area > MOST_KEPT_POINTS:
        return draw()
    # A MADD writes in one cycle of four.
    values = (each[cells.area].tobytes() for each in (grid, cycle.as_read))
    return cycle.lane.once(("heat", cells.box), cells, *values, caller=draw)


def _node(cycle: Cycle, floor: Floor, node: Place, errors: bool) -> NodeDrawing:
    status = cycle.frame.statuses[node]
    state, side = _state(cycle, status, floor.boxed)
    marks = list(marks_on(floor.cells(node), cycle, node, floor.boxed))
    if errors:
        marks = [each for each in marks if each.kind in ("followed", "operand wrong")]
    return NodeDrawing(status, state, side, floor.box(node), marks)


def _state(cycle: Cycle, status: Status, detailed: bool) -> tuple[str, Side | None]:
    design, node = cycle.lane.design, status.node
    if cycle.lost_pulse(node):
        return "lost", None
    for read, word in cycle.bad_reads(node) if detailed or node == cycle.lane.telling_node else ():
        return "stale" if word.version < read.iteration else "overwritten", read.side
    for stall in cycle.of(Stalled, node) if detailed else ():
        return "stalled", stall.side
    if cycle.ended or cycle.is_last:
        whole = status.started == design.iterations and status.activity != "stalled"
        return "done" if whole else "short", None
    if status.activity != "stalled" and 0 < status.ones < design.pulse_filter:
        return "counting", None
    return "armed" if status.armed and status.activity == "working" else status.activity, None


def _words(cycle: Cycle, floor: Floor) -> Iterator[Travelling]:
    t, followed = cycle.frame.t, cycle.lane.followed
    for link in floor.design.links:
        for flight in cycle.frame.flights(link, MOST_WORDS):
            start, end = floor.word_path(link, flight.word.point)
            length = max(1, flight.arrives - flight.sent)
            at, earlier = (start.towards(end, (each - flight.sent) / length) for each in (t, t - 1))
            if t == flight.sent:
                earlier = floor.cells(link.sender).centre(flight.word.point)
            came_from = None if cycle.ended else earlier.minus(at)
            radius, word = floor.word_radius(link), flight.word
            yield Travelling(word, link.heading, at, came_from, radius, word.point == followed)


def _wires(cycle: Cycle, floor: Floor) -> Iterator[PulseWire]:
    for node in filter(cycle.lane.design.listens_to, floor.design.nodes):
        high, was_high = (each.statuses[node].pulse_in for each in (cycle.frame, cycle.before))
        level = "glitch" if cycle.glitching(node) else "high" if high else "low"
        yield PulseWire(node, *floor.pulse_wire(node), level, level == "high" and not was_high)
