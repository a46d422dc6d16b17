"""One lane's picture in one cycle."""

from dataclasses import dataclass

from app.stencil.array import ArrayDrawing, draw_array
from app.stencil.cycle import Cycle
from app.stencil.floor import Floor
from app.stencil.inside import Inside, look_inside
from app.stencil.lane import Lane
from app.stencil.madd import Madd, draw_madd
from app.stencil.panels import Panel
from app.stencil.spacetime import SpaceTime, draw_spacetime
from app.stencil.story import Story, tell
from app.stencil.waves import Waves, draw_waves
from simcore.stencil import Computed, Read, Word
from simcore.stencil.route import Stop

THUMBNAIL = (420, 300)


@dataclass(frozen=True)
class LaneScene:
    """Each part is worked out only if the view's template asks for it."""

    lane: Lane
    cycle: Cycle

    @property
    def story(self) -> Story:
        return tell(self.cycle)

    def array(self, panel: Panel) -> ArrayDrawing:
        return draw_array(self.cycle, self.lane.floors[panel.name], panel.name == "error")

    @property
    def thumbnail(self) -> ArrayDrawing:
        floor = Floor(self.lane.design, *THUMBNAIL)
        return draw_array(self.cycle, floor)

    def inside(self, panel: Panel) -> Inside:
        return look_inside(self.cycle, panel)

    def madd(self, panel: Panel) -> Madd:
        return draw_madd(self.cycle, panel)

    def waves(self, panel: Panel) -> Waves:
        return draw_waves(self.cycle, panel)

    def spacetime(self, panel: Panel) -> SpaceTime | None:
        return draw_spacetime(self.cycle, panel)

    @property
    def weighted_sum(self) -> tuple[list[Read], Word] | None:
        """The operands and the result of the order model's current point."""
        results = self.cycle.of(Computed, self.lane.node)
        return (self.cycle.of(Read, self.lane.node), results[0].words[0]) if results else None

    @property
    def cursor(self) -> float:
        return round(100 * self.cycle.frame.t / self.lane.run.cycles, 2)

    @property
    def seconds(self) -> float:
        return self.cycle.frame.t / (self.lane.settings.mhz * 1e6)

    @property
    def followed_value(self) -> float:
        grid, point = self.cycle.frame.grid, self.lane.followed
        assert grid is not None
        assert point
        return grid.item(*point)

    @property
    def itinerary(self) -> tuple[list[Stop], Stop | None]:
        """The followed point's stops around this cycle, and the next of them."""
        stops = self.lane.route(self.cycle.t)
        coming = (stop for stop in stops if stop.cycle >= self.cycle.t)
        return stops, next(coming, stops[-1] if stops else None)
