"""What the lanes of every machine have in common."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import repeat
from typing import Any, TypeVar, cast

from simcore import Run, Window

T = TypeVar("T")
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
    """Lets a lane's frames share markup, with `{% call lane.once("name", …) %}`, or any result.

    The keys after the name must hold all that the body reads and that can change from cycle to
    cycle. Only the latest result of each name is kept.
    """

    def __init__(self) -> None:
        self._drawn: dict[Hashable, tuple[tuple[object, ...], Any]] = {}

    def __call__(self, name: Hashable, *keys: object, caller: Callable[[], T]) -> T:
        if name not in self._drawn or self._drawn[name][0] != keys:
            self._drawn[name] = keys, caller()
        return cast(T, self._drawn[name][1])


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
