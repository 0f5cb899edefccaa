"""Each stage's share, documents a second, peak memory, and every ratio of docs/performance.md, in one run.

    python benchmarks/speed.py NEWS/broadcast-2025.jsonl.gz [MORE NEWS ...] [--neo4j bolt://localhost:7687]

The first 800 items are the sample; all the items, in the order given, are the archive. Commands are timed from outside
by the clock on the wall, start-up included, so run it on a quiet machine. It needs the `benchmarks` extra.
"""

import argparse
import os
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import cycle
from pathlib import Path

from inference import compare
from speed_runs import TKG, Run, delete_all, measure, read_news, require_empty, write_news
from speed_stages import stage_seconds

import tkg
from tkg.errors import NotFoundError

PARTS = ("stages", "ingest", "inference", "length", "archive", "server")
ILP_ITEMS = 100
SHORT = 6_000
"""The characters of the shorter document; the longer has ten times as many."""
EDGE = 2_000
"""How many items the first and the last stretch of the archive have."""

TAG = """
import json, sys, time, jieba, jieba.posseg
jieba.setLogLevel(60)
jieba.initialize()
texts = [json.loads(line)["text"] for line in open(sys.argv[1], encoding="utf-8")]
start = time.perf_counter()
for text in texts:
    jieba.posseg.lcut(text)
print(time.perf_counter() - start)
"""
EVENTS = """MATCH (e:Event {status: 'past'})-[:INVOLVES]->(n:Entity)
RETURN e.id AS id, n.name + e.text AS words ORDER BY id, words"""
OPEN = "import sys, ladybug; ladybug.Connection(ladybug.Database(sys.argv[1], read_only=True))"


def report(what: str, ours: float, theirs: float, target: str, note: str = "") -> None:
    print(f"{what:58}{ours / theirs:7.2f}x  (target {target}; {ours:.3g} s against {theirs:.3g} s{note})", flush=True)


def median_seconds(work: Callable[[], object], repeats: int = 7) -> float:
    seconds = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        seconds.append(time.perf_counter() - start)
    return statistics.median(seconds)


def characters(documents: Sequence[tkg.Document]) -> int:
    return sum(len(document.text) for document in documents)


class Benchmark:
    def __init__(self, options: argparse.Namespace, folder: Path) -> None:
        self.options = options
        self.folder = folder
        self.documents = read_news(options.news)
        self.sample = self.documents[: options.items]
        self.settings = tkg.Settings(model=options.model)

    def stages(self) -> None:
        news = write_news(self.folder / "sample.jsonl", self.sample)
        seconds = stage_seconds(news, self.folder / "stages.db", self.options.model)
        for stage, spent in [*seconds.items(), ("all", seconds.total())]:
            print(f"{stage:58}{spent / seconds.total():8.1%}{1000 * spent / len(self.sample):8.2f} CPU-ms a document")

    def ingest(self) -> None:
        embedded = self._ingest(self.sample, self.folder / "sample.db")
        self._print_load("the sample", self.sample, [embedded])
        tagging = measure(sys.executable, "-c", TAG, write_news(self.folder / "sample.jsonl", self.sample))
        note = f", {tagging.seconds:.3g} s with its start-up"
        report("ingest against jieba.posseg alone", embedded.seconds, float(tagging.output), "<= 3x", note)
        if self.options.neo4j:
            # The first load warms up the server's compiler and plan cache.
            for _ in range(2):
                neo4j = self._ingest(self.sample, self.options.neo4j)
                delete_all(self.options.neo4j, self.sample)
            report("ingest into Neo4j against embedded", neo4j.seconds, embedded.seconds, "<= 2x")

    def inference(self) -> None:
        analyses = list(tkg.analyze_all(self.sample[:ILP_ITEMS], settings=self.settings))
        ours, ilp, proven = compare(analyses)
        report("the plain ILP against our inference", ilp, ours, ">= 20x", f"; {proven:.0%} proven optimal")

    def length(self) -> None:
        """In this process, with the model loaded: start-up would hide the difference."""
        text = ""
        for document in cycle(self.documents):
            text += document.text + "\n"
            if len(text) >= 10 * SHORT:
                break
        tkg.analyze(replace(self.documents[0], text=text[: SHORT // 2]), settings=self.settings)
        # Each tenth of the long text in turn, since one of them alone may be far denser than the rest.
        short = [self._ingest_text(text[start : start + SHORT]) for start in range(0, 10 * SHORT, SHORT)]
        long = self._ingest_text(text[: 10 * SHORT])
        report(f"{10 * SHORT:,} characters against {SHORT:,}", long, statistics.mean(short), "<= 15x")

    def archive(self) -> None:
        documents, db = self.documents, self.folder / "archive.db"
        tenth = len(documents) // 10
        edge = min(EDGE, tenth)
        first, last = documents[:edge], documents[-edge:]
        runs = [self._ingest(first, db), self._ingest(documents[edge:tenth], db)]
        questions = self._questions(db)
        on_tenth = self._before(db, questions)
        runs += [self._ingest(documents[tenth:-edge], db), self._ingest(last, db)]
        self._print_load("the archive", documents, runs)
        print(f"the archive: {db.stat().st_size / len(documents):,.0f} bytes a document on disk")
        checked = measure(*TKG, "check", "--db", db)
        print(f"the archive: check passes in {checked.seconds:.1f} s")
        note = f"; {characters(last) / characters(first):.2f}x the text"
        report(f"the last {edge:,} items against the first", runs[-1].seconds, runs[0].seconds, "<= 1.3x", note)
        report("`before X` on the archive against a tenth of it", self._before(db, questions), on_tenth, "<= 2x")
        command = [median_seconds(partial(measure, *TKG, "before", x, "--db", db), 3) for x in questions[:6]]
        opening = median_seconds(partial(measure, sys.executable, "-c", OPEN, db))
        report("`tkg before X` against Python opening the database", statistics.median(command), opening, "<= 2x")

    def server(self) -> None:
        if db := self.options.neo4j:
            self._print_load("the archive in Neo4j", self.documents, [self._ingest(self.documents, db)])
            checked = measure(*TKG, "check", "--db", db)
            print(f"the archive in Neo4j: check passes in {checked.seconds:.1f} s; it is left in the database")

    def _ingest(self, documents: Sequence[tkg.Document], db: str | Path) -> Run:
        if not documents:
            return Run(0, 0, "")
        news = write_news(self.folder / "part.jsonl", documents)
        model = ("--model", self.options.model) if self.options.model else ()
        return measure(*TKG, "ingest", news, "--db", db, "--workers", self.options.workers, *model, memory=True)

    def _ingest_text(self, text: str) -> float:
        document = replace(self.documents[0], text=text)
        with tempfile.TemporaryDirectory() as folder, tkg.open_graph(f"{folder}/tkg.db") as graph:
            return median_seconds(partial(graph.ingest, document, settings=self.settings), 1)

    def _questions(self, db: Path) -> list[str]:
        """Events from all over the graph, each by its id and by its own words."""
        questions = []
        with tkg.open_graph(db) as graph:
            found = graph.cypher(EVENTS)
            for row in found[:: len(found) // 20 + 1]:
                try:
                    graph.before(row["words"])
                except NotFoundError:
                    continue
                questions += [row["id"], row["words"]]
        return questions

    def _before(self, db: Path, questions: list[str]) -> float:
        """The median over the questions, each asked once of a graph that has just been opened."""
        seconds = []
        for x in questions:
            with tkg.open_graph(db) as graph:
                seconds.append(median_seconds(partial(graph.before, x), 1))
        return statistics.median(seconds)

    def _print_load(self, what: str, documents: Sequence[tkg.Document], runs: list[Run]) -> None:
        seconds, peak = sum(run.seconds for run in runs), max(run.peak_bytes for run in runs)
        print(
            f"{what}: {len(documents):,} documents, {characters(documents):,} characters in {seconds:.1f} s; "
            f"{len(documents) / seconds:.1f} documents a second; peak memory of all processes {peak / 1e6:,.0f} MB",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("news", type=Path, nargs="+")
    parser.add_argument("--items", type=int, default=800, help="the size of the sample")
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--model")
    parser.add_argument("--neo4j", metavar="ADDRESS", help="an empty database, for the rows that need Neo4j")
    parser.add_argument("--only", choices=PARTS, action="append", help="run this part alone; may be repeated")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="an empty folder to leave the databases in")
    options = parser.parse_args()
    if options.neo4j:
        require_empty(options.neo4j)
    print(f"tkg {tkg.__version__}, {os.cpu_count()} cores, {options.workers} workers")
    with tempfile.TemporaryDirectory() as folder:
        benchmark = Benchmark(options, options.keep or Path(folder))
        for part in options.only or PARTS:
            print(f"\n# {part}", flush=True)
            getattr(benchmark, part)()


if __name__ == "__main__":
    main()
