"""The registers in and around a window, read out of their planes as words."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import compress, product

from simcore.machine import Window
from simcore.systolic.design import Design
from simcore.systolic.events import RegisterName
from simcore.systolic.feed import FIRST, LAST, Edge
from simcore.systolic.frame import PERegisters
from simcore.systolic.state import ArrayState
from simcore.systolic.words import PE, Element, Word

# The control bit that means something in each register.
_MARKS: dict[RegisterName, int] = {"east": FIRST, "south": 0, "held": LAST, "shadow": 0}


class Grid:
    """A window and one more PE on every side, which hops come from and go to."""

    def __init__(self, window: Window, rows: int, cols: int) -> None:
        down = range(max(0, window.row - 1), min(rows, window.row + window.rows + 1))
        across = range(max(0, window.col - 1), min(cols, window.col + window.cols + 1))
        self.slices = slice(down.start, down.stop), slice(across.start, across.stop)
        self.pes = list(map(PE._make, product(down, across)))
        self.rows = [[PE(row, col) for col in window.col_range] for row in window.row_range]
        self.inside = {pe for row in self.rows for pe in row}
        # For a word that came from an edge, the neighbour is off the array.
        self.upstream: dict[Edge, dict[PE, PE]] = {
            "left": {pe: PE(pe.row, pe.col - 1) for pe in self.pes},
            "top": {pe: PE(pe.row - 1, pe.col) for pe in self.pes},
        }


@lru_cache(4)
def grid_of(window: Window, rows: int, cols: int) -> Grid:
    return Grid(window, rows, cols)


class Snapshot:
    def __init__(
        self, design: Design, state: ArrayState, grid: Grid, elements: Mapping[int, Element]
    ) -> None:
        self.state, self.grid = state, grid
        self._depths: list[int] = design.feed.preload_depth[state.beat].tolist()
        self.words: dict[RegisterName, dict[PE, Word]] = {}
        self.marked: dict[RegisterName, set[PE]] = {}
        registers = state.registers
        for name, bit in _MARKS.items():
            register = getattr(registers, name)
            tag, value, control = (
                p[grid.slices] for p in (register.tag, register.value, register.control)
            )
            tags, values, marks = (plane.ravel().tolist() for plane in (tag, value, control & bit))
            cells = zip(grid.pes, tags, values, strict=True)
            self.words[name] = {pe: Word(elements[tag], value) for pe, tag, value in cells if tag}
            self.marked[name] = set(compress(grid.pes, marks))

    def preloading(self, pe: PE) -> bool:
        return bool(self._depths) and pe.row < self._depths[pe.col]

    def registers(self) -> tuple[tuple[PERegisters, ...], ...]:
        east, south, held, shadow = (words.get for words in self.words.values())
        first, complete = self.marked["east"], self.marked["held"]

        def of(pe: PE) -> PERegisters:
            flags = pe in first, pe in complete, self.preloading(pe)
            return PERegisters(pe, east(pe), south(pe), held(pe), shadow(pe), *flags)

        return tuple(tuple(map(of, row)) for row in self.grid.rows)
