"""Answers to GET requests, kept compressed. An address always has the same answer.

So a room that opens one link costs one drawing, and the validator, a hash of the answer, is the
same on every worker and changes with any upgrade that changes the answer.
"""

import asyncio
import gzip
import hashlib
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from cachetools import LRUCache
from isal import igzip
from starlette.types import ASGIApp, Message, Receive, Scope, Send

Headers = list[tuple[bytes, bytes]]
Reply = tuple[int, Headers, bytes]

CACHE_BYTES = 10 * 2**20
ENTRY_BYTES = 1500  # the objects and headers around an answer
FOR_EVER = "public, max-age=31536000, immutable"  # for an address that names its own version
ASK_AGAIN = "no-cache"

PACKED = "packed"  # in a request's scope, that the answer may come as `ask_packed` gives it

_OF_THE_BODY = (b"content-length", b"content-encoding", b"etag")
_REPLACED = (*_OF_THE_BODY, b"last-modified", b"accept-ranges", b"vary")
_GZIP = (b"content-encoding", b"gzip")


class Answer(NamedTuple):
    status: int
    headers: Headers
    etag: bytes
    packed: bytes
    size: int


class AnswerCache:
    """`epoch` gives what else answers depend on. When it gives another, the cache is emptied."""

    def __init__(
        self,
        app: ASGIApp,
        epoch: Callable[[], object],
        uncached: Sequence[str],
        budget: int = CACHE_BYTES,
    ) -> None:
        self._app, self._current_epoch, self._uncached = app, epoch, tuple(uncached)
        self._epoch: object = None
        self._kept: LRUCache[bytes, Answer] = LRUCache(budget, getsizeof=lambda each: each.size)
        self._pending: dict[bytes, asyncio.Task[Answer]] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") in ("GET", "HEAD") and not path_of(scope).startswith(self._uncached):
            await _send(await self.answer(scope), scope, send)
        else:
            await self._app(scope, receive, send)

    async def answer(self, scope: Scope) -> Answer:
        if answer := self._kept.get(key := self._key(scope)):
            return answer
        # One visitor who leaves must not cancel the answer that others wait for.
        return await asyncio.shield(self._making(scope, key))

    def prepare(self, scope: Scope) -> None:
        """Start on an answer that will soon be wanted."""
        if (key := self._key(scope)) not in self._kept:
            self._making(scope, key)

    def has(self, scope: Scope) -> bool:
        """Say whether an answer is kept, or on its way."""
        return (key := self._key(scope)) in self._kept or key in self._pending

    def forget(self, scope: Scope) -> None:
        self._kept.pop(self._key(scope), None)

    def _key(self, scope: Scope) -> bytes:
        if (epoch := self._current_epoch()) is not self._epoch:
            self._epoch, self._pending = epoch, {}
            self._kept.clear()
        query: bytes = scope["query_string"]
        return repr((scope.get("root_path"), path_of(scope))).encode() + query

    def _making(self, scope: Scope, key: bytes) -> asyncio.Task[Answer]:
        if key not in self._pending:
            self._pending[key] = asyncio.create_task(self._make(scope, key, self._pending))
        return self._pending[key]

    async def _make(
        self, scope: Scope, key: bytes, pending: dict[bytes, asyncio.Task[Answer]]
    ) -> Answer:
        static = path_of(scope).startswith("/static/")
        try:
            status, headers, packed = await ask_packed(self._app, scope, thorough=static)
        finally:
            del pending[key]
        etag, lasting = dict(headers)[b"etag"], static and status == 200
        headers = [_relative(*each) for each in headers if each[0] not in _REPLACED]
        if b"cache-control" not in dict(headers):
            headers.append((b"cache-control", (FOR_EVER if lasting else ASK_AGAIN).encode()))
        answer = Answer(status, headers, etag, packed, len(packed) + len(key) + ENTRY_BYTES)
        if status == 200 and pending is self._pending and answer.size <= self._kept.maxsize:
            self._kept[key] = answer
        return answer


async def ask(app: ASGIApp, scope: Scope) -> Reply:
    """Ask with no headers, so that nothing of one visitor can reach another's answer."""
    messages: list[Message] = []
    requests = [{"type": "http.request", "body": b""}]

    async def receive() -> Message:
        return requests.pop() if requests else await asyncio.Future()

    async def send(message: Message) -> None:
        messages.append(message)

    await app({**scope, "method": "GET", "headers": [], "extensions": {}}, receive, send)
    start, *parts = messages
    return start["status"], start["headers"], b"".join(each.get("body", b"") for each in parts)


async def ask_packed(app: ASGIApp, scope: Scope, thorough: bool = False) -> Reply:
    return pack(await ask(app, {**scope, PACKED: True}), thorough)


def pack(reply: Reply, thorough: bool = False) -> Reply:
    """Compress the answer and give it a validator, unless the process that drew it has done so."""
    status, headers, body = reply
    if _GZIP in headers:
        return reply
    etag = b'W/"%s"' % hashlib.sha256(body).hexdigest()[:24].encode()
    headers = [*(each for each in headers if each[0] not in _OF_THE_BODY), _GZIP, (b"etag", etag)]
    # ISA-L is six times as fast as zlib's level 3, and as small.
    packed = gzip.compress(body, 6, mtime=0) if thorough else igzip.compress(body, 2, mtime=0)
    return status, headers, packed


async def send_reply(reply: Reply, send: Send) -> None:
    status, headers, body = reply
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": body})


def path_of(scope: Scope) -> str:
    return str(scope.get("path", "")).removeprefix(scope.get("root_path", ""))


def _relative(name: bytes, value: bytes) -> tuple[bytes, bytes]:
    """The app was not told by which host it was reached, so a redirect must not name one."""
    return name, re.sub(rb"^\w+://[^/]*/+", b"/", value) if name == b"location" else value


async def _send(answer: Answer, scope: Scope, send: Send) -> None:
    asked = dict(scope["headers"])
    status, body = answer.status, answer.packed
    headers = [*answer.headers, (b"vary", b"Accept-Encoding")]
    if status == 200:
        headers.append((b"etag", answer.etag))
    if status == 200 and answer.etag[2:] in asked.get(b"if-none-match", b""):
        status, body = 304, b""
    else:
        if _takes_gzip(asked.get(b"accept-encoding", b"")):
            headers.append(_GZIP)
        else:
            body = gzip.decompress(body)
        headers.append((b"content-length", b"%d" % len(body)))
    await send_reply((status, headers, body if scope["method"] == "GET" else b""), send)


def _takes_gzip(accepted: bytes) -> bool:
    codings = (each.partition(b";q=") for each in accepted.replace(b" ", b"").lower().split(b","))
    return any(name == b"gzip" and (not q or q.strip(b"0.") != b"") for name, _, q in codings)
