"""Read and spell what a link selects: a point of the grid, a node, or one MADD of a node."""

import re
from dataclasses import dataclass

from simcore.settings import quoted, refuse
from simcore.stencil import Place
from simcore.stencil.design import Design

_KINDS = {"p": "point", "n": "node", "m": "madd"}
_SUBJECT = re.compile(
    r"(p|point|n|node|m|madd)[:(\[](\d{1,6}),(\d{1,6})(?:,(\d{1,3}))?[)\]]?", re.ASCII
)


@dataclass(frozen=True)
class Subject:
    kind: str
    place: Place
    strip: int = 0

    def __str__(self) -> str:
        """Spell without brackets, at which chat programs and Markdown cut a link."""
        strip = f",{self.strip}" if self.kind == "madd" else ""
        return f"{self.kind}:{self.place.row},{self.place.col}{strip}"

    def exists_in(self, design: Design) -> bool:
        size = design.grid if self.kind == "point" else design.shape
        return size.holds(self.place) and self.strip < design.strips

    def last_in(self, design: Design) -> "Subject":
        rows, cols = design.grid if self.kind == "point" else design.shape
        return Subject(self.kind, Place(rows - 1, cols - 1), design.strips - 1)


def read_subject(text: str) -> Subject | None:
    if not text:
        return None
    found = _SUBJECT.fullmatch("".join(text.lower().split()))
    if not found or (found[4] and found[1][0] != "m"):
        examples = "P(3,7) for a point, N(1,0) for a node or MADD(1,0,1) for a node's MADD"
        raise refuse("select", f"Expected something like {examples}, not {quoted(text)}.")
    return Subject(_KINDS[found[1][0]], Place(int(found[2]), int(found[3])), int(found[4] or 0))
