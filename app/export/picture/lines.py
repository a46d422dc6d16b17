"""Break words into lines."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from app.export.picture import layout
from app.export.picture.fonts import MIDDLE_EMS
from app.export.picture.nodes import Box, Node, Text
from app.export.picture.styles import Style

_WORDS = re.compile(r"[ \t\r\n]+|[\u2e80-\ud7ff]|[^ \t\r\n\u2e80-\ud7ff]+")


class Piece(NamedTuple):
    """A word, a space, a line break, or a box that stands in the line as a word does."""

    content: str | Node
    style: Style
    width: float
    breaks_after: bool = False

    @property
    def is_space(self) -> bool:
        return isinstance(self.content, str) and self.content.isspace()


def widths(node: Node) -> tuple[float, float]:
    least, most = (max(map(_width, _lines(node, room)), default=0) for room in (0, 1e9))
    return 0 if node.style["overflow-wrap"] == "anywhere" else least, most


def arrange(node: Node, width: float, height: float | None) -> tuple[layout.Parts, float]:
    parts: layout.Parts = []
    style, y = node.style, 0.0
    for number, line in enumerate(_lines(node, width)):
        if style["text-overflow"] == "ellipsis":
            line = _shortened(line, width)
        x = 0 if number else style.number("text-indent")
        x += layout.offset(style["text-align"], max(0, width - x - _width(line)))
        placed = list(_place(line, x, width))
        above = max([_above(style), *(_extent(part)[0] for _, part in placed)])
        below = max([style.line_height - _above(style), *(_extent(part)[1] for _, part in placed)])
        parts += [(x, y + above + _drop(part), part) for x, part in placed]
        y += above + below
    return parts, y


def _pieces(node: Node) -> Iterator[Piece]:
    style = node.style
    wraps, keeps = style["white-space"] not in ("nowrap", "pre"), "pre" in style["white-space"]
    for child in node.flow:
        if isinstance(child, str):
            for word in _WORDS.findall(child):
                if word.isspace():
                    word = "\n" if keeps and "\n" in word else word.expandtabs(4) if keeps else " "
                breaks = wraps and (word.isspace() or word >= "\u2e80")
                yield Piece(word, style, style.font.width(word.strip("\n")), breaks)
        elif child.tag == "br":
            yield Piece("\n", style, 0)
        elif _is_box(child):
            yield Piece(child, child.style, layout.outer_widths(child)[1], wraps)
        else:
            yield Piece("", child.style, child.style.margin.left)
            yield from _pieces(child)
            yield Piece("", child.style, child.style.margin.right)


def _is_box(node: Node) -> bool:
    style = node.style
    painted = style.inset.across or style.colour("background-color")
    return bool(node.tag == "svg" or style["display"] not in ("", "inline") or painted)


def _lines(node: Node, room: float) -> list[list[Piece]]:
    if "words" not in node.measured:
        node.measured["words"] = _words(node)
    lines: list[list[Piece]] = [[]]
    used = node.style.number("text-indent")
    for word in node.measured["words"]:
        if lines[-1] and used + _width(word) > room + 0.01:
            lines.append([])
            used = 0
        lines[-1] += word
        used += sum(piece.width for piece in word)
        if word[-1].content == "\n":
            lines.append([])
            used = 0
    return [line for line in lines if any(piece.content for piece in line)]


def _words(node: Node) -> list[list[Piece]]:
    """Group the pieces that no line may end between, and drop spaces that follow spaces."""
    words: list[list[Piece]] = []
    spaced = breaks = True
    for piece in _pieces(node):
        if piece.content == " " and spaced and "pre" not in piece.style["white-space"]:
            continue
        if breaks and not (words and piece.is_space):
            words.append([])
        words[-1].append(piece)
        breaks = piece.breaks_after or piece.content == "\n"
        spaced = piece.is_space if piece.content else spaced
    return words


def _width(line: list[Piece]) -> float:
    last = next((piece for piece in reversed(line) if piece.content), None)
    return sum(piece.width for piece in line) - (last.width if last and last.is_space else 0)


def _shortened(line: list[Piece], room: float) -> list[Piece]:
    if _width(line) <= room + 0.5:
        return line
    dots = Piece("…", line[0].style, line[0].style.font.width("…"))
    while len(line) > 1 and _width([*line, dots]) > room:
        line = line[:-1]
    return [*line, dots]


def _place(line: list[Piece], x: float, room: float) -> Iterator[tuple[float, Box | Text]]:
    for (style, _), group in groupby(line, _run_of):
        pieces = list(group)
        if isinstance(node := pieces[0].content, Node):
            yield x + style.margin.left, layout.lay_out(node, layout.fit(node, room, False))
        elif (text := "".join(str(piece.content) for piece in pieces)).strip():
            indent = text[: len(text) - len(text.lstrip())]
            yield x + style.font.width(indent), Text(text.strip(), style)
        x += sum(piece.width for piece in pieces)


def _run_of(piece: Piece) -> tuple[Style, object]:
    """Neighbouring words of one style are one text, unless one needs another font."""
    if isinstance(piece.content, Node):
        return piece.style, piece.content
    return piece.style, piece.content and piece.style.font.has(piece.content)


def _above(style: Style) -> float:
    return style.line_height / 2 + MIDDLE_EMS * style.em


def _drop(part: Box | Text) -> float:
    """Return how far below the line's baseline a text's own baseline lies, or a box's top."""
    if isinstance(part, Text):
        return {"sub": 0.25, "super": -0.4}.get(part.style["vertical-align"], 0) * part.style.em
    if part.node.style["vertical-align"] == "middle":
        return -part.height / 2 - 0.27 * part.node.style.em
    return -(part.height if part.baseline is None else part.baseline)


def _extent(part: Box | Text) -> tuple[float, float]:
    """Return the room that a part needs above and below the baseline."""
    if isinstance(part, Box) and (part.node.style["display"] or part.node.tag == "svg"):
        return -_drop(part), part.height + _drop(part)
    style = part.style if isinstance(part, Text) else part.node.style
    return _above(style), style.line_height - _above(style)
