from dataclasses import replace

from tests.graph.samples import flood, pending, story
from tkg.graph import schema
from tkg.graph.check import check
from tkg.graph.stats import stats

DAMAGE = {
    "mirror": ("MATCH (:Event {id: 'mirror#e1'})-[r:AFTER]->() DELETE r", "AFTER mirror#e2 is missing"),
    "before": ("MATCH (:Event {id: 'before#e3'})-[r:BEFORE]->() DELETE r", "6 relations and has 4"),
    "event": ("MATCH (e:Event {id: 'event#e5'}) DETACH DELETE e", "5 events and has 4"),
    "time": ("MATCH (t:Time {id: 'time#t3'}) DETACH DELETE t", "3 times and has 2"),
    "pair": ("MATCH (:Event {id: 'pair#e4'})-[r:CANDIDATE]->() DELETE r", "10 candidates and has 9"),
    "at": ("MATCH (:Event {id: 'at#e1'})-[r:AT]->() DELETE r", "at#e1 AT at#t1 is missing"),
    "bounds": ("MATCH (e:Event {id: 'bounds#e1'}) SET e.latest = '2001-01-01T00:00:00'", "lies after its latest"),
    "text": ("MATCH (d:Document {id: 'text'}) SET d.text = '改'", "changed since it was analysed"),
    "evidence": ("MATCH (d:Document {id: 'evidence'}) SET d.evidence = '?'", "damaged"),
    "stray": ("MATCH (d:Document {id: 'stray'}) DETACH DELETE d", "stray#e1 is mentioned by no document"),
    "across": (
        "MATCH (a:Event {id: 'across#e1'}), (b:Event {id: 'whole#e1'}) CREATE (a)-[:BEFORE]->(b)",
        "across#e1 BEFORE whole#e1 should not be there",
    ),
}


def test_each_kind_of_damage_is_found_in_its_document(db, store, tamper):
    store(flood("whole"), pending(flood("waiting")), story("long", 9), *map(flood, DAMAGE))
    db.write(lambda tx: tx.add(schema.SAME_AS, [("whole#e2", "waiting#e2")]))
    assert list(check(db, lambda analysis: [])) == []
    for statement, _ in DAMAGE.values():
        tamper(statement)
    found = list(check(db, lambda analysis: []))
    assert {problem.document for problem in found} == set(DAMAGE)
    for document, (_, expected) in DAMAGE.items():
        assert any(expected in problem.message for problem in found if problem.document == document), document


def test_the_order_of_resolved_documents_is_judged(db, store):
    store(flood(), pending(flood("waiting")))
    found = check(db, lambda analysis: [f"{len(analysis.relations)} relations"])
    assert [(problem.document, problem.message) for problem in found] == [("flood", "6 relations")]


def test_stats(db, store):
    empty = stats(db)
    assert (empty["documents"], empty["events"], empty["before"], empty["first_published"]) == (0, 0, 0, None)
    store(flood(), pending(flood("waiting")), replace(story("one", 1), model="old"))
    assert stats(db) == {
        "format": 2,
        "zone": "Asia/Shanghai",
        "documents": 3,
        "pending": 1,
        "unproven": 1,
        "corrected": 2,
        "events": 11,
        "times": 6,
        "entities": 4,
        "clusters": 0,
        "stories": 0,
        "candidates": 20,
        "before": 5,
        "overlap": 1,
        "same_as": 2,
        "first_published": "2024-03-05T20:00",
        "last_published": "2024-03-05T20:00",
        "models": {"old": 1, "sample": 2},
    }
