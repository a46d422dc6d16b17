"""One lane's frame with its events sorted by PE, as every part of the picture wants them."""

from dataclasses import replace

from simcore.systolic import (
    PE,
    Cleared,
    Collected,
    Fetched,
    Frame,
    Hopped,
    Injected,
    Latched,
    Multiplied,
    Stalled,
    Swapped,
    SystolicRun,
    Word,
)
from simcore.systolic.events import RegisterName
from simcore.systolic.frame import PERegisters


def line_of(injected: Injected) -> int:
    """Return the row or column of its edge that a word entered by."""
    return injected.pe.row if injected.edge == "left" else injected.pe.col


class Cycle:
    def __init__(self, run: SystolicRun, frame: Frame, t: int) -> None:
        self.mapping = run.settings.mapping
        self.t, self.is_last = t, t == run.cycles
        # A lane that has ended keeps its last frame, but nothing happens in it any more.
        self.ended = t > run.cycles
        if self.ended:
            frame = replace(frame, events=(), counters_before=frame.counters)
        self.frame, self.registers = frame, frame.registers
        self.stall = next(iter(frame.events_of(Stalled)), None)
        self.busy, self.stalled = self.gain("macs"), self.stall is not None
        self.moved = t > 0 and not self.ended and not self.stalled
        self.products = {event.pe: event for event in frame.events_of(Multiplied)}
        self.collected = {event.pe: event for event in frame.events_of(Collected)}
        self.cleared = {event.pe: event for event in frame.events_of(Cleared)}
        self.latched = {event.pe: event for event in frame.events_of(Latched)}
        self.swapped = {event.pe: event for event in frame.events_of(Swapped)}
        self.fetches = {(event.edge, event.line): event for event in frame.events_of(Fetched)}
        self.arrivals = {
            (event.pe, event.register): event
            for event in frame.events
            if isinstance(event, Injected | Hopped)
        }
        self.tile = frame.passes[-1]
        self.shifting = self.mapping.shifts_out and frame.beat > self.tile.end

    def gain(self, counter: str) -> int:
        """Return by how much a counter rose in this cycle."""
        now, before = (
            getattr(c, counter) for c in (self.frame.counters, self.frame.counters_before)
        )
        return int(now - before if isinstance(now, int) else now.total - before.total)

    def now(self, pe: PE) -> PERegisters:
        window = self.frame.window
        return self.registers[pe.row - window.row][pe.col - window.col]

    def before(self, pe: PE, name: RegisterName) -> Word | None:
        return self.frame.words_before[name].get(pe)

    def is_spent(self, cell: PERegisters) -> bool:
        return cell.complete and not self.mapping.shifts_out and cell.pe not in self.collected

    def stays(self, cell: PERegisters) -> bool:
        """Say whether the word in `held` is at home, rather than passing through."""
        if self.mapping.flow.sums_stay:
            return not self.shifting
        return self.mapping.has_shadow or not cell.preloading or self.frame.beat == self.tile.start
