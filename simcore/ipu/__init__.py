"""One tile of a Graphcore IPU: six workers in a barrel, two pipes, three ports and 39 banks.

>>> run = simulate(kernel="add-ld2xst64", items=96)
>>> run.summary.steady_bytes_per_cycle, run.summary.arrays["C"][:2]
(24.0, (101.0, 103.0))
>>> simulate(kernel="add-ld2x64", place="B:0x60400").summary.fault.kind
'TEXCPT_CONFLICT'
"""

from simcore.ipu.events import Accessed, Event, Exited, Faulted, Issued, Repeated
from simcore.ipu.frame import Frame
from simcore.ipu.machine import IpuRun, simulate

__all__ = [
    "Accessed",
    "Event",
    "Exited",
    "Faulted",
    "Frame",
    "IpuRun",
    "Issued",
    "Repeated",
    "simulate",
]
