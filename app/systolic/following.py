"""A followed value or PE: its list of stops, its trail on the array, and its partners."""

from bisect import bisect_left
from collections import defaultdict
from dataclasses import dataclass

from cachetools import LRUCache, cached

from app.labels import Label, fit, text_width
from app.systolic.array import Rectangle, Wire
from app.systolic.cells import Point
from app.systolic.floor import Floor
from app.systolic.selection import Subject
from simcore.systolic import PE, Element, SystolicRun
from simcore.systolic.dataflow import AXES
from simcore.systolic.route import Stop

STOPS_LISTED = 40
STOPS_CACHED = 250_000
BADGE_FONT = 14


@dataclass(frozen=True)
class Entry:
    stop: Stop
    a: float | None
    b: float | None


@dataclass(frozen=True)
class Itinerary:
    """The stops around one cycle."""

    entries: list[Entry]
    earlier: int
    later: int
    current: Stop | None  # the next to come, or the last


@dataclass(frozen=True)
class Badge:
    box: Rectangle
    at: Point
    label: Label


class Route:
    def __init__(self, run: SystolicRun, subject: Subject) -> None:
        self.run, self.subject = run, subject
        self.stops = _stops(run, subject)
        self.products = sum(1 for stop in self.stops if stop.term)
        self._cycles: dict[PE, list[int]] = defaultdict(list)
        for stop in self.stops:
            if stop.action != "leave":
                self._cycles[stop.pe].append(stop.cycle)

    @property
    def value(self) -> float | None:
        """An operand's value. A sum's is not known ahead."""
        subject = self.subject
        return None if isinstance(subject, PE) or subject.matrix == "C" else self._value(subject)

    def itinerary(self, t: int) -> Itinerary:
        total = len(self.stops)
        now = min(bisect_left(self.stops, t, key=lambda stop: stop.cycle), total - 1)
        start = max(0, min(now - STOPS_LISTED // 2, total - STOPS_LISTED))
        entries = [self._entry(stop) for stop in self.stops[start : start + STOPS_LISTED]]
        current = self.stops[now] if self.stops else None
        return Itinerary(entries, start, total - start - len(entries), current)

    def related(self, t: int) -> set[Element]:
        """Return the elements that it meets in the stops that are listed."""
        terms = (entry.stop.term for entry in self.itinerary(t).entries)
        return {term.element(name) for term in terms if term for name in AXES}

    def trail(self, floor: Floor) -> Wire | None:
        """Return the line along which a value travels. It is the same in every pass."""
        subject, window = self.subject, floor.window
        inside = [pe for pe in self._cycles if pe in window]
        if isinstance(subject, PE) or not inside:
            return None
        flow, first, last = self.run.settings.mapping.flow, min(inside), max(inside)
        if subject.matrix == flow.moves_right:
            end = floor.register(last, "east")
            return Wire("trail", Point(floor.boundary.x, end.y), end)
        if subject.matrix == flow.enters_top:
            end = floor.register(last, floor.top_register)
            return Wire("trail", Point(end.x, floor.boundary.y), end)
        if flow.sums_stay and not self.run.settings.mapping.shifts_out:
            return None
        start = floor.register(first, "held" if flow.sums_stay else "south")
        return Wire("trail", start, Point(start.x, floor.far_boundary.y + 20))

    def badges(self, floor: Floor, t: int) -> dict[PE, Badge]:
        """Mark each PE on the route with the cycles of its next visit, or else of its last."""
        if isinstance(self.subject, PE):
            return {}
        badges = {}
        for pe, cycles in self._cycles.items():
            if pe in floor.window:
                first, last = _visit(cycles, t)
                text = f"{first}–{last}" if last > first else str(first)
                width = round(text_width(text, BADGE_FONT)) + 10
                corner = floor.corner(pe).moved(floor.cell.width + 4 - width, -11)
                box = Rectangle(*corner, width, 17)
                badges[pe] = Badge(box, corner.moved(width / 2, 8.5), fit(text, BADGE_FONT, width))
        return badges

    def _entry(self, stop: Stop) -> Entry:
        if not stop.term:
            return Entry(stop, None, None)
        return Entry(stop, self._value(stop.term.element("A")), self._value(stop.term.element("B")))

    def _value(self, operand: Element) -> float:
        matrix = self.run.a[operand.job] if operand.matrix == "A" else self.run.b
        value: float = matrix.item(operand.row, operand.col)
        return value


@cached(
    LRUCache(STOPS_CACHED, getsizeof=lambda stops: len(stops) + 100),
    key=lambda run, subject: (run.settings, subject),
)
def _stops(run: SystolicRun, subject: Subject) -> list[Stop]:
    return run.follow(subject)


def _visit(cycles: list[int], t: int) -> tuple[int, int]:
    """Return the ends of the unbroken run of cycles that is under way, next, or last."""
    first = last = min(bisect_left(cycles, t), len(cycles) - 1)
    while first > 0 and cycles[first] - cycles[first - 1] <= 1:
        first -= 1
    while last + 1 < len(cycles) and cycles[last + 1] - cycles[last] <= 1:
        last += 1
    return cycles[first], cycles[last]
