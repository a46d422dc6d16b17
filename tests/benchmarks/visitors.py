"""Light HTTP clients for a server on loopback, so that most of the machine is left to it."""

import asyncio
import gzip
import re
import time
from dataclasses import dataclass, field
from html import unescape
from urllib.parse import urljoin, urlsplit

import numpy as np

PATIENCE_SECONDS = 60


@dataclass
class Tally:
    seconds: list = field(default_factory=list)
    errors: int = 0
    page_seconds: list = field(default_factory=list)
    loop_seconds: list = field(default_factory=list)

    def milliseconds(self, percentile):
        return 1000 * np.percentile(self.seconds, percentile)


class Visitor:
    """One connection that is kept open, with no cache of its own."""

    def __init__(self, address, tally=None):
        self.port, self.tally = urlsplit(address).port, tally or Tally()

    async def __aenter__(self):
        self._reader, self._writer = await asyncio.open_connection("127.0.0.1", self.port)
        return self

    async def __aexit__(self, *error):
        self._writer.close()

    async def get(self, path, timed=True):
        """Return the body as it was sent, compressed."""
        start = time.perf_counter()
        self._writer.write(
            f"GET {path} HTTP/1.1\r\nHost: x\r\nAccept-Encoding: gzip\r\n\r\n".encode()
        )
        async with asyncio.timeout(PATIENCE_SECONDS):
            head = await self._reader.readuntil(b"\r\n\r\n")
            body = await self._reader.readexactly(
                int(re.search(rb"content-length: (\d+)", head)[1])
            )
        if timed:
            self.tally.seconds.append(time.perf_counter() - start)
        self.tally.errors += not head.startswith(b"HTTP/1.1 200")
        return body

    async def open(self, path, timed=True):
        """Return the address of a page's frames, its first cycle and its last."""
        page = gzip.decompress(await self.get(path, timed)).decode()
        if timed:
            self.tally.page_seconds.append(self.tally.seconds[-1])
        stage = re.search(r'data-cycle="(\d+)" data-cycles="(\d+)" data-frames="([^"]+)"', page)
        return (unescape(stage[3]), int(stage[1]), int(stage[2])) if stage else None

    async def files_of(self, path):
        """List what a first visit fetches: the page's files, and what they import."""
        page = gzip.decompress(await self.get(path)).decode()
        files = re.findall(r'<(?:link|script)[^>]* (?:href|src)="([^"]+)"', page)
        for name in files:
            source = gzip.decompress(await self.get(name)).decode()
            imported = (urljoin(name, each) for each in re.findall(r'from "(\./[^"]+)"', source))
            files += [each for each in imported if each not in files]
        return list(dict.fromkeys(files))
