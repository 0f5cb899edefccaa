import io
import random
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import tkg
from tests.running import lines, wait_until, write
from tkg.pipeline import Analyzer

STORIES = {
    "货轮起火扑灭": "3月2日，一艘货轮在落霞港起火。消防队赶到码头，疏散了{}名船员。",
    "云溪大桥通车": "云溪大桥今天上午正式通车，首日有{}辆汽车驶过。工程前后用了三年。",
    "石桥山体滑坡": "昨天夜里，石桥镇发生山体滑坡，{}户村民被转移到学校。道路仍然中断。",
    "望川举行马拉松": "望川马拉松周日开赛，{}名选手从体育场出发，冠军在中午领取了奖牌。",
    "机场恢复运营": "大雾散去以后，西湾机场恢复运营，积压的{}个航班陆续起飞。",
}
FIRE, BRIDGE, *_ = (text.format(3) for text in STORIES.values())
DAY = "2024-03-12"


@pytest.fixture
def graph(tmp_path):
    with tkg.open_graph(tmp_path / "tkg.db") as graph:
        yield graph


def texts(graph):
    return {row["id"]: row["text"] for row in graph.cypher("MATCH (d:Document) RETURN d.id AS id, d.text AS text")}


def feed(path, items):
    xml = "".join(f"<item>{''.join(f'<{tag}>{value}</{tag}>' for tag, value in item.items())}</item>" for item in items)
    path.write_text(f"<rss><channel><title>落霞日报</title>{xml}</channel></rss>", encoding="utf-8")
    return path


def test_two_articles_with_one_id_are_both_kept_and_each_is_revised(graph, tmp_path, caplog):
    march, april = tmp_path / "march.jsonl", tmp_path / "april.jsonl"
    graph.ingest(write(march, [{"id": 1, "published": DAY, "text": FIRE}]))
    assert graph.ingest(write(april, [{"id": 1, "published": "2024-04-09", "text": BRIDGE}])) == tkg.Counts(new=1)
    [separate] = set(texts(graph)) - {"1"}
    assert f"april.jsonl:1: the id 1 belongs to another article, so this one is stored as {separate}" in caplog.text
    write(april, [{"id": 1, "published": "2024-04-09", "text": BRIDGE.replace("3", "5")}])
    assert graph.ingest([march, april]) == tkg.Counts(revised=1, unchanged=1)
    assert texts(graph) == {"1": FIRE, separate: BRIDGE.replace("3", "5")}


def test_reading_old_versions_again_revises_nothing(graph, tmp_path, monkeypatch):
    versions = [{"id": "a", "published": DAY, "text": text} for text in (FIRE, FIRE + "大火今天被扑灭。")]
    (folder := tmp_path / "inbox").mkdir()
    for name, version in enumerate([versions[0] | {"text": FIRE.replace("3名", "2名")}, *versions]):
        write(folder / f"{name}.jsonl", [version])
    assert graph.ingest(folder) == tkg.Counts(new=1, revised=1, unchanged=1)
    assert graph.ingest(folder) == tkg.Counts(unchanged=3)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(lines(versions).encode())))
    assert graph.ingest("-") == tkg.Counts(unchanged=2)
    assert texts(graph) == {"a": versions[1]["text"]}


def test_a_polled_source_does_not_undo_another_s_revision(graph, tmp_path):
    (folder := tmp_path / "inbox").mkdir()
    old, new = ({"id": "a", "published": DAY, "text": text} for text in (FIRE, FIRE.replace("3名", "5名")))
    write(folder / "1.jsonl", [old])
    write(folder / "2.jsonl", [new])
    stop = threading.Event()
    with ThreadPoolExecutor() as threads:
        run = threads.submit(graph.ingest, folder, every=0.1, stop=stop)
        try:
            wait_until(lambda: texts(graph) == {"a": new["text"]})
            for id in "bc":
                write(folder / ".new", [old, {"id": id, "text": BRIDGE}]).rename(folder / "1.jsonl")
                wait_until(lambda id=id: id in texts(graph))
        finally:
            stop.set()
        assert run.result().revised == 1


def test_a_new_item_above_its_twin_does_not_take_its_id(graph, tmp_path):
    first, second = ({"link": "https://luoxia.example/live", "title": "落霞港快讯直播"} for _ in range(2))
    first["description"], second["description"] = FIRE, BRIDGE
    graph.ingest(feed(tmp_path / "feed.xml", [first]))
    assert graph.ingest(feed(tmp_path / "feed.xml", [second, first])) == tkg.Counts(new=1, unchanged=1)
    assert texts(graph)[first["link"]] == FIRE


def test_an_id_that_another_writer_takes_meanwhile_costs_no_article(graph, tmp_path, monkeypatch):
    read = Analyzer.read

    def read_and_be_overtaken(self, document):
        monkeypatch.setattr(Analyzer, "read", read)
        graph.ingest({"id": "1", "text": BRIDGE})
        return read(self, document)

    monkeypatch.setattr(Analyzer, "read", read_and_be_overtaken)
    assert graph.ingest(write(tmp_path / "a.jsonl", [{"id": 1, "text": FIRE}])) == tkg.Counts(new=1)
    assert sorted(texts(graph).values()) == sorted([FIRE, BRIDGE])


def test_a_caller_learns_the_id_that_an_item_was_stored_under(graph):
    counts = graph.ingest({"url": "https://luoxia.example/live", "text": text} for text in (FIRE, BRIDGE))
    assert texts(graph)[counts.stored_as["item 2"]] == BRIDGE


def test_a_missing_publisher_is_added_without_analysing_again(graph, monkeypatch, tmp_path):
    graph.ingest({"id": "urn:1", "published": DAY, "text": FIRE})
    correction = graph.correct_date("urn:1#e1", "2024-03-01")
    monkeypatch.setattr(Analyzer, "read", None)
    assert graph.ingest(feed(tmp_path / "a.xml", [{"guid": "urn:1", "description": FIRE}])) == tkg.Counts(unchanged=1)
    assert graph.document("urn:1").document == tkg.Document("urn:1", FIRE, DAY, publisher="落霞日报")
    assert (graph.event("urn:1#e1").earliest[:10], graph.corrections()[0].id) == ("2024-03-01", correction.id)


def test_random_polls_lose_no_article_and_no_correction(address, tmp_path):
    """Five articles share two guids, and come revised, reordered, cut short and under changing links."""
    chance = random.Random(11)
    revisions, corrections = {}, {}

    def item(number, title, worse):
        text = STORIES[title].format(revisions[title] + 3)
        fields = {
            "guid": chance.choice([f"news-{number % 2}", f"news-{number % 2}", f"visit-{chance.random()}"]),
            "link": f"https://luoxia.example/{number}.html?utm_source={chance.randrange(9)}",
            "title": title,
            "pubDate": DAY,
            "description": text,
        }
        cut = {"description": text[:16] + "……"}, {"title": ""}, {"pubDate": ""}, {"description": "该文章已被删除。"}
        return fields | chance.choice(cut) if worse else fields

    with tkg.open_graph(address) as graph:
        for _ in range(7):
            items = []
            for number, title in chance.sample(list(enumerate(STORIES)), 3):
                worse = title in revisions and chance.random() < 0.4
                revisions[title] = revisions.get(title, 0) + (not worse and chance.random() < 0.6)
                items.append(item(number, title, worse))
            assert graph.ingest(feed(tmp_path / "feed.xml", items)).failed == 0
            stored = graph.cypher("MATCH (d:Document) RETURN d.title AS title, d.text AS text, d.published AS day")
            assert sorted((row["title"], row["text"], row["day"]) for row in stored) == sorted(
                (title, STORIES[title].format(count + 3), DAY) for title, count in revisions.items()
            )
            if (id := chance.choice(sorted(texts(graph)))) not in corrections:
                event = graph.document(id).events[0]
                corrections[id] = graph.correct_date(f"{id}#{event.id}", "2024-03-01").id, event.text
        assert {each.id for each in graph.corrections()} == {id for id, _ in corrections.values()}
        for id, (_, words) in corrections.items():
            assert words in [
                event.text for event in graph.document(id).events if event.earliest == "2024-03-01T00:00:00"
            ]
        assert graph.check() == []
