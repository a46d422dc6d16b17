"""Markup and layouts that are kept must never show in another frame than their own."""

import gc
import random
import re
import weakref
from html import unescape
from urllib.parse import quote

import numpy as np
import pytest
from fastapi.testclient import TestClient
from hypothesis import given
from hypothesis import strategies as st
from jinja2 import Environment, pass_context
from markupsafe import Markup, escape

import app.fragments
from app.cli.sources import read_scenario
from app.explorer import Explorer
from app.fragments import FRAGMENTS, Fragments
from app.lanes import Once
from app.main import create_routes
from app.printing import QuickEnvironment, printed
from app.scenario.presets import presets
from app.templating import render

PRESETS = ["os-vs-ws", "tpu-size", "six-clocks", "real-machine", "three-ports", "fusion"]


def walk(client, name):
    """List frames of every view and of a few selections, some in a row and some far apart."""
    machine, pick = presets()[name].machine, random.Random(name)
    base = f"/frames/{machine.name}?preset={name}"
    cycles = int(re.search(r'data-cycles="(\d+)"', client.get(f"/p/{name}").text)[1])
    offered = re.findall(r'data-select="([^"]+)"', client.get(f"{base}&t={cycles // 2}").text)
    pictures = [f"view={view}" for view in machine.views]
    pictures += [
        f"select={quote(unescape(each))}" for each in pick.sample(offered, min(2, len(offered)))
    ]
    starts = [pick.randrange(cycles) for _ in range(2)]
    frames = [f"{base}&{each}&t={t + step}" for each in pictures for t in starts for step in (0, 1)]
    others = ["screen=phone", "room=narrow", "title=Mine", "note=Mine"]
    return [*frames, *(f"{base}&{each}" for each in others), *(f"/p/{name}?t={t}" for t in starts)]


class Forgetful(dict):
    def get(self, key):
        return None


@pytest.mark.parametrize("name", presets())
def test_a_frame_is_the_same_whatever_was_drawn_before_it(name, routes, monkeypatch):
    addresses = walk(routes, name)
    kept = {each: routes.get(each).raise_for_status().text for each in addresses}
    monkeypatch.setattr(FRAGMENTS, "kept", Forgetful())
    monkeypatch.setattr(Once, "__call__", lambda self, *keys, caller: caller())
    monkeypatch.setattr(routes.app.state.bookmarks, "find", lambda *key: None)
    assert [each for each in addresses[::-1] if routes.get(each).text != kept[each]] == []


@pytest.fixture(scope="module")
def routes():
    with TestClient(create_routes(pooled=False)) as client:
        yield client


@pytest.mark.parametrize("name", PRESETS)
def test_nothing_that_is_kept_keeps_a_run_alive(name):
    """Nor does a cycle of references, for which the server's collector would be slow to come."""
    link = read_scenario(name)
    machine = link.scenario.machine
    gc.disable()
    try:
        for view in machine.views:
            runs = [machine.simulate(each) for each in link.scenario.lanes]
            explorer = Explorer(read_scenario(f"/{machine.name}?preset={name}&view={view}"), runs)
            render("frames.html", root="", explorer=explorer, moments=explorer.at(9).each_moment(2))
            alive = [weakref.ref(each) for each in runs]
            del runs, explorer
            assert not any(each() for each in alive), view
    finally:
        gc.enable()


def test_kept_markup_stays_within_its_budget(monkeypatch):
    monkeypatch.setattr(app.fragments, "CACHE_BYTES", 10_000)
    fragments, drawn = Fragments(), []
    draw = fragments.keeping(lambda number: drawn.append(number) or str(number))
    assert [draw(1), draw(2), draw(1)] == ["1", "2", "1"]
    assert drawn == [1, 2]
    for number in range(1000):
        draw(number)
    assert len(fragments.kept) < 20


@given(st.text(st.sampled_from("a<>&\"'")) | st.integers() | st.booleans() | st.none())
def test_printing_escapes_as_jinja_does(value):
    assert printed(value) == escape(value)
    assert printed(f"{value}" * 50) == escape(f"{value}" * 50)


def test_equal_numbers_print_alike():
    assert [printed(each) for each in (12, 12.0, np.float64(12), -0.0, 0.5)] == [
        *["12"] * 3,
        *("0", "0.5"),
    ]


def test_templates_mean_what_they_mean_to_plain_jinja():
    source = """{% macro tag(text) %}<b>{{ text }}{{ caller() if caller }}</b>{% endmacro %}
    {% for each in texts %}{% set last = each %}{{ tag(text=each) }}{{ seen() }}{% endfor %}
    {{ "<" if not texts }}{{ "<" if texts }}{{ tag("x" if not texts) ~ ("y" if not texts) }}
    {% call tag(texts[0]) %}{{ texts[0].upper() ~ "<" }}{% endcall %}"""
    values = {"texts": ["<i>", Markup("<i>")], "seen": pass_context(lambda known: known["last"])}
    quick, plain = (
        kind(autoescape=True).from_string(source).render(values)
        for kind in (QuickEnvironment, Environment)
    )
    assert quick == plain
