"""Read a SCALE-Sim topology. Columns go by position, since real headers vary too much."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from app.systolic.workload.layers import Convolution, Gemm, Layer, Side
from app.systolic.workload.rows import Row, is_number, read_rows, read_size
from simcore.settings import Problem, SettingsError, listed, quoted, refuse

MAX_LAYERS = 2000
MAX_ERRORS = 8
MAX_NAME = 80

GEMM_COLUMNS = ("M", "N", "K")
CONVOLUTION_COLUMNS = (
    "the input height",
    "the input width",
    "the filter height",
    "the filter width",
    "the number of channels",
    "the number of filters",
    "the stride",
)
FORMS = "name,M,N,K or name,H,W,Fh,Fw,channels,filters,stride"


@dataclass(frozen=True)
class Topology:
    layers: list[Layer]
    warnings: list[str]


def read_topology(text: str) -> Topology:
    """Raise SettingsError with the line and cause of each broken row."""
    header, rows, warnings = _sort_rows(_without_index(read_rows(text)))
    if not rows:
        raise refuse("topology", f"There are no layers. After a header, each row is {FORMS}.")
    if len(rows) > MAX_LAYERS:
        raise refuse("topology", f"This has {len(rows):,} layers; the limit is {MAX_LAYERS:,}.")
    columns = _columns(header, rows)
    doubts = _doubts(header, columns) if header else []
    extras = _extra_columns(header, rows, columns, warnings)
    layers, problems = [], []
    for row in rows:
        try:
            layers.append(_layer(row, columns, extras))
        except ValueError as error:
            problems.append(Problem("topology", f"Line {row.line}: {error}"))
    if len(problems) > MAX_ERRORS:
        more = Problem("topology", f"{len(problems) - MAX_ERRORS:,} more rows are broken.")
        problems[MAX_ERRORS:] = [more]
    if problems:
        raise SettingsError(*(Problem("topology", doubt) for doubt in doubts), *problems)
    return Topology(layers, doubts + warnings)


def _without_index(rows: list[Row]) -> list[Row]:
    """Drop a first column that only numbers the rows, as a data frame writes one."""
    data = [row for row in rows if any(map(is_number, row.cells[2:]))]
    if data and all(row.cell(0).isdigit() and not is_number(row.cell(1)) for row in data):
        heads = [row for row in rows if row.line < data[0].line and len(row.cells) > 4]
        if heads and re.search(r"layer|name", heads[-1].cell(1), re.IGNORECASE):
            return [Row(row.line, row.cells[1:]) for row in rows if len(row.cells) > 1]
    return rows


def _sort_rows(rows: Sequence[Row]) -> tuple[Row | None, list[Row], list[str]]:
    """Tell the header and the layers from titles and totals."""
    header: Row | None = None
    layers: list[Row] = []
    skipped = []
    for row in rows:
        numbers = sum(map(is_number, row.cells[1:]))
        filled = sum(map(bool, row.cells))
        if not header and not layers and filled > 3 and not any(map(is_number, row.cells[1:4])):
            header = row
        elif header and row.cells == header.cells:
            continue
        elif re.fullmatch(r"(?:grand )?totals?:?|sum:?", row.cell(0), re.IGNORECASE):
            skipped.append(row)
        elif (filled <= 3 and not numbers) or (not header and not layers and filled <= 2):
            skipped += [row] if header or layers else []
        else:
            layers.append(row)
    notes = [
        f"Line {row.line}, {quoted(row.cell(0))}, is no layer and was skipped." for row in skipped
    ]
    if header and not re.search(r"layer|name|ifmap|stride|\bm n k\b", " ".join(header.cells), re.I):
        notes.append(
            f"Line {header.line}, {quoted(','.join(header.cells))}, was taken as the header."
        )
    return header, layers, notes


def _columns(header: Row | None, rows: Sequence[Row]) -> tuple[str, ...]:
    """Decide the form once for the file, so that a short row is an error and not a GEMM."""
    if header and sorted(_axes(header)) == sorted(GEMM_COLUMNS):
        return GEMM_COLUMNS
    widest = max(_filled_run(row) for row in rows)
    names_filters = header and re.search(r"ifmap|filter|stride", " ".join(header.cells), re.I)
    # A GEMM may have one further column. Anything longer is more likely a short convolution.
    longest_gemm = len(GEMM_COLUMNS) + (not names_filters)
    return CONVOLUTION_COLUMNS if widest > longest_gemm else GEMM_COLUMNS


def _axes(header: Row) -> list[str]:
    return [re.split(r"\W", cell)[0].upper() for cell in header.cells[1:4]]


def _filled_run(row: Row) -> int:
    return [*row.cells[1:], ""].index("")


def _doubts(header: Row, columns: tuple[str, ...]) -> list[str]:
    """Say where the header suggests another order than the one that is read."""
    axes = _axes(header)
    if sorted(axes) == sorted(GEMM_COLUMNS) and tuple(axes) != GEMM_COLUMNS:
        rule = "the columns were read by position as M, N, K, as SCALE-Sim reads them"
        return [f"The header says {', '.join(axes)}, but {rule}. If it is right, reorder them."]
    places = {"layer": 0, "channel": 5, "stride": 7} if columns != GEMM_COLUMNS else {"layer": 0}
    for word, place in places.items():
        found = [at for at, cell in enumerate(header.cells) if word in cell.lower()]
        if found and place not in found and found[0] <= len(columns):
            column = f"{quoted(header.cells[found[0]])} is column {found[0] + 1}"
            rule = f"must be column {place + 1}. Columns are read by position: {FORMS}"
            return [f"Line {header.line}: {column}, but {rule}."]
    return []


def _extra_columns(
    header: Row | None, rows: Sequence[Row], columns: tuple[str, ...], warnings: list[str]
) -> dict[str, int]:
    """Find the further columns whose heading says what they are."""
    meanings = ["batch", "spars", *(["stride"] if columns == CONVOLUTION_COLUMNS else [])]
    found: dict[str, int] = {}
    ignored = []
    for column in range(len(columns) + 1, max(len(row.cells) for row in rows)):
        heading = header.cell(column) if header else ""
        meaning = next((word for word in meanings if word in heading.lower()), None)
        if meaning and meaning not in found:
            found[meaning] = column
        elif any(row.cell(column) for row in rows):
            ignored.append(f"{column + 1} ({quoted(heading)})" if heading else str(column + 1))
    if ignored:
        which = (
            f"Column {ignored[0]} was"
            if len(ignored) == 1
            else f"Columns {listed(ignored, 'and')} were"
        )
        warnings.append(f"{which} ignored: no heading names a batch size, sparsity or stride.")
    return found


def _layer(row: Row, columns: tuple[str, ...], extras: dict[str, int]) -> Layer:
    name = unicodedata.normalize("NFC", row.cell(0))[:MAX_NAME] or f"line {row.line}"
    sizes = list(_sizes(row, enumerate(columns, start=1)))
    given = {meaning: column for meaning, column in extras.items() if row.cell(column)}
    if columns == GEMM_COLUMNS:
        layer = Layer(name, row.line, Gemm(*sizes))
    else:
        height, width, filter_height, filter_width, channels, filters, stride = sizes
        (across,) = _sizes(row, [(given.get("stride", len(columns)), "the second stride")])
        if filter_height > height or filter_width > width:
            sides = f"{filter_height}×{filter_width} filter is larger than the {height}×{width}"
            raise ValueError(f"the {sides} input. The format has no padding: add it to H and W.")
        sides_of = Side(height, filter_height, stride), Side(width, filter_width, across)
        layer = Layer(name, row.line, Convolution(*sides_of, channels, filters, "DP" in name))
    if "batch" in given:
        layer = replace(layer, batch=next(_sizes(row, [(given["batch"], "the batch size")])))
    if "spars" in given:
        layer = replace(layer, sparsity=_sparsity(row.cell(given["spars"])))
    return layer


def _sizes(row: Row, columns: Iterable[tuple[int, str]]) -> Iterator[int]:
    for column, name in columns:
        try:
            yield read_size(row.cell(column))
        except ValueError as error:
            raise ValueError(f"{name} (column {column + 1}) {error}") from None


def _sparsity(cell: str) -> tuple[int, int]:
    # A spreadsheet takes 2:4 for a time of day, and saves it as 02:04:00.
    found = re.fullmatch(r"(\d{1,4}) ?: ?(\d{1,4})(?::00)?", cell)
    if not found or not 0 < int(found[1]) <= int(found[2]):
        raise ValueError(f"the sparsity is {quoted(cell)}, but must be n:m with n from 1 to m.")
    return int(found[1]), int(found[2])
