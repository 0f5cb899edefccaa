"""Measure the answers on the stories of stories.jsonl. docs/questions.md explains the figures.

    python benchmarks/stories.py --db archive.db NEWS/broadcast-202[345].jsonl.gz

The news files are ingested first; leave them out if the graph holds them. Stories with no report in it are skipped.
"""

import argparse
import json
import statistics
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from datetime import date, timedelta
from functools import partial
from pathlib import Path
from typing import Any

import tkg
from tkg import questions
from tkg.errors import NotFoundError
from tkg.graph import Database, connect, documents
from tkg.questions import Row, remembering

FIRST = 30
LOOKUP = "MATCH (e:Event {id: $id}) RETURN e.text, e.sentence, e.earliest, e.latest"

Story = dict[str, Any]
Tally = dict[str, list[float]]


def belongs(db: Database, story: Story, row: Row) -> bool:
    with db.reading() as tx:
        [[start]] = tx.execute("MATCH (e:Event {id: $id}) RETURN e.start_offset", {"id": row.id})[1]
    return any(first <= start < last for first, last in story["spans"].get(row.document, ()))


def allows(row: Row, first: str, last: str) -> bool:
    return (row.earliest or "")[:10] <= last and first <= (row.latest or "9999")[:10]


def is_the_event(db: Database, story: Story, row: Row) -> bool:
    """It is of the story, and its bounds pin it to the right day or the one beside."""
    eve = (date.fromisoformat(story["from"]) - timedelta(1)).isoformat()
    morrow = (date.fromisoformat(story["to"]) + timedelta(1)).isoformat()
    return belongs(db, story, row) and eve <= (row.earliest or row.latest or "")[:10] <= morrow


def on_wrong_side(story: Story, side: str, row: Row) -> bool:
    if side == "before":
        return (row.earliest or "")[:10] > story["to"]
    return (row.latest or "9999")[:10] < story["from"]


def measure_story(db: Database, story: Story, tally: Tally) -> str:
    try:
        answers = {side: getattr(questions, side)(db, story["words"], limit=10_000) for side in ("before", "after")}
    except NotFoundError:
        tally["X found"].append(False)
        return "not found"
    x = answers["before"].taken[0]
    tally["X found"].append(found := is_the_event(db, story, x))
    firsts = [(side, row) for side, answer in answers.items() for row in answer.rows[:FIRST]]
    tally["first 30 in the story"] += (own := [belongs(db, story, row) for _, row in firsts])
    tally["first 30 on the wrong side"] += (wrong := [on_wrong_side(story, side, row) for side, row in firsts])
    by_id = [row for ask in (questions.before, questions.after) for row in ask(db, x.id, limit=FIRST).rows]
    tally["first 30 in the story, X by id"] += [belongs(db, story, row) for row in by_id]
    reports = {row.document for _, row in firsts}
    if len(story["spans"]) >= 12:
        tally["15 rows from 5 articles"].append(len(firsts) >= 15 and len(reports) >= 5)
    for expected in story["expected"]:
        rows = (row for row in answers[expected["side"]].rows if allows(row, expected["day"], expected["day"]))
        tally["expected events given"].append(any(word in row.text for row in rows for word in expected["triggers"]))
    question, unit = partial(questions.before, db, story["words"]), lookup(db, x.id)
    tally["before, first, in look-ups by id"].append(seconds(question, 3, forget_all) / unit)
    tally["before, again, in look-ups by id"].append(seconds(question) / unit)
    return (
        f"{'found' if found else 'WRONG'} {x.id} {x.text} {(x.earliest or x.latest or '')[:10]}: {len(firsts)} rows "
        f"from {len(reports)} articles, {own.count(False)} strays, {sum(wrong)} on the wrong side"
    )


def measure_invention(db: Database, story: Story, tally: Tally) -> str:
    try:
        taken = questions.before(db, story["words"]).taken[0].id
    except NotFoundError:
        taken = None
    tally["no answer for what never happened"].append(taken is None)
    return f"WRONG {taken}" if taken else "no answer"


def forget_all() -> None:
    """Drop the kept answers, the decoded passages and all else that one question saves the next."""
    remembering._shelves.clear()
    for name, module in list(sys.modules.items()):
        for cached in vars(module).values() if name.startswith("tkg.questions.") else ():
            if hasattr(cached, "cache_clear"):
                cached.cache_clear()


def seconds(work: Callable[[], object], times: int = 20, prepare: Callable[[], None] = lambda: None) -> float:
    taken = []
    for _ in range(times):
        prepare()
        start = time.perf_counter()
        work()
        taken.append(time.perf_counter() - start)
    return min(taken)


def lookup(db: Database, id: str) -> float:
    def work() -> None:
        with db.reading() as tx:
            tx.execute(LOOKUP, {"id": id})

    return seconds(work)


def summary(name: str, values: list[float]) -> str:
    if "look-ups" in name:
        return f"median {statistics.median(values):.0f}, worst {max(values):.0f}"
    return f"{sum(values):.0f} of {len(values)} ({statistics.fmean(values):.0%})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("news", nargs="*", type=Path)
    parser.add_argument("--db", required=True)
    parser.add_argument("--part", choices=("tuning", "held-out"), help="measure only this half")
    options = parser.parse_args()
    if options.news:
        with tkg.open_graph(options.db) as graph:
            graph.ingest(options.news, workers=2)
    lines = Path(__file__).with_suffix(".jsonl").read_text(encoding="utf-8").splitlines()
    tallies: dict[str, Tally] = defaultdict(lambda: defaultdict(list))
    with connect(options.db) as db:
        for story in map(json.loads, lines):
            with db.reading() as tx:
                is_reported = "spans" not in story or documents.states(tx, story["spans"])
            if is_reported and options.part in (None, story["part"]):
                measure = measure_story if "spans" in story else measure_invention
                print(story["words"], measure(db, story, tallies[story["part"]]), flush=True)
    for part, tally in tallies.items():
        print(f"\n{part}")
        for name, values in tally.items():
            print(f"  {name:36}{summary(name, values)}")


if __name__ == "__main__":
    main()
