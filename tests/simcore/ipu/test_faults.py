"""Every way in which the tile stops or warns, and the placements that it offers."""

import pytest

from simcore.ipu import Faulted, barrel, simulate
from tests.simcore.ipu.programs import run, setting

ALL_THREE = "ld2xst64pace $a0:3, $a4:5, $m0:1+=, $mzero, 0"
BOTH_READS = "ld2x64pace $a0:1, $a2:3, $m0:1+=, $mzero, 0"
READ_AND_WRITE = "ldst64pace $a0:1, $a2:3, $m0:1+=, $mzero, 0"


def attempt(line, p0, p1=0, p2=0):
    return run(*setting(m2=p0, m3=p1, m4=p2, a0=1), "tapack $m0:1, $m2, $m3, $m4", line)


@pytest.mark.parametrize(
    ("line", "pointers", "kind", "cause"),
    [
        (BOTH_READS, (0x60000, 0x63FF8), "CONFLICT", "conflict"),
        (BOTH_READS, (0x60000, 0x60000), "CONFLICT", "conflict"),
        (BOTH_READS, (0x80000, 0x87FF0), "CONFLICT", "conflict"),
        (READ_AND_WRITE, (0x60000, 0, 0x60008), "CONFLICT", "conflict"),
        (ALL_THREE, (0x60000, 0x80000, 0x60008), "CONFLICT", "conflict"),
        (ALL_THREE, (0x60000, 0x80010, 0x80000), "CONFLICT", "conflict"),
        (ALL_THREE, (0x80008, 0x80018, 0x60000), "CONFLICT", "conflict"),
        (ALL_THREE, (0x60000, 0x60008, 0x70000), "INVALID_ADDR", "region"),
        (ALL_THREE, (0x60000, 0x64000, 0x70004), "INVALID_ADDR", "misaligned"),
        (ALL_THREE, (0x60004, 0x80000, 0xE8000), "INVALID_ADDR", "unmapped"),
        ("ld128 $a0:3, $m2, $mzero, 0", (0x60000,), "INVALID_ADDR", "region"),
        ("ld128 $a0:3, $m2, $mzero, 0", (0x80008,), "INVALID_ADDR", "misaligned"),
        ("ld64 $azeros, $m2, 0", (0x4BFF8,), "INVALID_ADDR", "unmapped"),
        ("ld64 $a0:1, $m2, 0", (0x260000,), "INVALID_ADDR", "unmapped"),
        ("st32 $a0, $m2, 0", (0x60002,), "INVALID_ADDR", "misaligned"),
        (
            "ld2x64pace $azeros, $azeros, $m0:1+=, $m15, 0",
            (0x60000, 0x70000),
            "INVALID_OP",
            "destinations",
        ),
    ],
)
def test_a_fault_stops_the_tile_and_changes_nothing(line, pointers, kind, cause):
    done = attempt(f"{{ {line}; setzi $a7, 1 }}", *pointers)
    fault, last, previous = done.summary.fault, done.frame(done.cycles), done.frame(done.cycles - 1)
    assert (fault.kind, fault.cycle, fault.worker, fault.line) == (
        f"TEXCPT_{kind}",
        done.cycles,
        0,
        6,
    )
    assert [each.cause for each in last.events] == [cause]
    assert (last.registers, last.counters) == (previous.registers, previous.counters)
    assert last.after.pages == previous.after.pages


@pytest.mark.parametrize(
    ("line", "pointers"),
    [
        (BOTH_READS, (0x63FF8, 0x64000)),
        (BOTH_READS, (0x80000, 0x80008)),
        (BOTH_READS, (0x80000, 0x88000, 0x80000)),
        (READ_AND_WRITE, (0x60000, 0x60000, 0x70000)),
        (ALL_THREE, (0x80000, 0x80008, 0xE7FF8)),
    ],
)
def test_different_banks_are_safe(line, pointers):
    assert attempt(line, *pointers).summary.fault is None


@pytest.mark.parametrize(
    ("program", "cycle", "line"),
    [("nop\nnop", 13, 2), ("nop\nbr $mzero\nnop", 13, 2), ("bri 1f + 4\n1: {nop; fnop}", 7, 1)],
)
def test_fetching_where_no_slot_starts(program, cycle, line):
    fault = simulate(program=program).summary.fault
    assert (fault.kind, fault.cycle, fault.line) == ("TEXCPT_INVALID_PC", cycle, line)


def test_a_repeat_count_that_the_counter_cannot_hold():
    fault = run("setzi $m0, 65536", "rpt $m0, 0", "{ nop; fnop }").summary.fault
    assert (fault.kind, fault.line) == ("REPEAT_LIMIT", 2)


def test_an_endless_program_stops_and_can_be_inspected(monkeypatch):
    monkeypatch.setattr(barrel, "MAX_CYCLES", 1200)
    done = run("1: add $m0, $m0, 1", "bri 1b", workers=2)
    assert (done.summary.fault.kind, done.cycles, done.summary.slots) == (
        "CYCLE_LIMIT",
        1200,
        (200, 200),
    )
    assert done.frame(601).registers[0].m[0] == 51
    assert done.frame(1200).events_of(Faulted)[0].cause == "endless"


@pytest.mark.parametrize(
    ("lines", "warned"),
    [
        (["add $m0, $m1, 1", "add $m1, $m0, $m1"], [(1, "unwritten", "$m1")]),
        (["setzi $a0, 0", "f32v2add $a0:1, $a0:1, $azeros"], [(2, "unwritten", "$a1")]),
        (["f32v2mac $azeros, $azeros"], [(1, "unwritten", "AACC")]),
        (["f32v2axpy $a0:1, $azeros, $azeros"], [(1, "unwritten", "$TAS")]),
        (["setzi $m0, 32", "shl $m0, $m0, $m0"], [(2, "long_shift", "")]),
        (["setzi $m0, 0x4FFF8", "ld64 $a0:1, $m0, 0"], [(2, "code_bank", "")]),
        (["bri 1f", "add $m0, $m0, 1", "1:"], []),
    ],
)
def test_warnings(lines, warned):
    warnings = run(*lines, workers=6).summary.warnings
    assert [(each.line, each.kind, each.subject) for each in warnings] == warned
    assert all(each.cycle == 6 * each.line - 5 for each in warnings)


@pytest.mark.parametrize(
    ("kernel", "place", "moves"),
    [
        ("add-ld2x64", "B:0x60400", 1),
        ("add-ld2x64", "A:0x60004", 1),
        ("add-ld2xst64", "B:0x60400", 1),
        ("add-ld2xst64", "B:0x60400,C:0x60800", 2),
        ("add-ld2xst64", "A:0x80400", 1),
        ("sum", "A:0x60000", 1),
    ],
)
def test_the_offered_placement_works(kernel, place, moves):
    broken = simulate(kernel=kernel, place=place)
    assert broken.summary.fault
    assert len(set(broken.cure.split(",")) - set(place.split(","))) == moves
    cured = simulate(kernel=kernel, place=broken.cure)
    assert (cured.summary.fault, cured.cure) == (None, None)
    assert cured.summary.arrays == simulate(kernel=kernel).summary.arrays


def test_no_placement_is_offered_for_an_array_that_meets_itself():
    lines = ".array A, 0x80000, f32, 8", "setzi $m0, A", "setzi $m1, A + 16", BOTH_READS
    done = run(*lines)
    assert (done.summary.fault.kind, done.cure) == ("TEXCPT_CONFLICT", None)
