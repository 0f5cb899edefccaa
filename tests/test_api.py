import io
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime

import pytest

import tkg
from tests.running import ROOT, articles
from tkg.errors import InputError, NotFoundError, UsageError

TEXT = "昨天晚上，一艘货轮在落霞港起火。今天早晨，大火被扑灭。"


def test_importing_the_package_imports_none_of_it():
    code = "import sys, tkg; print([name for name in sys.modules if name.startswith('tkg.')])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\n"


def test_analyze_orders_the_events_of_a_text():
    analysis = tkg.analyze(TEXT, "2024年3月12日", id="fire")
    words = {event.id: event.text for event in analysis.events}
    assert ("起火", "BEFORE", "扑灭") in [(words[r.source], r.relation, words[r.target]) for r in analysis.relations]
    assert tkg.to_json(analysis)["id"] == "fire"
    assert list(tkg.analyze_all(tkg.Document("fire", TEXT, "2024-03-12"))) == [analysis]


def test_a_moment_is_read_in_the_zone():
    assert tkg.analyze(TEXT, datetime(2024, 3, 11, 22, tzinfo=UTC)).times[0].earliest.startswith("2024-03-11")


@pytest.mark.parametrize(
    "arguments",
    [
        ("",),
        (TEXT, "某日"),
        (tkg.Document("a", TEXT, "某日"),),
        (tkg.Document("a", TEXT, triggers=((0, 99),)),),
        (tkg.Document("a", TEXT, triggers=(1,)),),
    ],
)
def test_analyze_refuses_bad_input(arguments):
    with pytest.raises(InputError):
        tkg.analyze(*arguments)


@pytest.mark.parametrize(
    "wrong", [{"reference": "x"}, {"inference": "x"}, {"without": "x"}, {"effort": 0}, {"model": 3}, {"without": None}]
)
def test_settings_refuse_bad_values(wrong):
    with pytest.raises(UsageError):
        tkg.Settings(**wrong)


@pytest.fixture(scope="module")
def fire(tmp_path_factory):
    with tkg.open_graph(tmp_path_factory.mktemp("fire") / "tkg.db") as graph:
        graph.ingest(tkg.Document("fire", TEXT, "2024-03-12"))
        yield graph


@pytest.mark.parametrize(
    ("name", "call"),
    [
        ("db", lambda _: tkg.open_graph(5)),
        ("zone", lambda _: tkg.analyze(TEXT, zone=UTC)),
        ("zone", lambda _: tkg.SourceOptions(zone=None)),
        ("text_column", lambda _: tkg.SourceOptions(text_column=3)),
        ("settings", lambda _: tkg.analyze(TEXT, settings={"effort": 2})),
        ("sources", lambda _: tkg.analyze_all(b"news.jsonl")),
        ("sources", lambda graph: graph.ingest(io.StringIO(TEXT))),
        ("every", lambda graph: graph.ingest([], every="10m")),
        ("id", lambda graph: graph.delete([5])),
        ("id", lambda graph: graph.document("\udcb5")),
        ("limit", lambda graph: graph.timeline(limit=None)),
        ("x", lambda graph: graph.before(None)),
        ("parameters", lambda graph: graph.cypher("RETURN $a", [1])),
        ("target", lambda graph: graph.export(io.BytesIO())),
    ],
)
def test_an_argument_of_the_wrong_type_is_refused_by_name(fire, name, call):
    with pytest.raises(UsageError, match=rf"\b{name}\b"):
        call(fire)


def test_questions_take_dates_as_objects(fire):
    assert fire.during(date(2024, 3, 11)).rows == fire.during("2024-03-11").rows != ()
    assert fire.timeline(start=datetime(2024, 3, 11, 17, tzinfo=UTC)) == fire.timeline(start="2024-03-12T01:00:00")


def test_an_answer_says_that_its_document_is_not_resolved(tmp_path):
    with tkg.open_graph(tmp_path / "tkg.db") as graph:
        graph.ingest(tkg.Document("fire", TEXT, "2024-03-12"), resolve=False)
        assert "tkg resolve" in graph.timeline(document="fire").note
        assert "tkg resolve" in graph.after("fire#e1").note
        graph.resolve()
        assert "tkg resolve" not in (graph.after("fire#e1").note or "")


def test_a_stream_stays_open_for_its_owner(fire, tmp_path):
    stream = io.StringIO()
    fire.export(stream)
    stream.seek(0)
    with tkg.open_graph(tmp_path / "tkg.db") as graph:
        assert (graph.restore(stream).new, stream.closed) == (1, False)


def test_ingest_takes_records_and_dicts_and_rejects_the_rest(tmp_path):
    items = [tkg.Document("a", TEXT, "2024/3/12"), {"id": "b", "text": TEXT}, tkg.Document("c", " "), 7]
    rejects = []
    with tkg.open_graph(tmp_path / "tkg.db") as graph:
        assert graph.ingest(items, on_reject=rejects.append) == tkg.Counts(new=2, failed=2)
        assert graph.document("a").document.published == "2024-03-12"
        with pytest.raises(NotFoundError):
            graph.document("c")
    assert [reject.source for reject in rejects] == ["item 3", "item 4"]


def test_threads_share_a_graph_and_see_what_another_handle_wrote(address):
    news = list(articles(8))
    with tkg.open_graph(address) as graph, tkg.open_graph(address) as other, ThreadPoolExecutor(4) as threads:
        assert other.timeline().rows == ()

        def add_and_ask(item):
            graph.ingest(item)
            return other.timeline(document=item["id"]).rows[0].document

        assert list(threads.map(add_and_ask, news)) == [item["id"] for item in news]
        assert graph.check() == []


def test_the_library_page_runs_as_a_plain_script(tmp_path):
    blocks = (ROOT / "docs" / "library.md").read_text(encoding="utf-8").split("```python\n")[1:]
    (tmp_path / "script.py").write_text("".join(block.partition("```")[0] for block in blocks), encoding="utf-8")
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    result = subprocess.run([sys.executable, "script.py"], cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert (result.returncode, result.stderr) == (0, "")
    assert "40 new" in result.stdout
