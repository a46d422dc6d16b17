"""Grids of boxes."""

from __future__ import annotations

import re
from itertools import accumulate, count
from typing import NamedTuple

from app.export.picture import layout
from app.export.picture.nodes import Node
from app.export.picture.styles import Style
from app.export.picture.values import length, split

Need = tuple[range, float, float]  # the tracks that a box spans, and its least and most size


class Cell(NamedTuple):
    node: Node
    rows: range
    cols: range


def widths(node: Node) -> tuple[float, float]:
    cells = _cells(node)
    gap = node.style.number("column-gap")
    least, most = (
        _span(_sizes(node.style, "column", _column_needs(cells), room), gap) for room in (0, None)
    )
    return least, most


def arrange(node: Node, width: float, height: float | None) -> tuple[layout.Parts, float]:
    style, cells = node.style, _cells(node)
    row_gap, col_gap = style.number("row-gap"), style.number("column-gap")
    if given := node.measured.get("subgrid"):
        cols, col_gap = given
    else:
        cols = _sizes(style, "column", _column_needs(cells), width)
    rooms = [_span(cols[each.cols.start : each.cols.stop], col_gap) for each in cells]
    justify = [each.node.style["justify-self"] or style["justify-items"] for each in cells]
    sizes = [
        layout.fit(c.node, r, j in ("", "stretch"))
        for c, r, j in zip(cells, rooms, justify, strict=True)
    ]
    for cell in filter(_is_subgrid, cells):
        cell.node.measured["subgrid"] = cols[cell.cols.start : cell.cols.stop], col_gap
    rows = _sizes(style, "row", list(map(_row_need, cells, sizes)), height)
    lefts = _starts(cols, col_gap, style["justify-content"], width)
    tops = _starts(rows, row_gap, style["align-content"], height or 0)
    parts: layout.Parts = []
    for (item, down, over), room, size, alignment in zip(cells, rooms, sizes, justify, strict=True):
        depth = _span(rows[down.start : down.stop], row_gap)
        align = item.style["align-self"] or style["align-items"]
        own = item.style.length("height", depth)
        stretches = own is None and align in ("", "stretch") and item.tag != "svg"
        box = layout.lay_out(item, size, depth - item.style.margin.down if stretches else own)
        y = (
            tops[down.start]
            + item.style.margin.top
            + layout.offset(align, depth - box.outer_height)
        )
        parts.append((lefts[over.start] + layout.across(box, room, alignment), y, box))
    return parts, _span(rows, row_gap)


def _is_subgrid(cell: Cell) -> bool:
    return cell.node.style["grid-template-columns"] == "subgrid"


def _row_need(cell: Cell, width: float) -> Need:
    height, style = layout.lay_out(cell.node, width).outer_height, cell.node.style
    return cell.rows, 0 if style.clips or style.length("min-height") == 0 else height, height


def _column_needs(cells: list[Cell]) -> list[Need]:
    needs: list[Need] = []
    for cell in cells:
        if _is_subgrid(cell):
            for col, item in zip(cell.cols, cell.node.items, strict=False):
                needs.append((range(col, col + 1), *layout.outer_widths(item)))
        else:
            least, most = layout.outer_widths(cell.node)
            shrinks = cell.node.style.clips or cell.node.style.length("min-width") == 0
            needs.append((cell.cols, 0 if shrinks else least, most))
    return needs


def _span(sizes: list[float], gap: float) -> float:
    return sum(sizes) + gap * max(0, len(sizes) - 1)


def _starts(sizes: list[float], gap: float, alignment: str, room: float) -> list[float]:
    first, extra = layout.spread(alignment, room - _span(sizes, gap), len(sizes))
    return list(accumulate((size + gap + extra for size in sizes), initial=first))


def _template(style: Style, axis: str) -> list[str]:
    tracks = []
    for word in split(style[f"grid-template-{axis}s"]):
        if found := re.fullmatch(r"repeat\((\d+), *(.*)\)", word):
            tracks += split(found[2]) * int(found[1])
        elif word not in ("none", "subgrid"):
            tracks.append(word)
    return tracks


def _sizes(style: Style, axis: str, needs: list[Need], room: float | None) -> list[float]:
    """Size the rows or columns: their floors first, then `auto` and fixed ones, then `fr` ones."""
    tracks = _template(style, axis)
    total = max([len(tracks), *(span.stop for span, *_ in needs)])
    tracks += [style[f"grid-auto-{axis}s"] or "auto"] * (total - len(tracks))
    floors, limits, shares, stretchy = [], [], [], []
    for at, track in enumerate(tracks):
        low, high = split(track[7:-1], ",") if track.startswith("minmax") else (track, track)
        least, most = layout.largest([need[1:] for need in needs if need[0] == range(at, at + 1)])
        floor, limit = length(low, style.em, room), length(high, style.em, room)
        floors.append(least if floor is None else floor)
        limits.append(max(floors[-1], most if limit is None else limit))
        shares.append(float(high[:-2]) if high.endswith("fr") else 0)
        stretchy.append(high == "auto")
    if room is None:
        unit = max((most / fr for most, fr in zip(limits, shares, strict=True) if fr), default=0)
        return [unit * fr or most for most, fr in zip(limits, shares, strict=True)]
    room -= style.number(f"{axis}-gap") * (total - 1)
    wants = [0 if fr else most - low for low, most, fr in zip(floors, limits, shares, strict=True)]
    sizes = grown(floors, wants, min(room - sum(floors), sum(wants)))
    if any(shares):
        return _shared(sizes, shares, room)
    packed = style["align-content" if axis == "row" else "justify-content"]
    return sizes if packed else grown(sizes, list(map(float, stretchy)), room - sum(sizes))


def grown(sizes: list[float], weights: list[float], spare: float) -> list[float]:
    unit = max(0, spare) / (sum(weights) or 1)
    return [size + unit * weight for size, weight in zip(sizes, weights, strict=True)]


def _shared(sizes: list[float], shares: list[float], room: float) -> list[float]:
    tracks = list(zip(sizes, shares, strict=True))
    unit = (room - sum(size for size, fr in tracks if not fr)) / (sum(shares) or 1)
    if any(fr > 0 and unit * fr < size for size, fr in tracks):
        return _shared(sizes, [fr * (unit * fr >= size) for size, fr in tracks], room)
    return [unit * fr or size for size, fr in tracks]


def _cells(node: Node) -> list[Cell]:
    style = node.style
    by_column = style["grid-auto-flow"] == "column"
    given = node.measured.get("subgrid")
    cols = len(given[0]) if given else max(1, len(_template(style, "column")))
    rows = max(1, len(_template(style, "row")))
    asked = [_asked(item, style, rows, cols) for item in node.items]
    if by_column:
        asked = [(over, down) for down, over in asked]
    taken = {(r, c) for down, over in asked if down and over for r in down for c in over}
    cells, row, col = [], 0, 0
    across = rows if by_column else cols
    for item, (down, over) in zip(node.items, asked, strict=True):
        if not (down and over):
            wide = len(over) if over else 1
            places = (
                divmod(at, across)
                for at in count(down.start * across if down else row * across + col)
            )
            row, col = next(
                (r, c)
                for r, c in places
                if (not over or c == min(over.start, across - 1))
                and not any((r, c + step) in taken for step in range(wide))
            )
            down, over = down or range(row, row + 1), range(col, col + wide)
            taken |= {(r, c) for r in down for c in over}
        cells.append(Cell(item, over, down) if by_column else Cell(item, down, over))
    return cells


def _asked(item: Node, grid: Style, rows: int, cols: int) -> tuple[range | None, range | None]:
    area = item.style["grid-area"]
    named = [row.strip('"').split() for row in split(grid["grid-template-areas"])]
    places = [(r, c) for r, row in enumerate(named) for c, name in enumerate(row) if name == area]
    if places:
        (top, left), (bottom, right) = places[0], places[-1]
        return range(top, bottom + 1), range(left, right + 1)
    edges = split(area, "/")
    down = edges[0::2] or split(item.style["grid-row"], "/")
    over = edges[1::2] or split(item.style["grid-column"], "/")
    return _between(down, rows), _between(over, cols)


def _between(edges: list[str], tracks: int) -> range | None:
    numbers = [int(each) for each in edges if each.lstrip("-").isdigit()]
    lines = [number - 1 if number > 0 else tracks + 1 + number for number in numbers]
    return range(lines[0], max(lines[0] + 1, lines[-1])) if lines else None
