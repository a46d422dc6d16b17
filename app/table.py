"""The table view, which every machine has: its stage as rows and columns of text."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from app.plugin import AnyRun, Stage
from app.signals import Sheet, frames_from
from app.timeline import Track

TABLE = "table"


@dataclass(frozen=True)
class TableScene:
    drawn: object  # the machine's own scene, for its captions and counters
    sheets: Sequence[Sequence[Sheet]]  # by lane

    def first(self, rows: int, columns: int) -> "TableScene":
        """Keep the top left of each lane's tables."""

        def cut(sheets: Sequence[Sheet], left: int) -> Iterator[Sheet]:
            for sheet in sheets:
                parts = [each._replace(signals=each.signals[:columns]) for each in sheet.parts]
                yield sheet._replace(parts=parts[:left])
                if (left := left - len(parts)) <= 0:
                    return

        return replace(self, sheets=[list(cut(lane, rows)) for lane in self.sheets])


def sheets_from(
    stage: Stage, runs: Sequence[AnyRun], read: Callable[[Any, Any], Sequence[Sheet]], start: int
) -> Iterator[Sequence[Sequence[Sheet]]]:
    """Yield the sheets of all lanes for each cycle. A large machine gives those of its window."""
    windows = [getattr(frame, "window", None) for frame in stage.frames(0)]
    lanes = (
        map(partial(read, run), frames_from(run, start, window))
        for run, window in zip(runs, windows, strict=True)
    )
    return zip(*lanes, strict=True)


class TableStage:
    """Stands in for a machine's stage, and adds each cycle's sheets to its scenes."""

    def __init__(
        self, drawn: Stage, runs: Sequence[AnyRun], read: Callable[[Any, Any], Sequence[Sheet]]
    ) -> None:
        self.drawn, self._runs, self._read = drawn, runs, read
        self.picture = replace(drawn.picture, view=TABLE)

    @property
    def lane_names(self) -> Sequence[str]:
        return self.drawn.lane_names

    @property
    def tracks(self) -> Sequence[Track]:
        return self.drawn.tracks

    def landmarks(self, t: int) -> Sequence[int]:
        return self.drawn.landmarks(t)

    def scenes(self, start: int) -> Iterator[TableScene]:
        sheets = sheets_from(self.drawn, self._runs, self._read, start)
        return map(TableScene, self.drawn.scenes(start), sheets)

    def frames(self, t: int) -> Sequence[object]:
        return self.drawn.frames(t)

    def editor_hints(self) -> Mapping[str, str]:
        return self.drawn.editor_hints()
