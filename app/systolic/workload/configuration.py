"""Read a SCALE-Sim configuration into workload settings, and say what it leaves out."""

import configparser
import re
from dataclasses import dataclass

from app.systolic.workload.rows import MAX_LINES
from app.systolic.workload.settings import WorkloadSettings
from simcore.settings import Problem, SettingsError, listed, quoted, refuse

_KEYS = {
    "arrayheight": "rows",
    "arraywidth": "cols",
    "dataflow": "dataflow",
    "ifmapsramszkb": "sram_a",
    "filtersramszkb": "sram_b",
    "sparsitysupport": "sparsity",
}
_OLD_SPELLINGS = {"ifmapsramsz": "ifmapsramszkb", "filtersramsz": "filtersramszkb"}
_UNDERSTOOD = {*_KEYS, "bandwidth", "interfacebandwidth", "run_name"}


@dataclass(frozen=True)
class Configuration:
    settings: dict[str, str]
    warnings: list[str]


def read_configuration(text: str) -> Configuration:
    if not text.strip():
        return Configuration({}, [])
    entries = _entries(text)
    values = {key: value for key, (_, value) in entries.items()}
    settings = {ours: values[theirs] for theirs, ours in _KEYS.items() if theirs in values}
    if not settings and "bandwidth" not in values:
        raise refuse("config", "This has no ArrayHeight, ArrayWidth or Dataflow to read.")
    warnings = _read_bandwidth(values, settings)
    try:
        WorkloadSettings.parse(settings)
    except SettingsError as error:
        names = {ours: entries[theirs][0] for theirs, ours in _KEYS.items() if theirs in entries}
        problems = (f"{names.get(key, 'Bandwidth')}: {message}" for key, message in error.problems)
        raise SettingsError(*(Problem("config", each) for each in problems)) from None
    if absent := [name for name in ("ArrayHeight", "ArrayWidth") if name.lower() not in values]:
        warnings.append(f"The configuration has no {listed(absent)}.")
    if others := [name[:40] for key, (name, _) in entries.items() if key not in _UNDERSTOOD]:
        warnings.append(f"Not modelled: {', '.join(others[:60])}.")
    return Configuration(settings, warnings)


def _read_bandwidth(values: dict[str, str], settings: dict[str, str]) -> list[str]:
    mode = values.get("interfacebandwidth", "").upper()
    if mode not in ("", "CALC", "USER"):
        raise refuse("config", f"InterfaceBandwidth: Expected CALC or USER, not {quoted(mode)}.")
    if mode != "USER":
        unused = not mode and "bandwidth" in values
        return ["Bandwidth was not applied, as InterfaceBandwidth is not USER."] if unused else []
    rates = {rate.strip() for rate in values.get("bandwidth", "").split(",")} - {""}
    if len(rates) != 1:
        found = quoted(values["bandwidth"]) if rates else "none"
        raise refuse("config", f"InterfaceBandwidth is USER, so give one Bandwidth, not {found}.")
    settings["bandwidth"] = rates.pop()
    return [
        "Bandwidth is shared by A and B, and nothing is prefetched, so stalls differ from "
        "SCALE-Sim's."
    ]


def _entries(text: str) -> dict[str, tuple[str, str]]:
    """Map each key, in any section or none, to its name as written and its value."""
    parser = configparser.RawConfigParser(inline_comment_prefixes=("#", ";"), strict=False)
    entries: dict[str, tuple[str, str]] = {}
    lines = re.split(r"\r\n?|\n", text.replace("\ufeff", ""))
    if len(lines) > MAX_LINES:
        raise refuse("config", f"This has {len(lines):,} lines; the limit is {MAX_LINES:,}.")
    # Line by line: indenting then continues nothing, and a repeated key is not lost.
    for number, line in enumerate(lines, start=1):
        line = " ".join(line.split())[:500]
        parser.clear()
        try:
            parser.read_string(f"[line]\n{line}")
        except configparser.Error:
            form = "a [section], or a key and its value with : or = between them"
            raise refuse("config", f"Line {number}: {quoted(line)} is not {form}.") from None
        for key, value in parser.items("line"):
            name, value = line[: len(key)], value.strip("\"'“”‘’")
            key = _OLD_SPELLINGS.get(key, key)
            if entries.setdefault(key, (name, value))[1] != value and key in _UNDERSTOOD:
                both = f"{quoted(entries[key][1])} and {quoted(value)}"
                raise refuse("config", f"Line {number}: {name} is given twice, as {both}.")
    return entries
