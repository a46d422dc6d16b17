"""What a machine gives the explorer. Player, lanes, links, forms and API do the rest."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from app.quiz.question import Question
from app.signals import Sheet
from app.timeline import Track
from simcore import Run
from simcore.settings import Settings

AnyRun = Run[Any, Any]


@dataclass(frozen=True)
class Picture:
    """The keys of a link that change what is drawn, and never cause a new run."""

    select: str = ""
    window: str = ""
    view: str = ""


class Stage(Protocol):
    """The runs of all lanes, ready to be drawn. Building one checks the picture."""

    @property
    def picture(self) -> Picture:
        """The picture in its canonical spelling."""

    @property
    def lane_names(self) -> Sequence[str]:
        """A short name for each lane."""

    @property
    def tracks(self) -> Sequence[Track]:
        """The rows of the timeline, three at most."""

    def landmarks(self, t: int) -> Sequence[int]:
        """List cycles at which "next event" stops, in order: at least the nearest around `t`."""

    def scenes(self, start: int) -> Iterator[object]:
        """Yield what the machine's `scene.html` draws, for every cycle from `start` on."""

    def frames(self, t: int) -> Sequence[object]:
        """Return each lane's own frame, with the attributes that `frame_type` declares."""

    def editor_hints(self) -> Mapping[str, str]:
        """Suggest text for the editor's fields of the alternatives that are not in force."""


@dataclass(frozen=True)
class Language:
    """A setting that holds source. A problem that starts "Line 3, column 5:" is marked there."""

    key: str
    suffixes: tuple[str, ...]  # of the files that the command line takes as this setting
    colours: Sequence[tuple[str, str]]  # a class, and a pattern that Python and JavaScript share
    glossary: Mapping[str, str]


@dataclass(frozen=True)
class Quiz:
    """What can be asked about a machine. The words are in its `questions.html`."""

    picture: Callable[[Picture], Picture]  # the nearest that tells nothing of later cycles
    about_next: Callable[[Any, int], Iterable[Question]]  # from a stage and the frame on show
    about_run: Callable[[Any], Iterable[Question]]
    vary: Callable[[Any, int], dict[str, str]]  # the changes that make a variant of settings


@dataclass(frozen=True)
class Plugin:
    """Its templates live in a folder with its name."""

    name: str
    title: str
    settings: type[Settings]
    simulate: Callable[[Any], AnyRun]
    stage: Callable[[Sequence[Any], Picture, bool], Stage]  # from runs, picture and "on a phone"
    summary_type: type
    frame_type: type[Any]  # a dataclass: the part of a frame that the API promises
    sheets: Callable[[Any, Any], Sequence[Sheet]]  # a run's frame, for the table view and VCD
    views: Mapping[str, str]  # the values of `view`, with their labels; "" is the default
    # Paths and labels of pages that the machine routes itself. The first take a scenario's query.
    scenario_pages: Mapping[str, str] = field(default_factory=dict)
    pages: Mapping[str, str] = field(default_factory=dict)
    language: Language | None = None
    # The stage laid out for three quarters of the width, beside a lesson. Without it, it shrinks.
    narrow_stage: Callable[[Sequence[Any], Picture, bool], Stage] | None = None
    quiz: Quiz | None = None

    def __reduce__(self) -> tuple[Callable[[str], "Plugin"], tuple[str]]:
        """Travel to another process by name, since it has the same machines."""
        return _registered, (self.name,)


def _registered(name: str) -> Plugin:
    from app.machines import MACHINES  # which imports this module

    return MACHINES[name]
