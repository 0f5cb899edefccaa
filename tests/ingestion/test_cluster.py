"""A real Dask scheduler and real workers, each a process, on loopback."""

import json
import signal
import socket
import sys
import time
from contextlib import ExitStack

import pytest

import tkg
from tests.running import articles, by_date, contents, started, stored, wait_until
from tkg.ingestion import batches, cluster, writer

NEWS = by_date(articles(40))
DASK = [sys.executable, "-m", "dask"]
QUIET = ["env", "DASK_LOGGING__DISTRIBUTED=error"]
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    with tkg.open_graph(path := tmp_path_factory.mktemp("clean") / "tkg.db") as graph:
        graph.ingest(NEWS)
    return contents(path)


@pytest.fixture
def processes():
    with ExitStack() as stack:
        yield lambda *command: stack.enter_context(started(*QUIET, *DASK, *command, *LOOPBACK))


@pytest.fixture
def scheduler(processes, tmp_path):
    file = tmp_path / "scheduler.json"
    process = processes("scheduler", "--port", "0", "--scheduler-file", file)
    wait_until(lambda: file.exists() and file.read_text().endswith("}"))
    return process, json.loads(file.read_text())["address"]


def test_a_worker_killed_in_the_middle_loses_nothing(address, processes, scheduler, clean, tmp_path, monkeypatch):
    def worker():
        return processes("worker", scheduler[1], "--nthreads", "1", "--no-nanny", "--local-directory", tmp_path)

    # On Neo4j, several such batches are under way at once.
    monkeypatch.setattr(writer, "BATCH_DOCUMENTS", 5)
    monkeypatch.setattr(batches, "BULK_PAIRS", 0)
    first = worker()

    def source():
        yield from NEWS[:5]
        wait_until(lambda: stored(address) == 5)
        # Frozen, it is given tasks that it will never finish.
        first.send_signal(signal.SIGSTOP)
        yield from NEWS[5:]
        worker()
        time.sleep(1)
        first.kill()

    with tkg.open_graph(address) as graph:
        assert graph.ingest(source(), scheduler=scheduler[1]) == tkg.Counts(new=40)
    assert contents(address) == clean


def test_a_lost_scheduler_ends_the_run_with_a_message(scheduler, tmp_path, caplog, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 2)

    def source():
        yield from NEWS[:5]
        scheduler[0].kill()

    with tkg.open_graph(tmp_path / "tkg.db") as graph, pytest.raises(tkg.TkgError, match="lost the Dask scheduler"):
        graph.ingest(source(), scheduler=scheduler[1])
    assert "has no workers yet" in caplog.text


def test_an_address_with_no_scheduler_gets_a_message(tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.3)
    with socket.socket() as unused, tkg.open_graph(tmp_path / "tkg.db") as graph:
        unused.bind(("127.0.0.1", 0))
        with pytest.raises(tkg.TkgError, match="no Dask scheduler answers"):
            graph.ingest(NEWS, scheduler=f"tcp://127.0.0.1:{unused.getsockname()[1]}")
