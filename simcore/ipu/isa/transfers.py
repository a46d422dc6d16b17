"""Plain and stepping loads and stores. Each tests its address quickly, and `check` decides."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from simcore.ipu.isa.integer import reader
from simcore.ipu.isa.ports import Access, check
from simcore.ipu.memory import CODE, ITEM_BYTES, POPULATED, REGION_1
from simcore.ipu.registers import WORD_MASK, Register
from simcore.ipu.worker import Execute, Worker


class Transfer(ABC):
    @abstractmethod
    def __call__(self, *operands: Any) -> Execute: ...

    @abstractmethod
    def accesses(self, operands: Sequence[Any], m: Sequence[int]) -> list[Access]:
        """List what the ports are asked to do, given the $m registers before the slot."""


@dataclass(frozen=True)
class Addressed(Transfer):
    """`data, base, delta, offset`. A stepping form adds the offset to delta afterwards instead."""

    size: int
    stores: bool = False
    steps: bool = False

    def accesses(self, operands: Sequence[Any], m: Sequence[int]) -> list[Access]:
        data, base, delta, offset = operands
        ahead = 0 if self.steps else reader(offset)(list(m)) * self.size
        return self._at(m[base.first] + m[delta.first] + ahead & WORD_MASK, data)

    def _at(self, address: int, data: Register) -> list[Access]:
        if data.width < 4:
            return [Access("write" if self.stores else "read0", address, data, self.size)]
        low, high = pairs_of(data)
        return [
            Access("read0", address, low, self.size, needs_region_1=True),
            Access("read1", address + ITEM_BYTES, high, ITEM_BYTES, needs_region_1=True),
        ]

    def __call__(self, *operands: Any) -> Execute:
        data, base, delta, offset = operands
        size, steps, read_offset = self.size, self.steps, reader(offset)
        at_base, at_delta, stepped = base.first, delta.first, delta.target
        start, stop = REGION_1.start if size == 16 else POPULATED.start, POPULATED.stop
        code_stop = CODE.stop
        move = _store(data) if self.stores else _load(data)

        def execute(worker: Worker) -> None:
            m = worker.m
            pointer = m[at_delta]
            ahead = pointer + read_offset(m) * size
            address = m[at_base] + (pointer if steps else ahead) & WORD_MASK
            if address % size or not start <= address < stop:
                check(self._at(address, data))
            if address < code_stop:
                worker.warn("code_bank")
            move(worker, address)
            if steps:
                m[stepped] = ahead & WORD_MASK

        return execute


def _load(data: Register) -> Any:
    target, words = data.target, range(data.width)

    def into_main(worker: Worker, address: int) -> None:
        worker.m[target] = worker.memory_words[address >> 2]

    def into_aux(worker: Worker, address: int) -> None:
        for word in words:
            worker.words[target + word] = worker.memory_words[(address >> 2) + word]
            worker.tags[target + word] = address + 4 * word

    return into_main if data.file == "m" else into_aux


def _store(data: Register) -> Any:
    source, from_main = data.first, data.file == "m"

    def word(worker: Worker, address: int) -> None:
        worker.memory_words[address >> 2] = (worker.m if from_main else worker.words)[source]

    def item(worker: Worker, address: int) -> None:
        worker.memory_items[address >> 3] = worker.items[source >> 1]

    return word if data.width == 1 else item


def pairs_of(data: Register) -> list[Register]:
    return [Register("a", first, 2) for first in data.numbers[::2]]
