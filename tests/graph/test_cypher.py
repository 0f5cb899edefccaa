import json

import pytest

from tests.graph.samples import flood
from tkg.errors import QueryError
from tkg.graph.database import named_query
from tkg.graph.statements import require_read_only

BROWSER_QUERIES = {
    "timeline": ({"document": "flood"}, [2, 3, 4, 1]),
    "before": ({"event": "flood#e1"}, [2, 3, 4]),
    "after": ({"event": "flood#e2"}, [4, 1]),
    "during": ({"event": "flood#e3"}, [2]),
    "period": ({"since": "2024-03-04", "until": "2024-03-05"}, [2, 3, 4]),
    "entity_timeline": ({"name": "青溪镇"}, [2, 1]),
    "latest_events": ({}, [1, 2, 3, 4]),
}


def test_the_queries_for_neo4j_browser(db, store):
    store(flood())
    for name, (parameters, expected) in BROWSER_QUERIES.items():
        assert [row["id"] for row in db.cypher(named_query(name), parameters)] == [f"flood#e{n}" for n in expected], (
            name
        )


def test_a_query_changes_nothing_and_touches_no_file(db, store, tmp_path):
    store(flood())
    source, target = tmp_path / "in.csv", tmp_path / "out.csv"
    source.write_text("a\n")
    for query in [
        "CREATE (:Entity {name: 'x'})",
        "MATCH (e:Event) SET e.text = 'x'",
        "match (e:Event) detach delete e",
        "UNWIND ['x'] AS name MERGE (:Entity {name: name})",
        "RETURN 1; MATCH (e:Event) DETACH DELETE e",
        "DROP TABLE AT",
        "PROFILE CREATE (:Entity {name: 'x'})",
        f"COPY (MATCH (e:Event) RETURN e.id) TO '{target}'",
        f"PROFILE COPY (MATCH (e:Event) RETURN e.id) TO '{target}'",
        f"EXPORT DATABASE '{target}'",
        f"LOAD FROM '{source}' RETURN *",
        f"WITH 1 AS one load /* a comment */ from '{source}' RETURN *",
        f"WITH 1 AS one LOAD CSV FROM 'file://{source}' AS row RETURN row",
        f"ATTACH '{target}' AS other (dbtype lbug)",
        "BEGIN TRANSACTION",
        "SHOW TRANSACTIONS YIELD transactionId AS id WHERE false TERMINATE TRANSACTIONS id YIELD message RETURN 1",
    ]:
        with pytest.raises(QueryError, match="read-only"):
            db.cypher(query)
    for query in [f"CALL read_csv_serial('{source}') RETURN *", "CALL threads=2", "", "// nothing", "MATCH (e RETURN"]:
        with pytest.raises(QueryError):
            db.cypher(query)
    assert not target.exists()
    assert db.cypher("MATCH (e:Event {id: 'flood#e1'}) RETURN e.text AS text") == [{"text": "撤离"}]


@pytest.mark.parametrize(
    "query",
    [
        "WITH 1 AS one \\u004cOAD CSV FROM 'file:///in.csv' AS row RETURN row",
        "WITH 1 AS one LOAD\\u0020CSV FROM 'file:///in.csv' AS row RETURN row",
        "RETURN 'a\\u0027 UNION LOAD CSV FROM $file AS row RETURN row //'",
        "CYPHER 25 LOAD CSV FROM 'file:///in.csv' AS row RETURN row",
        "CALL `dbms` . killConnection('bolt-0')",
    ],
)
def test_neo4js_other_ways_to_files_and_connections_are_refused(query):
    with pytest.raises(QueryError, match="read-only"):
        require_read_only(query, embedded=False)


@pytest.mark.parametrize(
    "query",
    [
        "CYPHER 25 RETURN 1",
        "EXPLAIN CYPHER 5 runtime=slotted RETURN 1",
        "LET a = '\\u5c71' RETURN a",
        "CALL db.labels()",
    ],
)
def test_newer_cypher_that_only_reads_is_let_through(query):
    assert require_read_only(query, embedded=False) is None


def test_a_query_is_stopped_at_its_time_limit(db, store):
    store(flood())
    nodes = ", ".join(f"(e{n}:Event)" for n in range(14))
    total = " + ".join(f"e{n}.position" for n in range(14))
    with pytest.raises(QueryError, match=r"stopped after 0\.2 seconds"):
        db.cypher(f"MATCH {nodes} RETURN sum({total}) AS n", timeout=0.2)
    assert db.cypher("RETURN 1 AS n") == [{"n": 1}]


def test_keywords_in_text_are_only_text(db):
    query = "// DELETE it's\nRETURN 'LOAD FROM; \\' CALL x' AS `copy;`, $p AS p /* ; */;"
    assert db.cypher(query, {"p": "'; CREATE (n)"}) == [{"copy;": "LOAD FROM; ' CALL x", "p": "'; CREATE (n)"}]


def test_a_missing_parameter_is_named(db, store):
    store(flood())
    with pytest.raises(QueryError, match="wanted"):
        db.cypher("MATCH (e:Event) WHERE e.type = $wanted RETURN e.id")


def test_values_are_the_same_json_on_both_databases(db, store):
    store(flood())
    (row,) = db.cypher(
        "MATCH p = (e:Event {id: 'flood#e4'})-[r:INVOLVES]->(n:Entity) "
        "RETURN n, r, p, [n] AS nodes, {day: date('2024-03-04')} AS map"
    )
    bridge = {"_label": "Entity", "name": "小桥"}
    assert json.loads(json.dumps(row)) == row
    assert row["n"] == row["nodes"][0] == row["p"]["nodes"][1] == bridge
    assert row["r"] == {"_label": "INVOLVES", "role": "patient", "position": 0, "start_offset": 21, "end_offset": 23}
    assert row["map"] == {"day": "2024-03-04"}
    assert json.dumps(db.cypher("MATCH (e:Event) RETURN sum(e.position) AS n")) == '[{"n": 10}]'
