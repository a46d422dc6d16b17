"""One worker's registers, with its packed pointers taken apart."""

from dataclasses import dataclass
from typing import NamedTuple

from app.ipu.cycle import Cycle
from app.ipu.numbers import Cell, cells
from simcore.ipu.events import Value
from simcore.ipu.isa.ports import PORTS
from simcore.ipu.memory import spell_address
from simcore.ipu.packing import unpack
from simcore.ipu.registers import WORD_MASK, WORKERS, WRITABLE, Register
from simcore.ipu.values import read_accumulators, read_scale


class Shown(NamedTuple):
    name: str
    cells: list[Cell]
    changed: bool


class Pointer(NamedTuple):
    port: str
    address: str
    hue: str


class Bits(NamedTuple):
    digits: str
    hue: str


@dataclass(frozen=True)
class Pack:
    """`words` has the odd register and then the even one, each from bit 31 down."""

    name: str
    words: dict[str, list[Bits]]
    pointers: list[Pointer]


@dataclass(frozen=True)
class WorkerPanel:
    cycle: Cycle

    @property
    def number(self) -> int:
        return self.cycle.worker

    @property
    def repeats(self) -> int:
        return self.cycle.frame.after.contexts[self.number].repeats

    @property
    def turns(self) -> tuple[int | None, int | None]:
        """The cycles of this worker's instructions before and after the one on show."""
        lane, t, first = self.cycle.lane, self.cycle.t, self.number + 1
        fault = lane.summary.fault
        refused = bool(fault and lane.faults and fault.worker == self.number)
        turns = range(first, first + WORKERS * (lane.summary.slots[self.number] + refused), WORKERS)
        earlier, later = (
            turns[: len(range(first, t, WORKERS))],
            turns[len(range(first, t + 1, WORKERS)) :],
        )
        return earlier[-1] if earlier else None, later[0] if later else None

    @property
    def main(self) -> list[Shown]:
        singles = (Register("m", number) for number in range(WRITABLE["m"]))
        packed = self._pack_register.singles if self._pack_register else set()
        return [self._shown(each) for each in singles if each in self.cycle.lane.named - packed]

    @property
    def aux(self) -> list[Shown]:
        lane, pairs = self.cycle.lane, [Register("a", n, 2) for n in range(0, WRITABLE["a"], 2)]
        shown = [self._shown(pair) for pair in pairs if pair.singles & lane.named]
        context = self.cycle.frame.after.contexts[self.number]
        values: list[Value] = []
        if scaled := [each.form for each in lane.instructions if each.form.scaled]:
            values.append(
                read_scale(lane.program, context, "f16" if scaled[0].family == "f16" else "f32")
            )
        if count := max(each.form.accumulators for each in lane.instructions):
            values.append(read_accumulators(lane.program, context, count))
        written = {each.register for one in self.cycle.issued.values() for each in one.results}
        return shown + [
            Shown(
                each.register,
                cells(each.numbers, lane.hue_of(each)),
                self._issuing and each.register in written,
            )
            for each in values
        ]

    @property
    def pack(self) -> Pack | None:
        if not (pair := self._pack_register):
            return None
        even, odd = (
            each & WORD_MASK for each in self.cycle.frame.registers[self.number].m[pair.first :][:2]
        )
        addresses = unpack(even, odd)
        hues = [
            self.cycle.lane.hue_at(each - 8 if self._just_past(each) else each)
            for each in addresses
        ]
        low, high = f"{even:032b}", f"{odd:032b}"
        words = {
            f"$m{pair.first + 1}": [
                Bits(high[0], ""),
                Bits(high[1:11], hues[2]),
                Bits(high[11:], hues[1]),
            ],
            f"$m{pair.first}": [Bits(low[:11], hues[2]), Bits(low[11:], hues[0])],
        }
        pointers = map(Pointer, PORTS, map(spell_address, addresses), hues)
        return Pack(str(pair), words, list(pointers))

    def _just_past(self, address: int) -> bool:
        return not self.cycle.lane.program.array_at(address)

    @property
    def _pack_register(self) -> Register | None:
        """The pack that this worker last used, or else the program's first."""
        lane = self.cycle.lane
        last = lane.run.activity.last_slot(self.number, self.cycle.frame.t)
        used = [each for each in lane.packs if last and last.main and each in last.main.operands]
        return next(iter([*used, *lane.packs]), None)

    @property
    def _issuing(self) -> bool:
        return bool(self.cycle.issued) and self.cycle.frame.worker == self.number

    def _shown(self, register: Register) -> Shown:
        cycle, slot = self.cycle, self.cycle.slot
        written = [each for one in slot.instructions for each in one.destinations] if slot else []
        changed = self._issuing and any(each.singles & register.singles for each in written)
        values = [cycle.frame.value(self.number, each) for each in sorted(register.singles)]
        found = [cell for each in values for cell in cells(each.numbers, cycle.lane.hue_of(each))]
        return Shown(str(register), found, changed)
