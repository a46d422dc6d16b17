"""Pick what a caption should tell of a cycle. The words themselves are in the templates."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeVar

from app.systolic.cycle import Cycle
from app.systolic.selection import Subject
from simcore.systolic import Collected, Hopped, Injected, Multiplied
from simcore.systolic.schedule import preload_delay

EventT = TypeVar("EventT", bound=Collected | Injected | Hopped)


@dataclass(frozen=True)
class Story:
    """`topic` names the caption; the other fields are the facts that it may use."""

    topic: str
    product: Multiplied | None = None
    collected: Collected | None = None
    move: Injected | Hopped | None = None
    others: int = 0  # further sums that left in this cycle
    step: int = 0  # of a preload or of shifting out, from 1
    last_entry: bool = False
    loading: bool = False  # preloaded words are on the move
    home_row: int = 0  # where the preloaded word of `move` is going


def tell(cycle: Cycle, followed: Subject | None, total_injections: int) -> Story:
    frame, tile, mapping = cycle.frame, cycle.tile, cycle.mapping
    if not cycle.moved:
        return Story("ended" if cycle.ended else "stall" if cycle.stalled else "start")
    left, entered = cycle.gain("outputs"), cycle.gain("injections") > 0
    moves = [event for event in cycle.arrivals.values() if event.pe in frame.window]
    if product := _featured_product(cycle, followed):
        return Story(
            "product",
            product,
            cycle.collected.get(product.pe),
            others=left - 1,
            last_entry=entered and frame.counters.injections.total == total_injections,
            loading=any(move.register == "shadow" for move in moves),
        )
    if cycle.busy:
        return Story("elsewhere", others=left)
    move, collected = _featured(moves, followed), _featured(cycle.collected.values(), followed)
    if frame.beat <= tile.start:
        step = frame.beat - tile.start + mapping.rows
        home = (
            move.pe.row + tile.start + preload_delay(move.pe.col, mapping) - frame.beat
            if move
            else 0
        )
        return Story("preload", move=move, step=step, loading=entered, home_row=home)
    if cycle.shifting:
        return Story("shift", None, collected, move, left - 1, step=frame.beat - tile.end)
    if tile.index < mapping.passes - 1 and mapping.has_shadow:
        return Story("waiting", collected=collected, others=left - 1)
    if left or frame.counters.transfers.c > frame.counters_before.transfers.c:
        sums = [each for each in moves if each.word.tag.matrix == "C"]
        return Story("passing", None, collected, _featured(sums, followed), left - 1)
    return Story("idle")


def _featured_product(cycle: Cycle, followed: Subject | None) -> Multiplied | None:
    def interest(event: Multiplied) -> tuple[int, ...]:
        cleared, collected = cycle.cleared.get(event.pe), cycle.collected.get(event.pe)
        return (
            followed in (event.pe, event.a.tag, event.b.tag, event.sum.tag),
            event.overflowed or bool(collected and collected.overflowed),
            event.pe in cycle.collected or cycle.now(event.pe).complete,
            event.pe in cycle.swapped or bool(cleared and cleared.old),
            event.a.tag.col,
            -abs(event.pe.row - event.pe.col),
        )

    return max(cycle.products.values(), key=interest, default=None)


def _featured(events: Iterable[EventT], followed: Subject | None) -> EventT | None:
    def interest(event: EventT) -> tuple[int, ...]:
        return (followed in (event.pe, event.word.tag), event.pe.row, -event.pe.col)

    return max(events, key=interest, default=None)
