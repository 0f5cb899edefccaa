import pytest

from tkg.api.graph import Graph
from tkg.errors import NotFoundError


def test_articles_stories_and_reports(graph):
    hits = graph.search("青川強震").rows
    assert {hit.document for hit in hits} == {"quake1", "quake2", "roundup"}
    assert all("青川" in hit.snippet for hit in hits)
    assert [hit.document for hit in graph.search("青川", start="2021-03-11", newest_first=True).rows] == [
        "roundup",
        "quake2",
    ]
    with pytest.raises(NotFoundError):
        graph.search("南屿雪崩")

    quake = graph.event("quake2#e1")
    assert (quake.id, [source.document for source in quake.sources]) == ("quake2#e1", ["quake1", "roundup"])
    assert quake.entities == ("青川县",)
    assert graph.stories("青川地震").rows[0].id == graph.stories().rows[0].id == quake.story
    assert graph.stories(limit=1).more
    assert [report.id for report in graph.reports(quake.cluster).rows] == ["quake1#e1", "quake2#e1", "roundup#e1"]
    assert {day.day: day.reports for day in graph.activity(story=quake.story)}["2021-03-10"] >= 3


def test_a_cursor_gives_each_change_once(graph, db, written, store):
    seen, page = [], graph.changes("0", limit=3)
    while page.rows:
        seen += page.rows
        page = graph.changes(page.cursor, limit=3)
    assert tuple(seen) == graph.changes().rows
    assert page.cursor == graph.changes().cursor

    store(db, written("new", "2021-03-16", "<p:南屿机场>今天[启用 build 1 2021-03-16]。"))
    assert [row.id for row in graph.changes(page.cursor).rows] == ["new#e1"]
    assert graph.changes(page.cursor, story=seen[0].story).rows == ()


def test_the_front_page_suggests_questions_that_have_answers(graph):
    overview = graph.overview()
    assert (overview.articles, overview.publishers) == (6, (("云岭日报", 1),))
    assert [row.text for row in overview.planned] == ["重建"]
    assert overview.latest[0].earliest[:10] == "2021-03-15"
    assert overview.questions
    for question in overview.questions:
        graph.ask(question)


def test_an_empty_graph_has_empty_lists(db):
    graph = Graph(db)
    assert graph.timeline().rows == graph.stories().rows == graph.changes().rows == graph.overview().stories == ()
    with pytest.raises(NotFoundError):
        graph.ask("青川地震是哪天")
