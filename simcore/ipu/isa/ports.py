"""The two read ports and the write port, and the rules that their accesses must keep."""

from collections.abc import Sequence
from itertools import combinations
from typing import Literal, NamedTuple

from simcore.ipu import memory
from simcore.ipu.faults import TileError
from simcore.ipu.registers import Register

Port = Literal["read0", "read1", "write"]
PORTS: tuple[Port, ...] = ("read0", "read1", "write")
PEAK_BYTES = len(PORTS) * memory.ITEM_BYTES


class Access(NamedTuple):
    port: Port
    address: int
    register: Register
    alignment: int
    needs_region_1: bool = False

    @property
    def size(self) -> int:
        return 4 * self.register.width


def check(accesses: Sequence[Access]) -> None:
    """Raise the first fault in the order range, alignment, region, banks."""
    for each in accesses:
        if each.address not in memory.POPULATED:
            raise TileError("unmapped", each.port)
    for each in accesses:
        if each.address % each.alignment:
            raise TileError("misaligned", each.port)
    for each in accesses:
        if each.needs_region_1 and each.address not in memory.REGION_1:
            raise TileError("region", each.port)
    banks = {each.port: memory.bank_of(each.address) for each in accesses}
    for one, other in combinations(banks, 2):
        if banks[one] == banks[other]:
            raise TileError("conflict", *(port for port in banks if banks[port] == banks[one]))


def _plain_banks() -> bytes:
    table = bytearray(memory.ADDRESS_SPACE)
    for bank in range(memory.BANKS):
        block = memory.block_of(bank)
        step = memory.ITEM_BYTES * len(block) // memory.BANK_BYTES
        items = memory.BANK_BYTES // memory.ITEM_BYTES
        table[memory.first_address(bank) : block.stop : step] = bytes([bank + 1]) * items
    return bytes(table)


# The bank of every aligned item by its address, counting from 1, and 0 where there is none.
PLAIN_BANKS = _plain_banks()
