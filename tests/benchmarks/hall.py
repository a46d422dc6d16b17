"""A lecture hall on one worker, over loopback. `scripts/bench` runs this."""

import asyncio
import sys
import time
from contextlib import suppress
from itertools import count, cycle

from app.text_table import table
from tests.benchmarks.visitors import Tally, Visitor
from tests.tools import served

STUDENTS, ARRIVAL_SECONDS = 300, 5
STEPS, STEP_SECONDS = 120, 0.5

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


async def student(address, tally, page, files, arrival):
    """Ask for every step, which the real player spares the server by keeping frames."""
    await asyncio.sleep(arrival)
    async with Visitor(address, tally) as visitor:
        if not (opened := await visitor.open(page)):
            return
        for name in files:
            await visitor.get(name)
        (frames, first, last), start = opened, time.perf_counter()
        for step in range(1, STEPS + 1):
            await asyncio.sleep(start + step * STEP_SECONDS - time.perf_counter())
            if time.perf_counter() - start > STEPS * STEP_SECONDS + 1:
                return
            await visitor.get(f"{frames}&t={(first + step) % (last + 1)}")


async def run_the_largest(address):
    async with Visitor(address) as visitor:
        for number, page in zip(count(1), cycle(LARGEST)):
            frames, _, last = await visitor.open(page.format(number))
            for part in range(1, 5):
                await visitor.get(f"{frames}&t={last * part // 5}&count=8")
                await asyncio.sleep(STEP_SECONDS)


async def hall(address, page_of, students, beside_the_largest):
    async with Visitor(address) as visitor:
        files = await visitor.files_of("/systolic")
    tally = Tally()
    other = asyncio.create_task(
        run_the_largest(address) if beside_the_largest else asyncio.sleep(0)
    )
    arrivals = [(page_of(n), n * ARRIVAL_SECONDS / students) for n in range(students)]
    await asyncio.gather(*(student(address, tally, page, files, at) for page, at in arrivals))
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
    return [await answers_a_second(address, each) for each in (paths, ["/healthz"])]


HALLS = [
    ("one link", one_link, STUDENTS, False, 100),
    ("one link, beside the largest runs", one_link, STUDENTS, True, 100),
    ("their own products", own_products, STUDENTS, False, 250),
    ("their own products, beside the largest runs", own_products, STUDENTS, True, 250),
    ("their own scenarios of all three machines", three_machines, STUDENTS, False, 250),
    ("the same, in a smaller room", three_machines, 100, False, 250),
]


def main(*picked):
    rows, met = [["", "students", "answers", "errors", "median ms", "95% ms", "target", ""]], []
    for name, page_of, students, beside, target in [HALLS[int(n)] for n in picked] or HALLS:
        with served() as address:
            tally = asyncio.run(hall(address, page_of, students, beside))
        met.append(not tally.errors and tally.milliseconds(95) <= target)
        figures = (
            students,
            len(tally.seconds),
            tally.errors,
            *tally.milliseconds([50, 95]),
            target,
        )
        rows.append([name, *(f"{each:,.0f}" for each in figures), "" if met[-1] else "MISSED"])
    print(table(rows))
    with served() as address:
        frames, health = asyncio.run(rates(address))
    print(f"\n{frames:,.0f} frames of a preset a second, {health:,.0f} of /healthz (target: half)")
    return 0 if all(met) and 2 * frames >= health else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
