"""Fits the two models of linking on their label files: `python -m tkg.training.linking.fit NEWS…`.

A label names its events by document and offsets, so the documents are read from NEWS and analysed again. The figures
that it prints are cross-validated by story: no label is scored by a model that saw its story.
"""

import gzip
import json
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import precision_score, recall_score, roc_auc_score
from sklearn.model_selection import GroupKFold, cross_val_predict

from tkg import analyze_all
from tkg.linking.articles import Article, prepare
from tkg.linking.consensus import consensus
from tkg.linking.coreference import SAME_THRESHOLD
from tkg.linking.features import pair_features
from tkg.linking.logistic import INTERCEPT
from tkg.linking.salience import importance_features
from tkg.linking.term_weights import WEIGHTS, cosine
from tkg.records import Analysis

LabelLine = dict[str, Any]
Example = tuple[LabelLine, Mapping[str, float]]

_FOLDS = 5


class Corpus:
    def __init__(self, analyses: Iterable[Analysis]) -> None:
        self.articles: dict[str, Article] = {}
        self._spans: dict[tuple[str, bool], list[tuple[int, int, int]]] = defaultdict(list)
        for analysis in analyses:
            article = self.articles[analysis.document.id] = prepare(analysis)
            events = {f"{article.id}#{event.id}": event for event in (*analysis.events, *analysis.title_events)}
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
        if first and second:
            (new, a), (old, b) = first, second
            others = [new.features] if old is new else [old.features, new.features]
            alike = [1.0] if old is new else [cosine(new.vector, old.vector), 1.0]
            i, j, features = pair_features(new.features, others, alike)
            if a in new.compared and b in old.compared:
                for row in np.flatnonzero((i == new.compared.index(a)) & (j == old.compared.index(b))):
                    yield label, {name: values[row] for name, values in features.items()}


def cluster_examples(labels: Iterable[LabelLine], corpus: Corpus) -> Iterator[Example]:
    for label in labels:
        found = [(corpus.find(event), event["voice"]) for event in label["events"]]
        if reports := [at[0].mentions[at[1]].report._replace(voice=voice) for at, voice in found if at]:
            yield label, importance_features(reports, consensus(reports))


def fit(examples: Iterable[Example], threshold: float) -> tuple[dict[str, float], dict[str, float]]:
    """The weights, and the figures. A label's `weight` is how many like it there were for each one drawn."""
    labels, features = zip(*examples, strict=True)
    table = np.array([list(row.values()) for row in features], float)
    truth, stories, weights = (np.array([label[key] for label in labels]) for key in ("label", "story", "weight"))
    model = LogisticRegression(C=2.0, max_iter=1000)
    # Full weights would let the few labels of the largest stratum decide the fit.
    tempered = {"sample_weight": weights**0.7 / (weights**0.7).mean()}
    folds = GroupKFold(_FOLDS).split(table, groups=stories)
    chances = cross_val_predict(model, table, truth, cv=folds, params=tempered, method="predict_proba")[:, 1]
    figures = {
        "labels": len(labels),
        "precision": precision_score(truth, chances >= threshold, sample_weight=weights),
        "recall": recall_score(truth, chances >= threshold, sample_weight=weights),
        "auc": roc_auc_score(truth, chances, sample_weight=weights),
    }
    model.fit(table, truth, **tempered)
    fitted = {INTERCEPT: model.intercept_[0], **dict(zip(features[0], model.coef_[0], strict=True))}
    return {name: round(float(weight), 3) for name, weight in fitted.items()}, figures


def read_lines(path: str | Path) -> list[LabelLine]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return list(map(json.loads, lines))


def main(news: Iterable[str]) -> None:
    pairs, clusters = read_lines("labels/event-pairs.jsonl.gz"), read_lines("labels/developments.jsonl.gz")
    wanted = {event["document"] for label in (*pairs, *clusters) for event in label["events"]}
    corpus = Corpus(analyze_all(item for path in news for item in read_lines(path) if item["id"] in wanted))
    for name, examples, threshold in (
        ("coreference", pair_examples(pairs, corpus), SAME_THRESHOLD),
        ("importance", cluster_examples(clusters, corpus), 0.5),
    ):
        weights, figures = fit(examples, threshold)
        (WEIGHTS / f"{name}.json").write_text(json.dumps(weights, indent=1) + "\n", encoding="utf-8")
        print(name, json.dumps(figures))


if __name__ == "__main__":
    main(sys.argv[1:])
