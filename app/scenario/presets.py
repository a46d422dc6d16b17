"""The presets on offer: the built-in ones in the order of their numbers, then a course's."""

from app.course.library import library
from app.scenario.model import Preset
from simcore.settings import quoted, refuse, suggestion


def presets() -> dict[str, Preset]:
    return library().presets


def find_preset(name: str) -> Preset:
    if preset := presets().get(name.lower()):
        return preset
    raise refuse("preset", f"There is no preset {quoted(name)}. {suggestion(name, presets())}")
