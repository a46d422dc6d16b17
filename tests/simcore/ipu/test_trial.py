"""Which runs are light, and so need not wait for a process of their own."""

import pytest

from simcore.ipu import simulate
from simcore.ipu.kernels import kernel_source
from simcore.ipu.settings import IpuSettings

END = "exitz $mzero"


def countdown(times):
    return f"setzi $m0, {times}\nagain: brnzdec $m0, again\n{END}"


@pytest.mark.parametrize(
    ("program", "light"),
    [
        (END, True),
        (kernel_source("add-plain", 96), True),
        (countdown(600), True),
        (countdown(700), False),
        ("again: bri again", False),
        ("nop", True),
        (f".array A, 0x60000, f32, 20000\n{END}", False),
        ("nop\n" * 300 + END, False),
    ],
)
def test_a_typed_program_is_light_if_it_is_small_and_soon_over(program, light):
    assert IpuSettings.parse({"program": program}).is_light == light


def test_a_fault_that_calls_for_a_cure_is_not_light():
    chosen = {"program": kernel_source("add-ld2xst64", 96), "place": "B:0x60400"}
    assert simulate(**chosen).cure
    assert not IpuSettings.parse(chosen).is_light


def test_a_trial_leaves_settings_equal():
    tried, fresh = (IpuSettings.parse({"program": END}) for _ in range(2))
    assert tried.is_light
    assert (tried, hash(tried), tried.spelled()) == (fresh, hash(fresh), fresh.spelled())
