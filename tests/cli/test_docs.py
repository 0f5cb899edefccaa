import re
import shlex
from pathlib import Path

import pytest
from typer.main import get_group

import tkg
from tests.running import ROOT
from tkg.cli import COMMANDS, build

MANUAL = (ROOT / "docs" / "cli.md").read_text(encoding="utf-8")


def flags(name):
    command = get_group(build([name])).commands[name]
    return {flag for parameter in command.params for flag in parameter.opts if flag.startswith("--")}


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_and_flag_is_in_the_manual(name):
    assert re.search(rf"tkg {name}\b", MANUAL)
    assert flags(name) <= set(re.findall(r"--[a-z-]+", MANUAL))


def test_the_manual_has_no_flag_that_is_gone():
    assert set(re.findall(r"--[a-z][a-z-]*", MANUAL)) <= {"--help", "--version"}.union(*map(flags, COMMANDS))


def test_every_public_name_is_in_the_library_page():
    page = (ROOT / "docs" / "library.md").read_text(encoding="utf-8")
    names = [*tkg.__all__, *(name for name in dir(tkg.Graph) if not name.startswith("_"))]
    assert [name for name in names if not re.search(rf"[`.]{name}\b", page)] == []


@pytest.mark.parametrize("page", ["cli.md", "corrections.md"])
def test_the_examples_of_a_page_run_in_order(run, page):
    Path("examples").symlink_to(ROOT / "examples")
    blocks = re.findall(r"```sh\n(.*?)```", (ROOT / "docs" / page).read_text(encoding="utf-8"), re.DOTALL)
    commands = [line for block in blocks for line in block.splitlines() if line.startswith("tkg ")]
    assert commands
    for command in commands:
        result = run(*shlex.split(command)[1:])
        assert result.code == 0, f"{command}: {result.err}"
        assert result.out or command.startswith("tkg export"), command
