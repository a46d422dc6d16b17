"""A process with routes and runs of its own, which answers the requests that it is sent.

It is no `ProcessPoolExecutor`, because that one's threads would wait for the server's busy one.
"""

import asyncio
import multiprocessing
import pickle
import socket
import traceback
from collections.abc import Callable
from contextlib import closing, suppress
from itertools import count
from multiprocessing.process import BaseProcess
from typing import Any

from starlette.types import ASGIApp, Scope

from app.caching import PACKED, Reply, ask, ask_packed
from app.processes import begin_helper, start_deaf

_KEYS = ("type", "http_version", "scheme", "server", "root_path", "path", "query_string", PACKED)
_LENGTH_BYTES = 4


class StoppedError(Exception):
    """The process ended before it answered. The next request starts another."""


class Deputy:
    """Its process starts with the first request, or sooner on `start`."""

    def __init__(self, create_app: Callable[[], ASGIApp], patient: bool) -> None:
        self._arguments = create_app, patient
        self._listener: asyncio.Task[None] | None = None
        self._writer: asyncio.StreamWriter | None = None
        self._owed: dict[int, tuple[bytes, asyncio.Future[Reply | str]]] = {}
        self._numbers = count()

    @property
    def ready(self) -> bool:
        return self._writer is not None

    @property
    def waiting(self) -> int:
        return len(self._owed)

    def start(self) -> None:
        if self._listener:
            return
        here, there = socket.socketpair()
        context = multiprocessing.get_context("spawn")
        process = context.Process(target=_serve, args=(there, *self._arguments), daemon=True)
        with there:
            start_deaf(process)
        self._listener = asyncio.create_task(self._listen(here))
        self._listener.add_done_callback(lambda _: self._clear_up(here, process))

    async def answer(self, scope: Scope) -> Reply:
        self.start()
        number = next(self._numbers)
        request = _packed((number, {key: scope[key] for key in _KEYS if key in scope}))
        owed: asyncio.Future[Reply | str] = asyncio.get_running_loop().create_future()
        self._owed[number] = request, owed
        if self._writer:
            self._writer.write(request)
        if isinstance(reply := await owed, str):
            raise RuntimeError(f"A request failed in another process:\n{reply}")
        return reply

    def close(self) -> None:
        if self._listener:
            self._listener.cancel()

    async def _listen(self, line: socket.socket) -> None:
        reader, writer = await asyncio.open_connection(sock=line)
        with closing(writer), suppress(asyncio.IncompleteReadError, ConnectionError):
            await _read(reader)  # that it is ready
            self._writer = writer
            writer.write(b"".join(request for request, _ in self._owed.values()))
            while True:
                number, reply = await _read(reader)
                if not (owed := self._owed.pop(number)[1]).done():
                    owed.set_result(reply)

    def _clear_up(self, line: socket.socket, process: BaseProcess) -> None:
        self._listener = self._writer = None
        line.close()
        process.kill()
        while self._owed:
            if not (owed := self._owed.popitem()[1][1]).done():
                owed.set_exception(StoppedError())


def _serve(line: socket.socket, create_app: Callable[[], ASGIApp], patient: bool) -> None:
    begin_helper(patient)
    asyncio.run(_answer_all(line, create_app()))


async def _answer_all(line: socket.socket, app: ASGIApp) -> None:
    reader, writer = await asyncio.open_connection(sock=line)

    async def answer(number: int, request: Scope) -> None:
        reply: Reply | str
        try:
            # A busy server reads little in one go, and plain frames would pile up on the way.
            reply = await (ask_packed if PACKED in request else ask)(app, request)
        except Exception:
            reply = traceback.format_exc()
        if not writer.is_closing():
            writer.write(_packed((number, reply)))

    writer.write(_packed("ready"))
    async with asyncio.TaskGroup() as answers:
        with suppress(asyncio.IncompleteReadError, ConnectionError):  # the server has gone
            while True:
                answers.create_task(answer(*await _read(reader)))


def _packed(message: object) -> bytes:
    data = pickle.dumps(message)
    return len(data).to_bytes(_LENGTH_BYTES) + data


async def _read(reader: asyncio.StreamReader) -> Any:
    length = int.from_bytes(await reader.readexactly(_LENGTH_BYTES))
    return pickle.loads(await reader.readexactly(length))
