"""An element's computed style."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import NamedTuple

from app.export.picture.fonts import Font
from app.export.picture.sheets import Rule
from app.export.picture.shorthands import SIDES, expand
from app.export.picture.values import REM, length, literal

INHERITED = (
    *("--", "color", "font", "line-height", "white-space", "visibility", "overflow-wrap"),
    *("text-align", "text-indent", "text-anchor", "dominant-baseline", "border-collapse"),
    *("fill", "stroke", "paint-order"),
)


class Edges(NamedTuple):
    top: float
    right: float
    bottom: float
    left: float

    @property
    def across(self) -> float:
        return self.left + self.right

    @property
    def down(self) -> float:
        return self.top + self.bottom


class Style:
    """Elements that match the same rules under the same ancestors share one of these."""

    def __init__(self, values: Mapping[str, str], dark: bool) -> None:
        self.values, self.dark = values, dark
        self.em = length(self["font-size"], REM) or REM
        self.children: dict[object, Style] = {}
        self.pseudos: dict[str, Style] = {}

    def __getitem__(self, name: str) -> str:
        return self.values.get(name, "")

    def child(
        self, rules: Iterable[Rule] = (), beneath: Mapping[str, str] | None = None
    ) -> "Style":
        """Cascade `rules` over what is inherited, and over an SVG element's own attributes."""
        values = {key: each for key, each in self.values.items() if key.startswith(INHERITED)}
        values |= beneath or {}
        ranked = sorted(rules, key=lambda rule: rule.rank)
        declared = [pair for rule in ranked for pair in rule.declarations]
        variables = {name: value for name, value in declared if name.startswith("--")}
        known = values | variables
        for name, value in declared:
            value = self[name] if value == "inherit" else literal(value, known, self.dark)
            values |= expand(name, value)
        values["font-size"] = str(length(values.get("font-size", ""), self.em, self.em) or self.em)
        return Style(values, self.dark)

    def length(self, name: str, whole: float | None = None) -> float | None:
        return length(self[name], self.em, whole) if name in self.values else None

    def number(self, name: str, default: float = 0) -> float:
        found = self.length(name)
        return default if found is None else found

    def colour(self, name: str) -> str:
        """Return "" for no paint."""
        value = self["color"] if self[name] == "currentcolor" else self[name]
        return "" if value in ("transparent", "none") else value

    @cached_property
    def margin(self) -> Edges:
        return Edges(*(self.number(f"margin-{side}") for side in SIDES))

    @cached_property
    def border(self) -> Edges:
        widths = (self.number(f"border-{side}-width") for side in SIDES)
        return Edges(*(max(1, each // 1) if each else 0 for each in widths))  # whole pixels

    @cached_property
    def inset(self) -> Edges:
        """From the outside of the border to the content. Collapsed cells share their borders."""
        share = 0.5 if self.shares_borders else 1
        pairs = zip(self.border, SIDES, strict=True)
        return Edges(*(share * width + self.number(f"padding-{side}") for width, side in pairs))

    @property
    def shares_borders(self) -> bool:
        return self["border-collapse"] == "collapse" and self["display"].startswith("table-")

    @property
    def clips(self) -> bool:
        return self["overflow"] not in ("", "visible")

    @cached_property
    def font(self) -> Font:
        bold = self["font-weight"] == "bold" or self.number("font-weight") >= 600
        return Font(
            self.em, "monospace" in self["font-family"], bold, self["font-style"] == "italic"
        )

    @cached_property
    def line_height(self) -> float:
        value = self["line-height"]
        found = length(value + "em" * value[-1:].isdigit(), self.em)
        return 1.2 * self.em if found is None else found
