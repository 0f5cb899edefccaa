import json
import logging
import shutil
import sys
from dataclasses import dataclass

import pytest

import tkg
from tests.running import EXAMPLE, ROOT
from tkg.cli import main


@dataclass
class Outcome:
    code: int
    out: str
    err: str

    @property
    def rows(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    """Runs a command in an empty folder and in this process, where the model is loaded only once."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("TKG_DB", raising=False)
    monkeypatch.setenv("TKG_DEBUG", "1")
    log = logging.getLogger("tkg")
    for name in ("handlers", "propagate", "level"):
        monkeypatch.setattr(log, name, getattr(log, name))

    def run(*arguments):
        one_worker = ["--workers", "1"] if arguments[0] in ("analyze", "ingest", "resolve", "reanalyze") else []
        monkeypatch.setattr(sys, "argv", ["tkg", arguments[0], *one_worker, *map(str, arguments[1:])])
        with pytest.raises(SystemExit) as ended:
            main()
        return Outcome(ended.value.code, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def example(tmp_path_factory):
    """The path of a graph of the example news, for tests that only read."""
    path = tmp_path_factory.mktemp("example") / "tkg.db"
    with tkg.open_graph(path) as graph:
        graph.ingest(EXAMPLE)
    return path


@pytest.fixture
def graph(run, example):
    """A copy of the example, as `tkg.db` in the working folder."""
    shutil.copytree(example.parent, ".", dirs_exist_ok=True)


@pytest.fixture
def event_id(run):
    def event_id(document, word):
        (shown,) = run("show", document, "--json").rows
        return document + "#" + next(event["id"] for event in shown["events"] if word in event["text"])

    return event_id


@pytest.fixture(scope="session")
def newsroom_path(tmp_path_factory):
    path = tmp_path_factory.mktemp("newsroom") / "tkg.db"
    with tkg.open_graph(path) as graph:
        graph.ingest(ROOT / "examples" / "newsroom.jsonl")
    return path


@pytest.fixture
def newsroom(run, newsroom_path):
    """A copy of the graph of several stories and publishers, as `tkg.db` in the working folder."""
    shutil.copytree(newsroom_path.parent, ".", dirs_exist_ok=True)
