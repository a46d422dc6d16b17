"""Each kind of cycle has a caption that tells the truth with its own numbers."""

import pytest

from simcore.ipu.isa.table import FORMS
from tests.app.ipu.reading import frames, typed
from tests.app.reading import texts

A = ".array A, 0x60000, f32, 8, 1, 1"

CAPTIONS = [
    ({"t": 0}, "6 workers will start at line 8"),
    ({"t": 8}, "Worker 1 runs and, which leaves 1 in $m6. No data moves"),
    ({"t": 73}, "packs three 21-bit addresses into $m0:1"),
    ({"t": 79}, "does not take the branch"),
    ({"t": 91}, "loads A[1] and B[1], and adds item 0"),
    ({"t": 97}, "it is padding"),
    ({"t": 103}, "the next 1 bundle will run 14 times"),
    ({"t": 110}, "Worker 1 loads A[18] and B[18], adds item 17 and stores C[16]"),
    ({"t": 187}, "ends its last pass. All six steps, one cycle."),
    ({"t": 205}, "its slot goes back to the supervisor"),
    ({"t": 210}, "the last to do so. 2,304 bytes in 210 cycles"),
    ({"t": 111, "workers": 1}, "Worker 0 cannot use it, and issues in 4 cycles"),
    ({"preset": "add-plain", "t": 55}, "takes the whole slot, and uses 1 of the 3 ports"),
    ({"preset": "add-plain", "t": 79}, "That advances the pointers"),
    ({"preset": "add-plain", "t": 85}, "jumps to line 18. A branch costs a whole slot"),
    ({"preset": "axpy", "t": 91}, "takes the last result from the accumulators"),
    ({"preset": "six-to-one", "t": 300}, "Finished. 2,304 bytes in 210 cycles"),
    ({"preset": "late-conflict", "t": 240}, "worker 5 asks bank 6 for A[92] and B[92] at once"),
    ({"place": "B:0x50000", "t": 109}, "B[2] is in region 0, and the second load of ld2xst64pace"),
    ({**typed("ld64 $a0:1, $mzero, 1"), "t": 1}, "goes to 0x00008. Only 0x4C000 to 0xE7FFF"),
    ({**typed(A, "setzi $m0, A + 4", "ld64 $a0:1, $m0, 0"), "t": 7}, "not a multiple of 8"),
    (
        {**typed("setzi $m0, 0x80008", "ld128 $a0:3, $m0, $mzero, 0"), "t": 7},
        "0x80008, which is not a multiple of 16",
    ),
    (
        {**typed("ld2x64pace $azeros, $azeros, $m0:1+=, $mzero, 0"), "t": 1},
        "TEXCPT_INVALID_OP: both loads on line 1 go to the same pair",
    ),
    ({"program": "nop", "t": 7}, "after line 1, worker 0 finds no instruction at 0x4C004"),
    ({**typed("add $m0, $mzero, -1", "rpt $m0, 0", "{nop; fnop}"), "t": 7}, "count negative?"),
    ({**typed("nop", "rpt 0, 0", "{nop; fnop}"), "t": 7}, "skips the body of rpt"),
]


@pytest.mark.parametrize(("settings", "wanted"), CAPTIONS, ids=[each[:30] for _, each in CAPTIONS])
def test_the_last_lanes_caption(client, settings, wanted):
    assert wanted in texts(frames(client, **settings), ".caption")[-1]


def test_an_endless_program_states_the_limit_and_shows_any_cycle(client):
    endless = {"program": "1: add $m0, $m0, 1\nbri 1b", "workers": 1}
    (caption,) = texts(frames(client, **endless, t=10**6), ".caption")
    assert caption.startswith("CYCLE_LIMIT: the model stops after 1,000,000 cycles")
    page = frames(client, **endless, t=12 * 5000 + 1)
    assert texts(page, "[data-register='$m0'] dd") == ["5001"]
    assert "$m0 is read before anything writes it" in texts(page, ".listing .warning")[0]


OPERANDS = {
    "m": "$m2",
    "a": "$a2",
    "M": "$m0:1",
    "A": "$a2:3",
    "Q": "$a4:7",
    "a:B": "$a6:B",
    "a:BL": "$a6:BL",
    "a:BU": "$a6:BU",
    "hi12": "0x3F800000",
    "label": "1f",
}


def uses_of(form):
    """Write the form with each operand's first kind, and with each one's last."""
    for choice in (0, -1):
        kinds = [each.kinds[choice] for each in form.parameters]
        operands = [kind if kind[0] == "$" else OPERANDS.get(kind, "0") for kind in kinds]
        if "pace" in form.name:
            operands[-2] = "$mzero"
            operands[0] = "$a0:1" if kinds[0] == "A" else operands[0]
        elif form.family == "memory":
            operands[1:] = "$m3", "$m5", operands[3].replace("$m2", "$m5")
        steps = ("+=" * each.steps for each in form.parameters)
        yield f"{form.name} {', '.join(map(str.__add__, operands, steps))}"


@pytest.mark.parametrize("form", FORMS, ids=lambda form: form.usage)
def test_every_instruction_is_drawn_with_its_help(client, form):
    arrays = A, ".array B, 0x80000, f16, 8, 0.333, -1234"
    lead = "setzi $m2, A; setzi $m3, B; setzi $m4, A + 0x4000; tapack $m0:1, $m2, $m3, $m4; nop"
    for line in set(uses_of(form)):
        program = "\n".join([*arrays, lead.replace("nop", "setzi $m2, 1f"), line])
        program = program.replace("rpt $m2", "rpt $m5") + "\n1: { nop; fnop }\nexitz $mzero"
        page = frames(client, program=program, workers=1, t=31)
        (name,) = page.select(f"[data-pipe={form.pipe}] h3 code")
        assert (name.text, form.help in name["title"]) == (form.name, True)
        assert texts(page, ".caption")[0].startswith("Worker 0 ")
