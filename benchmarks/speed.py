"""Every figure of docs/performance.md.

    python benchmarks/speed.py FEED OTHER_FEED [--neo4j bolt://localhost:7687] [--keep DIR] [--only PART]

FEED is loaded whole. OTHER_FEED gives the sample, which should be in Simplified script for the comparison with jieba.
With --keep, the graphs stay in DIR (first.db, feed.db and both.db), and later runs of single parts use them.

Commands are timed from outside, start-up included, both by the clock and in CPU time. The clock only counts on a quiet
machine. It needs Linux and the `benchmarks` extra.
"""

import argparse
import os
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from speed_runs import (
    TKG,
    Run,
    copy_graph,
    delete_all,
    graph_files,
    measure,
    read_news,
    remove_graph,
    require_empty,
    write_news,
)
from speed_stages import stage_seconds

import tkg
from tkg.errors import NotFoundError

PARTS = ("feed", "small", "both", "questions", "sample", "neo4j", "stages", "check")
STRETCH = 1_000
"""How many articles the first and the last stretch of the feed have."""
SMALL_BATCHES = 5
STAGES_ARTICLES = 150

TAG = """
import json, sys, jieba, jieba.posseg
jieba.setLogLevel(60)
for line in open(sys.argv[1], encoding="utf-8"):
    jieba.posseg.lcut(json.loads(line)["text"])
"""
DEVELOPMENTS = """MATCH (c:EventCluster) RETURN c.report AS id, c.summary AS words
ORDER BY c.articles DESC, c.id LIMIT 20"""


def report(what: str, figure: str, target: str = "", note: str = "") -> None:
    print(f"{what:62}{figure:>10}  {'target ' + target if target else '':16}{note}", flush=True)


def compare(what: str, ours: Sequence[Run], theirs: Sequence[Run], target: str) -> None:
    clock, cpu = (
        [statistics.mean(getattr(run, name) for run in runs) for runs in (ours, theirs)]
        for name in ("seconds", "cpu_seconds")
    )
    note = (
        f"{clock[0]:.1f} s against {clock[1]:.1f} s; CPU {cpu[0] / cpu[1]:.2f}x, {cpu[0]:.1f} s against {cpu[1]:.1f} s"
    )
    report(what, f"{clock[0] / clock[1]:.2f}x", target, note)


def warm_cpu_seconds(calls: Sequence[Callable[[], object]]) -> float:
    """The median over the calls, each timed the second time that it is made."""
    seconds = []
    for call in calls * 2:
        start = time.process_time()
        with suppress(NotFoundError):
            call()
        seconds.append(time.process_time() - start)
    return statistics.median(seconds[len(calls) :])


class Benchmark:
    def __init__(self, options: argparse.Namespace, folder: Path) -> None:
        self.options = options
        self.folder = folder
        self.articles = read_news(options.feed)[: options.limit]
        self.others = read_news(options.other_feed)[: options.limit]
        self.embedded_sample: Run | None = None

    def feed(self) -> None:
        articles, db = self.articles, self.folder / "feed.db"
        remove_graph(db)
        stretch = min(STRETCH, len(articles) // 3)
        first, last = articles[:stretch], articles[-stretch:]
        runs = [self._ingest(first, db)]
        copy_graph(db, self.folder / "first.db")
        runs += [self._ingest(articles[stretch:-stretch], db), self._ingest(last, db)]
        with tkg.open_graph(db) as graph:
            stats = graph.stats()
        count, cpu = stats["documents"], sum(run.cpu_seconds for run in runs)
        counts = ", ".join(
            f"{stats[name] / count:.0f} {name}" for name in ("events", "candidates", "before", "overlap")
        )
        print(f"{count:,} articles of {sum(len(a.text) for a in articles) / count:.0f} characters, {counts} each")
        report("time", f"{sum(run.seconds for run in runs):,.0f} s", note=f"CPU {cpu:,.0f} s")
        report("written to disk", f"{sum(run.written_bytes for run in runs) / 1e9:.1f} GB")
        report("on disk an article", f"{sum(f.stat().st_size for f in graph_files(db)) / count / 1e3:.0f} KB", "70 KB")
        report("peak memory of all processes", f"{max(run.peak_bytes for run in runs) / 1e9:.2f} GB", "1.5 GB")
        report(
            "the writing process's share of CPU time", f"{sum(run.own_cpu_seconds for run in runs) / cpu:.0%}", "20%"
        )
        report("articles whose order is proven best", f"{1 - stats['unproven'] / count:.0%}", "90%")
        compare(f"the last {stretch:,} articles against the first", runs[-1:], runs[:1], "1.3x")
        report("  their text", f"{sum(len(a.text) for a in last) / sum(len(a.text) for a in first):.2f}x")

    def small(self) -> None:
        """Several batches in a row, so that the mean includes the checkpoint that one of them pays for."""
        whole, empty = copy_graph(self.folder / "feed.db", self.folder / "small.db"), self.folder / "empty.db"
        into_whole, into_empty = [], []
        for start in range(0, 3 * SMALL_BATCHES, 3):
            remove_graph(empty)
            tkg.open_graph(empty).close()
            into_whole.append(self._ingest(self.others[start : start + 3], whole, workers=1))
            into_empty.append(self._ingest(self.others[start : start + 3], empty, workers=1))
        compare("three articles into the whole graph, against an empty one", into_whole, into_empty, "2x")
        report(
            "  written to disk, median", f"{statistics.median(run.written_bytes for run in into_whole) / 1e6:.1f} MB"
        )
        remove_graph(whole)

    def both(self) -> None:
        run = self._ingest(self.others, copy_graph(self.folder / "feed.db", self.folder / "both.db"))
        note = f"CPU {run.cpu_seconds:,.0f} s, peak memory {run.peak_bytes / 1e9:.2f} GB"
        report(f"{len(self.others):,} articles of the other feed on top", f"{run.seconds:,.0f} s", note=note)

    def questions(self) -> None:
        """About the most reported developments of the first stretch, which both graphs hold."""
        large = self.folder / ("both.db" if (self.folder / "both.db").exists() else "feed.db")
        with tkg.open_graph(self.folder / "first.db", create=False) as graph:
            asked = graph.cypher(DEVELOPMENTS)
        seconds, sizes = [], []
        for db in (large, self.folder / "first.db"):
            with tkg.open_graph(db, create=False) as graph:
                calls = {
                    "ask": [partial(graph.ask, f"{row['words']}是什么时候") for row in asked],
                    "timeline": [partial(graph.timeline, row["words"]) for row in asked],
                    "event": [partial(graph.event, row["id"]) for row in asked],
                }
                seconds.append({name: 1000 * warm_cpu_seconds(own) for name, own in calls.items()})
                sizes.append(graph.stats()["documents"])
        for name in ("ask", "timeline"):
            ours, theirs = seconds[0][name], seconds[1][name]
            what = f"`{name}` on {sizes[0]:,} articles against {sizes[1]:,}"
            report(what, f"{ours / theirs:.2f}x", "2x", f"CPU {ours:.0f} ms against {theirs:.0f} ms")
        ours, theirs = seconds[0]["ask"], seconds[0]["event"]
        report("a warm `ask` against one event by id", f"{ours / theirs:.0f}x", "50x", f"against {theirs:.1f} ms")

    def sample(self) -> None:
        tagging = measure(sys.executable, "-c", TAG, write_news(self.folder / "part.jsonl", self._sample()))
        what = f"ingest of {len(self._sample())} articles against jieba.posseg"
        compare(what, [self._embedded_sample()], [tagging], "1.7x")

    def neo4j(self) -> None:
        if db := self.options.neo4j:
            # A first, smaller load warms up the server's compiler and plan cache.
            for articles in (self._sample()[:40], self._sample()):
                run = self._ingest(articles, db)
                delete_all(db, articles)
            compare(
                "ingest into Neo4j against embedded (CPU: without the server)", [run], [self._embedded_sample()], "2x"
            )

    def stages(self) -> None:
        articles = self.articles[:STAGES_ARTICLES]
        remove_graph(db := self.folder / "stages.db")
        seconds = stage_seconds(articles, db, self.options.model)
        for stage, spent in [*seconds.items(), ("all", seconds.total())]:
            report(
                stage, f"{spent / seconds.total():.0%}", note=f"{1000 * spent / len(articles):.1f} CPU-ms an article"
            )

    def check(self) -> None:
        run = measure(*TKG, "check", "--db", self.folder / "feed.db")
        report("`check` passes on the feed", f"{run.seconds:,.0f} s", note=f"CPU {run.cpu_seconds:,.0f} s")

    def _sample(self) -> list[tkg.Document]:
        return self.others[: self.options.items]

    def _embedded_sample(self) -> Run:
        if self.embedded_sample is None:
            remove_graph(db := self.folder / "sample.db")
            self.embedded_sample = self._ingest(self._sample(), db)
        return self.embedded_sample

    def _ingest(self, articles: Sequence[tkg.Document], db: str | Path, workers: int | None = None) -> Run:
        news = write_news(self.folder / "part.jsonl", articles)
        model = ("--model", self.options.model) if self.options.model else ()
        return measure(*TKG, "ingest", news, "--db", db, "--workers", workers or self.options.workers, *model)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("feed", type=Path)
    parser.add_argument("other_feed", type=Path)
    parser.add_argument("--items", type=int, default=400, help="the size of the sample")
    parser.add_argument("--limit", type=int, help="take only this many articles of each feed")
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--model")
    parser.add_argument("--neo4j", metavar="ADDRESS", help="an empty database, for the row that needs Neo4j")
    parser.add_argument("--only", choices=PARTS, action="append", help="run this part; may be repeated")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="a folder to leave the graphs in")
    options = parser.parse_args()
    if options.neo4j:
        require_empty(options.neo4j)
    print(f"tkg {tkg.__version__}, {os.cpu_count()} cores, {options.workers} workers")
    with tempfile.TemporaryDirectory() as temporary:
        folder = options.keep or Path(temporary)
        folder.mkdir(parents=True, exist_ok=True)
        benchmark = Benchmark(options, folder)
        for part in options.only or PARTS:
            print(f"\n# {part}", flush=True)
            getattr(benchmark, part)()


if __name__ == "__main__":
    main()
