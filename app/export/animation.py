"""A run as a GIF. Each image holds only the pixels that changed, in colours of its own."""

import io
import struct
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image

from app.export.job import Format, Job, Room, typical
from app.export.offline import frame_size
from app.export.picture.fonts import font_folder
from app.export.picture.paint import as_svg
from app.export.picture.sheets import HEIGHT, WIDTH
from app.export.pictures import pages, rasterise

MAX_CYCLES = 301
MAX_MARKUP = 12_000_000  # characters in all frames, which is what drawing them costs
MAX_GLIDING_CYCLES = 41
GLIDE = (0.0, 0.2, 0.5, 0.8)  # the shares of their way at which moving values are drawn
GLIDE_MS, REST_MS, QUICK_MS, END_MS = 80, 900, 500, 3000
CLEAR = 255  # the palette's index for "as before"

Pixels = NDArray[np.uint32]


def room(job: Job) -> Room:
    return Room(max(2, min(MAX_CYCLES, MAX_MARKUP // typical(job, frame_size))), 4)


def piece(job: Job, cycles: range) -> bytes:
    encoded, before = [], None
    with font_folder() as fonts:
        for svg, duration in _images(job, cycles):
            image = Image.open(io.BytesIO(rasterise(svg, fonts))).convert("RGBA")
            pixels = np.asarray(image).view(np.uint32)[..., 0]
            encoded.append(_encode(pixels, before, duration))
            before = pixels
    return b"".join(encoded)


def join(job: Job, pieces: Sequence[bytes]) -> bytes:
    screen = b"GIF89a" + struct.pack("<HHBBB", WIDTH, HEIGHT, 0x70, 0, 0)
    loop_for_ever = b"!\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
    return b"".join([screen, loop_for_ever, *pieces, b";"])


def _images(job: Job, cycles: range) -> Iterator[tuple[str, int]]:
    glides = len(job.span) <= MAX_GLIDING_CYCLES and len(job.span) * len(GLIDE) <= room(job).cycles
    for t, page in zip(cycles, pages(job, cycles, job.span), strict=True):
        if glides and t > job.span.start:
            yield from ((as_svg(page, glided=share), GLIDE_MS) for share in GLIDE)
        yield as_svg(page), END_MS if t == job.span[-1] else REST_MS if glides else QUICK_MS


def _encode(pixels: Pixels, before: Pixels | None, duration: int) -> bytes:
    changed = np.ones(pixels.shape, bool) if before is None else pixels != before
    changed[0, 0] |= not changed.any()  # an image cannot be empty
    rows, cols = (np.flatnonzero(changed.any(axis)) for axis in (1, 0))
    area = np.s_[rows[0] : rows[-1] + 1, cols[0] : cols[-1] + 1]
    indices = np.full(changed[area].shape, CLEAR, np.uint8)
    palette, indices[changed[area]] = _quantise(pixels[changed])
    image = Image.fromarray(indices)
    image.putpalette(palette.ljust(3 * 256, b"\0"))
    options = {"duration": duration, "transparency": CLEAR, "disposal": 1}
    corner = (int(cols[0]), int(rows[0]))
    return b"".join(GifImagePlugin.getdata(image, corner, include_color_table=True, **options))


def _quantise(pixels: Pixels) -> tuple[bytes, NDArray[np.intp]]:
    """Keep the commonest colours exactly, so that flat areas never flicker."""
    colours, counts = np.unique(pixels, return_counts=True)
    rgb = colours.view(np.uint8).reshape(-1, 4)[:, :3]
    palette = rgb[np.argsort(-counts, kind="stable")[:CLEAR]]
    wide = palette.astype(np.int32)
    nearest = ((wide**2).sum(1) - 2 * rgb.astype(np.int32) @ wide.T).argmin(1)
    return palette.tobytes(), nearest[colours.searchsorted(pixels)]


GIF = Format("A GIF", "image/gif", room, piece, join)
