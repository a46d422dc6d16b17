"""The checks of a course that need no simulation: settings, terms and links."""

import re
from collections.abc import Collection
from urllib.parse import unquote

from app.course.folder import Course
from app.course.glossary import find_term
from app.course.lookups import BRACED
from app.course.mistakes import Mistake
from app.course.prose import Prose
from app.machines import MACHINES
from app.scenario.layers import resolve
from app.scenario.query import read_query
from simcore.settings import SettingsError, quoted, refuse, suggestion


def proofread(course: Course) -> None:
    """Read all of a course, and add to its findings."""
    for name, preset in course.own_presets.items():
        with course.findings.noting(), course.preset_tables[name].placing():
            resolve(preset.machine, [], preset)
    steps = (step for lesson in course.own_lessons.values() for step in lesson.steps)
    meanings = (term.meaning for term in course.own_terms.values())
    for prose in [*(each for step in steps for each in step.prose), *meanings]:
        _check_terms(prose, course)
        for code in prose.of_kind("code_inline"):
            if BRACED.search(code.content):
                cause = "A lookup between backticks is shown as it is typed."
                course.findings.warnings.add(Mistake(code.meta["place"], cause))
        for link in prose.of_kind("link_open"):
            try:
                _follow(str(link.attrs["href"]), course)
            except SettingsError as error:
                for field, message in error.problems:
                    course.findings.add(link.meta["place"], f"{field}: {message}")


def _check_terms(prose: Prose, course: Course) -> None:
    for token in prose.of_kind("term"):
        if not find_term(course.glossary, token.info):
            nearest = suggestion(token.info, course.glossary)
            hint = nearest if nearest.startswith("Did") else "Explain it in glossary.md."
            cause = f"The glossary has no term {quoted(token.info)}. {hint}"
            course.findings.add(token.meta["place"], cause)


def _follow(address: str, course: Course) -> None:
    """Raise SettingsError if a link to this site leads nowhere."""
    path, _, query = address.partition("#")[0].partition("?")
    if "%7B%7B" in address:
        raise refuse("link", "An address cannot hold a lookup.")
    if path and not re.match(r"/|[a-z]+:", path, re.IGNORECASE):
        raise refuse("link", "Begin an address with https://, /lessons/, /p/ or ?.")
    match unquote(path).lower().rstrip("/").split("/"):
        case "", "p", name:
            _require("preset", name, course.presets)
            preset = course.presets[name]
            resolve(preset.machine, read_query(query), preset)
        case "", name if name in MACHINES and "preset=" not in query:
            resolve(MACHINES[name], read_query(query))
        case "", "lessons", name, *step:
            _require("lesson", name, course.lessons)
            # A lesson with mistakes of its own may have lost all its steps.
            if step and (steps := [each.name for each in course.lessons[name].steps]):
                _require("step", "/".join(step), steps)


def _require(kind: str, name: str, known: Collection[str]) -> None:
    if name not in known:
        raise refuse("link", f"There is no {kind} {quoted(name)}. {suggestion(name, known)}")
