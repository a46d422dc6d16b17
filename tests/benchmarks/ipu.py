"""The IPU tile's speed and memory against their targets. `scripts/bench` runs this."""

import pickle
import sys
import time
from statistics import median

import numpy as np

from simcore.ipu import simulate
from simcore.ipu.barrel import MAX_CYCLES
from simcore.ipu.kernels import kernel_source
from simcore.ipu.settings import MAX_ITEMS
from tests.benchmarks.measuring import VERSIONS, report, seconds, slowest_ms, with_megabytes

REPEATS = 3
FRAMES = 100

# The bundled kernel at its largest, starting over instead of leaving.
FASTEST_ADD = "again:\n" + kernel_source("add-ld2xst64", MAX_ITEMS).replace(
    "exitz $mzero", "bri again"
)

# The worst for seeking: the slowest arithmetic, and every bank of data rewritten between any two
# checkpoints, so that they share nothing.
EVERY_BANK = """\
.array A, 0x50000, f16, 311296, 1
  ldconst $a0, 0x3C003C00
  { setzi $m3, 2048 ; uput $TAS, $a0 }
  mov $a1, $a0
  mov $a2:3, $a0:1
again:
  setzi $m2, A
  add $m1, $m1, 8
  and $m1, $m1, 0xFF8
.align 8
  { rpt 38, 1 ; fnop }
  { ld64 $a4:5, $m1, $m2, 0 ; f16v4mix $a6:7, $a0:1, $a4:5 }
  { st64step $a2:3, $m1, $m2+=, $m3 ; f16v4mix $a2:3, $a0:1, $a4:5 }
  bri again
"""


def measure(program, clock):
    """Yield (what, figure, target, whether it is met)."""
    # As the server holds it, having had it from another process.
    run, held = with_megabytes(pickle.loads, pickle.dumps(simulate(program=program)))
    assert (run.cycles, run.summary.fault.kind) == (MAX_CYCLES, "CYCLE_LIMIT")
    if program is FASTEST_ADD:
        a, b, c = (np.array(run.summary.arrays[name]) for name in "ABC")
        assert np.array_equal(c, a + b)

    rate = run.cycles / median(
        seconds(simulate, program=program, clock=clock) for _ in range(REPEATS)
    )
    met = rate >= 300_000 or program is not FASTEST_ADD
    yield "cycles a second", f"{rate:,.0f}", "at least 300,000 on the add", met

    def look(t):
        frame = run.frame(t)
        return frame.events, frame.registers

    # A checkpoint's own cycle is the furthest from the one before, and they lie on powers of two.
    random = np.random.default_rng(0)
    cycles = [*random.integers(0, run.cycles, FRAMES - 20).tolist(), *range(0, 20 << 15, 1 << 15)]
    slowest = slowest_ms(look, cycles, clock=clock)
    yield f"ms, slowest of {FRAMES} frames", f"{slowest:.0f}", "under 50", slowest < 50
    yield "MB held after the run", f"{held:.0f}", "under 100", held < 100


def main(*flags):
    """`--cpu` counts processor time, for a machine that is busy with other work."""
    clock = time.process_time if "--cpu" in flags else time.perf_counter
    print(VERSIONS)
    print(f"An IPU tile with six workers, for {MAX_CYCLES:,} cycles\n")
    programs = {"fastest add": FASTEST_ADD, "every bank": EVERY_BANK}
    return 0 if report({name: measure(each, clock) for name, each in programs.items()}) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
