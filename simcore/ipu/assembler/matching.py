"""Find the form of the table that a written instruction has, or say why there is none."""

import re
from collections.abc import Mapping, Sequence

from simcore.ipu.assembler.errors import AssemblyError, mistake, nearest
from simcore.ipu.assembler.operands import Argument, describe, fitted
from simcore.ipu.assembler.shorthands import expand
from simcore.ipu.assembler.tokens import Token
from simcore.ipu.isa.forms import Parameter, read_parameters
from simcore.ipu.isa.table import FORMS, INSTRUCTIONS, SHORTHANDS
from simcore.ipu.program import Instruction
from simcore.ipu.registers import Operand, Register
from simcore.settings import listed, quoted

_OPCODES = {
    name: [opcode for opcode, form in enumerate(FORMS) if form.name == name]
    for name in INSTRUCTIONS
}

# Families of the real instruction set that the model leaves out.
_REAL = re.compile(
    r"f(8|16|32)(v[248])?(div|oox|oorx|exp2?|ln|log2|sqrt|tanh|sigm|min|abs(add|max|acc)|sqacc|sum"
    r"|clamp|class|cmp(eq|ne|lt|le|gt|ge)|c?mac|acc|add|sub|mul|max|gina|gacc|grand|rmask|int"
    r"|(to|from)\w+|\w*(amp|slic)\w*)"
    r"|ld[bsz](8|16)(step)?|ldd\w+|ld64\w*(putcs|pace\w+)|ld128putcs|stm32(step)?|st32m\w*"
    r"|(sort|shuf|roll|swap)[0-9]\w*|urand(32|64)|runall|run|sync|trap|brpos|exitpos|exitneg"
    r"|movz|movnz|popc|clz|cms|not|not64|andc64|xnor|bitrev8"
)
_FIXES = {
    "ld64pace": "Use ld64step, or ld2x64pace with $azeros for the item that is not needed.",
    "st128": "The write port is 64 bits wide, so store twice with st64.",
    "div": "There is no integer divide. Shift, or multiply and shift.",
}


def require_known(head: Token) -> None:
    name = head.text.lower()
    if name in INSTRUCTIONS or name in SHORTHANDS:
        return
    if _REAL.fullmatch(name):
        fix = "It has only some of the tile’s instructions, so rewrite this with those."
        raise mistake(head, f"{quoted(name)} is not supported by this model. {fix}")
    near = nearest(name, [*INSTRUCTIONS, *SHORTHANDS])
    unknown = "It is misspelt or not supported; a label would need a colon."
    if head.text.isupper():
        unknown = "If it is a macro, write out its lines or remove it."
    fix = _FIXES.get(name) or (f"Did you mean {near}?" if near else unknown)
    raise mistake(head, f"There is no instruction {quoted(head.text)} in this model. {fix}")


def match(head: Token, arguments: list[Argument]) -> list[Instruction]:
    """Return one instruction, or the two of a long `ldconst`."""
    written_as = head.text.lower()
    if written_as in SHORTHANDS:
        operands = SHORTHANDS[written_as][0]
        _choose(head, arguments, {f"{written_as} {operands}".strip(): read_parameters(operands)})
    instructions = []
    for name, given in expand(head, arguments):
        forms = {FORMS[opcode].usage: FORMS[opcode].parameters for opcode in _OPCODES[name]}
        choice, values = _choose(head, given, forms)
        instruction = Instruction(_OPCODES[name][choice], values, written_as, *head[2:])
        if name == "ld32step" and values[0] == values[2]:
            fix = "Load into another register."
            raise mistake(given[0].place, f"{given[0]} cannot be both loaded and stepped. {fix}")
        instructions.append(instruction)
    return instructions


def _choose(
    head: Token, arguments: list[Argument], forms: Mapping[str, Sequence[Parameter]]
) -> tuple[int, tuple[Operand, ...]]:
    """Blame the operand at which the form that fits longest gives up."""
    usage, parameters = next(iter(forms.items()))
    if len(arguments) != len(parameters):
        wanted = f"{len(parameters) or 'no'} operand{'' if len(parameters) == 1 else 's'}"
        raise mistake(head, f"{head.text} takes {wanted}, not {len(arguments)}. Write {usage}.")
    attempts = [_fit(arguments, each) for each in forms.values()]
    best = max(attempts, key=len)
    choice = attempts.index(best)
    if len(best) == len(arguments):
        return choice, best
    raise _misfit(head, len(best), arguments[len(best)], [*forms.values()][choice][len(best)])


def _fit(arguments: list[Argument], parameters: Sequence[Parameter]) -> tuple[Operand, ...]:
    values = []
    for argument, parameter in zip(arguments, parameters, strict=True):
        fits = (fitted(argument.value, kind) for kind in parameter.kinds)
        value = next((each for each in fits if each is not None), None)
        if value is None or argument.steps != parameter.steps:
            break
        values.append(value)
    return tuple(values)


def _misfit(head: Token, index: int, given: Argument, wanted: Parameter) -> AssemblyError:
    which = f"Operand {index + 1} of {head.text}"
    if any(fitted(given.value, kind) is not None for kind in wanted.kinds):
        if wanted.steps:
            return mistake(given.place, f"{which} is stepped, and must say so. Write {given}+=.")
        return mistake(given.place, f"{which} is not stepped. Remove the +=.")
    fix = ""
    if isinstance(given.value, int) and {"m", "a"} & set(wanted.kinds):
        fix = " Put the number in a register first, with setzi or ldconst."
    elif isinstance(given.value, int) and head.text == "setzi":
        fix = " ldconst takes any 32 bits."
    elif isinstance(given.value, Register) and given.value.spread and index == 2:
        fix = " Only the first source can be broadcast."
    return mistake(
        given.place, f"{which} must be {listed(describe(wanted.kinds))}, not {given}.{fix}"
    )
