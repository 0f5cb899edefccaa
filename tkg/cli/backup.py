"""`tkg delete`, `export` and `import`."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from tkg.api.graph import ExportFormat, open_graph
from tkg.cli.options import Db, Json, Wait
from tkg.cli.progress import progress_bar
from tkg.cli.signals import finish, stop_on_signal
from tkg.cli.terminal import print_json
from tkg.graph.backup import read_export
from tkg.graph.files import as_text

FORMAT_OF_SUFFIX: dict[str, ExportFormat] = {".graphml": "graphml", ".csv": "csv"}


def delete(
    ids: Annotated[list[str], Argument(metavar="DOC...", help="Document ids.")],
    db: Db = None,
    json: Json = False,
    wait: Wait = 60,
) -> None:
    """Remove documents, with all that came from them."""
    with open_graph(db, create=False, wait=wait) as graph:
        graph.delete(ids)
    if json:
        print_json([{"deleted": len(set(ids))}])
    else:
        print(f"{len(set(ids))} deleted")


def export(
    path: Annotated[str, Argument(metavar="PATH", help="A file, a folder for csv, or - for standard output.")] = "-",
    format: Annotated[ExportFormat | None, Option(help="[default: by the path's ending, else jsonl]")] = None,
    db: Db = None,
) -> None:
    """Write a backup, CSV, GraphML, or a corpus of corrections."""
    format = format or FORMAT_OF_SUFFIX.get(Path(path.lower().removesuffix(".gz")).suffix, "jsonl")
    with open_graph(db, create=False) as graph, progress_bar("exporting", wanted=path != "-"):
        graph.export(sys.stdout if path == "-" else path, format)


def import_(
    path: Annotated[str, Argument(metavar="PATH", help="What `tkg export` wrote, or - for standard input.")],
    db: Db = None,
    json: Json = False,
    wait: Wait = 60,
) -> None:
    """Store the documents of a backup, in either kind of database."""
    backup = read_export(as_text(sys.stdin.buffer) if path == "-" else path)
    with (
        stop_on_signal() as stop,
        open_graph(db, zone=backup.zone, wait=wait) as graph,
        progress_bar("importing") as bar,
    ):
        counts = graph.restore(backup, stop=stop, on_progress=bar)
    finish({"imported": counts.new, "failed": counts.failed}, counts, json)
