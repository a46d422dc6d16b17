"""Name each stretch of a run: preload, fill, compute, drain, shift or stall."""

import numpy as np

from simcore.machine import Phase
from simcore.systolic.mapping import Mapping
from simcore.systolic.schedule import Pass, last_beat
from simcore.systolic.timetable import Timetable

# Where passes overlap, a beat takes the latest of its names in this order.
KINDS = ("drain", "preload", "fill", "compute", "shift")


def name_phases(
    mapping: Mapping, passes: tuple[Pass, ...], timetable: Timetable
) -> tuple[Phase, ...]:
    ranks = np.zeros(len(timetable.cycle_of), np.int8)
    for each in passes:
        for kind, after, last in _stretches(each, mapping):
            beats = ranks[after + 1 : last + 1]
            np.maximum(beats, KINDS.index(kind), out=beats)
    cycle_of = timetable.cycle_of
    stalled = np.diff(cycle_of) > 1
    changes = np.diff(ranks[1:], prepend=-1) != 0
    firsts = (np.flatnonzero(changes | stalled) + 1).tolist()
    phases = []
    for first, following in zip(firsts, [*firsts[1:], len(ranks)], strict=True):
        moves = int(cycle_of[first])
        if stalled[first - 1]:
            phases.append(Phase("stall", int(cycle_of[first - 1]) + 1, moves - 1))
        phases.append(Phase(KINDS[ranks[first]], moves, int(cycle_of[following - 1])))
    return tuple(phases)


def _stretches(each: Pass, mapping: Mapping) -> list[tuple[str, int, int]]:
    """PEs multiply during fill and drain too. Compute is the T beats of the middle diagonal."""
    filled = each.start + (len(each.rows) + len(each.cols) - 1) // 2
    return [
        ("preload", each.start - (mapping.rows if each.preloaded else 0), each.start),
        ("fill", each.start, filled),
        ("compute", filled, filled + mapping.terms),
        ("shift", each.end, last_beat(each, mapping)),
    ]
