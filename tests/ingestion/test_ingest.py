import io
import logging
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import tkg
from tests.running import LINKS, articles, by_date, contents, stored, wait_until, write
from tkg.errors import InputError
from tkg.events.models import load_model
from tkg.graph import connect, rows
from tkg.ingestion import batches, writer
from tkg.ingestion.jobs import Job
from tkg.ingestion.run_stats import RunStats
from tkg.ingestion.tasks import Ready
from tkg.linking import Linker
from tkg.pipeline import Analyzer
from tkg.records import Analysis

NEWS = by_date(articles(12))
FIRST_EVENT = f"{NEWS[0]['id']}#e1"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "tkg.db"


@pytest.fixture
def graph(path):
    with tkg.open_graph(path) as graph:
        yield graph


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    with tkg.open_graph(path := tmp_path_factory.mktemp("clean") / "tkg.db") as graph:
        graph.ingest(NEWS)
    return contents(path)


@pytest.fixture
def before_reading(monkeypatch):
    """Has a function called with each document that is about to be analysed."""
    read = Analyzer.read

    def install(hook):
        monkeypatch.setattr(Analyzer, "read", lambda self, document: (hook(document), read(self, document))[1])

    return install


@pytest.fixture
def in_bulk(monkeypatch):
    """Batches of five, each written the way that a large one is."""
    monkeypatch.setattr(writer, "BATCH_DOCUMENTS", 5)
    monkeypatch.setattr(batches, "BULK_PAIRS", 0)


def test_neither_the_batches_nor_the_database_matter(address, clean, in_bulk):
    with tkg.open_graph(address) as graph:
        assert graph.ingest(NEWS) == tkg.Counts(new=12)
    assert len({row["c.id"] for row in clean[1]}) < len(clean[1]), "the news should share event clusters"
    assert contents(address) == clean


def test_after_another_order_of_arrival_relink_gives_the_same_graph(address, clean):
    with tkg.open_graph(address) as graph:
        graph.ingest(reversed(NEWS))
        assert graph.relink() == 12
    assert contents(address) == clean


def test_a_graph_of_another_linker_is_linked_again_when_it_is_opened(address, clean):
    def as_linker_1_left_it(tx):
        tx.execute("MATCH (r:TkgLinking) SET r.linker = '1'", {})
        tx.execute("MATCH (p:TkgProfile) DELETE p" if "://" in str(address) else "DROP TABLE TkgProfile", {})

    with tkg.open_graph(address) as graph:
        graph.ingest(NEWS[:8])
    with connect(address) as database:
        database.write(as_linker_1_left_it)
    with tkg.open_graph(address) as graph:
        graph.ingest(NEWS[8:])
    assert contents(address) == clean


def test_an_import_is_linked_in_order_of_date(graph, path, clean, in_bulk):
    assert graph.restore(io.StringIO(clean[0])).new == 12
    assert contents(path) == clean


def test_a_batch_that_was_stored_and_not_linked_is_linked_by_the_next_command(graph, path, clean, in_bulk, monkeypatch):
    def die(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patched, pytest.raises(KeyboardInterrupt):
        patched.setattr(Linker, "link", die)
        graph.ingest(NEWS[:5])
    assert (graph.stats()["documents"], graph.cypher(LINKS)) == (5, [])
    tkg.open_graph(path).close()
    assert graph.cypher(LINKS)
    assert graph.ingest(NEWS) == tkg.Counts(new=7, unchanged=5)
    assert contents(path) == clean


def test_a_relink_that_was_stopped_is_reported_and_finished(graph, path, clean, caplog):
    graph.ingest(NEWS)
    (stop := threading.Event()).set()
    assert graph.relink(stop=stop) == 0
    tkg.open_graph(path).close()
    assert "relink is unfinished" in caplog.text
    assert contents(path) == clean


def test_a_dictionary_is_kept_exported_and_applied_to_what_is_stored(graph, tmp_path):
    aliases = "MATCH (:Entity {name: '白鹭镇'})-[:ALIAS_OF]->(n:Entity) RETURN n.name AS name"
    (words := tmp_path / "words.txt").write_text("白鹭镇 = 白鹭古镇 ns\n", encoding="utf-16")
    graph.ingest(NEWS)
    graph.ingest([], dictionary=words)
    graph.export(tmp_path / "backup.jsonl")
    with tkg.open_graph(tmp_path / "other.db") as other:
        other.restore(tmp_path / "backup.jsonl")
        assert graph.cypher(aliases) == other.cypher(aliases) == [{"name": "白鹭古镇"}]
    words.write_text("= =\n", encoding="utf-8")
    with pytest.raises(InputError, match=r"words\.txt: line 1"):
        graph.relink(dictionary=words)


def test_neo4j_refusing_one_document_costs_only_that_one(neo4j_address, in_bulk):
    """Its id is too long for an index key."""
    with connect(neo4j_address, create=True) as database:
        taken = writer.Writer(database, stats := RunStats(on_reject=lambda reject: None))
        analyses = [Analysis(tkg.Document(id, "无事。")) for id in ("a", "长" * 4_000, "b")]
        taken.add((Job(a.document, "test", "new"), Ready(False, rows.to_rows(a))) for a in analyses)
        taken.flush()
    assert stats.counts == tkg.Counts(new=2, failed=1)


def test_unchanged_documents_are_neither_analysed_nor_written(graph, path, before_reading):
    graph.ingest(NEWS)
    written = {file: file.stat().st_mtime_ns for file in path.parent.iterdir()}
    before_reading(lambda document: 1 / 0)
    assert graph.ingest(NEWS + NEWS) == tkg.Counts(unchanged=24)
    assert {file: file.stat().st_mtime_ns for file in path.parent.iterdir()} == written


def test_a_revised_text_replaces_the_old_one_whole(graph, path, clean):
    graph.ingest([NEWS[0] | {"text": "昨天，望川市举行马拉松比赛，随后颁发奖牌。"}, *NEWS[1:]])
    assert graph.ingest(NEWS) == tkg.Counts(revised=1, unchanged=11)
    assert graph.check() == []
    graph.relink()
    assert contents(path) == clean


def test_ingest_resolves_what_was_left_pending(graph, path, clean, before_reading):
    graph.ingest(NEWS, resolve=False)
    before_reading(lambda document: 1 / 0)
    assert graph.ingest(NEWS) == tkg.Counts(unchanged=12)
    assert contents(path) == clean


def test_documents_without_dates_do_not_flood_the_log(graph, caplog):
    graph.ingest(item | {"published": None} for item in NEWS)
    assert len(caplog.messages) == 6
    assert caplog.messages[-1] == "7 more documents have no publication date"


def test_a_fault_in_the_analysis_costs_one_document(graph, before_reading):
    before_reading(lambda document: document.id == NEWS[3]["id"] and 1 / 0)
    rejects = []
    assert graph.ingest(NEWS, on_reject=rejects.append) == tkg.Counts(new=11, failed=1)
    assert (str(rejects[0]), rejects[0].item["text"]) == (
        "item 4: unexpected ZeroDivisionError: division by zero",
        NEWS[3]["text"],
    )


def test_a_fault_in_the_writing_costs_one_document(graph, monkeypatch):
    link = Linker.link

    def link_all_but_one(self, tx, linked):
        assert NEWS[3]["id"] not in [article.id for article in linked]
        link(self, tx, linked)

    monkeypatch.setattr(Linker, "link", link_all_but_one)
    assert graph.ingest(NEWS[:4]) == tkg.Counts(new=3, failed=1)
    assert (graph.stats()["documents"], graph.check()) == (3, [])


def test_a_fault_in_linking_a_large_batch_leaves_the_other_documents_linked(graph, in_bulk, monkeypatch, caplog):
    link = Linker.link

    def link_all_but_one(self, tx, linked):
        assert NEWS[3]["id"] not in [article.id for article in linked]
        link(self, tx, linked)

    monkeypatch.setattr(Linker, "link", link_all_but_one)
    assert graph.ingest(NEWS[:5]) == tkg.Counts(new=5)
    assert "is stored, but cannot be linked" in caplog.text
    assert {problem.document for problem in graph.check()} == {NEWS[3]["id"]}


def test_what_came_before_a_source_broke_is_kept(graph):
    def source():
        yield from NEWS[:3]
        raise LookupError("the queue is gone")

    with pytest.raises(LookupError, match="the queue is gone"):
        graph.ingest(source())
    assert graph.stats()["documents"] == 3


def test_a_stalled_source_holds_neither_documents_nor_the_lock_nor_the_stop(graph, path):
    stop, never = threading.Event(), threading.Event()

    def source():
        yield from NEWS[:2]
        never.wait(300)

    with ThreadPoolExecutor() as threads:
        run = threads.submit(graph.ingest, source(), stop=stop)
        try:
            wait_until(lambda: stored(path) == 2)
            with tkg.open_graph(path, wait=5) as other:
                other.delete(NEWS[0]["id"])
        finally:
            stop.set()
        assert run.result() == tkg.Counts(new=2, stopped=True)
    never.set()


def test_polling_picks_up_new_files_and_outlasts_a_locked_database(path, tmp_path, caplog):
    (folder := tmp_path / "inbox").mkdir()
    stop = threading.Event()

    def arrive_while_locked(_):
        write(folder / "b.jsonl", NEWS[2:3])
        wait_until(lambda: any(record.levelno == logging.ERROR for record in caplog.records))

    write(folder / "a.jsonl", NEWS[:2])
    with tkg.open_graph(path, wait=0.3) as graph, ThreadPoolExecutor() as threads:
        run = threads.submit(graph.ingest, folder, every=0.1, stop=stop)
        try:
            wait_until(lambda: stored(path) == 2)
            with connect(path) as other:
                other.write(arrive_while_locked)
            wait_until(lambda: stored(path) == 3)
        finally:
            stop.set()
        assert run.result().new == 3


def test_reanalyze_takes_what_another_model_read_and_keeps_corrections(graph, tmp_path):
    older = shutil.copytree(load_model().folder, tmp_path / "older")
    (older / "note.json").write_text("{}")
    graph.ingest(NEWS[:2], settings=tkg.Settings(model=older))
    graph.ingest(NEWS[:3])
    assert len(graph.stats()["models"]) == 2
    correction = graph.correct_date(FIRST_EVENT, "2024-02-01")
    assert graph.reanalyze() == tkg.Counts(revised=2)
    assert graph.stats()["models"] == {load_model().name: 3}
    assert graph.corrections() == [correction]
    assert graph.event(FIRST_EVENT).earliest == "2024-02-01T00:00:00"


def test_a_correction_made_during_an_ingest_is_kept(graph, before_reading):
    graph.ingest(NEWS[0])
    before_reading(lambda document: graph.correct_date(FIRST_EVENT, "2024-02-01"))
    assert graph.ingest(NEWS[0] | {"text": NEWS[0]["text"] + "道路已经恢复通车。"}) == tkg.Counts(revised=1)
    assert graph.event(FIRST_EVENT).earliest == "2024-02-01T00:00:00"


def test_reanalyze_does_not_bring_back_what_is_deleted_meanwhile(graph, before_reading):
    graph.ingest(NEWS[0])
    before_reading(lambda document: graph.delete(document.id))
    assert graph.reanalyze(all=True) == tkg.Counts(unchanged=1)
    assert graph.stats()["documents"] == 0


def test_a_summary_does_not_replace_the_article_whose_link_has_died(graph, tmp_path):
    text = "昨天晚上，一艘货轮在落霞港起火。消防人员随即赶到现场，疏散了全部船员。今天早晨，大火被扑灭。" * 8
    page = tmp_path / "fire.html"
    page.write_text(f"<html><body><article><p>{text}</p></article></body></html>", encoding="utf-8")
    item = f"<guid>fire</guid><link>{page.as_uri()}</link><description>货轮起火。</description>"
    feed = tmp_path / "feed.xml"
    feed.write_text(f'<rss version="2.0"><channel><item>{item}</item></channel></rss>', encoding="utf-8")
    options = tkg.SourceOptions(full_text=True, allow_private=True, published="2024-03-12")
    assert graph.ingest(feed, options=options).new == 1
    page.unlink()
    assert graph.ingest(feed, options=options).unchanged == 1
    assert graph.cypher("MATCH (d:Document) RETURN d.text AS text") == [{"text": text}]
