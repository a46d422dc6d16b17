"""Exported pictures are laid out with no browser. Chromium is the oracle for that layout."""

import base64
import io
import itertools
import re

import numpy as np
import pymupdf_fonts
import pytest
from PIL import Image

from app.assets import folder
from app.cli.sources import read_scenario
from app.export.job import Job
from app.export.picture.nodes import Box
from app.export.picture.paint import as_svg, lay_out_page
from app.export.pictures import font_folder, markups, rasterise

FACES = [("Inter", 400, "figo"), ("Inter", 700, "figbo"), ("Consolas", 400, "fimo")]
FACES += [("Consolas", 700, "fimbo")]
BOXES = """() => Object.fromEntries([...document.querySelectorAll("[data-n]")].map((each) => {
  const { x, y, width, height } = each.getBoundingClientRect();
  return [each.dataset.n, [x, y, width, height]];
}))"""
# The player's own way to scroll a list to its current item.
_STAGE = re.sub(r"(?m)^(import .*|export )", "", (folder("static") / "js" / "stage.js").read_text())
SCROLL = f"() => {{ {_STAGE}; Stage.prototype.scrollCurrentIntoView.call({{ holder: document }}) }}"
LEEWAY_PX = 8


@pytest.fixture(scope="module")
def chromium(browser):
    """A page with the stylesheets and the fonts of a picture."""
    sheets = [*sorted((folder("static") / "css").iterdir())]
    sheets.append(folder("templates") / "export" / "picture.css")
    style = "".join(path.read_text() for path in sheets).replace("ui-monospace, ", "")
    style += "* { scroll-initial-target: none !important; }"
    for family, weight, face in FACES:
        data = base64.b64encode(pymupdf_fonts.myfont(face)).decode()
        style += f"@font-face {{ font-family: {family}; font-weight: {weight};"
        style += f" src: url(data:font/ttf;base64,{data}); }}"
    page = browser.new_page(viewport={"width": 1366, "height": 768}, java_script_enabled=False)
    page.set_content(f"<!doctype html><style>html {{ height: 100%; }} {style}</style>")
    yield page
    page.close()


def own_boxes(box, x=0, y=0):
    if number := box.node.attributes.get("data-n"):
        yield number, box.node, (x, y, box.width, box.height)
    for left, top, part in box.parts:
        if isinstance(part, Box):
            yield from own_boxes(part, x + left, y + top)


def compare(chromium, address, dark=False):
    """Return the boxes that Chromium puts elsewhere, and the share of pixels that differ."""
    link = read_scenario(address)
    job, numbers = Job(link), itertools.count(1)
    t = link.t or job.explorer().cycles // 2
    markup = next(markups(job, range(t, t + 1)))
    tags = r"<(div|section|p|h\d|td|li|dt|dd|svg|figure|table)\b"
    markup = re.sub(tags, lambda found: f'{found[0]} data-n="{next(numbers)}"', markup)
    chromium.emulate_media(color_scheme="dark" if dark else "light")
    chromium.evaluate("(html) => { document.body.outerHTML = html; }", markup)
    chromium.evaluate("document.body.className = 'explorer'; document.fonts.ready")
    chromium.evaluate(SCROLL)
    theirs = Image.open(io.BytesIO(chromium.screenshot())).convert("RGB")
    page, expected = lay_out_page(markup, dark), chromium.evaluate(BOXES)
    boxes = list(own_boxes(page))
    assert len(boxes) > 20
    astray = [
        (node.tag, node.attributes.get("class"), np.round(place), np.round(expected[number]))
        for number, node, place in boxes
        if 0 < place[1] < 768 and not np.allclose(place, expected[number], rtol=0, atol=LEEWAY_PX)
    ]
    with font_folder() as fonts:
        ours = Image.open(io.BytesIO(rasterise(as_svg(page), fonts))).convert("RGB")
    blurred = [np.asarray(each.reduce(12), int) for each in (ours, theirs)]
    return astray, (abs(blurred[0] - blurred[1]).max(2) > 40).mean(), ours, theirs


@pytest.mark.parametrize(
    ("address", "dark"),
    [
        ("/p/os-vs-ws?select=C:1,1", False),
        ("/p/three-dataflows?", True),
        ("/p/reuse?view=review", False),
        ("/p/65-tb?t=111", False),
        ("/p/bank-conflict?view=memory", True),
        ("/p/hot-spot?", False),
        ("/p/six-clocks?view=sync", True),
        ("/p/madd?", False),
        ("/p/mirror?view=table", False),
    ],
)
def test_a_picture_is_the_page_as_chromium_draws_it(chromium, address, dark):
    astray, differing, *_ = compare(chromium, address, dark)
    assert astray == []
    assert differing < 0.02
