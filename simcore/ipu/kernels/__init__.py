"""The bundled kernels. Each is a whole program, which the editor can take as it stands."""

import re
from functools import cache
from importlib.resources import files
from typing import Literal

KernelName = Literal[
    "add-plain",
    "add-step",
    "add-bundle",
    "add-rpt",
    "add-ld2x64",
    "add-ld2xst64",
    "sum",
    "dot",
    "axpy",
    "in-place",
    "two-loops",
    "fused",
]


def kernel_source(name: KernelName, items: int) -> str:
    return re.sub(r"(?<=\.equ ITEMS, )\d+", str(items), _text(name))


@cache
def _text(name: str) -> str:
    return (files(__name__) / f"{name}.S").read_text(encoding="utf-8").rstrip()
