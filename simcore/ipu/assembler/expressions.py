"""Integer expressions with C's operators and precedence, of bounded depth and size."""

import operator as op
import re
from collections.abc import Callable

from simcore.ipu.assembler.errors import Place, mistake
from simcore.ipu.assembler.tokens import Token
from simcore.settings import quoted

MAX_DEPTH = 24
MAX_BITS = 64

LOCAL_REFERENCE = re.compile(r"[0-9]+[fb]")
_INTEGER = re.compile(r"(0x[0-9a-f]+|0b[01]+|[0-9]+)u?l{0,2}")


def _divide(x: int, y: int) -> int:
    return abs(x) // abs(y) * (1 if (x < 0) == (y < 0) else -1)


_LEVELS: list[dict[str, Callable[[int, int], int]]] = [
    {"||": lambda x, y: bool(x or y)},
    {"&&": lambda x, y: bool(x and y)},
    {"|": op.or_},
    {"^": op.xor},
    {"&": op.and_},
    {"==": op.eq, "!=": op.ne},
    {"<": op.lt, "<=": op.le, ">": op.gt, ">=": op.ge},
    {"<<": op.lshift, ">>": op.rshift},
    {"+": op.add, "-": op.sub},
    {"*": op.mul, "/": _divide, "%": lambda x, y: x - y * _divide(x, y)},
]
_BINARY = {sign: (rank, does) for rank, level in enumerate(_LEVELS) for sign, does in level.items()}
_UNARY: dict[str, Callable[[int], int]] = {"-": op.neg, "+": op.pos, "~": op.invert, "!": op.not_}

# Gives the value of a name, which is met at this depth.
LookUp = Callable[[Token, int], int]


def evaluate(tokens: list[Token], near: Place, look_up: LookUp, depth: int = 0) -> int:
    """`near` is the place to blame if there are no tokens."""
    if not tokens:
        raise mistake(near, "An operand is missing. Look for a stray comma.")
    parser = _Parser(tokens, look_up)
    value = parser.expression(0, depth)
    if extra := parser.peek():
        fix = "Remove it, or add its (." if extra.text == ")" else "Is a comma missing before it?"
        raise mistake(extra, f"{quoted(extra.text)} cannot follow a number. {fix}")
    return value


class _Parser:
    def __init__(self, tokens: list[Token], look_up: LookUp) -> None:
        self._waiting, self._last, self._look_up = tokens[::-1], tokens[-1], look_up

    def peek(self) -> Token | None:
        return self._waiting[-1] if self._waiting else None

    def expression(self, lowest_rank: int, depth: int) -> int:
        value = self._term(depth)
        while (sign := self.peek()) and _BINARY.get(sign.text, (-1,))[0] >= lowest_rank:
            rank, operation = _BINARY[self._waiting.pop().text]
            right = self.expression(rank + 1, depth + 1)
            if sign.text in ("/", "%") and right == 0:
                raise mistake(sign, "This divides by zero. Check the value on its right.")
            if sign.text in ("<<", ">>") and not 0 <= right < MAX_BITS:
                raise mistake(sign, f"This shifts by {right}. Keep to 0 to {MAX_BITS - 1}.")
            value = _bounded(operation(value, right), sign)
        return value

    def _term(self, depth: int) -> int:
        if not self._waiting:
            raise mistake(self._last, f"A number must follow {quoted(self._last.text)}.")
        token = self._waiting.pop()
        if depth > MAX_DEPTH:
            raise mistake(token, f"This nests more than {MAX_DEPTH} levels deep. Simplify it.")
        if token.text in _UNARY:
            return int(_UNARY[token.text](self._term(depth + 1)))
        if token.text == "(":
            value = self.expression(0, depth + 1)
            if not self._waiting or self._waiting.pop().text != ")":
                raise mistake(token, "This bracket is never closed. Add its ).")
            return value
        if token.kind == "name" or LOCAL_REFERENCE.fullmatch(token.text):
            return self._look_up(token, depth + 1)
        return _literal(token)


def _literal(token: Token) -> int:
    shown = quoted(token.text)
    if token.text == "$":
        raise mistake(
            token, "A register cannot be part of an expression. Give it an operand alone."
        )
    if token.kind != "number":
        raise mistake(token, f"Expected a number or a name, not {shown}.")
    if not (found := _INTEGER.fullmatch(token.text.lower())):
        floats = "A float goes in .values, or in a register as its bits: 0x3F800000 is 1.0."
        fix = floats if "." in token.text else "Write it as 12, 0xC or 0b1100."
        raise mistake(token, f"{shown} is not a whole number. {fix}")
    digits = found[1]
    if len(digits) > MAX_BITS + 2:
        raise mistake(token, f"This number needs more than {MAX_BITS} bits. Use a smaller one.")
    if digits.isdigit() and digits[0] == "0" and int(digits) > 7:
        raise mistake(token, f"{shown} could be octal or decimal. Drop the leading zero.")
    return _bounded(int(digits) if digits.isdigit() else int(digits, 0), token)


def _bounded(value: int, place: Place) -> int:
    if value.bit_length() > MAX_BITS:
        raise mistake(place, f"This number needs more than {MAX_BITS} bits. Use a smaller one.")
    return int(value)
