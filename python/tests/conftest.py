import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture(autouse=True)
def beside_examples(tmp_path, monkeypatch):
    """Each test runs in a folder of its own, which has the examples."""
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def command():
    """Runs the command that came with the package, and gives its standard output."""

    def run(*words):
        script = Path(sys.executable).with_name("rootward")
        return subprocess.run([script, *words], capture_output=True, check=True).stdout.decode()

    return run
