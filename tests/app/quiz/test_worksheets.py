"""Worksheets and their keys."""

import pytest
from bs4 import BeautifulSoup

from app.scenario.presets import presets
from app.scenario.query import read_pairs
from simcore.stencil import simulate


def page(client, address, status=200):
    answer = client.get(f"/worksheet/{address}")
    assert answer.status_code == status
    return BeautifulSoup(answer.text, "html.parser")


def prompts(found):
    return [" ".join(each.text.split()) for each in found.select(".items p[id]")]


def whole_run(paper):
    items = paper.select("section:last-of-type [data-question]")
    return {each["data-question"]: each.select_one("[data-answer]").text for each in items}


def settings_of(paper):
    pairs = read_pairs(paper.select_one("h3 a")["href"].partition("?")[2])
    return {key: value for key, value in pairs.items() if key not in ("v", "t")}


@pytest.mark.parametrize(
    "name", [each for each in presets() if each not in ("tpu-size", "ten-minutes")][::3]
)
def test_a_key_answers_the_questions_of_its_sheet(client, name):
    address = f"{presets()[name].machine.name}?preset={name}&variant=5"
    sheet, key = page(client, address), page(client, f"{address}&key=true")
    assert prompts(sheet) == prompts(key)
    assert len(key.select("[data-answer]")) == len(prompts(key)) >= 3
    assert sheet.select(".still .lane")
    assert not sheet.select("[data-answer], .solution")


def test_variants_differ_and_follow_the_closed_form(client):
    papers = page(client, "systolic?variant=1&sheets=6&key=true").select(".paper")
    for paper in papers:
        m, k = (int(settings_of(paper).get(key, 4)) for key in "mk")
        folds = -(-m // 4)
        answers = whole_run(paper)
        assert int(answers["cycles"]) == folds * (k + 4 + 4 - 2)
        assert int(answers["external_reads"]) == m * k + folds * k * 4
    assert len({tuple(whole_run(each).values()) for each in papers}) == 6


def test_the_smallest_beta_is_the_first_that_loses_no_pulse(client):
    betas = set()
    for paper in page(client, "stencil?variant=1&sheets=5&key=true").select(".paper"):
        beta, settings = int(whole_run(paper)["beta"]), settings_of(paper) | {"iterations": 50_000}
        assert simulate(**settings | {"beta": beta}).summary.first_fault is None
        assert simulate(**settings | {"beta": beta - 1}).summary.first_fault.kind == "lost_pulse"
        betas.add(beta)
    assert len(betas) > 1


@pytest.mark.parametrize("query", ["systolic?preset=first-product", "stencil?preset=mirror"])
def test_the_second_picture_does_not_answer_the_first(client, query):
    for paper in page(client, f"{query}&sheets=12&key=true").select(".paper"):
        first, second = (int(read_pairs(each["href"])["t"]) for each in paper.select("h3 a"))
        assert second > first + 1


def test_a_key_adds_up_the_phases_in_their_order(client):
    key = page(client, "systolic?dataflow=ws&key=true")
    words = key.select_one("[data-question=cycles] .solution").text.replace(".", "").split()
    assert [each for each in words if each.isalpha()] == ["preload", "fill", "compute", "drain"]


def test_a_setting_that_one_lane_must_keep_is_kept_by_all(client):
    """The second lane's fixed period suits only its own block."""
    key = page(client, "stencil?preset=pay-once&variant=4&key=true")
    reasons = [each.text for each in key.select("[data-question=cycles] .solution")]
    assert ["7 × 16 of work" in each for each in reasons] == [True, True]


def test_bytes_a_cycle(client):
    for kernel, rate in (("add-rpt", "8"), ("add-ld2x64", "12"), ("add-ld2xst64", "24")):
        assert whole_run(page(client, f"ipu?kernel={kernel}&variant=2&key=true"))["steady"] == rate


def test_a_variant_that_cannot_be_run_falls_back_on_the_scenario(client):
    assert "8,192 items" in page(client, "ipu?items=8192&variant=3&key=true").text


def test_a_title_stays_text(client):
    assert page(client, "systolic?title=<b>x</b>").h2.text.startswith("<b>x</b>")


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("systolic?sheets=13", "from 1 to 12"),
        ("systolic?variant=x", "from 0 to 9,999"),
        ("systolic?key=maybe", "true or false"),
        ("stencil?preset=ten-minutes&sheets=12", "fewer sheets"),
    ],
)
def test_refusals(client, query, words):
    assert words in page(client, query, 422).text
