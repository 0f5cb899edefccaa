"""Kill `tkg ingest` at random moments, and see that nothing is lost.

    python benchmarks/kills.py FEED [--kills 50] [--items 700] [--neo4j bolt://localhost:7687]

After every `kill -9`, `check` must pass and no worker may be left. The same ingest is started again, and killed again,
until one runs to its end; the graph must then equal that of a clean run, and the next round starts from nothing.
"""

import argparse
import hashlib
import io
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

import psutil
from speed_runs import TKG, delete_all, measure, read_news, require_empty, write_news

import tkg
from tkg.errors import DatabaseError

LINKS = (
    "MATCH (e:Event)-[:INSTANCE_OF]->(c:EventCluster)-[:IN_STORY]->(s:Story) "
    "RETURN e.id, c.id, c.summary, c.state, c.earliest, c.latest, c.salience, s.id, s.title ORDER BY e.id",
    "MATCH (a:EventCluster)-[r:PRECEDES]->(b:EventCluster) RETURN a.id, b.id, r.confidence ORDER BY a.id, b.id",
    "MATCH (a:Entity)-[:ALIAS_OF]->(b:Entity) RETURN a.name, b.name ORDER BY a.name, b.name",
)


def digest(db: str) -> str:
    with tkg.open_graph(db, create=False) as graph:
        graph.export(export := io.StringIO())
        return hashlib.sha256(f"{export.getvalue()}{[graph.cypher(query) for query in LINKS]}".encode()).hexdigest()


def checked_count(db: str) -> int:
    """The number of documents, once `check` has passed."""
    try:
        graph = tkg.open_graph(db, create=False)
    except DatabaseError as error:
        if "there is no tkg database" in str(error):
            return 0
        raise
    with graph:
        if problems := graph.check():
            sys.exit(f"check fails after a kill: {problems[0]}")
        return graph.stats()["documents"]


def killed_after(seconds: float, command: list[str]) -> bool:
    """Whether the command was still running by then."""
    # Python warns as it clears away the semaphores of a killed process.
    with psutil.Popen(command, stdout=subprocess.DEVNULL, env=os.environ | {"PYTHONWARNINGS": "ignore"}) as process:
        try:
            if process.wait(seconds):
                sys.exit("the ingest failed")
            return False
        except psutil.TimeoutExpired:
            workers = process.children(recursive=True)
            process.kill()
    alive = psutil.wait_procs(workers, timeout=10)[1]
    if any(worker.status() != psutil.STATUS_ZOMBIE for worker in alive):
        sys.exit("workers outlived the ingest")
    return True


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("news", type=Path)
    parser.add_argument("--kills", type=int, default=50)
    parser.add_argument("--items", type=int, default=700, help="enough for several batches")
    parser.add_argument("--workers", default="2")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--neo4j", metavar="ADDRESS", help="an empty database, in place of the embedded one")
    options = parser.parse_args()
    documents = read_news(options.news)[: options.items]
    chance = random.Random(options.seed)
    if options.neo4j:
        require_empty(options.neo4j)

    with tempfile.TemporaryDirectory() as folder:
        news = write_news(Path(folder, "news.jsonl"), documents)
        ingest = [*TKG, "ingest", str(news), "--workers", options.workers, "--db"]
        seconds = measure(*ingest, f"{folder}/clean.db").seconds
        clean = digest(f"{folder}/clean.db")
        kills = rounds = 0
        while kills < options.kills:
            db, count = options.neo4j or f"{folder}/{rounds}.db", 0
            while kills < options.kills and killed_after(moment := chance.uniform(0, seconds), [*ingest, db]):
                kills, before, count = kills + 1, count, checked_count(db)
                if count < before:
                    sys.exit(f"{before - count} stored documents were lost")
                print(f"kill {kills} after {moment:.1f} s: check passes on {count} documents", flush=True)
            measure(*ingest, db)
            if digest(db) != clean:
                sys.exit("the graph differs from that of a clean run")
            rounds += 1
            if options.neo4j:
                delete_all(db, documents)
    print(f"{kills} kills in {rounds} rounds of {len(documents)} documents: every round ended at the clean graph")


if __name__ == "__main__":
    main()
