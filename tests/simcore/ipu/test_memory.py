"""Banks, packed pointers, and every load and store."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from simcore.ipu.isa.ports import PLAIN_BANKS
from simcore.ipu.memory import bank_of
from tests.simcore.ipu.programs import numbers, registers, run, setting

DATA = [
    ".array X, 0x60000, f32, 4096, 0, 1",
    ".array Y, 0x80000, f32, 4096, 10000, 1",
    ".array Z, 0x70000, f32, 4096",
]
addresses = st.integers(0, 2**21 - 1)


def test_39_banks_hold_2048_items_each():
    counts = Counter(bank_of(address) for address in range(0, 2**21, 8))
    assert counts.pop(None) * 8 == 2**21 - 624 * 1024
    assert counts == dict.fromkeys(range(39), 2048)


@given(addresses | st.sampled_from([0x4BFFF, 0x4C000, 0x50000, 0x7FFF8, 0xE7FF8, 0xE8000]))
def test_an_address_picks_its_bank_by_its_bits(address):
    bits = f"{address:021b}"
    if not 0x4C000 <= address <= 0xE7FFF:
        wanted = None
    elif bits[1] == "0":
        wanted = int(bits[2:7], 2) - 19
    else:
        wanted = 13 + int(bits[2:6] + bits[17], 2)
    assert bank_of(address) == wanted
    plain = wanted is not None and bits.endswith("000")
    assert PLAIN_BANKS[address] == (wanted + 1 if plain else 0)


@given(st.lists(st.integers(0, 2**32 - 1), min_size=3, max_size=3))
def test_tapack_lays_out_21_bits_of_each(pointers):
    p0, p1, p2 = (f"{each:032b}"[-21:] for each in pointers)
    lines = setting(**dict(zip(("m2", "m3", "m4"), pointers, strict=True)))
    even, odd = registers(*lines, "tapack $m0:1, $m2, $m3, $m4").m[:2]
    assert (f"{even:032b}", f"{odd:032b}") == (p2[10:] + p0, "0" + p2[:10] + p1)


@pytest.mark.parametrize(
    ("line", "loaded", "delta"),
    [
        ("ld32 $a0, $m0, $m1, 3", [7], 16),
        ("ld32 $a0, $m0, $m1, $m2", [2], 16),
        ("ld32 $a0, $m0, 3", [3], 16),
        ("ld32 $m3, $m0, 3; st32 $m3, $m0, 0; ld32 $a0, $m0, 0", [3], 16),
        ("ld32step $a0, $m0, $m1+=, -3", [4], 4),
        ("ld64 $a0:1, $m0, $m1, 3", [10, 11], 16),
        ("ld64step $a0:1, $m0, $m1+=, $m2", [4, 5], 0),
        ("ld128 $a0:3, $m4, $m1, 2", [10012, 10013, 10014, 10015], 16),
        ("ld128step $a0:3, $m4, $m1+=, 2", [10004, 10005, 10006, 10007], 48),
    ],
)
def test_loads(line, loaded, delta):
    end = registers(*DATA, *setting(m0=0x60000, m1=16, m2=-2, m4=0x80000), line)
    assert (numbers(end.a[:4]).tolist(), end.m[1]) == ([*loaded, 0, 0, 0][:4], delta)


@pytest.mark.parametrize(
    ("line", "stored", "delta"),
    [
        ("st32 $a1, $m0, $m1, 1", {3: 7}, 8),
        ("st32step $a0, $m0, $m1+=, $m1", {2: 6}, 40),
        ("atom $m2, $a0; st32step $m2, $m0, $m1+=, -1", {2: 6}, 4),
        ("st64 $a0:1, $m0, $m1, 1", {4: 6, 5: 7}, 8),
        ("st64 $a0:1, $m0, 0", {0: 6, 1: 7}, 8),
        ("st64step $a0:1, $m0, $m1+=, 2", {2: 6, 3: 7}, 24),
    ],
)
def test_stores(line, stored, delta):
    done = run(*DATA, *setting(m0=0x70000, m1=8, m2=0x60000), "ld64 $a0:1, $m2, 3", line)
    assert {at: value for at, value in enumerate(done.summary.arrays["Z"]) if value} == stored
    assert done.frame(done.cycles).registers[0].m[1] == delta


PACES = {
    "ld2x64pace $a0:1, $a2:3": (0, 1),
    "ldst64pace $a0:1, $a0:1": (0, 2),
    "ld2xst64pace $a0:3, $a0:1": (0, 1, 2),
    "st64pace $a0:1": (2,),
}


@given(
    pace=st.sampled_from(list(PACES)),
    items=st.lists(st.integers(0, 2047) | st.sampled_from([0, 255, 256]), min_size=3, max_size=3),
    fields=st.lists(st.integers(-512, 511), min_size=3, max_size=3),
    picks=st.lists(st.integers(0, 3), min_size=3, max_size=3),
)
def test_a_pace_uses_and_advances_only_its_own_pointers(pace, items, fields, picks):
    used = PACES[pace]
    selectors = "".join(f"{pick:02b}" for pick in reversed(picks[: len(used)]))
    strides = int("".join(f"{field % 1024:010b}" for field in reversed(fields)), 2)
    before = [
        base + 8 * item for base, item in zip((0x60000, 0x80000, 0x70000), items, strict=True)
    ]
    after = list(before)
    for pointer, pick in zip(used, picks, strict=False):
        after[pointer] += 8 * [1, *fields][pick]
    done = run(
        *DATA,
        *setting(
            m2=before[0], m3=before[1], m4=before[2], m5=strides, a0=0x3F800000, a1=0x40000000
        ),
        "tapack $m0:1, $m2, $m3, $m4",
        f"{pace}, $m0:1+=, $m5, 0b{selectors}",
        *setting(m2=after[0], m3=after[1], m4=after[2]),
        "tapack $m6:7, $m2, $m3, $m4",
    )
    end, x, y, z = done.frame(done.cycles).registers[0], *(2 * each for each in items)
    assert end.m[0:2] == end.m[6:8]
    assert numbers(end.a[0:2]).tolist() == ([x, x + 1] if 0 in used else [1, 2])
    assert numbers(end.a[2:4]).tolist() == ([10000 + y, 10001 + y] if 1 in used else [0, 0])
    assert done.summary.arrays["Z"][z : z + 2] == ((1, 2) if 2 in used else (0, 0))
    assert done.summary.peak_bytes_per_cycle == 8 * len(used)


def test_arrays_take_a_series_and_leading_values():
    arrays = run(
        ".array F, 0x60000, f32, 4, 0.5, -1e1",
        ".array H, 0x60010, F16, 3, 2",
        ".array I, 0x60018, i32, 3, 1, 2",
        ".values H, -.25, inf",
        ".values I, 0xFFFFFFFF, 3 * 4",
    ).summary.arrays
    assert arrays == {
        "F": (0.5, -9.5, -19.5, -29.5),
        "H": (-0.25, float("inf"), 2),
        "I": (-1, 12, 5),
    }
