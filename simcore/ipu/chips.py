"""From one tile to a whole chip. The result is a sum over private memories."""

from typing import Literal, NamedTuple

from simcore.ipu.isa.ports import PEAK_BYTES

ChipName = Literal["bow", "gc200"]
HBM3_TB_PER_SECOND = 3.0


class Chip(NamedTuple):
    name: str
    tiles: int
    ghz: float

    def tb_per_second(self, bytes_per_cycle: float) -> float:
        return bytes_per_cycle * self.ghz * self.tiles / 1000

    @property
    def tile_gb_per_second(self) -> float:
        return PEAK_BYTES * self.ghz

    @property
    def peak(self) -> float:
        return self.tb_per_second(PEAK_BYTES)


CHIPS: dict[ChipName, Chip] = {"bow": Chip("Bow", 1472, 1.85), "gc200": Chip("GC200", 1472, 1.325)}
