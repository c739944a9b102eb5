"""Most tests fork a process that has imported everything, which would hide a command that cannot be imported first."""

import subprocess

import pytest

from eventgame.cli import main
from tests.processes import EVENTGAME


@pytest.mark.parametrize("name", main.list_commands(None))
def test_each_command_starts_in_a_new_interpreter(name):
    result = subprocess.run([*EVENTGAME, name, "--help"], capture_output=True, text=True, check=True)
    assert f"eventgame {name} [OPTIONS]" in result.stdout
