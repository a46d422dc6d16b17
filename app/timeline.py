"""Lay a run's phases along the shared clock, as percentages of its length."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from simcore import Phase

MAX_BANDS = 300


@dataclass(frozen=True)
class Band:
    phase: Phase
    left: float
    width: float

    @property
    def size(self) -> str:
        """Say on which screens its label fits."""
        room = self.width / len(self.phase.kind)
        return "wide" if room > 2.6 else "medium" if room > 1.45 else "narrow"


def bands(phases: Sequence[Phase], cycles: int) -> list[Band]:
    if len(phases) > MAX_BANDS:
        phases = _coarsen(phases, cycles)
    return [
        Band(each, _percent(each.first - 1, cycles), _percent(each.last - each.first + 1, cycles))
        for each in phases
    ]


def phase_at(phases: Sequence[Phase], t: int) -> str:
    index = bisect_left(phases, t, key=lambda each: each.last)
    return phases[index].kind if t and index < len(phases) else ""


def _percent(count: int, cycles: int) -> float:
    return round(100 * count / cycles, 3)


def _coarsen(phases: Sequence[Phase], cycles: int) -> list[Phase]:
    """Give each slice of the clock to its phases in proportion, so that none is lost."""
    coarse = []
    slice_length = -(-cycles * 5 // MAX_BANDS)
    for _, group in groupby(phases, key=lambda each: (each.first - 1) // slice_length):
        members = list(group)
        lengths: Counter[str] = Counter()
        for each in members:
            lengths[each.kind] += each.last - each.first + 1
        first = members[0].first
        for kind, length in lengths.items():
            coarse.append(Phase(kind, first, first + length - 1))
            first += length
    return coarse
