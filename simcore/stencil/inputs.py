"""Read the stencil's settings that are typed as text. Errors are worded for whoever typed it."""

import re
from typing import Any, Literal

from simcore.matrix_text import Matrix, float32_misfit, read_matrices, spell_matrices
from simcore.settings import quoted, suggestion
from simcore.stencil.words import Glitch, Size

GRIDS = ("hotspot", "pattern")
MAX_PPM = 50_000
MAX_MHZ = 10_000
MAX_GLITCH = 10**12

Grid = Literal["hotspot", "pattern"] | Matrix

_SIZE = re.compile(r"([0-9]{1,9})\s*(?:[x×*,]|by)\s*([0-9]{1,9})")
_WHOLE = re.compile(r"([+-]?[0-9]{1,15})(?:\.0+)?")


def read_size(source: Any, most: Size) -> Size:
    text = "x".join(map(str, source)) if isinstance(source, tuple | list) else str(source)
    if not (found := _SIZE.fullmatch(text.strip(" \t\n[]()").lower())):
        raise ValueError(f"Expected rows x columns, such as 4x16, not {quoted(source)}.")
    size = Size(int(found[1]), int(found[2]))
    if not (1 <= size.rows <= most.rows and 1 <= size.cols <= most.cols):
        limit = f"1 to {most.rows} rows and 1 to {most.cols} columns"
        raise ValueError(f"That is {size.rows:,} rows by {size.cols:,} columns; it takes {limit}.")
    return size


def read_grid(source: Any) -> Grid:
    if isinstance(source, str) and re.fullmatch(r"[a-z _-]{3,40}", name := source.strip().lower()):
        if name in GRIDS:
            return "hotspot" if name == "hotspot" else "pattern"
        raise ValueError(f"There is no grid {quoted(source)}. {suggestion(name, GRIDS)}")
    return _one_matrix(source)


def spell_grid(grid: Grid) -> str:
    return grid if isinstance(grid, str) else spell_matrices((grid,))


def read_coefficients(source: Any) -> tuple[float, ...]:
    values = tuple(value for row in _one_matrix(source) for value in row)
    if len(values) != 4:
        raise ValueError(
            f"Expected four numbers, for north, west, east and south, not {len(values)}. "
            "Write decimals with a point."
        )
    return values


def read_ppm(source: Any) -> tuple[int, ...]:
    errors = _whole_numbers(source, "Clock errors are whole parts per million")
    if wild := [each for each in errors if abs(each) > MAX_PPM]:
        raise ValueError(f"{wild[0]:,} ppm is past the limit of ±{MAX_PPM:,}.")
    return errors


def read_glitch(source: Any) -> Glitch | None:
    if source is None:
        return None
    numbers = _whole_numbers(source, "Expected row,column,cycle,width")
    if len(numbers) != len(Glitch._fields):
        example = "such as 1,0,200,3"
        raise ValueError(f"Expected row,column,cycle,width, {example}, not {quoted(source)}.")
    glitch = Glitch(*numbers)
    if not (1 <= glitch.cycle <= MAX_GLITCH and 1 <= glitch.width <= MAX_GLITCH):
        raise ValueError(f"A glitch's cycle and width go from 1 to {MAX_GLITCH:,}.")
    return glitch


def read_mhz(source: Any) -> float:
    text = str(source).strip().lower().removesuffix("mhz").strip()
    if not re.fullmatch(r"[0-9]{1,9}(\.[0-9]{0,15})?", text) or not 1 <= float(text) <= MAX_MHZ:
        raise ValueError(f"Expected a number from 1 to {MAX_MHZ:,}, not {quoted(source)}.")
    return float(text)


def _one_matrix(source: Any) -> Matrix:
    first, *others = read_matrices(source)
    if others:
        raise ValueError(f"That is {len(others) + 1} matrices. Give one.")
    misfits = (float32_misfit(value) for row in first for value in row)
    if message := next(filter(None, misfits), None):
        raise ValueError(message)
    return first


def _whole_numbers(source: Any, rule: str) -> tuple[int, ...]:
    text = str(source.tolist() if hasattr(source, "tolist") else source)
    if isinstance(source, tuple):
        text = ",".join(map(str, source))
    text = re.sub(r"[\[\]()]|ppm", " ", text.lower().replace("−", "-").replace("–", "-"))
    # A plus sign in a link arrives as a space, so spaces beside a comma separate nothing.
    cells = re.split(r" ?[,;] ?| ", " ".join(text.split()).strip(",; "))
    for cell in cells:
        if not _WHOLE.fullmatch(cell) or re.match(r"0[0-9][0-9]$", cell):
            problem = f"{quoted(cell)} is not one" if cell else "one is missing"
            raise ValueError(f"{rule}, with no thousands separators, and {problem}.")
    return tuple(int(cell.partition(".")[0]) for cell in cells)
