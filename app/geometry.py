"""Points and boxes of a drawing, in SVG units."""

from functools import lru_cache
from typing import NamedTuple


class Point(NamedTuple):
    x: float
    y: float

    def moved(self, dx: float, dy: float) -> "Point":
        return Point(round(self.x + dx, 1), round(self.y + dy, 1))

    def minus(self, other: "Point") -> "Point":
        return self.moved(-other.x, -other.y)

    def towards(self, other: "Point", share: float) -> "Point":
        return self.moved(share * (other.x - self.x), share * (other.y - self.y))


class Rectangle(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @classmethod
    def between(cls, near: Point, far: Point) -> "Rectangle":
        return cls(*near, *far.minus(near))

    def at(self, across: float, down: float) -> Point:
        """Return the point at these shares of the width and the height."""
        return Point(self.x, self.y).moved(across * self.width, down * self.height)

    def widened(self, by: float) -> "Rectangle":
        return self._replace(width=self.width + by)

    @property
    def centre(self) -> Point:
        return self.at(0.5, 0.5)

    @property
    def right(self) -> float:
        return round(self.x + self.width, 1)

    @property
    def bottom(self) -> float:
        return round(self.y + self.height, 1)


@lru_cache(256)
def token_outline(matrix: str, x: float, y: float, tip: float) -> str:
    """Outline ±x by ±y: A is round, C a hexagon with points `tip` long, and the rest are square."""
    if matrix == "A":
        arc = f"a{y:g} {y:g} 0 0 1 0"
        return f"M{y - x:g} {-y:g}H{x - y:g}{arc} {2 * y:g}H{y - x:g}{arc} {-2 * y:g}Z"
    if matrix == "C":
        inner = round(x - tip, 1)
        return f"M{-x:g} 0L{-inner:g} {-y:g}H{inner:g}L{x:g} 0L{inner:g} {y:g}H{-inner:g}Z"
    return f"M{-x:g} {-y:g}H{x:g}V{y:g}H{-x:g}Z"
