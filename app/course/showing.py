"""One step with its runs: all that the lesson's page shows."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from markupsafe import Markup

from app.course.facts import Facts
from app.course.glossary import Glossary, Term, find_term
from app.course.lesson import Lesson, Step
from app.course.lookups import Scope
from app.course.marking import Verdict
from app.course.prose import Prose
from app.course.staging import PICTURE_KEYS, Staging
from app.explorer import Explorer
from app.plugin import AnyRun
from app.scenario.layers import whole_number
from app.scenario.model import Layer, Link


def stagings_of(step: Step) -> list[Staging]:
    then = step.question.then if step.question else None
    return [step.stage, then] if then else [step.stage]


@dataclass(frozen=True)
class Writer:
    """Turns prose into HTML for the templates."""

    glossary: Glossary
    root: str

    def meaning(self, term: Term) -> Markup:
        return term.meaning.html({}, self._link, self.root)

    def lesson_text(self, prose: Prose, scope: Scope, inline: bool) -> Markup:
        return prose.html(scope, self._button, self.root, inline)

    def terms_in(self, proses: Sequence[Prose]) -> list[Term]:
        tokens = (token for prose in proses for token in prose.of_kind("term"))
        return list(dict.fromkeys(self._term(token.info) for token in tokens))

    def _term(self, name: str) -> Term:
        term = find_term(self.glossary, name)
        assert term, "A course is proofread before it is served."
        return term

    def _button(self, name: str, words: str) -> str:
        button = Markup('<button type="button" class="term" popovertarget="term-{}">{}</button>')
        return button.format(self._term(name).anchor, words)

    def _link(self, name: str, words: str) -> str:
        link = Markup('<a href="{}/glossary#{}">{}</a>')
        return link.format(self.root, self._term(name).anchor, words)


class Showing:
    """`runs` holds those of each of the step's stagings."""

    def __init__(
        self, lesson: Lesson, step: Step, runs: Sequence[Sequence[AnyRun]], writer: Writer
    ) -> None:
        self.lesson, self.step, self.writer = lesson, step, writer
        self.number = [each.name for each in lesson.steps].index(step.name) + 1
        self.facts = [
            Facts(staging, each, lambda: self.scope)
            for staging, each in zip(stagings_of(step), runs, strict=True)
        ]
        self.verdict: Verdict | None = None

    @cached_property
    def scope(self) -> Scope:
        own, *then = self.facts
        return {**own.scope, "then": then[0].scope} if then else own.scope

    @property
    def on_stage(self) -> Facts:
        return self.facts[-1 if self.verdict and self.verdict.settled else 0]

    @cached_property
    def explorer(self) -> Explorer:
        """The picture that the author chose."""
        with self.on_stage.staging.table.placing():
            return Explorer(self.on_stage.link, self.on_stage.runs, narrow=True)

    def moved(self, keys: Layer) -> Explorer:
        """Apply the cycle and the picture among a link's keys to the author's."""
        own = self.on_stage.link
        picture = replace(own.picture, **{key: keys[key] for key in PICTURE_KEYS if key in keys})
        link = Link(own.scenario, whole_number("t", keys.get("t") or str(own.t)), picture)
        return self.explorer if link == own else Explorer(link, self.on_stage.runs, narrow=True)

    @property
    def selector(self) -> str:
        return ", ".join(each.selector for each in self.on_stage.staging.pointers)

    @property
    def plays_into_cycle(self) -> bool:
        """An answer that moves the stage on by one cycle is worth seeing in motion."""
        own, shown = self.facts[0].link, self.on_stage.link
        return replace(own, t=own.t + 1) == shown

    @property
    def previous(self) -> Step | None:
        return self.lesson.steps[self.number - 2] if self.number > 1 else None

    @property
    def following(self) -> Step | None:
        return next(iter(self.lesson.steps[self.number :]), None)

    @property
    def terms(self) -> list[Term]:
        return self.writer.terms_in(self.step.prose)

    def html(self, prose: Prose, inline: bool = False) -> Markup:
        return self.writer.lesson_text(prose, self.scope, inline)
