import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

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
    ],
)
def test_analyze_refuses_bad_input(arguments):
    with pytest.raises(InputError):
        tkg.analyze(*arguments)


@pytest.mark.parametrize("wrong", [{"reference": "x"}, {"inference": "x"}, {"without": "x"}, {"effort": 0}])
def test_settings_refuse_bad_values(wrong):
    with pytest.raises(UsageError):
        tkg.Settings(**wrong)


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
    assert "4 new" in result.stdout
