"""What the lanes of every machine have in common."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import repeat
from typing import Any, TypeVar

from simcore import Run, Window

FrameT = TypeVar("FrameT")


@dataclass(frozen=True)
class PlainScene:
    """One lane in cycle `t`, for a machine whose templates draw straight from its frames."""

    name: str
    frame: Any
    t: int

    @property
    def ended(self) -> bool:
        """Whether `frame` is the last one, left standing while longer lanes go on."""
        return bool(self.t > self.frame.t)


class Once:
    """Lets a batch of frames share markup: `{% call lane.once("name", …) %}`.

    The key must hold all that the body reads and that can change from cycle to cycle.
    """

    def __init__(self) -> None:
        self._drawn: dict[Hashable, str] = {}

    def __call__(self, *key: Hashable, caller: Callable[[], str]) -> str:
        if key not in self._drawn:
            self._drawn[key] = caller()
        return self._drawn[key]


def frames_from(
    run: Run[FrameT, Any], start: int, window: Window | None = None
) -> Iterator[FrameT]:
    """Yield frames without end, since a lane that ends early keeps its last one."""
    for frame in run.frames(min(start, run.cycles), window):
        yield frame
    yield from repeat(frame)


def distinct_names(*namings: Sequence[str]) -> Sequence[str]:
    """Take the first naming that tells all lanes apart, or else number them."""
    distinct = (names for names in namings if len(set(names)) == len(names))
    return next(distinct, None) or numbered(["lane"] * len(namings[0]))


def numbered(names: Sequence[str]) -> list[str]:
    return [f"{name} {number}" for number, name in enumerate(names, start=1)]
