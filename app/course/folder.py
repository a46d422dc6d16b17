"""A course: the presets, lessons and glossary of one folder."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path

from app.course.glossary import Glossary, Term, read_glossary
from app.course.lesson import MAX_SOURCE, Lesson, read_lesson
from app.course.mistakes import Findings, Mistake, Place
from app.course.sections import slug
from app.course.tables import Table, read_table
from app.scenario.files import MAX_FILE_BYTES, decode, scenario_of
from app.scenario.model import Preset
from simcore.settings import SettingsError, quoted, refuse

MAX_ENTRIES = 2000

_NUMBERED = re.compile(r"(?:(\d{1,6})-)?(.+)", re.DOTALL)


def course_files(folder: Path) -> list[Path]:
    """List the TOML and Markdown below a folder: by the number in front, and then by name."""
    files, entries = [], 0
    for parent, folders, names in os.walk(folder, onerror=_refuse_folder):
        folders[:] = [name for name in folders if not name.startswith((".", "_"))]
        if (entries := entries + len(folders) + len(names)) > MAX_ENTRIES:
            cause = f"{folder} holds more than {MAX_ENTRIES:,} files and folders."
            raise refuse("course", f"{cause} Give the course a folder of its own.")
        files += [Path(parent, name) for name in names if _belongs(name.lower())]
    return sorted(files, key=lambda path: (path.parent, *_number_and_name(path)))


def _refuse_folder(error: OSError) -> None:
    raise refuse("course", f"Cannot read the folder {error.filename}: {error.strerror}.")


def _belongs(name: str) -> bool:
    left_out = name.startswith((".", "_", "~", "#")) or name == "readme.md"
    return name.endswith((".toml", ".md")) and not left_out


def _number_and_name(path: Path) -> tuple[float, str]:
    found = _NUMBERED.fullmatch(path.stem)
    assert found
    return int(found[1]) if found[1] else float("inf"), slug(found[2])


class Course:
    """Each kind of file is read when first needed. It may draw on the course `beneath`."""

    def __init__(
        self, files: Sequence[Path], beneath: "Course | None" = None, within: Path | None = None
    ) -> None:
        """With `within`, mistakes name their files from that folder."""
        self.files, self.beneath, self.findings = files, beneath, Findings()
        self.preset_tables: dict[str, Table] = {}
        self._within = within

    @cached_property
    def own_presets(self) -> Mapping[str, Preset]:
        presets = {}
        for name, file, text in self._read("preset", ".toml"):
            with self.findings.noting():
                table = self.preset_tables[name] = read_table(text, Place(file))
                presets[name] = _read_preset(name, table, self.findings)
                if self.beneath and name in self.beneath.presets:
                    self._warn_of_hiding(file, "preset", name)
        return presets

    @cached_property
    def own_lessons(self) -> Mapping[str, Lesson]:
        lessons = {}
        for name, file, text in self._read("lesson", ".md"):
            with self.findings.noting():
                lessons[name] = read_lesson(name, text, file, self.presets, self.findings)
                if self.beneath and name in self.beneath.lessons:
                    self._warn_of_hiding(file, "lesson", name)
        return lessons

    @cached_property
    def own_terms(self) -> Glossary:
        terms: dict[str, Term] = {}
        for _, file, text in self._read("glossary", ".md"):
            terms = read_glossary(text, file, self.findings)
        return terms

    @cached_property
    def presets(self) -> dict[str, Preset]:
        return {**(self.beneath.presets if self.beneath else {}), **self.own_presets}

    @cached_property
    def lessons(self) -> dict[str, Lesson]:
        return {**(self.beneath.lessons if self.beneath else {}), **self.own_lessons}

    @cached_property
    def glossary(self) -> dict[str, Term]:
        return {**(self.beneath.glossary if self.beneath else {}), **self.own_terms}

    def lesson_after(self, lesson: Lesson) -> Lesson | None:
        """A course's last lesson does not lead on to the built-in ones, nor theirs to it."""
        lessons = list(self.own_lessons.values())
        if lesson not in lessons:
            return self.beneath.lesson_after(lesson) if self.beneath else None
        return next(iter(lessons[lessons.index(lesson) + 1 :]), None)

    def _warn_of_hiding(self, file: str, kind: str, name: str) -> None:
        """A later release may ship the same name, and the course must keep working."""
        cause = f"This hides the built-in {kind} {quoted(name)}. Rename the file to keep both."
        self.findings.warnings.add(Mistake(Place(file), cause))

    def _read(self, kind: str, suffix: str) -> Iterator[tuple[str, str, str]]:
        """Yield the name, the file and the text of each file of a kind."""
        taken: dict[str, str] = {}
        for path in self.files:
            name = _number_and_name(path)[1]
            is_glossary = name == "glossary" and suffix == ".md"
            if path.suffix.lower() != suffix or is_glossary != (kind == "glossary"):
                continue
            file = str(path.relative_to(self._within) if self._within else path)
            if not name:
                self.findings.add(Place(file), "The file's name needs a letter or a digit.")
            elif taken.setdefault(name, file) != file:
                self.findings.add(Place(file), f"{taken[name]} is also called {quoted(name)}.")
            elif (text := self._text(path, file)) is not None:
                yield name, file, text

    def _text(self, path: Path, file: str) -> str | None:
        try:
            with path.open("rb") as opened:
                return decode(opened.read(MAX_FILE_BYTES + 1))
        except OSError as error:
            self.findings.add(Place(file), f"Cannot read the file: {error.strerror}.")
        except SettingsError as error:
            self.findings.add(Place(file), error.problems[0].message)
        return None


def _read_preset(name: str, table: Table, findings: Findings) -> Preset:
    for key in table.values.keys() & {"preset", "z"}:
        findings.add(table.place(key), f"A preset spells out its settings, so it takes no {key}.")
    with findings.noting():
        table.text("source", limit=MAX_SOURCE)
    with findings.noting():
        table.text("title", "the preset its heading in the gallery")
    with table.placing():
        machine, layer, source = scenario_of(table.values)
    return Preset(name, machine, {"title": name, **layer}, source)
