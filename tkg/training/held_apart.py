"""Completing and measuring a model whose reader is too slow to cross-validate, on documents held apart from it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from tkg import ordering
from tkg.pipeline import Analyzer
from tkg.records import Analysis
from tkg.training.corpus import Labelled
from tkg.training.references import fit_references
from tkg.training.rules import fit_rules
from tkg.training.scoring import score

Figures = dict[str, float | None]
Example = tuple[Analysis, Labelled]

_FOLDS = 4


def finish_model(folder: Path, training: Sequence[Labelled], held: Sequence[Labelled]) -> dict[str, Figures]:
    """Add the reference classifier and the rules' weights to a folder that holds a reader, and measure the whole."""
    fit_references(training).save(folder)
    ordering.RuleWeights().save(folder)
    given, found = read_both_ways(Analyzer(folder), held)
    fit_rules(given).save(folder)
    return {"given triggers": score(cross_resolved(given, given)), "raw text": score(cross_resolved(given, found))}


def read_both_ways(analyzer: Analyzer, corpus: Sequence[Labelled]) -> tuple[list[Example], list[Example]]:
    """Unresolved analyses with the labelled triggers, and from raw text."""
    given = [replace(item.document, triggers=tuple((e.start, e.end) for e in item.events)) for item in corpus]
    return (
        [(analyzer.read(document), item) for document, item in zip(given, corpus, strict=True)],
        [(analyzer.read(item.document), item) for item in corpus],
    )


def cross_resolved(fitted_on: Sequence[Example], examples: Sequence[Example]) -> Iterator[Example]:
    """Resolve each document with rule weights that were fitted on the others, so that no figure comes from training."""
    for fold in range(_FOLDS):
        weights = fit_rules(example for at, example in enumerate(fitted_on) if at % _FOLDS != fold)
        for analysis, labelled in examples[fold::_FOLDS]:
            yield ordering.resolve(ordering.attach_evidence(analysis, weights)), labelled
