"""The table view, which every machine has: its stage as rows and columns of text."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

from app.lanes import frames_from
from app.plugin import AnyRun, Picture, Stage
from app.signals import Sheet
from app.timeline import Track
from simcore import Window

TABLE = "table"


class TableLane(NamedTuple):
    lane: int
    drawn: object  # the machine's own scene, for its caption and counters
    sheets: Sequence[Sheet]


@dataclass(frozen=True)
class TableScene:
    lanes: Sequence[TableLane]

    def __iter__(self) -> Iterator[TableLane]:
        return iter(self.lanes)

    def first(self, rows: int, columns: int) -> "TableScene":
        """Keep the top left of each lane's tables."""

        def cut(sheets: Sequence[Sheet], left: int) -> Iterator[Sheet]:
            for sheet in sheets:
                parts = [each._replace(signals=each.signals[:columns]) for each in sheet.parts]
                yield sheet._replace(parts=parts[:left])
                if (left := left - len(parts)) <= 0:
                    return

        lanes = [each._replace(sheets=list(cut(each.sheets, rows))) for each in self.lanes]
        return TableScene(lanes)


def sheets_from(
    stage: Stage[Any],
    runs: Sequence[AnyRun],
    read: Callable[[Any, Any], Sequence[Sheet]],
    start: int,
) -> Iterator[Sequence[Sequence[Sheet]]]:
    """Yield the sheets of all lanes for each cycle. A large machine gives those of its window."""
    lanes = (
        map(partial(read, run), frames_from(run, start, stage.data_window(run))) for run in runs
    )
    return zip(*lanes, strict=True)


class TableStage(Stage[Any]):
    """Stands in for a machine's stage, and adds each cycle's sheets to its scenes."""

    def __init__(self, drawn: Stage[Any], read: Callable[[Any, Any], Sequence[Sheet]]) -> None:
        self.drawn, self._read = drawn, read
        super().__init__(drawn.runs, drawn.picture, drawn.phone, drawn.narrow)

    def read_picture(self, picture: Picture) -> Picture:
        return replace(picture, view=TABLE)

    @property
    def lane_names(self) -> Sequence[str]:
        return self.drawn.lane_names

    @property
    def tracks(self) -> Sequence[Track]:
        return self.drawn.tracks

    def landmarks(self, t: int) -> Sequence[int]:
        return self.drawn.landmarks(t)

    def scenes(self, start: int) -> Iterator[TableScene]:
        shown = self.drawn.shown
        sheets = sheets_from(self, [self.runs[index] for index in shown], self._read, start)
        for scenes, own in zip(self.drawn.scenes(start), sheets, strict=True):
            yield TableScene(list(map(TableLane, shown, scenes, own)))

    def data_window(self, run: AnyRun) -> Window | None:
        return self.drawn.data_window(run)

    def editor_hints(self) -> Mapping[str, str]:
        return self.drawn.editor_hints()
