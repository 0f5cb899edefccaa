"""Label files that hold only ids and offsets, for texts that may not be passed on."""

import gzip
import json
import zlib
from collections.abc import Iterable
from pathlib import Path

from tkg.errors import InputError
from tkg.records import Document
from tkg.training.corpus import Labelled, labelled_from


def read_labels(path: str | Path, news: Iterable[Document]) -> list[Labelled]:
    """A gzipped corpus. A document with the `crc32` of its text in place of the text gets it from the news, by id."""
    items = {item.id: item for item in news}
    try:
        lines = gzip.decompress(Path(path).read_bytes()).splitlines()
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"{path}: cannot read it as a gzipped label file: {error}") from error
    corpus = []
    for number, line in enumerate(lines, 1):
        try:
            corpus.append(_joined(json.loads(line), items))
        except (ValueError, RecursionError) as error:
            raise InputError(f"{path}, line {number}: {error}") from error
    return corpus


def _joined(record: object, items: dict[str, Document]) -> Labelled:
    if not isinstance(record, dict) or "crc32" not in record:
        return labelled_from(record)
    if (item := items.get(str(record.get("id")))) is None:
        raise ValueError(f"the news holds no item {record.get('id')}")
    if record["crc32"] != zlib.crc32(item.text.encode()):
        raise ValueError(f"the text of {item.id} is not the one that was labelled")
    return labelled_from(record | {"text": item.text, "published": item.published, "title": item.title})
