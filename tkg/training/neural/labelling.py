"""The teacher's answers for unlabelled news, kept in shards so that the work can stop and go on."""

import json
import logging
import math
import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, replace
from itertools import pairwise
from pathlib import Path

import numpy as np
from safetensors import safe_open
from safetensors.numpy import save_file

from tkg import ordering, window
from tkg.events.models import Reader
from tkg.events.neural.heads import score_triggers
from tkg.events.neural.layers import softmax
from tkg.events.neural.layout import Layout, Scene
from tkg.events.neural.reader import NetworkReader, Opinion, decide
from tkg.records import LABELS, Analysis, Candidate, Document, Time
from tkg.times import find_times
from tkg.training.neural.lessons import Lesson, one_hot

SHARD = 50

_SHORTEST, _LONGEST = 60, 1300
_SMALLEST = 1e-4
_SHARE_OF_ADVISER = 0.45
_SHARE_OF_SOLVER = 0.2
"""The weight of the solver's consistent order in a pair's answer; the rest is the teacher's own doubt."""

log = logging.getLogger(__name__)


def most_useful_first(news: Iterable[Document], like: Sequence[Document]) -> list[Document]:
    """Items that read like the labelled documents come first, with some chance mixed in for variety.

    A feed is mostly routine, so in its own order the rarer kinds of story would get few examples.
    """
    items = list({item.text: item for item in news if _SHORTEST <= len(item.text) <= _LONGEST}.values())
    wanted, usual = (Counter(pair for item in side for pair in pairwise(item.text)) for side in (like, items))
    share = wanted.total() / max(usual.total(), 1)
    lift = {pair: math.log((wanted[pair] + 1) / (count * share + 1)) for pair, count in usual.items()}

    def worth(item: Document) -> float:
        return sum(map(lift.__getitem__, pairwise(item.text))) / len(item.text) + random.Random(item.id).gauss(0, 0.06)

    return sorted(items, key=worth, reverse=True)


def label(teacher: NetworkReader, adviser: Reader, documents: Sequence[Document], folder: Path) -> None:
    """Write the shards that are not yet in `folder`. The adviser has a say in the order of events alone."""
    folder.mkdir(parents=True, exist_ok=True)
    for number, at in enumerate(range(0, len(documents), SHARD)):
        path = folder / f"{number:05}.safetensors"
        if not path.exists():
            write_shard(teacher, adviser, documents[at : at + SHARD], path)
            log.info("labelled %d of %d documents", min(at + SHARD, len(documents)), len(documents))


def write_shard(teacher: NetworkReader, adviser: Reader, documents: Sequence[Document], path: Path) -> None:
    arrays: dict[str, np.ndarray] = {}
    records: list[list[object]] = []
    for document in documents:
        times = find_times(document.text, document.published)
        layout = Layout.of(document, times)
        states = teacher.encode(layout)
        triggers = teacher.triggers(states, layout)
        if len(triggers) > window.ALL_PAIRS_UP_TO:
            continue
        answers = {"states": states, "triggers": softmax(score_triggers(teacher.net, states))}
        for opinion in teacher.opinions(states, layout, triggers):
            answers |= opinion.answers | {"order": _order(document, times, opinion, adviser)}
        arrays |= {f"{len(records)}/{name}": values.astype(np.float16, order="C") for name, values in answers.items()}
        records.append([asdict(document), [asdict(time) for time in times], triggers, list(answers)])
    partial = path.with_suffix(".partial")
    save_file(arrays, partial, metadata={"documents": json.dumps(records, ensure_ascii=False)})
    partial.replace(path)


def read_shards(folder: Path) -> Iterator[tuple[Document, Lesson]]:
    for path in sorted(folder.glob("*.safetensors")):
        with safe_open(path, framework="numpy") as shard:
            for number, (fields, times, triggers, names) in enumerate(json.loads(shard.metadata()["documents"])):
                document = Document(**fields)
                answers = {name: shard.get_tensor(f"{number}/{name}") for name in names}
                scene = Scene.of(Layout.of(document, [Time(**time) for time in times]), triggers)
                yield document, Lesson(scene, answers, answers.pop("states"))


def _order(document: Document, times: Sequence[Time], opinion: Opinion, adviser: Reader) -> np.ndarray:
    events, candidates = decide(document, [opinion])
    _, advice = adviser.read(replace(document, triggers=tuple((event.start, event.end) for event in events)), times)
    candidates = _advised(candidates, advice)
    resolved = ordering.resolve(Analysis(document, tuple(times), tuple(events), tuple(candidates)))
    chosen = {(relation.source, relation.target): relation.relation for relation in resolved.relations}
    labels = [LABELS.index(chosen.get((pair.source, pair.target), "UNKNOWN")) for pair in candidates]
    doubts = np.array([pair.probabilities for pair in candidates]).reshape(-1, len(LABELS))
    return (1 - _SHARE_OF_SOLVER) * doubts + _SHARE_OF_SOLVER * one_hot(labels, len(LABELS))


def _advised(candidates: Sequence[Candidate], advice: Sequence[Candidate]) -> list[Candidate]:
    """A weighted geometric mean. Teacher and adviser err in different places, so together they order better."""
    if not candidates:
        return []
    own, other = (np.array([pair.probabilities for pair in pairs]) + _SMALLEST for pairs in (candidates, advice))
    mean = own ** (1 - _SHARE_OF_ADVISER) * other**_SHARE_OF_ADVISER
    rows = (mean / mean.sum(axis=1, keepdims=True)).round(4).tolist()
    return [Candidate(pair.source, pair.target, *row) for pair, row in zip(candidates, rows, strict=True)]
