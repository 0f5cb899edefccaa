"""Fits the Naive Bayes classifier that calls an implicit time global or local."""

from collections.abc import Iterable, Iterator, Sequence

from tkg.times.classifier import ReferenceClassifier
from tkg.times.mentions import ParsedText
from tkg.times.normalizer import read_mentions
from tkg.times.periods import publication_period
from tkg.training.corpus import Labelled
from tkg.zh.timex.parser import PATCHES, Patch
from tkg.zh.timex.seeds import SEED_DATE, SEEDS

Example = tuple[Sequence[str], bool]
"""The features of an implicit time, and whether it is local."""

_SMOOTHING = 0.1
_SEED_WEIGHT = 3
_UNTRAINED = ReferenceClassifier(0.0, {})


def fit_references(labelled: Iterable[Labelled], patches: frozenset[Patch] = PATCHES) -> ReferenceClassifier:
    """A classifier of the corpus's habits. Built-in seed sentences cover what a small corpus lacks."""
    corpus = list(labelled)
    # A time's situation depends on the values before it, so a first classifier reads the text for the second.
    seeds = list(_seed_examples(_UNTRAINED))
    first = fit_examples(seeds)
    examples = [example for item in corpus for example in examples_of(item, first, patches)]
    return fit_examples(list(_seed_examples(first)) * _SEED_WEIGHT + examples)


def examples_of(item: Labelled, reader: ReferenceClassifier, patches: frozenset[Patch] = PATCHES) -> Iterator[Example]:
    document = item.document
    now = publication_period(document.published) if document.published else None
    classes = {
        offset: time.reference == "local"
        for time in item.times
        if time.reference in ("global", "local")
        for offset in range(time.start, time.end)
    }
    for reading in read_mentions(ParsedText(document.text, patches), now, reader):
        local = classes.get((reading.time.start + reading.time.end - 1) // 2)
        if reading.features and local is not None:
            yield reading.features, local


def _seed_examples(reader: ReferenceClassifier) -> Iterator[Example]:
    for local, sentences in SEEDS.items():
        for sentence in sentences:
            yield read_mentions(ParsedText(sentence), publication_period(SEED_DATE), reader)[-1].features, local


def fit_examples(examples: Sequence[Example]) -> ReferenceClassifier:
    from sklearn.feature_extraction import DictVectorizer
    from sklearn.naive_bayes import MultinomialNB

    vectorizer = DictVectorizer()
    counts = vectorizer.fit_transform([dict.fromkeys(features, 1) for features, _ in examples])
    bayes = MultinomialNB(alpha=_SMOOTHING).fit(counts, [local for _, local in examples])
    odds = bayes.feature_log_prob_[1] - bayes.feature_log_prob_[0]
    weights = {name: round(float(value), 4) for name, value in zip(vectorizer.feature_names_, odds, strict=True)}
    return ReferenceClassifier(round(float(bayes.class_log_prior_[1] - bayes.class_log_prior_[0]), 4), weights)
