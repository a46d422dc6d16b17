"""The checks of a course that need no simulation: settings, terms and links."""

from urllib.parse import unquote, urlsplit

from app.course.folder import Course
from app.course.glossary import find_term
from app.course.lookups import BRACED
from app.course.mistakes import Mistake, Place
from app.course.prose import Prose
from app.scenario.layers import resolve
from simcore.settings import quoted, suggestion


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
            _check_link(str(link.attrs["href"]), link.meta["place"], course)


def _check_terms(prose: Prose, course: Course) -> None:
    for token in prose.of_kind("term"):
        if not find_term(course.glossary, token.info):
            nearest = suggestion(token.info, course.glossary)
            hint = nearest if nearest.startswith("Did") else "Explain it in glossary.md."
            cause = f"The glossary has no term {quoted(token.info)}. {hint}"
            course.findings.add(token.meta["place"], cause)


def _check_link(address: str, place: Place, course: Course) -> None:
    if "%7B%7B" in address:
        course.findings.add(place, "A link's address cannot hold a lookup.")
    if not address.startswith(("/p/", "/lessons/")):
        return
    kind, name, step, *_ = [*unquote(urlsplit(address).path).lower().split("/")[1:], ""]
    known = course.presets if kind == "p" else course.lessons
    if name not in known:
        noun = "preset" if kind == "p" else "lesson"
        course.findings.add(place, f"There is no {noun} {quoted(name)}. {suggestion(name, known)}")
    elif kind == "lessons" and step:
        steps = [each.name for each in course.lessons[name].steps]
        # A lesson with mistakes of its own may have lost steps.
        if steps and step not in steps:
            course.findings.add(
                place, f"There is no step {quoted(step)}. {suggestion(step, steps)}"
            )
