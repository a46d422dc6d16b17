"""The vocabulary of the stencil array. Rows and columns count from the top left."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

Side = Literal["north", "west", "east", "south"]
SIDES: tuple[Side, ...] = ("north", "west", "east", "south")
OPPOSITE: dict[Side, Side] = dict(zip(SIDES, reversed(SIDES), strict=True))
STEPS: dict[Side, tuple[int, int]] = {
    "north": (-1, 0),
    "west": (0, -1),
    "east": (0, 1),
    "south": (1, 0),
}
VERTICAL: tuple[Side, ...] = ("north", "south")

Values = NDArray[np.float32]
Integers = NDArray[np.int64]
Mask = NDArray[np.bool_]
Whole = TypeVar("Whole", int, Integers)


class Place(NamedTuple):
    """A node of the array, or a point of the whole grid."""

    row: int
    col: int

    def __repr__(self) -> str:
        return f"({self.row},{self.col})"

    def beside(self, side: Side) -> "Place":
        down, right = STEPS[side]
        return Place(self.row + down, self.col + right)


class Size(NamedTuple):
    rows: int
    cols: int

    def __str__(self) -> str:
        return f"{self.rows}x{self.cols}"

    @property
    def area(self) -> int:
        return self.rows * self.cols

    def holds(self, place: Place) -> bool:
        return 0 <= place.row < self.rows and 0 <= place.col < self.cols


class Glitch(NamedTuple):
    """Holds a node's pulse input high for `width` of its own cycles, from frame `cycle` on."""

    row: int
    col: int
    cycle: int
    width: int

    def __str__(self) -> str:
        return ",".join(map(str, self))

    @property
    def node(self) -> Place:
        return Place(self.row, self.col)


@dataclass(frozen=True, slots=True)
class Word:
    """A point's value after `version` iterations. Iteration k reads version k and makes k + 1."""

    point: Place
    version: int
    value: float


@dataclass(frozen=True)
class Fault:
    """For a lost pulse, `iteration` is the pulse's number."""

    kind: Literal["stale", "overwritten", "lost_pulse"]
    cycle: int
    node: Place
    iteration: int
