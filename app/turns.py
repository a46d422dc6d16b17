"""Turns at drawing. Between any two, the server reads requests and sends what it has ready.

The next turn goes to whoever is due first, so the line holds nobody back for long.
"""

import asyncio
import time
from collections.abc import Iterable
from heapq import heappop, heappush
from itertools import count

from app.runs import OverloadedError

TURN_SECONDS = 0.015
PATIENCE_SECONDS = 2  # about how long before it needs them a reader's player asks for frames
DELAY_SECONDS = 0.1  # for each further turn, so that short answers overtake a long one
PAUSE_ROUNDS = 6  # of the event loop between turns, in which an answer that is ready gets out
MAX_WAITING = 1000


class Turns:
    def __init__(self) -> None:
        self._line: list[tuple[float, int, asyncio.Future[None]]] = []
        self._tickets = count()
        self._due = 0.0  # of the turn that is being taken

    @property
    def waiting(self) -> int:
        return len(self._line)

    async def wait(self, patient: bool = False) -> None:
        """Return when those before have had their turn. The turn lasts until the next `await`.

        The `patient` are due later, so that a page need not wait for a room's prefetching.
        """
        if self.waiting >= MAX_WAITING:
            raise OverloadedError
        await self._wait_in_line(time.monotonic() + PATIENCE_SECONDS * patient)

    async def join(self, parts: Iterable[str]) -> str:
        """Join text that is drawn as it is read, in this turn and as many more as that takes."""
        drawn, deadline = [], time.perf_counter() + TURN_SECONDS
        for part in parts:
            drawn.append(part)
            if time.perf_counter() > deadline:
                await self._wait_in_line(self._due + DELAY_SECONDS)
                deadline = time.perf_counter() + TURN_SECONDS
        return "".join(drawn)

    async def _wait_in_line(self, due: float) -> None:
        loop = asyncio.get_running_loop()
        if not self._line:
            loop.call_soon(self._call_next)
        called = loop.create_future()
        heappush(self._line, (due, next(self._tickets), called))
        await called
        self._due = due

    def _call_next(self, pause: int = PAUSE_ROUNDS) -> None:
        loop = asyncio.get_running_loop()
        if pause:
            loop.call_soon(self._call_next, pause - 1)
            return
        if not (called := heappop(self._line)[-1]).cancelled():
            called.set_result(None)
        if self._line:
            loop.call_soon(self._call_next)
