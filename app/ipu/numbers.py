"""Numbers as the tile's panels spell them, with the colours of their arrays."""

from collections.abc import Iterable
from typing import NamedTuple

from app.labels import exact_number
from simcore.ipu.events import Number
from simcore.ipu.memory import POPULATED, spell_address

BRIEF = 6  # characters, beyond which a float is rounded to three digits or a whole number


class Cell(NamedTuple):
    text: str
    hue: str = ""
    exact: str = ""  # if `text` is not


def brief(value: Number) -> str:
    exact = exact_number(value)
    if isinstance(value, int) or len(exact.lstrip("−")) <= BRIEF:
        return exact
    rounded = float(round(value)) if 1000 <= abs(value) < 10**BRIEF else float(f"{value:.3g}")
    text = exact_number(rounded)
    if len(text.lstrip("−")) > BRIEF:
        digits, _, power = f"{rounded:.2e}".partition("e")
        text = f"{float(digits):g}e{int(power)}".replace("-", "−")
    return ("" if exact_number(rounded) == exact else "≈") + text


def word(value: Number) -> str:
    """An integer that could be an address is spelt as one."""
    return spell_address(value) if isinstance(value, int) and value in POPULATED else brief(value)


def cells(values: Iterable[Number], hue: str = "") -> tuple[Cell, ...]:
    spellings = ((word(each), exact_number(each)) for each in values)
    return tuple(Cell(text, hue, "" if text == exact else exact) for text, exact in spellings)


def rate(value: float) -> str:
    return f"{round(value, 1):g}" if value >= 0.95 else f"{value:.2g}"
