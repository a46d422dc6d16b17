"""The IPU tile's settings: names, ranges, defaults and help, declared once."""

import re
from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, ClassVar, Self

from pydantic import AfterValidator, PlainValidator, model_validator

from simcore.ipu.assembler import AssemblyError, Placement, assemble
from simcore.ipu.chips import ChipName
from simcore.ipu.kernels import KernelName, kernel_source
from simcore.ipu.placement import read_placement, spell_placement
from simcore.ipu.program import Program
from simcore.ipu.registers import WORKERS
from simcore.ipu.trial import ends_soon
from simcore.settings import Problem, Settings, SettingsError, listed, quoted, refuse, setting

MAX_ITEMS = 8192
MAX_CHARACTERS = 32_000


def _tidied(source: str | None) -> str | None:
    """Line ends and trailing blanks differ between editors, and must not make another link."""
    if source is None:
        return None
    source = re.sub(r"\r\n?", "\n", source).removeprefix("\ufeff").rstrip()
    if len(source) > MAX_CHARACTERS:
        raise ValueError(
            f"This is {len(source):,} characters long; the limit is {MAX_CHARACTERS:,}."
        )
    return source


Source = Annotated[str | None, AfterValidator(_tidied)]
Moves = Annotated[str, PlainValidator(lambda source: spell_placement(read_placement(source)))]


class IpuSettings(Settings):
    alternatives: ClassVar[Mapping[str, tuple[str, ...]]] = {
        "a bundled kernel": ("kernel", "items"),
        "a program of your own": ("program",),
    }

    kernel: KernelName = setting("add-ld2xst64", "Kernel", "A bundled program.")
    items: int = setting(96, "Items", "The kernel’s size, in items of 64 bits.", (1, MAX_ITEMS))
    program: Source = setting(
        None, "Program", "Every worker starts at its top.", form="assembly source"
    )
    workers: int = setting(WORKERS, "Workers", "The turns of the others stay empty.", (1, WORKERS))
    chip: ChipName = setting("bow", "Chip", "The clock and tile count for whole-chip figures.")
    place: Moves = setting(
        "",
        "Place",
        "Moves arrays to other addresses.",
        form="NAME:ADDRESS, …",
        example="B:0x60400,C:0x88000",
        one_line=True,
    )

    @property
    def source(self) -> str:
        return kernel_source(self.kernel, self.items) if self.program is None else self.program

    @property
    def placement(self) -> Placement:
        return read_placement(self.place)

    @property
    def assembled(self) -> Program:
        return assemble(self.source, self.workers, self.placement)

    @property
    def seconds(self) -> float:
        """Nothing tells how long a typed program runs."""
        cycles = WORKERS * (20 + 6 * self.items / self.workers)
        return 4.0 if self.program else 3e-3 + 2e-6 * cycles

    @property
    def is_light(self) -> bool:
        return super().is_light or self._ends_soon

    @cached_property
    def _ends_soon(self) -> bool:
        return ends_soon(self.assembled, self.workers)

    @model_validator(mode="after")
    def _check(self) -> Self:
        try:
            names = [array.name for array in self.assembled.arrays]
        except AssemblyError as error:
            problems = [
                Problem("place" if each.of_placement else "program", str(each))
                for each in error.mistakes
            ]
            raise SettingsError(*problems) from None
        for name, _ in self.placement:
            if name not in names:
                known = f"Choose from {listed(names)}." if names else "The program declares none."
                raise refuse("place", f"There is no array {quoted(name)}. {known}")
        return self
