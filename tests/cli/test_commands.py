import gzip
import json
import socket
from pathlib import Path
from xml.etree import ElementTree

import networkx
import pytest

from tests.running import EXAMPLE, articles, contents, lines, write
from tkg.graph import connect


def test_analyze_prints_each_document_and_makes_no_database(run, tmp_path):
    result = run("analyze", EXAMPLE)
    given = [json.loads(line) for line in EXAMPLE.read_text(encoding="utf-8").splitlines()]
    assert (result.code, result.err) == (0, "")
    assert [(row["id"], row["text"]) for row in result.rows] == [(item["id"], item["text"]) for item in given]
    assert result.rows[0]["times"][0]["value"] == "2024-03-05T14:28"
    assert set(result.rows[0]["relations"][0]) == {"source", "target", "relation", "confidence", "reason"}
    assert list(tmp_path.iterdir()) == []


def test_analyze_takes_given_events_and_the_choice_of_inference(run, tmp_path):
    item = {"text": "货轮起火，船员撤离。", "published": "2024-03-12", "events": [{"start": 7, "end": 9}]}
    (row,) = run("analyze", write(tmp_path / "a.jsonl", [item]), "--given-events", "--inference", "none").rows
    assert ([event["text"] for event in row["events"]], row["inference"]) == (["撤离"], "none")


def test_timeml_is_one_xml_file_for_one_document_or_many(run, tmp_path):
    one = ElementTree.fromstring(run("analyze", write(tmp_path / "a.jsonl", articles(1)), "--format", "timeml").out)
    assert (one.tag, one.find(".//TLINK") is None) == ("TimeML", False)
    many = ElementTree.fromstring(run("analyze", EXAMPLE, "--format", "timeml").out)
    assert [each.tag for each in many] == ["TimeML"] * 4


def test_a_text_with_no_date_is_not_dated_today(run):
    Path("a.txt").write_text("昨天，落霞港一艘货轮起火。", encoding="utf-8")
    result = run("analyze", "a.txt")
    assert (result.code, result.rows[0]["times"][0]["value"]) == (0, None)
    assert "no publication date" in result.err
    result = run("analyze", "a.txt", "--published", "2024年3月12日")
    assert (result.rows[0]["times"][0]["value"], result.err) == ("2024-03-11", "")


@pytest.mark.parametrize("command", ["analyze", "ingest"])
def test_bad_items_are_named_and_saved_and_cost_only_themselves(run, command):
    first, last = articles(2)
    bad = '{"text": "断\n' + lines([{"id": "empty", "text": ""}, {"txet": "货轮起火。", "published": "2024-03-12"}])
    Path("news.jsonl").write_text(lines([first]) + bad + lines([last]), encoding="utf-8")
    result = run(command, "missing.jsonl", "news.jsonl", "--rejects", "rejects.jsonl", "--json")
    assert result.code == 1
    places = [line.split(": ")[1] for line in result.err.splitlines()]
    assert places == ["missing.jsonl", "news.jsonl:2", "news.jsonl:3", "news.jsonl:4"]
    if command == "ingest":
        assert result.rows == [{"new": 2, "revised": 0, "unchanged": 0, "failed": 4}]
    else:
        assert [row["id"] for row in result.rows] == ["a0", "a1"]
    saved = Path("rejects.jsonl").read_text(encoding="utf-8").splitlines()
    assert len(saved) == 3
    Path("mended.jsonl").write_text(saved[2].replace("txet", "text"), encoding="utf-8")
    assert run(command, "mended.jsonl").code == 0


def test_ingest_ends_with_counts(run, tmp_path):
    items = list(articles(3))
    Path("news.jsonl.gz").write_bytes(gzip.compress(lines(items[:2]).encode()))
    assert run("ingest", "news.jsonl.gz").out == "2 new, 0 revised, 0 unchanged, 0 failed\n"
    items[0]["text"] += "道路已经恢复通车。"
    assert run("ingest", write(tmp_path / "b.jsonl", items)).out == "1 new, 1 revised, 1 unchanged, 0 failed\n"


def test_a_graph_keeps_the_zone_that_it_was_made_with(run, tmp_path):
    def published(id, *options):
        run("ingest", write(tmp_path / "a.jsonl", [{"id": id, "text": "货轮起火。"}]), *options)
        return run("show", id, "--json").rows[0]["published"]

    assert published("a", "--zone", "UTC", "--published", "2024-03-12T06:00+08:00") == "2024-03-11T22:00"
    assert published("b", "--published", "2024-03-12T06:00+08:00") == "2024-03-11T22:00"
    assert run("ingest", "a.jsonl", "--zone", "Asia/Tokyo").code == 2


@pytest.mark.parametrize(
    "wrong",
    [
        ("--every", "soon"),
        ("--every", "0s"),
        ("--every", "9999999999999d"),
        ("-", "--every", "1m"),
        ("--workers", "0"),
        ("--effort", "0"),
        ("--zone", "Mars/Olympus"),
        ("--published", "某日"),
        ("--inference", "best"),
        ("--without", "nothing"),
        ("--rejects", EXAMPLE),
        ("--no-such-flag",),
    ],
)
def test_wrong_usage_is_refused_before_anything_is_made(run, tmp_path, wrong):
    result = run("ingest", EXAMPLE, *wrong)
    assert (result.code, result.out) == (2, "")
    assert result.err
    assert list(tmp_path.iterdir()) == []


def test_a_missing_model_is_named_once(run):
    result = run("analyze", EXAMPLE, "--model", "nowhere")
    assert (result.code, result.out, result.err.count("nowhere")) == (1, "", 1)


@pytest.mark.parametrize(
    "command",
    [
        *("timeline", "before 地震", "after 地震", "during 地震", "ask 地震之前发生了什么", "why 地震 火灾"),
        *("find 地震", "search 地震", "stories", "reports a#e1", "changes", "relink"),
        *("cypher x", "show a", "delete a", "stats", "check", "export", "resolve", "reanalyze", "correct --list"),
    ],
)
def test_a_query_makes_no_database(run, tmp_path, command):
    result = run(*command.split(), "--db", "folder/none.db")
    assert (result.code, result.out) == (1, "")
    assert "no tkg database at folder/none.db" in result.err
    assert list(tmp_path.iterdir()) == []


def test_the_environment_names_the_database(run, example, monkeypatch):
    monkeypatch.setenv("TKG_DB", str(example))
    assert run("stats", "--json").rows[0]["documents"] == 4
    assert run("stats", "--db", "other.db").code == 1


def test_ingest_without_resolving_and_then_resolve_gives_the_same_graph(run, example, address):
    assert run("ingest", EXAMPLE, "--no-resolve", "--db", address).code == 0
    assert run("stats", "--json", "--db", address).rows[0]["pending"] == 4
    result = run("resolve", "qinglan-1", "nothing", "--db", address)
    assert (result.code, result.out) == (1, "1 resolved, 1 failed\n")
    assert run("resolve", "--db", address).out == "3 resolved, 0 failed\n"
    assert run("check", "--db", address).code == 0
    assert contents(address) == contents(example)
    assert run("resolve", "--all", "--db", address).out == "4 resolved, 0 failed\n"
    assert contents(address) == contents(example)


def test_show_prints_a_document_or_an_event(run, graph, event_id):
    assert "2024-03-05 14:28" in run("show", "qinglan-1").out
    assert run("show", "qinglan-1", "--json").rows == run("analyze", EXAMPLE).rows[:1]
    assert run("show", event_id("luoxia-1", "起火"), "--json").rows[0]["text"] == "起火"


@pytest.mark.parametrize("id", ["x", "x#e1"])
def test_showing_what_is_not_there_gets_a_message(run, graph, id):
    result = run("show", id, "--json")
    assert (result.code, result.out, result.err[:7]) == (1, "", "error: ")


def test_digits_that_are_compared_with_a_string_are_a_string(run, graph):
    query = "MATCH (d:Document) WHERE d.published STARTS WITH $year RETURN $year AS year, $n AS n LIMIT 1"
    assert run("cypher", query, "--param", "year=2024", "--param", "n=2", "--json").rows == [{"year": "2024", "n": 2}]


def test_cypher_takes_parameters_and_only_reads(run, graph):
    query = "MATCH (d:Document) WHERE d.published >= $day RETURN d.id AS id, $n + 1 AS n"
    assert run("cypher", query, "--param", "day=2024-04", "--param", "n=2", "--json").rows == [
        {"id": "qinglan-3", "n": 3}
    ]
    assert run("cypher", "MATCH (d:Document) RETURN count(d) AS documents").out == "documents\n4\n"
    assert run("cypher", query, "--param", "day").code == 2
    assert run("cypher", "MATCH (d:Document) DETACH DELETE d").code == 1


def test_check_names_a_damaged_document(run, graph):
    with connect("tkg.db") as database:
        database.write(lambda tx: tx.execute("MATCH (e:Event {id: 'luoxia-1#e1'}) DETACH DELETE e", {}))
    result = run("check", "--json")
    assert (result.code, {row["document"] for row in result.rows}) == (1, {"luoxia-1"})


def test_delete_removes_the_known_and_names_the_unknown(run, graph):
    result = run("delete", "qinglan-1", "nothing")
    assert result.code == 1
    assert "nothing" in result.err
    assert run("delete", "qinglan-2").out == "1 deleted\n"
    assert run("stats", "--json").rows[0]["documents"] == 2
    assert run("check").code == 0


def test_export_and_import_carry_the_graph(run, graph, address, tmp_path):
    for file in list(Path().glob("tkg.db*")):
        file.rename(file.name.replace("tkg", "from"))
    assert run("export", "backup.jsonl.gz", "--db", "from.db").code == 0
    assert run("import", "backup.jsonl.gz", "--db", address).out == "4 imported, 0 failed\n"
    assert contents(address) == contents("from.db")


def test_export_goes_by_the_name_and_spares_the_database(run, graph):
    assert run("export", "graph.graphml").code == 0
    assert "qinglan-1" in networkx.read_graphml("graph.graphml")
    assert run("export", "tables", "--format", "csv").code == 0
    assert Path("tables/events.csv").is_file()
    assert run("export", "--format", "csv").code == 2
    assert run("export", "./tkg.db").code == 2
    assert run("check").code == 0


def test_gzip_hides_neither_a_format_nor_a_backup(run, graph, tmp_path):
    run("export", "graph.GraphML.GZ")
    assert gzip.decompress((tmp_path / "graph.GraphML.GZ").read_bytes()).startswith(b"<?xml")
    (tmp_path / "backup").write_bytes(gzip.compress(run("export").out.encode()))
    assert run("import", "backup", "--db", "new.db").code == 0
    assert run("export", "--db", "new.db").out == run("export").out


def test_import_of_what_is_no_export_makes_no_database(run, tmp_path):
    assert run("import", EXAMPLE).code == 1
    assert list(tmp_path.iterdir()) == []


def test_a_locked_database_is_refused_and_can_still_be_read(run, graph):
    with connect("tkg.db") as other:
        refused, read = other.write(lambda _: (run("delete", "qinglan-1", "--wait", "0"), run("stats", "--json")))
    assert (refused.code, refused.err.count("\n")) == (1, 1)
    assert "locked" in refused.err
    assert read.rows[0]["documents"] == 4


def test_a_server_that_is_down_gets_one_message(run):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        result = run("ingest", EXAMPLE, "--db", f"bolt://127.0.0.1:{unused.getsockname()[1]}")
    assert (result.code, result.out, result.err.count("\n")) == (1, "", 1)
    assert "127.0.0.1" in result.err


def test_a_wrong_password_gets_one_message(run, neo4j_address, monkeypatch):
    monkeypatch.setenv("NEO4J_PASSWORD", "not-the-password")
    result = run("stats", "--db", neo4j_address)
    assert (result.code, result.out, result.err.count("\n")) == (1, "", 1)
    assert "NEO4J_PASSWORD" in result.err
    assert "not-the-password" not in result.err
