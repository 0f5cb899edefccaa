import socket

import ladybug
import pytest

from tests.graph.samples import flood
from tkg.errors import DatabaseError, UsageError
from tkg.graph import connect, documents
from tkg.graph.schema import KEY


def test_a_query_creates_no_database(address, tmp_path):
    for _ in range(2):
        with pytest.raises(DatabaseError, match="no tkg database"):
            connect(address)
    assert list(tmp_path.iterdir()) == []


def test_the_zone_is_recorded_once(address):
    connect(address, create=True, zone="Asia/Taipei").close()
    with connect(address, create=True) as db:
        assert db.zone == "Asia/Taipei"
    with pytest.raises(UsageError, match="Asia/Taipei, not UTC"):
        connect(address, create=True, zone="UTC")


def test_a_newer_format_is_refused_by_name(address, tamper):
    tamper("MATCH (g:TkgGraph) SET g.format = 3")
    with pytest.raises(DatabaseError, match="format version 3"):
        connect(address, create=True)


def test_another_file_is_left_alone(tmp_path):
    news = tmp_path / "news.jsonl"
    news.write_text("{}")
    for path, message in [(news, "not a tkg database"), (tmp_path, "directory"), (news / "tkg.db", "cannot create")]:
        with pytest.raises(DatabaseError, match=message):
            connect(path, create=True)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["{}"]


def test_another_programs_ladybug_database_is_refused(tmp_path):
    with ladybug.Database(tmp_path / "other.db") as other, ladybug.Connection(other) as connection:
        connection.execute("CREATE NODE TABLE Event(id STRING PRIMARY KEY)")
    with pytest.raises(DatabaseError, match="without tkg's format record"):
        connect(tmp_path / "other.db", create=True)


def test_a_path_may_have_new_folders_and_odd_characters(tmp_path):
    with connect(tmp_path / "新 闻's [1]" / "图*.db", create=True) as db:
        db.write(lambda tx: documents.store(tx, [flood()]))
        assert db.cypher("MATCH (d:Document) RETURN d.id AS id") == [{"id": "flood"}]


@pytest.mark.parametrize("address", ["", "http://127.0.0.1", "bolt://127.0.0.1:port", "bolt://user:secret@127.0.0.1"])
def test_what_is_no_address_is_wrong_usage(address):
    with pytest.raises(UsageError) as refusal:
        connect(address)
    assert "secret" not in str(refusal.value)


@pytest.mark.parametrize("scheme", ["bolt", "neo4j"])
def test_a_server_that_is_down(scheme):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        with pytest.raises(DatabaseError, match="cannot reach Neo4j"):
            connect(f"{scheme}://127.0.0.1:{closed.getsockname()[1]}", create=True)


@pytest.mark.parametrize(
    ("variable", "value", "message"),
    [
        ("NEO4J_PASSWORD", "wrong", "password"),
        ("NEO4J_PASSWORD", "", "password"),
        ("NEO4J_DATABASE", "absent", "absent"),
    ],
)
def test_wrong_neo4j_settings_are_named(neo4j_address, monkeypatch, variable, value, message):
    monkeypatch.setenv(variable, value)
    with pytest.raises(DatabaseError, match=message):
        connect(neo4j_address, create=True)


def test_other_labels_in_neo4j_are_left_alone(neo4j_address, neo4j_query):
    neo4j_query("CREATE (:Person {id: 'flood'})-[:BEFORE]->(:Person {id: 'flood#e1'})")
    with connect(neo4j_address.replace("bolt", "neo4j"), create=True) as db:
        db.write(lambda tx: documents.store(tx, [flood()]))
        db.write(lambda tx: documents.delete(tx, ["flood"]))
    assert neo4j_query("MATCH (a:Person)-[:BEFORE]->(b) RETURN a.id, b.id") == [["flood", "flood#e1"]]


def test_a_neo4j_database_that_uses_our_labels_is_refused(neo4j_address, neo4j_query):
    neo4j_query("CREATE (:Event {name: 'a concert'})")
    with pytest.raises(DatabaseError, match=r"uses tkg's labels \(Event\)"):
        connect(neo4j_address, create=True)
    assert neo4j_query("MATCH (n) RETURN count(n)") == [[1]]


def test_a_log_that_ends_anywhere_within_a_commit_opens_at_the_commit_before(tmp_path):
    path, log = tmp_path / "tkg.db", tmp_path / "tkg.db.wal"
    with connect(path, create=True) as db:
        db.write(lambda tx: tx.add(KEY, [("kept",)]))
        committed = log.stat().st_size
        db.write(lambda tx: tx.add(KEY, [(letter * 9000,) for letter in "ab"]))
    whole = log.read_bytes()
    for end in [*range(1, 40, 6), *range(committed, len(whole), 997), len(whole) - 1]:
        log.write_bytes(whole[:end])
        with connect(path) as db:
            assert db.cypher("MATCH (k:TkgKey) RETURN k.id AS id") == [{"id": "kept"}] * (end >= committed)
    with connect(path) as db:
        db.write(lambda tx: tx.add(KEY, [("next",)]))
        assert len(db.cypher("MATCH (k:TkgKey) RETURN k")) == 2
