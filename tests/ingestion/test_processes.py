"""Whole `tkg ingest` processes: with workers, side by side, signalled and killed."""

import os
import random
import resource
import signal
import subprocess
import time
from pathlib import Path

import pytest

import tkg
from tests.running import TKG, articles, children, contents, is_gone, lines, started, stored, wait_until, write

NEWS = list(articles(30))


@pytest.fixture(scope="module")
def news(tmp_path_factory):
    return write(tmp_path_factory.mktemp("news") / "news.jsonl", NEWS)


@pytest.fixture(scope="module")
def clean(news):
    with tkg.open_graph(news.with_name("tkg.db")) as graph:
        graph.ingest(news)
    return contents(news.with_name("tkg.db"))


def send(process, items):
    process.stdin.write(lines(items))
    process.stdin.flush()


def test_two_ingests_at_once_with_any_workers_give_the_clean_graph(address, news, clean):
    with (
        started(*TKG, "ingest", news, "--db", address, "--workers", "2") as first,
        started(*TKG, "ingest", news, "--db", address, "--workers", "1") as second,
    ):
        assert [(process.communicate()[1], process.returncode) for process in (first, second)] == [("", 0)] * 2
    assert contents(address) == clean


def test_a_kill_loses_nothing_and_leaves_no_workers(address, news, clean):
    with started(*TKG, "ingest", "-", "--db", address, "--workers", "2") as process:
        send(process, NEWS[:5])
        wait_until(lambda: stored(address) == 5)
        workers = children(process)
        send(process, NEWS[5:])
        process.stdin.close()
        time.sleep(random.Random(0).uniform(0, 1))
        process.kill()
    assert workers
    wait_until(lambda: all(map(is_gone, workers)))
    with tkg.open_graph(address) as graph:
        assert graph.check() == []
        assert graph.ingest(news).unchanged >= 5
    assert contents(address) == clean


def test_a_disk_that_fills_loses_nothing(tmp_path, news, clean):
    db = tmp_path / "tkg.db"
    with tkg.open_graph(db) as graph:
        graph.ingest(NEWS[:5])
    room = Path(f"{db}.wal").stat().st_size + 4096
    result = subprocess.run(
        [*TKG, "ingest", news, "--db", db, "--workers", "1"],
        capture_output=True,
        encoding="utf-8",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
    )
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert result.stderr.startswith("error: cannot write to the database")
    with tkg.open_graph(db) as graph:
        assert graph.check() == []
        assert graph.ingest(news) == tkg.Counts(new=25, unchanged=5)
    assert contents(db) == clean


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_to_the_whole_group_ends_polling_cleanly(tmp_path, news, clean, number):
    db = tmp_path / "tkg.db"
    with started(*TKG, "ingest", news, "--db", db, "--every", "1h", "--workers", "2") as process:
        assert "30 new" in process.stderr.readline()
        os.killpg(process.pid, number)
        assert (*process.communicate(), process.returncode) == ("30 new, 0 revised, 0 unchanged, 0 failed\n", "", 0)
    assert contents(db) == clean


def test_a_signal_ends_an_ingest_that_waits_on_its_input(tmp_path):
    db = tmp_path / "tkg.db"
    with started(*TKG, "ingest", "-", "--db", db, "--workers", "1") as process:
        send(process, NEWS[:2])
        wait_until(lambda: stored(db) == 2)
        process.terminate()
        assert process.wait() == 1
        assert process.stdout.read() == "2 new, 0 revised, 0 unchanged, 0 failed\n"
        assert process.stderr.read().startswith("stopped before the end")
