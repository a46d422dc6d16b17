"""The player as one HTML file, with its styles, scripts and frames inside."""

import base64
import gzip
import hashlib
import json
import re
from collections.abc import Sequence

from app.assets import folder, stylesheet
from app.export.job import Format, Job, Room, typical
from app.templating import render

MAX_CYCLES = 5001
MAX_MARKUP = 120_000_000  # characters in all frames, before they are packed
MARKUP_PER_PIECE = 2_000_000
ENTRY = "offline.js"

_IMPORT = re.compile(r'(from )"\./([\w-]+\.js)"')


def frame_size(job: Job, t: int) -> int:
    return len(_frames(job, range(t, t + 1))[0])


def room(job: Job) -> Room:
    size = typical(job, frame_size)
    return Room(max(2, min(MAX_CYCLES, MAX_MARKUP // size)), max(1, MARKUP_PER_PIECE // size))


def piece(job: Job, cycles: range) -> list[str]:
    return [_base64(gzip.compress(each.encode(), mtime=0)) for each in _frames(job, cycles)]


def join(job: Job, pieces: Sequence[list[str]]) -> bytes:
    explorer = job.explorer(job.link.t if job.link.t in job.span else job.span.start)
    inline = {
        "style": stylesheet(),
        "modules": json.dumps({"imports": _modules()}),
        "script": f'import "{ENTRY}";',
    }
    return render(
        "export/offline.html",
        root="",
        explorer=explorer,
        moments=explorer.moments(),
        span=job.span,
        packed=[frame for frames in pieces for frame in frames],
        inline=inline,
        hashes={
            name: _base64(hashlib.sha256(text.encode()).digest()) for name, text in inline.items()
        },
    ).encode()


def _frames(job: Job, cycles: range) -> list[str]:
    explorer = job.explorer(cycles.start)
    return [
        render("frames.html", root="", explorer=explorer, moments=[moment])
        for moment in explorer.each_moment(len(cycles))
    ]


def _modules() -> dict[str, str]:
    """Give the player's own modules as data addresses, which import each other by bare name."""
    modules, wanted = {}, [ENTRY]
    for name in wanted:
        source = (folder("static") / "js" / name).read_text(encoding="utf-8")
        wanted += [found[2] for found in _IMPORT.finditer(source) if found[2] not in wanted]
        modules[name] = "data:text/javascript;base64," + _base64(
            _IMPORT.sub(r'\1"\2"', source).encode()
        )
    return modules


def _base64(data: bytes) -> str:
    return base64.b64encode(data).decode()


HTML = Format("An offline player", "text/html", room, piece, join)
