"""The built-in presets: scenario files in `app/presets`, shown in the order of their numbers."""

from functools import cache

from app.assets import folder
from app.scenario.files import read_sourced_file
from app.scenario.model import Preset
from simcore.settings import quoted, refuse, suggestion


@cache
def presets() -> dict[str, Preset]:
    found = {}
    for path in sorted(folder("presets").glob("*.toml")):
        name = path.stem.partition("-")[2]
        found[name] = Preset(name, *read_sourced_file(path.read_bytes()))
    return found


def find_preset(name: str) -> Preset:
    if preset := presets().get(name.lower()):
        return preset
    raise refuse("preset", f"There is no preset {quoted(name)}. {suggestion(name, presets())}")
