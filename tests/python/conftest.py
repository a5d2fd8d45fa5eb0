import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import volery


@pytest.fixture
def world():
    return volery.World("classic", threads=1)


@pytest.fixture
def command_line(pytestconfig):
    def summary(*words):
        program = pytestconfig.rootpath / "build/bin/volery"
        return json.loads(subprocess.check_output([program, *map(str, words), "--json"]))

    return summary


@pytest.fixture
def python(tmp_path):
    """Runs another Python on the module under test, and gives what it prints."""

    def output(*words):
        environment = os.environ | {"PYTHONPATH": str(Path(volery.__file__).parent.parent)}
        command = [sys.executable, "-W", "error", *words]
        return subprocess.check_output(command, cwd=tmp_path, env=environment, text=True)

    return output
