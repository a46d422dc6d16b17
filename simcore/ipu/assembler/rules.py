"""What may share a bundle, and what may be repeated."""

from collections.abc import Sequence

from simcore.ipu.assembler.errors import Report, mistake
from simcore.ipu.assembler.statements import Bundle
from simcore.ipu.isa.control import BUNDLE_BYTES
from simcore.ipu.memory import spell_address
from simcore.ipu.program import Instruction, Slot


def check_members(bundle: Bundle) -> None:
    if (count := len(bundle.commands)) != 2:
        fix = "Pad it with nop or fnop." if count < 2 else "Move the others out."
        rule = "A bundle holds two instructions, MAIN then AUX, split by ; or a new line"
        raise mistake(bundle.brace, f"{rule}. This has {count}. {fix}")
    for command in bundle.commands:
        if command.name in ("exitz", "exitnz", "ldconst"):
            raise mistake(command.head, f"{command.name} cannot be bundled. Move it out.")


def pair_up(first: Instruction, second: Instruction, may_swap: bool) -> list[Instruction]:
    """Return MAIN's instruction and AUX's."""
    names = f"{first.written_as} and {second.written_as}"
    if (pipe := first.form.pipe) == second.form.pipe:
        why = " Loads and stores are MAIN even for $a registers." if first.accesses() else ""
        raise mistake(second, f"{names} both need {pipe}.{why} Give each its own slot.")
    if pipe == "AUX" and not may_swap:
        raise mistake(first, f"MAIN comes first in a bundle, and AUX second. Swap {names}.")
    for one in first.destinations:
        for other in second.destinations:
            if shared := one.singles & other.singles:
                raise mistake(second, f"{names} both write {min(shared)}. Change one destination.")
    return [second, first] if pipe == "AUX" else [first, second]


def check_repeats(slots: Sequence[Slot], end: int, report: Report) -> None:
    """A slot that had a mistake of its own is missing from `slots`, and is passed over."""
    for index, slot in enumerate(slots):
        if not (slot.main and (body := slot.body)):
            continue
        if body.start % BUNDLE_BYTES:
            where = f"The body of this rpt starts at {spell_address(body.start)}"
            fix = "Put .align 8 before a bundled rpt, or .align 8 and a nop before a lone one."
            report.add(slot.main, f"{where}, which is not a multiple of 8. {fix}")
        size = "Its last operand is the number of bundles minus 1"
        if body.stop > end:
            report.add(slot.main, f"The body of this rpt runs past the end of the program. {size}.")
            continue
        for each in slots[index + 1 : index + 1 + len(body)]:
            if each.address < body.stop and not _may_repeat(each, slot, report):
                break


def _may_repeat(slot: Slot, rpt: Slot, report: Report) -> bool:
    where = f"the body of the rpt on line {rpt.line}"
    fix = "or make that rpt’s size, the number of bundles minus 1, smaller."
    for each in slot.instructions:
        if each.form.barred_from_repeat:
            report.add(each, f"{each.written_as} cannot be in {where}. Move it out, {fix}")
            return False
    if len(slot.instructions) == 1:
        padding = "fnop" if slot.main else "nop"
        report.add(slot.instructions[0], f"Only bundles can be in {where}. Add {padding}, {fix}")
    return len(slot.instructions) == 2
