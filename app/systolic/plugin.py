"""The systolic array, as the explorer sees it."""

from dataclasses import dataclass

from app.plugin import Plugin
from app.systolic.questions import QUIZ
from app.systolic.signals import sheets
from app.systolic.stage import SystolicStage
from simcore import Window
from simcore.systolic import Event, SystolicRun
from simcore.systolic.counters import Counters, Summary
from simcore.systolic.frame import PERegisters
from simcore.systolic.settings import SystolicSettings


@dataclass(frozen=True)
class SystolicFrame:
    """`registers` and `events` cover `window`. A lane that has ended keeps its own last `t`."""

    t: int
    window: Window
    registers: tuple[tuple[PERegisters, ...], ...]
    events: tuple[Event, ...]
    counters: Counters


SYSTOLIC = Plugin(
    name="systolic",
    title="Systolic array",
    settings=SystolicSettings,
    simulate=SystolicRun,
    stage=SystolicStage,
    summary_type=Summary,
    frame_type=SystolicFrame,
    sheets=sheets,
    views={"": "Array", "matrices": "Matrices", "review": "Review"},
    scenario_pages={"/systolic/sweep": "Sweep"},
    pages={"/workload": "Workloads"},
    quiz=QUIZ,
)
