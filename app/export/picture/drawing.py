"""Copy an SVG drawing, with its styles written out as attributes."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import pairwise
from math import dist
from xml.etree.ElementTree import Element, SubElement

from app.export.picture.fonts import MIDDLE_EMS, MONO, SANS
from app.export.picture.nodes import PRESENTATION, Node
from app.export.picture.styles import Style
from app.export.picture.values import length

# The HTML reader gives names in lower case.
_CASED = (
    *("viewBox", "preserveAspectRatio", "textLength", "lengthAdjust", "pathLength", "clipPath"),
    *("linearGradient", "gradientUnits", "patternUnits", "patternTransform", "markerUnits"),
    *("markerWidth", "markerHeight", "refX", "refY"),
)
_SPELLING = {name.lower(): name for name in _CASED}
_UNDRAWN = ("class", "role", "tabindex", "data-", "aria-", *PRESENTATION)
_OF_TEXT = ("font-size", "font-weight", "text-anchor")


@dataclass(frozen=True)
class View:
    """A viewport in its own units, and the pixels to each of them.

    `glided` is the share of their way that moving values have come, or None for a frame at rest.
    """

    width: float
    height: float
    scale: tuple[float, float] = (1, 1)
    glided: float | None = None


def add(parent: Element, tag: str, values: Mapping[str, object]) -> Element:
    spelled = {
        name: f"{round(value, 2):g}" if isinstance(value, float) else str(value)
        for name, value in values.items()
        if value != "" and value is not None
    }
    return SubElement(parent, tag, spelled)


def font_of(style: Style) -> dict[str, object]:
    font = style.font
    return {
        "font-family": MONO if font.mono else SANS,
        "font-size": font.size,
        "font-weight": "bold" if font.bold else "",
        "font-style": "italic" if font.italic else "",
    }


def opacity_of(node: Node, glided: float | None) -> float:
    """This is the first beat of static/js/motion.js: values glide, and nothing has landed."""
    if glided is None or not (motion := node.attributes.get("data-motion")):
        return node.style.number("opacity", 1) * (node.style["visibility"] != "hidden")
    return {"enters": glided, "leaves": max(0, 1 - 1.25 * glided), "yields": 1}.get(motion, 0)


def draw_svg(parent: Element, node: Node, place: Mapping[str, object], view: View) -> None:
    """`view` has the size that the drawing takes up in its parent."""
    own = {name: node.attributes.get(name.lower()) for name in ("viewBox", "preserveAspectRatio")}
    size = {"width": float(view.width), "height": float(view.height)}
    overflow = "" if node.style.clips else "visible"
    svg = add(parent, "svg", {**place, **size, **own, "overflow": overflow})
    if own["viewBox"]:
        width, height = map(float, own["viewBox"].split()[2:])
        across, down = view.width / width, view.height / height
        if own["preserveAspectRatio"] != "none":
            across = down = min(across, down)
        view = View(width, height, (view.scale[0] * across, view.scale[1] * down), view.glided)
    if all(view.scale) and all(size.values()):
        _draw_children(svg, node, view)
    else:
        parent.remove(svg)


def _draw_children(element: Element, node: Node, view: View) -> None:
    for child in node.children:
        if isinstance(child, Node):
            _draw(element, child, view)
        elif node.tag in ("text", "tspan"):
            text = re.sub(r"[ \t\r\n]+", " ", child)
            if len(element):
                element[-1].tail = text
            else:
                element.text = text


def _draw(parent: Element, node: Node, view: View) -> None:
    own = "data-motion" in node.attributes or "opacity" in node.style.values
    shown = own or view.glided is not None or node.style["visibility"] != "hidden"
    opacity = opacity_of(node, view.glided) if own else float(shown)
    if not opacity or "data-flies-to" in node.attributes:
        return
    if node.tag == "svg":
        wholes = {"x": view.width, "y": view.height, "width": view.width, "height": view.height}
        sizes = {"x": "0", "y": "0", "width": "100%", "height": "100%", **node.attributes}
        x, y, width, height = (length(sizes[key], 0, whole) or 0.0 for key, whole in wholes.items())
        draw_svg(parent, node, {"x": x, "y": y}, replace(view, width=width, height=height))
        return
    values: dict[str, object] = {
        _SPELLING.get(name, name): value
        for name, value in node.attributes.items()
        if not name.startswith(_UNDRAWN) and (node.tag, name) != ("a", "href")
    }
    if view.glided is not None and (way := node.attributes.get("data-from")):
        values["transform"] = f"{_glide(way, view.glided)} {values.get('transform', '')}"
    if node.tag not in ("g", "a"):
        values |= _paint(node, view)
    tag = "g" if node.tag == "a" else _SPELLING.get(node.tag, node.tag)
    element = add(parent, tag, values | {"opacity": float(opacity) if opacity < 1 else ""})
    _draw_children(element, node, view)


def _paint(node: Node, view: View) -> dict[str, object]:
    style = node.style
    values: dict[str, object] = {
        name: style["color"] if style[name] == "currentcolor" else style[name]
        for name in PRESENTATION
        if name not in (*_OF_TEXT, "opacity")
    }
    if node.tag in ("text", "tspan"):
        values |= font_of(style) | {"text-anchor": style["text-anchor"]}
    if node.tag == "text" and style["dominant-baseline"] in ("central", "middle"):
        # Slide programs do not know dominant-baseline.
        values["dy"] = MIDDLE_EMS * style.em + (
            length(node.attributes.get("dy", ""), style.em) or 0
        )
    if style["vector-effect"] == "non-scaling-stroke" and style.colour("stroke"):
        values |= _in_pixels(node, *view.scale)
    return values


def _in_pixels(node: Node, across: float, down: float) -> dict[str, object]:
    """resvg scales every stroke, so scale the shape by hand, and undo the drawing's scale."""
    undo = f"scale({1 / across:.6g} {1 / down:.6g})"
    values: dict[str, object] = {"transform": f"{node.attributes.get('transform', '')} {undo}"}
    for name, value in node.attributes.items():
        if name == "d":
            commands = re.findall(r"([A-Za-z])([^A-Za-z]*)", value)
            values["d"] = "".join(_scaled(kind, rest, across, down) for kind, rest in commands)
        elif name in ("x", "x1", "x2", "cx", "width", "y", "y1", "y2", "cy", "height", "r"):
            factor = across if "x" in name or name == "width" else down
            number = value.removesuffix("%")
            values[name] = f"{float(number) * factor:.6g}{value[len(number) :]}"
    return values


def _scaled(command: str, numbers: str, across: float, down: float) -> str:
    arc = (across, down, 1, 1, 1, across, down)
    factors = {"h": (across,), "v": (down,), "a": arc}.get(command.lower(), (across, down))
    found = enumerate(map(float, re.findall(r"-?\d*\.?\d+", numbers)))
    return command + " ".join(f"{each * factors[at % len(factors)]:.6g}" for at, each in found)


def _glide(way: str, glided: float) -> str:
    points = [*(tuple(map(float, point.split(","))) for point in way.split()), (0.0, 0.0)]
    ahead = glided * sum(dist(*leg) for leg in pairwise(points))
    for start, end in pairwise(points):
        if ahead < (leg := dist(start, end)):
            x, y = (a + (b - a) * ahead / leg for a, b in zip(start, end, strict=True))
            return f"translate({x:.1f} {y:.1f})"
        ahead -= leg
    return ""
