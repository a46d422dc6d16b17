"""The settings that would move an array, as queries for the explorer to apply."""

from typing import NamedTuple
from urllib.parse import urlencode

from app.ipu.lane import Lane
from app.scenario.model import lane_key
from simcore.ipu.memory import BANKS, bank_of, spell_address
from simcore.ipu.placement import address_in, read_placement
from simcore.ipu.program import Array


class Moves(NamedTuple):
    """`query` has {} for the address. A bank with no room has no address."""

    query: str
    addresses: list[str]
    bank: int | None


class Cure(NamedTuple):
    query: str
    moves: list[tuple[str, str, int | None]]  # array, address and bank


def moves_of(lane: Lane, array: Array) -> Moves:
    others = [
        f"{name}:{spell_address(at)}" for name, at in lane.settings.placement if name != array.name
    ]
    own = bank_of(array.address)
    starts = (
        array.address if bank == own else address_in(lane.program, array, bank)
        for bank in range(BANKS)
    )
    query = _placing(lane, ",".join([*others, f"{array.name}:{{}}"]))
    return Moves(query, [spell_address(each) if each else "" for each in starts], own)


def cure_of(lane: Lane) -> Cure | None:
    if not (place := lane.run.cure):
        return None
    fresh = (each for each in read_placement(place) if each not in lane.settings.placement)
    return Cure(
        _placing(lane, place), [(name, spell_address(at), bank_of(at)) for name, at in fresh]
    )


def _placing(lane: Lane, place: str) -> str:
    """Every lane is named, or the others would follow the first."""
    places = [
        place if index == lane.index else run.settings.place for index, run in enumerate(lane.runs)
    ]
    return urlencode({lane_key("place", n): each for n, each in enumerate(places, 1)}, safe=":,{}")
