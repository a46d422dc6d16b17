"""The stylesheets' rules, as they apply on a 1366×768 screen with scripts off."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import cssselect2
import tinycss2

from app.assets import folder

WIDTH, HEIGHT = 1366, 768

# Such a selector looks at an element's siblings or children, and not only at its ancestors.
_LOOKS_AROUND = re.compile(r":(has|nth|first|last|only|empty)|[+~] ")
_ATTRIBUTE = re.compile(r"\[([\w-]+)([\]=^$*~])")


@dataclass(frozen=True, eq=False)
class Rule:
    rank: tuple[bool, bool, tuple[int, ...], int]  # the highest wins
    pseudo: str | None
    declarations: tuple[tuple[str, str], ...]


@dataclass
class Sheets:
    """Rules that look only at ancestors are kept apart, since what they match can be cached."""

    by_ancestors: Any = field(default_factory=cssselect2.Matcher)
    by_surroundings: Any = field(default_factory=cssselect2.Matcher)
    attributes: dict[str, bool] = field(default_factory=dict)  # does its value matter?
    ids: set[str] = field(default_factory=set)
    count: int = 0

    def add(self, text: str, authored: bool = True) -> None:
        for rule in _rules(tinycss2.parse_stylesheet(text, True, True)):
            declared = tinycss2.parse_blocks_contents(rule.content, True, True)
            prelude = tinycss2.serialize(rule.prelude)
            for name, sign in _ATTRIBUTE.findall(prelude):
                self.attributes[name] = self.attributes.get(name, False) or sign != "]"
            self.ids.update(re.findall(r"#([\w-]+)", prelude))
            matcher = self.by_surroundings if _LOOKS_AROUND.search(prelude) else self.by_ancestors
            for selector in _selectors(prelude):
                for important in {each.important for each in declared}:
                    self.count += 1
                    rank = (important, authored, selector.specificity, self.count)
                    pairs = tuple(_pair(each) for each in declared if each.important == important)
                    matcher.add_selector(selector, Rule(rank, selector.pseudo_element, pairs))


@cache
def sheets() -> Sheets:
    found, own = Sheets(), folder("templates") / "export"
    found.add((own / "defaults.css").read_text(encoding="utf-8"), authored=False)
    for path in [*sorted((folder("static") / "css").iterdir()), own / "picture.css"]:
        found.add(path.read_text(encoding="utf-8"))
    return found


def matching(matcher: Any, element: Any) -> tuple[Rule, ...]:
    return tuple(rule for *_, rule in matcher.match(element))


def _rules(nodes: list[Any]) -> Iterator[Any]:
    for node in nodes:
        if node.type == "qualified-rule":
            yield node
        elif node.lower_at_keyword == "media" and _holds(tinycss2.serialize(node.prelude)):
            yield from _rules(tinycss2.parse_rule_list(node.content, True, True))


def _holds(query: str) -> bool:
    def holds(condition: str) -> bool:
        if found := re.fullmatch(r"\((min|max)-(width|height): (\d+)px\)", condition):
            size = WIDTH if found[2] == "width" else HEIGHT
            return size >= int(found[3]) if found[1] == "min" else size <= int(found[3])
        return condition in ("screen", "(scripting: none)")

    return any(all(map(holds, each.strip().split(" and "))) for each in query.split(","))


def _selectors(prelude: str) -> list[Any]:
    try:
        return list(cssselect2.compile_selector_list(prelude))
    except cssselect2.SelectorError:
        return []  # a state that no picture is in, such as :popover-open


def _pair(declaration: Any) -> tuple[str, str]:
    return declaration.name, " ".join(tinycss2.serialize(declaration.value).split())
