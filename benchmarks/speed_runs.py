"""Running `tkg` as a user would, and measuring it from outside."""

import json
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

import tkg
from tkg.errors import NotFoundError
from tkg.ingestion.inputs import as_record
from tkg.sources import read

TKG = (sys.executable, "-m", "tkg")


@dataclass(frozen=True)
class Run:
    seconds: float
    peak_bytes: int
    """The resident memory of the process and all its children, summed."""
    output: str


def measure(*command: object, memory: bool = False) -> Run:
    peak, ended = 0, threading.Event()

    def watch(parent: psutil.Process) -> None:
        nonlocal peak
        while not ended.wait(0.1):
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, sum(each.memory_info().rss for each in (parent, *parent.children(recursive=True))))

    with tempfile.TemporaryFile("w+", encoding="utf-8") as errors:
        start = time.perf_counter()
        with subprocess.Popen([*map(str, command)], stdout=subprocess.PIPE, stderr=errors, encoding="utf-8") as process:
            if memory:
                threading.Thread(target=watch, args=(psutil.Process(process.pid),)).start()
            output = process.communicate()[0]
        seconds = time.perf_counter() - start
        ended.set()
        if process.returncode:
            errors.seek(0)
            sys.exit(f"{' '.join(map(str, command))} failed:\n{output}{errors.read()[-2000:]}")
    return Run(seconds, peak, output)


def read_news(paths: Sequence[Path]) -> list[tkg.Document]:
    return [item for item in read(paths) if isinstance(item, tkg.Document)]


def write_news(path: Path, documents: Iterable[tkg.Document]) -> Path:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(as_record(document), ensure_ascii=False) + "\n" for document in documents)
    return path


def require_empty(db: str) -> None:
    with tkg.open_graph(db) as graph:
        if graph.stats()["documents"]:
            sys.exit(f"{db} holds documents; the benchmark deletes what it stores, so give it an empty database")


def delete_all(db: str | Path, documents: Sequence[tkg.Document]) -> None:
    with tkg.open_graph(db) as graph:
        for start in range(0, len(documents), 200):
            with suppress(NotFoundError):
                graph.delete(document.id for document in documents[start : start + 200])
