"""Analyses to store: one written out, and seeded ones of any size."""

import random
from dataclasses import replace

from tkg.records import (
    PUBLISHED,
    Analysis,
    Argument,
    Candidate,
    DateCorrection,
    Document,
    Event,
    OrderCorrection,
    Relation,
    Time,
)
from tkg.window import pairs

DAY = "2024-03-04T00:00:00", "2024-03-04T23:59:59"
NEXT_DAY = "2024-03-05T00:00:00", "2024-03-05T23:59:59"


def flood(id="flood", place="青溪镇"):
    """A resolved document with every kind of node and edge."""
    text = f"村民次日撤离。昨天{place}发生山洪，山洪冲毁小桥。两小时后道路封闭，未造成伤亡。"

    def at(words, after=0):
        start = text.index(words, after)
        return start, start + len(words), words

    town = Argument("place", *at(place))
    times = (
        Time("t1", *at("次日"), "DATE", "2024-03-05", None, "local", *NEXT_DAY, "t2"),
        Time("t2", *at("昨天"), "DATE", "2024-03-04", None, "global", *DAY, PUBLISHED),
        Time("t3", *at("两小时后"), "TIME", None, None, "event", anchor="e4"),
    )
    events = (
        Event("e1", *at("撤离"), "move", "past", "t1", None, (Argument("agent", *at("村民")), town), "t1", *NEXT_DAY),
        Event("e2", *at("山洪"), "disaster", "past", "t2", None, (town,), "t2", *DAY),
        Event("e3", *at("山洪", text.index("，")), "disaster", "past", "t2", "e2", (), "t2", *DAY),
        Event("e4", *at("冲毁"), "damage", "past", "t2", None, (Argument("patient", *at("小桥")),), "t2", *DAY),
        Event("e5", *at("伤亡"), "injure", "unreal"),
    )
    candidates = tuple(Candidate(events[a].id, events[b].id, 0.1, 0.6, 0.2, 0.1) for a, b in pairs(len(events)))
    relations = (
        Relation("e1", "e2", "AFTER", 0.95, "次日 > 昨天"),
        Relation("e1", "e3", "AFTER", 0.95, "次日 > 昨天"),
        Relation("e1", "e4", "AFTER", 1 / 3, "次日 > 昨天"),
        Relation("e2", "e3", "OVERLAP", 0.9, "the same event"),
        Relation("e2", "e4", "BEFORE", 1.0, "a correction"),
        Relation("e3", "e4", "BEFORE", 0.7, "the classifier"),
    )
    corrections = OrderCorrection("c1", "e2", "e4", "BEFORE"), DateCorrection("c2", "e2", "2024-03-04", *DAY)
    document = Document(id, text, "2024-03-05T20:00", f"{place}山洪", f"https://news.example/{id}")
    return Analysis(document, times, events, candidates, "sample", corrections, relations, "full", True)


def with_headline(analysis):
    """The flood with a publisher, and with the event of its headline."""
    place = Argument("place", 0, 3, "青溪镇")
    headline = Event("h1", 3, 5, "山洪", "disaster", "past", "t2", "e2", (place,), "t2", *DAY)
    return replace(analysis, document=replace(analysis.document, publisher="青溪日报"), title_events=(headline,))


def pending(analysis):
    """The analysis as it was before it was resolved."""
    events = tuple(replace(event, time=None, earliest=None, latest=None) for event in analysis.events)
    return replace(analysis, events=events, relations=(), inference=None, proven=False)


def story(id, size, seed=0):
    """A resolved document of `size` events, each in a random place on a timeline."""
    rng = random.Random(f"{id} {seed}")
    names = [f"第{int(rng.paretovariate(0.3)) % 10**6:06}队" for _ in range(size)]
    text = "".join(f"{name}抵达了河对岸的临时营地。" for name in names)
    events = tuple(
        Event(
            f"e{n + 1}",
            20 * n + 8,
            20 * n + 10,
            "抵达",
            "move",
            "past",
            args=(Argument("agent", 20 * n, 20 * n + 8, name),),
        )
        for n, name in enumerate(names)
    )
    places = [rng.randrange(4) for _ in events]
    candidates, relations = [], []
    for a, b in pairs(size):
        ends = events[a].id, events[b].id
        candidates.append(Candidate(*ends, *(round(rng.random(), 4) for _ in range(4))))
        if places[a] and places[b]:
            label = "OVERLAP" if places[a] == places[b] else "BEFORE" if places[a] < places[b] else "AFTER"
            relations.append(Relation(*ends, label, round(rng.random(), 3), f"through {rng.choice(names)}"))
    return Analysis(Document(id, text), (), events, tuple(candidates), "sample", (), tuple(relations), "full", False)
