"""The directives that the assembler knows, and what it says about the others."""

from simcore.ipu.assembler.errors import mistake, nearest
from simcore.ipu.assembler.statements import Command
from simcore.settings import quoted

DIRECTIVES = {
    ".array": "NAME, ADDRESS, TYPE, COUNT[, FIRST, STEP] makes an array of f32, f16 or i32.",
    ".values": "NAME, 1.5, 2, -3 sets the leading elements of an array.",
    ".equ": "NAME, VALUE names a number.",
    ".set": "NAME, VALUE names a number.",
    ".align": "N pads with nop up to a multiple of N bytes. Padding runs, and costs slots.",
    ".p2align": "N pads with nop up to a multiple of 2 to the power N.",
    ".allow_optimizations": "lets bundles be reordered, and an fnop be dropped to align an rpt.",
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
    near = nearest(name, [*DIRECTIVES, *IGNORED])
    fix = f"Did you mean {near}?" if near else "Remove it; or if it is a label, add a colon."
    raise mistake(command.head, f"The directive {quoted(name)} is not supported. {fix}")
