"""The generated grids, and plain Jacobi, against which every run is checked."""

from collections.abc import Mapping

import numpy as np

from simcore.stencil.words import SIDES, STEPS, Mask, Side, Size, Values

Weights = Mapping[Side, np.float32]


def pattern(size: Size) -> Values:
    rows, cols = np.ogrid[: size.rows, : size.cols]
    values: Values = ((7 * rows + 13 * cols) % 17).astype(np.float32) / np.float32(17)
    return values


def hotspot(size: Size) -> Values:
    """Whole numbers up to 100, so that the first iteration can be checked by eye."""
    down, across = ((2 * np.arange(side) + 1 - side) / (0.9 * side) for side in size)
    closeness = np.maximum(1 - np.add.outer(down * down, across * across), 0)
    values: Values = np.rint(100 * (closeness * closeness)).astype(np.float32)
    return values


def beside(ringed: Values, side: Side) -> Values:
    """Return every point's operand on one side, from a grid that has a ring around it."""
    down, right = STEPS[side]
    rows, cols = ringed.shape
    return ringed[1 + down : rows - 1 + down, 1 + right : cols - 1 + right]


def ringed_history(grid: Values, iterations: int) -> Values:
    """Make room for every version of a grid, each inside its fixed ring of zeros."""
    history = np.zeros((iterations + 1, grid.shape[0] + 2, grid.shape[1] + 2), np.float32)
    history[0, 1:-1, 1:-1] = grid
    return history


def jacobi(grid: Values, weights: Weights, iterations: int) -> Values:
    """Return every version, in a ring. Sums start from +0, and every step is rounded."""
    history = ringed_history(grid, iterations)
    with np.errstate(all="ignore"):
        for old, new in zip(history, history[1:, 1:-1, 1:-1], strict=False):
            for side in SIDES:
                new += weights[side] * beside(old, side)
    return history


def differs(ours: Values, theirs: Values) -> Mask:
    """Compare bits. All NaNs count as one, since their bits depend on the processor."""
    different: Mask = ours.view(np.uint32) != theirs.view(np.uint32)
    if different.any():
        different &= ~(np.isnan(ours) & np.isnan(theirs))
    return different
