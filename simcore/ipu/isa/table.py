"""Every instruction, once. The assembler, the simulator, hover help and the manual all read this."""

import operator as op
from dataclasses import replace

from simcore.ipu.isa import control, floating, integer
from simcore.ipu.isa.floating import bitwise, halves, singles
from simcore.ipu.isa.forms import Family, Form, Pipe
from simcore.ipu.isa.integer import binary, shift, signed_binary
from simcore.ipu.isa.pace import Paced
from simcore.ipu.isa.transfers import Addressed
from simcore.ipu.registers import signed


def _group(pipe: Pipe, family: Family, *forms: Form) -> list[Form]:
    return [replace(form, pipe=pipe, family=family) for form in forms]


def _and_not(x: int, y: int) -> int:
    return x & ~y


def _with_step(name: str, data: str, size: int, offset: str, action: str) -> list[Form]:
    stores, stride = name.startswith("st"), offset.replace("u12", "s8")
    plain = f"{action} base + delta + {size} × offset."
    stepping = f"{action} base + delta, then add {size} × stride to delta."
    return [
        Form(name, f"{data}, m, m, {offset}", Addressed(size, stores), plain),
        Form(f"{name}step", f"{data}, m, m+=, {stride}", Addressed(size, stores, True), stepping),
    ]


_ANY = ">m, m, m/u16/s16"
_ADVANCE = "Each address used then moves on by its stride."

# One instruction a line reads best, however long the line.
# fmt: off
# ruff: noqa: E501
FORMS = (
    *_group(
        "MAIN", "integer",
        Form("setzi", ">m, u20", binary(op.or_), "Set a register to a constant. Any address of the tile fits."),
        Form("add", _ANY, binary(op.add), "Add two integers.", "+"),
        Form("sub", ">m, m/u16/s16, m", binary(op.sub), "Take the third operand from the second.", "−"),
        Form("mul", ">m, m, m/s16", binary(op.mul), "Multiply, and keep the low 32 bits.", "×"),
        Form("shl", ">m, m, m/u5", shift(op.lshift), "Shift left.", "<<"),
        Form("shr", ">m, m, m/u5", shift(op.rshift), "Shift right, filling with zeros.", ">>"),
        Form("shrs", ">m, m, m/u5", shift(lambda x, n: signed(x) >> n), "Shift right, keeping the sign.", ">>"),
        Form("and", ">m, m, m/u12", binary(op.and_), "Keep the bits that both have.", "and"),
        Form("andc", ">m, m, m/u12", binary(_and_not), "Clear the bits that the last operand has.", "and not"),
        Form("or", ">m, m, m/u12/hi12", binary(op.or_), "Keep the bits that either has.", "or"),
        Form("xor", ">m, m, m", binary(op.xor), "Keep the bits in which the two differ.", "xor"),
        Form("cmpeq", _ANY, binary(op.eq), "1 if the two are equal, else 0.", "=="),
        Form("cmpne", ">m, m, m", binary(op.ne), "1 if the two differ, else 0.", "≠"),
        Form("cmpult", ">m, m, m/u16", binary(op.lt), "1 if the first is less, read without sign, else 0.", "<"),
        Form("cmpslt", ">m, m, m/s16", signed_binary(op.lt), "1 if the first is less, read with sign, else 0.", "<"),
        Form("min", _ANY, signed_binary(min), "The smaller of two signed integers.", "min"),
        Form("max", _ANY, signed_binary(max), "The larger of two signed integers.", "max"),
        Form("abs", ">m, m", signed_binary(lambda x, _: abs(x)), "Drop an integer’s sign."),
        Form("atom", ">m, a", integer.copy_from_aux, "Copy the bits of an $a register. The way back is through memory."),
        Form("tapack", ">M, m, m, m", integer.tapack, "Pack three addresses, for read 0, read 1 and write, into one pair."),
    ),
    *_group(
        "MAIN", "system",
        Form("get", ">m, $WSR/$REPEAT_COUNT/$COUNT_L", integer.get, "Read the worker’s number, the passes left, or the cycles gone by."),
    ),
    *_group(
        "MAIN", "memory",
        *_with_step("ld32", ">m/a", 4, "m/u12", "Load 32 bits from"),
        *_with_step("ld64", ">A", 8, "m/u12", "Load an item from"),
        *_with_step("ld128", ">Q", 16, "m/u12", "In region 1 only: load two items from"),
        *_with_step("st32", "a", 4, "m/u12", "Store 32 bits at"),
        *_with_step("st32", "m", 4, "u12", "Store 32 bits at"),
        *_with_step("st64", "A", 8, "m/u12", "Store an item at"),
        Form("ld2x64pace", ">A, >A, M+=, m, u4", Paced(("read0", "read1")), f"Load two items, from the first two packed addresses. {_ADVANCE}"),
        Form("ldst64pace", ">A, A, M+=, m, u4", Paced(("read0", "write")), f"Load from the first packed address and store at the third. {_ADVANCE}"),
        Form("ld2xst64pace", ">Q, A, M+=, m, u6", Paced(("read0", "read1", "write")), f"Load two items and store one. The second load must be in region 1. {_ADVANCE}"),
        Form("st64pace", "A, M+=, m, u2", Paced(("write",)), "Store an item at the third packed address, which then moves on by its stride."),
    ),
    *_group(
        "MAIN", "control",
        Form("bri", "label", control.jump, "Jump to a label."),
        Form("br", "m", control.jump, "Jump to the address in a register."),
        Form("brz", "m, label", control.branch_if(lambda x: x == 0), "Jump if the register is 0."),
        Form("brnz", "m, label", control.branch_if(lambda x: x != 0), "Jump unless the register is 0."),
        Form("brneg", "m, label", control.branch_if(lambda x: signed(x) < 0), "Jump if the register is negative."),
        Form("brnzdec", "<>m, label", control.count_down, "Unless the register is 0, take 1 from it and jump. A loop that ends so runs n + 1 times."),
        Form("call", ">m, label", control.call, "Note the next instruction’s address in the register, and jump."),
        Form("rpt", "m/u12, u8", control.repeat, "Run the next size + 1 bundles count times. Going round costs nothing."),
        Form("exitz", "m", control.stop, "End this worker, whatever the register holds."),
        Form("exitnz", "m", control.stop, "End this worker, whatever the register holds."),
    ),
    *_group(
        "AUX", "bits",
        Form("setzi", ">a, u20", bitwise(op.or_), "Set a register’s bits to a constant."),
        Form("and", ">a, a, a/u12/hi12", bitwise(op.and_), "Keep the bits that both have.", "and"),
        Form("andc", ">a, a, a/u12/hi12", bitwise(_and_not), "Clear the bits that the last operand has.", "and not"),
        Form("or", ">a, a, a/u12/hi12", bitwise(op.or_), "Keep the bits that either has. With $azero, this makes a float such as 1.0.", "or"),
        Form("and64", ">A, A, A", bitwise(op.and_), "Keep the bits that both pairs have.", "and"),
        Form("or64", ">A, A, A", bitwise(op.or_), "Keep the bits that either pair has.", "or"),
    ),
    *_group(
        "AUX", "system",
        Form("uput", "$TAS/$FP_CLR, a", floating.put, "Set the scale $TAS, or clear the accumulators by writing 8 to $FP_CLR."),
        Form("uget", ">a, $TAS", floating.get, "Read the scale $TAS."),
    ),
    *_group(
        "AUX", "f32",
        Form("f32add", ">a, a, a", singles(op.add), "Add two floats.", "+"),
        Form("f32sub", ">a, a, a", singles(op.sub), "Take the second float from the first.", "−"),
        Form("f32mul", ">a, a, a", singles(op.mul), "Multiply two floats.", "×"),
        Form("f32max", ">a, a, a", singles(floating.larger), "The larger of two floats.", "max"),
        Form("f32v2add", ">A, A/a:B, A", singles(op.add), "Add two items, float by float.", "+"),
        Form("f32v2sub", ">A, A/a:B, A", singles(op.sub), "Take the second item from the first, float by float.", "−"),
        Form("f32v2mul", ">A, A/a:B, A", singles(op.mul), "Multiply two items, float by float.", "×"),
        Form("f32v2max", ">A, A, A", singles(floating.larger), "The larger of two items, float by float.", "max"),
        Form("f32v2axpy", ">A, A, A", floating.axpy, "Hand out the previous result, and leave $TAS × x + y in the accumulators.", accumulators=2, scaled=True),
        Form("f32v2mac", "A, A", floating.multiply_accumulate, "Add two products to accumulators 0 and 2.", accumulators=2),
        Form("f32v4acc", "Q", floating.accumulate, "Add four floats to accumulators 0, 2, 4 and 6.", accumulators=4),
        Form("f32v2gina", ">A, A, 0", floating.shift_accumulators, "Hand out accumulators 0 and 2, move the other even ones down, and feed the source in at the top.", accumulators=2),
    ),
    *_group(
        "AUX", "f16",
        Form("f16v4add", ">A, A/a:BL/a:BU, A", halves(op.add), "Add two items, half by half.", "+"),
        Form("f16v4mul", ">A, A/a:BL/a:BU, A", halves(op.mul), "Multiply two items, half by half.", "×"),
        Form("f16v4mix", ">A, A, A", floating.mix, "Hand out the previous result, and leave low × x + high × y in the accumulators. $TAS holds low and high.", accumulators=4, scaled=True),
    ),
)
# fmt: on

INSTRUCTIONS = {
    name: tuple(form for form in FORMS if form.name == name)
    for name in dict.fromkeys(form.name for form in FORMS)
}

# Names that the assembler rewrites: their operands, and what they stand for.
SHORTHANDS = {
    "nop": ("", "Leave MAIN idle for a slot."),
    "fnop": ("", "Leave AUX idle for a slot."),
    "mov": ("m/a/A, m/a/A", "Copy a register or a pair, by or, or64 or atom."),
    "zero": ("m/a/A", "Set a register or a pair to 0."),
    "ldconst": (
        "m/a, u32/s32",
        "Set any constant, by setzi and, for the top 12 bits, a second slot of or.",
    ),
    "put": ("$TAS/$FP_CLR, a", "Another name for uput, as get into an $a register is for uget."),
}
