"""What can happen in a cycle. Pictures, captions and the API all read these."""

from dataclasses import dataclass, field
from typing import Literal

from simcore.ipu.faults import Cause
from simcore.ipu.isa.forms import Pipe
from simcore.ipu.isa.ports import Port
from simcore.ipu.memory import spell_address

Number = int | float


@dataclass(frozen=True, slots=True)
class Item:
    """64 bits of an array, counted from 0."""

    array: str
    index: int

    def __str__(self) -> str:
        return f"{self.array}[{self.index}]"


@dataclass(frozen=True, slots=True)
class Value:
    """What a register held. If `computed`, it is not `item` itself but was worked out from it."""

    register: str
    numbers: tuple[Number, ...]
    item: Item | None = None
    computed: bool = False

    def __str__(self) -> str:
        return "=".join(filter(None, [self.register, _spell(self.numbers)]))


@dataclass(frozen=True, slots=True)
class Issued:
    """A pipe carried out an instruction. A constant among the sources has no register."""

    pipe: Pipe
    line: int
    name: str
    sources: tuple[Value, ...]
    results: tuple[Value, ...]
    kind: Literal["issued"] = field(default="issued", repr=False)

    def __str__(self) -> str:
        results = ["→", *self.results] if self.results else []
        operands = "".join(f" {each}" for each in [*self.sources, *results])
        return f"{self.pipe}, line {self.line}: {self.name}{operands}"


@dataclass(frozen=True, slots=True)
class Accessed:
    """A port moved `size` bytes between a bank and a register. In a fault, it only tried to."""

    port: Port
    address: int
    size: int
    bank: int | None
    register: str
    item: Item | None
    numbers: tuple[Number, ...]
    kind: Literal["accessed"] = field(default="accessed", repr=False)

    def __str__(self) -> str:
        what = f"{self.item} at " if self.item else ""
        bank = "no bank" if self.bank is None else f"bank {self.bank}"
        arrow = "←" if self.port == "write" else "→"
        register = Value(self.register, self.numbers)
        return f"{self.port}: {what}{spell_address(self.address)}, {bank} {arrow} {register}"


@dataclass(frozen=True, slots=True)
class Repeated:
    """A pass of an `rpt` body ended."""

    passes_left: int
    kind: Literal["repeated"] = field(default="repeated", repr=False)

    def __str__(self) -> str:
        return f"rpt: a pass ends, with {self.passes_left} left"


@dataclass(frozen=True, slots=True)
class Exited:
    kind: Literal["exited"] = field(default="exited", repr=False)

    def __str__(self) -> str:
        return "the worker exits"


@dataclass(frozen=True, slots=True)
class Faulted:
    """The tile stopped. `ports` are those of `attempts` that are to blame."""

    name: str
    cause: Cause
    attempts: tuple[Accessed, ...]
    ports: tuple[str, ...]
    kind: Literal["faulted"] = field(default="faulted", repr=False)

    def __str__(self) -> str:
        blamed = (f"; {each}" for each in self.attempts if each.port in self.ports)
        return f"{self.name} ({self.cause}){''.join(blamed)}"


Event = Issued | Accessed | Repeated | Exited | Faulted


def _spell(numbers: tuple[Number, ...]) -> str:
    """A large integer is likelier an address, or packed ones, than a count."""
    return ",".join(
        spell_address(each) if isinstance(each, int) and each > 0xFFFF else f"{each:.9g}"
        for each in numbers
    )
