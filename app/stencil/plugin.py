"""The FPGA stencil array, as the explorer sees it."""

from dataclasses import dataclass

from app.plugin import Plugin
from app.stencil.questions import QUIZ
from app.stencil.signals import sheets
from app.stencil.stage import StencilStage
from simcore import Window
from simcore.stencil import Event, StencilRun
from simcore.stencil.counters import Counters, Summary
from simcore.stencil.registers import NodeRegisters
from simcore.stencil.settings import StencilSettings


@dataclass(frozen=True)
class StencilFrame:
    """`registers` and `events` cover the nodes in `window`. An ended lane keeps its last `t`."""

    t: int
    window: Window
    registers: tuple[tuple[NodeRegisters, ...], ...]
    events: tuple[Event, ...]
    counters: Counters


STENCIL = Plugin(
    name="stencil",
    title="FPGA stencil",
    settings=StencilSettings,
    simulate=StencilRun,
    stage=StencilStage,
    summary_type=Summary,
    frame_type=StencilFrame,
    sheets=sheets,
    views={
        "": "Array",
        "node": "Node",
        "madd": "MADD",
        "slack": "Slack",
        "sync": "Sync",
        "error": "Error",
    },
    scenario_pages={"/stencil/sweep": "Sweep"},
    pages={"/stencil/scaling": "Scaling"},
    quiz=QUIZ,
)
