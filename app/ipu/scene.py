"""What the templates draw in one cycle. Each part is worked out only if a template asks for it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import count

from app.charts import Chart
from app.ipu import addresses, barrel, rates
from app.ipu.banks import Bank, lay_out_banks
from app.ipu.contents import Contents, read_contents
from app.ipu.cycle import Cycle
from app.ipu.lane import Lane
from app.ipu.listing import Listing, list_source
from app.ipu.moves import Cure, Moves, cure_of, moves_of
from app.ipu.numbers import rate, word
from app.ipu.pipes import Pipe, show_pipe
from app.ipu.ports import Port, draw_ports
from app.ipu.registers import WorkerPanel
from app.ipu.steps import Step, tick_off
from simcore.ipu import memory
from simcore.ipu.isa.ports import PEAK_BYTES
from simcore.ipu.registers import WORKERS

# The width of the drawing of ports and banks, by the number of lanes side by side.
WIDTHS = {1: 812, 2: 636, 3: 412}
NARROW_WIDTHS = {1: 630, 2: 484, 3: 352}  # beside a lesson
PHONE_WIDTH = 352


class Floor:
    """The parts of a lane's picture that never change."""

    def __init__(self, lane: Lane, side_by_side: int, narrow: bool = False) -> None:
        self.lane = lane
        widths = NARROW_WIDTHS if narrow else WIDTHS
        self.width = PHONE_WIDTH if lane.phone else widths[side_by_side]

    @cached_property
    def banks(self) -> list[Bank]:
        return lay_out_banks(self.lane, self.width)

    @cached_property
    def moves(self) -> dict[str, Moves]:
        return {each.name: moves_of(self.lane, each) for each in self.lane.program.arrays}

    @cached_property
    def cure(self) -> Cure | None:
        return cure_of(self.lane)

    @property
    def map_edges(self) -> list[float]:
        """Where region 0 starts, where region 1 starts and where it ends, in the address space."""
        edges = (memory.REGION_0.start, memory.REGION_1.start, memory.REGION_1.stop)
        return [addresses.share_of_map(each) for each in edges]

    @property
    def map_marks(self) -> list[addresses.Mark]:
        return addresses.mark_arrays(self.lane)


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

    @property
    def worker(self) -> WorkerPanel:
        return WorkerPanel(self.cycle)

    @property
    def ring(self) -> barrel.Ring:
        return barrel.draw_ring(self.cycle)

    @property
    def wait(self) -> list[barrel.Turn]:
        return barrel.wait_of(self.cycle)

    @property
    def pipes(self) -> list[Pipe]:
        return [show_pipe(self.cycle, name) for name in ("MAIN", "AUX")]

    @property
    def ports(self) -> list[Port]:
        return draw_ports(self.cycle, self.floor.banks, self.floor.width)

    @cached_property
    def steps(self) -> list[Step]:
        return tick_off(self.cycle)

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
        return next(scenes_of(Floor(self.lane, max(WIDTHS)), t))

    @property
    def percent_of_peak(self) -> float:
        return round(100 * (self.lane.summary.steady_bytes_per_cycle or 0) / PEAK_BYTES, 1)

    @property
    def cycles_to_wait(self) -> int:
        return self.cycle.last_turn(self.cycle.worker) + WORKERS - self.cycle.frame.t


class Overall:
    """The figures that compare all lanes."""

    def __init__(self, lanes: list[Lane]) -> None:
        self.lanes = lanes
        self.cycles = max(lane.run.cycles for lane in lanes)

    @cached_property
    def bars(self) -> list[rates.Bar]:
        return rates.bars_of(self.lanes)

    @cached_property
    def chart(self) -> Chart:
        return rates.chart_of(self.lanes)


@dataclass(frozen=True)
class Scene:
    """`lanes` are those on show: all of them, or the one that is opened."""

    view: str
    overall: Overall
    lanes: tuple[LaneScene, ...]

    @property
    def cursor(self) -> float:
        return round(100 * self.lanes[0].cycle.t / self.overall.cycles, 2)


def scenes_of(floor: Floor, start: int) -> Iterator[LaneScene]:
    """Yield a scene for every cycle from `start`, going on past the lane's own end."""
    run = floor.lane.run
    frames = run.frames(min(start, run.cycles))
    frame = next(frames)
    for t in count(start):
        yield LaneScene(floor, Cycle(floor.lane, frame, t))
        frame = next(frames, frame)
