"""Nothing but running a program tells how long it runs, so try its first cycles."""

from simcore.ipu.barrel import Barrel
from simcore.ipu.faults import CURABLE
from simcore.ipu.program import Program
from simcore.ipu.state import launch

TRIAL_CYCLES = 4000
MOST_SLOTS, MOST_ELEMENTS = 256, 8192  # each costs time, however short the run


def ends_soon(program: Program, workers: int) -> bool:
    """A memory fault does not count as an end, since the search for its cure may be long."""
    elements = sum(array.count for array in program.arrays)
    if len(program.slots) > MOST_SLOTS or elements > MOST_ELEMENTS:
        return False
    state = launch(program, workers)
    Barrel(program).advance(state, TRIAL_CYCLES)
    if state.halt:
        return state.halt.cause not in CURABLE
    return not any(context.running for context in state.contexts)
