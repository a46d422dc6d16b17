"""What can be asked about the IPU tile. The words are in `questions.html`."""

from collections.abc import Iterator

from app.ipu.stage import IpuStage
from app.labels import rounded_number
from app.plugin import Picture, Quiz
from app.quiz.question import Interest, Question, among
from simcore.ipu import Accessed, Faulted, IpuRun
from simcore.ipu.chips import CHIPS
from simcore.ipu.memory import BANK_BYTES, BANKS, POPULATED, REGION_1, block_of, spell_address
from simcore.ipu.registers import WORKERS
from simcore.ipu.settings import IpuSettings

LIMITS_OF_THE_MODEL = ("endless", "repeats")


def plain(picture: Picture) -> Picture:
    """Only the view of the tile tells nothing of the whole run."""
    return Picture(select=picture.select)


def about_run(run: IpuRun) -> Iterator[Question]:
    summary, facts = run.summary, {"run": run}
    if summary.fault:
        yield Question("fault_line", str(summary.fault.line), facts=facts, numeric=True)
        return
    figures = {
        "slots": f"{summary.slots[0]:,}",
        "cycles": f"{summary.cycles:,}",
        "bytes_moved": f"{summary.bytes_read + summary.bytes_written:,}",
    }
    if summary.steady_bytes_per_cycle and summary.steady_tb_per_second:
        figures["steady"] = rounded_number(summary.steady_bytes_per_cycle, 3)
        figures["chip"] = rounded_number(summary.steady_tb_per_second, 3)
    for topic, figure in figures.items():
        yield Question(
            topic, figure, facts=facts | {"chip": CHIPS[run.settings.chip]}, numeric=True
        )


def vary(settings: IpuSettings, variant: int) -> dict[str, str]:
    """Give each worker up to twelve more items. A typed program only has other cycles asked."""
    more = settings.workers * (1 + (variant - 1) % 12)
    return {} if settings.program else {"items": str(settings.items + more)}


def about_lane(stage: IpuStage, index: int, t: int) -> Iterator[Question]:
    run = stage.runs[index]
    frame = run.frame(t + 1)
    worker, slot = frame.worker, frame.slot
    assert worker is not None
    fault = next(iter(frame.events_of(Faulted)), None)
    accesses = list(fault.attempts) if fault else frame.events_of(Accessed)
    facts: dict[str, object] = {
        "worker": worker,
        "slot": slot,
        "accesses": accesses,
        "fault": fault,
    }
    facts |= {"address": spell_address, "workers": run.settings.workers}
    if fault and fault.cause in LIMITS_OF_THE_MODEL:
        fault = None
    if slot and (accesses or fault):
        answer = "runs" if not fault else "conflict" if fault.cause == "conflict" else "other"
        interest = Interest.FAULT if fault else Interest.USUAL
        yield Question("fault", answer, ("runs", "conflict", "other"), facts, interest=interest)
    if not accesses and not fault:
        others = (f"worker {(worker + step) % WORKERS}" for step in (-1, 1, 2))
        answer = f"worker {worker}" if slot else "none"
        choices = among(answer, ["none", f"worker {worker}", *others])
        yield Question("turn", answer, choices, facts, interest=Interest.DULL)
    if facts["fault"]:
        return
    moved = str(sum(each.size for each in accesses))
    if slot:
        choices = sorted(among(moved, ("0", "8", "16", "24")), key=int)
        interest = Interest.USUAL if accesses else Interest.DULL
        yield Question("bytes", moved, choices, facts, numeric=True, interest=interest)
    for access in accesses:
        yield _bank(access, facts | {"access": access})


def _bank(access: Accessed, facts: dict[str, object]) -> Question:
    bank = access.bank
    assert bank is not None
    as_if_linear = (access.address - POPULATED.start) // BANK_BYTES
    mistakes = (as_if_linear, bank + 1, bank - 1, bank + 2, bank - 2, bank - 3)
    choices = among(str(bank), (str(each) for each in mistakes if 0 <= each < BANKS))
    facts |= {"block": block_of(bank), "interleaved": access.address in REGION_1}
    return Question("bank", str(bank), sorted(choices, key=int), facts, numeric=True)


QUIZ = Quiz(plain, about_lane, about_run, vary)
