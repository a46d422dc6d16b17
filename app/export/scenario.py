"""The scenario file, with the cycle and the picture, so that it opens on what was saved."""

from dataclasses import asdict, replace

from app.explorer import Explorer
from app.export.job import Format, Job, only_piece
from app.scenario.files import write_scenario_file
from app.scenario.links import settings_layer


def piece(job: Job, cycles: range) -> bytes:
    return file_of(job.explorer(cycles.start))


def file_of(explorer: Explorer) -> bytes:
    scenario = replace(explorer.scenario, note=explorer.note)
    shown = {**asdict(explorer.stage.picture), "t": str(explorer.t or "")}
    keys = settings_layer(scenario.machine, scenario.lanes)
    keys |= {key: value for key, value in shown.items() if value}
    return write_scenario_file(scenario, keys).encode(errors="replace")


TOML = Format("A scenario file", "application/toml", None, piece, only_piece)
