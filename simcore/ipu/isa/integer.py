"""MAIN's arithmetic. Registers hold unsigned words, and results wrap to 32 bits."""

from collections.abc import Callable
from operator import itemgetter

from simcore.ipu.packing import pack
from simcore.ipu.registers import WORD_MASK, Register, signed
from simcore.ipu.worker import Execute, Worker

Source = Register | int
Binary = Callable[[int, int], int]


def reader(source: Source) -> Callable[[list[int]], int]:
    if isinstance(source, Register):
        return itemgetter(source.first)
    word = source & WORD_MASK
    return lambda _: word


def binary(operation: Binary) -> Callable[..., Execute]:
    def bind(result: Register, x: Source, y: Source = 0) -> Execute:
        target, read_x, read_y = result.target, reader(x), reader(y)

        def execute(worker: Worker) -> None:
            m = worker.m
            m[target] = operation(read_x(m), read_y(m)) & WORD_MASK

        return execute

    return bind


def signed_binary(operation: Binary) -> Callable[..., Execute]:
    return binary(lambda x, y: operation(signed(x), signed(y)))


def shift(operation: Binary) -> Callable[..., Execute]:
    def bind(result: Register, x: Register, places: Source) -> Execute:
        target, source, read_places = result.target, x.first, reader(places)

        def execute(worker: Worker) -> None:
            m = worker.m
            if (count := read_places(m)) > 31:
                worker.warn("long_shift")
            m[target] = operation(m[source], count & 31) & WORD_MASK

        return execute

    return bind


def copy_from_aux(result: Register, source: Register) -> Execute:
    def execute(worker: Worker) -> None:
        worker.m[result.target] = worker.words[source.first]

    return execute


def get(result: Register, name: str) -> Execute:
    def execute(worker: Worker) -> None:
        values = {"WSR": worker.number, "REPEAT_COUNT": worker.repeats, "COUNT_L": worker.clock()}
        worker.m[result.target] = values[name]

    return execute


def tapack(pair: Register, p0: Register, p1: Register, p2: Register) -> Execute:
    even = pair.target

    def execute(worker: Worker) -> None:
        m = worker.m
        m[even], m[even + 1] = pack(m[p0.first], m[p1.first], m[p2.first])

    return execute
