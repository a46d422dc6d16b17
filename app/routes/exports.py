"""Exports: the file at once, or for the page as events that tell of its progress."""

import asyncio
import base64
import json
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Iterator
from contextlib import aclosing, contextmanager
from typing import Any, NamedTuple, TypeVar

from fastapi import APIRouter, Request, Response
from fastapi.responses import StreamingResponse

from app.export.formats import TooLongError, file_name, format_for, plan
from app.export.job import Format, Job
from app.export.scenario import TOML, file_of
from app.routes.common import explore, link_of, machine_named
from app.runs import OverloadedError, Runs
from app.scenario.layers import whole_number
from simcore.settings import SettingsError, quoted, refuse

T = TypeVar("T")

MAX_EXPORTS = 40
EVENTS = "text/event-stream"

router = APIRouter(include_in_schema=False)


class Wish(NamedTuple):
    kind: Format[Any]
    job: Job
    first: int | None
    last: int | None


class File(NamedTuple):
    name: str
    data: bytes


class Exports:
    """Exports take turns at one process of the pool, so the other is always free for runs."""

    def __init__(self, runs: Runs) -> None:
        self._runs, self._turn, self._count = runs, asyncio.Lock(), 0

    async def make(self, wish: Wish) -> AsyncGenerator[float | File]:
        """Yield the share that is done after each piece, and then the file."""
        with self._counted():
            planned = await self._compute(plan, *wish)
            pieces = []
            for cycles in planned.pieces:
                pieces.append(await self._compute(wish.kind.piece, planned.job, cycles))
                yield len(pieces) / len(planned.pieces)
            data = await self._compute(wish.kind.join, planned.job, pieces)
            yield File(file_name(wish.kind, planned.job), data)

    async def _compute(self, work: Callable[..., T], *arguments: object) -> T:
        async with self._turn:
            return await self._runs.compute(work, *arguments, light=False)

    @contextmanager
    def _counted(self) -> Iterator[None]:
        if self._count >= MAX_EXPORTS:
            raise OverloadedError
        self._count += 1
        try:
            yield
        finally:
            self._count -= 1


@router.get("/export/{machine}.{suffix}")
async def export(request: Request, machine: str, suffix: str) -> Response:
    exports: Exports = request.app.state.exports
    machine_named(machine)
    if EVENTS in request.headers.get("accept", ""):
        events = _events(exports, lambda: _wish(request, machine, suffix))
        headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
        return StreamingResponse(events, headers=headers, media_type=EVENTS)
    wish = _wish(request, machine, suffix)
    if wish.kind is TOML:  # too small to wait for a turn
        data = file_of(await explore(request, wish.job.link))
        return _attachment(File(file_name(TOML, wish.job), data), TOML)
    async with aclosing(exports.make(wish)) as steps:
        async for step in steps:
            if isinstance(step, File):
                return _attachment(step, wish.kind)
            if await request.is_disconnected():
                break
    return Response(status_code=204)


def _attachment(file: File, kind: Format[Any]) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{file.name}"'}
    return Response(file.data, headers=headers, media_type=kind.media_type)


def _wish(request: Request, machine: str, suffix: str) -> Wish:
    link, own = link_of(request, machine_named(machine), "from", "to", "theme")
    first, last = (whole_number(key, own[key]) if own[key] else None for key in ("from", "to"))
    if (theme := own["theme"].lower()) not in ("", "light", "dark"):
        raise refuse("theme", f"Expected light or dark, not {quoted(theme)}.")
    return Wish(format_for(suffix), Job(link, dark=theme == "dark"), first, last)


async def _events(exports: Exports, read: Callable[[], Wish]) -> AsyncIterator[str]:
    """Progress and the file share one answer, so that the server keeps no list of jobs."""
    try:
        wish = read()
        async with aclosing(exports.make(wish)) as steps:
            async for step in steps:
                if isinstance(step, File):
                    data = base64.b64encode(step.data).decode()
                    yield _event(name=step.name, type=wish.kind.media_type, data=data)
                else:
                    yield _event(done=step)
    except SettingsError as error:
        fits = [error.fits.start, error.fits[-1]] if isinstance(error, TooLongError) else None
        yield _event(refusal=error.problems[0].message, fits=fits)
    except OverloadedError:
        yield _event(busy=True)


def _event(**fields: object) -> str:
    return f"data: {json.dumps(fields)}\n\n"
