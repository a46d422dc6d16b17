"""A page of one array's contents, item by item."""

from dataclasses import dataclass
from typing import NamedTuple

from app.ipu.cycle import Cycle
from app.labels import exact_number
from simcore.ipu.memory import ITEM_BYTES, bank_of, spell_address
from simcore.ipu.program import Array

PAGE_ITEMS = 16


class Entry(NamedTuple):
    item: int
    address: str
    bank: int | None
    numbers: list[str]
    port: str  # that touched it in this cycle
    chosen: bool


@dataclass(frozen=True)
class Contents:
    array: Array
    items: int
    entries: list[Entry]
    earlier: int | None  # the first item of each neighbouring page
    later: int | None


def read_contents(cycle: Cycle) -> Contents | None:
    """Unless an item was chosen, turn to the page that a port is touching."""
    lane, selection = cycle.lane, cycle.lane.selection
    at_address = lane.program.array_at(selection.address or 0)
    array = (
        at_address or lane.program.array(selection.array) or next(iter(lane.program.arrays), None)
    )
    if not array:
        return None
    items = array.item_at(array.span[-1]) + 1
    ports = {
        each.item.index: each.port
        for each in cycle.attempts
        if each.item and each.item.array == array.name
    }
    chosen = array.item_at(selection.address or 0) if at_address else selection.item
    first = (
        min(next(iter(ports), 0) if chosen is None else chosen, items - 1)
        // PAGE_ITEMS
        * PAGE_ITEMS
    )
    entries = []
    for item in range(first, min(first + PAGE_ITEMS, items)):
        span = array.span[item * ITEM_BYTES :][:ITEM_BYTES]
        numbers = [exact_number(each) for each in cycle.frame.read(array, span)]
        entries.append(
            Entry(
                item,
                spell_address(span.start),
                bank_of(span.start),
                numbers,
                ports.get(item, ""),
                item == chosen,
            )
        )
    later = first + PAGE_ITEMS
    return Contents(
        array,
        items,
        entries,
        first - PAGE_ITEMS if first else None,
        later if later < items else None,
    )
