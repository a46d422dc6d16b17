"""Validators, cache headers and the server's own cache of answers."""

import asyncio
import re
from html import unescape
from types import SimpleNamespace

import httpx2
import pytest
from fastapi import FastAPI, Response
from fastapi.testclient import TestClient

import app.explorer
import app.turns
from app.caching import AnswerCache
from app.main import create_app
from app.turns import Turns
from tests.tools import served

ADDRESSES = [
    "/p/os-vs-ws?t=5",
    "/frames/stencil?preset=six-clocks&t=130&count=2",
    "/frames/ipu/question?t=100",
    "/api/ipu/frame?t=100",
    "/worksheet/stencil?variant=3",
    "/lessons",
]


def frames_address(client, page):
    return unescape(re.search(r'data-frames="([^"]+)"', client.get(page).text)[1])


@pytest.mark.parametrize("address", ADDRESSES)
def test_an_answer_is_compressed_and_can_be_revalidated(client, address):
    packed, plain = (
        client.get(address, headers={"Accept-Encoding": each}) for each in ("gzip", "gzip;q=0, br")
    )
    assert (packed.headers["content-encoding"], plain.headers.get("content-encoding")) == (
        "gzip",
        None,
    )
    assert packed.content == plain.content
    assert (packed.headers["cache-control"], packed.headers["vary"]) == (
        "no-cache",
        "Accept-Encoding",
    )
    again = client.get(address, headers={"If-None-Match": f'"other", {packed.headers["etag"]}'})
    assert (again.status_code, again.content) == (304, b"")
    assert client.get(address, headers={"If-None-Match": '"other"'}).status_code == 200


def test_head_answers_like_get(client):
    head, whole = client.head("/systolic"), client.get("/systolic")
    assert (head.status_code, head.content, head.headers["etag"]) == (
        200,
        b"",
        whole.headers["etag"],
    )


def test_no_header_turns_a_page_into_a_fragment(client):
    assert (
        client.get("/systolic?seed=77", headers={"HX-Request": "true"})
        .text.lstrip()
        .startswith("<!doctype")
    )


def test_a_redirect_names_no_host(client):
    assert (
        client.get("/systolic/?t=1", follow_redirects=False).headers["location"] == "/systolic?t=1"
    )


def test_frames_last_for_ever_only_under_their_own_edition(client, monkeypatch):
    old = frames_address(client, "/p/os-vs-ws")
    assert "immutable" in client.get(old).headers["cache-control"]
    monkeypatch.setattr(app.explorer, "code_version", lambda: "the next release")
    with TestClient(create_app()) as upgraded:
        new = frames_address(upgraded, "/p/os-vs-ws")
        assert upgraded.get(old).headers["cache-control"] == "no-cache"
        assert "immutable" in upgraded.get(new).headers["cache-control"]
        etag = client.get("/p/os-vs-ws").headers["etag"]
        assert upgraded.get("/p/os-vs-ws", headers={"If-None-Match": etag}).status_code == 200


def test_static_files_last_for_ever_and_a_missing_one_does_not(client):
    sheet = re.search(r'href="([^"]+\.css)"', client.get("/").text)[1]
    assert "immutable" in client.get(sheet).headers["cache-control"]
    assert client.get(f"{sheet}x").headers["cache-control"] == "no-cache"


@pytest.mark.parametrize("address", ["/", "/api/presets", "/systolic?rows=0", "/export/ipu.csv"])
def test_every_answer_has_the_content_policy(client, address):
    headers = client.get(address).headers
    assert headers["content-security-policy"].startswith("default-src 'none'; script-src 'self';")
    assert headers["x-content-type-options"] == "nosniff"


def test_workers_and_replicas_give_the_same_bytes(client):
    with served("--workers", "2") as site:
        for address in ADDRESSES:
            # A new connection each time, so that both workers get some.
            answers = [httpx2.get(site + address, trust_env=False) for _ in range(4)]
            answers.append(client.get(address))
            assert len({(each.headers["etag"], each.content) for each in answers}) == 1


def counting_app(epoch=lambda: None, budget=10**6):
    inner, calls = FastAPI(), []

    @inner.get("/{status}")
    async def answer(status: int):
        calls.append(status)
        await asyncio.sleep(0)
        return Response("answer", status)

    transport = httpx2.ASGITransport(AnswerCache(inner, epoch, uncached=(), budget=budget))

    async def get_together(*paths):
        async with httpx2.AsyncClient(transport=transport, base_url="http://test") as visitor:
            await asyncio.gather(*map(visitor.get, paths))
        return len(calls)

    return lambda *paths: asyncio.run(get_together(*paths))


def test_a_room_on_one_link_costs_one_answer_and_refusals_are_not_kept():
    calls_after = counting_app()
    assert [calls_after(*["/200"] * 30), calls_after("/200")] == [1, 1]
    assert [calls_after("/503"), calls_after("/503")] == [2, 3]


def test_the_cache_keeps_to_its_budget_and_empties_with_a_new_course():
    courses = [object()]
    calls_after = counting_app(lambda: courses[-1], budget=4000)
    assert [calls_after(f"/200?{n}") for n in (1, 2, 1, 3, 2)] == [1, 2, 2, 3, 4]
    courses.append(object())
    assert calls_after("/200?2") == 5


def test_a_long_drawing_lets_a_short_one_in(monkeypatch):
    monkeypatch.setattr(app.turns, "TURN_SECONDS", -1)
    turns, order = Turns(), []

    def parts(name, count):
        for _ in range(count):
            order.append(name)
            yield name

    async def both():
        return await asyncio.gather(turns.join(parts("L", 4)), turns.join(parts("s", 2)))

    assert asyncio.run(both()) == ["LLLL", "ss"]
    assert "".join(order) == "LsLsLL"


def test_a_kept_answer_goes_out_between_two_turns():
    turns, order = Turns(), []

    async def draw():
        await turns.wait()
        order.append("D")

    async def hand_on():
        for _ in range(5):  # from task to task, as an answer that is cut from a batch does
            await asyncio.sleep(0)
        order.append("k")

    async def room():
        await asyncio.gather(draw(), draw(), draw(), hand_on())

    asyncio.run(room())
    assert order.index("k") <= 1


def test_pages_go_before_prefetched_frames():
    turns, order = Turns(), []

    async def draw(name):
        await turns.wait(patient=name == "f")
        order.append(name)

    async def room():
        await asyncio.gather(*map(draw, "ffffPP"))

    asyncio.run(room())
    assert "".join(order) == "PPffff"


@pytest.mark.parametrize("patient", [False, True])
def test_a_stream_of_pages_holds_nobody_back_for_long(patient, monkeypatch):
    """Each turn takes 20 ms of a clock of the test's own, and a hundred pages always wait."""
    turns, clock = Turns(), SimpleNamespace(now=0.0)
    clock.monotonic = clock.perf_counter = lambda: clock.now
    monkeypatch.setattr(app.turns, "time", clock)

    def parts():
        for part in "abc":
            clock.now += 0.02
            yield part

    async def pages():
        while clock.now < 20:
            await turns.wait()
            clock.now += 0.02

    async def frames():
        await turns.wait(patient)
        return await turns.join(parts()), clock.now

    async def room():
        return await asyncio.gather(*(pages() for _ in range(100)), frames())

    text, answered_at = asyncio.run(room())[-1]
    assert text == "abc"
    assert 2 + 2 * patient < answered_at < 2.6 + 2 * patient


def test_a_visitor_who_leaves_the_line_stops_nobody():
    turns = Turns()

    async def room():
        first, second = (asyncio.create_task(turns.wait()) for _ in range(2))
        await asyncio.sleep(0)
        first.cancel()
        await asyncio.wait_for(second, 30)

    asyncio.run(room())
    assert turns.waiting == 0


def test_too_long_a_line_is_told_to_come_back(client, monkeypatch):
    monkeypatch.setattr(app.turns, "MAX_WAITING", 0)
    answer = client.get("/frames/systolic?seed=4321")
    assert (answer.status_code, answer.headers["retry-after"]) == (503, "3")
