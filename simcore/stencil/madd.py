"""A node's MADDs: a multiplier and an adder of eight stages each, joined by the feedback mux."""

from collections import deque
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from simcore.stencil.events import Slot
from simcore.stencil.schedule import STAGES


def multiply(weight: np.float32, values: Iterable[float]) -> tuple[float, ...]:
    return tuple((weight * np.fromiter(values, np.float32)).tolist())


def add(sums: tuple[float, ...] | None, products: tuple[float, ...]) -> tuple[float, ...]:
    """Add in float32. With no sums so far, add to +0."""
    return tuple((np.array(sums or 0, np.float32) + np.array(products, np.float32)).tolist())


class Madds:
    """All strips in lock step. Stage 0 is the first, and holds its finished number already."""

    def __init__(self) -> None:
        self.multiplier: deque[Slot | None] = deque([None] * STAGES)
        self.adder: deque[Slot | None] = deque([None] * STAGES)

    def advance(self, entering: Slot | None) -> Slot | None:
        """Take products into the multiplier, and return the sums that leave the adder."""
        products, leaving = self.multiplier.pop(), self.adder.pop()
        self.multiplier.appendleft(entering)
        if products:
            # Eight points take turns, so a point's sum comes out just as its next product does.
            feedback = leaving.values if leaving and products.terms > 1 else None
            products = replace(products, values=add(feedback, products.values))
        self.adder.appendleft(products)
        return leaving
