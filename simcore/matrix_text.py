"""Read matrices as people type and paste them, and spell them for a link.

Errors are ValueErrors worded for the person who typed the text.
"""

import math
import re
from typing import Any

from simcore.settings import quoted

Matrix = tuple[tuple[float, ...], ...]

MAX_VALUES = 4096
MAX_CHARACTERS = 100_000

FLOAT32_OVERFLOW = 2.0**128 - 2.0**103  # the least value that rounds to infinity
_FLOAT32_UNDERFLOW = 2.0**-150  # the greatest value that rounds to zero
_LOOKALIKES = str.maketrans(
    dict.fromkeys("−–‐‑－", "-")
    | dict.fromkeys("\u00a0\u2009\u202f\u3000", " ")
    | dict.fromkeys("\ufeff\u200b", "")
    | {"，": ",", "；": ";", "{": "[", "(": "[", "}": "]", ")": "]"}
)
_COMMENT = re.compile(r"(?:^|(?<=[\s\];]))(?:#(?![A-Z])|%(?=\s*[^\s\d,;])).*$", re.MULTILINE)
_FENCE = re.compile(r"^```\w*$", re.MULTILINE)
_ASSIGNMENT = re.compile(r"\A[A-Za-z_]\w{0,30}\s*=")
_CONSTRUCTOR = re.compile(r"\A(?:\w{1,10}\.)?(?:array|asarray|matrix|tensor)\[(.*)\]\Z", re.DOTALL)
_DTYPE = re.compile(r",\s{0,40}dtype\s?=\s?[\w.'\"]{1,30}\s*\Z")
_WORD = re.compile(r"[^\s,;|\[\]]+")
_NUMBER = re.compile(r"[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?")
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}(?:,\d{3})+")
_DECIMAL_COMMA = re.compile(r"[+-]?\d+,\d+")
_NOT_FINITE = re.compile(r"[+-]?(?:nan|inf|infinity|∞)", re.IGNORECASE)


def read_matrices(source: Any) -> tuple[Matrix, ...]:
    """Read one or more matrices from text, nested lists or a numpy array."""
    text = source if isinstance(source, str) else _as_text(source)
    if len(text) > MAX_CHARACTERS:
        raise ValueError(f"That is {len(text):,} characters; the limit is {MAX_CHARACTERS:,}.")
    text = "\n".join(text.translate(_LOOKALIKES).splitlines())
    text = _COMMENT.sub("", _FENCE.sub("", text))
    # Counting is quicker than reading, but takes a number with a decimal comma for two.
    if len(_WORD.findall(text)) > 3 * MAX_VALUES:
        raise _too_many("too many")
    parts = text.split("|")
    matrices = tuple(_read_rows(rows) for part in parts for rows in _split(_unwrap(part)))
    if (count := sum(len(matrix) * len(matrix[0]) for matrix in matrices)) > MAX_VALUES:
        raise _too_many(f"{count:,}")
    return matrices


def float32_misfit(value: float) -> str | None:
    if abs(value) >= FLOAT32_OVERFLOW:
        return f"{spell_number(value)} is too large for float32, which ends near 3.4e38."
    if 0 < abs(value) <= _FLOAT32_UNDERFLOW:
        return f"{spell_number(value)} is too small for float32, which would make it 0."
    return None


def spell_matrices(matrices: tuple[Matrix, ...]) -> str:
    return "|".join(
        ";".join(",".join(map(spell_number, row)) for row in matrix) for matrix in matrices
    )


def spell_number(value: float) -> str:
    # A plus sign in a link would arrive as a space.
    return repr(value).removesuffix(".0").replace("e+", "e")


def _too_many(count: str) -> ValueError:
    limit = f"the limit for typed ones is {MAX_VALUES:,}"
    return ValueError(f"That is {count} values; {limit}. Generate larger matrices instead.")


def _as_text(source: Any) -> str:
    if hasattr(source, "tolist"):
        source = source.tolist()
    if isinstance(source, list | tuple):
        return f"[{','.join(map(_as_text, source))}]"
    return str(source)


def _unwrap(text: str) -> str:
    """Take away what surrounds a matrix in a program: `A = np.array(…, dtype=…);`."""
    # A tab at either end is an empty cell, which must not go unnoticed.
    text = _ASSIGNMENT.sub("", text.strip(" \n")).strip(" \n").rstrip(";")
    if call := _CONSTRUCTOR.match(text.strip()):
        return _DTYPE.sub("", call[1]).strip(" \n'\"")
    return text


def _split(text: str) -> list[list[str]]:
    """Cut text into matrices, and each matrix into the text of its rows."""
    if "[" not in text and "]" not in text:
        return [_plain_rows(text)]
    groups = _groups(text)
    if len(groups) == 1 and "[" not in groups[0]:
        # MATLAB, where `...` continues a line and tabs only line the columns up.
        body = re.sub(r"\.\.\. *\n", " ", groups[0]).replace("\t", " ")
        return [re.split(r"[;\n]", body)]
    if len(groups) == 1:
        groups = _groups(groups[0])
    nested = [_groups(group) for group in groups] if "[" in groups[0] else [groups]
    if any(mark in row for rows in nested for row in rows for mark in "[;"):
        raise ValueError("The brackets hold more than rows of numbers. Join matrices with |.")
    return [[" ".join(row.split()) for row in rows] for rows in nested]


def _groups(text: str) -> list[str]:
    """Return the contents of each outermost pair of brackets."""
    groups, outside, depth, start = [], "", 0, 0
    for mark in re.finditer(r"[\[\]]", text):
        opens = mark[0] == "["
        if opens and depth == 0:
            outside += text[start : mark.start()]
            start = mark.end()
        depth += 1 if opens else -1
        if depth < 0:
            raise ValueError("A bracket is closed that was never opened.")
        if depth == 0:
            groups.append(text[start : mark.start()])
            start = mark.end()
    if depth:
        raise ValueError("A bracket is opened and never closed.")
    if stray := (outside + text[start:]).strip(",; \t\n"):
        raise ValueError(f"{quoted(stray)} stands outside the brackets of a row.")
    return groups or [""]


def _plain_rows(text: str) -> list[str]:
    lines = [line.strip(" ").rstrip(";") for line in text.split("\n") if line.strip(",; \t")]
    if len(lines) > 1 and all(";" in line for line in lines):
        raise ValueError(
            "With both semicolons and line breaks, a semicolon could end a row or a value. "
            "Put one row on each line, with spaces between the values."
        )
    return [row for line in lines for row in line.split(";")]


def _read_rows(lines: list[str]) -> Matrix:
    lines = [line for line in lines if line.strip()]
    if not lines:
        raise ValueError("This matrix is empty. Type rows such as 1,2;3,4.")
    rows = []
    # Messages count rows from 1, as a person reads them, and say so by the ordinal.
    for number, line in enumerate(lines, start=1):
        try:
            rows.append(tuple(map(_read_number, _cells(line))))
        except ValueError as error:
            raise ValueError(f"In the {_ordinal(number)} row, {error}") from None
        if len(rows[-1]) != len(rows[0]):
            raise ValueError(
                f"The {_ordinal(number)} row has {_values(len(rows[-1]))}, but the 1st has "
                f"{len(rows[0])}. All rows must be equally long."
            )
    return tuple(rows)


def _cells(line: str) -> list[str]:
    line = line.strip(" ").rstrip("\t ").removesuffix(",")
    if "\t" in line and not re.search(r", *\t", line):
        return [_spreadsheet_cell(cell.strip(' "')) for cell in re.split(r"\t", line)]
    if line.count('"') > 1:
        return [_spreadsheet_cell(a or b) for a, b in re.findall(r'"([^"]*)"|([^,\s"]+)', line)]
    if "," not in line:
        return line.split()
    cells = [cell.strip() for cell in line.split(",")]
    words = [word.rstrip(",") for word in line.split()]
    spaced = any(" " in cell for cell in cells)
    grouped = len(words) > 1 and any(_THOUSANDS.fullmatch(word) for word in words)
    if grouped or (spaced and any("," in word for word in words)) or re.search(r"\d,0\d", line):
        raise ValueError(
            f"the commas in {quoted(line)} could separate values, or mark decimals or thousands. "
            "Write decimals with a point, and no thousands separators."
        )
    return [word for cell in cells for word in cell.split() or [""]]


def _spreadsheet_cell(cell: str) -> str:
    if _THOUSANDS.fullmatch(cell):
        raise ValueError(
            f"the comma in {quoted(cell)} could mark decimals or thousands. "
            f"Write {cell.replace(',', '')} or {cell.replace(',', '.', 1)}."
        )
    return cell.replace(",", ".") if _DECIMAL_COMMA.fullmatch(cell) else cell


def _read_number(cell: str) -> float:
    if not cell:
        raise ValueError("a value is missing. Type 0 for a zero.")
    if _NOT_FINITE.fullmatch(cell):
        raise ValueError(f"{quoted(cell)} is not a finite number.")
    if not _NUMBER.fullmatch(cell):
        raise ValueError(f"{quoted(cell)} is not a number.")
    if not math.isfinite(value := float(cell)):
        raise ValueError(f"{quoted(cell)} is too large.")
    return value + 0.0  # −0 becomes 0, so that equal matrices have one spelling


def _ordinal(number: int) -> str:
    endings = {} if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{endings.get(number % 10, 'th')}"


def _values(count: int) -> str:
    return "1 value" if count == 1 else f"{count} values"
