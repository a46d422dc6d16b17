"""Odd arguments get a result or one message, and never a traceback."""

import pytest
from click.testing import CliRunner

from app.cli import main


def test_bytes_of_another_encoding_in_an_argument(tmp_path):
    arguments = ["export", "ipu", "title=caf\udce9", "--to", "1", "-o", str(tmp_path / "a.html")]
    assert CliRunner().invoke(main, arguments).exit_code == 0
    assert "caf?" in (tmp_path / "a.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["export", "ipu", "-o", "~no-such-user/a.csv"], "no folder"),
        (["export", "ipu", "-o", "a.csv", "--from", "9" * 30], "run ends at cycle"),
        (["run", "a" * 5000 + ".toml"], "Cannot read"),
        (["run", "stencil", "grid=nan,1"], "not a finite number"),
        (["workload", "."], "Cannot read"),
    ],
)
def test_a_bad_argument_exits_2_with_its_cause(arguments, cause):
    result = CliRunner().invoke(main, arguments)
    assert (result.exit_code, cause in result.stderr) == (2, True)
