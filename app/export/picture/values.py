"""CSS values as numbers and literal colours, which is all that other programs' SVG readers take."""

import ast
import math
import operator
import re
from collections.abc import Callable, Mapping
from functools import lru_cache

from PIL import ImageColor

REM = 16.0

_DIMENSION = re.compile(r"(\d*\.?\d+)(px|rem|em|ch|%)")
_VARIABLE = re.compile(r"var\((--[\w-]+)(?:,\s*([^()]*))?\)")
_LIGHT_DARK = re.compile(r"light-dark\(([^,()]+),\s*([^,()]+)\)")
_MIX = re.compile(r"color-mix\(in \w+,\s*([#\w]+)(?: ([\d.]+)%)?,\s*([#\w]+)\)")
_OPERATORS: dict[type, Callable[[float, float], float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}


def literal(value: str, variables: Mapping[str, str], dark: bool) -> str:
    """Fill in `var()`, and work out `light-dark()` and `color-mix()`."""
    while found := _VARIABLE.search(value):
        value = value.replace(found[0], variables.get(found[1], found[2] or ""))
    return _MIX.sub(_mixed, _LIGHT_DARK.sub(r"\2" if dark else r"\1", value))


def _mixed(found: re.Match[str]) -> str:
    share = float(found[2] or 50) / 100
    if found[3] == "transparent":
        return "#{:02x}{:02x}{:02x}{:02x}".format(*_rgb(found[1]), round(255 * share))
    pairs = zip(_rgb(found[1]), _rgb(found[3]), strict=True)
    return "#" + "".join(f"{round(a * share + b * (1 - share)):02x}" for a, b in pairs)


def _rgb(colour: str) -> tuple[int, ...]:
    return ImageColor.getrgb(colour)[:3]


def is_colour(word: str) -> bool:
    return word.startswith("#") or word in ("currentcolor", "transparent")


@lru_cache(maxsize=8192)
def length(value: str, em: float, whole: float | None = None) -> float | None:
    """Return pixels, or None for `auto`, and for a percentage of something not yet known."""
    if "%" in value and whole is None:
        return None
    units = {"px": 1, "rem": REM, "em": em, "ch": 0.56 * em, "%": (whole or 0) / 100}
    arithmetic = _DIMENSION.sub(lambda found: f"{float(found[1]) * units[found[2]]:f}", value)
    try:
        return _evaluate(ast.parse(arithmetic, mode="eval").body)
    except (SyntaxError, ValueError):
        return None


def _evaluate(node: ast.expr) -> float:
    match node:
        case ast.Constant(int(number) | float(number)):
            return number
        case ast.UnaryOp(ast.USub(), operand):
            return -_evaluate(operand)
        case ast.BinOp(left, sign, right):
            return _OPERATORS[type(sign)](_evaluate(left), _evaluate(right))
        case ast.Call(ast.Name("calc" | "min" | "max" as name), arguments):
            return (max if name == "max" else min)(map(_evaluate, arguments))
    raise ValueError


def split(value: str, separator: str = " ") -> list[str]:
    """Split outside brackets and quotes."""
    parts, depth, quoting = [""], 0, False
    for character in value:
        depth += (character == "(") - (character == ")")
        quoting ^= character == '"'
        if character == separator and not depth and not quoting:
            parts.append("")
        else:
            parts[-1] += character
    return [part.strip() for part in parts if part.strip()]


def clamp(value: float, least: float | None, most: float | None) -> float:
    return max(least or 0, min(value, math.inf if most is None else most))
