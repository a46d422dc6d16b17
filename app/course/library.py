"""The course in force: the built-in one, under the folder that the environment names, if any.

Workers and the process pool inherit the environment, so they all find the same folder.
"""

import logging
import os
import time
from functools import cache
from pathlib import Path

from app.assets import folder
from app.course.folder import Course, course_files
from app.course.mistakes import CourseError
from app.course.proofreading import proofread
from simcore.settings import SettingsError

VARIABLE = "CYCLESCOPE_COURSE"
LOOK_AGAIN_SECONDS = 1.0

_log = logging.getLogger("cyclescope")


@cache
def built_in() -> Course:
    files = course_files(folder("presets")) + course_files(folder("lessons"))
    return Course(files, within=folder("presets").parent)


def library() -> Course:
    named = os.environ.get(VARIABLE)
    return _watched(named).current() if named else built_in()


class _Watched:
    """A folder that is read again when it changes. An edit with a mistake changes nothing."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._stamps = self._stamp()
        self._course = self._read()
        self._looked = time.monotonic()

    def current(self) -> Course:
        if time.monotonic() - self._looked >= LOOK_AGAIN_SECONDS:
            self._looked = time.monotonic()
            try:
                if (stamps := self._stamp()) != self._stamps:
                    self._stamps = stamps
                    self._course = self._read()
            except CourseError as error:
                _log.warning("%s\nThe course is served as it was before this edit.", error)
            except (OSError, SettingsError):
                pass  # an editor or git is replacing files; the next look will see the result
        return self._course

    def _stamp(self) -> list[tuple[Path, int, int]]:
        files = ((path, path.stat()) for path in course_files(self._path))
        return [(path, status.st_mtime_ns, status.st_size) for path, status in files]

    def _read(self) -> Course:
        course = Course([path for path, *_ in self._stamps], built_in(), within=self._path)
        proofread(course)
        if course.findings.mistakes:
            raise CourseError(*sorted(course.findings.mistakes))
        return course


@cache
def _watched(named: str) -> _Watched:
    return _Watched(Path(named))
