"""The time normalizer's tables, as Markdown: python benchmarks/times.py CORPORA/*.jsonl

The classifier is fitted on six sevenths of the documents and the normalizer is measured on the rest.
`--events` also runs the default model, to measure the dates of events.
JioNLP, from the `benchmarks` extra, runs beside the normalizer where it is installed.
"""

import argparse
import contextlib
import json
import logging
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from datetime import datetime
from importlib.util import find_spec
from pathlib import Path
from time import process_time
from typing import Any, get_args

from tkg.pipeline import Analyzer
from tkg.records import Analysis, ReferenceMethod, Time
from tkg.times import ReferenceClassifier, find_times
from tkg.times.interval import MAX_TIME, MIN_TIME, Interval
from tkg.times.mentions import ParsedText
from tkg.times.normalizer import read_mentions
from tkg.times.periods import from_value, publication_period
from tkg.training.corpus import Labelled, is_held_apart, read_corpus
from tkg.training.references import examples_of, fit_examples, fit_references
from tkg.training.scoring import align, score
from tkg.zh.timex.parser import PATCHES, Patch

FIGURES = ("time_f1", "time_value", "time_value_global", "time_value_local", "time_mod", "reference_class")
CLASSES = ("global", "local")
JUDGED = Path(__file__).with_name("times_vague.jsonl")
FOLDS = 5

Found = list[tuple[list[Time], Labelled]]


def table(title: str, header: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    print(f"\n## {title}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}")
    for row in rows:
        print("|", " | ".join(f"{cell:.1f}" if isinstance(cell, float) else str(cell) for cell in row), "|")


def share(part: float, whole: float) -> float:
    return 100 * part / whole if whole else 0.0


def run(corpus: Sequence[Labelled], classifier: ReferenceClassifier, method: ReferenceMethod = "dynamic") -> Found:
    return [
        (find_times(item.document.text, item.document.published, reference=method, classifier=classifier), item)
        for item in corpus
    ]


def figures(found: Found) -> list[float | None]:
    scores = score((Analysis(item.document, tuple(times)), item) for times, item in found)
    return [scores[name] for name in FIGURES]


def methods(corpus: Sequence[Labelled], classifier: ReferenceClassifier) -> Iterable[Sequence[Any]]:
    """A wrong value is put down to the reference where the span is right and the time is implicit."""
    for method in get_args(ReferenceMethod):
        found = run(corpus, classifier, method)
        values = sum(time.value is not None for item in corpus for time in item.times)
        pairs = [pair for times, item in found for pair in align(item.times, times) if pair[0].value]
        wrong = [(marked, time) for marked, time in pairs if marked.value != time.value]
        referent = sum(a.text == b.text and a.reference in (*CLASSES, "event") for a, b in wrong)
        moves = sum(len({time.anchor for time in times} - {None, "published"}) for times, _ in found)
        others = values - len(pairs) + len(wrong) - referent
        yield method, *figures(found), moves / len(corpus), share(referent, values), share(others, values)


def with_patches(
    corpus: Sequence[Labelled],
    classifier: ReferenceClassifier,
    patches: frozenset[Patch],
    all_quoted_local: bool = False,
) -> list[float]:
    counts: Counter[tuple[str, str]] = Counter()
    for item in corpus:
        parsed, published = ParsedText(item.document.text, patches), item.document.published
        readings = read_mentions(parsed, publication_period(published) if published else None, classifier)
        times = [
            replace(reading.time, reference="local")
            if all_quoted_local and reading.features and mention.quoted_from is not None
            else reading.time
            for reading, mention in zip(readings, parsed.mentions, strict=True)
        ]
        counts.update(("marked", time.reference) for time in item.times)
        counts.update(("found", time.reference) for time in times)
        counts.update(("right", a.reference) for a, b in align(item.times, times) if a.reference == b.reference)
    row = []
    for name in CLASSES:
        right, found, marked = (counts[kind, name] for kind in ("right", "found", "marked"))
        row += [share(right, found), share(right, marked), share(2 * right, found + marked)]
    return row


def patches(
    corpus: Sequence[Labelled], training: Sequence[Labelled], classifier: ReferenceClassifier
) -> Iterable[Sequence[Any]]:
    yield "none", *with_patches(corpus, fit_references(training, frozenset()), frozenset())
    yield "all five", *with_patches(corpus, classifier, PATCHES)
    yield "all, with every quoted time local", *with_patches(corpus, classifier, PATCHES, all_quoted_local=True)


def feature_sets(training: Sequence[Labelled], classifier: ReferenceClassifier) -> Iterable[Sequence[Any]]:
    documents = [list(examples_of(item, classifier)) for item in training]
    views: dict[str, Callable[[Sequence[str]], Sequence[str]]] = {
        "the characters of the temporal noun, as in the paper": lambda features: list(features[0].partition("|")[0]),
        "the whole noun": lambda features: [features[0].partition("|")[0]],
        "the noun and its kind, each with the situation": lambda features: features,
    }
    for name, view in views.items():
        right = []
        for fold in range(FOLDS):
            seen = [
                example for index, examples in enumerate(documents) if index % FOLDS != fold for example in examples
            ]
            model = fit_examples([(view(features), local) for features, local in seen])
            right += [model.is_local(view(f)) == local for examples in documents[fold::FOLDS] for f, local in examples]
        yield name, share(sum(right), len(right))


def vague_times(corpus: Sequence[Labelled], classifier: ReferenceClassifier) -> Iterable[Sequence[Any]]:
    """Bounds are acceptable if they hold those that were judged so. Narrower or other bounds count as wrong."""
    sample = [json.loads(line) for line in JUDGED.read_text(encoding="utf-8").splitlines()]
    ids = {judged["id"] for judged in sample}
    found = {
        item.document.id: times for times, item in run([item for item in corpus if item.document.id in ids], classifier)
    }
    counts: Counter[tuple[str, str]] = Counter()
    for judged in sample:
        times = found.get(judged["id"], [])
        time = next((time for time in times if time.start == judged["start"]), None)
        same = time is not None and Interval.of(time).contains(
            Interval(judged["earliest"] or MIN_TIME, judged["latest"] or MAX_TIME)
        )
        for name in (judged["reference"], "all"):
            counts[name, "judged"] += 1
            counts[name, "acceptable"] += same and judged["acceptable"]
            counts[name, "changed"] += not same
            counts[name, "reference"] += time is not None and any(other.anchor == time.id for other in times)
    for name in (*CLASSES, "all"):
        total = counts[name, "judged"]
        yield name, total, *(share(counts[name, kind], total) for kind in ("acceptable", "reference", "changed"))


def event_dates(corpus: Sequence[Labelled]) -> tuple[int, float, float]:
    """Of the found past events whose labelled time gives a day: how many are dated to it, and how many exclude it."""
    analyzer = Analyzer()
    counts: Counter[str] = Counter()
    for item in corpus:
        days = {time.id: from_value((time.value or "")[:10]) for time in item.times}
        for marked, event in align(item.events, analyzer.analyze(item.document).events):
            day = days.get(marked.linked_time or "")
            if marked.status == "past" and day and day.unit == "day":
                bounds = Interval.of(event)
                counts.update(events=1, right=bounds.day == day.value, outside=not bounds.overlaps(Interval.of(day)))
    return counts["events"], share(counts["right"], counts["events"]), share(counts["outside"], counts["events"])


def _jionlp_agrees(marked: Time, results: Sequence[dict[str, Any]]) -> bool:
    """JioNLP gives intervals and not values, so it is right if either end of one lies in the labelled period."""
    value = marked.value or ""
    period = from_value(value) or from_value(value[:10])
    for result in results:
        ends = result["detail"].get("time")
        overlaps = result["offset"][0] < marked.end and marked.start < result["offset"][1]
        if period and overlaps and isinstance(ends, list):
            instants = [end.replace(" ", "T") for end in ends if isinstance(end, str)]
            if any(period.earliest <= instant <= period.latest for instant in instants):
                return True
    return False


def against_jionlp(corpus: Sequence[Labelled], classifier: ReferenceClassifier) -> Iterable[Sequence[Any]]:
    with contextlib.redirect_stdout(sys.stderr):
        import jionlp
    logging.disable()  # JioNLP logs a traceback for each string that it gives up on.

    def theirs(items: Sequence[Labelled]) -> list[Any]:
        return [
            jionlp.ner.extract_time(item.document.text, time_base=datetime.fromisoformat(item.document.published or ""))
            for item in items
        ]

    def ours_agrees(marked: Time, found: tuple[list[Time], Labelled]) -> bool:
        return any(time.value == marked.value for _, time in align([marked], found[0]))

    dated = [item for item in corpus if item.document.published]
    systems: tuple[tuple[str, Callable[..., list[Any]], Callable[..., bool]], ...] = (
        ("tkg", lambda items: run(items, classifier), ours_agrees),
        ("JioNLP", theirs, _jionlp_agrees),
    )
    for name, read, agrees in systems:
        read(dated)  # Both compile their patterns on first use.
        started = process_time()
        results = read(dated)
        speed = sum(len(item.document.text) for item in dated) / (process_time() - started)
        right: dict[str, list[bool]] = {reference: [] for reference in ("explicit", *CLASSES)}
        for item, result in zip(dated, results, strict=True):
            for marked in item.times:
                if marked.reference in right and from_value((marked.value or "")[:10]):
                    right[marked.reference].append(agrees(marked, result))
        yield name, *(share(sum(marks), len(marks)) for marks in right.values()), f"{round(speed, -3):,.0f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", nargs="+", type=Path)
    parser.add_argument("--events", action="store_true")
    arguments = parser.parse_args()
    corpora = {path.stem: read_corpus(path) for path in arguments.corpora}
    labelled = [item for corpus in corpora.values() for item in corpus]
    held = [item for item in labelled if is_held_apart(item.document.id)]
    training = [item for item in labelled if not is_held_apart(item.document.id)]
    classifier = fit_references(training)
    print(
        f"{len(held)} documents held apart, with {sum(len(item.times) for item in held)} times; {len(training)} others."
    )
    held_by_corpus = {
        name: [item for item in corpus if is_held_apart(item.document.id)] for name, corpus in corpora.items()
    }
    rows = [(name, len(items), *figures(run(items, classifier))) for name, items in held_by_corpus.items()]
    table("Corpora", ("corpus", "documents", *FIGURES), rows)
    if arguments.events:
        rows = [(name, *event_dates(items)) for name, items in held_by_corpus.items()]
        table("Dates of past events", ("corpus", "events", "dated to their day", "day outside their bounds"), rows)
    errors = ("references an article", "errors of reference", "other errors")
    table("Methods", ("method", *FIGURES, *errors), methods(held, classifier))
    columns = [f"{name} {figure}" for name in CLASSES for figure in ("P", "R", "F")]
    table("Patches", ("patches", *columns), patches(held, training, classifier))
    table(
        "Features, cross-validated on the other documents", ("features", "accuracy"), feature_sets(training, classifier)
    )
    table(
        "Vague times", ("class", "judged", "acceptable", "as reference", "changed"), vague_times(labelled, classifier)
    )
    if find_spec("jionlp"):
        table("JioNLP", ("", "explicit", *CLASSES, "characters a second"), against_jionlp(held, classifier))


if __name__ == "__main__":
    main()
