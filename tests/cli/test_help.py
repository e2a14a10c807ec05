"""What the command line says about itself."""

import subprocess
import sys
from importlib.metadata import version

import pytest
from typer.main import get_command

from robokit.cli import build_app

COMMANDS = get_command(build_app()).commands


def test_the_help_lists_every_command_and_loads_none():
    command = [sys.executable, "-v", "-m", "robokit", "--help"]
    run = subprocess.run(command, capture_output=True, encoding="utf-8", check=True)
    assert all(f" {name} " in run.stdout for name in COMMANDS)
    assert "import 'robokit.cli'" in run.stderr
    assert "import 'robokit.cli.commands" not in run.stderr


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_has_help_and_options_in_lower_case(cli, name):
    result = cli(name, "-h")
    assert result.status == 0
    assert f"robokit {name}" in result.out
    assert all(one.islower() for parameter in COMMANDS[name].params for one in parameter.opts)


def test_it_tells_its_version(cli):
    assert cli("--version").out == f"robokit {version('robokit')}\n"


def test_a_misspelt_command_is_offered_the_right_one(cli):
    result = cli("replya")
    assert (result.status, "'replay'" in result.err) == (2, True)
