"""The six steps of a binary operation, ticked off against what one slot does."""

from typing import NamedTuple

from app.ipu.cycle import Cycle
from simcore.ipu import Accessed
from simcore.ipu.memory import spell_address


class Step(NamedTuple):
    name: str
    done: bool = False
    subject: str = ""
    hue: str = ""
    item: int | None = None
    ahead: int | None = None  # of the earliest item, where the slot works on several


def tick_off(cycle: Cycle) -> list[Step]:
    loads = [_access(cycle, "load", each) for each in cycle.accesses if each.port != "write"]
    stores = [_access(cycle, "store", each) for each in cycle.accesses if each.port == "write"]
    # A lone load keeps its place from slot to slot by its array's colour.
    if len(loads) == 1 and loads[0].hue == "B":
        loads.insert(0, Step("load"))
    steps = [
        *[*loads, Step("load"), Step("load")][:2],
        _compute(cycle),
        next(iter(stores), Step("store")),
        Step("advance", _advances(cycle), hue="control"),
        _loop(cycle),
    ]
    items = {each.item for each in steps if each.item is not None}
    if len(items) < 2:
        return steps
    return [
        each if each.item is None else each._replace(ahead=each.item - min(items)) for each in steps
    ]


def _access(cycle: Cycle, name: str, access: Accessed) -> Step:
    item, hue = access.item, cycle.lane.hue_at(access.address)
    subject = str(item) if item else spell_address(access.address)
    return Step(name, True, subject, hue, item.index if item else None)


def _compute(cycle: Cycle) -> Step:
    slot, aux = cycle.slot, cycle.issued.get("AUX")
    if slot and slot.aux and aux and slot.aux.form.family in ("f32", "f16"):
        operands = [each for each in aux.sources if each.register.startswith("$a")]
        item = next((each.item.index for each in operands if each.item), None)
        return Step("compute", True, "" if item is None else f"item {item}", "C", item)
    return Step("compute", bool(_integer_results(cycle) & cycle.lane.stored), hue="C")


def _advances(cycle: Cycle) -> bool:
    main = cycle.slot.main if cycle.slot and cycle.issued else None
    steps = bool(main and any(each.steps for each in main.form.parameters))
    return steps or bool(_integer_results(cycle) & cycle.lane.pointers)


def _integer_results(cycle: Cycle) -> set[object]:
    """Outside a loop, integer arithmetic is only setting up."""
    main = cycle.slot.main if cycle.slot and cycle.issued and cycle.in_loop else None
    counts = main and main.form.family == "integer" and not main.is_padding
    return set(main.destinations) if main and counts else set()


def _loop(cycle: Cycle) -> Step:
    if cycle.repeated:
        return Step("loop", True, "free", "control")
    main = cycle.slot.main if cycle.slot and cycle.issued else None
    if main and cycle.slot and cycle.in_loop and main.form.name.startswith("br"):
        target = main.operands[-1]
        if isinstance(target, int) and target <= cycle.slot.address:
            return Step("loop", True, "branch", "control")
    return Step("loop")
