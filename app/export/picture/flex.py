"""Rows and columns of boxes."""

from __future__ import annotations

from app.export.picture import layout
from app.export.picture.nodes import Box, Node
from app.export.picture.values import clamp


def widths(node: Node) -> tuple[float, float]:
    pairs = [layout.outer_widths(each) for each in node.items]
    if not _is_row(node):
        return layout.largest(pairs)
    gaps = node.style.number("column-gap") * max(0, len(pairs) - 1)
    least, most = (gaps + sum(each[index] for each in pairs) for index in (0, 1))
    return layout.largest(pairs)[0] if node.style["flex-wrap"] == "wrap" else least, most


def arrange(node: Node, width: float, height: float | None) -> tuple[layout.Parts, float]:
    return (_rows if _is_row(node) else _column)(node, width, height)


def _is_row(node: Node) -> bool:
    return node.style["display"].endswith("flex") and "column" not in node.style["flex-direction"]


def _alignment(item: Node, parent: Node) -> str:
    return item.style["align-self"] or parent.style["align-items"] or "stretch"


def _column(node: Node, width: float, height: float | None) -> tuple[layout.Parts, float]:
    flexes, gap = node.style["display"].endswith("flex"), node.style.number("row-gap")
    reverse = node.style["flex-direction"] == "column-reverse"
    items = node.items[::-1] if reverse else node.items
    sizes = [layout.fit(each, width, _alignment(each, node) == "stretch") for each in items]
    heights = [each.style.length("height", height) for each in items]
    between = gap * max(0, len(items) - 1) + sum(each.style.margin.down for each in items)
    if flexes and height is not None:
        bases = [
            _basis(each, height) if _basis(each, height) is not None else tall
            for each, tall in zip(items, heights, strict=True)
        ]
        wanted = [
            layout.lay_out(each, wide).height if basis is None else basis
            for each, wide, basis in zip(items, sizes, bases, strict=True)
        ]
        floors = [
            each.style.number("min-height", 0 if each.style.clips else want)
            for each, want in zip(items, wanted, strict=True)
        ]
        heights = list(_flexed(items, wanted, floors, height - between))
    boxes = list(map(layout.lay_out, items, sizes, heights))
    needed = between + sum(box.height for box in boxes)
    justify = node.style["justify-content"]
    if reverse:
        justify = {"": "end", "flex-end": "start"}.get(justify, justify)
    y, extra = layout.spread(justify, (height or 0) - needed, len(boxes))
    parts: layout.Parts = []
    for box in boxes:
        x = layout.across(box, width, _alignment(box.node, node))
        parts.append((x, y + box.node.style.margin.top, box))
        y += box.outer_height + gap + extra
    return parts, needed


def _basis(item: Node, room: float) -> float | None:
    return item.style.length("flex-basis", room)


def _flexed(items: list[Node], bases: list[float], floors: list[float], room: float) -> list[float]:
    """Grow or shrink boxes to fill `room`. One that meets its floor leaves the rest to others."""
    if sum(map(max, bases, floors)) < room:
        weights = [each.style.number("flex-grow") for each in items]
    else:
        shrinks = (each.style.number("flex-shrink", 1) for each in items)
        weights = [shrink * base for shrink, base in zip(shrinks, bases, strict=True)]
    sizes = list(bases)
    while True:
        share = (room - sum(sizes)) / (sum(weights) or 1)
        tried = [size + share * weight for size, weight in zip(sizes, weights, strict=True)]
        if not (stuck := [at for at, size in enumerate(tried) if size < floors[at]]):
            return tried
        for at in stuck:
            sizes[at], weights[at] = floors[at], 0


def _rows(node: Node, width: float, height: float | None) -> tuple[layout.Parts, float]:
    style, gap = node.style, node.style.number("row-gap")
    wraps = style["flex-wrap"] == "wrap"
    rows = [_sized(node, row, width) for row in _wrapped(node, width, wraps)]
    if height is not None and not wraps:
        depths = [height] * len(rows)
    else:
        depths = [max(layout.lay_out(*each).outer_height for each in row) for row in rows]
    needed = sum(depths) + gap * max(0, len(rows) - 1)
    spare = max(0, (height or 0) - needed)
    if not style["align-content"]:
        depths = [depth + spare / len(rows) for depth in depths]
    y, extra = layout.spread(style["align-content"], spare, len(rows))
    parts: layout.Parts = []
    for row, depth in zip(rows, depths, strict=True):
        boxes = [_in_row(item, wide, depth, node) for item, wide in row]
        parts += [(x, y + top, box) for x, top, box in _placed(node, boxes, width, depth)]
        y += depth + gap + extra
    return parts, needed


def _wanted(item: Node, room: float) -> float:
    for asked in (_basis(item, room), item.style.length("width", room)):
        if asked is not None:
            return asked
    return layout.widths(item)[1]


def _floor(item: Node, room: float) -> float:
    if (least := item.style.length("min-width", room)) is not None:
        return least
    return 0 if item.style.clips else layout.widths(item)[0]


def _wrapped(node: Node, width: float, wraps: bool) -> list[list[Node]]:
    rows: list[list[Node]] = []
    used, gap = 0.0, node.style.number("column-gap")
    for item in node.items:
        wide = max(_wanted(item, width), _floor(item, width)) + item.style.margin.across
        if not rows or (wraps and used + wide > width + 0.01):
            rows.append([])
            used = 0
        rows[-1].append(item)
        used += wide + gap
    return rows


def _sized(node: Node, row: list[Node], width: float) -> list[tuple[Node, float]]:
    between = node.style.number("column-gap") * (len(row) - 1)
    room = width - between - sum(each.style.margin.across for each in row)
    bases, floors = ([size(each, width) for each in row] for size in (_wanted, _floor))
    sizes = zip(row, _flexed(row, bases, floors, room), strict=True)
    return [(each, clamp(size, 0, each.style.length("max-width", width))) for each, size in sizes]


def _in_row(item: Node, width: float, depth: float, parent: Node) -> Box:
    height = item.style.length("height", depth)
    if height is None and _alignment(item, parent) == "stretch":
        height = depth - item.style.margin.down
    return layout.lay_out(item, width, height)


def _placed(
    node: Node, boxes: list[Box], width: float, depth: float
) -> list[tuple[float, float, Box]]:
    gap, styles = node.style.number("column-gap"), [box.node.style for box in boxes]
    spare = width + gap - sum(box.width + box.node.style.margin.across + gap for box in boxes)
    pushes = sum(each[f"margin-{side}"] == "auto" for each in styles for side in ("left", "right"))
    push = max(0, spare) / pushes if pushes else 0
    x, extra = layout.spread(node.style["justify-content"], 0 if pushes else spare, len(boxes))
    baseline = max(box.baseline or 0 for box in boxes)
    placed = []
    for box, style in zip(boxes, styles, strict=True):
        alignment = _alignment(box.node, node)
        y = style.margin.top + layout.offset(alignment, depth - box.outer_height)
        x += style.margin.left + push * (style["margin-left"] == "auto")
        placed.append((x, baseline - (box.baseline or 0) if alignment == "baseline" else y, box))
        x += box.width + style.margin.right + push * (style["margin-right"] == "auto") + gap + extra
    return placed
