import json
from pathlib import Path

import pytest

from tests.graph.samples import flood
from tkg.errors import QueryError
from tkg.graph.database import named_query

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
    assert {file.stem for file in (Path(__file__).parents[2] / "cypher").glob("*.cypher")} == set(BROWSER_QUERIES)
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
    ]:
        with pytest.raises(QueryError, match="read-only"):
            db.cypher(query)
    for query in [f"CALL read_csv_serial('{source}') RETURN *", "CALL threads=2", "", "// nothing", "MATCH (e RETURN"]:
        with pytest.raises(QueryError):
            db.cypher(query)
    assert not target.exists()
    assert db.cypher("MATCH (e:Event {id: 'flood#e1'}) RETURN e.text AS text") == [{"text": "撤离"}]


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
