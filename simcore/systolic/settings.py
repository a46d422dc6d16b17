"""The systolic array's settings: names, ranges, defaults and help, declared once."""

from collections.abc import Iterator
from collections.abc import Mapping as KeyMapping
from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field, PlainSerializer, PlainValidator, model_validator

from simcore.matrix_text import Matrix, float32_misfit, read_matrices, spell_matrices, spell_number
from simcore.settings import Problem, Settings, SettingsError, refuse, setting
from simcore.systolic.dataflow import DATAFLOWS, DataflowName
from simcore.systolic.formulas import Supply
from simcore.systolic.mapping import Mapping

MAX_SIDE = 256
LARGE_SECONDS = 0.6  # a frame replays a share of the run
MAX_MATRIX_VALUES = 2**20
MAX_PASSES = 10_000
MAX_CYCLES = 100_000
MAX_EDGE_SLOTS = 3_000_000  # cycles × (rows + cols): the size of the table that feeds the edges

_INTEGER_RANGES = {"int8": (-(2**7), 2**7 - 1), "int32": (-(2**31), 2**31 - 1)}

Matrices = Annotated[
    tuple[Matrix, ...] | None,
    PlainValidator(lambda source: None if source is None else read_matrices(source)),
    PlainSerializer(lambda matrices: matrices and spell_matrices(matrices), when_used="json"),
]


class SystolicSettings(Settings):
    alternatives: ClassVar[KeyMapping[str, tuple[str, ...]]] = {
        "generated matrices": ("m", "n", "k", "jobs", "seed"),
        "typed matrices": ("a", "b"),
    }

    dataflow: DataflowName = Field(
        "os",
        title="Dataflow",
        description="What stays in each PE: the output sum, the weight B or the input A.",
    )
    drain: Literal["direct", "shift"] = Field(
        "direct",
        title="Drain",
        description="How os sums leave: by a wire from every PE, or down the columns.",
    )
    rows: int = setting(4, "Array rows", "Rows of PEs.", (1, MAX_SIDE))
    cols: int = setting(4, "Array columns", "Columns of PEs.", (1, MAX_SIDE))
    a: Matrices = Field(
        None, title="A", description="The activations, M×K. Join several with | for several jobs."
    )
    b: Matrices = Field(None, title="B", description="The weights, K×N.")
    m: int = setting(4, "M", "Rows of A and C.", (1, 65_536))
    n: int = setting(4, "N", "Columns of B and C.", (1, 65_536))
    k: int = setting(4, "K", "Columns of A, rows of B.", (1, 65_536))
    jobs: int = setting(1, "Jobs", "Different A matrices, all with one B.", (1, 256))
    seed: int = setting(0, "Seed", "Picks the digits.", (0, 2**32 - 1))
    dtype: Literal["int32", "int8", "float32"] = Field(
        "int32", title="Number type", description="Integer sums are 32 bits wide, and wrap."
    )
    buffer: Literal["none", "a", "b", "ab"] = Field(
        "none", title="Buffer", description="The operands kept in a local buffer after one read."
    )
    keep: bool = Field(
        False, title="Keep weights", description="In ws, run every job through a loaded tile."
    )
    overlap: bool = Field(
        False, title="Overlap passes", description="Start each pass right behind the last."
    )
    bandwidth: int = setting(
        0, "Bandwidth", "Words a cycle from external memory; 0 is unlimited.", (0, 65_536)
    )
    ports: int = setting(0, "Ports", "Words a cycle from the buffer; 0 is unlimited.", (0, 65_536))

    @property
    def mapping(self) -> Mapping:
        jobs, m, k, n = self.jobs, self.m, self.k, self.n
        if self.a and self.b:
            jobs, (m, k), n = len(self.a), _shape(self.a[0]), _shape(self.b[0])[1]
        return Mapping(
            DATAFLOWS[self.dataflow],
            self.rows,
            self.cols,
            m=m,
            n=n,
            k=k,
            jobs=jobs,
            keep=self.keep,
            overlap=self.overlap,
            shift_drain=self.drain == "shift",
        )

    @property
    def buffered(self) -> frozenset[str]:
        """The names of the matrices that the local buffer keeps."""
        return frozenset() if self.buffer == "none" else frozenset(self.buffer.upper())

    @property
    def supply(self) -> Supply:
        return Supply(self.buffered, self.bandwidth, self.ports)

    @property
    def is_large(self) -> bool:
        return self.seconds > LARGE_SECONDS

    @property
    def seconds(self) -> float:
        shape = self.mapping
        values = shape.jobs * shape.m * (shape.k + shape.n) + shape.k * shape.n
        return shape.beats * (20e-6 + 4e-9 * self.rows * self.cols) + 30e-9 * values

    @model_validator(mode="after")
    def _check(self) -> Self:
        if problems := [*self._shape_problems(), *self._value_problems()]:
            raise SettingsError(*problems)
        self.check_runnable()
        return self

    def check_runnable(self) -> None:
        """Raise SettingsError if no array could do this, or if it is too large to step."""
        if self.overlap and self.mapping.shifts_out:
            raise refuse(
                "overlap",
                "Passes cannot overlap in os with drain=shift: the sums on their way out and "
                "the next pass would need the same wires. Use drain=direct, or no overlap.",
            )
        self._check_limits()

    def _shape_problems(self) -> Iterator[Problem]:
        if self.a and not self.b:
            yield Problem("b", "A is typed, so B must be typed too.")
        if self.b and not self.a:
            yield Problem("a", "B is typed, so A must be typed too.")
        if not (self.a and self.b):
            return
        (m, k), (b_rows, n) = _shape(self.a[0]), _shape(self.b[0])
        if odd := [shape for shape in map(_shape, self.a) if shape != (m, k)]:
            other = f"{odd[0][0]}×{odd[0][1]}"
            yield Problem("a", f"All jobs need one shape, but {m}×{k} is followed by {other}.")
        if len(self.b) > 1:
            yield Problem("b", "All jobs share one B. Only A takes several matrices.")
        elif b_rows != k:
            rule = "B needs as many rows as A has columns"
            yield Problem("b", f"A is {m}×{k} and B is {b_rows}×{n}, but {rule}: {k}.")

    def _value_problems(self) -> Iterator[Problem]:
        for key, matrices in (("a", self.a), ("b", self.b)):
            values = (value for matrix in matrices or () for row in matrix for value in row)
            if message := next(filter(None, map(self._misfit, values)), None):
                yield Problem(key, message)

    def _misfit(self, value: float) -> str | None:
        if self.dtype == "float32":
            return float32_misfit(value)
        shown = spell_number(value)
        low, high = _INTEGER_RANGES[self.dtype]
        if not value.is_integer():
            return f"{shown} is not a whole number. For fractions, set the number type to float32."
        if not low <= value <= high:
            return f"{shown} does not fit {self.dtype}, which holds {low:,} to {high:,}."
        return None

    def _check_limits(self) -> None:
        shape = self.mapping
        stacked = shape.jobs * shape.m
        sizes = {"A": stacked * shape.k, "B": shape.k * shape.n, "C": stacked * shape.n}
        key = "a" if self.a else max("mnk", key=lambda axis: getattr(self, axis))
        for name, size in sizes.items():
            if size > MAX_MATRIX_VALUES:
                limit = f"the limit is {MAX_MATRIX_VALUES:,}"
                raise refuse(key, f"{name} would hold {size:,} values over all jobs; {limit}.")
        advice = "Use smaller matrices or another size of array."
        if shape.passes > MAX_PASSES:
            need = f"This takes {shape.passes:,} passes"
            raise refuse(key, f"{need}; the limit is {MAX_PASSES:,}. {advice}")
        most = min(MAX_CYCLES, MAX_EDGE_SLOTS // (self.rows + self.cols))
        if shape.beats > most:
            need = f"This takes {shape.beats:,} cycles"
            array = f"a {self.rows}×{self.cols} array"
            raise refuse(key, f"{need}; the limit for {array} is {most:,}. {advice}")


def _shape(matrix: Matrix) -> tuple[int, int]:
    return len(matrix), len(matrix[0])
