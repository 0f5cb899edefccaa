"""Invented news, and real `tkg` processes, for the tests of whole runs."""

import io
import json
import random
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

import tkg

ROOT = Path(__file__).parent.parent
EXAMPLE = ROOT / "examples" / "news.jsonl"
TKG = [sys.executable, "-m", "tkg"]

PLACES = ["青岚县", "落霞港", "望川市", "白鹭镇", "云杉村"]
MISHAPS = ["地震", "火灾", "爆炸", "山体滑坡"]


def articles(count, seed=0):
    """Short reports, several of them about the same mishap."""
    chance = random.Random(seed)
    for number in range(count):
        place, mishap, day = chance.choice(PLACES), chance.choice(MISHAPS), chance.randint(2, 5)
        yield {
            "id": f"a{number}",
            "published": f"2024-03-{day + 1:02}T20:00",
            "text": f"3月{day}日，{place}发生{mishap}，造成{number + 1}人受伤。今天上午，救援队抵达{place}。",
        }


def by_date(items):
    """In the order in which `relink`, `resolve` and `import` link them."""
    return sorted(items, key=lambda item: (item["published"], item["id"]))


def lines(items):
    return "".join(json.dumps(item, ensure_ascii=False) + "\n" for item in items)


def write(path, items):
    path.write_text(lines(items), encoding="utf-8")
    return path


LINKS = (
    "MATCH (e:Event)-[:INSTANCE_OF]->(c:EventCluster)-[:IN_STORY]->(s:Story) "
    "RETURN e.id, c.id, c.summary, c.state, c.earliest, c.latest, s.id, s.title ORDER BY e.id"
)


def contents(db):
    """All that a graph holds: its export, and the clusters and stories that an export leaves out."""
    with tkg.open_graph(db, create=False) as graph:
        assert graph.check() == []
        graph.export(export := io.StringIO())
        return export.getvalue(), graph.cypher(LINKS)


def stored(db):
    """How many documents there are so far."""
    try:
        with tkg.open_graph(db, create=False) as graph:
            return graph.stats()["documents"]
    except tkg.TkgError:
        return 0


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it did not happen in time"
        time.sleep(0.1)


@contextmanager
def started(*command):
    """A process that is gone, with all its children, when the block ends."""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*map(str, command)], encoding="utf-8", start_new_session=True, **pipes) as process:
        try:
            yield process
        finally:
            if process.poll() is None:
                for member in (*children(process), process):
                    with suppress(psutil.NoSuchProcess):
                        member.kill()


def children(process):
    try:
        return psutil.Process(process.pid).children(recursive=True)
    except psutil.NoSuchProcess:
        return []


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
