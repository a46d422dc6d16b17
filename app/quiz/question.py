"""A question, and how some are picked. Its words are in the machine's `questions.html`."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from itertools import chain
from typing import Any

from app.labels import exact_number

CHOICES = 4


class Interest(IntEnum):
    DULL = 0  # more of the same
    USUAL = 1
    RARE = 2
    FAULT = 3


@dataclass(frozen=True)
class Question:
    """A `numeric` one needs no choices on paper."""

    topic: str
    answer: str
    choices: Sequence[str] = ()
    facts: Mapping[str, Any] = field(default_factory=dict)
    lane: int = 0
    points_at: str = ""  # a CSS selector, within the lane
    numeric: bool = False
    interest: Interest = Interest.USUAL


def draw(*seed: object) -> int:
    """Return a number that looks random, and is the same in every process and release."""
    return int.from_bytes(hashlib.blake2s(" ".join(map(str, seed)).encode()).digest()[:8])


def among(answer: str, mistakes: Iterable[str]) -> list[str]:
    """Put the answer among the first mistakes that differ from it, in no telling order."""
    choices = list(dict.fromkeys([answer, *mistakes]))[:CHOICES]
    return sorted(choices, key=lambda each: draw(each, *sorted(choices)))


def among_numbers(answer: float, mistakes: Iterable[float]) -> list[str]:
    """Make up with near misses for likely mistakes that happen to be right."""
    near = (answer + 1, answer * 2, answer + 2, answer - 1)
    return among(exact_number(answer), map(exact_number, chain(mistakes, near, (0, 1))))


def pick(questions: Iterable[Question], count: int, *seed: object) -> list[Question]:
    """Take questions on different topics, by interest. Each topic is as likely as another."""
    best: dict[str, Question] = {}
    order = sorted(enumerate(questions), key=lambda each: (-each[1].interest, draw(each[0], *seed)))
    for _, question in order:
        best.setdefault(question.topic, question)
    ranked = sorted(best.values(), key=lambda each: (-each.interest, draw(each.topic, *seed)))
    return ranked[:count]
