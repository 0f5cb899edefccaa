"""Random runs of ingests, revisions and corrections lose no article and no correction, and move none."""

import random
from contextlib import suppress

import tkg
from tests.corrections.newsroom import article, day, export_and_import
from tkg.errors import ConflictError, UsageError

PLACES = ["青岚县", "落霞港", "望川市", "白鹭镇"]
SENTENCES = {
    "爆炸": "3月{day}日，{place}一家化工厂发生[爆炸]。",
    "起火": "3月{day}日，{place}码头的仓库突然[起火]。",
    "抵达": "次日，省里派出的救援队[抵达]{place}。",
    "倒塌": "附近有{day}间{place}的老旧民房[倒塌]。",
}
SEED = 1
DECOY = "2019年6月8日，邻县一座煤矿曾发生[爆炸]。"


class Newsroom:
    """What the feed holds, and what the graph must therefore hold."""

    def __init__(self, graph, seed):
        self.graph, self.chance = graph, random.Random(seed)
        self.feed, self.told, self.made, self.ids = {}, {}, {}, []

    def publish(self, id):
        """A version of an article: some of its sentences in any order, and perhaps another event of the same word."""
        number = int(id[1:])
        self.told[id] = self.chance.sample(list(SENTENCES), self.chance.randint(2, 4))
        parts = [SENTENCES[word].format(day=2 + number % 2, place=PLACES[number % 4]) for word in self.told[id]]
        text = f"第{number}号快讯。" + "".join(parts) + self.chance.choice(["", DECOY])
        self.feed[id] = article(id, "2024-03-12", text)
        self.graph.ingest(self.feed[id])

    def events(self, id):
        analysis = self.graph.document(id)
        return [f"{id}#{e.id}" for e in analysis.events if "煤矿" not in analysis.document.text[e.start - 5 : e.start]]

    def correct(self):
        graph, choose = self.graph, self.chance.choice
        own, others = (self.events(choose(list(self.feed))) for _ in range(2))
        if not own or not others:
            return
        event = choose(own)
        with suppress(ConflictError, UsageError):
            made = choose([
                lambda: graph.correct_date(event, f"2024-03-0{self.chance.randint(4, 9)}"),
                lambda: graph.correct_date(event, "2024-03-01"),
                lambda: graph.correct_order(event, choose(["BEFORE", "AFTER", "OVERLAP"]), choose(own)),
                lambda: graph.remove_event(event),
                lambda: graph.join_events(event, choose(others)),
                lambda: graph.split_events(event),
                lambda: graph.move_event(event, choose([None, graph.event(choose(others)).story])),
            ])()  # fmt: skip
            if made.id not in self.made:
                self.ids.append(made.id)
            self.made[made.id] = made

    def undo(self):
        if self.made:
            self.graph.undo_correction(self.made.pop(self.chance.choice(list(self.made))).id)

    def poll(self):
        items = self.chance.sample(list(self.feed.values()), len(self.feed))
        assert self.graph.ingest(items).unchanged == len(items)

    def step(self):
        actions = {
            lambda: self.publish(f"a{len(self.feed)}"): 1,
            lambda: self.publish(self.chance.choice(list(self.feed))): 5,
            self.correct: 9,
            self.undo: 1,
            self.poll: 1,
            self.graph.relink: 1,
            lambda: self.graph.reanalyze(self.chance.choice(list(self.feed))): 1,
            lambda: export_and_import(self.graph): 1,
        }
        self.chance.choices(list(actions), list(actions.values()))[0]()

    def verify(self):
        listed = self.graph.corrections()
        assert [(one.id, one.words) for one in listed] == [(one.id, one.words) for one in self.made.values()]
        for one in listed:
            if one.kind in ("date", "order", "remove"):
                assert one.dormant or set(one.words) <= set(self.told[one.document])
            if one.kind == "date":
                assert one.dormant == (one.words[0] not in self.told[one.document])
                assert one.dormant or day(self.graph, one.events[0]) == one.value
            if one.kind != "remove":
                assert all(event in self.events(event.partition("#")[0]) for event in one.events)


def test_nothing_is_lost(address):
    with tkg.open_graph(address) as graph:
        newsroom = Newsroom(graph, SEED)
        for id in ("a0", "a1", "a2"):
            newsroom.publish(id)
        for _ in range(25):
            newsroom.step()
            newsroom.verify()
        assert newsroom.made
        assert len(set(newsroom.ids)) == len(newsroom.ids)
        assert all(graph.document(id).document == given for id, given in newsroom.feed.items())
        assert graph.check() == []
