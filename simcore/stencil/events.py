"""What a node can do in a cycle. The MADDs work in lock step, so tuples have one item for each."""

from dataclasses import dataclass
from typing import Literal

from simcore.stencil.schedule import STAGES
from simcore.stencil.words import Place, Side, Word


@dataclass(frozen=True, slots=True)
class Slot:
    """A stage of the pipelines. It works on `point` in the first strip, and alike in the others.

    `products` are those of the operands on `side`. In the adder, `sums` hold `terms` of them.
    """

    iteration: int
    point: Place
    side: Side
    terms: int
    products: tuple[float, ...]
    sums: tuple[float, ...] = ()

    def point_in(self, strip: int) -> Place:
        return Place(self.point.row, self.point.col + STAGES * strip)


@dataclass(frozen=True, slots=True)
class Arrived:
    """A word from the neighbour on `side` is written to the halo."""

    node: Place
    side: Side
    word: Word
    bank: int
    kind: Literal["arrived"] = "arrived"


@dataclass(frozen=True, slots=True)
class Pulsed:
    """The node raises its own pulse: the master by its timer, another on accepting one."""

    node: Place
    kind: Literal["pulsed"] = "pulsed"


@dataclass(frozen=True, slots=True)
class PulseIgnored:
    """The input fell after fewer ones than the filter asks for."""

    node: Place
    ones: int
    kind: Literal["pulse_ignored"] = "pulse_ignored"


@dataclass(frozen=True, slots=True)
class PulseLost:
    """The input fell before the node was free to start."""

    node: Place
    kind: Literal["pulse_lost"] = "pulse_lost"


@dataclass(frozen=True, slots=True)
class Started:
    node: Place
    iteration: int
    kind: Literal["started"] = "started"


@dataclass(frozen=True, slots=True)
class Stalled:
    """The node is frozen until this iteration's version of `point` arrives."""

    node: Place
    iteration: int
    side: Side
    point: Place
    kind: Literal["stalled"] = "stalled"


@dataclass(frozen=True, slots=True)
class Read:
    """Operands are read. One whose version is not `iteration` is stale or overwritten."""

    node: Place
    iteration: int
    side: Side
    words: tuple[Word, ...]
    kind: Literal["read"] = "read"


@dataclass(frozen=True, slots=True)
class Summed:
    """Sums leave the adders: back through the mux, or as results if they have four terms."""

    node: Place
    slot: Slot
    kind: Literal["summed"] = "summed"


@dataclass(frozen=True, slots=True)
class Computed:
    node: Place
    words: tuple[Word, ...]
    kind: Literal["computed"] = "computed"


@dataclass(frozen=True, slots=True)
class Sent:
    """A word leaves its FIFO for the neighbour on `side`."""

    node: Place
    side: Side
    word: Word
    kind: Literal["sent"] = "sent"


@dataclass(frozen=True, slots=True)
class Written:
    node: Place
    words: tuple[Word, ...]
    kind: Literal["written"] = "written"


Event = (
    Arrived
    | Pulsed
    | PulseIgnored
    | PulseLost
    | Started
    | Stalled
    | Read
    | Summed
    | Computed
    | Sent
    | Written
)
