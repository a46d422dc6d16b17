"""An array of small FPGAs that runs Jacobi iterations on one grid, a block in each node.

>>> run = simulate(model="order", nodes="2x1", order="naive", latency=4)
>>> run.cycles, run.summary.stalls, run.summary.exact
(65, (0, 1), True)
"""

from simcore.stencil.events import (
    Arrived,
    Computed,
    Event,
    Pulsed,
    PulseIgnored,
    PulseLost,
    Read,
    Sent,
    Stalled,
    Started,
    Summed,
    Written,
)
from simcore.stencil.frame import Frame
from simcore.stencil.machine import StencilRun, simulate
from simcore.stencil.words import Place, Word

__all__ = [
    "Arrived",
    "Computed",
    "Event",
    "Frame",
    "Place",
    "PulseIgnored",
    "PulseLost",
    "Pulsed",
    "Read",
    "Sent",
    "Stalled",
    "Started",
    "StencilRun",
    "Summed",
    "Word",
    "Written",
    "simulate",
]
