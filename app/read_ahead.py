"""Frames drawn ahead for a client that asks for them one by one, in order.

The player fetches batches ahead by itself. This does the same for a client that does not: its next
frame is ready when it asks, and a frame in a batch costs less than one alone.
"""

import re
from collections.abc import Callable, Hashable
from typing import NamedTuple

from cachetools import LRUCache
from isal import igzip_lib
from starlette.types import ASGIApp, Receive, Scope, Send

from app.annex import UNASKED
from app.caching import ENTRY_BYTES, PACKED, Answer, AnswerCache, Reply, pack, path_of, send_reply

BATCH, AHEAD = 8, 4  # frames
SHORT_RUN = 48  # cycles. A reader may well go through so many again, so their batches are kept
BATCHES_BYTES, READERS_BYTES = 16 * 2**20, 8 * 2**20
FRAME_BYTES = 400  # the objects and headers around one

_PLAIN_KEY = re.compile(rb"[a-z_.0-9]+")
_CYCLE = re.compile(rb"\d{1,12}")
_FRAME_START = re.compile(rb'<div class="frame" data-t="(\d+)"')


class _Reader(NamedTuple):
    t: int  # that it asked for last
    coming: dict[int, Reply]  # the rest of that frame's batch
    size: int


class ReadAhead:
    """It goes inside the cache of answers, whose single frames would push its batches out."""

    def __init__(self, app: ASGIApp, epoch: Callable[[], Hashable]) -> None:
        self._app, self._epoch, self._alive = app, epoch, False
        self._batches = AnswerCache(app, epoch, uncached=(), budget=BATCHES_BYTES)
        self._readers: LRUCache[Hashable, _Reader] = LRUCache(READERS_BYTES, lambda each: each.size)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # Only a lifespan promises an event loop that outlasts the request.
        if scope["type"] == "lifespan":
            self._alive = True
            try:
                await self._app(scope, receive, send)
            finally:
                self._alive = False
            return
        asked = self._alive and _single_frame(scope)
        if asked and (reply := await self._from_a_batch(scope, *asked)):
            await send_reply(reply, send)
        else:
            await self._app(scope, receive, send)

    async def _from_a_batch(self, scope: Scope, query: bytes, t: int) -> Reply | None:
        picture = self._epoch(), scope.get("root_path"), scope["path"], query
        reader = self._readers.get(picture)
        frames = reader.coming if reader else {}
        if reader and reader.t == t - 1 and t + AHEAD not in frames:
            self._batches.prepare(_batch_of(scope, query, t + AHEAD))
        if t not in frames and self._batches.has(batch := _batch_of(scope, query, t)):
            frames = _cut(await self._batches.answer(batch), first=t)
            if t >= SHORT_RUN:
                self._batches.forget(batch)
        coming = {each: frame for each, frame in frames.items() if each > t}
        held = sum(len(body) + FRAME_BYTES for *_, body in coming.values())
        if (size := len(query) + ENTRY_BYTES + held) <= self._readers.maxsize:
            self._readers[picture] = _Reader(t, coming, size)
        return frames.get(t)


def _single_frame(scope: Scope) -> tuple[bytes, int] | None:
    """Return the rest of the query and the cycle, if the cache asks for one frame."""
    if PACKED not in scope or not path_of(scope).startswith("/frames/"):
        return None
    pairs = [each.partition(b"=") for each in scope["query_string"].split(b"&") if each]
    values = {key: value for key, _, value in pairs}
    # A key that is repeated or escaped is left to the route, which knows how to read it.
    if len(values) < len(pairs) or not all(map(_PLAIN_KEY.fullmatch, values)):
        return None
    if values.pop(b"count", b"1") != b"1" or not _CYCLE.fullmatch(t := values.pop(b"t", b"")):
        return None
    return b"&".join(map(b"=".join, values.items())), int(t)


def _batch_of(scope: Scope, query: bytes, t: int) -> Scope:
    asked = b"%s&t=%d&count=%d" % (query, t - t % BATCH, BATCH)
    return {**scope, "query_string": asked, UNASKED: True}


def _cut(batch: Answer, first: int) -> dict[int, Reply]:
    """Give each frame the wrapper that templates/frames.html puts around them all.

    A refusal gives none. The reader's own request will meet it, if it still holds.
    """
    if batch.status != 200:
        return {}
    markup = igzip_lib.decompress(batch.packed, igzip_lib.DECOMP_GZIP)
    starts, last_end = list(_FRAME_START.finditer(markup)), markup.rindex(b"</div>")
    head, tail = markup[: starts[0].start()], markup[last_end:]
    ends = [*(each.start() for each in starts[1:]), last_end]
    return {
        t: pack((200, batch.headers, head + markup[start.start() : end] + tail))
        for start, end in zip(starts, ends, strict=True)
        if (t := int(start[1])) >= first
    }
