"""Cut a topology file into rows of cells, however it was saved or pasted."""

import csv
import re
from typing import NamedTuple

from simcore.settings import quoted, refuse

MAX_LINES = 10_000
MAX_LINE_LENGTH = 2000
MAX_BREAKS_IN_A_CELL = 3
MAX_SIZE = 10**9

_DELIMITERS = ",;\t|"
_LOOKALIKES = str.maketrans(
    "０１２３４５６７８９，；−\u00a0\u2009\u202f\u3000", "0123456789,;-    "
)
# Terminal colour codes, control characters, and marks of no width.
_UNSEEN = re.compile(
    r"\x1b\[[\d;]*m|[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]"
)
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:(?:[ '’_]\d{3})+|(?:,\d{3})+)")
_NUMBER = re.compile(r"[+-]?(?:\d+(?:[.,]\d*)?|\.\d+)(?:[eE][+-]?\d{1,3})?")


class Row(NamedTuple):
    line: int
    cells: list[str]  # without the empty ones at the end

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def read_rows(text: str) -> list[Row]:
    lines = re.split(r"\r\n?|\n", text)
    if len(lines) > MAX_LINES:
        raise refuse("topology", f"This has {len(lines):,} lines; the limit is {MAX_LINES:,}.")
    cleaned = {number: _clean(number, line) for number, line in enumerate(lines, start=1)}
    _join_quoted_breaks(cleaned)
    delimiter = _delimiter(list(cleaned.values()))
    rows = [Row(number, _cells(line, delimiter)) for number, line in cleaned.items()]
    rows = [row for row in rows if row.cells]
    # A table that starts in a spreadsheet's second column has an empty first one.
    starts = [next(at for at, cell in enumerate(row.cells) if cell) for row in rows]
    wide = (start for start, row in zip(starts, rows, strict=True) if len(row.cells) - start > 3)
    margin = min(wide, default=0)
    return [Row(row.line, row.cells[margin:]) for row in rows if len(row.cells) > margin]


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell) or _GROUPED.fullmatch(cell))


def read_size(cell: str) -> int:
    """Read a whole number from 1, or raise a ValueError that continues the name of its column."""
    if not cell:
        raise ValueError("is missing.")
    if not is_number(cell):
        raise ValueError(f"is {quoted(cell)}, which is not a number. Write the size in digits.")
    if re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", cell):
        both = f"{cell.replace('.', '')} or {float(cell):g}"
        raise ValueError(f"is {quoted(cell)}, which could be {both}. Write plain digits.")
    value = float(re.sub(r"\D", "", cell) if _GROUPED.fullmatch(cell) else cell.replace(",", "."))
    if not (1 <= value <= MAX_SIZE and value.is_integer()):
        raise ValueError(f"is {quoted(cell)}, but must be a whole number from 1 to {MAX_SIZE:,}.")
    return int(value)


def _clean(number: int, line: str) -> str:
    if len(line) > MAX_LINE_LENGTH:
        raise refuse("topology", f"Line {number} is over {MAX_LINE_LENGTH:,} characters long.")
    line = _UNSEEN.sub("", line.translate(_LOOKALIKES))
    if re.match(r'\s*"?#|"?sep=.{0,2}$', line):
        return ""
    return re.sub(r'(?<=[\s,;])#[^"]*$', lambda end: end[0] if _is_fault(end[0]) else "", line)


def _join_quoted_breaks(lines: dict[int, str]) -> None:
    """Rejoin a quoted cell that holds line breaks. A stray quote must not swallow the file."""
    for number, line in lines.items():
        if line.count('"') % 2 and re.search(r'(?:^|[,;\t]) *"[^"]*$', line):
            following = range(number + 1, min(number + MAX_BREAKS_IN_A_CELL, len(lines)) + 1)
            if end := next((at for at in following if lines[at].count('"') % 2), None):
                lines[number] = " ".join(lines[at] for at in range(number, end + 1))
                lines.update(dict.fromkeys(range(number + 1, end + 1), ""))


def _is_fault(text: str) -> bool:
    """Tell a spreadsheet's #REF! or #N/A from a comment."""
    return bool(re.match(r"#(?:[A-Z/0]+[!?]|N/A)", text))


def _delimiter(lines: list[str]) -> str | None:
    """Choose the mark that cuts the most numbers out of the text. None is any white space."""

    def numbers(delimiter: str | None) -> int:
        return sum(is_number(cell) for line in lines[:200] for cell in _cells(line, delimiter))

    return max([*_DELIMITERS, None], key=numbers)


def _cells(line: str, delimiter: str | None) -> list[str]:
    if delimiter != "\t":
        line = line.replace("\t", " ")
    if delimiter:
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
    else:
        cells = line.split()
    cells = [cell.strip() for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return cells
