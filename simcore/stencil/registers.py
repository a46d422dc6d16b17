"""A node's registers, as a frame shows them."""

from dataclasses import dataclass

from simcore.stencil.events import Slot
from simcore.stencil.memory import Store
from simcore.stencil.node import Node
from simcore.stencil.timeline import Status
from simcore.stencil.words import Place, Word


@dataclass(frozen=True)
class Bank:
    """Rows of values from the grid's point `corner` on, and the version of each."""

    corner: Place
    values: tuple[tuple[float, ...], ...]
    versions: tuple[tuple[int, ...], ...]


@dataclass(frozen=True)
class Datapath:
    """Halos and FIFOs are keyed by the neighbour's side. Pipelines list their first stage first."""

    ram: tuple[Bank, ...]
    halos: dict[str, tuple[Bank, ...]]
    fifos: dict[str, tuple[Word, ...]]
    multiplier: tuple[Slot | None, ...]
    adder: tuple[Slot | None, ...]
    held: tuple[tuple[Word, ...], ...]


@dataclass(frozen=True)
class NodeRegisters:
    """A timing-only run has no `datapath`."""

    status: Status
    datapath: Datapath | None


def datapath_of(node: Node) -> Datapath:
    pipelined = node.design.pipelined
    return Datapath(
        ram=_banks(node.ram),
        halos={side: _banks(halo) for side, halo in node.halos.items()},
        fifos={side: tuple(fifo.words) for side, fifo in node.fifos.items()},
        multiplier=tuple(node.madds.multiplier) if pipelined else (),
        adder=tuple(node.madds.adder) if pipelined else (),
        held=tuple(node.held),
    )


def _banks(store: Store) -> tuple[Bank, ...]:
    return tuple(
        Bank(store.corner, tuple(map(tuple, values)), tuple(map(tuple, versions)))
        for values, versions in zip(store.values.tolist(), store.versions.tolist(), strict=True)
    )
