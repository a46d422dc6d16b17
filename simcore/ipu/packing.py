"""Three 21-bit addresses in two registers, and three 10-bit strides in one.

The even register holds p0 and the odd one p1. p2 is split over the bits that they leave.
"""

ADDRESS_MASK = 0x1FFFFF


def pack(p0: int, p1: int, p2: int) -> tuple[int, int]:
    """Each address wraps at 21 bits, with no carry into its neighbour."""
    return p0 & ADDRESS_MASK | (p2 & 0x7FF) << 21, p1 & ADDRESS_MASK | (p2 & 0x1FF800) << 10


def unpack(even: int, odd: int) -> tuple[int, int, int]:
    return even & ADDRESS_MASK, odd & ADDRESS_MASK, even >> 21 | odd >> 10 & 0x1FF800


def stride_bytes(strides: int, selector: int) -> int:
    """Selector 0 means one item. The others pick a signed field of the stride register."""
    if not selector:
        return 8
    field = strides >> 10 * (selector - 1) & 0x3FF
    return 8 * ((field ^ 0x200) - 0x200)
