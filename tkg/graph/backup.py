"""A whole graph as JSON Lines: a header, a line for each document in the order of their ids, and a closing line.

The search index and the links across documents follow from the documents, so whoever imports builds them again.
"""

import json
import os
import zlib
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import TextIO

from tkg.errors import InputError
from tkg.graph import documents
from tkg.graph.database import Database
from tkg.graph.export_lines import from_line, to_line
from tkg.graph.files import as_text, replacing
from tkg.graph.schema import FORMAT
from tkg.records import Analysis

_KIND = "tkg graph"


@dataclass(frozen=True, slots=True)
class Export:
    zone: str
    documents: int
    """How many the graph held when the export began."""
    analyses: Iterator[Analysis]
    """Read as they are asked for; raises InputError at a damaged line, or where the file was cut short."""


def export_graph(db: Database, target: str | os.PathLike[str] | TextIO) -> int:
    """Write every document and return their number. A path that ends in `.gz` is gzipped."""
    if isinstance(target, str | os.PathLike):
        with replacing(Path(target)) as file:
            return export_graph(db, file)

    def write(line: object) -> None:
        target.write(json.dumps(line, ensure_ascii=False, separators=(",", ":"), default=to_line) + "\n")

    with db.reading(snapshot=True) as tx:
        ids = documents.ids(tx)
    write({"export": _KIND, "format": FORMAT, "zone": db.zone, "documents": len(ids)})
    written = 0
    for analysis in documents.walk(db, ids):
        write(analysis)
        written += 1
    write({"end": written})
    return written


def read_export(source: str | os.PathLike[str] | TextIO) -> Export:
    """Open an export, refusing at once what is none or has a newer format."""
    name = os.fspath(source) if isinstance(source, str | os.PathLike) else "the input"
    lines = _lines(source, name)
    try:
        header = json.loads(next(lines, (0, ""))[1])
        if header["export"] != _KIND:
            raise ValueError(header["export"])
        if header["format"] != FORMAT:
            raise InputError(
                f"{name} has format version {header['format']}, and this tkg reads version {FORMAT}; upgrade tkg"
            )
        return Export(str(header["zone"]), int(header["documents"]), _analyses(lines, name))
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise InputError(f"{name} is not a file written by `tkg export`; news is read by `tkg ingest`") from error


def _analyses(lines: Iterator[tuple[int, str]], name: str) -> Iterator[Analysis]:
    count = 0
    for number, line in lines:
        try:
            fields = json.loads(line)
            if "end" in fields:
                if fields["end"] != count or next(lines, None):
                    raise InputError(f"{name} does not hold the {fields['end']} documents that were exported")
                return
            analysis = from_line(fields)
        except (ValueError, LookupError, TypeError, RecursionError) as error:
            raise InputError(f"{name}, line {number}: the document is damaged ({error})") from error
        count += 1
        yield analysis
    raise InputError(f"{name} was cut short: it ends after {count} documents, with no closing line")


def _lines(source: str | os.PathLike[str] | TextIO, name: str) -> Iterator[tuple[int, str]]:
    try:
        with ExitStack() as opened:
            if isinstance(source, str | os.PathLike):
                source = opened.enter_context(as_text(opened.enter_context(Path(source).open("rb"))))
            yield from ((number, line) for number, line in enumerate(source, 1) if line.strip())
    except (OSError, EOFError, zlib.error, UnicodeError) as error:
        raise InputError(f"cannot read {name}: {getattr(error, 'strerror', None) or error}") from error
