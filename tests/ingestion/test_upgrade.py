"""Graphs that tkg 0.1 wrote: the four examples, one of them pending, with a corrected date and a corrected order."""

import logging
import lzma
import subprocess
import sys
from pathlib import Path

import ladybug
import pytest

import tkg
from tests.running import EXAMPLE, ROOT, contents
from tkg.errors import DatabaseError
from tkg.graph import connect, format_1

FORMAT_1 = ROOT / "tests" / "graph" / "format-1"


def old_file(folder):
    (path := folder / "old.db").write_bytes(lzma.decompress((FORMAT_1 / "graph.db.xz").read_bytes()))
    return path


def copy_to_neo4j(path, run):
    """Format 1 has the same nodes, edges and properties on both databases."""

    def own(item):
        return {name: value for name, value in item.items() if not name.startswith("_")}

    with ladybug.Database(path, read_only=True) as old, ladybug.Connection(old) as connection:
        tables = connection.execute("CALL show_tables() RETURN name, type").get_all()
        found = {
            kind: [
                item for name, own_kind in tables if own_kind == kind for (item,) in connection.execute(query % name)
            ]
            for kind, query in (("NODE", "MATCH (n:%s) RETURN n"), ("REL", "MATCH ()-[r:%s]->() RETURN r"))
        }
    places = {str(node["_ID"]): place for place, node in enumerate(found["NODE"])}
    run(
        "UNWIND $nodes AS row CREATE (n:$(row[0])) SET n = row[1] WITH collect(n) AS nodes "
        "UNWIND $edges AS row WITH row, nodes[row[0]] AS a, nodes[row[1]] AS b "
        "CREATE (a)-[r:$(row[2])]->(b) SET r = row[3]",
        nodes=[(node["_LABEL"], own(node)) for node in found["NODE"]],
        edges=[(places[str(r["_SRC"])], places[str(r["_DST"])], r["_LABEL"], own(r)) for r in found["REL"]],
    )


@pytest.fixture
def old_neo4j(neo4j_address, neo4j_query, tmp_path):
    copy_to_neo4j(old_file(tmp_path), neo4j_query)
    return neo4j_address


@pytest.fixture(scope="module")
def imported(tmp_path_factory):
    """What the same graph's format 1 export gives."""
    with tkg.open_graph(path := tmp_path_factory.mktemp("imported") / "tkg.db") as graph:
        assert graph.restore(FORMAT_1 / "graph-export.jsonl.gz").new == 4
    return contents(path)


def test_an_embedded_graph_is_upgraded_when_first_opened(tmp_path, imported, caplog):
    caplog.set_level(logging.INFO, "tkg")
    with tkg.open_graph(path := old_file(tmp_path), create=False) as graph:
        assert "upgrading: 4 of 4 documents converted" in caplog.messages
        assert (graph.stats()["format"], graph.stats()["pending"]) == (2, 1)
        assert [(one.id, one.dormant) for one in graph.corrections()] == [
            ("qinglan-1#c1", False),
            ("qinglan-2#c1", False),
        ]
        assert contents(path) == imported
        assert graph.ingest(EXAMPLE) == tkg.Counts(unchanged=4)
        assert (graph.stats()["pending"], graph.check()) == (0, [])
    assert not list(tmp_path.glob("*.new*"))


DIE_WHILE_LINKING = """
import os, sys, tkg, tkg.linking
tkg.linking.Linker.link = lambda *_: os._exit(9)
tkg.open_graph(sys.argv[1])
"""


def test_a_kill_leaves_an_embedded_graph_as_it_was(tmp_path, imported):
    before = (path := old_file(tmp_path)).read_bytes()
    assert subprocess.run([sys.executable, "-c", DIE_WHILE_LINKING, path], capture_output=True).returncode == 9
    assert (path.read_bytes() == before, Path(f"{path}.wal").exists()) == (True, False)
    assert contents(path) == imported


def test_neo4j_is_upgraded_in_place_by_whichever_command_comes_next(old_neo4j, neo4j_query, imported, monkeypatch):
    def die(*_):
        raise KeyboardInterrupt

    neo4j_query("MATCH (e:Event {id: 'qinglan-1#e1'}) CREATE (:Note)-[:ABOUT]->(e)")
    monkeypatch.setattr("tkg.graph.documents._PAGE_DOCUMENTS", 2)
    with connect(old_neo4j) as database, pytest.raises(KeyboardInterrupt):
        format_1.convert_in_place(database, on_progress=die)
    assert contents(old_neo4j) == imported
    assert neo4j_query("MATCH (:Note)-[:ABOUT]->(e) RETURN e.id") == [["qinglan-1#e1"]]
    assert neo4j_query("MATCH (p:Passage) RETURN count(p)") == [[0]]


def test_a_users_own_stories_in_neo4j_stop_the_upgrade(old_neo4j, neo4j_query):
    neo4j_query("CREATE (:Story {id: 'mine'})")
    with pytest.raises(DatabaseError, match="needs Story for itself"):
        tkg.open_graph(old_neo4j)
    assert neo4j_query("MATCH (g:TkgGraph), (s:Story) RETURN g.format, s.id") == [[1, "mine"]]
