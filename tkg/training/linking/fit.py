"""Fits the two models of linking on their label files: `python -m tkg.training.linking.fit DB ASSORTED BROADCAST…`.

A label names its events by document and offsets, so the documents are taken from the news files and ingested into DB.
The figures that it prints are cross-validated by story: no label is scored by a model that saw its story.
"""

import json
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.metrics import precision_score, recall_score, roc_auc_score

import tkg
from tkg.graph import Database, Transaction, connect, documents
from tkg.graph.rows import all_events, node_id
from tkg.linking.articles import Article, prepare
from tkg.linking.chains import COREFERENCE, SAME_THRESHOLD
from tkg.linking.consensus import consensus, most_prominent
from tkg.linking.features import pair_features
from tkg.linking.importance import IMPORTANCE, importance_features
from tkg.linking.perceptron import Perceptron, load_perceptron
from tkg.linking.reports import read_reports
from tkg.linking.term_weights import cosine
from tkg.records import Analysis
from tkg.times.interval import Interval
from tkg.training.perceptron import fit_perceptron
from tkg.training.stories import LABELS, read_lines, story_articles

LabelLine = dict[str, Any]
Example = tuple[LabelLine, Mapping[str, float], float]
"""A label, its features, and the probability to learn."""

_FOLDS = 4
_GRADES = 0.0, 0.2, 1.0
"""What a row is worth: a wrong one, a minor one, and a main development."""


class Corpus:
    def __init__(self, analyses: Iterable[Analysis]) -> None:
        self.articles: dict[str, Article] = {}
        self._spans: dict[tuple[str, bool], list[tuple[int, int, int]]] = defaultdict(list)
        for analysis in analyses:
            article = self.articles[analysis.document.id] = prepare(analysis)
            events = {node_id(article.id, event.id): event for event in all_events(analysis)}
            for at, mention in enumerate(article.mentions):
                event = events[mention.report.id]
                self._spans[article.id, mention.report.in_title].append((event.start, event.end, at))

    def find(self, event: Mapping[str, Any]) -> tuple[Article, int] | None:
        """The article and the position of the mention that overlaps a labelled event, if the model found one."""
        for start, end, at in self._spans[event["document"], event["in_title"]]:
            if start < event["end"] and event["start"] < end:
                return self.articles[event["document"]], at
        return None


def pair_examples(labels: Iterable[LabelLine], corpus: Corpus) -> Iterator[Example]:
    for label in labels:
        first, second = map(corpus.find, label["events"])
        if first and second and first[1] in first[0].compared and second[1] in second[0].compared:
            (new, a), (old, b) = first, second
            i, j, features = pair_features(
                new.profile.features, [old.profile.features], [cosine(new.vector, old.vector)]
            )
            for row in np.flatnonzero((i == new.compared.index(a)) & (j == old.compared.index(b))):
                yield label, {name: values[row] for name, values in features.items()}, label["label"]


def row_examples(labels: Iterable[LabelLine], corpus: Corpus, tx: Transaction) -> Iterator[Example]:
    """A row was graded under a date, so it teaches only while its cluster has that date."""
    homes = {event: cluster for _, event, cluster in tx.each("linking/members", corpus.articles)}
    events = [(label, at[0].mentions[at[1]].report.id) for label in labels if (at := corpus.find(label["event"]))]
    clusters = read_reports(tx, {homes[event] for _, event in events})
    for label, event in events:
        agreed = consensus(reports := clusters[homes[event]])
        when, mentions = Interval.of(agreed), [report for report in reports if not report.is_update]
        told = most_prominent(mentions)
        if (when.earliest[:10], when.latest[:10]) == (label["earliest"], label["latest"]):
            features = importance_features(told, mentions, when, agreed.confidence, agreed.state)
            for row in (row for row, report in enumerate(told) if report.id == event):
                yield label, {name: values[row] for name, values in features.items()}, _GRADES[label["grade"]]


def fit(examples: Iterable[Example], threshold: float, penalty: float) -> tuple[Perceptron, dict[str, float]]:
    """The model, and its figures. A label's `weight` is how many like it there were for each one drawn."""
    labels, features, chances = zip(*examples, strict=True)
    names, truth = list(features[0]), np.array(chances, float)
    table = np.array([list(row.values()) for row in features], float)
    stories, weights = (np.array([label[key] for label in labels]) for key in ("story", "weight"))

    def fitted(kept: np.ndarray) -> Perceptron:
        # An example counts as a yes and a no, each by its share. Full weights would let a few labels decide the fit.
        shares = np.concatenate([truth, 1 - truth]) * np.tile(kept * weights**0.5, 2)
        rows = np.flatnonzero(shares)
        return fit_perceptron(names, table[rows % len(table)], rows < len(table), shares[rows], penalty=penalty)

    predicted = np.zeros(len(table))
    for held in (stories % _FOLDS == fold for fold in range(_FOLDS)):
        predicted[held] = fitted(~held)(dict(zip(names, table[held].T, strict=True)))
    return fitted(np.ones(len(table), bool)), {
        "labels": len(labels),
        "precision": precision_score(truth == 1, predicted >= threshold, sample_weight=weights),
        "recall": recall_score(truth == 1, predicted >= threshold, sample_weight=weights),
        "auc": roc_auc_score(truth == 1, predicted, sample_weight=weights),
    }


def _corpus(database: Database) -> Corpus:
    with database.reading() as tx:
        return Corpus(documents.load(tx, documents.ids(tx), pairs=False))


def _ship(path: Path, model: Perceptron, figures: dict[str, float]) -> None:
    model.save(path)
    load_perceptron.cache_clear()
    print(path.stem, json.dumps(figures))


def main(db: str, news: Sequence[str]) -> None:
    pairs, rows = read_lines(LABELS / "event-pairs.jsonl.gz"), read_lines(LABELS / "timeline-rows.jsonl.gz")
    wanted = {event["document"] for label in pairs for event in label["events"]}
    wanted |= {item["id"] for item in story_articles(read_lines(news[0]))}
    items = [item for path in news for item in read_lines(path) if item["id"] in wanted]
    with tkg.open_graph(db) as graph, connect(db) as database:
        graph.ingest(items)
        _ship(COREFERENCE, *fit(pair_examples(pairs, corpus := _corpus(database)), SAME_THRESHOLD, penalty=0.2))
        graph.relink()
        with database.reading() as tx:
            _ship(IMPORTANCE, *fit(row_examples(rows, corpus, tx), threshold=0.5, penalty=1.0))
        graph.relink()


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2:])
