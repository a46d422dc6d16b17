"""The stencil array's speed and memory against their targets. `scripts/bench` runs this."""

import sys
import tracemalloc
from statistics import median

import numpy as np

from app.explorer import Explorer
from app.scenario.links import read_link
from app.stencil.plugin import STENCIL
from app.templating import render
from app.text_table import table
from simcore.stencil import simulate
from tests.benchmarks.systolic import seconds

REAL_MACHINE = {"nodes": "10x10", "block": "128x64", "iterations": "10"}
CLOCKS = {
    "one clock": "0",
    "100 clocks": ",".join(map(str, np.random.default_rng(0).integers(-50, 51, 100))),
}


def draw(explorer, t):
    explorer.t = t
    render("frames.html", root="", explorer=explorer, moments=explorer.moments())


def measure(ppm):
    """Yield (what, figure, target, whether it is met)."""
    settings = REAL_MACHINE | {"ppm": ppm}
    tracemalloc.start()
    run = simulate(**settings)
    held = tracemalloc.get_traced_memory()[0] / 1e6
    tracemalloc.stop()
    assert run.summary.exact
    rate = 100 * run.cycles / median(seconds(simulate, **settings) for _ in range(5)) / 1e6
    yield "million node-cycles a second, with values", f"{rate:.0f}", "at least 10", rate >= 10
    explorer = Explorer(read_link(STENCIL, [settings]), [run])
    cycles = np.random.default_rng(0).integers(0, run.cycles + 1, 60).tolist()
    rounds = [[seconds(draw, explorer, t) for t in cycles] for _ in range(3)]
    slowest = 1000 * max(map(min, *rounds))
    yield "ms, slowest of 60 frames, drawn as HTML", f"{slowest:.0f}", "under 100", slowest < 100
    yield "MB held after the run", f"{held:.0f}", "under 200", held < 200


def main():
    print("10×10 nodes of 128×64, 10 iterations\n")
    rows, met = [["", *CLOCKS, "target", ""]], []
    for figures in zip(*(list(measure(each)) for each in CLOCKS.values()), strict=True):
        labels, values, targets, meets = zip(*figures, strict=True)
        met.append(all(meets))
        rows.append([labels[0], *values, targets[0], "" if met[-1] else "MISSED"])
    print(table(rows))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
