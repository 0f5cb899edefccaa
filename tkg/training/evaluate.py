"""Measure a model on labelled corpora: by cross-validation over documents, or as it is."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zlib import crc32

import numpy as np

from tkg.errors import InputError, TkgError, UsageError
from tkg.events.models import Model, load_model
from tkg.ordering.rules import DISCOURSE_RULES
from tkg.output import to_json
from tkg.pairs import Candidates
from tkg.pipeline import Analyzer
from tkg.records import LABELS, Analysis
from tkg.training import evaluate_tallies as names
from tkg.training.corpus import Labelled, is_held_apart, read_corpus
from tkg.training.evaluate_tables import render
from tkg.training.scoring import FIGURES, Tally, percentage

__all__ = ["evaluate", "render"]

RESAMPLES = 1000
Progress = Callable[[str], None]


def evaluate(
    corpora: Iterable[str | Path],
    *,
    model: str | Path | Model | None = None,
    folds: int = 5,
    held_apart: bool = False,
    effort: int = 1,
    predictions: str | Path | None = None,
    progress: Progress | None = None,
) -> dict[str, Any]:
    """All figures, ready for JSON or `render`; docs/accuracy.md describes them.

    With no `model`, the feature model is trained and scored in `folds` parts. `held_apart` scores only the fixed
    seventh of the documents. `predictions` is a folder for given.jsonl and found.jsonl, as `analyze` would print them.
    """
    if folds < 2:
        raise UsageError(f"folds must be at least 2, not {folds}")
    read = [(str(path), labelled) for path in corpora for labelled in read_corpus(path)]
    corpus = [labelled for _, labelled in read]
    wanted = [number for number, one in enumerate(corpus) if not held_apart or is_held_apart(one.document.id)]
    if not wanted:
        raise InputError("the corpus has no held-apart document" if corpus else "the corpus has no document")
    say = progress or (lambda _: None)
    if model is None:
        parts = [wanted] if held_apart else _deal(corpus, folds)
        method = "trained on the rest" if held_apart else f"{len(parts)}-fold cross-validation by document"
        rounds: Iterable[tuple[Model, list[int]]] = _trained_without(parts, corpus, say)
    else:
        loaded = model if isinstance(model, Model) else load_model(model)
        method, rounds = f"model {loaded.name}, as it is", [(loaded, wanted)]
    if predictions is not None:
        _write(Path(predictions), [])

    results: dict[int, tuple[Tally, dict[str, Analysis]]] = {}
    for fitted, numbers in rounds:
        analyzer = Analyzer(fitted, effort=effort)
        for number in numbers:
            counts, analyses = names.tally_document(
                corpus[number], _read(analyzer, corpus[number]), fitted.rules, effort
            )
            results[number] = (
                counts,
                {s: replace(a, candidates=Candidates()) for s, a in analyses.items() if predictions},
            )
            if len(results) % 50 == 0:
                say(f"scored {len(results)} of {len(wanted)} documents")
    if predictions is not None:
        _write(Path(predictions), [results[number][1] for number in wanted])
    by_corpus: dict[str, list[Tally]] = {}
    for number in wanted:
        by_corpus.setdefault(read[number][0], []).append(results[number][0])
    return {"method": f"held-apart documents, {method}" if held_apart else method, **_tables(by_corpus)}


def _deal(corpus: Sequence[Labelled], folds: int) -> list[list[int]]:
    """Copies of one text share a fold, so that none is scored by a model that learnt from it."""
    texts = sorted({one.document.text for one in corpus}, key=lambda text: (crc32(ascii(text).encode()), text))
    fold = {text: number % folds for number, text in enumerate(texts)}
    parts: list[list[int]] = [[] for _ in range(min(folds, len(texts)))]
    for number, labelled in enumerate(corpus):
        parts[fold[labelled.document.text]].append(number)
    return parts


def _trained_without(
    parts: list[list[int]], corpus: Sequence[Labelled], say: Progress
) -> Iterator[tuple[Model, list[int]]]:
    from tkg.training.train import fit_model  # Scoring a given model needs no scikit-learn.

    for fold, part in enumerate(parts, 1):
        say(f"training for fold {fold} of {len(parts)}")
        scored = set(part)
        with TemporaryDirectory() as folder:
            fit_model([labelled for number, labelled in enumerate(corpus) if number not in scored]).save(Path(folder))
            yield Model(Path(folder)), part


def _read(analyzer: Analyzer, labelled: Labelled) -> dict[str, Analysis]:
    triggers = tuple((event.start, event.end) for event in labelled.events)
    return {
        "given": analyzer.read(replace(labelled.document, triggers=triggers)),
        "found": analyzer.read(replace(labelled.document, triggers=None)),
    }


def _write(folder: Path, analyses: Sequence[dict[str, Analysis]]) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for setting in names.SETTINGS:
            with (folder / f"{setting}.jsonl").open("w", encoding="utf-8") as lines:
                lines.writelines(json.dumps(to_json(one[setting]), ensure_ascii=False) + "\n" for one in analyses)
    except OSError as error:
        raise TkgError(f"{folder}: cannot write the predictions: {error.strerror}") from error


def _added(tallies: Iterable[Tally]) -> Tally:
    whole: Tally = Counter()
    for one in tallies:
        whole.update(one)
    return whole


def _tables(by_corpus: dict[str, list[Tally]]) -> dict[str, Any]:
    tallies = [one for part in by_corpus.values() for one in part]
    whole = _added(tallies)

    def row(prefix: str, columns: Iterable[str], counts: Tally = whole) -> dict[str, float | None]:
        return {column: percentage(counts, f"{prefix}/{column}") for column in columns}

    def figures(counts: Tally) -> dict[str, Any]:
        return {setting: row(f"{setting}/full", FIGURES, counts) for setting in names.SETTINGS}

    def size(figure: str) -> int:
        return whole[figure, "whole"]

    by_system = ("pair_accuracy", "link_f1", "reversed", "consistent", "proven")
    human = [f"human_links {name}" for name in names.HUMAN_LINKS] + [f"human_tree {name}" for name in names.HUMAN_TREE]
    return {
        "documents": len(tallies),
        "pairs": size("given/full/pair_accuracy"),
        "figures": figures(whole),
        "intervals": _intervals(tallies),
        "corpora": {path: {"documents": len(part), **figures(_added(part))} for path, part in by_corpus.items()},
        "systems": {s: {system: row(f"{s}/{system}", by_system) for system in names.SYSTEMS} for s in names.SETTINGS},
        "contributions": {step: row(f"step/{step}", names.WITH_RULES) for step in names.STEPS},
        "rules": {r: {"pairs": size(f"rule/{r}"), "holds": percentage(whole, f"rule/{r}")} for r in DISCOURSE_RULES},
        "relations": {label: row(f"relation/{label}", names.SYSTEMS) for label in LABELS},
        "distances": {
            name: {"pairs": size(f"distance/{name}/full"), **row(f"distance/{name}", names.SYSTEMS)}
            for name in names.DISTANCES
        },
        "calibration": {
            name: {"edges": edges, **row(f"calibration/{name}", ("confidence", "right"))}
            for name in names.BINS
            if (edges := size(f"calibration/{name}/right"))
        },
        "human": {
            name: {"links": links, **row(f"human/{name}", ("tkg", "corpus"))}
            for name in human
            if (links := size(f"human/{name}/tkg"))
        },
    }


def _intervals(tallies: Sequence[Tally]) -> dict[str, dict[str, list[float] | None]]:
    """95% intervals from resampling documents; a gain is measured on the same resamples as both its systems."""
    times_drawn = np.random.default_rng(0).multinomial(len(tallies), np.full(len(tallies), 1 / len(tallies)), RESAMPLES)

    def resampled(figure: str) -> np.ndarray:
        part, whole = (times_drawn @ np.array([(one[figure, "part"], one[figure, "whole"]) for one in tallies])).T
        return 100 * part / np.where(whole, whole, np.nan)

    def middle(values: np.ndarray) -> list[float] | None:
        return None if np.isnan(values).all() else (np.nanpercentile(values, (2.5, 97.5)).round(1) + 0.0).tolist()

    intervals = {}
    for setting in names.SETTINGS:
        baseline = resampled(f"{setting}/none/pair_accuracy")
        intervals[setting] = {figure: middle(resampled(f"{setting}/full/{figure}")) for figure in FIGURES} | {
            f"{system} less none": middle(resampled(f"{setting}/{system}/pair_accuracy") - baseline)
            for system in names.SYSTEMS[1:]
        }
    return intervals
