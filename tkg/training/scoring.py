"""Figures for analysed documents against a labelled corpus. docs/accuracy.md defines each."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from tkg.ordering import fits_timeline
from tkg.ordering.rules import first_mentions
from tkg.records import MIRROR, ROLES, Analysis, Argument, Event, Label, Time
from tkg.training.corpus import Labelled

Marked = TypeVar("Marked", Time, Event, Argument)
Tally = Counter[tuple[str, str]]
"""For each figure, its `part` and its `whole`. The tallies of documents add up to that of a corpus."""

FIGURES = (
    "time_f1", "time_value", "time_value_global", "time_value_local", "time_mod", "reference_class",
    "trigger_f1", "event_type", "event_status", "event_time", "argument_f1", "coreference_f1",
    "pair_accuracy", "link_f1", "reversed", "consistent",
)  # fmt: skip


def score(scored: Iterable[tuple[Analysis, Labelled]]) -> dict[str, float | None]:
    """Every figure, as a percentage; None where the corpus has nothing to measure it on."""
    whole: Tally = Counter()
    for analysis, labelled in scored:
        whole.update(tally(analysis, labelled))
    return {name: percentage(whole, name) for name in FIGURES}


def percentage(counts: Tally, figure: str) -> float | None:
    return round(100 * counts[figure, "part"] / counts[figure, "whole"], 1) if counts[figure, "whole"] else None


def count(counts: Tally, figure: str, part: int, whole: int = 1) -> None:
    counts[figure, "part"] += part
    counts[figure, "whole"] += whole


def tally(analysis: Analysis, labelled: Labelled) -> Tally:
    counts: Tally = Counter()
    _count_times(counts, labelled.times, analysis.times)
    _count_events(counts, labelled, analysis)
    _count_pairs(counts, labelled, analysis)
    return counts


def align(marked: Sequence[Marked], found: Sequence[Marked], least: float = 0.2) -> list[tuple[Marked, Marked]]:
    """Match spans one to one, the closest first, where they share at least `least` of what they cover together."""
    closeness = {
        (i, j): (min(a.end, b.end) - max(a.start, b.start)) / (max(a.end, b.end) - min(a.start, b.start))
        for i, a in enumerate(marked)
        for j, b in enumerate(found)
        if a.start < b.end and b.start < a.end
    }
    matches: dict[int, int] = {}
    taken = set()
    for i, j in sorted(closeness, key=closeness.__getitem__, reverse=True):
        if closeness[i, j] >= least and i not in matches and j not in taken:
            matches[i] = j
            taken.add(j)
    return [(marked[i], found[j]) for i, j in matches.items()]


def both_ways(relations: dict[tuple[str, str], Label]) -> dict[tuple[str, str], Label]:
    return relations | {(b, a): MIRROR[label] for (a, b), label in relations.items()}


def stated(analysis: Analysis) -> dict[tuple[str, str], Label]:
    return both_ways({(r.source, r.target): r.relation for r in analysis.relations})


def judged_pairs(analysis: Analysis, labelled: Labelled) -> Iterator[tuple[tuple[str, str], Label, Label | None]]:
    """Each labelled pair, its relation, and the one given to it: None if an event of the pair was missed."""
    twin = {marked.id: found.id for marked, found in align(labelled.events, analysis.events)}
    answers = stated(analysis)
    for (a, b), relation in labelled.relations.items():
        yield (a, b), relation, answers.get((twin[a], twin[b]), "UNKNOWN") if a in twin and b in twin else None


def _count_times(counts: Tally, marked: Sequence[Time], found: Sequence[Time]) -> None:
    twin = {one.id: other for one, other in align(marked, found)}
    count(counts, "time_f1", 2 * len(twin), len(marked) + len(found))
    for time in marked:
        other = twin.get(time.id)
        right = other is not None and other.value == time.value
        if time.value:
            count(counts, "time_value", right)
        if other and right and (time.mod or other.mod):
            count(counts, "time_mod", other.mod == time.mod)
        if time.reference in ("global", "local"):
            if other:
                count(counts, "reference_class", other.reference == time.reference)
            if time.value and not time.value.endswith("_REF"):
                count(counts, f"time_value_{time.reference}", right)


def _count_events(counts: Tally, labelled: Labelled, analysis: Analysis) -> None:
    matches = align(labelled.events, analysis.events)
    count(counts, "trigger_f1", 2 * len(matches), len(labelled.events) + len(analysis.events))
    marked_values = {time.id: time.value for time in labelled.times}
    found_values = {time.id: time.value for time in analysis.times}
    for marked, found in matches:
        count(counts, "event_type", marked.type == found.type)
        count(counts, "event_status", marked.status == found.status)
        if value := marked_values.get(marked.time or ""):
            count(counts, "event_time", value == found_values.get(found.time or ""))
        for role in ROLES if labelled.has_arguments else ():
            wanted, given = ([arg for arg in event.args if arg.role == role] for event in (marked, found))
            count(counts, "argument_f1", 2 * len(align(wanted, given, least=0.5)), len(wanted) + len(given))

    marked_first, found_first = first_mentions(labelled.events), first_mentions(analysis.events)
    chains = [(marked_first[marked.id], found_first[found.id]) for marked, found in matches]
    in_both = _pairs_alike(chains)
    count(counts, "coreference_f1", 2 * in_both, sum(_pairs_alike(chain[side] for chain in chains) for side in (0, 1)))


def _pairs_alike(keys: Iterable[object]) -> int:
    return sum(size * (size - 1) // 2 for size in Counter(keys).values())


def _count_pairs(counts: Tally, labelled: Labelled, analysis: Analysis) -> None:
    count(counts, "link_f1", 0, len(analysis.relations))
    outcomes = Counter((relation, answer) for _, relation, answer in judged_pairs(analysis, labelled))
    for (relation, answer), pairs in outcomes.items():
        count(counts, "pair_accuracy", pairs * (answer == relation), pairs)
        if relation != "UNKNOWN":
            count(counts, "link_f1", 2 * pairs * (answer == relation), pairs)
        if answer:
            count(counts, "reversed", pairs * (answer != relation == MIRROR[answer]), pairs)
    count(counts, "consistent", fits_timeline(analysis))
