"""What `select` picks out: a worker, breakpoints, a lane to open, and an item or an address."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from simcore.ipu import IpuRun
from simcore.ipu.events import Item
from simcore.ipu.memory import ADDRESS_SPACE, spell_address
from simcore.settings import SettingsError, listed, quoted, refuse

MAX_PARTS = 40

_WORKER = re.compile(r"(?:w|worker):?(\d{1,6})", re.ASCII | re.I)
_LINE = re.compile(r"line(?:\.([123]):|:)?(\d{1,6})", re.ASCII | re.I)
_LANE = re.compile(r"lane:?(\d{1,6})", re.ASCII | re.I)
_ADDRESS = re.compile(r"0x[0-9a-f]{1,8}", re.I)
_ITEM = re.compile(r"([\w.]+)(?:\[(\d{1,7})?\]|:(\d{1,7}))?", re.ASCII)


@dataclass(frozen=True)
class Selection:
    """Lanes count from 0 here, and from 1 in a link. An array without an item follows the ports."""

    worker: int | None = None
    breaks: frozenset[tuple[int, int]] = frozenset()  # of lane and line
    lane: int | None = None
    array: str = ""
    item: int | None = None
    address: int | None = None

    def __str__(self) -> str:
        lines = [
            f"line{f'.{lane + 1}' if lane else ''}:{line}" for lane, line in sorted(self.breaks)
        ]
        # Brackets keep an array that is called W0 apart from the worker.
        plain = self.item is None and not any(
            each.fullmatch(self.array) for each in (_WORKER, _LINE, _LANE)
        )
        parts = [
            "" if self.lane is None else f"lane:{self.lane + 1}",
            "" if self.worker is None else f"W{self.worker}",
            *lines,
            self.array if plain else f"{self.array}[{'' if self.item is None else self.item}]",
            "" if self.address is None else spell_address(self.address),
        ]
        return ",".join(filter(None, parts))

    def lines(self, lane: int) -> set[int]:
        return {line for each, line in self.breaks if each == lane}

    def toggling_break(self, lane: int, line: int) -> "Selection":
        return replace(self, breaks=self.breaks ^ {(lane, line)})

    def toggling_worker(self, worker: int) -> "Selection":
        return replace(self, worker=None if worker == self.worker else worker)

    def opening(self, lane: int | None) -> "Selection":
        return replace(self, lane=lane)

    def reading(self, array: str, item: int | None = None) -> "Selection":
        return replace(self, array=array, item=item, address=None)


def read_selection(text: str, runs: Sequence[IpuRun]) -> Selection:
    parts = list(filter(None, "".join(text.split()).split(",")))
    if len(parts) > MAX_PARTS:
        raise _refuse(f"This picks {len(parts):,} things; the limit is {MAX_PARTS}.")
    selection = Selection()
    for part in parts:
        selection = _with(selection, part, runs)
    return selection


def _with(selection: Selection, part: str, runs: Sequence[IpuRun]) -> Selection:
    if found := _WORKER.fullmatch(part):
        started = max(run.settings.workers for run in runs)
        if (worker := int(found[1])) >= started:
            raise _refuse(f"There is no worker {worker}. The last that runs is W{started - 1}.")
        return replace(selection, worker=worker)
    if found := _LANE.fullmatch(part):
        return selection.opening(_lane(int(found[1]), runs))
    if found := _LINE.fullmatch(part):
        lane = _lane(int(found[1] or 1), runs)
        return replace(
            selection, breaks=selection.breaks | {(lane, _line(int(found[2]), runs[lane]))}
        )
    if _ADDRESS.fullmatch(part):
        if (address := int(part, 16)) >= ADDRESS_SPACE:
            raise _refuse(f"Addresses end at {spell_address(ADDRESS_SPACE - 1)}.")
        return replace(selection, address=address)
    if found := _ITEM.fullmatch(part):
        index = found[2] or found[3]
        item = Item(found[1], int(index or 0))
        _require_item(item, runs)
        return selection.reading(item.array, item.index if index else None)
    raise _refuse(f"Expected W2, line:20, B, B[3], 0x60400 or lane:2, not {quoted(part)}.")


def _lane(number: int, runs: Sequence[IpuRun]) -> int:
    if not 1 <= number <= len(runs):
        raise _refuse(f"There is no lane {number}. The last is lane {len(runs)}.")
    return number - 1


def _line(number: int, run: IpuRun) -> int:
    """Any line of a bundle stands for the bundle."""
    slot = next((each for each in run.program.slots if number in each.lines), None)
    if not slot:
        raise _refuse(f"Line {number} holds no instruction to break at.")
    return slot.line


def _require_item(item: Item, runs: Sequence[IpuRun]) -> None:
    arrays = [array for run in runs for array in run.program.arrays]
    last = max(
        (each.item_at(each.span[-1]) for each in arrays if each.name == item.array), default=-1
    )
    if last < 0:
        names = dict.fromkeys(each.name for each in arrays)
        choices = listed(["W0", "line:20", "0x60400", *names])
        raise _refuse(f"There is no array {quoted(item.array)}. Try {choices}.")
    if item.index > last:
        raise _refuse(f"There is no {item}. Items count from 0; the last is {item.array}[{last}].")


def _refuse(message: str) -> SettingsError:
    return refuse("select", message)
