"""Two more processes that answer whole requests.

One keeps the large scenarios, since a frame of theirs would hold up everyone for half a second.
The spare takes small ones off a long line.
"""

import asyncio
import os
from functools import partial

from cachetools import LRUCache
from starlette.types import ASGIApp, Receive, Scope, Send

from app.caching import Reply, send_reply
from app.deputy import Deputy, StoppedError
from app.runs import CACHE_BYTES, MAX_HEAVY_RUNS, RETRY_SECONDS, OverloadedError
from app.scenario.model import Scenario
from app.warming import warm_up

LONG_LINE = 4  # requests that wait to be drawn
QUEUED = 3  # small ones that the spare may always have, so that it never waits for its next
REMEMBERED = 4096  # scenarios
LARGE_CACHE_BYTES = 176 * 2**20

UNASKED = "unasked"  # in a request's scope, that it is a guess, for which a large run is too slow


class _ReferredError(Exception):
    def __init__(self, large: bool) -> None:
        self.large = large


class Annex:
    def __init__(self) -> None:
        self.for_large = Deputy(partial(_own_app, LARGE_CACHE_BYTES), patient=True)
        self.spare = Deputy(_spare_app, patient=False)
        self._lent: LRUCache[int, bool] = LRUCache(REMEMBERED)

    def consider(self, scope: Scope, scenario: Scenario, line: int) -> None:
        """Leave the route, if the annex should answer instead. `line` is how many wait here."""
        if not scope.get("referable"):
            return
        if any(lane.is_large for lane in scenario.lanes):
            if UNASKED in scope or self.for_large.waiting >= MAX_HEAVY_RUNS:
                raise OverloadedError
            raise _ReferredError(large=True)
        if line >= LONG_LINE:
            self.prepare()
        if self.spare.ready and self._lends(scenario, line):
            raise _ReferredError(large=False)

    def prepare(self) -> None:
        """Start the spare, if there is a core for it."""
        if (os.cpu_count() or 1) > 1:
            self.spare.start()

    def _lends(self, scenario: Scenario, line: int) -> bool:
        """A scenario stays where it is laid out already, until the line there is much longer."""
        key, there = hash(scenario.lanes), self.spare.waiting
        if (lent := self._lent.get(key)) is None:
            lent = line >= LONG_LINE and there <= max(line, QUEUED)
        elif lent:
            lent = there <= 2 * (line + LONG_LINE)
        else:
            lent = line > 2 * (there + LONG_LINE)
        self._lent[key] = lent = lent and all(lane.is_light for lane in scenario.lanes)
        return lent

    async def answer(self, scope: Scope, large: bool) -> Reply:
        try:
            return await (self.for_large if large else self.spare).answer(scope)
        except StoppedError:
            headers = [(b"retry-after", b"%d" % RETRY_SECONDS), (b"content-type", b"text/plain")]
            return 503, headers, b"The process that had this run stopped. Try again in a moment."

    def close(self) -> None:
        self.for_large.close()
        self.spare.close()


class Referrals:
    """Lets the route of a GET request hand it to the annex."""

    def __init__(self, app: ASGIApp, annex: Annex) -> None:
        self._app, self._annex = app, annex

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await self._app({**scope, "referable": scope.get("method") == "GET"}, receive, send)
        except _ReferredError as referred:
            await send_reply(await self._annex.answer(scope, referred.large), send)


def _own_app(budget: int) -> ASGIApp:
    from app.main import create_routes  # which imports this module

    return create_routes(pooled=False, budget=budget)


def _spare_app() -> ASGIApp:
    app = _own_app(CACHE_BYTES)
    asyncio.run(warm_up(app))
    return app
