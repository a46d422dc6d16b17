"""What stays the same in a lane from cycle to cycle: whom it looks at, and where things go."""

from collections.abc import Sequence
from functools import cached_property

from app.lanes import Once, distinct_names
from app.stencil.floor import Floor, floor_of
from app.stencil.panels import Arrangement, arrange
from app.stencil.selection import Subject
from app.stencil.skew import Skew, chart_skew
from simcore.stencil import Place, StencilRun
from simcore.stencil.counters import Counters
from simcore.stencil.design import MASTER, Link
from simcore.stencil.limits import most_with_values
from simcore.stencil.performance import Budget, budget
from simcore.stencil.route import Stop, follow
from simcore.stencil.slack import every_kind_of_link, tolerance
from simcore.stencil.traffic import Traffic, departures, edge_points, making_steps, reading_steps

ROUTE_REACH = 3  # iterations either side of the current one


class Lane:
    def __init__(
        self,
        runs: Sequence[StencilRun],
        index: int,
        subject: Subject | None,
        view: str,
        phone: bool,
        narrow: bool = False,
    ) -> None:
        self.run, self.index, self.view = runs[index], index, view
        self.design, self.settings = self.run.design, self.run.settings
        self.alone, self._lanes, self._phone = len(runs) == 1, len(runs), phone
        self._narrow = narrow
        self.once = Once()
        self.name = distinct_names([run.settings.order for run in runs])[index]
        self.follows = subject is not None and subject.kind == "point"
        self.subject = subject if subject and subject.exists_in(self.design) else None

    def name_of(self, node: Place) -> str:
        return "master" if self.design.pulsed and node == MASTER else str(node)

    @property
    def followed(self) -> Place | None:
        return self.subject.place if self.subject and self.follows and self.run.history else None

    @cached_property
    def telling_node(self) -> Place:
        """The node that shows best what goes wrong."""
        summary, nodes = self.run.summary, self.design.nodes
        if summary.first_fault:
            return summary.first_fault.node
        if any(summary.stalls):
            return nodes[summary.stalls.index(max(summary.stalls))]
        return self.design.glitch.node if self.design.glitch else MASTER

    @cached_property
    def node(self) -> Place:
        """The node whose inside is on show."""
        if not self.subject:
            return self.telling_node
        return self.design.owner(self.subject.place) if self.follows else self.subject.place

    @property
    def strip(self) -> int:
        if self.subject and self.follows:
            col = self.design.local(self.subject.place).col
            return col // self.design.schedule(self.node).strip
        return self.subject.strip if self.subject else 0

    def shows(self, *panels: str) -> bool:
        return any(
            each.name in panels for each in [*self.arrangement.main, *self.arrangement.aside]
        )

    @cached_property
    def totals(self) -> Counters:
        return self.run.frame(self.run.cycles).counters

    @property
    def long_counts(self) -> bool:
        return max(self.totals.halo_words or 0, self.totals.stall_cycles) >= 10_000

    @property
    def most_with_values(self) -> int:
        return most_with_values(self.design)

    def outrun(self, node: Place) -> bool:
        """Say whether a node's work takes longer than the master's period."""
        design = self.design
        period = design.clock(MASTER).ticks(design.period)
        return design.pulsed and design.clock(node).ticks(design.alpha) > period

    def is_halo(self, point: Place, node: Place) -> bool:
        """Say whether a node gets this point from a neighbour."""
        return self.design.grid.holds(point) and self.design.owner(point) != node

    @cached_property
    def link_tolerance(self) -> int:
        assert self.traffic
        return self._tolerance(self.traffic.link)

    @cached_property
    def traffic(self) -> Traffic | None:
        """The link whose slack is on show."""
        if not (history := self.run.history) or not self.design.links:
            return None
        mishap, links = history.timetable.mishap, every_kind_of_link(self.design)
        if self.subject:
            leaving = self.design.links_from(self.node)
            carrying = [link for link in leaving if self._slot_of_followed(link) is not None]
            links = carrying or self.design.links_into(self.node)
        elif mishap and mishap.link:
            links = [mishap.link]
        # Of links that are equally tight, take the one into the lowest node.
        return history.timetable.traffic[min(reversed(links), key=self._tolerance)]

    @cached_property
    def hurried_word(self) -> int:
        """The word of that link that has least time, unless another is being followed."""
        assert self.traffic
        link = self.traffic.link
        if (slot := self._slot_of_followed(link)) is not None:
            return slot
        left = departures(making_steps(self.design, link), self.design.gap)
        return int((reading_steps(self.design, link) - left).argmin())

    @cached_property
    def arrangement(self) -> Arrangement:
        return arrange(self.run, self.view, self._lanes, self._phone, self.follows, self._narrow)

    @cached_property
    def floors(self) -> dict[str, Floor]:
        panels = [*self.arrangement.main, *self.arrangement.aside]
        drawn = (each for each in panels if each.name in ("array", "error"))
        return {each.name: floor_of(self.design, each.width, each.height) for each in drawn}

    @cached_property
    def skew(self) -> Skew:
        return chart_skew(self.run, self.node)

    @property
    def budget(self) -> Budget:
        return budget(self.design)

    def route(self, t: int) -> list[Stop]:
        assert self.run.history
        assert self.followed
        timeline = self.run.history.timetable.timelines[self.node]
        now = timeline.status(timeline.clock.edges_by(t), 0).started - 1
        span = range(max(0, now - ROUTE_REACH), min(now + ROUTE_REACH + 2, self.design.iterations))
        return follow(self.run.history, self.followed, span)

    def _tolerance(self, link: Link) -> int:
        return tolerance(self.design, link)

    def _slot_of_followed(self, link: Link) -> int | None:
        points = list(zip(*edge_points(self.design, link), strict=True)) if self.followed else []
        return points.index(self.followed) if self.followed in points else None
