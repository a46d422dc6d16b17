"""Links as they were read and laid out, so that a reader's next frame needs neither again."""

from typing import NamedTuple

from app.course.library import library
from app.explorer import Explorer
from app.runs import Shelf
from app.scenario.model import Layer, Link

LANE_BYTES = 96 * 1024  # its layout, and the markup that its frames share
CHARACTER_BYTES = 200  # what a link's text is read into, at worst: a program
MAX_RUN_BYTES = 2 * 2**20


class Place(NamedTuple):
    """All that an explorer is made from."""

    machine: str
    layers: tuple[tuple[tuple[str, str], ...], ...]
    phone: bool
    narrow: bool
    course: object

    @classmethod
    def of(cls, machine: str, layers: list[Layer], phone: bool, narrow: bool) -> "Place":
        return cls(machine, tuple(tuple(each.items()) for each in layers), phone, narrow, library())


class Bookmark(NamedTuple):
    link: Link
    explorer: Explorer | None
    nbytes: int


class Bookmarks:
    """They share the runs' budget, and each counts its own runs, since it keeps them alive."""

    def __init__(self, shelf: Shelf) -> None:
        self._shelf = shelf

    def find(self, place: Place) -> Bookmark | None:
        found = self._shelf.get(place)
        return found if isinstance(found, Bookmark) else None

    def keep(self, place: Place, link: Link, explorer: Explorer | None = None) -> Bookmark:
        """An explorer of long runs is not kept, so that the runs' own cache can let them go."""
        characters = sum(len(key + value) for layer in place.layers for key, value in layer)
        size = CHARACTER_BYTES * characters
        if explorer and (runs := sum(run.nbytes for run in explorer.runs)) <= MAX_RUN_BYTES:
            bookmark = Bookmark(link, explorer, size + runs + LANE_BYTES * len(explorer.runs))
        else:
            bookmark = Bookmark(link, None, size)
        if 2 * bookmark.nbytes < self._shelf.maxsize:
            self._shelf[place] = bookmark
        return bookmark
