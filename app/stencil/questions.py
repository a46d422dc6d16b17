"""What can be asked about the stencil array. The words are in `questions.html`."""

from collections.abc import Iterator

from app.labels import rounded_number
from app.plugin import Picture, Quiz
from app.quiz.question import Interest, Question, among, draw
from app.stencil.cycle import Cycle
from app.stencil.selection import read_subject
from app.stencil.stage import StencilStage
from simcore.stencil import Computed, Place, Read, Stalled, StencilRun
from simcore.stencil.design import MASTER
from simcore.stencil.performance import least_beta
from simcore.stencil.settings import StencilSettings
from simcore.stencil.slack import least_tolerance
from simcore.stencil.timeline import Status
from simcore.stencil.words import SIDES

DIGITS = 4  # as many as a stage shows


def plain(picture: Picture) -> Picture:
    """Drop a followed point, and the views that are all about what is to come."""
    subject = read_subject(picture.select)
    view = picture.view.lower()
    return Picture(
        select=str(subject) if subject and subject.kind != "point" else "",
        view=view if view in ("node", "madd") else "",
    )


def about_lane(stage: StencilStage, index: int, t: int) -> Iterator[Question]:
    lane = stage.lanes[index]
    cycle = Cycle(lane, t + 1, lane.run.frame(t + 1), lane.run.frame(t))
    yield from _doings(cycle)
    if lane.run.history:
        for ask in (_halo_reads, _operand, _adder) if lane.design.pipelined else (_point, _copies):
            yield from ask(cycle)


def about_run(run: StencilRun) -> Iterator[Question]:
    design, counters = run.design, run.frame(run.cycles).counters
    figures: dict[str, int | None] = {}
    if design.pipelined and not design.pulsed:
        figures["alpha"] = design.alpha
    if not design.ppm and not run.summary.first_fault:
        figures["cycles"] = run.cycles
    if design.links:
        figures["halo_words"] = None if counters.lost_pulses else counters.halo_words
        figures["tolerance"] = limit if (limit := least_tolerance(design)) >= 0 else None
    if design.pulsed and design.ppm:
        figures["beta"] = least_beta(design)
    slowest = min(design.nodes, key=design.error)
    for topic, figure in figures.items():
        if figure is not None:
            facts = {"run": run, "slowest": slowest, "master": MASTER}
            yield Question(topic, f"{figure:,}", facts=facts, numeric=True)


def vary(settings: StencilSettings, variant: int) -> dict[str, str]:
    """Take up to two more rows and three more iterations; and other clocks, if there are pulses."""
    design = settings.design
    changes = {"iterations": str(settings.iterations + variant // 3 % 4)}
    if isinstance(settings.grid, str) and not (design.glitch or settings.period):
        changes["block"] = f"{design.block.rows + variant % 3}x{design.block.cols}"
    if design.pulsed and design.links:
        # Wide enough that even a short iteration needs a β of a few cycles.
        step = max(1, 1_000_000 // design.alpha // 8)
        errors = [step * (draw(variant, node) % 11 - 6) for node in design.nodes[1:]]
        changes["ppm"] = ",".join(map(str, [step * (5 + draw(variant) % 20), *errors]))
    return changes


def _on(node: Place) -> str:
    return f'[data-select="node:{node.row},{node.col}"]:is(.node, .plot)'


def _doings(cycle: Cycle) -> Iterator[Question]:
    """Ask of the inspected node, and of those that are near a change."""
    design = cycle.lane.design
    choices = ["works", "starts", "idles"]
    choices += ["stalls"] * (design.waits and bool(design.links))
    for node, now in cycle.frame.statuses.items():
        before = cycle.before.statuses[node]
        answer = "starts" if now.started > before.started else "works"
        answer = "idles" if now.step is None else "stalls" if now.activity == "stalled" else answer
        answer = "loses" if cycle.lost_pulse(node) else answer
        interest = _interest(answer, before, design.pulse_filter)
        if interest or node == cycle.lane.node:
            listens = design.pulsed and node != MASTER
            stalls = cycle.of(Stalled, node) if answer == "stalls" else []
            facts = {"now": now, "before": before, "stall": next(iter(stalls), None)}
            yield Question(
                "doing",
                answer,
                choices + ["loses"] * listens,
                facts | {"lane": cycle.lane, "listens": listens},
                points_at=_on(node),
                interest=interest,
            )


def _interest(answer: str, before: Status, pulse_filter: int) -> Interest:
    if answer == "loses":
        return Interest.FAULT
    if (answer == "stalls") != (before.activity == "stalled"):
        return Interest.RARE
    near_a_start = before.armed or 0 < before.ones < pulse_filter
    return Interest.USUAL if near_a_start or answer in ("starts", "stalls") else Interest.DULL


def _halo_reads(cycle: Cycle) -> Iterator[Question]:
    lane, fault = cycle.lane, cycle.lane.run.summary.first_fault
    first = fault and fault.cycle == cycle.t
    for read in cycle.of(Read):
        for word in read.words:
            late = word.version - read.iteration
            if late or lane.is_halo(word.point, read.node):
                yield Question(
                    "version",
                    "stale" if late < 0 else "overwritten" if late else "right",
                    ("right", "stale", "overwritten"),
                    {"read": read, "word": word},
                    points_at=_on(read.node),
                    interest=Interest.FAULT if late and first else Interest.USUAL,
                )


def _operand(cycle: Cycle) -> Iterator[Question]:
    node = cycle.lane.node
    if len(reads := cycle.of(Read, node)) == 1:
        step, schedule = cycle.frame.statuses[node].step, cycle.lane.design.schedule(node)
        assert step is not None
        facts = {"node": node, "sides": schedule.sides, "turn": schedule.at(step)[1] + 1}
        yield Question("operand", reads[0].side, SIDES, facts, points_at=_on(node))


def _adder(cycle: Cycle) -> Iterator[Question]:
    lane = cycle.lane
    if not lane.shows("madd") or cycle.work_done(lane.node) != 1:
        return
    if not (slot := cycle.frame.node(lane.node).madds.adder[0]):
        return
    newest_slot, *_, leaving = cycle.before.node(lane.node).madds.adder
    product, total = slot.products[lane.strip], slot.sums[lane.strip]
    last, newest = (each.sums[lane.strip] if each else 0.0 for each in (leaving, newest_slot))
    mistakes = (product, product + last, product + newest, last, total + 1, total * 2, 1.0)
    answer, *others = (rounded_number(each, DIGITS) for each in (total, *mistakes))
    facts = {"slot": slot, "strip": lane.strip, "product": product, "last": last}
    interest = Interest.USUAL if product else Interest.DULL
    yield Question("adder", answer, among(answer, others), facts, 0, ".mux", interest=interest)


def _point(cycle: Cycle) -> Iterator[Question]:
    design = cycle.lane.design
    for made in cycle.of(Computed):
        point, (top, left) = made.words[0].point, design.corner(made.node)
        row, col = design.local(point)
        rows, cols = design.block
        mistakes = [
            (rows - 1 - row, col),
            (row, (col - 1) % cols),
            ((row + 1) % rows, col),
            ((row - 1) % rows, col),
            (row, (col + 1) % cols),
        ]
        names = (f"P{Place(top + y, left + x)}" for y, x in mistakes)
        if design.block.area > 1:
            facts = {"node": made.node, "upward": design.schedule(made.node).upward}
            choices = among(f"P{point}", names)
            yield Question("point", f"P{point}", choices, facts, points_at=_on(made.node))


def _copies(cycle: Cycle) -> Iterator[Question]:
    design = cycle.lane.design
    for made in cycle.of(Computed) if design.links else ():
        point = made.words[0].point
        sides = [side for side in SIDES if cycle.lane.is_halo(point.beside(side), made.node)]
        facts = {"node": made.node, "point": point, "sides": sides}
        # 0 comes last, so that the key 1 answers 1.
        choices = [str(count) for count in (*range(1, max(3, len(sides) + 1)), 0)]
        yield Question("copies", str(len(sides)), choices, facts, 0, _on(made.node), numeric=True)


QUIZ = Quiz(plain, about_lane, about_run, vary)
