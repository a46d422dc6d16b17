"""Find reads of registers that nothing has written. Hardware leaves those undefined; we give 0."""

from collections.abc import Iterator

import numpy as np

from simcore.ipu.activity import Activity
from simcore.ipu.faults import Caution
from simcore.ipu.program import Instruction, Program
from simcore.ipu.registers import WORKERS, Register
from simcore.ipu.state import ARGUMENTS

_SET_AT_LAUNCH = {"$mworker_base", "$mzero", "$a14", "$azero"}


def unwritten_reads(program: Program, activity: Activity) -> list[Caution]:
    """Give the first such read of each register."""
    found = [each for worker in range(WORKERS) for each in _of_worker(program, activity, worker)]
    return sorted({each.subject: each for each in sorted(found, reverse=True)}.values())


def _of_worker(program: Program, activity: Activity, worker: int) -> Iterator[Caution]:
    """What has been written only grows, so only the first visit to each slot matters."""
    written = _SET_AT_LAUNCH | ({"$mvertex_base"} if program.array(ARGUMENTS) else set())
    indices, turns = np.unique(activity.rounds[:, worker], return_index=True)
    for turn, index in sorted(zip(turns.tolist(), indices.tolist(), strict=True)):
        instructions = program.slots[index].instructions if index < len(program.slots) else []
        for each in instructions:
            for name in _reads(each) - written:
                yield Caution(turn * WORKERS + worker + 1, worker, each.line, "unwritten", name)
        written = written.union(*map(_writes, instructions))


def _reads(instruction: Instruction) -> set[str]:
    form = instruction.form
    names = _names([each for each in instruction.sources if isinstance(each, Register)])
    if form.scaled or form.name == "uget":
        names.add("$TAS")
    # Handing out a stale result is how these pipelines start. Adding to one is a mistake.
    if form.accumulators and not instruction.destinations:
        names.add("AACC")
    return names


def _writes(instruction: Instruction) -> set[str]:
    names = _names([each for each in instruction.destinations if each.writable])
    if instruction.form.name == "uput":
        names.add("$TAS" if instruction.operands[0] == "TAS" else "AACC")
    return names | ({"AACC"} if instruction.form.accumulators else set())


def _names(registers: list[Register]) -> set[str]:
    return {str(single) for each in registers for single in each.singles}
