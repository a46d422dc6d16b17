"""What a machine gives the explorer. Player, lanes, links, forms and API do the rest."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic, TypeVar

from app.lanes import PlainScene, frames_from, numbered
from app.quiz.question import Question
from app.signals import Sheet
from app.timeline import Track
from simcore import Run, Window
from simcore.settings import Settings, refuse

AnyRun = Run[Any, Any]
RunT = TypeVar("RunT", bound=AnyRun)


@dataclass(frozen=True)
class Picture:
    """The keys of a link that change what is drawn, and never cause a new run."""

    select: str = ""
    window: str = ""
    view: str = ""


class Stage(Generic[RunT]):
    """The runs of all lanes, ready to be drawn. A machine overrides what it can do better.

    A `narrow` stage has three quarters of the width, beside a lesson. By default it shrinks.
    """

    def __init__(
        self, runs: Sequence[RunT], picture: Picture, phone: bool = False, narrow: bool = False
    ) -> None:
        self.runs, self.phone, self.narrow = runs, phone, narrow
        self.picture = self.read_picture(picture)

    def read_picture(self, picture: Picture) -> Picture:
        """Return the picture in its canonical spelling, or raise SettingsError."""
        if picture.select:
            raise refuse("select", "This machine has nothing to follow.")
        return Picture(view=picture.view)

    @property
    def lane_names(self) -> Sequence[str]:
        return numbered(["lane"] * len(self.runs))

    @property
    def shown(self) -> Sequence[int]:
        """The indices of the lanes that are drawn."""
        return range(len(self.runs))

    @property
    def tracks(self) -> Sequence[Track]:
        """The rows of the timeline, three at most."""
        return list(map(Track, self.lane_names, (run.phases for run in self.runs)))

    def landmarks(self, t: int) -> Sequence[int]:
        """List cycles at which "next event" stops, in order: at least the nearest around `t`."""
        starts = {phase.first for run in self.runs for phase in run.phases}
        return sorted(starts | {run.cycles for run in self.runs})

    def scenes(self, start: int) -> Iterator[Iterable[object]]:
        """Yield what `scene.html` draws in every cycle from `start` on: the shown lanes' scenes."""
        return zip(*(self.lane_scenes(index, start) for index in self.shown), strict=True)

    def lane_scenes(self, index: int, start: int) -> Iterator[object]:
        """Yield a lane's scene for every cycle from `start`, going on past the lane's own end."""
        name, frames = self.lane_names[index], frames_from(self.runs[index], start)
        return (PlainScene(name, frame, t) for t, frame in enumerate(frames, start))

    def frames(self, t: int) -> Sequence[object]:
        """Return each lane's own frame, with the attributes that `frame_type` declares."""
        return [run.frame(t, self.data_window(run)) for run in self.runs]

    def data_window(self, run: RunT) -> Window | None:
        """Choose the part of a large machine that the API and the table view give."""
        return None

    def editor_hints(self) -> Mapping[str, str]:
        """Suggest text for the editor's fields of the alternatives that are not in force."""
        return {}


@dataclass(frozen=True, eq=False)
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
    about_lane: Callable[[Any, int, int], Iterable[Question]]  # from a stage, a lane's index and t
    about_run: Callable[[Any], Iterable[Question]]
    vary: Callable[[Any, int], dict[str, str]]  # the changes that make a variant of settings

    def about_next(self, stage: Stage[Any], t: int) -> Iterator[Question]:
        """Ask about the cycle after frame `t`, of each shown lane that has one."""
        for index in stage.shown:
            if t < stage.runs[index].cycles:
                yield from (replace(each, lane=index) for each in self.about_lane(stage, index, t))


@dataclass(frozen=True)
class Plugin:
    """Its templates live in a folder with its name."""

    name: str
    title: str
    settings: type[Settings]
    simulate: Callable[[Any], AnyRun]
    summary_type: type
    frame_type: type[Any]  # a dataclass: the part of a frame that the API promises
    sheets: Callable[[Any, Any], Sequence[Sheet]]  # a run's frame, for the table view and VCD
    stage: type[Stage[Any]] = Stage
    # The values of `view`, with their labels. "" is the default.
    views: Mapping[str, str] = field(default_factory=lambda: {"": "Machine"})
    # Paths and labels of pages that the machine routes itself. The first take a scenario's query.
    scenario_pages: Mapping[str, str] = field(default_factory=dict)
    pages: Mapping[str, str] = field(default_factory=dict)
    language: Language | None = None
    quiz: Quiz | None = None

    def __reduce__(self) -> tuple[Callable[[str], "Plugin"], tuple[str]]:
        """Travel to another process by name, since it has the same machines."""
        return _registered, (self.name,)


def _registered(name: str) -> Plugin:
    from app.machines import MACHINES  # which imports this module

    return MACHINES[name]
