"""What the templates draw in one cycle. Each part is worked out only if a template asks for it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from app.ipu import addresses, barrel
from app.ipu.contents import Contents, read_contents
from app.ipu.cycle import Cycle
from app.ipu.floor import WIDTHS, Floor
from app.ipu.lane import Lane
from app.ipu.listing import Listing, list_source
from app.ipu.numbers import rate, word
from app.ipu.pipes import Pipe, show_pipe
from app.ipu.ports import Port, draw_ports
from app.ipu.rates import Overall
from app.ipu.registers import WorkerPanel
from app.ipu.steps import Step, tick_off
from simcore.ipu import memory
from simcore.ipu.isa.ports import PEAK_BYTES
from simcore.ipu.registers import WORKERS


@dataclass(frozen=True)
class LaneScene:
    floor: Floor
    cycle: Cycle

    spell_address = staticmethod(memory.spell_address)
    rate = staticmethod(rate)
    word = staticmethod(word)

    @property
    def lane(self) -> Lane:
        return self.cycle.lane

    @cached_property
    def listing(self) -> Listing:
        return list_source(self.cycle)

    @cached_property
    def worker(self) -> WorkerPanel:
        return WorkerPanel(self.cycle)

    @property
    def ring(self) -> barrel.Ring:
        return barrel.draw_ring(self.cycle)

    @property
    def wait(self) -> tuple[barrel.Turn, ...]:
        return barrel.wait_of(self.cycle)

    @property
    def pipes(self) -> list[Pipe]:
        return [show_pipe(self.cycle, name) for name in ("MAIN", "AUX")]

    @property
    def ports(self) -> list[Port]:
        return draw_ports(self.cycle, self.floor.banks, self.floor.width)

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        return tuple(tick_off(self.cycle))

    @property
    def decoded(self) -> list[addresses.Decoded]:
        return addresses.decode_addresses(self.cycle)

    @property
    def contents(self) -> Contents | None:
        return read_contents(self.cycle)

    @property
    def as_thumbnail(self) -> "LaneScene":
        """Show the fault, or else the first of the busiest cycles."""
        run = self.lane.run
        t = run.cycles if run.summary.fault else int(run.activity.bytes_moved.argmax()) + 1
        return LaneScene(Floor(self.lane, max(WIDTHS)), Cycle(self.lane, run.frame(t), t))

    @property
    def percent_of_peak(self) -> float:
        return round(100 * (self.lane.summary.steady_bytes_per_cycle or 0) / PEAK_BYTES, 1)

    @property
    def cycles_to_wait(self) -> int:
        return self.cycle.last_turn(self.cycle.worker) + WORKERS - self.cycle.frame.t


@dataclass(frozen=True)
class Scene:
    """`lanes` are those on show: all of them, or the one that is opened."""

    view: str
    overall: Overall
    lanes: tuple[LaneScene, ...]

    def __iter__(self) -> Iterator[LaneScene]:
        return iter(self.lanes)

    @property
    def cursor(self) -> float:
        return round(100 * self.lanes[0].cycle.t / self.overall.cycles, 2)
