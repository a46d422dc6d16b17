"""The fonts that pictures are measured and drawn in. They come from a package, not the system."""

import io
import tempfile
import unicodedata
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import pymupdf_fonts
from PIL import ImageFont

SANS = "FiraGO, 'Fira Sans', Arial, Helvetica, sans-serif"
MONO = "'Fira Mono', Consolas, Menlo, monospace"
MIDDLE_EMS = 0.345  # from the middle of a line down to its baseline

_MEASURED_AT = 200
_FACES = ("figo", "figbo", "figit", "figbi", "fimo", "fimbo", "symbol2", "math")


class Font(NamedTuple):
    size: float
    mono: bool
    bold: bool
    italic: bool

    @property
    def face(self) -> str:
        return _FACES[4 + self.bold if self.mono else self.bold + 2 * self.italic]

    def has(self, text: str) -> bool:
        return text.isascii() or all(_has(self.face, each) for each in text)

    def width(self, text: str) -> float:
        return self.size * _ems(self.face, text)


@lru_cache(maxsize=16384)
def _ems(face: str, text: str) -> float:
    foreign = [each for each in text if not _has(face, each)]
    own = "".join(each for each in text if each not in foreign)
    guessed = sum(1 if unicodedata.east_asian_width(each) in "WF" else 0.75 for each in foreign)
    return _load(face).getlength(own) / _MEASURED_AT + guessed


def covers(text: str) -> bool:
    """Say whether these fonts draw all of `text`, as they do all but a few scripts."""
    return all(any(_has(face, each) for face in _FACES) for each in set(text))


@lru_cache(maxsize=4096)
def _has(face: str, character: str) -> bool:
    font = _load(face)
    return character.isascii() or bytes(font.getmask(character)) != bytes(font.getmask("\uffff"))


@cache
def _load(face: str) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(io.BytesIO(_data(face)), _MEASURED_AT)


@cache
def _data(face: str) -> bytes:
    return bytes(pymupdf_fonts.myfont(face))


def font_folder() -> tempfile.TemporaryDirectory[str]:
    """resvg reads fonts only from files."""
    folder = tempfile.TemporaryDirectory(prefix="cyclescope-")
    for face in _FACES:
        Path(folder.name, f"{face}.ttf").write_bytes(_data(face))
    return folder
