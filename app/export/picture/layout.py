"""Size and place boxes. Each kind of container has a module with `widths` and `arrange`."""

from collections.abc import Sequence
from types import ModuleType

from app.export.picture import flex, grid, lines, table
from app.export.picture.nodes import Box, Node, Text
from app.export.picture.values import clamp, length

Parts = list[tuple[float, float, Box | Text]]

_IN_VIEW = {"data-in-view", "data-also-in-view"}


def lay_out(node: Node, width: float, height: float | None = None) -> Box:
    """Fill a box of this width, and of this height or else the one that its content needs."""
    if (width, height) not in node.measured:
        node.measured[width, height] = _lay_out(node, width, height)
    box: Box = node.measured[width, height]
    return box


def _lay_out(node: Node, width: float, height: float | None) -> Box:
    style, inset = node.style, node.style.inset
    if height is None:
        height = style.length("height")
    if height is None and (ratio := _ratio(node)):
        height = clamp(width / ratio, None, style.length("max-height"))
    if node.tag == "svg":
        return Box(node, width, height or 0, [])
    room = None if height is None else max(0, height - inset.down)
    parts, needed = _container(node).arrange(node, max(0, width - inset.across), room)
    if height is None:
        height = clamp(needed + inset.down, style.length("min-height"), style.length("max-height"))
        if height > needed + inset.down + 0.01:
            return lay_out(node, width, height)
    elif style["display"] in ("table", "table-cell"):
        height = max(height, needed + inset.down)
    box = Box(node, width, height, [(x + inset.left, y + inset.top, each) for x, y, each in parts])
    _scroll_to_current(box)
    for each in node.children:
        if isinstance(each, Node) and each.floats:
            box.parts.insert(0 if each.tag == "before" else len(box.parts), _float(each, box))
    return box


def widths(node: Node) -> tuple[float, float]:
    """Return the narrowest that a box can be, and its width with no line broken."""
    if "widths" not in node.measured:
        least, most = node.style.length("min-width"), node.style.length("max-width")
        node.measured["widths"] = tuple(clamp(each, least, most) for each in _widths(node))
    found: tuple[float, float] = node.measured["widths"]
    return found


def outer_widths(node: Node) -> tuple[float, float]:
    least, most = widths(node)
    return least + node.style.margin.across, most + node.style.margin.across


def _widths(node: Node) -> tuple[float, float]:
    style = node.style
    width = style.length("width")
    if width is not None and style["display"] == "table-cell":
        least = lines.widths(node)[0] + style.inset.across
        return least, max(least, width)
    if width is not None:
        return width, width
    if node.tag == "svg":
        width = 0 if "%" in style["width"] else _natural_width(node)
        return width, width
    least, most = _container(node).widths(node)
    return least + style.inset.across, most + style.inset.across


def fit(node: Node, room: float, stretch: bool) -> float:
    """Choose the width of a box that has `room`, margins included."""
    style, inside = node.style, room - node.style.margin.across
    width = style.length("width", room)
    if width is None:
        hugs = node.tag == "svg" or style["display"] == "table" or style["margin-left"] == "auto"
        least, most = widths(node) if hugs or not stretch else (inside, inside)
        width = clamp(inside, 0 if style.clips else least, most)
    elif style["display"] == "table":
        width = max(width, widths(node)[0])
    return clamp(width, style.length("min-width", room), style.length("max-width", room))


def offset(alignment: str, spare: float) -> float:
    """Say how far along its spare room a box starts."""
    if alignment in ("center", "middle"):
        return spare / 2
    return spare if alignment in ("end", "flex-end", "right") else 0


def spread(alignment: str, spare: float, count: int) -> tuple[float, float]:
    """Return the room before the first of some boxes, and that added between them."""
    spare = max(0, spare)
    if alignment == "space-between":
        return 0, spare / max(1, count - 1)
    if alignment == "space-evenly":
        return spare / (count + 1), spare / (count + 1)
    if alignment == "space-around":
        return spare / max(1, count) / 2, spare / max(1, count)
    return offset(alignment, spare), 0


def across(box: Box, room: float, alignment: str) -> float:
    """Place a box between the sides of its room. Automatic margins overrule `alignment`."""
    style = box.node.style
    if style["margin-left"] == "auto":
        alignment = "center" if style["margin-right"] == "auto" else "end"
    return style.margin.left + offset(alignment, room - box.width - style.margin.across)


def largest(pairs: Sequence[tuple[float, float]]) -> tuple[float, float]:
    return max((each[0] for each in pairs), default=0), max((each[1] for each in pairs), default=0)


def _container(node: Node) -> ModuleType:
    display = node.style["display"].removeprefix("inline-")
    if display in ("flex", "grid", "table"):
        return {"flex": flex, "grid": grid, "table": table}[display]
    # A block is a flex column in which nothing grows.
    return lines if all(isinstance(each, str) or each.is_inline for each in node.flow) else flex


def _ratio(node: Node) -> float | None:
    if node.tag != "svg":
        return node.style.length("aspect-ratio")
    width, height = (length(node.attributes.get(side, ""), 0) for side in ("width", "height"))
    if not (width and height) and "viewbox" in node.attributes:
        width, height = map(float, node.attributes["viewbox"].split()[2:])
    return width / height if width and height else None


def _natural_width(svg: Node) -> float:
    width, ratio = length(svg.attributes.get("width", ""), 0) or 300, _ratio(svg)
    if ratio and (height := svg.style.length("height")):
        return height * ratio
    tallest = svg.style.length("max-height")
    return min(width, tallest * ratio) if ratio and tallest else width


def _float(node: Node, parent: Box) -> tuple[float, float, Box]:
    border, style = parent.node.style.border, node.style
    room, depth = parent.width - border.across, parent.height - border.down
    left, right = (style.length(side, room) for side in ("left", "right"))
    top, bottom = (style.length(side, depth) for side in ("top", "bottom"))
    width = fit(node, room - (left or 0) - (right or 0), None not in (left, right))
    height = style.length("height", depth)
    if height is None and top is not None and bottom is not None:
        height = depth - top - bottom
    box = lay_out(node, width, height)
    x = (left or 0) if left is not None or right is None else room - right - width
    y = (top or 0) if top is not None or bottom is None else depth - bottom - box.height
    return border.left + x, border.top + y, box


def _scroll_to_current(box: Box) -> None:
    """Show a list's current item and its company, as static/js/stage.js does."""
    items = [(x, y, each) for x, y, each in box.parts if isinstance(each, Box)]
    marked = [each for each in items if _IN_VIEW & each[2].node.attributes.keys()]
    for x, y, item in (each for each in marked if "data-in-view" in each[2].node.attributes):
        hidden_right = max(x + each.width for x, _, each in items) - box.width
        hidden_below = max(y + each.height for _, y, each in items) - box.height
        left = clamp(x - (box.width - item.width) / 2, 0, hidden_right)
        top, bottom = marked[0][1], marked[-1][1] + marked[-1][2].height
        if bottom - top > box.height:
            top, bottom = y, y + item.height
        starts = [y for _, y, _ in items if y <= hidden_below] or [0]
        wanted = top - max(0, box.height - (bottom - top)) * 0.6
        start = next((each for each in starts if each >= wanted), starts[-1])
        down = max(start, min(top, bottom - box.height)) if bottom > box.height + 1 else 0
        box.parts = [(x - left, y - down, each) for x, y, each in box.parts]
