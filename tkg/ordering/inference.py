"""The CP-SAT job: from a document's candidates to its relations and dates, as a pure function."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import get_args

import numpy as np

from tkg.errors import UsageError
from tkg.ordering.baselines import is_constraint, solve_as_paper
from tkg.ordering.bounds import Edges
from tkg.ordering.corrections import corrected_events, placed_events, required_labels
from tkg.ordering.dates import date_events
from tkg.ordering.evidence import find_evidence
from tkg.ordering.labelling import UNKNOWN, Order
from tkg.ordering.objective import adjusted, scores, settled_pairs
from tkg.ordering.reasons import Reasons
from tkg.ordering.rules import RULES
from tkg.ordering.solver import solve
from tkg.records import LABELS, Analysis, Candidate, Evidence, Inference, Relation


def resolve(
    analysis: Analysis, *, inference: Inference = "full", without: Iterable[str] = (), effort: int = 1
) -> Analysis:
    """The analysis with its relations chosen and its events dated.

    Only the document, times, linked times, candidates and corrections are read, so resolving again changes nothing.
    Raises ConflictError if the corrections cannot hold together.
    """
    without = check_options(inference, without, effort)
    placed = placed_events(analysis)
    ids = [event.id for event in analysis.events if event.id in placed or inference != "full"]
    numbers = {event: number for number, event in enumerate(ids)}
    required = required_labels(analysis, numbers)
    scored = _with_corrected_pairs(analysis)
    settled = settled_pairs(scored)
    evidence = [_heeded(found, inference, without) for found in find_evidence(scored)]
    if inference == "full":
        beliefs = list(map(adjusted, scored.candidates, evidence))
        labels, proven = solve(len(ids), scores(scored, beliefs, settled, numbers, without), required, effort)
    else:
        beliefs = [candidate.probabilities for candidate in scored.candidates]
        pairs = [(numbers[candidate.source], numbers[candidate.target]) for candidate in scored.candidates]
        if inference == "none":
            labels, proven = {p: b.index(max(b)) for p, b in zip(pairs, beliefs, strict=True)} | required, False
        else:
            labels, proven = solve_as_paper(len(ids), pairs, beliefs, evidence, required, without, effort)

    order = Order(len(ids), labels)
    # The paper's orders need not fit a timeline, so no date is carried along them.
    position = {event.id: number for number, event in enumerate(analysis.events)}
    rows = [
        (position[c.source], position[c.target], label, belief[label])
        for c, belief in zip(scored.candidates, beliefs, strict=True)
        if (label := labels.get((numbers.get(c.source, -1), numbers.get(c.target, -1)), UNKNOWN)) != UNKNOWN
    ]
    edges = Edges(*map(np.array, zip(*rows, strict=True))) if rows and inference == "full" else Edges.none()
    analysis = date_events(analysis, placed, edges)
    events = analysis.events
    reasons = Reasons(events, numbers, order, rules_are_laws=inference == "dgim")
    relations = []
    for candidate, found, belief in zip(scored.candidates, evidence, beliefs, strict=True):
        source, target = candidate.source, candidate.target
        label = labels.get((numbers.get(source, -1), numbers.get(target, -1)), UNKNOWN)
        if label == UNKNOWN:
            continue
        confidence, decided = belief[label], None
        if (correction := settled.get((source, target))) and correction.label == label:
            _, confidence, decided = correction
        reason = reasons.explain(candidate, found, label, decided)
        relations.append(Relation(source, target, LABELS[label], round(confidence, 3), reason))
    return replace(analysis, events=events, relations=tuple(relations), inference=inference, proven=proven)


def check_options(inference: str, without: Iterable[str], effort: int) -> frozenset[str]:
    """Raise UsageError for options that `resolve` does not take; else return the rules to leave out."""
    if inference not in get_args(Inference):
        raise UsageError(f"unknown inference {inference!r}: choose from {', '.join(get_args(Inference))}")
    rules = frozenset([without] if isinstance(without, str) else without)
    if unknown := sorted(rules.difference(RULES)):
        raise UsageError(f"unknown rule {unknown[0]!r}: choose from {', '.join(RULES)}")
    if not isinstance(effort, int) or effort < 1:
        raise UsageError(f"effort must be at least 1, not {effort!r}")
    return rules


def _with_corrected_pairs(analysis: Analysis) -> Analysis:
    """In a long document a user may order two events that lie too far apart to have a candidate."""
    if not analysis.corrections:
        return analysis
    position = {event.id: number for number, event in enumerate(analysis.events)}
    candidates = {(position[c.source], position[c.target]): c for c in analysis.candidates}
    for correction in analysis.corrections:
        ids = sorted(set(corrected_events(correction)), key=position.__getitem__)
        if len(ids) == 2:
            candidates.setdefault(
                (position[ids[0]], position[ids[1]]), Candidate(ids[0], ids[1], 0.25, 0.25, 0.25, 0.25)
            )
    return replace(analysis, candidates=tuple(candidates[pair] for pair in sorted(candidates)))


def _heeded(evidence: list[Evidence], inference: Inference, without: frozenset[str]) -> Sequence[Evidence]:
    if inference == "full":
        return [one for one in evidence if one.rule not in without] if without else evidence
    if inference == "dgim":
        return [one for one in evidence if one.rule not in without and is_constraint(one)]
    return ()
