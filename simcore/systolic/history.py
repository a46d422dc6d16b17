"""Tell what happened in one cycle, from the registers before and after it."""

import math
from collections.abc import Iterator

import numpy as np

from simcore.machine import Window
from simcore.systolic.design import Design
from simcore.systolic.events import (
    Cleared,
    Collected,
    Event,
    Fetched,
    Hopped,
    Injected,
    Latched,
    Multiplied,
    RegisterName,
    Stalled,
    Swapped,
)
from simcore.systolic.feed import FIRST, LAST, Edge
from simcore.systolic.memory import BUBBLE, Memory, plain
from simcore.systolic.state import ArrayState, Register
from simcore.systolic.words import PE, Word


def read_word(memory: Memory, register: Register, pe: PE) -> Word | None:
    tag = register.tag.item(pe)
    return None if tag == BUBBLE else Word(memory.element(tag), register.value.item(pe))


class History:
    """One cycle's events at the PEs of a window, and the hops that leave the window."""

    def __init__(
        self, design: Design, before: ArrayState, after: ArrayState, window: Window
    ) -> None:
        self.design, self.mapping, self.window = design, design.mapping, window
        self.before, self.after = before, after
        self.old, self.new = before.registers, after.registers

    def events(self) -> Iterator[Event]:
        if self.after.cycle == self.before.cycle:
            return
        yield from self._fetches()
        if self.after.beat == self.before.beat:
            yield self._stall()
            return
        window, mapping = self.window, self.mapping
        for row in range(window.row, min(window.row + window.rows + 1, mapping.rows)):
            for col in range(window.col, min(window.col + window.cols + 1, mapping.cols)):
                for move in self._arrivals(PE(row, col)):
                    if move.pe in window or (isinstance(move, Hopped) and move.origin in window):
                        yield move
        for row in window.row_range:
            for col in window.col_range:
                yield from self._work(PE(row, col))

    def _fetches(self) -> Iterator[Fetched]:
        memory = self.design.memory
        lines = {"left": self.window.row_range, "top": self.window.col_range}
        for each in self.design.timetable.deliveries(self.before.beat + 1):
            if each.cycle == self.after.cycle and each.line in lines[each.edge]:
                word = Word(memory.element(each.tag), plain(memory.words[each.tag]))
                yield Fetched(word, each.source, each.edge, each.line)

    def _stall(self) -> Stalled:
        timetable, beat = self.design.timetable, self.after.beat + 1
        slowest = max(timetable.rates, key=lambda source: timetable.cycles_for(source)[beat])
        return Stalled(
            slowest,
            words=int(timetable.words[slowest][beat]),
            rate=timetable.rates[slowest],
            cycles_left=int(timetable.cycle_of[beat]) - self.after.cycle,
        )

    def _arrivals(self, pe: PE) -> Iterator[Injected | Hopped]:
        yield from self._arrival(pe, "east", "left")
        # A sum that starts in the top row crosses no boundary.
        if self.mapping.flow.sums_stay or pe.row > 0:
            yield from self._arrival(pe, "south", "top")
        if self.design.feed.shift_out[self.after.beat]:
            yield from self._arrival(pe, "held", "top")
        if pe.row < self._preload_depth(pe):
            yield from self._arrival(pe, self._preloaded, "top")

    def _arrival(self, pe: PE, name: RegisterName, edge: Edge) -> Iterator[Injected | Hopped]:
        if (word := self._word(getattr(self.new, name), pe)) is None:
            return
        origin = PE(pe.row, pe.col - 1) if edge == "left" else PE(pe.row - 1, pe.col)
        if min(origin) < 0:
            yield Injected(word, edge, pe, name)
        elif sent := self._word(getattr(self.old, name), origin):
            yield Hopped(sent, origin, pe, name)

    def _work(self, pe: PE) -> Iterator[Event]:
        new, sums_stay = self.new, self.mapping.flow.sums_stay
        if self._preload_depth(pe) == self.mapping.rows and (
            word := self._word(getattr(new, self._preloaded), pe)
        ):
            yield Latched(word, pe)
        east, south, held = (self._word(each, pe) for each in (new.east, new.south, new.held))
        if east and south and held:
            first = new.east.control[pe] & FIRST
            if sums_stay:
                old = self._word(self.old.held, pe)
                if first:
                    yield Cleared(old, pe)
                yield self._multiplied(pe, (east, south), None if first else old, held)
            else:
                if first:
                    yield Swapped(held, pe)
                above = self._word(self.old.south, PE(pe.row - 1, pe.col)) if pe.row else None
                yield self._multiplied(pe, (east, held), above, south)
        if register := self._leaves_from(pe):
            yield from self._collected(register, pe)

    def _multiplied(
        self, pe: PE, operands: tuple[Word, Word], earlier: Word | None, result: Word
    ) -> Multiplied:
        a, b = sorted(operands, key=lambda word: word.tag.matrix)
        x, y, zero = np.array([a.value, b.value, 0], self.design.memory.dtype)
        with np.errstate(all="ignore"):
            product = plain(x * y)
        addend = earlier.value if earlier else plain(zero)
        if isinstance(product, int):
            overflowed = result.value != addend + a.value * b.value
        else:
            overflowed = math.isfinite(addend) and not math.isfinite(result.value)
        return Multiplied(pe, a, b, product, addend, result, overflowed)

    def _leaves_from(self, pe: PE) -> Register | None:
        """Return the register whose sum leaves the array from this PE, if one can."""
        at_bottom = pe.row == self.mapping.rows - 1
        if not self.mapping.flow.sums_stay:
            return self.new.south if at_bottom else None
        if self.mapping.shifts_out:
            shifting = self.design.feed.shift_out[self.after.beat]
            return self.old.held if shifting and at_bottom else None
        return self.new.held if self.new.east.control[pe] & LAST else None

    def _collected(self, register: Register, pe: PE) -> Iterator[Collected]:
        if word := self._word(register, pe):
            place = register.tag[pe] - self.design.memory.base["C"]
            before, after = self.before, self.after
            yield Collected(
                word,
                pe,
                read_back=plain(before.results[place]) if before.parts[place] else None,
                total=plain(after.results[place]),
                complete=bool(after.parts[place] == self.mapping.parts_per_result),
            )

    @property
    def _preloaded(self) -> RegisterName:
        return "shadow" if self.mapping.has_shadow else "held"

    def _preload_depth(self, pe: PE) -> int:
        depth = self.design.feed.preload_depth
        return int(depth.item(self.after.beat, pe.col)) if depth.size else 0

    def _word(self, register: Register, pe: PE) -> Word | None:
        return read_word(self.design.memory, register, pe)
