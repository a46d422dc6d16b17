"""Each kind of cycle has a caption that tells the truth with its own numbers."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.stencil.plugin import STENCIL
from tests.app.reading import page_of, soup, texts


def captions(client, query):
    return texts(page_of(client, f"/frames/stencil?{query}"), ".caption")


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("t=0", "A node holds 4 rows of 16 points"),
        ("t=1", "The master raises pulse 0 and starts its own iteration"),
        ("t=3", "Nodes (0,1) and (1,0) have seen the pulse high for 2 cycles. After 2 more"),
        ("t=5", "have counted 4 ones, so they accept the pulse"),
        ("t=999", "bit for bit that of plain Jacobi"),
        ("preset=mirror&lanes=1&t=17", "was made in cycle 13 and can be used here from cycle 20"),
        ("preset=pay-once&t=18", "All nodes idle until the period is over"),
        ("preset=hot-spot&t=1", "computes P(3,0) = 6.25 from the first values 0, 0, 25 and 0"),
        # The model's §7: P(1,1) leaves the adder in cycles 49 and 73, counted from 0.
        ("preset=madd&t=50", "The sum of P(1,1), 0.07647, leaves the adder just as its west"),
        ("preset=madd&t=74", "P(1,1) = 0.6765 leaves the adder"),
        ("preset=one-grid&t=57", "wrote the new value before its last use of the old"),
        ("preset=last-bits&t=999", "68 values differ from plain Jacobi"),
        (
            "preset=late-halo&lanes=1&t=129",
            "needs version 1 of P(3,0), its north operand, and gets",
        ),
        ("preset=bursts&t=41", "P(3,0) leaves going south"),
        ("preset=glitch&lanes=1&t=143", "The glitch is ignored"),
        ("preset=glitch&t=143", "the filter takes it for a pulse"),
        ("preset=glitch&t=202", "loses a pulse. It took a glitch for a pulse"),
        ("preset=glitch&t=250", "26 cycles of work ahead of node (0,0). It took a glitch"),
        ("preset=glitch&t=400", "4 cycles of work ahead of node (1,0). Each hop"),
        ("preset=margin&lanes=1&t=663", "loses pulse 5. The line fell while it was still busy"),
        ("preset=margin&lanes=1&t=655", "has accepted the pulse but is still busy"),
        ("preset=drift&t=900", "the gap grows with every iteration"),
        ("preset=mirror&select=P(3,0)&t=8", "arrives in a halo of node (1,0)"),
    ],
)
def test_the_last_lanes_caption(client, query, words):
    assert words in captions(client, query)[-1]


@pytest.mark.parametrize(
    ("preset", "words"),
    [("margin", "loses pulse"), ("drift", "Stale read, the first"), ("one-second", "0.678 s into")],
)
def test_the_first_fault_is_told_in_its_own_cycle(client, preset, words):
    summary = client.get(f"/api/stencil/summary?preset={preset}").json()
    cycle = summary["lanes"][0]["first_fault"]["cycle"]
    assert words in captions(client, f"preset={preset}&t={cycle}")[0]
    assert words not in captions(client, f"preset={preset}&t={cycle - 1}")[0]


SCENARIOS = st.fixed_dictionaries(
    {
        "model": st.sampled_from(["order", "pipeline", "pipeline"]),
        "nodes": st.sampled_from(["1x1", "1x2", "2x1", "2x2", "3x2", "7x6"]),
        "block": st.sampled_from(["3x8", "4x16", "9x8"]),
        "order": st.sampled_from(["naive", "mirrored"]),
        "iterations": st.sampled_from([1, 3, 3, 30_000]),
        "latency": st.sampled_from([0, 10, 90, 400]),
        "late": st.sampled_from(["blind", "wait"]),
        "sync": st.sampled_from(["true", "false"]),
        "inplace": st.sampled_from(["hold", "swap", "none"]),
        "banks": st.integers(1, 2),
        "gap": st.sampled_from([0, 0, 5]),
        "coefficients": st.sampled_from(["", "1e30,-1e30,3e38,1"]),
        "glitch": st.sampled_from(["", "", "1,0,60,9"]),
        "view": st.sampled_from(list(STENCIL.views)),
        "select": st.sampled_from(["", "P(2,7)", "N(0,0)"]),
        "screen": st.sampled_from(["", "phone"]),
        "t": st.integers(0, 450),
    },
    optional={"order.2": st.just("naive"), "latency.3": st.just(33)},
)


@settings(max_examples=120)
@given(SCENARIOS)
def test_any_frame_is_refused_with_a_reason_or_has_whole_sentences(client, scenario):
    answer = client.get("/frames/stencil", params=scenario | {"count": 2})
    assert answer.status_code in (200, 422)
    found = soup(answer).select(".caption")
    assert found or answer.status_code == 422
    for caption in (" ".join(each.text.split()) for each in found):
        assert caption.endswith(".")
        assert not re.search(r"None|\.[A-Z]| [.,] |-\d", caption)


@pytest.mark.parametrize(("t", "words"), [(128, "exact"), (130, "exact so far")])
def test_a_stale_read_puts_exactness_in_doubt(client, t, words):
    frame = page_of(client, f"/frames/stencil?preset=late-halo&lanes=1&t={t}")
    assert texts(frame, ".counters dd")[0] == words
