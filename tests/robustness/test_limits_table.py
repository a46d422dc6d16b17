"""The manual's table of limits, held to the constants that enforce them."""

import re
from pathlib import Path

from app import explorer, runs, turns, windows
from app.cli.serve import MAX_REQUEST_HEAD_BYTES
from app.course import folder, lesson, lookups, questions, values
from app.export import animation, counters, offline, waveform
from app.ipu.selection import MAX_PARTS
from app.quiz import pages as quiz
from app.routes import common, exports
from app.scenario import files, links, query, toml_limits
from app.stencil.stage import MAX_DATA_POINTS
from app.stencil.sweep import MOST_NODES
from app.systolic.sweep import MAX_POINTS
from app.systolic.workload import rows, topology
from simcore import matrix_text
from simcore.ipu import barrel, memory, program
from simcore.ipu import settings as ipu
from simcore.ipu.assembler import data, expressions, tokens
from simcore.settings import MAX_LINE
from simcore.stencil import limits as stencil
from simcore.systolic import settings as systolic

PAGE = (Path(__file__).parents[2] / "docs" / "limits.md").read_text(encoding="utf-8")

LIMITS = {
    "Keys in a link, a form or a TOML table": [query.MAX_KEYS],
    "A link that the editor or Open writes": [links.MAX_LINK],
    "What `z` unpacks to": [query.MAX_UNPACKED_BYTES],
    "A link in a QR code": [links.MAX_QR_LINK],
    "A setting that is typed on one line": [MAX_LINE],
    "A typed matrix or grid": [matrix_text.MAX_VALUES, matrix_text.MAX_CHARACTERS],
    "A window": [windows.MAX_WINDOW_SIDE] * 2,
    "A scenario, program, topology, configuration or lesson": [files.MAX_FILE_BYTES],
    "A form, with its files": [common.MAX_BODY_BYTES],
    "TOML": [toml_limits.MAX_DEPTH, toml_limits.MAX_MARKS, toml_limits.MAX_DIGITS],
    "Cycles, stalls aside": [systolic.MAX_CYCLES, systolic.MAX_EDGE_SLOTS],
    "Passes": [systolic.MAX_PASSES],
    "Values in each of A, B and C, over all jobs": [systolic.MAX_MATRIX_VALUES],
    "Points of a sweep": [MAX_POINTS],
    "Layers": [topology.MAX_LAYERS],
    "Lines of a topology or a configuration": [rows.MAX_LINES],
    "A line of a topology": [rows.MAX_LINE_LENGTH],
    "A size in a topology": [rows.MAX_SIZE],
    "A run with values": [stencil.MAX_POINTS, stencil.MAX_VALUES],
    "Values in all lanes together": [stencil.MAX_VALUES_TOGETHER],
    "A run with values, or timed by words": [stencil.MAX_WORDS, stencil.MAX_NODE_ITERATIONS],
    "A run timed by starts": [stencil.MAX_STARTS, stencil.LOSING_COST],
    "Words in a FIFO": [stencil.MAX_FIFO_WORDS],
    "Points in a window of several nodes, from the API": [MAX_DATA_POINTS],
    "Nodes in a sweep": [MOST_NODES],
    "A program": [ipu.MAX_CHARACTERS, len(memory.CODE) // program.INSTRUCTION_BYTES],
    "Arrays": [data.MAX_ARRAYS, data.MAX_NAME],
    "An expression": [expressions.MAX_DEPTH, expressions.MAX_BITS],
    "What `#define` expands to": [tokens.MAX_TOKENS, tokens.MAX_MACRO_DEPTH],
    "Cycles": [barrel.MAX_CYCLES],
    "Things in `select`": [MAX_PARTS],
    "An offline player": [offline.MAX_CYCLES, offline.MAX_MARKUP],
    "A GIF": [animation.MAX_CYCLES, animation.MAX_MARKUP],
    "A VCD file": [waveform.MAX_CYCLES, waveform.MAX_SAMPLES],
    "A CSV file": [counters.MAX_ROWS],
    "Sheets at once": [quiz.MAX_SHEETS, quiz.MAX_SECONDS],
    "Files and folders": [folder.MAX_ENTRIES],
    "Steps of a lesson": [lesson.MAX_STEPS],
    "Choices of a question": [questions.MAX_CHOICES],
    "A lookup": [lookups.MAX_LENGTH, lookups.MAX_DEPTH, values.MAX_LISTED],
    "Frames in one request": [explorer.MAX_FRAMES],
    "The address and headers of a request": [MAX_REQUEST_HEAD_BYTES],
    "Large runs waiting": [runs.MAX_HEAVY_RUNS],
    "Exports waiting": [exports.MAX_EXPORTS],
    "Requests waiting to be drawn": [turns.MAX_WAITING],
}


def test_the_table_gives_the_codes_limits():
    table = re.findall(r"^\|[^|\n]*\| ([^|\n]+) \| (\d[^|\n]*) \|$", PAGE, re.MULTILINE)
    documented = {
        what: [int(each.replace(",", "")) for each in re.findall(r"\d[\d,]*", limit)]
        for what, limit in table
    }
    assert documented == LIMITS


def test_the_lengths_at_which_links_are_packed_and_warned_of():
    assert f"over {links.PACK_ABOVE:,} characters are packed" in PAGE
    assert f"a link passes {links.WARN_ABOVE:,}." in PAGE
