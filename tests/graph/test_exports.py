import csv
import io
import json
import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import networkx
import pytest

from tests.graph.samples import flood, pending, story, with_headline
from tkg.errors import InputError, TkgError
from tkg.graph import schema
from tkg.graph.backup import export_graph, read_export
from tkg.graph.database import named_query
from tkg.graph.stats import stats
from tkg.graph.tables import export_csv, export_graphml

FORMAT_1 = Path(__file__).parent / "format-1"


def titled(id, title):
    return replace(flood(id), document=replace(flood(id).document, title=title))


@pytest.mark.parametrize("name", ["graph.jsonl", "graph.jsonl.gz"])
def test_an_export_holds_everything(db, store, tmp_path, name):
    given = replace(flood("c"), document=replace(flood("c").document, triggers=((4, 6),), title="行\u2028间\r\n"))
    analyses = [flood("a"), pending(flood("b")), given, story("d", 7)]
    store(*reversed(analyses))
    assert export_graph(db, tmp_path / name) == 4
    export = read_export(tmp_path / name)
    assert (export.zone, export.documents, list(export.analyses)) == ("Asia/Shanghai", 4, analyses)


def test_an_export_of_format_1_still_gives_its_answers(db, store):
    store(*read_export(FORMAT_1 / "export.jsonl").analyses)
    expected = json.loads((FORMAT_1 / "answers.json").read_text(encoding="utf-8"))
    assert expected["stats"].items() <= stats(db).items()
    for case in expected["queries"]:
        assert db.cypher(named_query(case["query"]), case["parameters"]) == case["rows"]


def test_an_export_keeps_publishers_and_headline_events(db, store):
    store(with_headline(flood()))
    export_graph(db, text := io.StringIO())
    assert list(read_export(io.StringIO(text.getvalue())).analyses) == [with_headline(flood())]


def test_an_export_that_is_killed_leaves_no_file(tmp_path):
    code = "import os, sys, pathlib; from tkg.graph.files import replacing\n"
    code += "with replacing(pathlib.Path(sys.argv[1])) as file: file.write('x' * 99999); os._exit(9)"
    assert subprocess.run([sys.executable, "-c", code, tmp_path / "graph.jsonl"]).returncode == 9
    assert sys.platform != "linux" or list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda text: "", "not a file written by `tkg export`"),
        (lambda text: '{"text": "今天下雨。"}\n', "not a file written by `tkg export`"),
        (lambda text: text.replace('"format":1', '"format":3'), "format version 3"),
        (lambda text: text[: text.rindex("{")], "cut short"),
        (lambda text: text[:900], "line 2"),
        (lambda text: text + text, "does not hold the 3 documents"),
        (lambda text: text.replace('"target":"e2"', '"target":"e9"', 1), "line 2.*no e9"),
        (lambda text: text.replace('"start":4', '"start":"4"', 1), "line 2.*'4'"),
        (lambda text: text.replace('"past"', '"done"', 1), "line 2.*'done'"),
    ],
)
def test_a_damaged_export_is_refused_with_its_cause(tmp_path, spoil, message):
    file = tmp_path / "export.jsonl"
    file.write_text(spoil((FORMAT_1 / "export.jsonl").read_text(encoding="utf-8")), encoding="utf-8")
    with pytest.raises(InputError, match=message):
        list(read_export(file).analyses)


def test_a_missing_export_is_named(tmp_path):
    with pytest.raises(InputError, match=r"absent\.jsonl: No such file"):
        read_export(tmp_path / "absent.jsonl")


def test_a_failed_export_leaves_the_earlier_file(db, store, tamper, tmp_path):
    store(flood())
    file = tmp_path / "exports" / "graph.jsonl"
    with pytest.raises(TkgError, match="cannot write"):
        export_graph(db, file)
    file.parent.mkdir()
    file.write_text("earlier")
    tamper("MATCH (d:Document) SET d.corrections = '?'")
    with pytest.raises(TkgError, match="flood is damaged"):
        export_graph(db, file)
    assert [other.read_text() for other in file.parent.iterdir()] == ["earlier"]


def test_csv_keeps_text_as_text(db, store, tmp_path):
    titles = ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\tx", '"引号",\n换行']
    store(*(titled(f"d{number}", title) for number, title in enumerate(titles)))
    db.write(lambda tx: tx.add(schema.SAME_AS, [("d1#e2", "d0#e2")]))
    assert export_csv(db, tmp_path / "csv") == 7

    def read(name):
        with (tmp_path / "csv" / name).open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    assert [row["title"] for row in read("documents.csv")] == [f"'{title}" for title in titles[:-1]] + titles[-1:]
    assert [row["name"] for row in read("entities.csv")] == ["村民", "青溪镇", "小桥"]
    assert read("before.csv")[0] == {
        "source": "d0#e2",
        "target": "d0#e1",
        "confidence": "0.95",
        "reason": "次日 > 昨天",
    }
    assert read("same_as.csv")[-1] == {"source": "d1#e2", "target": "d0#e2"}
    assert len(read("mentions.csv")) == 7 * 8


def test_graphml_is_read_by_networkx(db, store, tmp_path):
    store(titled('<"&>', "</data>&amp;\r\n\x00"), flood("青溪镇"))
    assert export_graphml(db, tmp_path / "graph.graphml") == 2
    graph = networkx.read_graphml(tmp_path / "graph.graphml")
    assert all(re.fullmatch(r"[-\w.:]+", node) for node in graph)
    assert graph.nodes["_3c__22__26__3e_"]["id"] == '<"&>'
    assert graph.nodes["_3c__22__26__3e_"]["title"] == "</data>&amp;\r\n\ufffd"
    assert (graph.nodes["青溪镇"]["proven"], graph.nodes["entity:青溪镇"]["label"]) == (True, "Entity")
    assert {"label": "BEFORE", "confidence": 1.0, "reason": "a correction"} in graph["青溪镇_23_e2"][
        "青溪镇_23_e4"
    ].values()
    assert graph.number_of_nodes() == 2 * (1 + 3 + 5) + 3
    identifying = db.cypher("MATCH ()-[r:IDENTIFIES]->() RETURN count(*) AS n")[0]["n"]
    assert graph.number_of_edges() == db.cypher("MATCH (n)-[r]->() RETURN count(*) AS n")[0]["n"] - identifying
