import random

from tkg.questions.digests import passages_of
from tkg.questions.sameness import same


def links(db):
    query = "MATCH (a:Event)-[:SAME_AS]->(b:Event) WHERE a.document <> b.document RETURN a.id AS a, b.id AS b"
    return sorted((row["a"], row["b"]) for row in db.cypher(query))


def index(db):
    postings = db.cypher("MATCH (t:Term)-[:INDEXES]->(p:Passage) RETURN t.id AS term, p.id AS passage")
    terms = db.cypher("MATCH (t:Term) RETURN t.id AS term")
    return links(db), sorted(tuple(row.values()) for row in postings), sorted(row["term"] for row in terms)


def test_reports_of_one_event_are_linked_and_two_earthquakes_stay_two(graph):
    assert links(graph) == [("launch#e1", "plan#e2"), ("quake2#e1", "quake1#e1"), ("roundup#e1", "quake1#e1")]


def test_neither_order_nor_batches_nor_repeats_matter(graph, news, store, delete):
    expected = index(graph)
    delete(graph, *(analysis.document.id for analysis in news))
    assert index(graph) == ([], [], [])
    shuffled = random.Random(4).sample(news, len(news))
    for batch in ([news[2]], [news[1]], shuffled[:3], shuffled[2:]):
        store(graph, *batch)
    assert index(graph) == expected


def test_links_follow_a_revision_and_a_deletion(graph, news, written, store, delete):
    expected = index(graph)
    store(graph, written("quake1", "2021-03-10T20:00", "<l:北原县>今天发生4.0级[地震 disaster 1 2021-03-10]。"))
    assert ("roundup#e1", "quake2#e1") in links(graph)
    assert not any("quake1#e1" in link for link in links(graph))
    store(graph, news[0])
    assert index(graph) == expected
    delete(graph, "quake1")
    assert links(graph) == [("launch#e1", "plan#e2"), ("roundup#e1", "quake2#e1")]


def test_an_undated_report_joins_the_last_earthquake_only_and_copies_cost_a_link_each(db, written, store):
    store(
        db,
        written("a", "2021-03-10", "<l:青川县>今天发生[地震 disaster 1 2021-03-10]。"),
        written("b", "2021-03-13", "<l:青川县>今天发生[地震 disaster 1 2021-03-13]。"),
        *(written(f"c{n}", "2021-03-14", "<l:青川>[地震 disaster 1]牵动人心。") for n in range(9)),
    )
    assert links(db) == [(f"c{n}#e1", "b#e1") for n in range(9)]


def test_what_makes_two_mentions_one(written):
    def alike(one, other):
        a, b = (passages_of(written(id, "2021-03-10", text))[0].mentions[0] for id, text in (("a", one), ("b", other)))
        assert same(a, b) == same(b, a)
        return same(a, b)

    meeting = "<a:市长林远>今天在市政厅[会见 meet 1 2021-03-10]{}。"
    assert alike(meeting.format("北原商会代表团"), "<a:林远>10日[会晤 meet 1 2021-03-10]了北原商会代表团。")
    assert not alike(meeting.format("北原商会代表团"), meeting.format("东湖大学校长"))
    in_town = "青川县地震使<l:河口镇><p:12人>[受伤 injure 1 2021-03-10]。"
    assert alike(in_town, "<l:青川县>地震造成<p:12人>[受伤 injure 1 2021-03-10]。")
    quake = "<l:{}>今天发生{}级[地震 disaster 1 2021-03-10]。"
    assert alike(quake.format("云岭省青川县", 6.1), quake.format("雲嶺青川", 6.1))
    assert not alike(quake.format("云岭省青川县", 6.1), quake.format("云岭省白河县", 6.1))
    assert not alike(quake.format("云岭青川", 6.1), quake.format("云岭白河", 6.1))
    assert not alike(quake.format("青川县", 6.1), quake.format("青川县", 4.2))
    assert not alike(
        "东湖市一家商场今天[起火 disaster 1 2021-03-10]。", "北原镇一处仓库今天[起火 disaster 1 2021-03-10]。"
    )
