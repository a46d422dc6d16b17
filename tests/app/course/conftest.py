import pytest
from click.testing import CliRunner

from app.cli import main
from app.course.library import VARIABLE


@pytest.fixture
def folder(tmp_path):
    """Write files into a course's folder, and return it."""

    def write(files):
        for name, content in files.items():
            path = tmp_path / name
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path

    return write


@pytest.fixture
def check(folder):
    """Return the exit status of `cyclescope check`, and its findings without the folder."""

    def run(files):
        path = folder(files)
        result = CliRunner().invoke(main, ["check", str(path)], catch_exceptions=False)
        lines = result.stderr.splitlines()
        own = [line[len(str(path)) + 1 :] for line in lines if line.startswith(str(path))]
        return result.exit_code, own

    return run


@pytest.fixture
def serve(folder, monkeypatch):
    """Have the shared client serve these files as its course."""
    return lambda files: monkeypatch.setenv(VARIABLE, str(folder(files)))
