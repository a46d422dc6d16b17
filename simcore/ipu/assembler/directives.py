"""The directives that the assembler knows, and what it says about the others."""

from simcore.ipu.assembler.errors import mistake, nearest
from simcore.ipu.assembler.statements import Command
from simcore.ipu.assembler.tokens import require_filled_in
from simcore.settings import quoted

# Their operands, and what they do.
DIRECTIVES = {
    ".array": (
        "NAME, ADDRESS, TYPE, COUNT[, FIRST, STEP]",
        "Make an array of f32, f16 or i32, all zeros by default. NAME stands for its address.",
    ),
    ".values": ("NAME, 1.5, 2, -3", "Set the leading elements of an array."),
    ".equ": ("NAME, VALUE", "Name a number."),
    ".set": ("NAME, VALUE", "Another name for .equ."),
    ".align": ("BYTES", "Pad with nop up to a multiple of this. Padding runs, and costs slots."),
    ".p2align": ("POWER", "Pad with nop up to a multiple of 2 to this power."),
    ".allow_optimizations": ("", "Let bundles be reordered, and an fnop go to align an rpt."),
}
IGNORED = (".text", ".section", ".globl", ".global", ".type", ".size", ".worker")

_UNSUPPORTED = {
    (".macro", ".endm", ".rept", ".irp", ".endr"): "Write out each use.",
    (".if", ".else", ".endif"): "Keep the lines that apply, and remove the others.",
    (".supervisor",): "Only the workers are modelled, so keep their code alone.",
    (".word", ".int", ".long", ".short", ".byte", ".float", ".space", ".data"): (
        "Give data with .array and .values."
    ),
}


def require_known(command: Command) -> None:
    name = command.name
    if name in DIRECTIVES or name in IGNORED:
        return
    for starts, fix in _UNSUPPORTED.items():
        if name.startswith(starts):
            raise mistake(command.head, f"{quoted(name)} is not supported. {fix}")
    require_filled_in(next(iter(command.operands), []))  # as in the label .Lnext\@
    near = nearest(name, [*DIRECTIVES, *IGNORED])
    fix = f"Did you mean {near}?" if near else "Remove it; or if it is a label, add a colon."
    raise mistake(command.head, f"The directive {quoted(name)} is not supported. {fix}")
