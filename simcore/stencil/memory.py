"""A node's BlockRAM, halo banks and FIFOs."""

from collections import deque
from dataclasses import dataclass, field

import numpy as np

from simcore.stencil.words import Integers, Place, Values, Word


@dataclass
class Store:
    """A rectangle of the grid, in one bank or two. Version v lives in bank v mod banks.

    The versions are only there to tell a right read from a wrong one.
    """

    corner: Place
    values: Values  # [bank, row, column]
    versions: Integers

    def copy(self) -> "Store":
        return Store(self.corner, self.values.copy(), self.versions.copy())

    def holds(self, point: Place) -> bool:
        _, rows, cols = self.values.shape
        return 0 <= point.row - self.corner.row < rows and 0 <= point.col - self.corner.col < cols

    def bank_of(self, version: int) -> int:
        return version % len(self.values)

    def read(self, point: Place, iteration: int) -> Word:
        cell = self._cell(point, iteration)
        return Word(point, self.versions.item(cell), self.values.item(cell))

    def write(self, word: Word) -> None:
        cell = self._cell(word.point, word.version)
        self.values[cell], self.versions[cell] = word.value, word.version

    def _cell(self, point: Place, version: int) -> tuple[int, int, int]:
        return self.bank_of(version), point.row - self.corner.row, point.col - self.corner.col


def first_store(grid: Values, area: tuple[slice, slice], banks: int) -> Store:
    values = np.repeat(grid[np.newaxis, *area], banks, axis=0)
    return Store(Place(area[0].start, area[1].start), values, np.zeros(values.shape, np.int64))


@dataclass
class Fifo:
    gap: int
    words: deque[Word] = field(default_factory=deque)
    pause: int = 0  # cycles until the link takes another word

    def copy(self) -> "Fifo":
        return Fifo(self.gap, self.words.copy(), self.pause)

    def send(self) -> list[Word]:
        """Return the words that leave in this cycle."""
        sent = []
        while self.words and not self.pause:
            sent.append(self.words.popleft())
            self.pause = self.gap
        self.pause = max(0, self.pause - 1)
        return sent
