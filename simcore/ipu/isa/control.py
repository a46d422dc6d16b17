"""Branches, `rpt` and exits. Each costs one slot, taken or not."""

from collections.abc import Callable

from simcore.ipu.faults import TileError
from simcore.ipu.isa.integer import Source, reader
from simcore.ipu.registers import Register
from simcore.ipu.worker import Execute, Worker

BUNDLE_BYTES = 8
MAX_REPEATS = 0xFFFF


def jump(destination: Source) -> Execute:
    read = reader(destination)

    def execute(worker: Worker) -> None:
        worker.pc = read(worker.m)

    return execute


def branch_if(condition: Callable[[int], bool]) -> Callable[..., Execute]:
    def bind(tested: Register, label: int) -> Execute:
        def execute(worker: Worker) -> None:
            if condition(worker.m[tested.first]):
                worker.pc = label

        return execute

    return bind


def count_down(counter: Register, label: int) -> Execute:
    source, target = counter.first, counter.target

    def execute(worker: Worker) -> None:
        if count := worker.m[source]:
            worker.m[target] = count - 1
            worker.pc = label

    return execute


def call(link: Register, label: int) -> Execute:
    def execute(worker: Worker) -> None:
        worker.m[link.target], worker.pc = worker.pc, label

    return execute


def stop(_flag: Register) -> Execute:
    def execute(worker: Worker) -> None:
        worker.running = False

    return execute


def repeat_body(start: int, size: int) -> range:
    """Return the addresses of the bundles that an `rpt` of this size repeats."""
    return range(start, start + BUNDLE_BYTES * (size + 1), BUNDLE_BYTES)


def repeat(count: Source, size: int) -> Execute:
    read = reader(count)

    def execute(worker: Worker) -> None:
        if (passes := read(worker.m)) > MAX_REPEATS:
            raise TileError("repeats")
        body = repeat_body(worker.pc, size)
        worker.repeats, worker.body_first, worker.body_last = passes, body[0], body[-1]
        if not passes:
            worker.pc = body.stop

    return execute
