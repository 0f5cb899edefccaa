"""Fit the ranking of events and its `match`: `python -m tkg.training.questions.ranking DB`.

DB is the graph that fitting the linking models leaves. One perceptron ranks a question's candidates. A second, fitted
to rankings of stories that the first had not seen, gives the best candidate's chance of being right.
"""

import re
import sys
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from tkg.graph import Database, connect
from tkg.linking.perceptron import Perceptron
from tkg.questions import finding
from tkg.questions.candidates import THRESHOLD, Candidate
from tkg.questions.query import Query
from tkg.questions.ranking import CALIBRATOR, RANKER, by_score, rank
from tkg.questions.reader import Reader
from tkg.questions.retrieval import Index
from tkg.training.perceptron import fit_perceptron
from tkg.training.stories import question_lines
from tkg.zh.dictionary import plain
from tkg.zh.question_forms import read_question

_FOLDS = 3
_WRONG_WEIGHT = 0.15
_UNTRUE_WEIGHT = 1.5


class Example(NamedTuple):
    question: str
    story: int
    happened: bool
    candidates: list[Candidate]
    meant: set[str]
    """The ids of the candidates that tell the event meant, on its day."""
    on_the_day: set[str]
    """The ids of all that have its story and its day, and so give the right date."""


def examples(db: Database) -> Iterator[Example]:
    story = 0
    with db.reading() as tx:
        for days, *fields in question_lines():
            story += days == "@"
            pattern, questions = (fields[0], fields[1:]) if days[0].isdigit() else (None, fields * (days == "-"))
            for text in questions:
                yield _example(Index(Reader(tx, db.zone, Query())), text, story, days, pattern)


def _example(index: Index, text: str, story: int, days: str, pattern: str | None) -> Example:
    question = read_question(text)

    def tells(event: str) -> bool:
        return bool(pattern and re.search(pattern, plain(index.reader.rows("event", event=event)[0][3])))

    found = finding.unranked(index, question.x, question.context)
    dated = [candidate for candidate in found if days[:10] <= candidate.cluster.day <= days[-10:]]
    meant = [c.cluster for c in dated if tells(c.report) or tells(c.cluster.report)]
    stories = {cluster.story for cluster in meant}
    on_the_day = {candidate.cluster.id for candidate in dated if candidate.cluster.story in stories}
    return Example(text, story, pattern is not None, found, {cluster.id for cluster in meant}, on_the_day)


def _table(found: Sequence[Candidate]) -> tuple[list[str], np.ndarray]:
    return list(found[0].features), np.array([list(candidate.features.values()) for candidate in found], float)


def fit_ranker(taught: Sequence[Example], seeds: int = 1) -> Perceptron:
    """Of several right candidates only one need come first, so they share one example's weight by how well they fit."""
    found, labels, weights = [], [], []
    for example in taught:
        fits = {c.cluster.id: np.exp(-12 * c.features["behind the best"]) for c in example.candidates}
        for at, candidate in enumerate(example.candidates):
            id = candidate.cluster.id
            # Another event of the right day is neither. Far down the list, a third of the wrong ones are enough.
            if id in example.meant or (id not in example.on_the_day and (at < 20 or at % 3 == 0)):
                found.append(candidate)
                labels.append(id in example.meant)
                weights.append(fits[id] / sum(map(fits.__getitem__, example.meant)) if labels[-1] else _WRONG_WEIGHT)
    return fit_perceptron(*_table(found), np.array(labels), np.array(weights), penalty=0.1, epochs=6, seeds=seeds)


def fit(taught: Sequence[Example], seeds: int = 1) -> tuple[Perceptron, Perceptron]:
    found, labels, weights = [], [], []
    for fold in range(_FOLDS):
        ranker = fit_ranker([example for example in taught if example.story % _FOLDS != fold])
        for example in (example for example in taught if example.story % _FOLDS == fold and example.candidates):
            found.append(best := by_score(example.candidates, ranker)[0])
            labels.append(best.cluster.id in example.on_the_day)
            weights.append(1.0 if example.happened else _UNTRUE_WEIGHT)
    names, table = _table(found)
    calibrator = fit_perceptron(names, table, np.array(labels), np.array(weights), units=8, penalty=3.0, epochs=30)
    return fit_ranker(taught, seeds), calibrator


def held_out(taught: Sequence[Example]) -> Iterator[tuple[Example, float, bool]]:
    """Each question's best match, and whether its date is right, by models that were fitted to other stories."""
    for fold in range(4):
        models = fit([example._replace(story=example.story // 4) for example in taught if example.story % 4 != fold])
        for example in (example for example in taught if example.story % 4 == fold):
            best = next(iter(rank(example.candidates, models)), None)
            yield example, best.match if best else 0.0, best is not None and best.cluster.id in example.on_the_day


def report(taught: Sequence[Example]) -> None:
    happened, matches, right = np.array([(example.happened, *rest) for example, *rest in held_out(taught)]).T
    for low in (0.0, 0.2, 0.4, 0.6, 0.8):
        within = (matches.clip(max=0.999) - low) // 0.2 == 0
        print(f"match {low:.1f} to {low + 0.2:.1f}: {right[within].mean():.0%} of {within.sum()} right")
    answered = matches >= THRESHOLD
    rightly, wrongly = ((answered & (right == side))[happened == 1].mean() for side in (1, 0))
    print(f"right {rightly:.0%}, wrong {wrongly:.0%}, refuses {1 - answered[happened == 0].mean():.0%}")


if __name__ == "__main__":
    with connect(sys.argv[1]) as database:
        labelled = list(examples(database))
    report(labelled)
    for fitted, path in zip(fit(labelled, seeds=3), (RANKER, CALIBRATOR), strict=True):
        fitted.save(path)
