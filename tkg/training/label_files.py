"""Label files: corpora that may hold only ids and offsets, for texts that may not be passed on."""

import gzip
import json
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from tkg.errors import InputError
from tkg.records import Document
from tkg.training.corpus import Labelled, labelled_from, read_corpus


def read_labels(paths: Iterable[str | Path], news: Iterable[Document]) -> list[Labelled]:
    """The documents of plain corpora and of gzipped label files.

    In a label file, a document with the `crc32` of its text in place of the text gets it from the news, by id. One
    with `title_events` and no `events` adds them to the document of an earlier file that has its id.
    """
    items = {item.id: item for item in news}
    corpus: list[Labelled] = []
    for path in paths:
        if not str(path).endswith(".gz"):
            corpus += read_corpus(path)
            continue
        earlier = {labelled.document.id: at for at, labelled in enumerate(corpus)}
        for number, line in _lines(path):
            try:
                record = json.loads(line)
                if isinstance(record, dict) and "title_events" in record and "events" not in record:
                    if (at := earlier.get(str(record.get("id")))) is None:
                        raise ValueError(f"no earlier file has the document {record.get('id')}")
                    corpus[at] = labelled_from(corpus[at].record | record)
                else:
                    corpus.append(labelled_from(_with_text(record, items)))
            except (ValueError, RecursionError) as error:
                raise InputError(f"{path}, line {number}: {error}") from error
    return corpus


def _lines(path: str | Path) -> Iterator[tuple[int, bytes]]:
    try:
        return enumerate(gzip.decompress(Path(path).read_bytes()).splitlines(), 1)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"{path}: cannot read it as a gzipped label file: {error}") from error


def _with_text(record: Any, items: dict[str, Document]) -> Any:
    if not isinstance(record, dict) or "crc32" not in record:
        return record
    if (item := items.get(str(record.get("id")))) is None:
        raise ValueError(f"the news holds no item {record.get('id')}")
    if record["crc32"] != zlib.crc32(item.text.encode()):
        raise ValueError(f"the text of {item.id} is not the one that was labelled")
    return record | {"text": item.text, "published": item.published, "title": item.title}
