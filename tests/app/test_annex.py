"""The processes that answer requests beside the server."""

import asyncio
import multiprocessing
import os
import time
from dataclasses import dataclass

import httpx2
import pytest
from fastapi import FastAPI
from fastapi.testclient import TestClient

import app.annex
from app.annex import LONG_LINE, Annex
from app.cli.sources import read_scenario
from app.deputy import Deputy, StoppedError
from app.main import create_app, create_routes
from app.runs import Runs
from tests.tools import server_process

LARGE = "/frames/systolic?rows=256&cols=256&m=256&n=256&k=2000&t=900"


def test_a_large_scenario_is_answered_by_the_annex_as_it_would_be_here(monkeypatch):
    with TestClient(create_routes(pooled=False)) as here:
        expected = [here.get(each) for each in (LARGE, f"{LARGE}&select=Q")]
    monkeypatch.setattr(Runs, "of", None)  # so that this process cannot run it
    with TestClient(create_app()) as client:
        answers = [client.get(each) for each in (LARGE, f"{LARGE}&select=Q")]
        monkeypatch.setattr(app.annex, "MAX_HEAVY_RUNS", 0)
        assert client.get(f"{LARGE}&count=2").headers["retry-after"] == "3"
    assert [each.status_code for each in answers] == [200, 422]
    assert [each.text for each in answers] == [each.text for each in expected]


def test_the_spare_takes_small_scenarios_off_a_long_line(client, monkeypatch):
    addresses = ["/ipu?t=7", "/frames/stencil?t=30&count=2", "/frames/stencil?t=3"]
    monkeypatch.setattr(os, "cpu_count", lambda: 2)

    def answers(asker):
        asked = [(each, coding) for each in addresses for coding in ("identity", "gzip")]
        got = (asker.get(each, headers={"Accept-Encoding": coding}) for each, coding in asked)
        return [(each.text, sorted(each.headers.multi_items())) for each in got]

    expected = answers(client)
    monkeypatch.setattr(app.annex, "LONG_LINE", 0)
    with TestClient(create_app()) as busy:
        busy.get("/systolic")  # which starts it
        for _ in range(600):
            if not busy.app.state.annex.spare.ready:
                time.sleep(0.1)
        monkeypatch.setattr(Runs, "of", None)
        assert answers(busy) == expected


@dataclass
class Line:
    waiting: int = 0
    ready: bool = True

    def start(self):
        pass


def lent(annex, address, here, there):
    annex.spare = Line(there)
    try:
        annex.consider({"referable": True}, read_scenario(address).scenario, here)
    except app.annex._ReferredError:
        return True
    return False


def test_a_scenario_changes_process_only_for_a_much_shorter_line():
    annex = Annex()
    lines = [(0, 0), (20, 10), (40, 10), (10, 20), (0, 0), (10, 40)]
    went = [lent(annex, "/ipu", *each) for each in lines]
    assert went == [False, False, True, True, True, False]
    assert lent(annex, "/stencil", LONG_LINE, 0)
    assert not lent(annex, "/systolic?m=64&n=64&k=64&rows=8&cols=8", 100, 0)  # slow to run


def little_app():
    inner = FastAPI()
    inner.get("/text/{length}")(lambda length: "x" * int(length))
    inner.get("/stop")(lambda: os._exit(1))
    return inner


def asked(*rounds):
    """Send each round's paths together, and return the lengths of the answers, or the errors."""

    async def ask_all():
        deputy, replies = Deputy(little_app, patient=True), []
        for paths in rounds:
            scopes = ({"type": "http", "path": each, "query_string": b""} for each in paths)
            replies += await asyncio.gather(*map(deputy.answer, scopes), return_exceptions=True)
        deputy.close()
        return replies

    replies = asyncio.run(ask_all())
    return [len(each[2]) - 2 if isinstance(each, tuple) else each for each in replies]


def test_each_request_gets_its_own_answer_however_long():
    lengths = [3, 5_000_000, 0, 70_000, 1]
    assert asked([f"/text/{each}" for each in lengths]) == lengths


def test_a_mistake_fails_one_request_and_names_its_cause():
    failed, after = asked(["/text/x", "/text/2"])
    assert ("invalid literal" in str(failed), after) == (True, 2)


def test_a_process_that_stops_is_replaced_and_none_is_left_behind():
    before = set(multiprocessing.active_children())
    first, lost, after = asked(["/text/1"], ["/stop"], ["/text/3"])
    assert (first, type(lost), after) == (1, StoppedError, 3)
    for process in set(multiprocessing.active_children()) - before:
        process.join(30)
        assert not process.is_alive()


@pytest.mark.parametrize("cores", [1, None])
def test_one_core_gets_no_spare(cores, monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: cores)
    annex = Annex()
    annex.spare.start = lambda: pytest.fail("It was started.")
    annex.consider({"referable": True}, read_scenario("/ipu").scenario, 100)
    assert not annex.spare.ready


def test_no_helper_outlives_a_server_that_is_killed():
    with server_process() as (address, server):
        for path in (LARGE, "/frames/systolic?m=64&n=64&k=64&rows=8&cols=8"):
            httpx2.get(address + path, trust_env=False, timeout=120).raise_for_status()
        server.kill()
        server.communicate(timeout=60)  # its output ends when all who share it have gone
        assert server.stdout.closed
