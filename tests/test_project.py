"""The import rules, and the product as an installed wheel."""

import ast
import os
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import httpx2
import pytest

from app.machines import MACHINES
from tests.tools import served

ROOT = Path(__file__).parents[1]


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module


def test_simcore_needs_only_numpy_and_pydantic():
    used = {
        name.split(".")[0] for path in ROOT.glob("simcore/**/*.py") for name in imports_of(path)
    }
    assert used - sys.stdlib_module_names == {"simcore", "numpy", "pydantic", "pydantic_core"}


@pytest.mark.parametrize("machine", MACHINES)
def test_only_the_places_of_registration_know_a_machine(machine):
    shared = [path for top in ("app", "simcore") for path in ROOT.glob(f"{top}/**/*.py")]
    knowing = {
        path.relative_to(ROOT).as_posix()
        for path in shared
        if machine not in path.relative_to(ROOT).parts
        and any(machine in name for name in imports_of(path))
    }
    assert (
        {"app/machines.py"} <= knowing <= {"app/machines.py", "app/main.py", "app/cli/__init__.py"}
    )


def test_the_wheel_runs_away_from_the_checkout(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    site = tmp_path / "site"
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site)
    assert {path.name for path in site.iterdir() if path.suffix != ".dist-info"} == {
        "app",
        "simcore",
    }

    away = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(site)}}
    ask = "from app.assets import folder; print(folder('templates'))"
    found = subprocess.check_output([sys.executable, "-c", ask], text=True, **away)
    assert Path(found.strip()) == (site / "app" / "templates").resolve()
    with served(**away) as address, httpx2.Client(base_url=address, trust_env=False) as browser:
        page = browser.get("/p/os-vs-ws?t=5").raise_for_status().text
        files = re.findall(r'<(?:link|script)[^>]* (?:href|src)="([^"]+)"', page)
        assert len(files) >= 4
        assert all(name.startswith("/") and browser.get(name).is_success for name in files)
