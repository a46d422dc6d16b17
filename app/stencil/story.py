"""Choose what a frame's caption tells of. The words are in `caption.html`."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from app.stencil.cycle import Cycle
from simcore.stencil import Arrived, Computed, Read, Sent, Stalled, Summed, Written
from simcore.stencil.design import MASTER, Link
from simcore.stencil.traffic import edge_points
from simcore.stencil.words import OPPOSITE


@dataclass(frozen=True)
class Story:
    topic: str
    facts: dict[str, Any] = field(default_factory=dict)


Teller = Callable[[Cycle], Story | None]


def tell(cycle: Cycle) -> Story:
    if cycle.t == 0:
        return Story("start")
    if cycle.ended or cycle.is_last:
        return _fault(cycle) or Story("end")
    own: dict[str, tuple[Teller, ...]] = {
        "madd": (_stall, _madd),
        "node": (_stall, _memory),
        "error": (_error,),
        "slack": (_stall, _order),
        "sync": (_pulse, _start, _drift),
    }
    tellers = (_fault, _followed, _glitch, *own.get(cycle.lane.view, ()))
    tellers += (_stall, _pulse, _order, _start, _work)
    return next(filter(None, (teller(cycle) for teller in tellers)), None) or _rest(cycle)


def _fault(cycle: Cycle) -> Story | None:
    mishap, design = cycle.lane.run.timing.mishap, cycle.lane.design
    first = mishap if mishap and mishap.fault.cycle == cycle.t else None
    for node in [first.node] if first else design.nodes:
        if cycle.lost_pulse(node) and (not first or first.kind == "lost_pulse"):
            busy = cycle.before.statuses[node].armed
            return Story("lost", {"node": node, "first": first, "busy": busy})
    for read, word in cycle.bad_reads(first.node if first else None):
        own = design.owner(word.point) == read.node
        return Story("misread", {"read": read, "word": word, "first": first, "own": own})
    return Story("timed_fault", {"first": first}) if first else None


def _followed(cycle: Cycle) -> Story | None:
    stops = cycle.lane.route(cycle.t) if cycle.lane.followed else []
    now = [stop for stop in stops if stop.cycle == cycle.t]
    return Story("followed", {"stops": now[:2]}) if now else None


def _glitch(cycle: Cycle) -> Story | None:
    if not (glitch := cycle.lane.design.glitch):
        return None
    now, before = cycle.frame.statuses[glitch.node], cycle.before.statuses[glitch.node]
    needed = cycle.lane.design.pulse_filter
    if cycle.glitching(glitch.node) and before.ones < needed:
        obeyed = now.ones == needed
        return Story("glitch", {"status": now, "obeyed": obeyed})
    just_over = 0 < cycle.t - glitch.cycle <= glitch.width + 1 and not now.pulse_in
    if just_over and 0 < before.ones < needed:
        return Story("glitch_ignored", {"node": glitch.node, "ones": before.ones})
    return None


def _stall(cycle: Cycle) -> Story | None:
    frozen = [each.node for each in cycle.frame.statuses.values() if each.activity == "stalled"]
    inside = cycle.lane.view in ("madd", "node")
    for stall in cycle.of(Stalled, cycle.lane.node if inside else None):
        return Story(
            "stall", {"stall": stall, "others": max(0, len(frozen) - 1), **_due(cycle, stall)}
        )
    return (
        Story("timed_stall", {"nodes": frozen}) if frozen and not cycle.lane.run.history else None
    )


def _due(cycle: Cycle, stall: Stalled) -> dict[str, int | None]:
    """Find the frames in which the awaited word is made and arrives, if it ever is."""
    history, design = cycle.lane.run.history, cycle.lane.design
    assert history
    link = Link(stall.node, stall.side)
    traffic, (rows, cols) = history.timetable.traffic[link], edge_points(design, link)
    slot = int(((rows == stall.point.row) & (cols == stall.point.col)).argmax())
    number = (stall.iteration - 1) * traffic.width + slot
    if number < len(traffic.made):
        made = design.clock(link.sender).frame_of(traffic.made.item(number))
        arrives = design.clock(link.receiver).frame_of(traffic.arrives.item(number))
        if made <= cycle.lane.run.cycles:
            return {"made": made, "arrives": arrives}
    return {"made": None, "arrives": None}


def _pulse(cycle: Cycle) -> Story | None:
    design = cycle.lane.design
    if not design.pulsed:
        return None
    now, before, needed = cycle.frame.statuses, cycle.before.statuses, design.pulse_filter
    accepted = [now[node] for node in now if before[node].ones < needed == now[node].ones]
    counting = [each for each in now.values() if 0 < each.ones < needed]
    if accepted:
        return Story("accepted", {"statuses": accepted, "busy": [e for e in accepted if e.armed]})
    clock = design.clock(MASTER)
    edges = range(clock.edges_by(cycle.t - 1), clock.edges_by(cycle.t))
    for number, _ in (divmod(edge, design.period) for edge in edges if edge % design.period == 0):
        if number < design.iterations:
            return Story("pulse", {"number": number, "starts": now[MASTER].started > number})
    if counting:
        alike = [each.node for each in counting if each.ones == counting[0].ones]
        return Story("counting", {"nodes": alike, "ones": counting[0].ones})
    armed = [each for each in now.values() if each.armed]
    return Story("armed", {"status": armed[0]}) if armed else None


def _start(cycle: Cycle) -> Story | None:
    now, before = cycle.frame.statuses, cycle.before.statuses
    begun = [each for node, each in now.items() if each.started > before[node].started]
    alike = [each.node for each in begun if each.started == begun[0].started]
    return Story("started", {"nodes": alike, "iteration": begun[0].started - 1}) if begun else None


def _drift(cycle: Cycle) -> Story | None:
    alpha, statuses = cycle.lane.design.alpha, cycle.frame.statuses.values()
    if all(each.step is None for each in statuses):
        return None
    done = {
        each.node: each.started * alpha - (0 if each.step is None else alpha - 1 - each.step)
        for each in statuses
    }
    behind, ahead = min(done, key=done.__getitem__), max(done, key=done.__getitem__)
    return Story("drift", {"ahead": ahead, "behind": behind, "lead": done[ahead] - done[behind]})


def _order(cycle: Cycle) -> Story | None:
    if cycle.lane.design.pipelined:
        return None
    for made in cycle.of(Computed):
        reads = cycle.of(Read, made.node)
        return Story("computed", {"made": made, "reads": reads, **_traffic(cycle)})
    return None


def _work(cycle: Cycle) -> Story | None:
    if not cycle.lane.run.history:
        return _drift(cycle)
    for read in cycle.of(Read):
        points = [word.point.beside(OPPOSITE[read.side]) for word in read.words]
        return Story("reading", {"read": read, "points": points, **_traffic(cycle)})
    return None


def _traffic(cycle: Cycle) -> dict[str, Any]:
    return {"sent": cycle.of(Sent), "arrived": cycle.of(Arrived)}


def _madd(cycle: Cycle) -> Story | None:
    lane = cycle.lane
    if not lane.run.history or not lane.design.pipelined or not cycle.work_done(lane.node):
        return None
    madds = cycle.frame.node(lane.node).madds
    leaving = next((each.slot for each in cycle.of(Summed, lane.node)[-1:]), None)
    reading = next(iter(cycle.of(Read, lane.node)[-1:]), None)
    facts = {"entering": madds.adder[0], "leaving": leaving, "reading": reading}
    return Story("madd", facts) if any(facts.values()) else None


def _memory(cycle: Cycle) -> Story | None:
    node = cycle.lane.node
    kinds = {"reads": Read, "written": Written, "sent": Sent, "arrived": Arrived}
    facts: dict[str, Any] = {name: cycle.of(kind, node) for name, kind in kinds.items()}
    if not any(facts.values()):
        return None
    queued = sum(len(fifo.words) for fifo in cycle.frame.node(node).fifos.values())
    return Story("memory", {**facts, "queued": queued})


def _error(cycle: Cycle) -> Story | None:
    return Story("error") if cycle.lane.run.history else None


def _rest(cycle: Cycle) -> Story:
    statuses = cycle.frame.statuses.values()
    draining = [each.node for each in statuses if each.activity == "draining"]
    return _drift(cycle) or Story("rest", {"draining": draining, **_traffic(cycle)})
