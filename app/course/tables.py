"""TOML that knows the line of each key, which `tomllib` forgets."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace

from app.course.mistakes import CourseError, Mistake, Place, mistake
from app.scenario.files import parse_toml
from simcore.settings import Problem, SettingsError, quoted, suggestion

_HEADER = re.compile(r"\s*(\[\[?)([\w.\"' -]+)\]\]?\s*(#.*)?")
_KEY = re.compile(r"\s*([\w.\"' -]+)=\s*(\"\"\"|''')?(.*)")
_ERROR_LINE = re.compile(r"at line (\d+), ")
_SOURCE_LINE = re.compile(r"Line (\d+)\b")


@dataclass(frozen=True)
class Table:
    values: Mapping[str, object]
    start: Place
    lines: Mapping[str, tuple[int, int]]  # by dotted key: its line, and where its text begins
    prefix: str = ""

    def __contains__(self, key: str) -> bool:
        return key in self.values

    def place(self, key: str = "", of_text: bool = False) -> Place:
        """Find a key, or else the nearest table around it."""
        path = (self.prefix + key).rstrip(".")
        while path and path not in self.lines:
            path = path.rpartition(".")[0]
        return Place(self.start.file, self.lines[path][of_text]) if path else self.start

    def unknown_keys(self, known: Collection[str]) -> list[Mistake]:
        return [
            Mistake(
                self.place(key), f"There is no key {quoted(key)} here. {suggestion(key, known)}"
            )
            for key in self.values
            if key not in known
        ]

    def text(self, key: str, needed_for: str = "", limit: int | None = None) -> str:
        """Read text, or a number as text. With `needed_for`, it must be there."""
        value = self.values.get(key, "")
        if isinstance(value, bool) or not isinstance(value, str | int | float):
            raise mistake(self.place(key), f"{key} takes text in quotes.")
        text = str(value).rstrip()
        if needed_for and not text:
            raise mistake(self.place(key), f"{key} is missing. It gives {needed_for}.")
        if limit and len(text) > limit:
            cause = f"{key} is {len(text):,} characters long; the limit is {limit}."
            raise mistake(self.place(key), cause)
        return text

    def table(self, key: str) -> "Table":
        if not isinstance(value := self.values[key], dict):
            raise mistake(self.place(key), f"{key} is a table: write [{key}] and then its keys.")
        return replace(self, values=value, prefix=f"{self.prefix}{key}.")

    def tables(self, key: str) -> list["Table"]:
        values = self.values.get(key, [])
        if not isinstance(values, list) or not all(isinstance(each, dict) for each in values):
            raise mistake(self.place(key), f"Begin each {key} with [[{key}]], in two brackets.")
        return [
            replace(self, values=each, prefix=f"{self.prefix}{key}.{index}.")
            for index, each in enumerate(values)
        ]

    @contextmanager
    def placing(self) -> Iterator[None]:
        """Give each problem of a scenario's settings the line of its key."""
        try:
            yield
        except SettingsError as error:
            raise CourseError(*map(self._placed, error.problems)) from None

    def _placed(self, problem: Problem) -> Mistake:
        key, place = problem.field, self.place(problem.field)
        if (inner := _SOURCE_LINE.match(problem.message)) and self.prefix + key in self.lines:
            place = self.place(key, of_text=True).down(int(inner[1]) - 1)
        return Mistake(place, f"{key}: {problem.message}")


def read_table(text: str, start: Place) -> Table:
    """Read TOML whose first line is at `start`."""
    try:
        # Blank lines in front make the parser count as the file does.
        values = parse_toml("\n" * (start.line - 1) + text)
    except SettingsError as error:
        cause = error.problems[0].message
        found = _ERROR_LINE.search(cause)
        line = int(found[1]) if found else start.line + text.rstrip().count("\n")
        raise mistake(Place(start.file, line), _ERROR_LINE.sub("at ", cause)) from None
    return Table(values, start, dict(_key_lines(text, start.line)))


def _key_lines(text: str, first: int) -> Iterator[tuple[str, tuple[int, int]]]:
    prefix, open_quote = "", ""
    seen: Counter[str] = Counter()
    for number, line in enumerate(text.split("\n"), start=first):
        if open_quote:
            open_quote = "" if open_quote in line else open_quote
        elif header := _HEADER.fullmatch(line):
            name = _bare(header[2])
            if not seen[name]:
                yield name, (number, number)
            prefix = f"{name}.{seen[name]}." if header[1] == "[[" else f"{name}."
            seen[name] += 1
            yield prefix[:-1], (number, number)
        elif pair := _KEY.match(line):
            key, quote, rest = pair.groups()
            open_quote = quote if quote and quote not in rest else ""
            yield prefix + _bare(key), (number, number + bool(quote and not rest))


def _bare(key: str) -> str:
    return re.sub(r"[\"' ]", "", key)
