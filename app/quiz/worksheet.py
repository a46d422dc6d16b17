"""A worksheet: one variant of a scenario, with questions on some cycles and on the whole run."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace

from app.explorer import Explorer
from app.quiz.question import Question, draw, pick
from app.scenario.model import Scenario
from simcore.settings import Settings, SettingsError

TRIED_FRAMES = 6
QUESTIONS_A_FRAME = 3
CYCLES_APART = 8  # or the later picture would show the answers to the earlier


@dataclass(frozen=True)
class Exercise:
    t: int
    questions: list[Question]

    @property
    def interest(self) -> int:
        return sum(each.interest for each in self.questions)


@dataclass(frozen=True)
class Worksheet:
    variant: int
    explorer: Explorer
    exercises: list[Exercise]
    whole_run: list[Question]

    def scene(self, exercise: Exercise) -> object:
        return next(self.explorer.stage.scenes(exercise.t))


def vary(scenario: Scenario, variant: int) -> Scenario:
    """Variant 0 is the scenario itself. All lanes change alike, so that they still compare."""
    if not variant:
        return scenario
    assert scenario.machine.quiz
    changes = [scenario.machine.quiz.vary(each, variant) for each in scenario.lanes]
    shared = set(changes[0]).intersection(*changes)
    lanes = (
        _changed(scenario, settings, {key: own[key] for key in own if key in shared})
        for settings, own in zip(scenario.lanes, changes, strict=True)
    )
    try:
        return replace(scenario, lanes=tuple(lanes))
    except SettingsError:
        return scenario


async def worksheet(
    explorer: Explorer, variant: int, give_way: Callable[[], Awaitable[None]]
) -> Worksheet:
    """`give_way` is awaited between frames, since those of a large machine are slow to reach."""
    quiz = explorer.machine.quiz
    assert quiz
    shortest = min(run.cycles for run in explorer.runs)
    anywhere = [draw(variant, attempt) % shortest for attempt in range(TRIED_FRAMES)]
    at_events = [_before_event(explorer, t) for t in anywhere]
    apart = max(2, min(CYCLES_APART, shortest // 3))
    exercises: dict[int, Exercise] = {}
    for cycles in (at_events, anywhere):
        tried = []
        for t in _away_from(list(exercises), cycles, apart, shortest):
            asked = pick(quiz.about_next(explorer.stage, t), QUESTIONS_A_FRAME, variant, t)
            tried.append(Exercise(t, asked))
            await give_way()
        if richest := max(tried, key=lambda each: each.interest, default=None):
            exercises[richest.t] = richest
    whole_run = [
        replace(question, lane=lane)
        for lane, run in enumerate(explorer.runs)
        for question in quiz.about_run(run)
    ]
    return Worksheet(variant, explorer, [exercises[t] for t in sorted(exercises)], whole_run)


def seconds_of(scenarios: Sequence[Scenario]) -> float:
    return sum(each.seconds for each in {lane for one in scenarios for lane in one.lanes})


def _away_from(taken: list[int], cycles: list[int], apart: int, length: int) -> list[int]:
    """Keep the cycles that are far from those taken, or failing that the run's first or last."""
    for offered in (cycles, [0, length - 1]):
        if far := [t for t in offered if all(abs(t - each) >= apart for each in taken)]:
            return list(dict.fromkeys(far))
    return []


def _before_event(explorer: Explorer, t: int) -> int:
    later = (cycle for cycle in explorer.stage.landmarks(t) if cycle > t)
    return min(next(later, t + 1), explorer.cycles) - 1


def _changed(scenario: Scenario, settings: Settings, changes: dict[str, str]) -> Settings:
    values = {key: value for key, value in (settings.spelled() | changes).items() if value != ""}
    return scenario.machine.settings.parse(values)
