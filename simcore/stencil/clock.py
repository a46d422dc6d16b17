"""A node's own clock, and how it relates to the frames that all nodes share.

A node counts its cycles from 0. Its cycle n is an edge at tick n·τ, and frame t shows every
edge before tick t·1,000,000.
"""

from typing import NamedTuple

from simcore.stencil.words import Whole

NOMINAL = 1_000_000  # ticks in a cycle of an exact clock
NEVER = 2**42  # the cycle of what does not happen; in ticks it still fits 64 bits
TOO_LATE = NEVER // 2  # whatever waits for NEVER comes after this, on any clock


class Clock(NamedTuple):
    tau: int

    def ticks(self, cycle: Whole) -> Whole:
        return cycle * self.tau

    def first_edge_from(self, ticks: Whole) -> Whole:
        return (ticks + (self.tau - 1)) // self.tau

    def first_edge_after(self, ticks: Whole) -> Whole:
        return ticks // self.tau + 1

    def frame_of(self, cycle: Whole) -> Whole:
        return cycle * self.tau // NOMINAL + 1

    def edges_by(self, t: int) -> int:
        """Count the cycles that frame `t` includes."""
        return self.first_edge_from(t * NOMINAL)
