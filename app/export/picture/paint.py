"""Turn a page into SVG: backgrounds, borders, words and drawings."""

import math
from xml.etree.ElementTree import Element, tostring

from app.export.picture.drawing import View, add, draw_svg, font_of, opacity_of
from app.export.picture.layout import lay_out
from app.export.picture.nodes import Box, Text, read_page
from app.export.picture.sheets import HEIGHT, WIDTH
from app.export.picture.shorthands import SIDES
from app.export.picture.styles import Style
from app.export.picture.values import is_colour, length, split


def lay_out_page(markup: str, dark: bool) -> Box:
    return lay_out(read_page(markup, dark), WIDTH, HEIGHT)


def as_svg(page: Box, title: str = "", glided: float | None = None) -> str:
    size = {"width": str(WIDTH), "height": str(HEIGHT), "viewBox": f"0 0 {WIDTH} {HEIGHT}"}
    root = Element("svg", {"xmlns": "http://www.w3.org/2000/svg", **size, "role": "img"})
    add(root, "title", {}).text = "".join(filter(str.isprintable, title))
    Painter(add(root, "defs", {}), glided).paint(root, page, 0, 0, (0, HEIGHT))
    return tostring(root, "unicode")


class Painter:
    def __init__(self, definitions: Element, glided: float | None) -> None:
        self.definitions, self.glided = definitions, glided

    def paint(
        self, parent: Element, box: Box, x: float, y: float, seen: tuple[float, float]
    ) -> None:
        """`seen` holds the top and bottom of what has not been scrolled out of sight."""
        style = box.node.style
        if y >= seen[1] or y + box.height < seen[0] or not opacity_of(box.node, self.glided):
            return
        area = {
            "x": float(x),
            "y": float(y),
            "width": float(box.width),
            "height": float(box.height),
        }
        self._background(parent, style, area)
        _borders(parent, style, area)
        if box.node.tag == "svg":
            view = View(box.width, box.height, glided=self.glided)
            draw_svg(parent, box.node, {"x": float(x), "y": float(y)}, view)
        elif box.node.tag == "meter":
            share = float(box.node.attributes["value"]) / float(box.node.attributes.get("max", 1))
            _shape(
                parent, style, area | {"width": box.width * min(1, share)}, {"fill": style["color"]}
            )
        elif style.clips and box.parts:
            outline = self._define("clipPath", {})
            add(outline, "rect", area)
            parent = add(parent, "g", {"clip-path": f"url(#{outline.get('id')})"})
            seen = max(seen[0], y), min(seen[1], y + box.height)
        for left, top, part in box.parts:
            if isinstance(part, Box):
                self.paint(parent, part, x + left, y + top, seen)
            elif seen[0] < y + top < seen[1] + part.style.em / 2 and seen[0] < seen[1]:
                _text(parent, part, x + left, y + top)

    def _define(self, tag: str, values: dict[str, object]) -> Element:
        return add(self.definitions, tag, {"id": f"{tag}-{len(self.definitions)}", **values})

    def _background(self, parent: Element, style: Style, area: dict[str, float]) -> None:
        if colour := style.colour("background-color"):
            _shape(parent, style, area, {"fill": colour})
        if style["background-image"].startswith("linear-gradient("):
            _shape(parent, style, area, {"fill": self._gradient(style, **area)})
        words = split(style["box-shadow"])
        if len(words) == 6 and words[:4] == ["inset", "0", "0", "0"]:
            _outline(parent, style, area, length(words[4], style.em) or 0, {"stroke": words[5]})

    def _gradient(self, style: Style, x: float, y: float, width: float, height: float) -> str:
        turn, *stops = split(style["background-image"].partition("(")[2][:-1], ",")
        if not turn.endswith("deg"):
            turn, stops = "180deg", [turn, *stops]
        angle = math.radians(float(turn.removesuffix("deg")))
        right, up = math.sin(angle), math.cos(angle)
        span = abs(width * right) + abs(height * up)
        ends = {
            f"{axis}{end}": middle + sign * way * span / 2
            for end, sign in ((1, -1), (2, 1))
            for axis, middle, way in (("x", x + width / 2, right), ("y", y + height / 2, -up))
        }
        gradient = self._define("linearGradient", {"gradientUnits": "userSpaceOnUse", **ends})
        for number, (colour, *place) in enumerate(map(split, stops)):
            at = length(place[0], style.em, span) if place else span * number / (len(stops) - 1)
            paint = {"stop-color": colour} if colour != "transparent" else {"stop-opacity": "0"}
            add(gradient, "stop", {"offset": (at or 0) / (span or 1), **paint})
        return f"url(#{gradient.get('id')})"


def _shape(parent: Element, style: Style, area: dict[str, float], paint: dict[str, object]) -> None:
    x, y, width, height = area.values()
    if style["clip-path"].startswith("polygon("):
        corners = map(split, split(style["clip-path"][8:-1], ","))
        places = ((length(a, style.em, width), length(b, style.em, height)) for a, b in corners)
        points = " ".join(f"{x + (left or 0):.2f},{y + (top or 0):.2f}" for left, top in places)
        add(parent, "polygon", {"points": points, **paint})
    elif width > 0 and height > 0:
        radius = min(style.length("border-radius", height) or 0, width / 2, height / 2)
        add(parent, "rect", {**area, "rx": float(radius) or "", **paint})


def _outline(
    parent: Element, style: Style, area: dict[str, float], weight: float, paint: dict[str, object]
) -> None:
    inset = 0 if style.shares_borders else weight / 2
    x, y, width, height = area.values()
    inner = {
        "x": x + inset,
        "y": y + inset,
        "width": width - 2 * inset,
        "height": height - 2 * inset,
    }
    if not style["clip-path"]:
        _shape(parent, style, inner, {"fill": "none", "stroke-width": weight, **paint})


def _borders(parent: Element, style: Style, area: dict[str, float]) -> None:
    if not any(style.border):
        return
    pens = [
        (weight, style.colour(f"border-{side}-color"), style[f"border-{side}-style"])
        for side, weight in zip(SIDES, style.border, strict=True)
    ]
    x, y, width, height = area.values()
    for side, (weight, colour, kind) in zip(SIDES, pens, strict=True):
        paint: dict[str, object] = {
            "stroke": colour,
            "stroke-dasharray": "3 3" * (kind == "dashed"),
        }
        if not (weight and is_colour(colour)):
            continue
        if len(set(pens)) == 1:
            _outline(parent, style, area, weight, paint)
            return
        inset = 0 if style.shares_borders else weight / 2
        path = {
            "top": f"M{x:.2f} {y + inset:.2f}h{width:.2f}",
            "right": f"M{x + width - inset:.2f} {y:.2f}v{height:.2f}",
            "bottom": f"M{x:.2f} {y + height - inset:.2f}h{width:.2f}",
            "left": f"M{x + inset:.2f} {y:.2f}v{height:.2f}",
        }[side]
        add(parent, "path", {"d": path, "stroke-width": weight, **paint})


def _text(parent: Element, text: Text, x: float, y: float) -> None:
    """Words carry their width, so they fit their place in whatever font the reader has."""
    values = {"x": float(x), "y": float(y), "fill": text.style["color"], **font_of(text.style)}
    if len(text.text) > 2:
        values |= {
            "textLength": text.style.font.width(text.text),
            "lengthAdjust": "spacingAndGlyphs",
        }
    if "  " in text.text:
        values["xml:space"] = "preserve"
    add(parent, "text", values).text = text.text
