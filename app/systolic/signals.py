"""The array's registers, as signals."""

from app.signals import Kind, Part, Sheet, Signal
from app.systolic.selection import spell_subject
from simcore.systolic import Collected, Frame, Multiplied, SystolicRun, Word


def sheets(run: SystolicRun, frame: Frame) -> list[Sheet]:
    kind: Kind = "real" if run.settings.dtype == "float32" else "integer"
    shape = run.settings.mapping
    products = {each.pe: each.product for each in frame.events_of(Multiplied)}
    outputs = {each.pe: each.word for each in frame.events_of(Collected)}

    def word(name: str, held: Word | None) -> Signal:
        if held is None:
            return Signal(name, kind, None, "")
        return Signal(name, kind, held.value, str(held.tag), spell_subject(held.tag))

    parts = [
        Part(
            str(cell.pe),
            [
                word("held", cell.held),
                *([word("shadow", cell.shadow)] if shape.overlap else []),
                word("east", cell.east),
                word("south", cell.south),
                Signal("product", kind, products.get(cell.pe)),
                word("output", outputs.get(cell.pe)),
                Signal("first", "flag", cell.first),
            ],
            spell_subject(cell.pe),
        )
        for row in frame.registers
        for cell in row
    ]
    whole = len(parts) == shape.pes
    return [Sheet("PEs" if whole else f"The window: {parts[0].name} to {parts[-1].name}", parts)]
