"""Where each beat's words come from, and how many cycles the array waits for them."""

from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from simcore.systolic.dataflow import MatrixName
from simcore.systolic.feed import Edge, Feed
from simcore.systolic.memory import BUBBLE, Memory, Tags
from simcore.systolic.settings import SystolicSettings

Counts = NDArray[np.int64]
Source = Literal["external", "buffer"]


class Delivery(NamedTuple):
    """One word on its way to the edge of the array."""

    tag: int
    edge: Edge
    line: int  # the row or column that it enters
    source: Source
    cycle: int  # in which it is read


class Timetable:
    """Counts are indexed [beat, operand], with A before B."""

    def __init__(self, settings: SystolicSettings, memory: Memory, feed: Feed) -> None:
        flow = settings.mapping.flow
        self._feed = feed
        self.rates: dict[Source, int] = {"external": settings.bandwidth, "buffer": settings.ports}
        edges: dict[MatrixName, Edge] = {flow.moves_right: "left", flow.enters_top: "top"}
        self._edges = [edges["A"], edges["B"]]
        # By tag, the beat in which a word goes into the buffer.
        size = memory.words.size if settings.buffered else 0
        self._buffered_in = np.full(size, feed.beats + 1, np.int32)
        self._is_external = {
            edge: self._external(feed.operands(edge), buffered=name in settings.buffered)
            for name, edge in edges.items()
        }
        self.injected = np.stack([(feed.operands(e) > 0).sum(axis=1) for e in self._edges], 1)
        self.external = np.stack([self._is_external[e].sum(axis=1) for e in self._edges], 1)
        self.words: dict[Source, Counts] = {
            "external": self.external.sum(axis=1),
            "buffer": (self.injected - self.external).sum(axis=1),
        }
        lengths = np.maximum(self.cycles_for("external"), self.cycles_for("buffer"))
        lengths[0] = 0
        # The array is frozen while it waits, and moves in the last cycle of each beat.
        self.cycle_of: Counts = np.cumsum(lengths)
        self.cycles = int(self.cycle_of[-1])
        self._injected_by = np.cumsum(self.injected, axis=0)
        self._external_by = np.cumsum(self.external, axis=0)

    @property
    def nbytes(self) -> int:
        masks = sum(mask.nbytes for mask in self._is_external.values())
        return (
            self._buffered_in.nbytes + masks + 4 * self.injected.nbytes + 3 * self.cycle_of.nbytes
        )

    def cycles_for(self, source: Source) -> Counts:
        """Return, for every beat, the cycles that one source needs to deliver its words."""
        words, rate = self.words[source], self.rates[source]
        return np.maximum(1, -(-words // rate)) if rate else np.ones_like(words)

    def beats_by(self, cycle: int) -> int:
        """Return how many times the array has moved after `cycle` cycles."""
        return int(np.searchsorted(self.cycle_of, cycle, side="right")) - 1

    def injections_by(self, cycle: int) -> tuple[int, int]:
        a, b = self._injected_by[self.beats_by(cycle)].tolist()
        return a, b

    def external_reads_by(self, cycle: int) -> tuple[int, int]:
        beat = self.beats_by(cycle)
        a, b = self._external_by[beat].tolist()
        if waited := cycle - int(self.cycle_of[beat]):
            next_a, next_b = self.external[beat + 1].tolist()
            read = min(next_a + next_b, waited * self.rates["external"] or next_a + next_b)
            a, b = a + min(read, next_a), b + max(0, read - next_a)
        return a, b

    def buffered_by(self, cycle: int) -> NDArray[np.bool_]:
        """Mark, by tag, the words in the buffer. Each counts from the beat that first uses it."""
        return self._buffered_in <= self.beats_by(cycle)

    def source(self, beat: int, edge: Edge, line: int) -> Source:
        return "external" if self._is_external[edge][beat, line] else "buffer"

    def deliveries(self, beat: int) -> list[Delivery]:
        """List a beat's words in the order in which they are read: A first, then B."""
        first_cycle = int(self.cycle_of[beat - 1]) + 1
        taken = dict.fromkeys(self.rates, 0)
        found = []
        for edge in self._edges:
            tags = self._feed.operands(edge)[beat]
            for line in np.flatnonzero(tags).tolist():
                source = self.source(beat, edge, line)
                wait = taken[source] // self.rates[source] if self.rates[source] else 0
                taken[source] += 1
                found.append(Delivery(int(tags[line]), edge, line, source, first_cycle + wait))
        return found

    def _external(self, tags: Tags, buffered: bool) -> NDArray[np.bool_]:
        """Mark the injections that read memory: all, or with a buffer each word's first."""
        external: NDArray[np.bool_] = tags != BUBBLE
        if buffered:
            # A word always enters at the same line, so never twice in one beat.
            beats = np.indices(tags.shape, np.int32)[0]
            np.minimum.at(self._buffered_in, tags.ravel(), beats.ravel())
            external &= self._buffered_in[tags] == beats
        return external
