"""Read and spell the `window` of a link."""

import re
from dataclasses import dataclass

from simcore.settings import quoted, refuse

MAX_WINDOW_SIDE = 16

_WINDOW = re.compile(r"(\d{1,6}),(\d{1,6})(?:,(\d{1,6})[,x](\d{1,6}))?", re.ASCII)


@dataclass(frozen=True)
class WindowWish:
    """Where a link puts the window. Without a size, the layout takes what stays readable."""

    corner: tuple[int, int]
    size: tuple[int, int] | None

    def __str__(self) -> str:
        return ",".join(map(str, (*self.corner, *(self.size or ()))))


def read_window(text: str) -> WindowWish | None:
    if not text:
        return None
    if not (found := _WINDOW.fullmatch("".join(text.split()))):
        forms = "row,column or row,column,rows,columns"
        raise refuse("window", f"Expected {forms}, such as 8,16, not {quoted(text)}.")
    size = (int(found[3]), int(found[4])) if found[3] else None
    if size and not all(1 <= side <= MAX_WINDOW_SIDE for side in size):
        raise refuse("window", f"A window has 1 to {MAX_WINDOW_SIDE} rows and columns.")
    return WindowWish((int(found[1]), int(found[2])), size)
