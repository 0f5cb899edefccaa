"""Fits the feature model stage by stage, each on what the earlier ones predict out of fold, not on their labels."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple
from zlib import crc32

import numpy as np
from threadpoolctl import threadpool_limits

from tkg.errors import InputError
from tkg.events.linear.hashing import Array
from tkg.events.linear.model import DESCRIBING, FINDING, FeatureReader
from tkg.events.linear.scorer import Linear, Scorer, joined, linear_probabilities
from tkg.events.linear.stages import DocumentState, Stage
from tkg.records import Analysis, Time
from tkg.training.corpus import Labelled
from tkg.training.linear.learners import UNLABELLED, Settings, fit_linear, fit_network
from tkg.training.linear.targets import ANSWERS

FOLDS = 5
FEWEST_DOCUMENTS = 3
MOST_PAIRS = 600
"""No document teaches more pairs than about this: those of one long text say much the same."""

SETTINGS = {
    "trigger": Settings(c=0.25, epochs=6, decay=0.0015),
    "trigger_span": Settings(c=1.0),
    "type": Settings(c=1.0),
    "time_link": Settings(c=0.2, decay=0.001),
    "status": Settings(c=0.3, decay=0.005),
    "extent": Settings(c=0.15, decay=0.008),
    "beginning": Settings(c=0.08, decay=0.008),
    "ending": Settings(c=0.08, decay=0.008),
    "argument_head": Settings(c=0.2, epochs=4, decay=0.0002),
    "argument_start": Settings(c=0.3),
    "coreference": Settings(c=0.3, decay=0.001),
    "pair": Settings(c=0.03, units=48, epochs=5, decay=0.008),
}


class Fitted(NamedTuple):
    reader: FeatureReader
    out_of_fold: list[Analysis]
    """Each document with its labelled triggers, as read by classifiers that did not learn from it."""


class _Example(NamedTuple):
    labelled: Labelled
    state: DocumentState
    fold: int


def require_enough(corpus: Sequence[Labelled]) -> None:
    paired = len({labelled.document.text for labelled in corpus if len(labelled.events) > 1})
    if paired < FEWEST_DOCUMENTS:
        raise InputError(
            f"too little to train on: it takes {FEWEST_DOCUMENTS} different documents with two or more events each, "
            f"and the corpus has {paired}"
        )


def fit_features(
    corpus: Sequence[Labelled], times: Sequence[Sequence[Time]], progress: Callable[[str], None] | None = None
) -> Fitted:
    """Fits the model in memory. `times` are those that the normalizer finds in each document."""
    require_enough(corpus)
    folds = _folds(corpus)
    examples = [
        _Example(labelled, DocumentState(labelled.document, found), fold)
        for labelled, found, fold in zip(corpus, times, folds, strict=True)
    ]
    scorers = []
    # The order of a threaded sum varies with the number of cores, and the weights with it.
    with threadpool_limits(1):
        for stage in (*FINDING, *DESCRIBING):
            if progress:
                progress(stage.name.replace("_", " "))
            if stage is DESCRIBING[0]:
                for labelled, state, _ in examples:
                    state.set_triggers([(event.start, event.end) for event in labelled.events])
            usable = [example for example in examples if stage in FINDING or example.state.size]
            scorers.append(_fit_stage(stage, usable, max(folds) + 1))
    return Fitted(FeatureReader(scorers), [_analysis(example.state) for example in examples])


def _folds(corpus: Sequence[Labelled]) -> list[int]:
    """Documents are dealt out in turn, so a small corpus fills each fold; copies of one text share theirs."""
    texts = {labelled.document.text: len(labelled.events) < 2 for labelled in corpus}
    dealt = sorted(texts, key=lambda text: (texts[text], crc32(text.encode("utf-8", "surrogatepass")), text))
    fold = {text: number % FOLDS for number, text in enumerate(dealt)}
    return [fold[labelled.document.text] for labelled in corpus]


def _fit_stage(stage: Stage, examples: Sequence[_Example], count: int) -> Scorer:
    """Fits one stage and leaves its out-of-fold decisions in the documents' states."""
    asked = [(example, rows) for example in examples if len(rows := stage.rows(example.state))]
    labels = np.concatenate([np.zeros(0, int), *(_labels(stage, example, rows) for example, rows in asked)])
    if (labels == UNLABELLED).all():
        untaught = _untaught(stage)
        for example, _ in asked:
            untaught.run(example.state)
        return untaught
    folds = np.concatenate([np.full(len(rows), example.fold) for example, rows in asked])
    cuts = np.cumsum([len(rows) for _, rows in asked])[:-1]
    features = [stage.lexical(example.state, rows) for example, rows in asked]
    strengths = np.concatenate([np.full(part.keys.shape[1], part.strength) for part in features[0]])
    keys, settings = np.concatenate([joined(parts) for parts in features]), SETTINGS[stage.name]
    linear, scores = fit_linear(keys, strengths, labels, folds, count=count, classes=stage.classes, settings=settings)
    network, probabilities = None, linear_probabilities(scores)
    if stage.context:
        shares = zip(asked, np.split(scores, cuts), strict=True)
        inputs = np.concatenate([stage.context(example.state, rows, own) for (example, rows), own in shares])
        network, probabilities = fit_network(
            inputs, labels, folds, count=count, classes=stage.classes, settings=settings
        )
    for (example, rows), own in zip(asked, np.split(probabilities, cuts), strict=True):
        stage.decide(example.state, rows, own)
    return Scorer(stage, linear, network)


def _labels(stage: Stage, example: _Example, rows: Array) -> Array:
    labels = ANSWERS[stage.name](example.labelled, example.state, rows)
    if stage.name == "pair":
        labels[np.random.default_rng(len(rows)).permutation(len(rows))[MOST_PAIRS:]] = UNLABELLED
    return labels


def _untaught(stage: Stage) -> Scorer:
    """A stage that the corpus teaches nothing, such as arguments where none are marked, answers its first class."""
    weights, bias = np.zeros((0, stage.scores), np.float16), np.full(stage.scores, -8, np.float32)
    if stage.classes > 2:
        bias[0] = 8
    return Scorer(stage, Linear(np.zeros(0, np.uint32), weights, bias), None)


def _analysis(state: DocumentState) -> Analysis:
    document = replace(state.document, triggers=tuple(state.spans))
    return Analysis(document, tuple(state.times), tuple(state.events()), state.candidates)
