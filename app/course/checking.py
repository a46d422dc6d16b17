"""Rehearse a course: run every scenario, look up every number and find every part pointed at."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from bs4 import BeautifulSoup

from app.course.folder import Course
from app.course.lesson import Lesson, Step
from app.course.marking import mark, right_answer
from app.course.mistakes import Findings, Mistake, Place, mistake
from app.course.proofreading import proofread
from app.course.questions import Question
from app.course.showing import Showing, Writer, stagings_of
from app.course.staging import PICTURE_KEYS, Staging
from app.course.values import number, spell
from app.explorer import Explorer
from app.machines import MACHINES
from app.plugin import AnyRun
from app.scenario.layers import resolve
from app.scenario.model import Scenario
from app.scenario.query import read_pairs
from app.templating import render
from simcore.settings import Settings, SettingsError, quoted, refuse

KEPT_RUNS = 8

RunsOf = Callable[[Scenario], Sequence[AnyRun]]


def check_course(course: Course) -> Findings:
    @lru_cache(KEPT_RUNS)
    def run(machine: str, settings: Settings) -> AnyRun:
        return MACHINES[machine].simulate(settings)

    def runs_of(scenario: Scenario) -> list[AnyRun]:
        return [run(scenario.machine.name, lane) for lane in scenario.lanes]

    proofread(course)
    for name, preset in course.own_presets.items():
        with course.findings.noting(), course.preset_tables[name].placing():
            link = resolve(preset.machine, [], preset)
            Explorer(link, runs_of(link.scenario))
    for lesson in course.own_lessons.values():
        for step in lesson.steps:
            _rehearse(course, lesson, step, runs_of)
    return course.findings


def _rehearse(course: Course, lesson: Lesson, step: Step, runs_of: RunsOf) -> None:
    findings = course.findings
    runs = [runs_of(each.scenario) for each in stagings_of(step)]
    showing = Showing(lesson, step, runs, Writer(course.glossary, ""))
    for token in (token for prose in step.prose for token in prose.of_kind("lookup")):
        if lookup := token.meta.get("lookup"):
            with findings.noting():
                lookup.read(showing.scope, spell)
    for link in step.text.of_kind("link_open"):
        if (address := str(link.attrs["href"])).startswith("?"):
            with findings.noting():
                _check_move(address[1:], link.meta["place"], showing)
    if step.question:
        _check_answers(step.question, showing, findings)
    for facts in showing.facts:
        with findings.noting(), facts.staging.table.placing():
            _check_pointers(Explorer(facts.link, facts.runs, narrow=True), facts.staging, findings)


def _check_move(query: str, place: Place, showing: Showing) -> None:
    try:
        keys = read_pairs(query)
        if keys.keys() - {"t", *PICTURE_KEYS}:
            raise refuse("link", "A link within a step sets t, select, window or view.")
        showing.moved(keys)
    except SettingsError as error:
        raise mistake(place, str(error)) from None


def _check_answers(question: Question, showing: Showing, findings: Findings) -> None:
    with findings.noting():
        right_answer(question, showing.scope)
    for wrong in question.quantity.wrong if question.quantity else ():
        with findings.noting():
            typed = spell(wrong.value.read(showing.scope, number))
            if mark(question, showing.scope, typed).settled:
                findings.add(wrong.value.place, f"This wrong answer, {typed}, is the right one.")


def _check_pointers(explorer: Explorer, staging: Staging, findings: Findings) -> None:
    if not staging.pointers:
        return
    frame = render("frames.html", root="", explorer=explorer, moments=explorer.moments())
    page = BeautifulSoup(f'<div id="stage">{frame}</div><p class="timeline">', "html.parser")
    for pointer in staging.pointers:
        if not page.select_one(pointer.selector):
            cause = f"point: {quoted(pointer.text)} is not in the picture at cycle {explorer.t:,}."
            findings.misses.add(Mistake(pointer.place, cause))
