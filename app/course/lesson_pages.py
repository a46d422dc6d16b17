"""A step of a lesson, and the glossary. An answer is a key of the step's link."""

from fastapi import APIRouter, HTTPException, Request, Response

from app.course.folder import Course
from app.course.glossary import Term
from app.course.lesson import Lesson, Step
from app.course.library import library
from app.course.marking import mark, reveal
from app.course.showing import Showing, Writer, stagings_of
from app.course.staging import PICTURE_KEYS
from app.routes.common import html, layers_of, root, runs_of
from app.scenario.model import VERSION, Layer
from app.scenario.query import write_query
from simcore.settings import quoted, refuse, suggestion

STEP_KEYS = ("v", "t", *PICTURE_KEYS, "answer", "reveal")

router = APIRouter(include_in_schema=False)


@router.get("/lessons/{name}")
async def first_step(request: Request, name: str) -> Response:
    lesson = lesson_or_404(name)
    return await _page(request, lesson, lesson.steps[0])


@router.get("/lessons/{name}/{step}")
async def any_step(request: Request, name: str, step: str) -> Response:
    lesson = lesson_or_404(name)
    return await _page(request, lesson, _step_or_404(lesson, step))


@router.get("/marks/{name}/{step}")
async def marked_question(request: Request, name: str, step: str, answer: str = "") -> Response:
    """The question alone, so that a wrong answer leaves the stage as the student has it."""
    lesson = lesson_or_404(name)
    showing = await show(request, lesson, _step_or_404(lesson, step))
    if not (question := showing.step.question):
        raise HTTPException(404, "This step has no question.")
    showing.verdict = mark(question, showing.scope, answer)
    return html(request, "course/question.html", showing=showing, lesson=lesson, step=showing.step)


@router.get("/glossary")
async def glossary(request: Request) -> Response:
    course = library()
    writer = Writer(course.glossary, root(request))
    terms = sorted(set(course.glossary.values()), key=lambda term: term.anchor)
    taught = _first_uses(course, writer)
    return html(request, "course/glossary.html", terms=terms, writer=writer, taught=taught)


def lesson_or_404(name: str) -> Lesson:
    lessons = library().lessons
    if name.lower() not in lessons:
        raise HTTPException(404, f"There is no lesson {quoted(name)}. {suggestion(name, lessons)}")
    return lessons[name.lower()]


def _step_or_404(lesson: Lesson, name: str) -> Step:
    steps = {each.name: each for each in lesson.steps}
    if name.lower() not in steps:
        raise HTTPException(404, f"There is no step {quoted(name)}. {suggestion(name, steps)}")
    return steps[name.lower()]


async def show(request: Request, lesson: Lesson, step: Step) -> Showing:
    writer = Writer(library().glossary, root(request))
    runs = [await runs_of(request).of(each.scenario) for each in stagings_of(step)]
    return Showing(lesson, step, runs, writer)


def _context(showing: Showing, keys: Layer) -> dict[str, object]:
    """Mark the answer among a link's keys, and apply its cycle and picture to the step's own."""
    question, answer = showing.step.question, {}
    if question and keys.get("reveal", "").strip().lower() == "true":
        showing.verdict, answer = reveal(question, showing.scope), {"reveal": "true"}
    elif question and "answer" in keys:
        showing.verdict = mark(question, showing.scope, keys["answer"])
        answer = {"answer": showing.verdict.given}

    explorer = showing.moved(keys)

    # Without scripts the player's controls are links and a form, which must stay in the lesson.
    kept = {"v": VERSION, **answer, **{key: keys[key] for key in PICTURE_KEYS if key in keys}}
    here = showing.lesson.address(showing.step)
    return {
        "showing": showing,
        "explorer": explorer,
        "moments": explorer.moments(),
        "link_fields": kept,
        "views": {view: f"{here}?{write_query(kept | {'view': view})}" for view in explorer.views},
        "next_lesson": library().lesson_after(showing.lesson),
    }


async def _page(request: Request, lesson: Lesson, step: Step) -> Response:
    keys = {key: value for layer in layers_of(request) for key, value in layer.items()}
    for key in keys.keys() - STEP_KEYS:
        hint = f"{suggestion(key, STEP_KEYS)} Settings are changed in the explorer."
        raise refuse("link", f"A lesson's link takes no key {quoted(key)}. {hint}")
    if (keys.get("v", "").strip() or VERSION) != VERSION:
        raise refuse("v", f"This cyclescope reads links of version {VERSION}. Upgrade it.")
    context = _context(await show(request, lesson, step), keys)
    return html(request, "course/lesson.html", 200, None, **context)


def _first_uses(course: Course, writer: Writer) -> dict[Term, tuple[Lesson, Step]]:
    uses: dict[Term, tuple[Lesson, Step]] = {}
    for lesson in course.lessons.values():
        for step in lesson.steps:
            for term in writer.terms_in([step.text]):
                uses.setdefault(term, (lesson, step))
    return uses
