"""Articles with their events and order written out, so that no test here depends on a model."""

import re
from dataclasses import replace

import pytest

from tkg import ordering, window
from tkg.api.graph import Graph
from tkg.graph import documents
from tkg.linking import Linker, prepare
from tkg.records import Analysis, Argument, Candidate, Document, Event, Time

MARK = re.compile(r"\[([^]]+)\]|<([^>]+)>")
ROLES = {"a": "agent", "p": "patient", "l": "place"}
ODDS = {
    "before": (0.91, 0.03, 0.03, 0.03),
    "after": (0.03, 0.91, 0.03, 0.03),
    "overlap": (0.03, 0.03, 0.91, 0.03),
    "unknown": (0.03, 0.03, 0.03, 0.91),
}


def written(id, published, marked, title=None, publisher=None):
    """`[trigger type place DAY status =e1]` is an event, and `<l:words>` an argument of the next one.

    Places order the events: equal ones overlap, and `?` is unknown. The day, status and first mention are optional.
    """
    text, times, events, places, args, read = "", [], [], [], [], 0
    for mark in MARK.finditer(marked):
        text, read = text + marked[read : mark.start()], mark.end()
        if mark[2]:
            role, words = mark[2].split(":")
            args.append(Argument(ROLES[role], len(text), len(text) + len(words), words))
        else:
            words, type, place, *extras = mark[1].split()
            event = Event(f"e{len(events) + 1}", len(text), len(text) + len(words), words, type, "past", args=(*args,))
            for extra in extras:
                if extra[0].isdigit():
                    bounds = {"earliest": f"{extra}T00:00:00", "latest": f"{extra}T23:59:59"}
                    times.append(Time(f"t{len(times) + 1}", event.start, event.end, words, "DATE", extra, **bounds))
                    event = replace(event, linked_time=times[-1].id)
                else:
                    event = replace(event, **({"same_as": extra[1:]} if extra[0] == "=" else {"status": extra}))
            events.append(event)
            places.append(place)
            args = []
        text += words
    candidates = [
        Candidate(events[a].id, events[b].id, *ODDS[_relation(places[a], places[b])])
        for a, b in window.pairs(len(events))
    ]
    document = Document(id, text + marked[read:], published, title, publisher=publisher)
    return ordering.resolve(Analysis(document, tuple(times), tuple(events), tuple(candidates), "written"))


def _relation(a, b):
    return "unknown" if "?" in (a, b) else "overlap" if a == b else "before" if int(a) < int(b) else "after"


def store(db, *analyses):
    def work(tx):
        documents.store(tx, analyses)
        Linker().link(tx, [prepare(analysis) for analysis in analyses if analysis.resolved])

    db.write(work)
    return Graph(db)


@pytest.fixture(scope="session", name="written")
def written_fixture():
    return written


@pytest.fixture(scope="session", name="store")
def store_fixture():
    return store


@pytest.fixture(scope="session")
def news():
    """Two earthquakes in one week, a launch that is first planned, and a round-up."""
    return [
        written(
            "quake1",
            "2021-03-10T20:00",
            "今天，<l:云岭省青川县>发生6.1级[地震 disaster 2 2021-03-10]，部分房屋[倒塌 damage 3]。"
            "前一天，<a:监测站>曾[记录 perceive 1 2021-03-09]到异常。",
            "云岭省青川县发生6.1级地震",
        ),
        written(
            "quake2",
            "2021-03-11T20:00",
            "<l:青川县>10日发生的6.1级[强震 disaster 1 2021-03-10]已造成<p:12人>[死亡 die 2]。"
            "<a:省救援队>今天[抵达 move 3 2021-03-11]灾区。\n政府计划20日[重建 build 4 2021-03-20 future]学校。",
            "青川强震致12人死亡",
            "云岭日报",
        ),
        written(
            "roundup",
            "2021-03-12T20:00",
            "<l:云岭省青川县>6.1级[地震 disaster 1]后，灾区<p:供电>今天[恢复 change 2 2021-03-12]。\n"
            "<a:北港队>今天[夺得 hold ? 2021-03-12]篮球联赛冠军。\n"
            "东湖大桥建成\n<p:东湖大桥>今天[通车 build ? 2021-03-12]，全长九公里。",
            "简讯",
        ),
        written(
            "other-quake",
            "2021-03-14T20:00",
            "今天，<l:云岭省白河县>发生5.0级[地震 disaster 1 2021-03-14]，<a:居民>[撤离 move 2]。"
            "白河县没有发生[海啸 disaster ? unreal]。",
            "云岭省白河县发生5.0级地震",
        ),
        written(
            "plan",
            "2021-03-08T20:00",
            "<p:远望二十号卫星>今天[转运 move 1 2021-03-08]至塔架，"
            "<p:远望二十号>将于15日[发射 build 2 2021-03-15 future]。",
        ),
        written(
            "launch",
            "2021-03-15T20:00",
            "<p:远望二十号卫星>今天[升空 build 1 2021-03-15]，随后[进入 move 2]轨道。",
        ),
    ]


@pytest.fixture
def graph(db, news):
    return store(db, *news)
