"""How much time a link leaves between a word being made and being needed."""

from simcore.stencil.design import Design, Link
from simcore.stencil.performance import iteration_cycles
from simcore.stencil.traffic import departures, making_steps, reading_steps


def tolerance(design: Design, link: Link) -> int:
    """Return the longest latency that a link bears, on equal clocks and with no node late."""
    left = departures(making_steps(design, link), design.gap)
    # The pulse reaches a node F cycles later for each hop from the master.
    head_start = design.pulse_filter * (sum(link.receiver) - sum(link.sender))
    between = reading_steps(design, link) - left + iteration_cycles(design) + head_start
    return int(between.min()) - 1


def tightest(design: Design, links: list[Link]) -> Link | None:
    return min(links, key=lambda link: tolerance(design, link), default=None)
