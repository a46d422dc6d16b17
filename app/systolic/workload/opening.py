"""The scenario that opens a layer in the explorer: all of it, or else its first tile."""

from contextlib import suppress
from typing import NamedTuple

from app.systolic.workload.report import LayerReport
from app.systolic.workload.settings import WorkloadSettings
from simcore.settings import SettingsError
from simcore.systolic.dataflow import DataflowName
from simcore.systolic.settings import SystolicSettings

SHARED_KEYS = {"rows", "cols", "drain", "keep", "overlap", "bandwidth", "ports"}


class Opening(NamedTuple):
    settings: SystolicSettings
    title: str


def open_layer(each: LayerReport, dataflow: DataflowName, on: WorkloadSettings) -> Opening | None:
    """Return None where the array itself is too large to step."""
    array = on.model_dump(include=SHARED_KEYS) | {"dataflow": dataflow, "buffer": each.buffer}
    name, mapping = each.layer.name, each.mappings[dataflow]
    flow, whole = mapping.flow, {"m": mapping.m, "n": mapping.n, "k": mapping.k}
    with suppress(SettingsError):
        title = name if each.product.repeats == 1 else f"{name}, one channel"
        return Opening(SystolicSettings.parse(array | whole | {"jobs": each.jobs}), title)
    tile = {flow.rows: min(on.rows, whole[flow.rows]), flow.cols: min(on.cols, whole[flow.cols])}
    for terms in (mapping.terms, *(2**power for power in (16, 14, 12) if 2**power < mapping.terms)):
        with suppress(SettingsError):
            settings = SystolicSettings.parse(array | {**tile, flow.time: terms})
            part = "first tile" if terms == mapping.terms else f"first {terms:,} terms of a tile"
            return Opening(settings, f"{name}, {part}")
    return None
