"""Read and spell what a link selects: an element of a matrix, or a PE."""

import re
from typing import cast

from simcore.settings import quoted, refuse
from simcore.systolic import PE, Element
from simcore.systolic.dataflow import MatrixName

Subject = Element | PE

_SUBJECT = re.compile(r"(PE|[ABC])(\d{0,3})[:(\[](\d{1,6}),(\d{1,6})[)\]]?", re.ASCII)
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_FROM_SUBSCRIPTS = {low: digit for digit, low in _SUBSCRIPTS.items()}


def read_subject(text: str) -> Subject | None:
    if not text:
        return None
    found = _SUBJECT.fullmatch("".join(text.upper().split()).translate(_FROM_SUBSCRIPTS))
    if not found or (found[1] == "PE" and found[2]):
        examples = "A(0,1), B(1,0), C(1,1) or PE(0,0)"
        raise refuse("select", f"Expected something like {examples}, not {quoted(text)}.")
    row, col = int(found[3]), int(found[4])
    if found[1] == "PE":
        return PE(row, col)
    return Element(cast(MatrixName, found[1]), row, col, job=int(found[2] or 0))


def spell_subject(subject: Subject | None) -> str:
    """Spell without brackets, at which chat programs and Markdown cut a link."""
    if subject is None:
        return ""
    name = "PE" if isinstance(subject, PE) else f"{subject.matrix}{subject.job or ''}"
    return f"{name}:{subject.row},{subject.col}"


def matrix_label(matrix: str, job: int, jobs: int) -> str:
    return matrix if jobs == 1 or matrix == "B" else matrix + str(job).translate(_SUBSCRIPTS)


def subject_label(subject: Subject, jobs: int) -> str:
    if isinstance(subject, PE):
        return str(subject)
    return f"{matrix_label(subject.matrix, subject.job, jobs)}({subject.row},{subject.col})"
