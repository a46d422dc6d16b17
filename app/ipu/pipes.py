"""What MAIN and AUX did, as sums written in columns: a row for each operand and result."""

from typing import NamedTuple

from app.ipu.cycle import Cycle
from app.ipu.language import help_for
from app.ipu.numbers import Cell, cells
from simcore.ipu import Accessed, Issued
from simcore.ipu.events import Value
from simcore.ipu.isa.pace import Paced
from simcore.ipu.isa.ports import PORTS
from simcore.ipu.isa.transfers import Addressed
from simcore.ipu.memory import spell_address
from simcore.ipu.packing import unpack
from simcore.ipu.program import Instruction
from simcore.ipu.registers import WORD_MASK


class Row(NamedTuple):
    sign: str
    name: str
    cells: tuple[Cell, ...]
    tag: str = ""
    is_result: bool = False


class Pipe(NamedTuple):
    name: str
    instruction: str = ""
    help: str = ""
    rows: tuple[Row, ...] = ()


def show_pipe(cycle: Cycle, name: str) -> Pipe:
    instruction = cycle.slot and (cycle.slot.main if name == "MAIN" else cycle.slot.aux)
    if not instruction:
        return Pipe(name)
    issued = None if instruction.is_padding else cycle.issued.get(name)
    rows = _rows(cycle, instruction, issued) if issued else []
    if cycle.refused and name == "MAIN":
        rows = [_attempt(cycle, each) for each in cycle.attempts]
    return Pipe(name, instruction.written_as, help_for(instruction.written_as), tuple(rows))


def _attempt(cycle: Cycle, access: Accessed) -> Row:
    bank = "no bank" if access.bank is None else f"bank {access.bank}"
    return Row("", access.port, (_address(cycle, access.address),), bank)


def _rows(cycle: Cycle, instruction: Instruction, issued: Issued) -> list[Row]:
    form, sources = instruction.form, [each for each in issued.sources if each.numbers]
    if isinstance(form.bind, Paced):
        return _pace(cycle, issued)
    if isinstance(form.bind, Addressed):
        return _addressed(cycle, issued, form.bind)
    if form.accumulators:
        return _accumulating(cycle, issued)
    if form.name == "tapack":
        return [
            _row(cycle, "", each)._replace(tag=port)
            for each, port in zip(sources, PORTS, strict=True)
        ]
    if form.family == "control":
        sources = [each for each in sources[:1] if each.register or form.name == "rpt"]
    elif instruction.written_as in ("mov", "zero"):
        sources = sources[:1] if instruction.written_as == "mov" else []
    named = [Row("", each.register, ()) for each in issued.sources if not each.numbers]
    rows = [_row(cycle, form.sign if index else "", each) for index, each in enumerate(sources)]
    results = [_row(cycle, "=" if form.sign else "→", each, True) for each in issued.results]
    if form.name == "uput":
        return [*rows, named[0]._replace(sign="→", is_result=True)]
    return [*named, *rows, *results]


def _row(cycle: Cycle, sign: str, value: Value, is_result: bool = False) -> Row:
    if is_result and value.register in ("$azeros", "$azero", "$mzero"):
        return Row(sign, value.register, (Cell("discarded", "sign"),), is_result=True)
    item = value.item
    tag = "" if not item else f"item {item.index}" if value.computed else str(item)
    return Row(sign, value.register, cells(value.numbers, cycle.lane.hue_of(value)), tag, is_result)


def _pace(cycle: Cycle, issued: Issued) -> list[Row]:
    even, odd = (int(each) & WORD_MASK for each in issued.results[-1].numbers)
    after = dict(zip(PORTS, unpack(even, odd), strict=True))
    rows = []
    for each in cycle.accesses:
        used = _address(cycle, each.address)
        following = used._replace(text=spell_address(after[each.port]))
        rows.append(Row("", each.port, (used, Cell("then", "sign"), following)))
    return rows


def _address(cycle: Cycle, address: int) -> Cell:
    return Cell(spell_address(address), f"address {cycle.lane.hue_at(address)}")


def _addressed(cycle: Cycle, issued: Issued, transfer: Addressed) -> list[Row]:
    base, delta, offset = issued.sources[-3:]
    rows = [_row(cycle, "", base), _row(cycle, "+", delta)]
    result = Row("=", "address", (_address(cycle, cycle.accesses[0].address),), is_result=True)
    if transfer.steps:
        return [*rows, result, _row(cycle, "then", issued.results[-1], True)]
    return [*rows, _row(cycle, f"+ {transfer.size} ×", offset), result]


def _accumulating(cycle: Cycle, issued: Issued) -> list[Row]:
    *handed_out, held = issued.results
    match issued.name, issued.sources:
        case "f32v2axpy", (x, y, scale, _):
            terms = [("", scale), ("×", x), ("+", y)]
        case "f16v4mix", (x, y, scale, _):
            terms = [("", scale), ("low ×", x), ("+ high ×", y)]
        case "f32v2mac", (x, y, before):
            terms = [("", x), ("×", y), ("+", before)]
        case "f32v4acc", (quad, before):
            terms = [("", quad), ("+", before)]
        case _:
            return [_row(cycle, "", issued.sources[-1]), _row(cycle, "→", handed_out[0], True)]
    rows = [_row(cycle, sign, value) for sign, value in terms]
    return [
        *rows,
        _row(cycle, "=", held, True),
        *(_row(cycle, "out", each, True) for each in handed_out),
    ]
