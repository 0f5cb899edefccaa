"""A whole graph as JSON Lines.

After a header come a line for each document in the order of their ids, a line for each document's log of corrections,
and a closing line. Clusters, stories and the search index follow from these, so whoever imports derives them again.
"""

import json
import os
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import TextIO

from tkg.errors import InputError
from tkg.graph import documents
from tkg.graph.database import Database, Row
from tkg.graph.export_lines import dumps, loads, loads_format_1
from tkg.graph.files import as_text, replacing
from tkg.graph.link_queue import stored_dictionary
from tkg.graph.schema import FORMAT
from tkg.records import Analysis

_KIND = "tkg graph"
_READERS = {1: loads_format_1, FORMAT: loads}
_AFTER_DOCUMENTS = re.compile(r'\s*\{\s*"(?:end|corrections)"\s*:\s*(?:\d|\[\s*")')


@dataclass(frozen=True, slots=True)
class Export:
    zone: str
    documents: int
    """How many the graph held when the export began."""
    analyses: Iterator[Analysis]
    """Read as they are asked for; raises InputError at a damaged line, or where the file was cut short."""
    dictionary: str | None = None
    """The user's dictionary."""
    corrections: list[Row] = field(default_factory=list)
    """The rows of the correction log. They follow the documents, so they are here once `analyses` is used up."""


def export_graph(db: Database, target: str | os.PathLike[str] | TextIO) -> int:
    """Write every document and return their number. A path that ends in `.gz` is gzipped."""
    if isinstance(target, str | os.PathLike):
        with replacing(Path(target)) as file:
            return export_graph(db, file)

    def write(line: object) -> None:
        target.write(json.dumps(line, ensure_ascii=False, separators=(",", ":")) + "\n")

    with db.reading() as tx:
        ids, dictionary = documents.ids(tx), stored_dictionary(tx)
    write({"export": _KIND, "format": FORMAT, "zone": db.zone, "documents": len(ids), "dictionary": dictionary})
    written = 0
    for analysis in documents.walk(db, ids):
        target.write(dumps(analysis) + "\n")
        written += 1
    with db.reading() as tx:
        logs = tx.rows("corrections/all")
    for row in sorted(map(tuple, logs)):
        write({"corrections": list(row)})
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
        if header["format"] not in _READERS:
            raise InputError(
                f"{name} has format version {header['format']}, and this tkg reads up to version {FORMAT}; upgrade tkg"
            )
        corrections: list[Row] = []
        analyses = _analyses(lines, name, _READERS[header["format"]], corrections)
        dictionary = str(header["dictionary"]) if header.get("dictionary") else None
        return Export(str(header["zone"]), int(header["documents"]), analyses, dictionary, corrections)
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise InputError(f"{name} is not a file written by `tkg export`; news is read by `tkg ingest`") from error


def _analyses(
    lines: Iterator[tuple[int, str]], name: str, read: Callable[[str], Analysis], corrections: list[Row]
) -> Iterator[Analysis]:
    count = 0
    for number, line in lines:
        try:
            if _AFTER_DOCUMENTS.match(line):
                fields = json.loads(line)
                if "corrections" in fields:
                    corrections.append(fields["corrections"])
                    continue
                if fields["end"] != count or next(lines, None):
                    raise InputError(f"{name} does not hold the {fields['end']} documents that were exported")
                return
            analysis = read(line)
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
