"""The CP-SAT job: from a document's candidates to its relations and dates, as a pure function."""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import get_args

from tkg.errors import UsageError
from tkg.ordering.corrections import corrected_events, placed_events, refuse_conflicts, required_labels
from tkg.ordering.dates import DAWN, DUSK, date_events
from tkg.ordering.labelling import AFTER, BEFORE, MIRRORED, OVERLAP, UNKNOWN, Labelling, Order, Pair
from tkg.ordering.paper import is_constraint, solve_as_paper
from tkg.ordering.reasons import Reasons
from tkg.ordering.rules import COREFERENCE, RULES, bounded_times, first_mentions
from tkg.ordering.solver import Solution, solve
from tkg.records import LABELS, Analysis, Candidate, DateCorrection, Evidence, Inference, Relation

_SCALE = 1000
_SMALLEST = 1e-4
_CORRECTED_DATE = 20 * _SCALE
"""A corrected date outweighs this many sure pairs, all of which the classifier judged without knowing it."""

_Ids = tuple[str, str]


def resolve(
    analysis: Analysis, *, inference: Inference = "full", without: Iterable[str] = (), effort: int = 1
) -> Analysis:
    """The analysis with its relations chosen and its events dated.

    Only the document, times, linked times, candidates and corrections are read, so resolving again changes nothing.
    Raises ConflictError if the corrections cannot hold together.
    """
    without = check_options(inference, without, effort)
    if analysis.corrections:
        refuse_conflicts(analysis)
    candidates = _with_corrected_pairs(analysis)
    evidence = [_heeded(candidate, inference, without) for candidate in candidates]
    settled = _settled_by_corrections(analysis, candidates)
    if inference == "full":
        numbers, required = _number_events(analysis, merge=COREFERENCE not in without)
        size = len(set(numbers.values()))
        beliefs = [_adjusted(candidate, found) for candidate, found in zip(candidates, evidence, strict=True)]
        labels, proven = solve(size, _pooled(candidates, beliefs, settled, numbers), required, effort)
        order = Order(size, labels)
        events = date_events(analysis, numbers, order)
    else:
        numbers = {event.id: number for number, event in enumerate(analysis.events)}
        beliefs = [candidate.probabilities for candidate in candidates]
        labels, proven = _solve_baseline(analysis, candidates, evidence, numbers, inference, without, effort)
        order = Order(len(numbers), labels)
        # These orders need not fit a timeline, so no date is carried along them.
        events = date_events(analysis, {id: numbers[id] for id in placed_events(analysis)}, Order(len(numbers), {}))

    reasons = Reasons(events, numbers, order)
    relations = []
    for candidate, found, belief in zip(candidates, evidence, beliefs, strict=True):
        label = _label(labels, numbers.get(candidate.source), numbers.get(candidate.target))
        if label != UNKNOWN:
            wanted, sureness, because = settled.get((candidate.source, candidate.target), (None, 0.0, None))
            confidence, decided = (sureness, because) if wanted == label else (belief[label], None)
            reason = reasons.explain(candidate, found, label, decided)
            relations.append(Relation(candidate.source, candidate.target, LABELS[label], round(confidence, 3), reason))
    return replace(analysis, events=events, relations=tuple(relations), inference=inference, proven=proven)


def check_options(inference: str, without: Iterable[str], effort: int) -> frozenset[str]:
    """Raise UsageError for options that `resolve` does not take; else return the rules to leave out."""
    if inference not in get_args(Inference):
        raise UsageError(f"no inference is called {inference!r}; choose from {', '.join(get_args(Inference))}")
    rules = frozenset([without] if isinstance(without, str) else without)
    if unknown := sorted(rules.difference(RULES)):
        raise UsageError(f"no rule is called {unknown[0]!r}; choose from {', '.join(RULES)}")
    if not isinstance(effort, int) or effort < 1:
        raise UsageError(f"effort must be a whole number of at least 1, not {effort!r}")
    return rules


def _with_corrected_pairs(analysis: Analysis) -> Sequence[Candidate]:
    """In a long document a user may order two events that lie too far apart to have a candidate."""
    if not analysis.corrections:
        return analysis.candidates
    position = {event.id: number for number, event in enumerate(analysis.events)}
    candidates = {(position[c.source], position[c.target]): c for c in analysis.candidates}
    for correction in analysis.corrections:
        ids = sorted(set(corrected_events(correction)), key=position.__getitem__)
        if len(ids) == 2:
            candidates.setdefault((position[ids[0]], position[ids[1]]), Candidate(ids[0], ids[1], *[0.25] * 4))
    return [candidates[pair] for pair in sorted(candidates)]


def _heeded(candidate: Candidate, inference: Inference, without: Collection[str]) -> Sequence[Evidence]:
    if inference == "full":
        return [one for one in candidate.evidence if one.rule not in without] if without else candidate.evidence
    if inference == "dgim":
        return [one for one in candidate.evidence if one.rule not in without and is_constraint(one)]
    return ()


def _adjusted(candidate: Candidate, evidence: Sequence[Evidence]) -> Sequence[float]:
    """The classifier's probabilities, moved by the evidence."""
    w = x = y = z = 0.0
    for one in evidence:
        before, after, overlap, unknown = one.weights
        w, x, y, z = w + before, x + after, y + overlap, z + unknown
    top = max(w, x, y, z)
    w = max(candidate.before, _SMALLEST) * math.exp(w - top)
    x = max(candidate.after, _SMALLEST) * math.exp(x - top)
    y = max(candidate.overlap, _SMALLEST) * math.exp(y - top)
    z = max(candidate.unknown, _SMALLEST) * math.exp(z - top)
    whole = w + x + y + z
    return w / whole, x / whole, y / whole, z / whole


def _settled_by_corrections(analysis: Analysis, candidates: Sequence[Candidate]) -> dict[_Ids, tuple[int, float, str]]:
    """The label, confidence and reason of each pair that a correction orders, by name or by its date."""
    if not analysis.corrections:
        return {}
    settled = {}
    fixed = {fix.event: fix for fix in analysis.corrections if isinstance(fix, DateCorrection)}
    dates = {id: (t.earliest or DAWN, t.latest or DUSK, f"“{t.text}”") for id, t in bounded_times(analysis).items()}
    dates |= {id: (fix.earliest, fix.latest, f"{fix.value} (correction {fix.id})") for id, fix in fixed.items()}
    for candidate in candidates:
        a, b = candidate.source, candidate.target
        if (a in fixed or b in fixed) and a in dates and b in dates:
            sureness = 1.0 if a in fixed and b in fixed else 0.9
            if dates[a][1] < dates[b][0]:
                settled[a, b] = BEFORE, sureness, f"{dates[a][2]} is before {dates[b][2]}"
            elif dates[b][1] < dates[a][0]:
                settled[a, b] = AFTER, sureness, f"{dates[a][2]} is after {dates[b][2]}"
    for fix in analysis.corrections:
        if not isinstance(fix, DateCorrection):
            label = LABELS.index(fix.relation)
            settled[fix.source, fix.target] = label, 1.0, f"a user's correction ({fix.id})"
            settled[fix.target, fix.source] = MIRRORED[label], 1.0, f"a user's correction ({fix.id})"
    return settled


def _number_events(analysis: Analysis, merge: bool) -> tuple[dict[str, int], Labelling]:
    """The solver's number for each event on the timeline, and the labels that corrections require.

    Mentions of one happening share a number, unless that sets corrections against each other.
    """
    placed = placed_events(analysis)
    first = first_mentions(analysis.events) if merge else {}
    corrected = {event for correction in analysis.corrections for event in corrected_events(correction)}
    for apart in set(), corrected:
        groups: dict[tuple[str, bool], int] = {}
        numbers = {
            id: groups.setdefault((id, True) if id in apart else (first.get(id, id), False), len(groups))
            for id in (event.id for event in analysis.events)
            if id in placed
        }
        if (required := required_labels(analysis.corrections, numbers)) is not None:
            return numbers, required
    raise AssertionError("conflicting corrections were not refused")


def _pooled(
    candidates: Sequence[Candidate],
    beliefs: Sequence[Sequence[float]],
    settled: Mapping[_Ids, tuple[int, float, str]],
    numbers: Mapping[str, int],
) -> dict[Pair, Sequence[int]]:
    """A label scores the number of pairs of mentions that it is expected to get right."""
    scores: dict[Pair, Sequence[int]] = {}
    for candidate, belief in zip(candidates, beliefs, strict=True):
        a, b = numbers.get(candidate.source), numbers.get(candidate.target)
        if a is None or b is None or a == b:
            continue
        row = [int(_SCALE * share) for share in belief]
        if settled and (wanted := settled.get((candidate.source, candidate.target))):
            row[wanted[0]] += _CORRECTED_DATE
        if a > b:
            a, b, row[BEFORE], row[AFTER] = b, a, row[AFTER], row[BEFORE]
        scores[a, b] = [x + y for x, y in zip(row, scores[a, b], strict=True)] if (a, b) in scores else row
    return scores


def _solve_baseline(
    analysis: Analysis,
    candidates: Sequence[Candidate],
    evidence: Sequence[Sequence[Evidence]],
    numbers: Mapping[str, int],
    inference: Inference,
    without: Collection[str],
    effort: int,
) -> Solution:
    by_pair = {(numbers[c.source], numbers[c.target]): c for c in candidates}
    required = required_labels(analysis.corrections, numbers) or {}
    if inference == "none":
        labels = {pair: c.probabilities.index(max(c.probabilities)) for pair, c in by_pair.items()}
        return Solution(labels | required, False)
    return solve_as_paper(len(numbers), by_pair, dict(zip(by_pair, evidence, strict=True)), required, without, effort)


def _label(labels: Labelling, a: int | None, b: int | None) -> int:
    if a is None or b is None:
        return UNKNOWN
    if a == b:
        return OVERLAP
    return labels[a, b] if a < b else MIRRORED[labels[b, a]]
