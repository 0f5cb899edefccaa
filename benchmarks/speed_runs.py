"""Running `tkg` as a user would, and measuring it from outside."""

import json
import os
import shutil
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
    cpu_seconds: float
    """Of the process and all its children."""
    own_cpu_seconds: float
    peak_bytes: int
    """The resident memory of the process and all its children, summed."""
    written_bytes: int
    output: str


def measure(*command: object) -> Run:
    """Needs Linux, which keeps a process's counters readable between its end and its parent's wait."""
    peak, ended = 0, threading.Event()

    def watch() -> None:
        nonlocal peak
        while not ended.wait(0.25):
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, sum(each.memory_info().rss for each in (process, *process.children(recursive=True))))

    with tempfile.TemporaryFile("w+", encoding="utf-8") as errors:
        start = time.perf_counter()
        with psutil.Popen([*map(str, command)], stdout=subprocess.PIPE, stderr=errors, encoding="utf-8") as process:
            threading.Thread(target=watch, daemon=True).start()
            output = process.stdout.read()
            os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOWAIT)
            seconds, times, written = time.perf_counter() - start, process.cpu_times(), 0
            with suppress(psutil.Error):
                written = process.io_counters().write_bytes
            ended.set()
            if process.wait():
                errors.seek(0)
                sys.exit(f"{' '.join(map(str, command))} failed:\n{output}{errors.read()[-2000:]}")
    own = times.user + times.system
    return Run(seconds, own + times.children_user + times.children_system, own, peak, written, output)


def read_news(path: Path) -> list[tkg.Document]:
    return [item for item in read(path) if isinstance(item, tkg.Document)]


def write_news(path: Path, documents: Iterable[tkg.Document]) -> Path:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(as_record(document), ensure_ascii=False) + "\n" for document in documents)
    return path


def graph_files(db: Path) -> list[Path]:
    return [file for file in (db, Path(f"{db}.wal")) if file.exists()]


def copy_graph(db: Path, target: Path) -> Path:
    remove_graph(target)
    for file in graph_files(db):
        shutil.copy(file, f"{target}{file.name.removeprefix(db.name)}")
    return target


def remove_graph(db: Path) -> None:
    for file in graph_files(db):
        file.unlink()


def require_empty(db: str) -> None:
    with tkg.open_graph(db) as graph:
        if graph.stats()["documents"]:
            sys.exit(f"{db} holds documents; the benchmark deletes what it stores, so give it an empty database")


def delete_all(db: str | Path, documents: Sequence[tkg.Document]) -> None:
    with tkg.open_graph(db) as graph:
        for start in range(0, len(documents), 50):
            with suppress(NotFoundError):
                graph.delete(document.id for document in documents[start : start + 50])
