"""The stencil array's settings: names, ranges, defaults and help, declared once."""

from collections.abc import Callable, Iterator, Sequence
from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import PlainSerializer, PlainValidator, model_validator

from simcore.matrix_text import spell_number
from simcore.settings import Problem, Settings, SettingsError, setting
from simcore.stencil import grids, inputs
from simcore.stencil.design import MASTER, Design
from simcore.stencil.limits import Method, check_values_together, choose_method, estimate_seconds
from simcore.stencil.schedule import ROW_CYCLES, STAGES, InPlace
from simcore.stencil.words import SIDES, Glitch, Size, Values

MAX_NODES = Size(16, 16)
MAX_BLOCK = Size(512, 256)
MAX_LATENCY = 65_536
LEAST_PIPELINED_ROWS = 3
LARGE_VALUES = 10_000_000
DEFAULT_BLOCKS = {"order": Size(4, 4), "pipeline": Size(4, 16)}


def _spelled(spell: Callable[[Any], str]) -> PlainSerializer:
    return PlainSerializer(lambda value: value and spell(value), when_used="json")


def _commas(numbers: tuple[float, ...]) -> str:
    return ",".join(map(spell_number, numbers))


def _line(
    default: object, label: str, help: str, form: str, section: str, example: str = ""
) -> Any:
    return setting(default, label, help, form=form, one_line=True, section=section, example=example)


Nodes = Annotated[Size, PlainValidator(lambda x: inputs.read_size(x, MAX_NODES)), _spelled(str)]
Block = Annotated[
    Size | None,
    PlainValidator(lambda x: None if x is None else inputs.read_size(x, MAX_BLOCK)),
    _spelled(str),
]
Grid = Annotated[inputs.Grid, PlainValidator(inputs.read_grid), _spelled(inputs.spell_grid)]
Four = Annotated[tuple[float, ...], PlainValidator(inputs.read_coefficients), _spelled(_commas)]
Errors = Annotated[tuple[int, ...], PlainValidator(inputs.read_ppm), _spelled(_commas)]
Noise = Annotated[Glitch | None, PlainValidator(inputs.read_glitch), _spelled(str)]
Megahertz = Annotated[float, PlainValidator(inputs.read_mhz), _spelled(spell_number)]

ARRAY, PROBLEM = "Array", "Problem"
NODE, CLOCKS = "Inside a node (pipeline model)", "Clocks and pulses (pipeline model)"


class StencilSettings(Settings):
    order: Literal["mirrored", "naive"] = setting(
        "mirrored", "Order", "Mirrored sweeps every other row of nodes upward.", section=ARRAY
    )
    model: Literal["pipeline", "order"] = setting(
        "pipeline", "Model", "MADDs, clocks and pulses; or one point a cycle.", section=ARRAY
    )
    nodes: Nodes = _line(Size(2, 2), "Nodes", "Rows x columns of FPGAs.", "1x1 to 16x16", ARRAY)
    block: Block = _line(
        None,
        "Block",
        "Rows x columns of points in a node. Blank is 4x16, or 4x4 in the order model.",
        "1x1 to 512x256",
        ARRAY,
    )
    latency: int = setting(
        10, "Latency", "Cycles that a word spends on a link.", (0, MAX_LATENCY), section=ARRAY
    )
    period: int = setting(
        0,
        "Period",
        "In the order model, cycles from one start to the next; 0 starts when ready.",
        (0, 1_000_000),
        section=ARRAY,
    )
    iterations: int = setting(
        4, "Iterations", "Sweeps of the whole grid.", (1, 10_000_000), section=PROBLEM
    )
    coefficients: Four = _line(
        (0.25,) * 4, "Coefficients", "For north, west, east and south.", "four numbers", PROBLEM
    )
    grid: Grid = setting(
        "hotspot",
        "Grid",
        "hotspot, pattern, or the whole grid's values, typed or pasted a row a line.",
        form="a name or a matrix",
        section=PROBLEM,
    )
    late: Literal["blind", "wait"] = setting(
        "blind", "Late halo", "Use whatever the bank holds, or freeze the node.", section=NODE
    )
    inplace: InPlace = setting(
        "hold",
        "In-place update",
        "An upward node delays its writes, adds south first, or does neither.",
        section=NODE,
    )
    banks: int = setting(2, "Halo banks", "Copies of each halo.", (1, 2), section=NODE)
    gap: int = setting(
        0, "Link gap", "Cycles between words on a link; 0 is unlimited.", (0, 1024), section=NODE
    )
    sync: bool = setting(True, "Sync", "Start iterations on the master's pulse.", section=CLOCKS)
    beta: int = setting(4, "β", "Spare cycles in the master's period.", (0, 65_536), section=CLOCKS)
    pulse_width: int = setting(
        32, "Pulse width", "Cycles that a pulse stays high.", (1, 65_536), section=CLOCKS
    )
    pulse_filter: int = setting(
        4, "Pulse filter", "Ones in a row that make a pulse.", (1, 1024), section=CLOCKS
    )
    ppm: Errors = _line(
        (0,),
        "Clock errors",
        "Parts per million for each node, row by row; positive is faster. 0 is equal clocks.",
        "whole numbers within ±50,000",
        CLOCKS,
    )
    glitch: Noise = _line(
        None,
        "Glitch",
        "Holds one node's pulse input high, from that cycle on.",
        "row,column,cycle,width",
        CLOCKS,
        example="row,col,cycle,width",
    )
    mhz: Megahertz = _line(
        60.0, "Clock, MHz", "For GFlop/s and seconds.", "a number from 1 to 10,000", CLOCKS
    )

    @classmethod
    def check_together(cls, lanes: Sequence[Self]) -> None:
        if len(lanes) > 1:
            check_values_together(each.design for each in set(lanes))

    @property
    def block_size(self) -> Size:
        return self.block or DEFAULT_BLOCKS[self.model]

    @property
    def design(self) -> Design:
        """Keep only the settings that this model has."""
        mirrored = self.order == "mirrored"
        common = (self.nodes, self.block_size, self.iterations, self.latency, mirrored)
        if self.model == "order":
            return Design(False, *common, period=self.period)
        return Design(
            True,
            *common,
            waits=self.late == "wait",
            banks=self.banks,
            gap=self.gap,
            inplace=self.inplace,
            period=self._pulse_period if self.sync else 0,
            pulse_width=self.pulse_width if self.sync else 0,
            pulse_filter=self.pulse_filter if self.sync else 0,
            glitch=self.glitch if self.sync else None,
            ppm=self.ppm if any(self.ppm) else (),
        )

    @property
    def method(self) -> Method:
        return choose_method(self.design)

    @property
    def is_large(self) -> bool:
        values = self.design.grid.area * (self.iterations + 1)
        return values > LARGE_VALUES and self.method == "values"

    @property
    def seconds(self) -> float:
        return estimate_seconds(self.design)

    @property
    def weights(self) -> grids.Weights:
        return dict(zip(SIDES, map(np.float32, self.coefficients), strict=True))

    def first_grid(self) -> Values:
        if isinstance(self.grid, str):
            return {"hotspot": grids.hotspot, "pattern": grids.pattern}[self.grid](self.design.grid)
        return np.array(self.grid, np.float32)

    @property
    def _pulse_period(self) -> int:
        return ROW_CYCLES * self.block_size.rows + self.beta

    @model_validator(mode="after")
    def _check(self) -> Self:
        own = self._pipeline_problems() if self.model == "pipeline" else self._order_problems()
        if problems := [*own, *self._array_problems()]:
            raise SettingsError(*problems)
        choose_method(self.design)
        return self

    def _order_problems(self) -> Iterator[Problem]:
        if 0 < self.period < (points := self.block_size.area):
            need = f"A block of {points} points takes {points} cycles"
            yield Problem("period", f"{need}, so the period must be {points} or more, or 0.")

    def _pipeline_problems(self) -> Iterator[Problem]:
        rows, cols = self.block_size
        if cols % STAGES:
            yield Problem(
                "block",
                f"Each MADD serves a strip of {STAGES} columns, so the block cannot be {cols} "
                f"wide. Try {rows}x{-(-cols // STAGES) * STAGES}, or the order model.",
            )
        if rows < LEAST_PIPELINED_ROWS:
            yield Problem(
                "block",
                f"A pipelined block needs {LEAST_PIPELINED_ROWS} rows or more: with {rows}, an "
                "iteration would read values that are still in the pipelines.",
            )
        if self.sync and self.pulse_filter > self.pulse_width:
            wide = f"A pulse is only {self.pulse_width} wide"
            yield Problem("pulse_filter", f"{wide}, so no node would see {self.pulse_filter} ones.")
        if self.sync and self.pulse_width >= self._pulse_period:
            period = f"The period α+β is {self._pulse_period:,} cycles"
            yield Problem("pulse_width", f"{period}, so a pulse this wide would never fall.")

    def _array_problems(self) -> Iterator[Problem]:
        shape = self.nodes
        array = f"{shape.rows}×{shape.cols} nodes"
        if self.ppm != (0,) and len(self.ppm) != shape.area:
            need = f"{array} need {shape.area} clock errors, row by row"
            yield Problem("ppm", f"{need}, not {len(self.ppm)}. For equal clocks, write 0.")
        if self.glitch and not shape.holds(self.glitch.node):
            yield Problem("glitch", f"{array} have no node {self.glitch.node}. They count from 0.")
        if self.glitch and self.glitch.node == MASTER:
            yield Problem("glitch", f"{MASTER} is the master, which has no pulse input.")
        whole = self.design.grid
        if not isinstance(self.grid, str) and (len(self.grid), len(self.grid[0])) != whole:
            typed = Size(len(self.grid), len(self.grid[0]))
            block = Size(typed.rows // shape.rows, typed.cols // shape.cols)
            fits = block.area * shape.area == typed.area
            yield Problem(
                "grid",
                f"This has {typed.rows} rows and {typed.cols} columns, but {array} with blocks of "
                f"{self.block_size} hold {whole.rows} and {whole.cols}."
                + (f" Blocks of {block} would hold it." if fits else ""),
            )
