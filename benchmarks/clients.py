"""Many HTTP clients beside an ingest: python benchmarks/clients.py NEWS/first.jsonl NEWS/second.jsonl

Reads the first file into a graph and serves it. Clients then ask about its largest stories without a pause:
first alone, then for as long as `tkg ingest` takes over the second file. Exits 1 if any request fails.
"""

import argparse
import itertools
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx

TKG = [sys.executable, "-m", "tkg"]
Request = tuple[str, dict[str, str]]


def requests_for(url: str) -> list[Request]:
    """Each kind of question for the graph's 20 largest stories, and a deep page of all events."""
    requests: list[Request] = [("/timeline", {"offset": "5000"})]
    with httpx.Client(base_url=url, timeout=60, trust_env=False) as http:
        for story in http.get("/stories", params={"limit": 20}).json()["items"]:
            for row in http.get("/timeline", params={"story": story["id"], "top": 1}).json()["items"]:
                requests += [(route, {"q": row["id"]}) for route in ("/before", "/after")]
                requests += [("/timeline", {"story": story["id"]}), ("/search", {"q": story["title"]})]
                requests += [("/ask", {"q": f"{row['summary']}是什么时候"})]
    return requests


def load(name: str, url: str, requests: list[Request], clients: int, going: Callable[[], bool]) -> int:
    """Prints one line of figures, and gives the number of failures."""

    def client(seed: int) -> list[tuple[int | str, float]]:
        chance, outcomes = random.Random(seed), []
        with httpx.Client(base_url=url, timeout=120, trust_env=False) as http:
            while going():
                (route, parameters), start = chance.choice(requests), time.perf_counter()
                try:
                    status: int | str = http.get(route, params=parameters).status_code
                except httpx.TransportError as error:
                    status = type(error).__name__
                outcomes.append((status, time.perf_counter() - start))
        return outcomes

    start = time.perf_counter()
    with ThreadPoolExecutor(clients) as pool:
        outcomes = list(itertools.chain.from_iterable(pool.map(client, range(clients))))
    seconds = time.perf_counter() - start
    cuts = statistics.quantiles((duration for _, duration in outcomes), n=100, method="inclusive")
    # A 404 is an answer: the words matched no event.
    failures = Counter(status for status, _ in outcomes if status not in (200, 404))
    print(
        f"{name}: {len(outcomes):,} requests in {seconds:.0f} s, {len(outcomes) / seconds:.0f} a second; "
        f"median {cuts[49]:.2f} s, 99th percentile {cuts[98]:.2f} s; failures: {dict(failures) or 'none'}"
    )
    return failures.total()


def measure(db: str, first: str, second: str, clients: int) -> int:
    subprocess.run([*TKG, "ingest", first, "--db", db], check=True)
    serve = [*TKG, "serve", "--db", db, "--port", "0", "--token", ""]
    with tempfile.NamedTemporaryFile() as log, subprocess.Popen(serve, stderr=log) as server:
        try:
            while not (said := Path(log.name).read_text()).endswith("\n"):
                time.sleep(0.1)
            url = said.removeprefix("serving on ").strip()
            requests, until = requests_for(url), time.monotonic() + 10
            failures = load("alone", url, requests, clients, lambda: time.monotonic() < until)
            with subprocess.Popen([*TKG, "ingest", second, "--db", db, "--workers", "1"]) as ingest:
                failures += load("beside an ingest", url, requests, clients, lambda: ingest.poll() is None)
            return 1 if failures or ingest.returncode else 0
        finally:
            server.terminate()
            print(Path(log.name).read_text(), end="", file=sys.stderr)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("first", help="the news that the graph starts with")
    parser.add_argument("second", help="the news that is ingested beside the clients")
    parser.add_argument("--db", help="the graph to write to; by default a temporary one")
    parser.add_argument("--clients", type=int, default=32)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        return measure(arguments.db or f"{folder}/tkg.db", arguments.first, arguments.second, arguments.clients)


if __name__ == "__main__":
    sys.exit(main())
