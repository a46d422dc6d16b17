"""The source, cut into blocks that each hold a slot, with every worker's place in it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from app.ipu.cycle import Cycle
from app.ipu.language import Piece, coloured_lines
from simcore.ipu.faults import Caution
from simcore.ipu.program import Program

MAX_LINES = 120  # of a longer program, those around the active line


@dataclass(frozen=True)
class Block:
    """`line` is where a breakpoint would go. Lines without an instruction have none."""

    lines: list[tuple[int, list[Piece]]]
    line: int | None
    state: str
    in_view: bool
    in_same_loop: bool
    repeated: bool
    workers: str
    warnings: list[Caution]


@dataclass(frozen=True)
class Listing:
    blocks: list[Block]
    focus: int
    hidden_before: int
    hidden_after: int


def list_source(cycle: Cycle) -> Listing:
    lane, program = cycle.lane, cycle.lane.program
    source, places = coloured_lines(program.source), _places(cycle)
    active = _active_line(cycle)
    focus = active or places.get(cycle.worker) or _resting_line(cycle)
    # The window moves in strides, so that it mostly keeps still.
    first = max(1, min(focus // 40 * 40 - 40, len(source) - MAX_LINES + 1))
    shown = range(first, min(first + MAX_LINES, len(source) + 1))
    loop = next((each for each in lane.loops if focus in each), range(0))
    workers, warnings = defaultdict(list), defaultdict(list)
    for worker, line in places.items():
        workers[line].append(worker)
    for each in lane.summary.warnings:
        warnings[each.line].append(each)
    blocks = [
        Block(
            lines=[(number, source[number - 1]) for number in numbers],
            line=line,
            state="" if active not in numbers else "faulty" if cycle.refused else "active",
            in_view=focus in numbers,
            in_same_loop=numbers[0] in loop,
            repeated=repeated,
            workers=_spans(sorted(each for number in numbers for each in workers[number])),
            warnings=[each for number in numbers for each in warnings[number]],
        )
        for numbers, line, repeated in _blocks(program, shown)
    ]
    return Listing(blocks, focus, shown.start - 1, len(source) + 1 - shown.stop)


def _active_line(cycle: Cycle) -> int | None:
    if cycle.refused and (fault := cycle.lane.summary.fault):
        return fault.line
    return cycle.slot.line if cycle.slot else None


def _resting_line(cycle: Cycle) -> int:
    last = cycle.lane.run.activity.last_slot(cycle.worker, cycle.frame.t)
    return (last or cycle.lane.program.slots[0]).line


def _places(cycle: Cycle) -> dict[int, int]:
    """A worker is at the line that it last issued, until it has left."""
    activity, frame = cycle.lane.run.activity, cycle.frame
    slots = {worker: activity.last_slot(worker, frame.t) for worker in cycle.running}
    if cycle.slot and frame.worker is not None:
        slots[frame.worker] = cycle.slot
    return {worker: slot.line for worker, slot in slots.items() if slot}


def _blocks(program: Program, shown: range) -> Iterator[tuple[list[int], int | None, bool]]:
    starts: dict[int, tuple[int, bool]] = {}
    for slot in program.slots:
        if slot.lines.start < shown.stop and slot.lines.stop > shown.start:
            owner = starts.get(slot.lines.start, (slot.line, slot.address in program.repeated))
            starts |= dict.fromkeys(slot.lines, owner)
    for owner_or_none, numbers in groupby(shown, key=starts.get):
        line, repeated = owner_or_none or (None, False)
        yield list(numbers), line, repeated


def _spans(numbers: list[int]) -> str:
    """Spell 0, 1, 2, 4 as 0–2,4."""
    runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers), lambda at: at[1] - at[0])]
    return ",".join(f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
