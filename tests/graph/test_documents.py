import random
from dataclasses import replace

import pytest

from tests.graph.samples import flood, pending, story, with_headline
from tkg.errors import NotFoundError
from tkg.graph import documents, linked_schema, rows, schema
from tkg.records import Analysis, Document

AWKWARD = [
    "",
    " ",
    '"',
    "'); DROP",
    "a,b\r\nc\n\n",
    "\\",
    "\\N",
    "NULL",
    "nan",
    "\ufeff头",
    "[1, 2]",
    '{"a": 1}',
    "😀\x00",
    "#",
]


def load(db, *ids):
    with db.reading() as tx:
        return documents.load(tx, ids)


def count(db, pattern):
    return db.cypher(f"MATCH {pattern} RETURN count(*) AS n")[0]["n"]


def test_what_is_stored_is_what_is_loaded(db, store):
    given = replace(flood("given"), document=replace(flood("given").document, triggers=((4, 6),)))
    analyses = [flood(), pending(flood("waiting")), given, Analysis(Document("bare", "无事。")), story("long", 12)]
    store(*analyses)
    assert load(db, "long", "absent", "bare", "given", "waiting", "flood") == analyses[::-1]


def test_any_text_stays_as_it_is_when_added_and_when_replaced(db, store):
    analyses = [
        replace(a := flood(f"{text}-{text}", place=f"{text}镇"), document=replace(a.document, title=text, url=text))
        for text in AWKWARD
    ] + [Analysis(Document(text, text)) for text in AWKWARD if text]
    db.write_in_bulk(lambda tx: documents.add(tx, map(rows.to_rows, analyses)), lambda tx: None)
    assert load(db, *(a.document.id for a in analyses)) == analyses
    store(*analyses)
    assert load(db, *(a.document.id for a in analyses)) == analyses


def test_headline_events_are_stored_apart_and_pairs_can_be_left_out(db, store):
    store(whole := with_headline(flood()))
    assert db.cypher("MATCH (e:Event) WHERE e.in_title RETURN e.id AS id, e.sentence AS sentence") == [
        {"id": "flood#h1", "sentence": "青溪镇山洪"}
    ]
    with db.reading() as tx:
        assert documents.load(tx, ["flood"]) == [whole]
        assert documents.load(tx, ["flood"], pairs=False) == [replace(whole, candidates=(), relations=())]


def test_a_name_stays_until_its_last_alias_goes(db, store):
    store(flood("a"), flood("b", place="青溪"))
    db.write(lambda tx: tx.add(linked_schema.ALIAS_OF, [("青溪", "青溪镇")]))
    db.write(lambda tx: documents.delete(tx, ["a"]))
    assert count(db, "(:Entity {name: '青溪镇'})") == 1
    db.write(lambda tx: documents.delete(tx, ["b"]))
    assert count(db, "(:Entity)") == 0


def test_rows_are_removed_by_key_and_tables_are_cleared(db, store):
    def work(tx):
        tx.add(linked_schema.TERM, [("山洪",), ("撤离",), ("小桥",)])
        tx.add(linked_schema.OCCURS_IN, [(term, "flood", 0.5) for term in ("山洪", "撤离", "小桥")])
        tx.remove(linked_schema.OCCURS_IN, [("山洪", "flood"), ("山洪", "absent")])
        tx.remove(linked_schema.TERM, [("撤离",), ("absent",)])

    store(flood())
    db.write(work)
    assert (count(db, "(:Term)"), count(db, "()-[:OCCURS_IN]->()")) == (2, 1)
    assert db.write(lambda tx: tx.clear(linked_schema.TERM))
    assert (count(db, "(:Term)"), count(db, "()-[:OCCURS_IN]->()")) == (0, 0)
    db.write(work)
    assert (count(db, "(:Term)"), load(db, "flood")) == (2, [flood()])


def test_a_very_long_text_is_kept(db, store):
    analysis = Analysis(Document("long", "长" * 1_000_000))
    store(analysis)
    assert load(db, "long") == [analysis]


def test_the_graph_has_the_documented_shape(db, store):
    store(flood())
    assert db.cypher(
        "MATCH (:Document {id: 'flood'})-[:MENTIONS]->(e:Event {id: 'flood#e1'}) "
        "MATCH (e)-[:AT]->(t:Time)-[:ANCHORED_ON]->(u:Time) "
        "RETURN e.text AS text, e.sentence AS sentence, e.earliest AS earliest, t.value AS value, u.text AS anchor"
    ) == [
        {
            "text": "撤离",
            "sentence": "村民次日撤离。",
            "earliest": "2024-03-05T00:00:00",
            "value": "2024-03-05",
            "anchor": "昨天",
        }
    ]
    assert count(db, "(a:Event)-[:BEFORE]->(b:Event), (b)-[:AFTER]->(a)") == count(db, "()-[:AFTER]->()") == 5
    assert count(db, "(:Event {id: 'flood#e2'})-[:BEFORE]->(:Event {id: 'flood#e1'})") == 1
    assert count(db, "()-[:OVERLAP]->()") == 1
    assert count(db, "(:Event {id: 'flood#e3'})-[:SAME_AS]->(:Event {id: 'flood#e2'})") == 1
    assert count(db, "(:Time)-[:ANCHORED_ON]->(:Event {id: 'flood#e4'})") == 1
    assert count(db, "(:Event)-[:INVOLVES {role: 'place'}]->(:Entity {name: '青溪镇'})") == 2


def test_a_revision_replaces_the_document_whole(db, store):
    store(flood(), flood("other", place="白石村"))
    revised = story("flood", 3)
    store(flood(), revised)
    assert load(db, "flood", "other") == [revised, flood("other", place="白石村")]
    assert count(db, "(:Event)") == 8
    assert count(db, "(:Entity {name: '青溪镇'})") == 0
    assert count(db, "(:Entity {name: '村民'})") == 1


def test_deleting_leaves_nothing_behind(db, store):
    store(flood("a"), flood("b"))
    db.write(lambda tx: tx.add(schema.SAME_AS, [("b#e2", "a#e2")]))
    assert db.write(lambda tx: documents.delete(tx, ["absent", "a", "a"])) == ["a"]
    assert count(db, "()-[:SAME_AS]->()") == 1
    assert load(db, "a", "b") == [flood("b")]
    db.write(lambda tx: documents.delete(tx, ["b"]))
    assert count(db, "(n)") == 1
    with db.reading() as tx, pytest.raises(NotFoundError, match="no document with the id b"):
        documents.load_one(tx, "b")


def test_resolving_later_gives_the_same_rows(db, store):
    def stored_rows():
        with db.reading() as tx:
            stored = documents.read_rows(tx, ["flood"])["flood"]
        return {table: sorted(map(repr, map(list, found))) for table, found in stored.items() if found}

    store(flood())
    at_once = stored_rows()
    store(pending(flood()))
    for _ in range(2):
        assert db.write(lambda tx: documents.store_order(tx, [flood()])) == ["flood"]
        assert stored_rows() == at_once


def test_an_order_is_not_written_over_a_document_that_changed_meanwhile(db, store):
    changed = [pending(flood("revised", place="白石村")), replace(pending(flood("corrected")), corrections=())]
    store(*changed)
    assert db.write(lambda tx: documents.store_order(tx, map(flood, ["revised", "corrected", "deleted"]))) == []
    assert load(db, "revised", "corrected", "deleted") == changed


def test_states_and_ids_tell_what_needs_work(db, store):
    store(flood("b"), pending(story("c", 2)), replace(story("a", 2), model="old"))
    with db.reading() as tx:
        assert documents.ids(tx) == ["a", "b", "c"]
        assert documents.ids(tx, pending=True) == ["c"]
        assert documents.ids(tx, other_than_model="sample") == ["a"]
        assert documents.ids(tx, corrected=True) == ["b"]
        assert documents.states(tx, []) == {}
        (state,) = documents.states(tx, ["b", "absent"]).values()
    document = flood("b").document
    assert (state.model, state.resolved, state.corrected) == ("sample", True, True)
    assert (
        state.fingerprint == documents.fingerprint(document) != documents.fingerprint(replace(document, published=None))
    )


def test_a_transaction_that_fails_leaves_no_trace(db, store):
    def fail(tx, analysis):
        documents.store(tx, [analysis])
        raise KeyboardInterrupt

    store(flood())
    for analysis in (story("flood", 3), story("new", 3)):
        with pytest.raises(KeyboardInterrupt):
            db.write(lambda tx, analysis=analysis: fail(tx, analysis))
    assert load(db, "flood", "new") == [flood()]


def test_a_transaction_may_add_and_then_change(db):
    def work(tx):
        documents.store(tx, [flood("a"), flood("b")])
        documents.delete(tx, ["a"])
        return documents.load(tx, ["a", "b"])

    assert db.write(work) == load(db, "a", "b") == [flood("b")]


def test_random_changes_agree_with_a_dictionary(db, store):
    rng = random.Random(7)
    expected = {}
    for step in range(8):
        chosen = [f"d{number}" for number in rng.sample(range(12), 4)]
        if step % 4 == 3:
            db.write(lambda tx, chosen=chosen: documents.delete(tx, chosen))
            expected = {key: value for key, value in expected.items() if key not in chosen}
            continue
        batch = [story(key, rng.randrange(9), step) for key in chosen]
        store(*map(pending, batch))
        db.write(lambda tx, batch=batch: documents.store_order(tx, batch))
        expected |= {analysis.document.id: analysis for analysis in batch}
        assert load(db, *expected) == list(expected.values())
    names = {event.args[0].text for analysis in expected.values() for event in analysis.events}
    assert {row["name"] for row in db.cypher("MATCH (n:Entity) RETURN n.name AS name")} == names


def test_a_walk_reads_few_long_documents_at_a_time(db, store, monkeypatch):
    monkeypatch.setattr(documents, "_PAGE_PAIRS", 20)
    analyses = [story("a", 3), story("b", 8), story("c", 8), story("d", 3), story("e", 3)]
    store(*analyses)
    assert list(documents.pages(db, "abcde")) == [["a", "b"], ["c"], ["d", "e"]]
    assert list(documents.walk(db, "abcde")) == analyses
