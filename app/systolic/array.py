"""The drawing of one lane's array: what never moves, then each cycle's PEs and tokens."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from app.geometry import Point, Rectangle
from app.labels import Label, factor, fit, short_number
from app.systolic.cells import NOTE_FONT
from app.systolic.cycle import Cycle, line_of
from app.systolic.floor import Floor
from app.systolic.selection import spell_subject
from app.systolic.tokens import Motion, Token, Tokens
from simcore.systolic import PE
from simcore.systolic.events import RegisterName
from simcore.systolic.feed import EDGES
from simcore.systolic.frame import PERegisters
from simcore.systolic.settings import SystolicSettings


class Wire(NamedTuple):
    matrix: str
    start: Point
    end: Point


class Backdrop:
    """All that is the same in every frame."""

    def __init__(self, settings: SystolicSettings, floor: Floor) -> None:
        self.floor, self.mapping = floor, settings.mapping
        self.buffered = settings.buffered
        window, far = floor.window, floor.far_boundary
        self.at_bottom = window.row + window.rows == self.mapping.rows
        self.at_right = window.col + window.cols == self.mapping.cols
        self.row_numbers = [
            (row, Point(far.x + 13, floor.corner(PE(row, 0)).y + floor.cell.height / 2))
            for row in window.row_range
        ]
        self.col_numbers = [
            (col, Point(floor.corner(PE(0, col)).x + floor.cell.width * 0.3, far.y + 13))
            for col in window.col_range
        ]

    @property
    def memory(self) -> str:
        """Outline external memory along the edges that the window touches."""
        (x, y), far = self.floor.memory, self.floor.far_boundary
        left, top = (self.floor.shows(edge) for edge in EDGES)
        if not (left or top):
            return ""
        return f"M1 1H{far.x if top else x}V{y}H{x}V{far.y if left else y}H1Z"

    @property
    def boundary(self) -> str:
        near, far = self.floor.boundary, self.floor.far_boundary
        sides = {
            f"M{near.x} {near.y}V{far.y}": self.floor.shows("left"),
            f"M{near.x} {near.y}H{far.x}": self.floor.shows("top"),
            f"M{far.x} {near.y}V{far.y}": self.at_right,
            f"M{near.x} {far.y}H{far.x}": self.at_bottom,
        }
        return "".join(side for side, shown in sides.items() if shown)

    @property
    def buffers(self) -> list[Rectangle]:
        floor, flow = self.floor, self.mapping.flow
        near, inner = floor.memory.moved(5, 5), floor.boundary.moved(-5, -5)
        far = floor.far_boundary
        bands = {
            flow.moves_right: floor.shows("left") and Point(inner.x, far.y),
            flow.enters_top: floor.shows("top") and Point(far.x, inner.y),
        }
        kept = (end for name, end in bands.items() if name in self.buffered)
        return [Rectangle.between(near, end) for end in kept if end]

    @property
    def buffer_label_room(self) -> float:
        floor = self.floor
        first_word = floor.staging("top", floor.window.col).x - floor.cell.operand_width / 2
        return min(max(band.width for band in self.buffers), first_word - floor.memory.x - 5) - 6

    @property
    def accumulator(self) -> Rectangle | None:
        floor = self.floor
        if not (self.mapping.parts_per_result > 1 and self.at_bottom):
            return None
        near, far = Point(1, floor.accumulator_top), Point(floor.far_boundary.x, floor.size.y - 1)
        return Rectangle.between(near, far)

    @property
    def wires(self) -> list[Wire]:
        floor, flow, window = self.floor, self.mapping.flow, self.floor.window
        last_row, last_col = window.row_range[-1], window.col_range[-1]
        start = Point(
            *(
                8 if floor.shows(edge) else at
                for edge, at in zip(EDGES, floor.boundary, strict=True)
            )
        )
        wires = []
        for row in window.row_range:
            end = floor.register(PE(row, last_col), "east")
            end = end if self.at_right else Point(floor.far_boundary.x, end.y)
            wires.append(Wire(flow.moves_right, Point(start.x, end.y), end))
        sums: RegisterName = "held" if flow.sums_stay else "south"
        for col in window.col_range:
            # Where the two share a line, sums are drawn over the preload that comes before them.
            end = floor.register(PE(last_row, col), floor.top_register)
            end = end if self.at_bottom else Point(end.x, floor.far_boundary.y)
            wires.append(Wire(flow.enters_top, Point(end.x, start.y), end))
            if self.mapping.shifts_out or not flow.sums_stay:
                first = last_row if flow.sums_stay and floor.cell.note else window.row
                top = floor.register(PE(first, col), sums)
                wires.append(Wire("C", top, Point(top.x, floor.far_boundary.y + 20)))
        return wires


class Box(NamedTuple):
    """One PE in one cycle."""

    pe: PE
    at: Point
    busy: bool
    arithmetic: Label | None
    status: str
    control: str  # "clear" or "swap", in the cycle in which it acts

    @property
    def name(self) -> str:
        return str(self.pe)

    @property
    def select(self) -> str:
        return spell_subject(self.pe)


@dataclass(frozen=True)
class ArrayDrawing:
    boxes: list[Box]
    tokens: list[Token]
    more: list[tuple[str, Point]]  # the queues that go on past the edge of the picture
    reads: list[Point]  # where words crossed a line that counts them
    injections: list[Point]
    partial_sums: int  # waiting in the accumulator
    buffered_words: int

    @property
    def convoys(self) -> dict[tuple[str, Point | None, Motion], list[Token]]:
        """Gather the tokens that move alike, so that a browser moves a few groups and not all."""
        convoys = defaultdict(list)
        for token in self.tokens:
            convoys[token.kind, token.origin, token.motion].append(token)
        return convoys


def draw_array(cycle: Cycle, floor: Floor, lane: int) -> ArrayDrawing:
    overview = cycle.frame.overview
    queues = [queue for queue in cycle.frame.queues if floor.shows(queue.edge)]
    entered = [
        (event.edge, line_of(event))
        for event in cycle.arrivals.values()
        if event.kind == "injected"
    ]
    return ArrayDrawing(
        boxes=[_box(cycle, floor, cell) for row in cycle.registers for cell in row],
        tokens=list(Tokens(cycle, floor, lane)),
        more=[
            (queue.edge, floor.on_wire(queue.edge, queue.line, Point(8, 8)))
            for queue in queues
            if any(
                slot and slot.source == "external"
                for slot in queue.slots[floor.depth(queue.edge) :]
            )
        ],
        reads=[
            floor.on_wire(edge, line, floor.memory)
            for (edge, line), fetch in cycle.fetches.items()
            if fetch.source == "external" and floor.shows(edge)
        ],
        injections=[floor.on_wire(edge, line, floor.boundary) for edge, line in entered],
        partial_sums=int((overview.written & ~overview.complete).sum()),
        buffered_words=sum(int(mask.sum()) for mask in overview.buffered.values()),
    )


def _box(cycle: Cycle, floor: Floor, cell: PERegisters) -> Box:
    pe, arithmetic = cell.pe, None
    if product := cycle.products.get(pe):
        text = (
            f"{short_number(product.addend)} + {factor(product.a.value)}×{factor(product.b.value)}"
        )
        arithmetic = fit(text, NOTE_FONT, floor.cell.width - 10)
    control = "clear" if pe in cycle.cleared else "swap" if pe in cycle.swapped else ""
    return Box(pe, floor.corner(pe), bool(product), arithmetic, _status(cycle, cell), control)


def _status(cycle: Cycle, cell: PERegisters) -> str:
    if cycle.is_spent(cell):
        return "collected"
    if cycle.stalled:
        return "frozen" if cell.east or cell.south or cell.held else ""
    if cell.complete:
        return "shifting" if cycle.shifting else "complete"
    if cell.pe in cycle.latched:
        return "latched"
    if cell.south and cycle.moved:
        return "passes on"
    loading = cell.shadow if cycle.mapping.has_shadow else cell.held
    return "loading" if cell.preloading and loading else ""
