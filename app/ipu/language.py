"""Colours and help for assembly source, taken from the assembler's own tables."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from app.plugin import Language
from simcore.ipu.assembler.directives import DIRECTIVES
from simcore.ipu.assembler.tokens import PATTERNS
from simcore.ipu.isa.table import FORMS, INSTRUCTIONS, SHORTHANDS
from simcore.ipu.memory import spell_address

GLOSSARY = {
    **{form.usage: f"{form.pipe}. {form.help}" for form in FORMS},
    **{f"{name} {operands}".strip(): words for name, (operands, words) in SHORTHANDS.items()},
    **{f"{name} {operands}".strip(): words for name, (operands, words) in DIRECTIVES.items()},
}

_COLOURS = [
    ("syntax-directive", PATTERNS["hash"]),
    ("syntax-comment", "|".join(PATTERNS[each] for each in ("comment", "unclosed", "remark"))),
    ("syntax-variable", r"\$\w+(?::\w+)?"),
    ("syntax-label", r"(?<![\w.])[\w.]+:"),
    ("syntax-directive", r"\.[a-z][\w.]*"),
    ("syntax-keyword", rf"\b(?:{'|'.join([*INSTRUCTIONS, *SHORTHANDS])})\b"),
    ("syntax-number", r"\b[0-9][\w.]*"),
]
_PATTERN = re.compile("|".join(f"({pattern})" for _, pattern in _COLOURS), re.ASCII)

ASSEMBLY = Language("program", (".s", ".asm"), _COLOURS, GLOSSARY)
_DECLARED = re.compile(r"\.array\s+([\w.]+)", re.I)


class Piece(NamedTuple):
    text: str
    colour: str = ""
    help: str = ""


@lru_cache(maxsize=256)
def help_for(name: str) -> str:
    entries = (f"{usage}\n{words}" for usage, words in GLOSSARY.items() if usage.split()[0] == name)
    return "\n\n".join(entries)


@lru_cache(maxsize=16)
def coloured_lines(source: str) -> list[tuple[Piece, ...]]:
    lines: list[list[Piece]] = [[]]

    def add(text: str, colour: str = "") -> None:
        for index, part in enumerate(text.split("\n")):
            if index:
                lines.append([])
            if part:
                lines[-1].append(_piece(part, colour))

    at = 0
    for found in _PATTERN.finditer(source):
        add(source[at : found.start()])
        add(found[0], _COLOURS[(found.lastindex or 1) - 1][0])
        at = found.end()
    add(source[at:])
    return list(map(tuple, lines))


@lru_cache(maxsize=512)
def _piece(text: str, colour: str) -> Piece:
    explained = colour in ("syntax-keyword", "syntax-directive")
    return Piece(text, colour, help_for(text) if explained else "")


def with_placement(line: tuple[Piece, ...], places: Mapping[str, int]) -> tuple[Piece, ...]:
    """Where `place` overrides the address that a line declares, end it with the one in force."""
    code = "".join(each.text for each in line if each.colour != "syntax-comment") if places else ""
    names = [name for name in _DECLARED.findall(code) if name in places]
    return line + tuple(Piece(spell_address(places[name]), "placed") for name in names)
