"""A rectangle of the grid, drawn as a heat map with marks on some of its cells."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from app.geometry import Point, Rectangle
from simcore.stencil import Place
from simcore.stencil.words import Integers, Size, Values

SHADES = 15  # above that of the lowest value
NOT_FINITE = SHADES + 1
NUMBER_ROOM = Point(31, 19)
LEAST_MARK = 6
OUTSIDE = 11  # the size of a mark beyond the edge


class Mark(NamedTuple):
    kind: str  # CSS classes
    box: Rectangle
    came_from: Point | None = None


class Shade(NamedTuple):
    opacity: float
    finite: bool
    path: str


@dataclass(frozen=True, eq=False)
class Heat:
    cells: "Cells"
    paths: dict[int, str]
    numbers: list[tuple[Point, float]]

    @property
    def shades(self) -> Iterator[Shade]:
        for level, path in self.paths.items():
            yield Shade(round(min(1, level / SHADES), 2), level != NOT_FINITE, path)


class Index(NamedTuple):
    at: Point
    number: int


@dataclass(frozen=True, eq=False)
class Cells:
    box: Rectangle
    corner: Place
    size: Size

    @cached_property
    def pitch(self) -> Point:
        return Point(self.box.width / self.size.cols, self.box.height / self.size.rows)

    @property
    def area(self) -> tuple[slice, slice]:
        (top, left), (rows, cols) = self.corner, self.size
        return slice(top, top + rows), slice(left, left + cols)

    @cached_property
    def lines(self) -> str:
        """The lines between cells, where cells are large enough."""
        if min(self.pitch) < 8:
            return ""
        box, (rows, cols) = self.box, self.size
        across = (f"M{box.x} {box.at(0, row / rows).y}H{box.right}" for row in range(1, rows))
        down = (f"M{box.at(col / cols, 0).x} {box.y}V{box.bottom}" for col in range(1, cols))
        return "".join([*across, *down])

    @property
    def font(self) -> float:
        return round(min(16, self.pitch.x * 0.39, self.pitch.y * 0.7), 1)

    def holds(self, point: Place) -> bool:
        return self.size.holds(Place(point.row - self.corner.row, point.col - self.corner.col))

    def centre(self, point: Place) -> Point:
        return self.box.at(
            (point.col - self.corner.col + 0.5) / self.size.cols,
            (point.row - self.corner.row + 0.5) / self.size.rows,
        )

    @lru_cache(2048)
    def cell(self, point: Place) -> Rectangle:
        """Return a point's cell. One beyond the edge gets a small square just outside."""
        (x, y), box, reach = self.centre(point), self.box, OUTSIDE / 2 + 1
        width, height = (round(max(each, LEAST_MARK), 1) for each in self.pitch)
        if not self.holds(point):
            x = box.x - reach if x < box.x else box.right + reach if x > box.right else x
            y = box.y - reach if y < box.y else box.bottom + reach if y > box.bottom else y
            width = height = OUTSIDE
        return Rectangle(*Point(x, y).moved(-width / 2, -height / 2), width, height)

    def row(self, row: int) -> Rectangle:
        height = round(max(self.pitch.y, 2), 1)
        top = self.centre(Place(row, self.corner.col)).moved(0, -height / 2).y
        return Rectangle(self.box.x, top, self.box.width, height)

    def numbers(self, grid: Values) -> Iterator[tuple[Point, float]]:
        if self._numbered:
            yield from zip(self._numbered, grid[self.area].ravel().tolist(), strict=True)

    @cached_property
    def _numbered(self) -> list[Point]:
        """The middle of every cell, if there is room for numbers."""
        if self.pitch.x < NUMBER_ROOM.x or self.pitch.y < NUMBER_ROOM.y:
            return []
        rows, cols = (range(each.start, each.stop) for each in self.area)
        return [self.centre(Place(row, col)) for row in rows for col in cols]

    def row_indices(self, x: float) -> list[Index]:
        rows = _spaced(self.corner.row, self.size.rows, self.pitch.y, 16)
        return [Index(Point(x, self.centre(Place(row, 0)).y), row) for row in rows]

    def col_indices(self, y: float) -> list[Index]:
        widest = 8 * len(str(self.corner.col + self.size.cols - 1)) + 6
        cols = _spaced(self.corner.col, self.size.cols, self.pitch.x, widest)
        return [Index(Point(self.centre(Place(0, col)).x, y), col) for col in cols]

    def paint(self, shades: Integers, stride: Size) -> dict[int, str]:
        """Return a path for each shade, given one for every `stride` rows and columns."""
        (rows, cols), width = self.area, shades.shape[1]
        begins = np.ones(shades.shape, np.bool_)
        np.not_equal(shades[:, 1:], shades[:, :-1], begins[:, 1:])
        places = pairwise([*begins.ravel().nonzero()[0].tolist(), 0])
        paths: dict[int, str] = {}
        for shade, (first, following) in zip(shades[begins].tolist(), places, strict=True):
            top = rows.start + first // width * stride.rows
            left = cols.start + first % width * stride.cols
            right = cols.start + end * stride.cols if (end := following % width) else cols.stop
            bottom = min(top + stride.rows, rows.stop)
            paths[shade] = f"{paths.get(shade, '')}M{left} {top}H{right}V{bottom}H{left}z"
        return paths

    def heat(self, grid: Values, low: float, high: float, peaks: bool = False) -> dict[int, str]:
        """Shade by the square root, so that a little warmth shows. `peaks` loses no small spot."""
        stride = Size(*(int(-(-6 // each)) for each in reversed(self.pitch)))
        values = grid[self.area]
        if peaks:
            for axis, step in enumerate(stride):
                values = np.maximum.reduceat(values, np.arange(0, values.shape[axis], step), axis)
        else:
            values = values[:: stride.rows, :: stride.cols]
        finite = np.isfinite(values)
        share = (np.where(finite, values, low).astype(float) - low) / (high - low or 1)
        shades = np.ceil(SHADES * np.sqrt(np.minimum(np.maximum(share, 0), 1))).astype(np.int64)
        return self.paint(np.where(finite, shades, NOT_FINITE), stride)


@lru_cache(1024)
def cells_of(box: Rectangle, corner: Place, size: Size) -> Cells:
    """Pictures with the same geometry share one, and so all that it has worked out."""
    return Cells(box, corner, size)


def _spaced(first: int, count: int, pitch: float, room: float) -> range:
    step = 1
    while step * pitch < room * (1 if step == 1 else 1.6):
        step *= 2
    return range(first, first + count, step)
