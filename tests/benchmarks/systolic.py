"""The systolic array's speed and memory against their targets. `scripts/bench` runs this."""

import platform
import subprocess
import sys
import time
import tracemalloc
from statistics import median

import numpy as np

from app.text_table import table
from simcore.systolic import simulate
from tests.benchmarks.scalesim import run_scalesim

SIZE, SIDE = 256, 32
REPEATS = 7


def seconds(work, *arguments, **options):
    start = time.perf_counter()
    work(*arguments, **options)
    return time.perf_counter() - start


def bare_loop(cycles):
    """Shift two planes, multiply and add: no tags, control, counters or checkpoints."""
    a, b, sums = np.zeros((3, SIDE, SIDE), np.int32)
    edge = np.ones((cycles, SIDE), np.int32)
    for words in edge:
        a[:, 1:] = a[:, :-1]
        a[:, 0] = words
        b[1:] = b[:-1]
        b[0] = words
        sums += a * b


def command_seconds(*arguments):
    command = [sys.executable, "-m", "app", *arguments]
    runs = (seconds(subprocess.run, command, check=True, capture_output=True) for _ in range(5))
    return median(runs)


def measure(dataflow, peer):
    """Yield (what, figure, target, whether it is met)."""
    settings = {"m": SIZE, "n": SIZE, "k": SIZE, "rows": SIDE, "cols": SIDE, "dataflow": dataflow}
    tracemalloc.start()
    run = simulate(**settings)
    held = tracemalloc.get_traced_memory()[0] / 1e6
    tracemalloc.stop()
    assert np.array_equal(run.frame(run.cycles).overview.results, run.a @ run.b)

    # In turns, so that both meet the same noise.
    pairs = [
        (seconds(simulate, **settings), seconds(bare_loop, run.cycles)) for _ in range(REPEATS)
    ]
    ours, bare = map(median, zip(*pairs, strict=True))
    yield "cycles a second, stepped with values", f"{run.cycles / ours:,.0f}", "", True
    yield "cycles a second, bare numpy loop", f"{run.cycles / bare:,.0f}", "", True
    yield "times the bare loop's time", f"{ours / bare:.1f}", "at most 4", ours <= 4 * bare
    if peer:
        theirs, their_cycles = run_scalesim(peer, SIZE, SIDE, dataflow)
        assert their_cycles == run.cycles - 1
        whole = command_seconds("run", "systolic", *(f"{k}={v}" for k, v in settings.items()))
        yield "seconds, cyclescope run", f"{whole:.2f}", "", True
        yield "seconds, SCALE-Sim 3.0.0", f"{theirs:.1f}", "", True
        yield (
            "times faster than SCALE-Sim",
            f"{theirs / whole:.1f}",
            "at least 5",
            theirs >= 5 * whole,
        )
    cycles = np.random.default_rng(0).integers(0, run.cycles + 1, 200).tolist()
    slowest = 1000 * max(min(seconds(run.frame, t) for _ in range(3)) for t in cycles)
    yield "ms for the slowest of 200 frames", f"{slowest:.0f}", "under 50", slowest < 50
    yield "MB held after the run", f"{held:.0f}", "under 100", held < 100


def main(peer=None):
    print(f"Python {platform.python_version()}, numpy {np.__version__}, {platform.machine()}")
    print(f"A {SIZE}×{SIZE}×{SIZE} product on {SIDE}×{SIDE}\n")
    rows, met = [["", "os", "ws", "is", "target", ""]], []
    for figures in zip(*(list(measure(each, peer)) for each in ("os", "ws", "is")), strict=True):
        labels, values, targets, meets = zip(*figures, strict=True)
        met.append(all(meets))
        rows.append([labels[0], *values, targets[0], "" if met[-1] else "MISSED"])
    print(table(rows))
    resnet = command_seconds("workload", "resnet-50", "rows=32", "cols=32", "--json")
    met.append(resnet < 1)
    print(f"\nResNet-50, three dataflows, with start-up: {resnet:.2f} s (target: under 1)")
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
