import json
import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    """An empty folder to work in, with the manual's fixtures at hand."""
    shutil.copytree(ROOT / "fixtures", tmp_path / "fixtures")
    monkeypatch.chdir(tmp_path)
    return tmp_path


class Command:
    """The `verify` that the wheel installs."""

    path = shutil.which("verify", path=sysconfig.get_path("scripts"))

    def __call__(self, *arguments):
        command = [self.path, *map(str, arguments)]
        return subprocess.run(command, capture_output=True, encoding="utf-8", check=False)

    def lines(self, *arguments):
        run = self(*arguments, "--json")
        assert run.returncode < 2, run.stderr
        return [json.loads(line) for line in run.stdout.splitlines()]


@pytest.fixture
def verify():
    return Command()
