"""Mistakes in a program, each with its place. Assembly goes on after one, to find them all."""

import difflib
import heapq
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice, pairwise
from typing import NamedTuple, Protocol

MAX_MISTAKES = 50
MAX_SUGGESTED = 200  # names to compare a misspelt one with
SHORT_WORD = 10


class Place(Protocol):
    @property
    def line(self) -> int: ...

    @property
    def column(self) -> int: ...


class Mistake(NamedTuple):
    line: int
    column: int
    message: str
    of_placement: bool = False  # the program is fine where it put its arrays itself

    def __str__(self) -> str:
        where = "" if self.of_placement else f"Line {self.line}, column {self.column}: "
        return where + self.message


class AssemblyError(ValueError):
    """`mistakes` lists what is wrong, in the order of the source."""

    def __init__(self, *mistakes: Mistake) -> None:
        super().__init__(*mistakes)
        self.mistakes = mistakes

    def __str__(self) -> str:
        return "\n".join(map(str, self.mistakes))


def mistake(place: Place, message: str) -> AssemblyError:
    return AssemblyError(Mistake(place.line, place.column, message))


def nearest(word: str, known: Iterable[str]) -> str | None:
    """Find what was probably meant, whatever its letter case."""
    spellings = {each.lower()[:40]: each for each in islice(known, MAX_SUGGESTED)}
    word = word.lower()[:40]
    found = difflib.get_close_matches(word, _shortlist(word, spellings), n=3, cutoff=0.7)

    def likeness(each: str) -> tuple[float, bool]:
        return difflib.SequenceMatcher(None, each, word).ratio(), each.startswith(word)

    return spellings[max(found, key=likeness)] if found else None


def _shortlist(word: str, known: Iterable[str]) -> Iterable[str]:
    """Long names are slow to compare, so keep the few that share most pairs of letters."""
    if len(word) <= SHORT_WORD:
        return known
    pairs = set(pairwise(word))
    return heapq.nsmallest(3, known, key=lambda each: len(pairs ^ set(pairwise(each))))


class TooManyMistakesError(Exception):
    pass


class Report:
    def __init__(self) -> None:
        self._found: set[Mistake] = set()

    @property
    def mistakes(self) -> list[Mistake]:
        return sorted(self._found)

    def add(self, place: Place, message: str) -> None:
        self._keep(Mistake(place.line, place.column, message))

    @contextmanager
    def noting(self) -> Iterator[None]:
        """Note a mistake, and carry on after the block."""
        try:
            yield
        except AssemblyError as error:
            for each in error.mistakes:
                self._keep(each)

    def _keep(self, found: Mistake) -> None:
        self._found.add(found)
        if len(self._found) >= MAX_MISTAKES:
            enough = f"Checking stopped after {MAX_MISTAKES} mistakes. Mend these first."
            last = max(self._found)
            self._found.add(Mistake(last.line, last.column + 1, enough))
            raise TooManyMistakesError
