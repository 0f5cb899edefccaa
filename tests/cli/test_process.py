"""What only a process of its own can show: its imports, its pipes and its terminal."""

import os
import pty
import subprocess
import sys
from contextlib import suppress

import pytest

from tests.running import EXAMPLE, TKG, started

HEAVY = {"sklearn", "ortools", "onnxruntime", "networkx", "rich", "neo4j", "httpx", "pydantic", "distributed"}
FOR_WORDS = {"rjieba", "numpy"}


@pytest.mark.parametrize(("x", "unneeded"), [("青岚县地震", HEAVY), ("qinglan-1#e1", HEAVY | FOR_WORDS)])
def test_a_question_imports_nothing_heavy(example, x, unneeded):
    command = [sys.executable, "-X", "importtime", "-m", "tkg", "before", x, "--db", example]
    result = subprocess.run(command, capture_output=True, encoding="utf-8", check=True)
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "ladybug" in imported
    assert not imported & unneeded


def test_a_closed_pipe_is_quiet(example):
    with started(*TKG, "export", "--db", example) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == ("", 0)


def test_analyze_answers_a_line_before_the_next_comes_and_says_nothing_else():
    with started("env", "LC_ALL=C", "PYTHONUTF8=0", *TKG, "analyze", "-") as process:
        process.stdin.write(EXAMPLE.read_text(encoding="utf-8").splitlines()[0] + "\n")
        process.stdin.flush()
        assert "青岚县" in process.stdout.readline()
        assert (*process.communicate(), process.returncode) == ("", "", 0)


def test_a_terminal_gets_a_progress_bar(tmp_path):
    ours, theirs = pty.openpty()
    command = ["env", "TERM=xterm", *TKG, "ingest", EXAMPLE, "--db", tmp_path / "tkg.db", "--workers", "1"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=theirs) as process:
        os.close(theirs)
        shown = b""
        with suppress(OSError), os.fdopen(ours, "rb", buffering=0) as terminal:
            while more := terminal.read(4096):
                shown += more
        assert process.stdout.read() == b"4 new, 0 revised, 0 unchanged, 0 failed\n"
    assert b"ingesting" in shown
