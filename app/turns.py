"""Turns at drawing. Between any two, the server reads requests and sends what it has ready."""

import asyncio
import time
from collections.abc import Iterable
from contextlib import nullcontext

from app.runs import OverloadedError

TURN_SECONDS = 0.015
MAX_WAITING = 1000


class Turns:
    def __init__(self) -> None:
        self._line = asyncio.Lock()
        self._back_line = asyncio.Lock()
        self.waiting = 0

    async def wait(self, patient: bool = False) -> None:
        """Return when those before have had their turn. The turn lasts until the next `await`.

        The `patient` join the line one at a time, so a page need not wait for a room's prefetching.
        """
        if self.waiting >= MAX_WAITING:
            raise OverloadedError
        self.waiting += 1
        try:
            async with self._back_line if patient else nullcontext(), self._line:
                await asyncio.sleep(0)
        finally:
            self.waiting -= 1

    async def join(self, parts: Iterable[str]) -> str:
        """Join text that is drawn as it is read, in as many turns as that takes."""
        drawn, deadline = [], time.perf_counter() + TURN_SECONDS
        for part in parts:
            drawn.append(part)
            if time.perf_counter() > deadline:
                await self.wait(patient=True)
                deadline = time.perf_counter() + TURN_SECONDS
        return "".join(drawn)
