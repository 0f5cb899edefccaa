import os
import random
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.graph.samples import flood, pending, story
from tests.graph.writer import batch
from tkg.errors import BusyError
from tkg.graph import connect, documents, embedded, rows
from tkg.graph.check import check
from tkg.records import Analysis, Document

ROOT = Path(__file__).parents[2]
KILLS = int(os.environ.get("TKG_TEST_KILLS", "3"))


@contextmanager
def writer(*arguments):
    command = [sys.executable, "-m", "tests.graph.writer", *map(str, arguments)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=ROOT, text=True, **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


def finish(process):
    assert (process.communicate()[1], process.returncode) == ("", 0)


def whole_rounds(db):
    """How many batches the graph holds, having made sure that it holds exactly those, whole."""
    with db.reading(snapshot=True) as tx:
        stored = {analysis.document.id: analysis for analysis in documents.load(tx, documents.ids(tx))}
    rounds = len(stored) // 5
    assert stored == {analysis.document.id: analysis for round in range(rounds) for analysis in batch(round)}
    return rounds


def test_a_kill_at_any_moment_loses_nothing(db, address):
    rng = random.Random(1)
    for _ in range(KILLS):
        done = whole_rounds(db)
        with writer(address, 10_000) as process:
            # The second new batch is timed by the first, so that the kill falls inside a write on any machine.
            for _ in range(done + 1):
                process.stdout.readline()
            start = time.monotonic()
            process.stdout.readline()
            time.sleep(rng.random() * (time.monotonic() - start))
        assert whole_rounds(db) > done
        assert list(check(db, lambda analysis: [])) == []


def test_two_writers_at_once_make_one_graph(address):
    with writer(address, 4) as first, writer(address, 4) as second:
        finish(first)
        finish(second)
    with connect(address) as db:
        assert whole_rounds(db) == 4


def test_readers_see_whole_batches_beside_a_writer(db, address):
    def read():
        seen = []
        while process.poll() is None:
            with db.reading() as tx:
                seen.append(len(documents.ids(tx)))
            time.sleep(0.3)
        return seen

    with writer(address, 4) as process, ThreadPoolExecutor(8) as threads:
        sightings = list(threads.map(lambda _: read(), range(8)))
        finish(process)
    for seen in sightings:
        assert seen == sorted(seen)
        assert set(seen) <= {0, 5, 11, 16, 21}
    assert whole_rounds(db) == 4


@pytest.mark.parametrize("room", [1_000, 1_500_000])
def test_a_full_disk_is_reported_and_loses_nothing(tmp_path, room):
    path = tmp_path / "tkg.db"
    with writer(path, 2) as process:
        finish(process)
    with writer(path, 40, path.stat().st_size + room) as process:
        printed, message = process.communicate()
    assert "refused: cannot write to the database" in message
    with writer(path, 0, path.stat().st_size) as opens_while_still_full:
        finish(opens_while_still_full)
    with connect(path) as db:
        rounds = whole_rounds(db)
        assert rounds == max(2, len(printed.split()[1:]))
        with writer(path, rounds + 1) as process:
            finish(process)
        assert whole_rounds(db) == rounds + 1


REVISE_ON_A_FULL_DISK = """
import resource, sys
from tests.graph.samples import story
from tkg.errors import DatabaseError
from tkg.graph import connect, documents, embedded

embedded.LONGEST_LOG = 0
resource.setrlimit(resource.RLIMIT_FSIZE, (int(sys.argv[2]),) * 2)
try:
    connect(sys.argv[1]).write(lambda tx: documents.store(tx, [story("flood", 20)]))
except DatabaseError as error:
    print(error)
"""


@pytest.mark.parametrize(("room", "stored"), [(60_000, False), (1_000_000, True)], ids=["for nothing", "for the log"])
def test_a_revision_on_a_full_disk_is_stored_exactly_if_it_says_so(tmp_path, room, stored):
    with connect(path := tmp_path / "tkg.db", create=True) as db:
        db.write(lambda tx: documents.store(tx, [flood()]))
        command = [sys.executable, "-c", REVISE_ON_A_FULL_DISK, path, str(room)]
        result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
        assert (result.returncode, "the disk is full" in result.stdout) == (0, not stored)
        expected = story("flood", 20) if stored else flood()
        assert list(documents.walk(db, ["flood"])) == [expected]
        db.write(lambda tx: documents.store(tx, [flood("next")]))
        assert list(documents.walk(db, ["flood", "next"])) == [expected, flood("next")]


def test_a_small_write_goes_to_the_log_until_that_is_long(tmp_path, monkeypatch):
    with connect(path := tmp_path / "tkg.db", create=True) as db:
        before = path.read_bytes()
        db.write(lambda tx: documents.store(tx, batch(0)))
        assert (path.read_bytes() == before, whole_rounds(db)) == (True, 1)
        monkeypatch.setattr(embedded, "LONGEST_LOG", Path(f"{path}.wal").stat().st_size)
        db.write(lambda tx: documents.store(tx, batch(1)))
        assert (Path(f"{path}.wal").exists(), whole_rounds(db)) == (False, 2)


def test_a_long_query_does_not_hold_up_the_embedded_writer(tmp_path, monkeypatch):
    monkeypatch.setattr(embedded, "READERS_SECONDS", 0.05)
    with connect(tmp_path / "tkg.db", create=True) as db:
        with db.reading() as slow:
            db.write_in_bulk(lambda tx: documents.add(tx, map(rows.to_rows, batch(0))), lambda tx: None)
            assert (documents.ids(slow), whole_rounds(db)) == ([], 1)
        assert whole_rounds(db) == 1


def test_the_embedded_database_needs_little_address_space(tmp_path):
    command = [sys.executable, "-m", "tests.graph.writer", tmp_path / "tkg.db", "2"]
    limited = ["sh", "-c", 'ulimit -v 4000000; exec "$@"', "sh", *command]
    assert subprocess.run(limited, cwd=ROOT, capture_output=True, text=True).stdout.split() == ["ready", "0", "1"]


def test_a_second_writer_is_refused_in_time_while_reading_goes_on(db, address):
    begun, tried = threading.Event(), threading.Event()

    def slow(tx):
        documents.store(tx, batch(1))
        begun.set()
        tried.wait(300)

    db.write(lambda tx: documents.store(tx, batch(0)))
    with ThreadPoolExecutor() as threads:
        first = threads.submit(db.write, slow)
        begun.wait(300)
        try:
            with connect(address) as other:
                assert len(list(documents.walk(other, ["0-0", "1-0"]))) == 1
                with pytest.raises(BusyError, match="locked"):
                    other.write(lambda tx: None, wait=0.1)
        finally:
            tried.set()
        first.result()
    assert whole_rounds(db) == 2


def test_a_write_to_neo4j_outlasts_a_lost_transaction(neo4j_address, neo4j_query):
    attempts = []

    def work(tx):
        documents.store(tx, batch(0))
        attempts.append(tx)
        if len(attempts) == 1:
            # What a server that shuts down does to an open transaction.
            idle = neo4j_query("SHOW TRANSACTIONS YIELD transactionId, currentQuery WHERE currentQuery = ''")
            neo4j_query("TERMINATE TRANSACTIONS $ids", ids=[row[0] for row in idle])

    with connect(neo4j_address, create=True) as db:
        db.write(work)
        assert (len(attempts), whole_rounds(db)) == (2, 1)


DIE_BEFORE_THE_CHECKPOINT = """
import os, sys, ladybug
from tests.graph.samples import flood
from tkg.graph import connect, documents

execute = ladybug.Connection.execute
ladybug.Connection.execute = lambda self, *query: os._exit(9) if query == ("CHECKPOINT",) else execute(self, *query)
connect(sys.argv[1]).write_in_bulk(lambda tx: documents.store(tx, [flood("new")]), lambda tx: None)
"""


def test_a_crash_before_copied_rows_are_checkpointed_loses_only_those(tmp_path):
    path = tmp_path / "tkg.db"
    with connect(path, create=True) as db:
        db.write(lambda tx: documents.store(tx, [pending(flood())]))
        assert subprocess.run([sys.executable, "-c", DIE_BEFORE_THE_CHECKPOINT, path], cwd=ROOT).returncode == 9
        db.write(lambda tx: documents.store(tx, [flood("next")]))
        assert list(documents.walk(db, ["flood", "new", "next"])) == [pending(flood()), flood("next")]
        assert list(check(db, lambda analysis: [])) == []


def test_half_a_commit_at_the_end_of_the_log_is_passed_over(tmp_path):
    with connect(path := tmp_path / "tkg.db", create=True) as db:
        for round in range(2):
            db.write(lambda tx, round=round: documents.store(tx, batch(round)))
        os.truncate(f"{path}.wal", Path(f"{path}.wal").stat().st_size - 3)
        assert whole_rounds(db) == 1
        db.write(lambda tx: documents.store(tx, batch(1)))
        assert whole_rounds(db) == 2


def test_checkpoints_use_the_space_that_earlier_ones_freed(tmp_path, monkeypatch):
    monkeypatch.setattr(embedded, "LONGEST_LOG", 0)
    path, rng = tmp_path / "tkg.db", random.Random(2)

    def add(id, characters):
        text = "".join(chr(rng.randrange(0x4E00, 0x9FA5)) for _ in range(characters))
        db.write(lambda tx: documents.store(tx, [Analysis(Document(id, text), (), (), ())]))
        return path.stat().st_size

    with connect(str(path), create=True) as db:
        add("large", 400_000)
        sizes = [add(f"small-{number}", 20_000) for number in range(16)]
    # The text column alone, written anew at the file's end each time, would add 20 MB.
    assert sizes[-1] - sizes[3] < 8_000_000
