"""A node's MADDs: a multiplier and an adder of eight stages each, joined by the feedback mux."""

from collections import deque
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from simcore.stencil.events import Slot
from simcore.stencil.schedule import STAGES


def multiply(weight: np.float32, values: Iterable[float]) -> tuple[float, ...]:
    return tuple((weight * np.fromiter(values, np.float32)).tolist())


def add(slot: Slot, feedback: Slot | None) -> Slot:
    """Add in float32. The mux gives a point's first product +0, and the others its sum so far."""
    so_far = feedback.sums if feedback and slot.terms > 1 else 0
    sums = np.array(so_far, np.float32) + np.array(slot.products, np.float32)
    return replace(slot, sums=tuple(sums.tolist()))


class Madds:
    """All strips in lock step. Stage 0 is the first, and holds its finished number already."""

    def __init__(self) -> None:
        self.multiplier: deque[Slot | None] = deque([None] * STAGES)
        self.adder: deque[Slot | None] = deque([None] * STAGES)

    def copy(self) -> "Madds":
        other = Madds()
        other.multiplier, other.adder = self.multiplier.copy(), self.adder.copy()
        return other

    def advance(self, entering: Slot | None) -> Slot | None:
        """Take products into the multiplier, and return the sums that leave the adder."""
        products, leaving = self.multiplier.pop(), self.adder.pop()
        self.multiplier.appendleft(entering)
        # Eight points take turns, so a point's sum comes out just as its next product does.
        self.adder.appendleft(add(products, leaving) if products else None)
        return leaving
