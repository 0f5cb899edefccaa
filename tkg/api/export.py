"""The formats that a graph is written out in."""

import json
from os import PathLike
from pathlib import Path
from typing import TextIO

from tkg.errors import UsageError
from tkg.graph import Database
from tkg.graph.backup import export_graph
from tkg.graph.files import replacing
from tkg.graph.tables import export_csv, export_graphml


def export(database: Database, target: str | PathLike[str] | TextIO, format: str) -> None:
    if format == "jsonl":
        export_graph(database, target)
    elif format == "graphml":
        export_graphml(database, target)
    elif format == "corpus":
        _export_corpus(database, target)
    elif format != "csv":
        raise UsageError(f"unknown export format {format!r}: choose from jsonl, csv, graphml, corpus")
    elif isinstance(target, str | PathLike):
        export_csv(database, target)
    else:
        raise UsageError("a CSV export is several files, so name a folder for it")


def _export_corpus(database: Database, target: str | PathLike[str] | TextIO) -> None:
    from tkg.corrections.listing import training_corpus

    if isinstance(target, str | PathLike):
        with replacing(Path(target)) as file:
            _export_corpus(database, file)
    else:
        target.writelines(json.dumps(record, ensure_ascii=False) + "\n" for record in training_corpus(database))
