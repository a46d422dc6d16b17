"""One frame as SVG or PNG."""

from collections.abc import Iterator
from dataclasses import replace

import resvg_py

from app.explorer import Moment
from app.export.job import Format, Job, only_piece
from app.export.picture.fonts import covers, font_folder
from app.export.picture.nodes import Box
from app.export.picture.paint import as_svg, lay_out_page
from app.table import TableScene
from app.templating import render

PNG_SCALE = 2
ROWS_IN_SIGHT, COLUMNS_IN_SIGHT = 24, 48


def markups(job: Job, cycles: range, span: range | None = None) -> Iterator[str]:
    """Write these cycles as pages. `span` is the part of the run that the timeline shows."""
    explorer = job.explorer(cycles.start)
    span = span or explorer.span
    for moment in map(_in_sight, explorer.each_moment(len(cycles))):
        cursor = round(100 * (moment.t - span.start) / max(1, len(span) - 1), 3)
        shown = {"explorer": explorer, "moments": [moment], "span": span, "cursor": cursor}
        yield render("export/picture.html", root="", **shown)


def _in_sight(moment: Moment) -> Moment:
    """A picture cannot scroll, and laying out a thousand hidden rows would take minutes."""
    if not isinstance(moment.scene, TableScene):
        return moment
    return replace(moment, scene=moment.scene.first(ROWS_IN_SIGHT, COLUMNS_IN_SIGHT))


def pages(job: Job, cycles: range, span: range | None = None) -> Iterator[Box]:
    return (lay_out_page(markup, job.dark) for markup in markups(job, cycles, span))


def rasterise(svg: str, fonts: str, scale: int = 1) -> bytes:
    """The system's fonts are slow to list, so they are used only for scripts that ours lack."""
    return resvg_py.svg_to_bytes(svg, font_dirs=[fonts], skip_system_fonts=covers(svg), zoom=scale)


def svg(job: Job, cycles: range) -> bytes:
    title = f"{job.link.scenario.title or job.link.scenario.machine.title}, cycle {cycles.start}"
    return as_svg(next(pages(job, cycles)), title).encode()


def png(job: Job, cycles: range) -> bytes:
    with font_folder() as fonts:
        return rasterise(svg(job, cycles).decode(), fonts, PNG_SCALE)


SVG = Format("An SVG picture", "image/svg+xml", None, svg, only_piece)
PNG = Format("A PNG picture", "image/png", None, png, only_piece)
