import logging
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import tkg
from tests.running import articles, contents, stored, wait_until, write
from tkg.events.models import load_model
from tkg.graph import connect
from tkg.ingestion import writer
from tkg.pipeline import Analyzer

NEWS = list(articles(12))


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


def test_neither_the_order_nor_the_batches_nor_the_database_matter(address, clean, monkeypatch):
    monkeypatch.setattr(writer, "BATCH_DOCUMENTS", 5)
    with tkg.open_graph(address) as graph:
        assert graph.ingest(reversed(NEWS)) == tkg.Counts(new=12)
    assert clean[1], "the news should have links across documents"
    assert contents(address) == clean


@pytest.mark.parametrize(("usual_bytes", "sizes"), [(10**9, [2] * 6), (1, [6] * 2)])
def test_batches_grow_with_an_embedded_file(graph, monkeypatch, usual_bytes, sizes):
    index, written = writer.index_documents, []
    monkeypatch.setattr(writer, "index_documents", lambda tx, batch: (written.append(len(batch)), index(tx, batch)))
    monkeypatch.setattr(writer, "BATCH_DOCUMENTS", 2)
    monkeypatch.setattr("tkg.graph.embedded._BYTES_FOR_A_BATCH", usual_bytes)
    assert graph.ingest(NEWS) == tkg.Counts(new=12)
    assert written == sizes


def test_unchanged_documents_are_neither_analysed_nor_written(graph, path, before_reading):
    graph.ingest(NEWS)
    written = path.stat().st_mtime_ns
    before_reading(lambda document: 1 / 0)
    assert graph.ingest(NEWS + NEWS) == tkg.Counts(unchanged=24)
    assert path.stat().st_mtime_ns == written


def test_a_revised_text_replaces_the_old_one_whole(graph, path, clean):
    graph.ingest([NEWS[0] | {"text": "昨天，望川市举行马拉松比赛，随后颁发奖牌。"}, *NEWS[1:]])
    assert graph.ingest(NEWS) == tkg.Counts(revised=1, unchanged=11)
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
    before_reading(lambda document: document.id == "a3" and 1 / 0)
    rejects = []
    assert graph.ingest(NEWS, on_reject=rejects.append) == tkg.Counts(new=11, failed=1)
    assert (str(rejects[0]), rejects[0].item["text"]) == (
        "item 4: unexpected ZeroDivisionError: division by zero",
        NEWS[3]["text"],
    )


def test_a_fault_in_the_writing_costs_one_document(graph, monkeypatch):
    index = writer.index_documents

    def index_all_but_one(tx, analyses):
        assert "a3" not in [analysis.document.id for analysis in analyses]
        index(tx, analyses)

    monkeypatch.setattr(writer, "index_documents", index_all_but_one)
    assert graph.ingest(NEWS[:4]) == tkg.Counts(new=3, failed=1)
    assert (graph.stats()["documents"], graph.check()) == (3, [])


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
                other.delete("a0")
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
    correction = graph.correct_date("a0#e1", "2024-02-01")
    assert graph.reanalyze() == tkg.Counts(revised=2)
    assert graph.stats()["models"] == {load_model().name: 3}
    assert graph.corrections() == [correction]
    assert graph.event("a0#e1").earliest == "2024-02-01T00:00:00"


def test_a_correction_made_during_an_ingest_is_kept(graph, before_reading):
    graph.ingest(NEWS[0])
    before_reading(lambda document: graph.correct_date("a0#e1", "2024-02-01"))
    assert graph.ingest(NEWS[0] | {"text": NEWS[0]["text"] + "道路已经恢复通车。"}) == tkg.Counts(revised=1)
    assert graph.event("a0#e1").earliest == "2024-02-01T00:00:00"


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
