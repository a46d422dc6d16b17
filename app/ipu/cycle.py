"""One cycle of one lane, with the questions that every panel asks of it."""

from dataclasses import dataclass
from functools import cached_property

from app.ipu.lane import Lane
from simcore.ipu import Accessed, Faulted, Frame, Issued, Repeated
from simcore.ipu.faults import CURABLE
from simcore.ipu.program import Slot
from simcore.ipu.registers import WORKERS
from simcore.ipu.worker import Context


@dataclass(frozen=True)
class Cycle:
    """`t` runs on past the end of a lane, whose last frame then stays."""

    lane: Lane
    frame: Frame
    t: int

    @property
    def ended(self) -> bool:
        return self.t > self.frame.t

    @cached_property
    def fault(self) -> Faulted | None:
        return next(iter(self.frame.events_of(Faulted)), None)

    @property
    def refused(self) -> bool:
        """The cycle limit stops the tile after a cycle; every other fault, instead of one."""
        return bool(self.fault and self.fault.cause != "endless")

    @property
    def curable(self) -> bool:
        return bool(self.fault and self.fault.cause in CURABLE)

    @cached_property
    def slot(self) -> Slot | None:
        return None if self.ended and not self.refused else self.frame.slot

    @cached_property
    def issued(self) -> dict[str, Issued]:
        return {} if self.ended else {each.pipe: each for each in self.frame.events_of(Issued)}

    @cached_property
    def accesses(self) -> list[Accessed]:
        return [] if self.ended else self.frame.events_of(Accessed)

    @property
    def attempts(self) -> list[Accessed]:
        return self.accesses or list(self.fault.attempts if self.fault else ())

    @property
    def blamed(self) -> list[Accessed]:
        return [each for each in self.attempts if self.fault and each.port in self.fault.ports]

    @property
    def meets_itself(self) -> str | None:
        """Name the array, if a conflict is between two of its own items."""
        arrays = {each.item.array if each.item else None for each in self.blamed}
        return arrays.pop() if len(self.blamed) > 1 and len(arrays) == 1 else None

    @property
    def repeated(self) -> Repeated | None:
        return None if self.ended else next(iter(self.frame.events_of(Repeated)), None)

    @property
    def bytes_moved(self) -> int:
        return sum(each.size for each in self.accesses)

    @property
    def bytes_so_far(self) -> int:
        return self.frame.counters.bytes_read + self.frame.counters.bytes_written

    @property
    def running(self) -> list[int]:
        return [number for number, each in enumerate(self.frame.after.contexts) if each.running]

    @cached_property
    def worker(self) -> int:
        """The worker to show: the followed one, or else the last that had a turn."""
        if self.lane.followed is not None:
            return self.lane.followed
        latest_first = [(self.frame.t - back) % WORKERS for back in range(1, WORKERS + 1)]
        had_turns = (each for each in latest_first if self.frame.before.contexts[each].running)
        return next(had_turns) if self.frame.t else 0

    @property
    def old(self) -> Context:
        """The issuing worker's registers before its slot."""
        return self.frame.before.contexts[self.frame.worker or 0]

    @property
    def new(self) -> Context:
        return self.frame.after.contexts[self.frame.worker or 0]

    @property
    def jumped_to(self) -> int | None:
        """The line that a branch went to. 0 is an address with no instruction."""
        if not self.slot or self.new.pc == self.slot.end or self.refused:
            return None
        target = self.lane.program.slot_at.get(self.new.pc)
        return target.line if target else 0

    @property
    def in_loop(self) -> bool:
        return bool(self.slot and self.slot.address in self.lane.run.activity.looping)

    @property
    def at_breakpoint(self) -> bool:
        stops = self.lane.stops
        index = int(stops.searchsorted(self.t))
        return index < len(stops) and int(stops[index]) == self.t

    def last_turn(self, worker: int) -> int:
        """Return the latest cycle that was a worker's. Before its first, this is 0 or less."""
        return self.frame.t - (self.frame.t - 1 - worker) % WORKERS
