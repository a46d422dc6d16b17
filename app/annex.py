"""A second process that answers whole requests, with runs of its own.

A large scenario stays there, since one of its frames would hold up everyone for half a second.
When it has nothing to do, it also takes small ones off a long line.
"""

import asyncio
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import cache

from starlette.types import ASGIApp, Receive, Scope, Send

from app.caching import Headers, ask
from app.runs import MAX_HEAVY_RUNS, RETRY_SECONDS, OverloadedError, start_pool
from app.scenario.model import Scenario

LONG_LINE = 4  # requests that wait to be drawn
QUEUED = 3  # small ones, so that the annex never waits for its next

_KEYS = ("type", "http_version", "scheme", "server", "root_path", "path", "query_string")


class _ReferredError(Exception):
    def __init__(self, large: bool) -> None:
        self.large = large


class Annex:
    def __init__(self) -> None:
        self._process: ProcessPoolExecutor | None = None
        self._waiting: list[bool] = []  # whether each is large

    def consider(self, scope: Scope, scenario: Scenario, line: int) -> None:
        """Leave the route, if the annex should answer instead. `line` is how many wait here."""
        if not scope.get("referable"):
            return
        if any(lane.is_large for lane in scenario.lanes):
            if len(self._waiting) >= MAX_HEAVY_RUNS:
                raise OverloadedError
            raise _ReferredError(large=True)
        idle = len(self._waiting) < QUEUED and not any(self._waiting)
        if idle and line >= LONG_LINE and all(lane.is_light for lane in scenario.lanes):
            raise _ReferredError(large=False)

    async def answer(self, scope: Scope, large: bool) -> tuple[int, Headers, bytes]:
        process = self._process = self._process or start_pool(1)
        self._waiting.append(large)
        try:
            request = {key: scope[key] for key in _KEYS if key in scope}
            return await asyncio.wrap_future(process.submit(_answer_here, request))
        except BrokenProcessPool:
            self._process = None
            headers = [(b"retry-after", b"%d" % RETRY_SECONDS), (b"content-type", b"text/plain")]
            return 503, headers, b"The process for large runs stopped. Try again in a moment."
        finally:
            self._waiting.remove(large)

    def close(self) -> None:
        if self._process:
            self._process.shutdown(cancel_futures=True)
        self._process = None


class Referrals:
    """Lets the route of a GET request hand it to the annex."""

    def __init__(self, app: ASGIApp, annex: Annex) -> None:
        self._app, self._annex = app, annex

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await self._app({**scope, "referable": scope.get("method") == "GET"}, receive, send)
        except _ReferredError as referred:
            status, headers, body = await self._annex.answer(scope, referred.large)
            await send({"type": "http.response.start", "status": status, "headers": headers})
            await send({"type": "http.response.body", "body": body})


def _answer_here(scope: Scope) -> tuple[int, Headers, bytes]:
    return asyncio.run(ask(_own_app(), scope))


@cache
def _own_app() -> ASGIApp:
    from app.main import create_routes  # which imports this module

    return create_routes(pooled=False)
