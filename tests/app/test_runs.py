import asyncio

import pytest

import app.runs
from app.cli.sources import read_scenario
from app.runs import OverloadedError, Runs

HEAVY = "/systolic?m=64&n=64&k=64&rows=8&cols=8"


def get_all(runs, *addresses):
    async def together():
        return await asyncio.gather(*(runs.of(read_scenario(each).scenario) for each in addresses))

    try:
        return [lanes[0] for lanes in asyncio.run(together())]
    finally:
        runs.close()


def test_thirty_students_on_one_link_cause_one_run():
    made = get_all(Runs(), *[HEAVY] * 30)
    assert len(set(map(id, made))) == 1
    assert made[0].summary.macs == 64**3


def test_keys_that_only_change_the_picture_cause_no_new_run():
    first, second = get_all(Runs(), "/systolic", "/systolic?t=3&select=C:1,1&title=x&view=matrices")
    assert first is second


def test_old_runs_make_way_under_the_byte_budget():
    runs = Runs(budget=100_000)
    (first,) = get_all(runs, "/systolic")
    get_all(runs, *(f"/systolic?seed={seed}" for seed in range(1, 20)))
    assert get_all(runs, "/systolic")[0] is not first


def test_lanes_that_do_not_fit_the_cache_together_are_not_run_again():
    runs = Runs(budget=50_000)
    (first,) = get_all(runs, "/systolic?seed.2=1&seed.3=2")
    assert get_all(runs, "/systolic?seed.2=1&seed.3=2&t=1")[0] is first


def test_too_many_heavy_runs_are_refused(monkeypatch, client):
    monkeypatch.setattr(app.runs, "MAX_HEAVY_RUNS", 0)
    with pytest.raises(OverloadedError):
        get_all(Runs(), HEAVY)
    answer = client.get(f"{HEAVY}&seed=99")
    assert (answer.status_code, answer.headers["retry-after"]) == (503, "3")
