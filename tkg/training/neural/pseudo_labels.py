"""The teacher's labels for unlabelled news, kept in shards so that the work can stop and go on."""

import json
import logging
import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from pathlib import Path

import numpy as np
from safetensors import safe_open
from safetensors.numpy import save_file

from tkg import window
from tkg.events.neural.batches import EventWindow
from tkg.events.neural.decoding import decode_triggers
from tkg.events.neural.features import DocumentFeatures
from tkg.events.neural.reader import NeuralReader
from tkg.records import Document, Time
from tkg.times import find_times
from tkg.training.neural.examples import Example
from tkg.zh.words import words

SHARD = 50

_SHORTEST, _LONGEST = 60, 1300
_CANDIDATES = 4
"""Each item is the best of this many, drawn at random."""

log = logging.getLogger(__name__)


def choose(news: Iterable[Document], labelled: Iterable[Document], characters: int) -> list[Document]:
    """Items up to that many characters in all, which favour verbs that the student would otherwise seldom meet."""
    items = list({item.text: item for item in news if _SHORTEST <= len(item.text) <= _LONGEST}.values())
    random.Random(0).shuffle(items)
    seen = Counter(verb for document in labelled for verb in _verbs(document))
    group = min(max(sum(len(item.text) for item in items) // max(characters, 1), 1), _CANDIDATES)
    chosen = []
    for at in range(0, len(items), group):
        options = [(item, _verbs(item)) for item in items[at : at + group]]
        item, verbs = max(options, key=lambda one: sum(1 / (1 + seen[verb]) for verb in one[1]) / len(one[0].text))
        if (characters := characters - len(item.text)) < 0:
            break
        seen.update(verbs)
        chosen.append(item)
    return chosen


def _verbs(document: Document) -> set[str]:
    return {word.text for word in words(document.text) if word.tag.startswith("v")}


def label(teacher: NeuralReader, documents: Sequence[Document], folder: Path) -> None:
    """Write the shards that are not yet in `folder`."""
    folder.mkdir(parents=True, exist_ok=True)
    for number, at in enumerate(range(0, len(documents), SHARD)):
        path = folder / f"{number:05}.safetensors"
        if not path.exists():
            _write_shard(teacher, documents[at : at + SHARD], path)
            log.info("labelled %d of %d documents", min(at + SHARD, len(documents)), len(documents))


def _write_shard(teacher: NeuralReader, documents: Sequence[Document], path: Path) -> None:
    arrays: dict[str, np.ndarray] = {}
    records: list[list[object]] = []
    for document in documents:
        times = find_times(document.text, document.published)
        features = DocumentFeatures.of(document, times)
        states, tags = teacher.encode(features)
        triggers = decode_triggers(features, tags)
        if len(triggers) > window.ALL_PAIRS_UP_TO:
            continue
        targets = {"states": states, "tags": tags}
        for predictions in teacher.predict(features, states, triggers):
            targets |= predictions.probabilities
        arrays |= {f"{len(records)}/{name}": values.astype(np.float16, order="C") for name, values in targets.items()}
        records.append([asdict(document), [asdict(time) for time in times], triggers, list(targets)])
    partial = path.with_suffix(".partial")
    save_file(arrays, partial, metadata={"documents": json.dumps(records, ensure_ascii=False)})
    partial.replace(path)


def read_shards(folder: Path) -> Iterator[tuple[Document, Example]]:
    for path in sorted(folder.glob("*.safetensors")):
        with safe_open(path, framework="numpy") as shard:
            for number, (fields, times, triggers, names) in enumerate(json.loads(shard.metadata()["documents"])):
                document = Document(**fields)
                targets = {name: shard.get_tensor(f"{number}/{name}") for name in names}
                events = EventWindow.of(DocumentFeatures.of(document, [Time(**time) for time in times]), triggers)
                yield document, Example(events, targets, targets.pop("states"))
