"""Mark an answer to a step's question."""

import math
import re
from dataclasses import dataclass
from typing import Literal

from app.course.lookups import Scope
from app.course.mistakes import mistake
from app.course.prose import Prose
from app.course.questions import Number, Quantity, Question
from app.course.values import NoValueError, number, spell

MAX_ANSWER = 60

_DECIMAL = re.compile(r"[+-]?([1-9]\d{0,2}([, ]\d{3})+|\d+|(?=\.\d))(\.\d*)?(e[+-]?\d{1,3})?", re.A)
_HEX = re.compile(r"0x[0-9a-f]+")


@dataclass(frozen=True)
class Verdict:
    """`given` is what was typed, or the number of a choice, counted from 1."""

    kind: Literal["right", "shown", "wrong", "unread"]
    given: str
    why: Prose | None = None

    @property
    def settled(self) -> bool:
        return self.kind in ("right", "shown")


def mark(question: Question, scope: Scope, given: str) -> Verdict:
    given = given.strip()
    if question.quantity:
        return _mark_number(question.quantity, scope, given)
    choices = {str(at): each for at, each in enumerate(question.choices, start=1)}
    if given not in choices:
        return Verdict("unread", given)
    right = given == right_answer(question, scope)
    return Verdict("right" if right else "wrong", given, choices[given].why)


def reveal(question: Question, scope: Scope) -> Verdict:
    answer = right_answer(question, scope)
    reasoned = question.quantity.right if question.quantity else question.choices[int(answer) - 1]
    return Verdict("shown", answer, reasoned.why)


def right_answer(question: Question, scope: Scope) -> str:
    if question.quantity:
        return spell(question.quantity.right.value.read(scope, _finite))
    holds = [each.right.read(scope, _truth) for each in question.choices]
    if holds.count(True) != 1:
        cause = f"Exactly one choice must be right, and here {holds.count(True)} are."
        raise mistake(question.place, cause)
    return str(holds.index(True) + 1)


def read_number(text: str, unit: str = "") -> float | None:
    """Read a number as people type it. A comma must part thousands, so 0,5 is never guessed at."""
    text = " ".join(text.lower().replace("−", "-").split())
    text = text.removesuffix(unit.lower()).removesuffix(unit.lower().removesuffix("s")).strip()
    if len(text) > MAX_ANSWER:
        return None
    if _HEX.fullmatch(text):
        return int(text, 16)
    return float(re.sub("[, ]", "", text)) if _DECIMAL.fullmatch(text) else None


def _mark_number(quantity: Quantity, scope: Scope, given: str) -> Verdict:
    if (typed := read_number(given, quantity.unit)) is None:
        return Verdict("unread", given)

    def meets(expected: Number) -> bool:
        value = expected.value.read(scope, _finite)
        near = math.isclose(typed, value, rel_tol=1e-12, abs_tol=quantity.within * (1 + 1e-9))
        return near or typed == read_number(spell(value))

    if meets(quantity.right):
        return Verdict("right", given, quantity.right.why)
    foreseen = (each.why for each in quantity.wrong if meets(each))
    return Verdict("wrong", given, next(foreseen, quantity.otherwise))


def _finite(value: object) -> float:
    if not math.isfinite(found := number(value)):
        raise NoValueError(f"An answer must be a finite number, not {spell(found)}.")
    return found


def _truth(value: object) -> bool:
    if not isinstance(value, bool):
        raise NoValueError("right must come out as true or false. Compare with ==, < or >.")
    return value
