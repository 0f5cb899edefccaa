"""Completing and measuring a model whose reader is too slow to cross-validate, on documents held apart from it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import cycle
from pathlib import Path

from tkg import ordering
from tkg.pipeline import Analyzer
from tkg.records import Analysis
from tkg.training.corpus import Labelled
from tkg.training.rules import fit_rules
from tkg.training.scoring import score

Figures = dict[str, float | None]
Example = tuple[Analysis, Labelled]

_FOLDS = 4


def finish_model(folder: Path, held: Sequence[Labelled], also_held: Sequence[Labelled] = ()) -> dict[str, Figures]:
    """Add the rules' weights to a folder that holds the rest of a model, and measure the whole on `held`."""
    ordering.RuleWeights().save(folder)
    analyzer = Analyzer(folder)
    given, found = read_given(analyzer, held), [(analyzer.read(item.document), item) for item in held]
    fitted_on = given + read_given(analyzer, also_held)
    fit_rules(fitted_on).save(folder)
    folds = fit_folds(fitted_on)
    return {"given triggers": score(cross_resolved(folds, given)), "raw text": score(cross_resolved(folds, found))}


def read_given(analyzer: Analyzer, corpus: Sequence[Labelled]) -> list[Example]:
    """Unresolved analyses with the labelled triggers."""
    given = (replace(item.document, triggers=tuple((e.start, e.end) for e in item.events)) for item in corpus)
    return list(zip(map(analyzer.read, given), corpus, strict=True))


def fit_folds(examples: Sequence[Example]) -> list[ordering.RuleWeights]:
    """Rule weights, of which each leaves out every fourth example."""
    return [fit_rules(one for at, one in enumerate(examples) if at % _FOLDS != fold) for fold in range(_FOLDS)]


def cross_resolved(folds: Sequence[ordering.RuleWeights], examples: Sequence[Example]) -> Iterator[Example]:
    """Resolve each document with the weights that left it out, so that no figure comes from training."""
    for (analysis, labelled), weights in zip(examples, cycle(folds)):
        yield ordering.resolve(ordering.attach_evidence(analysis, weights)), labelled
