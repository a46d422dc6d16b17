"""Tables."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import accumulate

from app.export.picture import grid, layout
from app.export.picture.nodes import Box, Node


def widths(node: Node) -> tuple[float, float]:
    least, most = map(sum, _columns(node))
    caption = layout.largest([layout.outer_widths(each) for each in _captions(node)])[0]
    return max(least, caption), max(most, caption)


def arrange(node: Node, width: float, height: float | None) -> tuple[layout.Parts, float]:
    least, most = _columns(node)
    wants = [high - low for low, high in zip(least, most, strict=True)]
    cols = grid.grown(least, wants, min(width - sum(least), sum(wants)))
    # Spare room goes to the columns that ask for no width, if there are any.
    fixed = {at for row in _rows(node) for cell, at, _ in _spans(row) if cell.style["width"]}
    free = [0 if at in fixed else size for at, size in enumerate(most)]
    cols = grid.grown(cols, free if any(free) else most, width - sum(cols))
    lefts = list(accumulate(cols, initial=0.0))
    parts: layout.Parts = []
    y = 0.0
    for caption in _captions(node):
        parts.append((0, y, box := layout.lay_out(caption, width)))
        y += box.height
    groups = [(group, list(_rows(group))) for group in node.items if group.tag != "caption"]
    rows = {row: _cells(row, lefts) for _, members in groups for row in members}
    depths = [max((box.height for _, box in cells), default=0) for cells in rows.values()]
    heads = {row for group, members in groups if group.tag == "thead" for row in members}
    weights = [depth * (row not in heads) for row, depth in zip(rows, depths, strict=True)]
    depths = grid.grown(depths, weights, (height or 0) - y - sum(depths))
    depth_of = dict(zip(rows, depths, strict=True))
    for group, members in groups:
        if group.tag != "tr":
            parts.append((0, y, Box(group, width, sum(map(depth_of.__getitem__, members)), [])))
        for row in members:
            cells: layout.Parts = [(x, 0, _centred(box, depth_of[row])) for x, box in rows[row]]
            parts.append((0, y, Box(row, width, depth_of[row], cells)))
            y += depth_of[row]
    return parts, y


def _captions(table: Node) -> list[Node]:
    return [each for each in table.items if each.tag == "caption"]


def _rows(node: Node) -> Iterator[Node]:
    if node.tag == "tr":
        yield node
    elif node.tag != "caption":
        for each in node.items:
            yield from _rows(each)


def _spans(row: Node) -> Iterator[tuple[Node, int, int]]:
    start = 0
    for cell in row.items:
        stop = start + int(cell.attributes.get("colspan", 1))
        yield cell, start, stop
        start = stop


def _columns(table: Node) -> tuple[list[float], list[float]]:
    spans = [each for row in _rows(table) for each in _spans(row)]
    columns: list[list[tuple[float, float]]] = [
        [] for _ in range(max((s[2] for s in spans), default=0))
    ]
    for cell, start, stop in spans:
        if stop == start + 1:
            columns[start].append(layout.widths(cell))
    pairs = list(map(layout.largest, columns))
    least, most = [each[0] for each in pairs], [each[1] for each in pairs]
    for cell, start, stop in spans:
        for sizes, need in zip((least, most), layout.widths(cell), strict=True):
            within = sizes[start:stop]
            sizes[start:stop] = grid.grown(within, [1] * len(within), need - sum(within))
    return least, most


def _cells(row: Node, lefts: list[float]) -> list[tuple[float, Box]]:
    return [
        (lefts[start], layout.lay_out(cell, lefts[stop] - lefts[start]))
        for cell, start, stop in _spans(row)
    ]


def _centred(box: Box, depth: float) -> Box:
    content = layout.lay_out(box.node, box.width, 0)  # a cell is never shorter than its content
    down = (depth - content.height) / 2
    return Box(box.node, box.width, depth, [(x, y + down, each) for x, y, each in content.parts])
