"""Run a few lines of assembly on one worker."""

import numpy as np

from simcore.ipu import simulate

ALL_ONES = 0xFFFFFFFF


def run(*lines, workers=1, **settings):
    return simulate(program="\n".join([*lines, "exitz $mzero"]), workers=workers, **settings)


def registers(*lines):
    finished = run(*lines)
    assert finished.summary.fault is None
    return finished.frame(finished.cycles).registers[0]


def setting(**values):
    """Write lines that give registers these bits."""
    return [f"ldconst ${name}, {value & ALL_ONES}" for name, value in values.items()]


def holding(values, dtype, first=0):
    """Write lines that put these numbers in $a registers."""
    words = np.array(values, dtype).view(np.uint32).tolist()
    return setting(**{f"a{first + place}": word for place, word in enumerate(words)})


def numbers(words, dtype=np.float32):
    return np.array(words, np.uint32).view(dtype)
