"""A lecture hall on one worker, over loopback. `scripts/bench` runs this.

Arguments pick rows of `HALLS` by number, and `STUDENTS` in the environment sets the hall's size.
"""

import asyncio
import os
import sys
import time
from contextlib import suppress
from itertools import count, cycle
from random import Random
from statistics import mean
from urllib.parse import urlencode

from app.text_table import table
from simcore.ipu.kernels import kernel_source
from simcore.ipu.settings import IpuSettings
from tests.benchmarks.visitors import Tally, Visitor
from tests.tools import served

try:
    from uvloop import run  # which leaves more of the machine to the server
except ImportError:
    from asyncio import run

STUDENTS, ARRIVAL_SECONDS = int(os.environ.get("STUDENTS", 300)), 5
STEPS, STEP_SECONDS = 120, 0.5
BATCH, AHEAD = 8, 4
START_SECONDS = 2  # for which the server has been up, and asked nothing
KERNELS = IpuSettings.declarations()["kernel"].choices

# The most cycles, the most memory, and the longest program's run.
LARGEST = [
    "/systolic?rows=256&cols=256&m=512&n=512&k=900&seed={}",
    "/stencil?nodes=10x10&block=128x64&iterations=20&latency={}",
    "/ipu?program=again:%0Aadd%20$m0,$m0,{}%0Abri%20again",
]


def one_link(student):
    return "/p/six-clocks"


def own_products(student):
    """What a class types: its own numbers, for a product of 2×2 or 3×3."""
    side = 2 + student % 2
    sizes = "&".join(f"{key}={side}" for key in ("rows", "cols", "m", "n", "k"))
    return f"/systolic?{sizes}&dataflow={('os', 'ws', 'is')[student % 3]}&seed={student}"


def three_machines(student):
    """Two in three of these have a new frame for every step of the minute."""
    return (
        f"/systolic?seed={student}",
        f"/stencil?model=order&nodes=2x1&iterations=8&coefficients=0.{student},0.1,0.2,0.3",
        f"/ipu?items={24 + student}",
    )[student % 3]


def all_shapes(student):
    """These share little markup: sizes, meshes and programs differ too."""
    pick = Random(student).choice
    sizes = "&".join(f"{key}={pick([2, 3, 4])}" for key in ("rows", "cols", "m", "n", "k"))
    mesh = f"nodes={pick(['2x1', '1x2', '2x2'])}&latency={pick(range(4, 24))}"
    tile = f"kernel={pick(KERNELS)}&items={24 + 12 * pick(range(20))}"
    return (
        f"/systolic?{sizes}&dataflow={pick(['os', 'ws', 'is'])}&seed={student}",
        f"/stencil?{mesh}&iterations={pick(range(2, 9))}&coefficients=0.{student},0.1,0.2,0.3",
        f"/ipu?{tile}&workers={pick([1, 2, 3, 6])}",
    )[student % 3]


def own_programs(student):
    """What a class types on the tile: a bundled kernel, with a change of its own."""
    source = kernel_source(KERNELS[student % len(KERNELS)], 24).replace(", 100,", f", {student},")
    return "/ipu?" + urlencode({"program": f"// Seat {student}\n{source}"})


class Asker:
    """Asks for each step's frame when it is needed, which is harsher than the real player."""

    def __init__(self, visitor, frames, first, last):
        self.visitor, self.frames, self.last = visitor, frames, last

    async def step_to(self, t):
        await self.visitor.get(f"{self.frames}&t={t}")

    async def finish(self):
        pass


class Player(Asker):
    """Asks as static/js/frames.js does. What is timed is how long a step waits for its frame."""

    def __init__(self, visitor, frames, first, last):
        super().__init__(visitor, frames, first, last)
        self.batches, self.line = {}, asyncio.Lock()
        self.fetch_ahead(first)

    async def step_to(self, t):
        start = time.perf_counter()
        await self.batch_of(t)
        self.visitor.tally.seconds.append(time.perf_counter() - start)
        self.fetch_ahead(t)

    async def finish(self):
        await asyncio.gather(*self.batches.values())

    def fetch_ahead(self, t):
        for ahead in (1, AHEAD if self.last >= 2 * BATCH else 2 * BATCH):
            self.batch_of(min(t + ahead, self.last))

    def batch_of(self, t):
        if (start := t - t % BATCH) not in self.batches:
            self.batches[start] = asyncio.create_task(self.fetch(start))
        return self.batches[start]

    async def fetch(self, start):
        async with self.line:
            await self.visitor.get(f"{self.frames}&t={start}&count={BATCH}", timed=False)


async def or_give_up(visit, tally):
    """An answer that never comes is an error of its row, and the other rows still get printed."""
    try:
        await visit
    except TimeoutError:
        tally.errors += 1


async def student(address, tally, page, files, arrival, manner):
    await asyncio.sleep(arrival)
    async with Visitor(address, tally) as visitor:
        if not (opened := await visitor.open(page)):
            return
        for name in files:
            await visitor.get(name)
        (_, first, last), start = opened, time.perf_counter()
        stepper = manner(visitor, *opened)
        for step in range(1, STEPS + 1):
            await asyncio.sleep(start + step * STEP_SECONDS - time.perf_counter())
            if time.perf_counter() - start > STEPS * STEP_SECONDS + 1:
                break
            await stepper.step_to((first + step) % (last + 1))
        await stepper.finish()


async def run_the_largest(address, tally):
    """Its errors count as the hall's, but its waits do not."""
    async with Visitor(address, tally) as visitor:
        for number, page in zip(count(1), cycle(LARGEST)):
            if not (opened := await visitor.open(page.format(number), timed=False)):
                return
            frames, _, last = opened
            for part in range(1, 5):
                await visitor.get(f"{frames}&t={last * part // 5}&count=8", timed=False)
                await asyncio.sleep(STEP_SECONDS)


async def time_the_core(samples):
    """A shared machine changes its speed, so note how long a plain loop takes meanwhile."""
    while True:
        start = time.thread_time()
        for _ in range(20_000):
            pass
        samples.append((time.thread_time() - start) / 20_000)
        await asyncio.sleep(0.1)


async def hall(address, page_of, students, beside_the_largest, manner=Asker):
    async with Visitor(address) as visitor:
        files = await visitor.files_of("/systolic")
    tally = Tally()
    others = [asyncio.create_task(time_the_core(tally.loop_seconds))]
    if beside_the_largest:
        others.append(asyncio.create_task(or_give_up(run_the_largest(address, tally), tally)))
    arrivals = [(page_of(n), n * ARRIVAL_SECONDS / students) for n in range(students)]
    visits = (student(address, tally, page, files, at, manner) for page, at in arrivals)
    await asyncio.gather(*(or_give_up(visit, tally) for visit in visits))
    for other in others:
        other.cancel()
        with suppress(asyncio.CancelledError):
            await other
    return tally


async def answers_a_second(address, paths, seconds=3, connections=16):
    tally, end = Tally(), time.perf_counter() + seconds

    async def ask():
        async with Visitor(address, tally) as visitor:
            for path in cycle(paths):
                await visitor.get(path)
                if time.perf_counter() > end:
                    return

    await asyncio.gather(*(ask() for _ in range(connections)))
    assert not tally.errors
    return len(tally.seconds) / seconds


async def rates(address):
    async with Visitor(address) as visitor:
        frames, _, last = await visitor.open("/p/os-vs-ws")
    paths = [f"{frames}&t={t}" for t in range(last + 1)]
    # In short turns, so that a change in the machine's speed meets both.
    turns = [await answers_a_second(address, each, 0.25) for each in [paths, ["/healthz"]] * 12]
    return mean(turns[::2]), mean(turns[1::2])


# Its name, each student's page, whether the largest runs go on too, how steps ask, and the target.
HALLS = [
    ("one link", one_link, False, Asker, 100),
    ("the same, beside the largest runs", one_link, True, Asker, 100),
    ("their own products", own_products, False, Asker, 250),
    ("the same, beside the largest runs", own_products, True, Asker, 250),
    ("their own scenarios of all three machines", three_machines, False, Asker, 250),
    ("the same, beside the largest runs", three_machines, True, Asker, 250),
    ("the same, asking as the player does", three_machines, True, Player, 250),
    ("their own sizes, meshes and programs too", all_shapes, False, Asker, 250),
    ("the same, asking as the player does", all_shapes, False, Player, 250),
    ("their own typed programs", own_programs, False, Asker, 250),
    ("the same, asking as the player does", own_programs, False, Player, 250),
]
TIMES = ["median ms", "95%", "99%", "slowest", "page", "target"]
HEADINGS = ["", "answers", "errors", "loop ns", *TIMES, ""]


def main(*picked):
    rows, met = [HEADINGS], []
    for name, page_of, beside, manner, target in [HALLS[int(n)] for n in picked] or HALLS:
        with served() as address:
            time.sleep(START_SECONDS)
            tally = run(hall(address, page_of, STUDENTS, beside, manner))
        met.append(not tally.errors and tally.milliseconds(95) <= target)
        figures = (
            len(tally.seconds),
            tally.errors,
            1e9 * mean(tally.loop_seconds[:150]),  # while the students arrive, and just after
            *tally.milliseconds([50, 95, 99, 100]),
            1000 * max(tally.page_seconds),
            target,
        )
        rows.append([name, *(f"{each:,.0f}" for each in figures), "" if met[-1] else "MISSED"])
    print(table(rows))
    with served() as address:
        frames, health = run(rates(address))
    print(f"\n{frames:,.0f} frames of a preset a second, {health:,.0f} of /healthz (target: half)")
    return 0 if all(met) and 2 * frames >= health else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
