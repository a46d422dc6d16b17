"""The IPU tile, as the explorer sees it."""

from dataclasses import dataclass

from app.ipu.language import ASSEMBLY
from app.ipu.questions import QUIZ
from app.ipu.signals import sheets
from app.ipu.stage import IpuStage
from app.plugin import Plugin
from simcore.ipu import Event, IpuRun
from simcore.ipu.frame import WorkerRegisters
from simcore.ipu.machine import Summary
from simcore.ipu.settings import IpuSettings
from simcore.ipu.state import Counters


@dataclass(frozen=True)
class IpuFrame:
    """`worker` owned the cycle. A lane that has ended keeps its own last `t`."""

    t: int
    worker: int | None
    registers: tuple[WorkerRegisters, ...]
    events: tuple[Event, ...]
    counters: Counters


IPU = Plugin(
    name="ipu",
    title="IPU tile",
    settings=IpuSettings,
    simulate=IpuRun,
    stage=IpuStage,
    summary_type=Summary,
    frame_type=IpuFrame,
    sheets=sheets,
    views={"": "Tile", "memory": "Memory", "chip": "Chip"},
    language=ASSEMBLY,
    quiz=QUIZ,
)
