"""The base of every machine's settings, and errors that name the setting at fault."""

import difflib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, ClassVar, Literal, NamedTuple, Self, get_args, get_origin

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator
from pydantic.fields import FieldInfo
from pydantic_core import ErrorDetails

MAX_LINE = 10_000  # characters in a setting that is typed on one line
LIGHT_SECONDS = 0.04


class Problem(NamedTuple):
    field: str
    message: str


class SettingsError(ValueError):
    """Settings that cannot be run. `problems` pairs each field at fault with a message."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(f"{field}: {message}" for field, message in self.problems)


def refuse(field: str, message: str) -> SettingsError:
    return SettingsError(Problem(field, message))


def quoted(value: object) -> str:
    """Quote what someone typed, cut short enough for a message."""
    text = " ".join(str(value).split())
    return f"“{text[:30]}…”" if len(text) > 31 else f"“{text}”"


def listed(words: Iterable[str], conjunction: str = "or") -> str:
    *most, last = words
    return f"{', '.join(most)} {conjunction} {last}" if most else last


def suggestion(word: str, known: Iterable[str]) -> str:
    """Name the nearest known word, or all of them where none is near."""
    known = list(known)
    nearest = difflib.get_close_matches(word[:40].lower(), known, n=1)
    return f"Did you mean {nearest[0]}?" if nearest else f"Choose from {listed(known)}."


@dataclass(frozen=True)
class Declaration:
    """One setting, as forms, links, help and the manual need to know it."""

    key: str
    label: str
    help: str
    default: str
    choices: tuple[str, ...]
    bounds: tuple[int, int] | None
    section: str = ""  # the editor's heading for it
    form: str = "text"  # what it takes, if neither a choice nor a whole number
    example: str = ""  # shown in an empty field
    one_line: bool = False

    @property
    def accepts(self) -> str:
        if self.bounds:
            return f"a whole number from {self.bounds[0]:,} to {self.bounds[1]:,}"
        return listed(self.choices) if self.choices else self.form


def setting(
    default: object,
    label: str,
    help: str,
    bounds: tuple[int, int] | None = None,
    **presentation: str | bool,
) -> Any:
    """Declare a field. `presentation` takes the optional attributes of a Declaration."""
    low, high = bounds or (None, None)
    extra: dict[str, Any] = presentation
    return Field(default, ge=low, le=high, title=label, description=help, json_schema_extra=extra)


class Settings(BaseModel):
    """Flat, frozen and valid. A subclass declares each setting once, as a field."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    # Named groups of keys that exclude each other. The first is the one in force by default.
    alternatives: ClassVar[Mapping[str, tuple[str, ...]]] = {}

    @classmethod
    def parse(cls, values: Mapping[str, object]) -> Self:
        """Build settings from text or Python values, or raise SettingsError."""
        cls.group_of(values)
        for key, each in cls.declarations().items():
            if each.one_line and isinstance(text := values.get(key), str) and len(text) > MAX_LINE:
                raise refuse(key, f"That is {len(text):,} characters; the limit is {MAX_LINE:,}.")
        try:
            return cls.model_validate(values)
        except ValidationError as error:
            problems = [each for detail in error.errors() for each in cls._explain(detail)]
            raise SettingsError(*problems) from None

    @classmethod
    @cache
    def declarations(cls) -> Mapping[str, Declaration]:
        defaults = cls.model_construct().model_dump(mode="json")
        return {key: _declare(key, each, defaults[key]) for key, each in cls.model_fields.items()}

    @classmethod
    def group_of(cls, keys: Iterable[str]) -> str | None:
        """Name the alternative that `keys` draw on. Drawing on two is an error."""
        given = set(keys)
        used = {
            name: [key for key in group if key in given]
            for name, group in cls.alternatives.items()
            if given.intersection(group)
        }
        if len(used) > 1:
            described = [f"{name} ({', '.join(group)})" for name, group in used.items()]
            message = f"Give {listed(described)}, not both."
            raise refuse(next(iter(used.values()))[0], message)
        return next(iter(used), None)

    @classmethod
    def group_in_force(cls, keys: Iterable[str]) -> str | None:
        return cls.group_of(keys) or next(iter(cls.alternatives), None)

    @classmethod
    def check_together(cls, lanes: Sequence[Self]) -> None:
        """Raise SettingsError if lanes that can each be run are too much side by side."""

    def spelled(self) -> dict[str, str]:
        """Spell the settings that differ from their defaults, as a link does."""
        changed = self.model_dump(mode="json", exclude_defaults=True)
        return {key: _spell(value) for key, value in changed.items()}

    @property
    def seconds(self) -> float:
        """Guess how long the run takes to simulate, to tell light runs from heavy ones."""
        raise NotImplementedError

    @property
    def is_light(self) -> bool:
        return self.seconds < LIGHT_SECONDS

    @property
    def is_large(self) -> bool:
        """Whether the run is slow to seek in, or to send from one process to another."""
        return False

    @model_validator(mode="before")
    @classmethod
    def _ignore_case_and_spaces(cls, values: Any) -> Any:
        if not isinstance(values, Mapping):
            return values
        choices = {key for key, each in cls.declarations().items() if each.choices}
        return {
            key: value.strip().lower() if key in choices and isinstance(value, str) else value
            for key, value in values.items()
        }

    @classmethod
    def _explain(cls, detail: ErrorDetails) -> tuple[Problem, ...]:
        cause = detail.get("ctx", {}).get("error")
        if isinstance(cause, SettingsError):
            return cause.problems
        key = str(detail["loc"][0])
        if cause:
            message = str(cause)
        elif key not in cls.model_fields:
            message = f"There is no setting {quoted(key)}. {suggestion(key, cls.model_fields)}"
        else:
            message = f"Expected {cls.declarations()[key].accepts}, not {quoted(detail['input'])}."
        return (Problem(key, message),)


def _declare(key: str, field: FieldInfo, default: object) -> Declaration:
    low = [rule.ge for rule in field.metadata if hasattr(rule, "ge")]
    high = [rule.le for rule in field.metadata if hasattr(rule, "le")]
    extra: Any = field.json_schema_extra or {}
    return Declaration(
        key=key,
        label=field.title or key,
        help=field.description or "",
        default=_spell(default),
        choices=_choices(field),
        bounds=(low[0], high[0]) if low else None,
        **extra,
    )


def _choices(field: FieldInfo) -> tuple[str, ...]:
    if field.annotation is bool:
        return ("false", "true")
    return get_args(field.annotation) if get_origin(field.annotation) is Literal else ()


def _spell(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else str(value)
