"""AUX's arithmetic: IEEE, rounded to nearest even, with each product rounded first and no traps.

Each function reads its sources, lets MAIN's half of the bundle run, and only then writes. So both
halves see the registers as they were, and a fault in MAIN changes nothing.

Python works in double precision, which rounds to the same single or half for +, − and ×.
"""

import math
import struct
from collections.abc import Callable, Iterable

from simcore.ipu.registers import WORD_MASK, Register
from simcore.ipu.worker import AACC, ACCUMULATORS, COMPUTED, TAS, Execute, ExecuteAux, Worker

Binary = Callable[[float, float], float]

CLEAR_ACCUMULATORS = 1 << 3
_HALF_OVERFLOW = 65520.0  # the least value that rounds to infinity
_FOUR_HALVES = struct.Struct("<4e")


def larger(x: float, y: float) -> float:
    """A NaN loses to a number."""
    return y if y > x or math.isnan(x) else x


def singles(operation: Binary) -> Callable[..., ExecuteAux]:
    def bind(result: Register, x: Register, y: Register) -> ExecuteAux:
        # A single register serves as both lanes, which is also what a broadcast is.
        (x0, x1), (y0, y1) = ((each.numbers[0], each.numbers[-1]) for each in (x, y))
        to_0, to_1 = result.target, result.target + result.width - 1

        def execute(worker: Worker, main: Execute) -> None:
            floats, tags = worker.floats, worker.tags
            low, high = operation(floats[x0], floats[y0]), operation(floats[x1], floats[y1])
            tag = (tags[y0] or tags[x0]) | COMPUTED
            main(worker)
            floats[to_0], floats[to_1] = low, high
            tags[to_0] = tags[to_1] = tag

        return execute

    return bind


def halves(operation: Binary) -> Callable[..., ExecuteAux]:
    def bind(result: Register, x: Register, y: Register) -> ExecuteAux:
        def execute(worker: Worker, main: Execute) -> None:
            values = list(map(operation, _read_halves(worker, x), _read_halves(worker, y)))
            tag = _tag(worker, x, y)
            main(worker)
            _write_halves(worker, result.target, values, tag)

        return execute

    return bind


def bitwise(operation: Callable[[int, int], int]) -> Callable[..., ExecuteAux]:
    def bind(result: Register, x: Register | int, y: Register | int = 0) -> ExecuteAux:
        def execute(worker: Worker, main: Execute) -> None:
            lanes = [(_word(worker, x, n), _word(worker, y, n)) for n in range(result.width)]
            main(worker)
            for to, ((left, left_tag), (right, right_tag)) in enumerate(lanes, result.target):
                worker.words[to] = operation(left, right) & WORD_MASK
                worker.tags[to] = left_tag or right_tag

        return execute

    return bind


def put(name: str, source: Register) -> ExecuteAux:
    def execute(worker: Worker, main: Execute) -> None:
        word = worker.words[source.first]
        main(worker)
        if name == "TAS":
            worker.words[TAS] = word
        elif word & CLEAR_ACCUMULATORS:
            for place in range(AACC, AACC + ACCUMULATORS):
                worker.words[place] = worker.tags[place] = 0

    return execute


def get(result: Register, _name: str) -> ExecuteAux:
    return _moves([result.target], [TAS])


def shift_accumulators(result: Register, fed: Register, _flags: int) -> ExecuteAux:
    """The even accumulators form a chain two lanes wide, from `fed` to `result`."""
    chain = range(AACC, AACC + ACCUMULATORS, 2)
    return _moves([result.target, result.target + 1, *chain], [*chain, *fed.numbers])


def axpy(result: Register, x: Register, y: Register) -> ExecuteAux:
    lanes = [(result.target + lane, AACC + 2 * lane) for lane in range(2)]
    (x0, x1), (y0, y1) = x.numbers, y.numbers

    def execute(worker: Worker, main: Execute) -> None:
        floats, tags = worker.floats, worker.tags
        sources = (floats[x0], floats[y0]), (floats[x1], floats[y1])
        tag = (tags[y0] or tags[x0]) | COMPUTED
        main(worker)
        for (to, held), (left, right) in zip(lanes, sources, strict=False):
            floats[to], tags[to] = floats[held], tags[held]
            floats[held] = floats[TAS] * left
            floats[held], tags[held] = floats[held] + right, tag

    return execute


def multiply_accumulate(x: Register, y: Register) -> ExecuteAux:
    (x0, x1), (y0, y1) = x.numbers, y.numbers

    def execute(worker: Worker, main: Execute) -> None:
        floats = worker.floats
        products = (AACC, floats[x0] * floats[y0]), (AACC + 2, floats[x1] * floats[y1])
        main(worker)
        for held, product in products:
            total, floats[held] = floats[held], product  # storing it rounds it
            floats[held], worker.tags[held] = floats[held] + total, COMPUTED

    return execute


def accumulate(quad: Register) -> ExecuteAux:
    lanes = slice(quad.first, quad.first + 4)

    def execute(worker: Worker, main: Execute) -> None:
        values = worker.floats[lanes].tolist()
        main(worker)
        for lane, value in enumerate(values):
            worker.floats[AACC + 2 * lane] += value
            worker.tags[AACC + 2 * lane] = COMPUTED

    return execute


def mix(result: Register, x: Register, y: Register) -> ExecuteAux:
    held = range(AACC, AACC + 8, 2)

    def execute(worker: Worker, main: Execute) -> None:
        lanes = zip(held, _read_halves(worker, x), _read_halves(worker, y), strict=True)
        tag = _tag(worker, x, y)
        main(worker)
        earlier = [worker.floats[place] for place in held]
        _write_halves(worker, result.target, earlier, worker.tags[AACC])
        low, high = struct.unpack_from("<2e", worker.aux, 4 * TAS)
        for place, left, right in lanes:
            # A product of halves is exact as a single.
            worker.floats[place], worker.tags[place] = low * left + high * right, tag

    return execute


def _moves(targets: list[int], sources: list[int]) -> ExecuteAux:
    def execute(worker: Worker, main: Execute) -> None:
        moving = [(worker.words[each], worker.tags[each]) for each in sources]
        main(worker)
        for to, (word, tag) in zip(targets, moving, strict=True):
            worker.words[to], worker.tags[to] = word, tag

    return execute


def _read_halves(worker: Worker, source: Register) -> tuple[float, ...]:
    values = _FOUR_HALVES.unpack_from(worker.aux, 4 * source.first)
    return (values[source.spread == "BU"],) * 4 if source.spread else values


def _write_halves(worker: Worker, target: int, values: Iterable[float], tag: int) -> None:
    fitted = [each * math.inf if abs(each) >= _HALF_OVERFLOW else each for each in values]
    _FOUR_HALVES.pack_into(worker.aux, 4 * target, *fitted)
    worker.tags[target] = worker.tags[target + 1] = tag


def _tag(worker: Worker, x: Register, y: Register) -> int:
    return (worker.tags[y.first] or worker.tags[x.first]) | COMPUTED


def _word(worker: Worker, source: Register | int, lane: int) -> tuple[int, int]:
    if isinstance(source, int):
        return source, 0
    return worker.words[source.first + lane], worker.tags[source.first + lane]
