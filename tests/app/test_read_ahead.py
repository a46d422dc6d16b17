"""A client that asks for frames one by one gets them from batches, and cannot tell."""

import asyncio
import re
from urllib.parse import quote

import httpx2
import pytest
from fastapi.testclient import TestClient

import app.read_ahead
import app.routes.frames
from app.annex import UNASKED, Annex
from app.caching import AnswerCache
from app.cli.sources import read_scenario
from app.main import create_app, create_routes
from app.read_ahead import ReadAhead
from app.runs import OverloadedError

LOOKS_LIKE_A_FRAME = quote('// <div class="frame" data-t="3"></div>\nagain:\nbri again')


@pytest.fixture(scope="module")
def plain():
    """The routes alone, which draw every frame by itself."""
    with TestClient(create_routes(pooled=False)) as client:
        yield client


@pytest.fixture
def drawn(monkeypatch):
    """Lists the first cycle and the number of frames of every drawing."""
    drawings, render = [], app.routes.frames.render_in_parts

    def noting(template, moments, **context):
        moments = list(moments)
        drawings.append((moments[0].t, len(moments)))
        return render(template, moments=moments, **context)

    monkeypatch.setattr(app.routes.frames, "render_in_parts", noting)
    return drawings


@pytest.mark.parametrize(
    ("address", "cycles"),
    [
        ("systolic?t={}", range(14)),  # and past its end
        ("systolic?preset=os-vs-ws&t={}&count=1&screen=phone", range(3, 13)),
        ("systolic?count=1&t={}&view=table", range(10)),
        ("stencil?preset=late-halo&t={}", range(125, 145)),
        ("stencil?model=order&nodes=2x1&select=P:3,1&t={}", [*range(12), *range(11, 5, -1), 0]),
        ("ipu?preset=bank-conflict&t={}", range(75, 95)),
        (f"ipu?workers=1&program={LOOKS_LIKE_A_FRAME}&t={{}}", range(10)),
    ],
)
def test_a_frame_from_a_batch_is_the_frame_alone(plain, drawn, address, cycles):
    addresses = [f"/frames/{address.format(t)}" for t in cycles]
    with TestClient(create_app()) as stepping:
        answers = [stepping.get(each) for each in addresses]
    assert any(count > 1 for _, count in drawn)
    assert [each.text for each in answers] == [plain.get(each).text for each in addresses]


@pytest.mark.parametrize("edition", ["own", "old"])
def test_it_has_the_same_headers(client, drawn, edition):
    own = re.search(r'data-edition="(\w+)"', client.get("/frames/ipu").text)[1]
    address = f"/frames/ipu?edition={own if edition == 'own' else edition}&t="
    with TestClient(create_app()) as jumping, TestClient(create_app()) as stepping:
        alone = jumping.get(f"{address}3")
        *_, cut = (stepping.get(f"{address}{t}") for t in range(4))
    assert drawn.count((3, 1)) == 1
    assert sorted(cut.headers.multi_items()) == sorted(alone.headers.multi_items())


def test_steps_are_drawn_once_and_ahead_and_jumps_alone(drawn):
    with TestClient(create_app()) as client:
        for t in [*range(1, 70), 120, 100, 99]:
            client.get(f"/frames/ipu?t={t}").raise_for_status()
    assert sorted(t for t, count in drawn if count == 8) == list(range(0, 73, 8))
    assert [each for each in drawn if each[1] != 8] == [(1, 1), (120, 1), (100, 1), (99, 1)]


def test_the_start_of_a_run_is_kept_for_a_second_time_through(drawn, monkeypatch):
    monkeypatch.setattr(app.read_ahead, "SHORT_RUN", 16)
    with TestClient(create_app()) as client:
        for t in range(24):
            client.get(f"/frames/ipu?t={t}").raise_for_status()
        drawn.clear()
        for t in (5, 12, 20):  # spelt anew, so that no kept answer has them
            client.get(f"/frames/ipu?t={t}&count=1").raise_for_status()
    assert [each for each in drawn if each != (24, 8)] == [(20, 1)]


def test_the_players_own_batches_set_off_no_more(drawn):
    with TestClient(create_app()) as client:
        for t in range(3):
            client.get(f"/frames/ipu?t={t}&count=2").raise_for_status()
    assert drawn == [(0, 2), (1, 2), (2, 2)]


def test_nothing_is_left_to_an_event_loop_that_ends_with_its_request(drawn):
    client = TestClient(create_app())
    for t in range(4):
        client.get(f"/frames/ipu?t={t}").raise_for_status()
    assert drawn == [(t, 1) for t in range(4)]


@pytest.mark.parametrize("query", ["rows=0&t={}", "t={}&t=0", "t={}&%74=0", "t={}&%63ount=8"])
def test_an_odd_query_gets_the_answer_that_it_would_alone(plain, query):
    addresses = [f"/frames/systolic?{query.format(t)}" for t in range(7)]
    with TestClient(create_app()) as stepping:
        answers = [stepping.get(each) for each in addresses]
    expected = map(plain.get, addresses)
    assert [(a.status_code, a.text) for a in answers] == [(e.status_code, e.text) for e in expected]


def test_a_large_scenario_is_not_drawn_on_a_guess():
    scenario = read_scenario("/systolic?rows=256&cols=256&m=256&n=256&k=2000").scenario
    with pytest.raises(OverloadedError):
        Annex().consider({"referable": True, UNASKED: True}, scenario, 0)


def stepped(steps, refusing=False):
    """Ask a little app, whose frames name their course, for each (course, cycle) in turn."""
    now = {}

    async def frames(scope, receive, send):
        if scope["type"] == "lifespan":
            await asyncio.Future()
        asked = httpx2.QueryParams(scope["query_string"].decode())
        start, count = int(asked["t"]), int(asked.get("count", 1))
        body = "".join(
            f'<div class="frame" data-t="{t}">{now["course"]}{t}</div>'
            for t in range(start, start + count)
        )
        status = 503 if refusing and count > 1 else 200
        await send({"type": "http.response.start", "status": status, "headers": []})
        await send({"type": "http.response.body", "body": f"<div>{body}</div>".encode()})

    async def ask_all():
        whole = AnswerCache(ReadAhead(frames, lambda: now["course"]), lambda: now["course"], ())
        lifespan = asyncio.create_task(whole({"type": "lifespan"}, None, None))
        texts = []
        async with httpx2.AsyncClient(transport=httpx2.ASGITransport(whole)) as visitor:
            for now["course"], t in steps:
                answer = (await visitor.get(f"http://test/frames/x?t={t}")).raise_for_status()
                texts.append(re.sub("<[^>]*>", "", answer.text))
        lifespan.cancel()
        return texts

    return asyncio.run(ask_all())


def test_frames_drawn_ahead_go_with_their_course():
    steps = [("a" if t < 6 else "b", t) for t in range(12)]
    assert stepped(steps) == [f"{course}{t}" for course, t in steps]


def test_a_batch_that_is_refused_refuses_no_step():
    assert stepped([("a", t) for t in range(12)], refusing=True) == [f"a{t}" for t in range(12)]


@pytest.mark.parametrize("budget", ["BATCHES_BYTES", "READERS_BYTES"])
def test_steps_go_on_with_no_room_to_keep_frames(budget, monkeypatch):
    monkeypatch.setattr(app.read_ahead, budget, 1600)
    assert stepped([("a", t) for t in range(60)]) == [f"a{t}" for t in range(60)]
