"""Read a page into a tree of styled nodes."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from html.parser import HTMLParser
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, TreeBuilder

import cssselect2

from app.export.picture.sheets import matching, sheets
from app.export.picture.styles import Style

# An SVG element may give these as attributes, which any rule overrides.
PRESENTATION = (
    *("fill", "fill-opacity", "fill-rule", "opacity", "paint-order", "font-size", "font-weight"),
    *("stroke", "stroke-width", "stroke-opacity", "stroke-dasharray", "stroke-dashoffset"),
    *("stroke-linecap", "stroke-linejoin", "text-anchor", "shape-rendering", "stop-color"),
)

MAX_KEPT_STYLES = 256  # under one parent

_VOID = {"br", "col", "hr", "img", "input", "link", "meta", "wbr"}
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass(eq=False)
class Node:
    """A pseudo-element is a node too, and so is a run of text that has boxes beside it."""

    tag: str
    attributes: Mapping[str, str]
    style: Style
    children: list["Node | str"]
    measured: dict[object, Any] = field(default_factory=dict)

    @property
    def is_inline(self) -> bool:
        return (self.style["display"] or "inline").startswith("inline")

    @property
    def floats(self) -> bool:
        return self.style["position"] == "absolute"

    @cached_property
    def flow(self) -> list["Node | str"]:
        return [each for each in self.children if isinstance(each, str) or not each.floats]

    @cached_property
    def items(self) -> list["Node"]:
        """The children as boxes of their own. In a block, inline neighbours share one."""
        blocks = not self.style["display"].endswith(("flex", "grid"))
        items: list[Node] = []
        for each in self.flow:
            if isinstance(each, Node) and not (blocks and each.is_inline):
                items.append(each)
            elif items and not items[-1].tag:
                items[-1].children.append(each)
            elif isinstance(each, Node) or each.strip():
                items.append(Node("", {}, self.style.child(), [each]))
        return items if blocks else sorted(items, key=lambda item: item.style.number("order"))


class Text(NamedTuple):
    """Words on one line. They stand on their baseline."""

    text: str
    style: Style


@dataclass
class Box:
    """A node at one size, borders included. Its parts are placed from its top left corner."""

    node: Node
    width: float
    height: float
    parts: list[tuple[float, float, "Box | Text"]]

    @property
    def outer_height(self) -> float:
        return self.height + self.node.style.margin.down

    @property
    def baseline(self) -> float | None:
        for _, y, part in self.parts:
            if isinstance(part, Text):
                return y
            if not part.node.floats and (within := part.baseline) is not None:
                return y + within
        return None


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.tree = TreeBuilder()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.tree.start(tag, {name: value or "" for name, value in attrs})
        if tag in _VOID:
            self.tree.end(tag)

    def handle_endtag(self, tag: str) -> None:
        if tag not in _VOID:
            self.tree.end(tag)

    def handle_data(self, data: str) -> None:
        self.tree.data(data)


def read_page(markup: str, dark: bool) -> Node:
    reader = _Reader()
    reader.feed(_NOT_IN_XML.sub("\ufffd", markup).strip())
    root = cssselect2.ElementWrapper.from_html_root(reader.tree.close())
    page: Node = next(_nodes(root, _root_style(dark)))
    return page


@lru_cache(maxsize=2)
def _root_style(dark: bool) -> Style:
    return Style({}, dark)


def _nodes(wrapper: Any, parent: Style) -> Iterator[Any]:
    element, style = wrapper.etree_element, _style(wrapper, parent)
    if style["display"] == "none":
        return
    children = [*_pseudo(element, style, "before"), element.text]
    for child in wrapper.iter_children():
        children += [*_nodes(child, style), child.etree_element.tail]
    children = list(filter(None, [*children, *_pseudo(element, style, "after")]))
    if style["display"] == "contents":
        yield from children
    else:
        yield Node(element.tag, element.attrib, style, children)


def _style(wrapper: Any, parent: Style) -> Style:
    tested, attributes = sheets().attributes, wrapper.etree_element.attrib
    beneath = {name: value for name, value in attributes.items() if name in PRESENTATION}
    marks = [(name, tested[name] and value) for name, value in attributes.items() if name in tested]
    around = matching(sheets().by_surroundings, wrapper)
    names = (wrapper.local_name, attributes.get("class"), wrapper.id in sheets().ids and wrapper.id)
    key = (*names, *beneath.items(), *marks, *around)
    if key not in parent.children:
        if len(parent.children) >= MAX_KEPT_STYLES:
            parent.children.clear()
        rules = [*matching(sheets().by_ancestors, wrapper), *around]
        style = parent.children[key] = parent.child((r for r in rules if not r.pseudo), beneath)
        for name in {rule.pseudo for rule in rules if rule.pseudo}:
            style.pseudos[name] = style.child(rule for rule in rules if rule.pseudo == name)
    return parent.children[key]


def _pseudo(element: Element, parent: Style, name: str) -> Iterator[Node]:
    if (style := parent.pseudos.get(name)) and style["content"] and style["display"] != "none":
        named = re.fullmatch(r"attr\((.*)\)", style["content"])
        text = element.get(named[1], "") if named else style["content"].strip('"')
        yield Node(name, {}, style, [text] if text else [])
