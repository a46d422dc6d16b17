"""The tile between two cycles. Its parts never change, so copies share all that they can."""

from collections import deque
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from simcore.ipu import memory
from simcore.ipu.faults import Cause, Caution
from simcore.ipu.program import Program
from simcore.ipu.registers import FILE_SIZE, WORKERS
from simcore.ipu.worker import Context

ARGUMENTS = "ARGS"  # the array that $mvertex_base points at
PAGE_BYTES = memory.BANK_BYTES
BLANK_PAGE = bytes(PAGE_BYTES)
IDLE = 0xFFFF  # in the trace, a cycle in which nothing was carried out
_CONTEXTS_BYTES = 8 * 1024

Pages = tuple[bytes, ...]  # of the populated addresses, in order

_SPARE_IMAGE: deque[tuple[bytearray, Pages]] = deque(maxlen=1)


@dataclass(frozen=True)
class Counters:
    slots: tuple[int, ...]
    bytes_read: int = 0
    bytes_written: int = 0


class Halt(NamedTuple):
    cause: Cause
    ports: tuple[str, ...] = ()


@dataclass
class TileState:
    """`trace` holds, in pieces, a 16-bit index for each cycle: that of the slot which it issued."""

    contexts: tuple[Context, ...]
    pages: Pages
    counters: Counters
    cycle: int = 0
    changed_pages: frozenset[int] = frozenset()
    trace: tuple[bytes, ...] = ()
    cautions: tuple[Caution, ...] = ()
    halt: Halt | None = None

    @property
    def nbytes(self) -> int:
        return _CONTEXTS_BYTES + PAGE_BYTES * len(self.changed_pages)

    def copy(self) -> Self:
        return replace(self)

    def read(self, span: range) -> bytes:
        first, offset = divmod(span.start - memory.POPULATED.start, PAGE_BYTES)
        pages = self.pages[first : first + (offset + len(span) - 1) // PAGE_BYTES + 1]
        return b"".join(pages)[offset : offset + len(span)]


def launch(program: Program, workers: int) -> TileState:
    """Every worker starts at the first instruction, with registers that read 0."""
    image = bytearray(memory.POPULATED.stop)
    for array in program.arrays:
        image[array.span.start : array.span.stop] = array.contents().tobytes()
    arguments = program.array(ARGUMENTS)
    contexts = []
    for number in range(WORKERS):
        m = [0] * (FILE_SIZE + 2)  # with a pair to discard writes
        m[12] = memory.POPULATED.stop - memory.SCRATCH_BYTES * (WORKERS - number)
        m[13] = arguments.address if arguments else 0
        contexts.append(Context(number < workers, program.slots[0].address, tuple(m)))
    blank = (BLANK_PAGE,) * (len(memory.POPULATED) // PAGE_BYTES)
    return TileState(tuple(contexts), paged(image, blank), Counters((0,) * workers))


def flat(pages: Pages) -> bytearray:
    """Lay pages out so that an address is an index."""
    return bytearray().join((bytes(memory.POPULATED.start), *pages))


def borrow_image(pages: Pages) -> bytearray:
    """Do what `flat` does, in an image that was handed back. A short step then copies little."""
    try:
        image, held = _SPARE_IMAGE.pop()
    except IndexError:
        return flat(pages)
    for start, page, old in zip(memory.POPULATED[::PAGE_BYTES], pages, held, strict=True):
        if page is not old:
            image[start : start + PAGE_BYTES] = page
    return image


def hand_back(image: bytearray, pages: Pages) -> None:
    """`pages` must be what the image now holds."""
    _SPARE_IMAGE.append((image, pages))


def paged(image: bytearray, earlier: Pages) -> Pages:
    """Cut flat memory into pages, keeping each earlier page that has not changed."""
    starts = memory.POPULATED[::PAGE_BYTES]
    return tuple(
        page if image.startswith(page, start) else bytes(image[start : start + PAGE_BYTES])
        for start, page in zip(starts, earlier, strict=True)
    )
