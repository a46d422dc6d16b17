"""What can be asked about the systolic array. The words are in `questions.html`."""

from collections.abc import Iterator
from dataclasses import replace

from app.labels import exact_number
from app.plugin import Picture, Quiz
from app.quiz.question import Interest, Question, among_numbers, draw
from app.systolic.lane import Lane
from app.systolic.stage import SystolicStage
from simcore.systolic import PE, Frame, Hopped, Multiplied, Stalled, SystolicRun, Word
from simcore.systolic.frame import PERegisters
from simcore.systolic.settings import SystolicSettings

FATES = ("stays", "right", "down", "gone")


def plain(picture: Picture) -> Picture:
    """Drop the followed value, whose route is drawn ahead, and the views with charts."""
    return Picture(window=picture.window)


def about_lane(stage: SystolicStage, index: int, t: int) -> list[Question]:
    lane = stage.lanes[index]
    # One more row and column, to see where the words at the window's edge go.
    window = replace(lane.window, rows=lane.window.rows + 1, cols=lane.window.cols + 1)
    now, after = (lane.run.frame(each, window) for each in (t, t + 1))
    return [*_sums(lane, now, after), *_fates(lane, now, after), *_motion(lane, now, after)]


def about_run(run: SystolicRun) -> Iterator[Question]:
    summary = run.summary
    figures = {
        "cycles": summary.cycles,
        "external_reads": summary.external_reads.total,
        "injections": summary.injections.total,
        "transfers": summary.transfers.total,
    }
    for topic, figure in figures.items():
        yield Question(topic, f"{figure:,}", facts={"run": run}, numeric=True)


def vary(settings: SystolicSettings, variant: int) -> dict[str, str]:
    """Take other digits, and up to two more rows of A and terms of a sum."""
    shape = settings.mapping
    m, k = shape.m + variant % 3, shape.k + variant // 3 % 3
    sizes = {"m": m, "n": shape.n, "k": k, "jobs": shape.jobs, "seed": draw(variant) % 10_000}
    return {"a": "", "b": ""} | {key: str(value) for key, value in sizes.items()}


def _sums(lane: Lane, now: Frame, after: Frame) -> Iterator[Question]:
    window = lane.window
    for event in after.events_of(Multiplied):
        pe = event.pe
        from_outside = 0 < window.row == pe.row or 0 < window.col == pe.col
        if pe not in window or from_outside:
            continue
        held, a, b = _registers(now, pe).held, event.a.value, event.b.value
        kept = held.value if held and held.tag.matrix == "C" else 0
        mistakes = (kept + event.product, event.product, event.addend + a + b, event.addend)
        yield Question(
            "sum",
            exact_number(event.sum.value),
            among_numbers(event.sum.value, mistakes),
            {"event": event, "lane": lane, "dropped": kept != event.addend and kept},
            points_at=f'.pe[data-select="{lane.select(pe)}"]',
            numeric=True,
        )


def _fates(lane: Lane, now: Frame, after: Frame) -> Iterator[Question]:
    hops = {(each.origin, each.word.tag): each.pe for each in after.events_of(Hopped)}
    stalled = bool(after.events_of(Stalled))
    for cell in (each for row in now.registers for each in row if each.pe in lane.window):
        for word in _movable(cell):
            to = hops.get((cell.pe, word.tag))
            kept = word.tag in (each.tag for each in _words(_registers(after, cell.pe)))
            fate = "right" if to and to.col > cell.pe.col else "down" if to else "gone"
            # In short passes, a word can leave just as its own copy comes in.
            if kept and not stalled and (to or word is not cell.held):
                continue
            yield Question(
                "fate",
                "stays" if kept else fate,
                FATES,
                {"word": word, "pe": cell.pe, "to": to, "lane": lane, "stalled": stalled}
                | {"held": word is cell.held},
                points_at=f'.token[data-register^="{cell.pe.row},{cell.pe.col},"]'
                f'[data-select="{lane.select(word.tag)}"]',
            )


def _motion(lane: Lane, now: Frame, after: Frame) -> Iterator[Question]:
    stall = next(iter(after.events_of(Stalled)), None)
    if lane.settings.bandwidth or lane.settings.ports:
        interest = Interest.RARE if stall and not now.events_of(Stalled) else Interest.USUAL
        answer = "stalls" if stall else "moves"
        yield Question("stall", answer, ("moves", "stalls"), {"stall": stall}, interest=interest)
    was, busy = (
        [each.pe for each in frame.events_of(Multiplied) if each.pe in lane.window]
        for frame in (now, after)
    )
    room = lane.window.rows * lane.window.cols
    near = (len(was), len(busy) + 1, len(busy) - 1, room, len(busy) + 2, len(busy) - 2)
    yield Question(
        "busy",
        str(len(busy)),
        among_numbers(len(busy), (each for each in near if each >= 0)),
        {"busy": sorted(busy), "lane": lane, "stalled": bool(stall)},
        numeric=True,
    )


def _movable(cell: PERegisters) -> list[Word]:
    """Leave out a sum that has been collected, and words that a PE holds twice."""
    words = _words(cell)
    single = [each for each in words if sum(other.tag == each.tag for other in words) == 1]
    return [each for each in single if not (each is cell.held and cell.complete)]


def _words(cell: PERegisters) -> list[Word]:
    return [each for each in (cell.east, cell.south, cell.held, cell.shadow) if each]


def _registers(frame: Frame, pe: PE) -> PERegisters:
    return frame.registers[pe.row - frame.window.row][pe.col - frame.window.col]


QUIZ = Quiz(plain, about_lane, about_run, vary)
