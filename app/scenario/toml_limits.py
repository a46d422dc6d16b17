"""Parse TOML within limits. The parser's time and memory grow with the square of a dotted key."""

import re
import tomllib
from typing import Any

from app.scenario.query import MAX_KEYS
from simcore.settings import SettingsError, refuse

MAX_DEPTH = 8
MAX_MARKS = 100_000  # commas, points and brackets outside strings: about two to a typed value
MAX_DIGITS = 100

# Closing quotes are optional, so that text which is never closed is passed over only once.
_STRING_OR_COMMENT = re.compile(
    r'"""(?:[^"\\]+|\\[\s\S]|"(?!""))*"{0,5}'
    r"|'''(?:[^']+|'(?!''))*'{0,5}"
    r'|"(?:[^"\\\n]+|\\.)*"?'
    r"|'[^'\n]*'?"
    r"|#.*"
)
_DEEP_KEY = re.compile(rf"(?:\.[\w \t-]+){{{MAX_DEPTH}}}")


def load_toml(text: str) -> dict[str, Any]:
    """Raise SettingsError past a limit, and what tomllib raises for text that is not TOML."""
    bare = _STRING_OR_COMMENT.sub("s", text)
    if bare.count("=") > MAX_KEYS:
        raise refuse("file", f"This has more than {MAX_KEYS} keys.")
    if sum(map(bare.count, ",.[")) > MAX_MARKS:
        raise refuse("file", f"This has more than {MAX_MARKS:,} commas, points and brackets.")
    # In a number a point comes once, so a chain of them is a key.
    if _DEEP_KEY.search(bare):
        raise _too_deep()
    table = tomllib.loads(text)
    _check(table, 0)
    return table


def _check(value: object, depth: int) -> None:
    if depth > MAX_DEPTH:
        raise _too_deep()
    if isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            _check(each, depth + 1)
    elif isinstance(value, int) and abs(value) >= 10**MAX_DIGITS:
        raise refuse("file", f"A number in this has more than {MAX_DIGITS} digits.")


def _too_deep() -> SettingsError:
    return refuse("file", f"This nests keys or lists more than {MAX_DEPTH} levels deep.")
