"""Scenario files: TOML with `machine` and the keys of a link."""

import codecs
import re
import tomllib
from collections.abc import Iterator, Mapping

from app.machines import MACHINES
from app.plugin import Plugin
from app.scenario.model import VERSION, Layer, Scenario
from app.scenario.query import as_layer
from app.scenario.toml_limits import load_toml
from simcore.settings import SettingsError, listed, quoted, refuse, suggestion

MAX_FILE_BYTES = 1024 * 1024

_BARE_LANE_KEY = re.compile(r"^([ \t]*)(\w+\.\d)(?=[ \t]*=)", re.MULTILINE)


def read_scenario_file(data: bytes) -> tuple[Plugin, Layer]:
    machine, layer, _ = scenario_of(parse_toml(decode(data)))
    return machine, layer


def read_named_file(name: str, data: bytes) -> tuple[Plugin, Layer]:
    """Read a scenario file, or a machine's program if the name has one of its suffixes."""
    for machine in MACHINES.values():
        if (language := machine.language) and name.lower().endswith(language.suffixes):
            if not (source := decode(data)).strip():
                raise refuse("file", f"{name} is empty.")
            return machine, {language.key: source}
    return read_scenario_file(data)


def scenario_of(table: Mapping[str, object]) -> tuple[Plugin, Layer, str]:
    """Also return `source`, which credits the file and is no key of a link."""
    layer = as_layer(flatten(table))
    source = layer.pop("source", "").strip()
    if "machine" not in layer:
        raise refuse("machine", f"The file must name its machine: {listed(MACHINES)}.")
    return machine_named(layer.pop("machine")), layer, source


def machine_named(name: str) -> Plugin:
    if (name := name.strip().lower()) not in MACHINES:
        raise refuse("machine", f"There is no machine {quoted(name)}. {suggestion(name, MACHINES)}")
    return MACHINES[name]


def write_scenario_file(scenario: Scenario, settings: Layer) -> str:
    texts = {"title": scenario.title, "note": scenario.note}
    values = {"v": VERSION, "machine": scenario.machine.name}
    values |= {key: text for key, text in texts.items() if text} | dict(settings)
    return "".join(f"{_toml_key(key)} = {_toml_value(value)}\n" for key, value in values.items())


def decode(data: bytes, field: str = "file") -> str:
    """Decode a text file as editors and spreadsheets save it, with plain line ends."""
    if len(data) > MAX_FILE_BYTES:
        raise refuse(field, f"The file is larger than the limit of {MAX_FILE_BYTES:,} bytes.")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", errors="replace")
    else:
        try:
            text = data.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = data.decode("cp1252", errors="replace")
    if "\0" in text:
        raise refuse(field, "This is not a text file. Save it as plain text in UTF-8.")
    return re.sub(r"\r\n?", "\n", text)


def parse_toml(text: str) -> Mapping[str, object]:
    try:
        try:
            return load_toml(text)
        except (tomllib.TOMLDecodeError, SettingsError):
            return load_toml(_tidied(text))
    except SettingsError:
        raise
    except (ValueError, RecursionError) as error:
        hint = 'Text needs straight quotes, as in dataflow = "ws".'
        raise refuse("file", f"This is not valid TOML: {error}. {hint}") from None


def _tidied(text: str) -> str:
    """Undo what copying from a page or a chat does, and quote lane keys."""
    text = re.sub(r"^```\w*$", "", text.replace("\u00a0", " "), flags=re.MULTILINE)
    text = re.sub(r"^([^=\n]*)= *[“„](.*)[”“] *$", r'\1= "\2"', text, flags=re.MULTILINE)
    # To TOML, a bare dataflow.2 is a table that clashes with dataflow.
    return _BARE_LANE_KEY.sub(r'\1"\2"', text)


def flatten(table: Mapping[str, object], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, str(value).lower() if isinstance(value, bool) else str(value)


def _toml_key(key: str) -> str:
    return f'"{key}"' if "." in key else key


def _toml_value(value: str) -> str:
    if re.fullmatch(r"0|[1-9][0-9]{0,15}|true|false", value):
        return value
    # A program is kept as it was written, if a literal string can hold it.
    if "\n" in value and not re.search(r"'''|'$|[\x00-\x08\x0b-\x1f\x7f]", value):
        return f"'''\n{value}'''"
    escaped = re.sub(r'["\\\x00-\x1f\x7f]', lambda found: f"\\u{ord(found[0]):04x}", value)
    return f'"{escaped}"'
