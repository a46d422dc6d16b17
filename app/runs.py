"""Finished runs, cached under one byte budget. Heavy ones are made in other processes."""

import asyncio
import multiprocessing
from collections.abc import Callable, Hashable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Protocol, TypeVar

from cachetools import LRUCache

from app.plugin import AnyRun, Plugin
from app.processes import begin_helper
from app.scenario.model import Scenario
from simcore import Run
from simcore.settings import Settings

T = TypeVar("T")

CACHE_BYTES = 96 * 2**20
RUN_OVERHEAD_BYTES = 20 * 1024  # the Python objects around a run's arrays
PROCESSES = 2
MAX_HEAVY_RUNS = 12
RETRY_SECONDS = 3


class Held(Protocol):
    @property
    def nbytes(self) -> int: ...


Shelf = LRUCache[Hashable, Held]


class OverloadedError(Exception):
    """Too many heavy runs are waiting already."""


class Runs:
    """For use from one event loop. Requests for the same settings share one run."""

    def __init__(self, budget: int = CACHE_BYTES, pooled: bool = True) -> None:
        self._pooled = pooled
        self.shelf: Shelf = LRUCache(budget, getsizeof=_size)
        self._oversized: dict[Settings, AnyRun] = {}
        self._pending: dict[Settings, asyncio.Task[AnyRun]] = {}
        self._pool: ProcessPoolExecutor | None = None
        self._waiting = 0

    async def of(self, scenario: Scenario) -> list[AnyRun]:
        runs = await asyncio.gather(*(self._get(scenario.machine, each) for each in scenario.lanes))
        # Lanes that cannot share the cache would push each other out at every step.
        if sum(map(_size, runs)) > self.shelf.maxsize:
            self._oversized = dict(zip(scenario.lanes, runs, strict=True))
        return runs

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
        self._pool = None

    async def compute(self, work: Callable[..., T], *arguments: object, light: bool) -> T:
        """Do light work here, and heavy work in the pool, where it holds up no one else."""
        if light or not self._pooled:
            return work(*arguments)
        if self._waiting >= MAX_HEAVY_RUNS:
            raise OverloadedError
        pool = self._pool = self._pool or start_pool(PROCESSES)
        self._waiting += 1
        try:
            return await asyncio.wrap_future(pool.submit(work, *arguments))
        except BrokenProcessPool:
            self._pool = None
            raise OverloadedError from None
        finally:
            self._waiting -= 1

    async def _get(self, machine: Plugin, settings: Settings) -> AnyRun:
        if isinstance(run := self.shelf.get(settings, self._oversized.get(settings)), Run):
            return run
        if settings not in self._pending:
            self._pending[settings] = asyncio.create_task(self._make(machine, settings))
        # One visitor who leaves must not cancel the run that others wait for.
        return await asyncio.shield(self._pending[settings])

    async def _make(self, machine: Plugin, settings: Settings) -> AnyRun:
        try:
            run = await self.compute(machine.simulate, settings, light=settings.is_light)
        finally:
            del self._pending[settings]
        if _size(run) <= self.shelf.maxsize:
            self.shelf[settings] = run
        return run


def _size(held: Held) -> int:
    return held.nbytes + RUN_OVERHEAD_BYTES


def start_pool(processes: int) -> ProcessPoolExecutor:
    return ProcessPoolExecutor(processes, multiprocessing.get_context("spawn"), begin_helper)
