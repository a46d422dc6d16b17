"""The words on stage: where each one rests after a cycle, and how it got there."""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from app.geometry import Point, token_outline
from app.labels import Label, fit, short_number
from app.systolic.cells import NOTE_FONT, TOKEN_FONT
from app.systolic.cycle import Cycle, line_of
from app.systolic.floor import Floor
from app.systolic.matrices import cell_id
from app.systolic.selection import spell_subject, subject_label
from simcore.systolic import PE, Collected, Element, Hopped, Injected, Word
from simcore.systolic.events import RegisterName
from simcore.systolic.frame import PERegisters, Queue

REGISTERS: tuple[RegisterName, ...] = ("held", "shadow", "south", "east")

# `enters` and `leaves` fade during the glide, `lands` appears with the arithmetic, and
# `follows` makes its glide after that. The player knows these words and nothing else.
Motion = Literal["", "enters", "leaves", "lands", "follows"]


class Token(NamedTuple):
    tag: Element
    at: Point
    width: float
    height: float
    label: Label
    kind: str  # the register that holds it, or where else it is
    pe: PE | None = None
    stays: bool = False
    control: bool = False  # it carries `clear` or `swap`
    faulty: bool = False
    spent: bool = False  # a sum that has been collected, and waits only to be cleared
    origin: Point | None = None  # relative to `at`
    motion: Motion = ""
    old_label: Label | None = None  # shown until the arithmetic lands
    flies_to: str = ""
    note: Label | None = None

    @property
    def select(self) -> str:
        return spell_subject(self.tag)

    def name(self, jobs: int) -> str:
        return subject_label(self.tag, jobs)

    @property
    def corner(self) -> Point:
        return Point(3 - self.width / 2, 4 - self.height / 2)

    @property
    def outline(self) -> str:
        inset = self.tag.matrix == "B"  # a square looks larger than a circle of its width
        x, y = self.width / 2 - inset, self.height / 2 - inset
        return token_outline(self.tag.matrix, x, y, tip=0.55 * y)


class Tokens:
    """Iterate in drawing order: what has gone lies under what has come."""

    def __init__(self, cycle: Cycle, floor: Floor, lane: int) -> None:
        self.cycle, self.floor, self.lane = cycle, floor, lane

    def __iter__(self) -> Iterator[Token]:
        cycle = self.cycle
        cells = [cell for row in cycle.registers for cell in row]
        if cycle.moved:
            yield from self._departed(cells)
        for queue in cycle.frame.queues:
            if self.floor.shows(queue.edge):
                yield from self._queued(queue)
        for name in REGISTERS:
            for cell in cells:
                if word := getattr(cell, name):
                    yield self._in_register(cell, name, word)
        for event in cycle.collected.values():
            yield from self._collected(event)

    def _token(self, word: Word, at: Point, kind: str, **looks: Any) -> Token:
        cell = self.floor.cell
        width = cell.sum_width if word.tag.matrix == "C" else cell.operand_width
        return Token(word.tag, at, width, cell.token_height, self._label(word), kind, **looks)

    def _label(self, word: Word) -> Label:
        cell = self.floor.cell
        room = cell.sum_width - 14 if word.tag.matrix == "C" else cell.operand_width - 8
        return fit(short_number(word.value), TOKEN_FONT, room)

    def _in_register(self, cell: PERegisters, name: RegisterName, word: Word) -> Token:
        cycle, floor, pe = self.cycle, self.floor, cell.pe
        at, arrival = floor.register(pe, name), cycle.arrivals.get((pe, name))
        looks: dict[str, Any] = {"pe": pe, "control": name == "east" and cell.first}
        if name == "held":
            looks |= {"stays": cycle.stays(cell), "spent": cycle.is_spent(cell)}
        if isinstance(arrival, Hopped):
            looks["origin"] = floor.register(arrival.origin, name).minus(at)
            looks["motion"] = "" if arrival.origin in floor.window else "enters"
        elif arrival:
            looks["origin"] = self._came_from(arrival).minus(at)
        elif name == "held" and pe in cycle.swapped:
            looks["origin"] = floor.register(pe, "shadow").minus(at)
        if (product := cycle.products.get(pe)) and word.tag.matrix == "C":
            earlier = arrival.word if arrival else name == "held" and cycle.before(pe, name)
            looks["faulty"] = product.overflowed
            looks |= {"old_label": self._label(earlier)} if earlier else {"motion": "lands"}
        return self._token(word, at, name, **looks)

    def _came_from(self, injected: Injected) -> Point:
        line = line_of(injected)
        fetch = self.cycle.fetches.get((injected.edge, line))
        if fetch and fetch.source == "external":
            return self.floor.queued(injected.edge, line, 0)
        return self.floor.staging(injected.edge, line)

    def _queued(self, queue: Queue) -> Iterator[Token]:
        floor, edge, line, moved = self.floor, queue.edge, queue.line, self.cycle.moved
        for ahead, slot in enumerate(queue.slots[: floor.depth(edge)]):
            # A word of the buffer does not come from memory, so it shows only once it is next.
            if not slot or (slot.source == "buffer" and ahead):
                continue
            start, enters = None, False
            if slot.source == "buffer":
                at, kind = floor.staging(edge, line), "fetched" if slot.fetched else "buffered"
                enters = moved
            elif slot.fetched:
                at, kind = floor.staging(edge, line), "fetched"
                if (edge, line) in self.cycle.fetches:
                    start = floor.queued(edge, line, 0)
            else:
                at, kind = floor.queued(edge, line, ahead), "queued"
                if moved and not queue.waiting:
                    start = floor.queued(edge, line, ahead + 1)
                    enters = ahead == floor.depth(edge) - 1
            origin, motion = start.minus(at) if start else None, "enters" if enters else ""
            yield self._token(slot.word, at, kind, control=slot.first, origin=origin, motion=motion)

    def _departed(self, cells: list[PERegisters]) -> Iterator[Token]:
        """Fade out each word that is no longer on stage, along the way that it was going."""
        cycle, floor = self.cycle, self.floor
        carried = {
            (hop.origin, hop.register)
            for hop in cycle.arrivals.values()
            if isinstance(hop, Hopped) and hop.pe in floor.window
        }
        carried |= {(pe, "shadow") for pe in cycle.swapped}
        if cycle.mapping.flow.sums_stay:
            carried |= {(pe, "held") for pe in (*cycle.products, *cycle.collected)}
        onward = {"east": (floor.cell.pitch.x / 2, 0), "south": (0, floor.cell.pitch.y / 3)}
        for cell in cells:
            for name in REGISTERS:
                word = cycle.before(cell.pe, name)
                unmoved = name not in onward and word == getattr(cell, name)
                if word and not unmoved and (cell.pe, name) not in carried:
                    start = floor.register(cell.pe, name)
                    at = start.moved(*onward.get(name, (0, 0)))
                    yield self._token(word, at, "gone", origin=start.minus(at), motion="leaves")

    def _collected(self, event: Collected) -> Iterator[Token]:
        floor, mapping = self.floor, self.cycle.mapping
        name: RegisterName = "held" if mapping.flow.sums_stay else "south"
        at = floor.register(event.pe, name)
        total = Word(event.word.tag, event.total)
        if mapping.shifts_out or mapping.parts_per_result > 1:
            start, at, note = at, floor.exit(event.pe.col, name), None
            if event.read_back is not None:
                text = f"{short_number(event.read_back)} + {short_number(event.word.value)}"
                note = fit(text, NOTE_FONT, floor.cell.pitch.x - 6)
            looks = {"origin": start.minus(at), "faulty": event.overflowed, "note": note}
            motion = "" if mapping.shifts_out else "follows"
            yield self._token(total, at, "collected", motion=motion, **looks)
        if mapping.parts_per_result == 1:
            yield self._token(total, at, "gone", flies_to=cell_id(self.lane, event.word.tag))
