"""Links as they were read and laid out, so that a reader's next frame needs neither again."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from app.course.library import library
from app.explorer import Explorer
from app.plugin import Plugin
from app.runs import Shelf
from app.scenario.links import read_link
from app.scenario.model import Layer, Link

LANE_BYTES = 96 * 1024  # its layout, and the markup that its frames share
CHARACTER_BYTES, STATEMENT_BYTES = 20, 600  # what a link's text, a program too, is read into
MAX_RUN_BYTES = 2 * 2**20  # longer runs are left to their own cache, which can let them go


class _Read(NamedTuple):
    link: Link
    nbytes: int


class _LaidOut(NamedTuple):
    explorer: Explorer
    nbytes: int


class Bookmarks:
    """They share the runs' budget, and each counts its own runs, since it keeps them alive."""

    def __init__(self, shelf: Shelf) -> None:
        self._shelf = shelf

    def read(self, machine: Plugin, layers: Sequence[Layer]) -> Link:
        key = (library(), machine.name, *(tuple(each.items()) for each in layers))
        if not isinstance(kept := self._shelf.get(key), _Read):
            self._keep(key, kept := _Read(read_link(machine, layers), _bytes_once_read(layers)))
        return kept.link

    def find(self, link: Link, phone: bool, narrow: bool) -> Explorer | None:
        kept = self._shelf.get(_key(link, phone, narrow))
        return kept.explorer.at(link.t) if isinstance(kept, _LaidOut) else None

    def keep(self, link: Link, phone: bool, narrow: bool, explorer: Explorer) -> None:
        if (runs := sum(run.nbytes for run in explorer.runs)) <= MAX_RUN_BYTES:
            size = runs + LANE_BYTES * len(explorer.runs)
            self._keep(_key(link, phone, narrow), _LaidOut(explorer, size))

    def _keep(self, key: Hashable, kept: _Read | _LaidOut) -> None:
        if 2 * kept.nbytes < self._shelf.maxsize:
            self._shelf[key] = kept


def _bytes_once_read(layers: Sequence[Layer]) -> int:
    text = "".join(name + value for each in layers for name, value in each.items())
    return CHARACTER_BYTES * len(text) + STATEMENT_BYTES * (text.count("\n") + text.count(";"))


def _key(link: Link, phone: bool, narrow: bool) -> Hashable:
    """All that an explorer is made from, but its cycle."""
    scenario = link.scenario
    words = scenario.preset and scenario.preset.name, scenario.title, scenario.note
    return library(), scenario.lanes, words, link.picture, phone, narrow
