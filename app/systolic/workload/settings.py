"""The array that a workload runs on. Keys mean what they mean in a scenario."""

from typing import Any, Literal, Self

from pydantic import Field, model_validator

from simcore.settings import Settings, refuse
from simcore.systolic.dataflow import DataflowName
from simcore.systolic.settings import SystolicSettings

MAX_SIDE = 4096
MAX_SRAM_KB = 10**9


def _as_in_a_scenario(key: str) -> Any:
    return SystolicSettings.model_fields[key]


def _sram(operand: str) -> Any:
    text = f"Buffers {operand} in each layer where it fits half of this, at a byte a word."
    return Field(0, ge=0, le=MAX_SRAM_KB, title=f"SRAM for {operand}, kB", description=text)


class WorkloadSettings(Settings):
    rows: int = Field(4, ge=1, le=MAX_SIDE, title="Array rows", description="Rows of PEs.")
    cols: int = Field(4, ge=1, le=MAX_SIDE, title="Array columns", description="Columns of PEs.")
    dataflow: DataflowName = Field(
        "os", title="Dataflow", description="The one shown in detail. All three are calculated."
    )
    drain: Literal["direct", "shift"] = _as_in_a_scenario("drain")
    buffer: Literal["none", "a", "b", "ab"] = _as_in_a_scenario("buffer")
    sram_a: int = _sram("A")
    sram_b: int = _sram("B")
    bandwidth: int = _as_in_a_scenario("bandwidth")
    ports: int = _as_in_a_scenario("ports")
    jobs: int = Field(1, ge=1, le=65_536, title="Jobs", description="Multiplies each batch size.")
    keep: bool = _as_in_a_scenario("keep")
    overlap: bool = _as_in_a_scenario("overlap")
    rounding: Literal["up", "down"] = Field(
        "up",
        title="Rounding",
        description="Of a convolution's output size: up as SCALE-Sim, or down as frameworks.",
    )
    sparsity: bool = Field(
        True, title="Use sparsity", description="Shorten K by the n:m of a sparsity column."
    )

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.overlap and self.drain == "shift":
            raise refuse(
                "overlap", "In os, overlapping passes and drain=shift need the same wires."
            )
        if self.overlap and (self.bandwidth or self.ports):
            raise refuse(
                "overlap",
                "Stalls of overlapping passes have no closed form. Set bandwidth and ports to 0, "
                "or step one layer in the explorer.",
            )
        return self
