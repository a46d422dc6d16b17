"""`.array` and `.values`: our own directives, which give a program its data."""

import math
from collections.abc import Callable, Collection
from dataclasses import replace

from simcore.ipu import memory
from simcore.ipu.assembler.errors import AssemblyError, Mistake, mistake, nearest
from simcore.ipu.assembler.statements import Command
from simcore.ipu.assembler.tokens import Token, spell
from simcore.ipu.memory import spell_address
from simcore.ipu.program import DTYPES, Array, ElementType
from simcore.settings import listed, quoted

MAX_ARRAYS = 16
MAX_NAME = 24

Evaluate = Callable[[list[Token]], int]

# The least magnitude that rounds to infinity.
_OVERFLOW = {"f32": 2.0**128 - 2.0**103, "f16": 65520.0}
_USAGE = "Write .array NAME, ADDRESS, TYPE, COUNT, and optionally FIRST, STEP."


def declared_name(command: Command) -> Token:
    """Return the name that a directive starts with."""
    first = command.operands[0] if command.operands else []
    if len(first) != 1 or first[0].kind != "name":
        raise mistake(command.head, f"{command.name} starts with a name, and then a comma.")
    return first[0]


class Arrays:
    def __init__(self, moved: Collection[str]) -> None:
        self.by_name: dict[str, Array] = {}
        self._moved = moved
        self._declared: set[str] = set()

    def declare(self, command: Command, evaluate: Evaluate) -> None:
        name = declared_name(command)
        self._declared.add(name.text)
        if not 4 <= len(command.operands) <= 6 or not all(command.operands):
            raise mistake(command.head, f"An operand is missing or extra. {_USAGE}")
        if len(self.by_name) == MAX_ARRAYS or len(name.text) > MAX_NAME:
            limits = f"{MAX_ARRAYS} arrays, with names of up to {MAX_NAME} characters"
            raise mistake(name, f"A program can have {limits}. Join some, or shorten this.")
        _, address, written_type, count, *series = command.operands
        kind = next((each for each in DTYPES if each == spell(written_type).lower()), None)
        if not kind:
            found = quoted(spell(written_type))
            raise mistake(written_type[0], f"There is no type {found}. Use {listed(DTYPES)}.")
        if not 1 <= (elements := evaluate(count)) <= len(memory.DATA):
            raise mistake(
                count[0],
                f"An array cannot have {elements:,} elements. Give 1 or more, within 608 KiB.",
            )
        first, step = [*(_number(each, kind, evaluate) for each in series), 0, 0][:2]
        if series:
            _require_fit(first + step * (elements - 1), kind, series[-1][0])
        # Its name gives the address, which `place` may have changed.
        array = Array(name.text, evaluate([name]), kind, elements, first, step)
        self._check_place(array, address[0])
        self.by_name[array.name] = array

    def fill(self, command: Command, evaluate: Evaluate) -> None:
        name, values = declared_name(command), command.operands[1:]
        if name.text not in self._declared:
            near = nearest(name.text, self._declared)
            fix = f"Did you mean {near}?" if near else "Declare it with .array."
            raise mistake(name, f"There is no array {quoted(name.text)}. {fix}")
        if not (array := self.by_name.get(name.text)):
            return  # its declaration has been reported
        if array.leading:
            fix = "Join them; a \\ at the end of a line continues it."
            raise mistake(name, f"{array.name} has a .values line already. {fix}")
        if not 1 <= len(values) <= array.count:
            room = f"Give {array.name} from 1 to {array.count:,}, which is its COUNT"
            raise mistake(name, f"These are {len(values):,} values. {room}.")
        leading = tuple(_number(each, array.type, evaluate) for each in values)
        self.by_name[array.name] = replace(array, leading=leading)

    def _check_place(self, array: Array, place: Token) -> None:
        span, size = array.span, DTYPES[array.type].itemsize
        others = [each for each in self.by_name.values() if memory.overlap(span, each.span)]
        lies = f"{array.name} would lie from {_spell(span)}"
        if span.start < memory.DATA.start or span.stop > memory.DATA.stop:
            message = f"{lies}. Keep it from {_spell(memory.DATA)}: the first bank holds the code."
        elif array.address % size:
            message = f"{lies}. Start it on a multiple of {size}, the size of an {array.type}."
        elif others:
            other = others[0]
            message = f"{lies}, over {other.name} at {_spell(other.span)}. Move one of them."
        else:
            return
        moved = any(each.name in self._moved for each in (array, *others))
        raise AssemblyError(Mistake(place.line, place.column, message, of_placement=moved))


def _spell(span: range) -> str:
    return f"{spell_address(span.start)} to {spell_address(span.stop - 1)}"


def _number(tokens: list[Token], kind: ElementType, evaluate: Evaluate) -> float:
    """Read a float as people write one, or else an integer expression."""
    unsigned = tokens[1:] if tokens and tokens[0].text in ("+", "-") else tokens
    word = unsigned[0].text.lower() if len(unsigned) == 1 else ""
    if kind != "i32" and word in ("inf", "nan"):
        return float(spell(tokens))
    is_decimal = word[:1] in tuple("0123456789.") and not word.startswith("0x")
    if is_decimal and unsigned[0].kind == "number" and ("." in word or "e" in word):
        value = _decimal(tokens)
    elif kind != "i32" and (division := next((t for t in tokens if t.text == "/"), None)):
        raise mistake(division, "This would divide whole numbers. Write the value, such as 0.5.")
    else:
        value = evaluate(tokens)
    if math.isinf(value):
        raise mistake(tokens[0], f"This does not fit {kind}. For infinity, write inf.")
    _require_fit(value, kind, tokens[0])
    return value


def _decimal(tokens: list[Token]) -> float:
    try:
        return float(spell(tokens))
    except ValueError:
        found = quoted(spell(tokens))
        raise mistake(tokens[0], f"{found} is not a number. Write it as 1.5 or 2e-3.") from None


def _require_fit(value: float, kind: ElementType, place: Token) -> None:
    if kind == "i32" and not (value == int(value) and -(2**31) <= value < 2**32):
        raise mistake(place, f"{value:.10g} is not a whole number of 32 bits. Use the type f32.")
    if kind != "i32" and math.isfinite(value) and abs(value) >= _OVERFLOW[kind]:
        top = "65504" if kind == "f16" else "3.4e38"
        raise mistake(place, f"{value:.10g} does not fit {kind}. Keep within {top}.")
