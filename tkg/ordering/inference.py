"""The CP-SAT job: from a document's candidates to its relations and dates, as a pure function."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import get_args

import numpy as np

from tkg.errors import UsageError
from tkg.ordering.baselines import as_constraints, solve_as_paper
from tkg.ordering.bounds import LabelledPairs
from tkg.ordering.corrections import Demands, corrected_dates, corrected_pairs, demanded_labels, placed_events
from tkg.ordering.dates import date_events
from tkg.ordering.evidence import adjusted_probabilities, weigh
from tkg.ordering.explanation import Explanation
from tkg.ordering.labelling import NO_LABEL, UNKNOWN, Pairs, of_labels
from tkg.ordering.objective import order_by_dates, required_by_text, scores, with_demands
from tkg.ordering.own_dates import OwnDates
from tkg.ordering.rules import RULES, apply_rules
from tkg.ordering.solver import Solution, solve
from tkg.ordering.weights import RuleWeights
from tkg.pairs import Candidates, Relations
from tkg.records import LABELS, Analysis, Inference

_SUREST = 0.999
"""A confidence of 1 marks a user's correction, which outvotes every article when stories are ordered."""


def resolve(
    analysis: Analysis, *, inference: Inference = "full", without: Iterable[str] = (), effort: int = 1
) -> Analysis:
    """The analysis with its relations chosen and its events dated.

    Nothing that resolving sets is read, so resolving again changes nothing.
    Raises ConflictError if the corrections cannot hold together.
    """
    without = check_options(inference, without, effort)
    placed, weights = placed_events(analysis), RuleWeights.unpack(analysis.rule_weights)
    demands = demanded_labels(analysis, placed if inference == "full" else analysis.candidates.ids)
    scored = _with_pairs(analysis, demands)
    pairs = Pairs(len(scored.events), scored.candidates.first, scored.candidates.second)

    findings = apply_rules(scored, weights.type_pairs) if inference in ("full", "dgim") else {}
    findings = {rule: found for rule, found in findings.items() if rule not in without}
    added, own_dates = weigh(findings, weights), OwnDates(scored)
    if inference == "full":
        probabilities = adjusted_probabilities(scored, added, weights, without)
        labels, proven = _solve_full(scored, pairs, placed, own_dates, probabilities, demands, without, effort)
    else:
        probabilities, findings = scored.candidates.probabilities, as_constraints(findings)
        required = with_demands(pairs, np.full(len(pairs), NO_LABEL), demands)
        if inference == "none":
            labels, proven = np.where(required == NO_LABEL, probabilities.argmax(axis=1), required), False
        else:
            labels, proven = solve_as_paper(pairs, probabilities, findings, required, without, effort)

    confidence = np.minimum(of_labels(probabilities, labels), _SUREST)
    corrected = [(row, sure, why) for row, label, sure, why in corrected_pairs(scored, pairs) if labels[row] == label]
    for row, certainty, _ in corrected:
        confidence[row] = certainty
    # The paper's orders need not fit a timeline, so no date is carried along them.
    edges = (
        LabelledPairs(pairs.first, pairs.second, labels, confidence) if inference == "full" else LabelledPairs.none()
    )
    dated = date_events(scored, placed, edges, own_dates)

    explanation = Explanation(dated, labels)
    for row, _, reason in reversed(corrected):
        explanation.offer(row, reason)
    explanation.offer_rules(findings, added, hard=inference == "dgim")
    known = labels != UNKNOWN
    ends = scored.candidates.ids, pairs.first[known], pairs.second[known]
    relations = Relations(*ends, labels[known], confidence[known], *explanation.finish())
    return replace(dated, candidates=analysis.candidates, relations=relations, inference=inference, proven=proven)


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


def _solve_full(
    analysis: Analysis,
    candidates: Pairs,
    placed: Collection[str],
    own_dates: OwnDates,
    probabilities: np.ndarray,
    demands: Demands,
    without: Collection[str],
    effort: int,
) -> Solution:
    """A label for every candidate. Those with an event that lies on no timeline are UNKNOWN."""
    on_timeline = np.array([event.id in placed for event in analysis.events], bool)
    rows = np.flatnonzero(on_timeline[candidates.first] & on_timeline[candidates.second])
    pairs, fixed = candidates.select(rows), corrected_dates(analysis)
    corrected = np.array([event.id in fixed for event in analysis.events], bool)
    by_links = order_by_dates(analysis, pairs, own_dates.linked)
    worth = scores(probabilities[rows], by_links, corrected[pairs.first] | corrected[pairs.second])
    required = required_by_text(analysis, pairs, order_by_dates(analysis, pairs, own_dates.stated), without)
    labels = np.full(len(candidates), UNKNOWN)
    labels[rows], proven = solve(pairs, worth, with_demands(pairs, required, demands), effort)
    return Solution(labels, proven)


def _with_pairs(analysis: Analysis, demands: Demands) -> Analysis:
    """Add the pairs that a user ordered and that, in a long document, lie too far apart to have a candidate."""
    old = analysis.candidates
    if not demands or not (missing := demands.keys() - set(zip(old.first.tolist(), old.second.tolist(), strict=True))):
        return analysis
    first, second = np.hstack([[old.first, old.second], np.array(list(missing)).T])
    probabilities = np.vstack([old.probabilities, np.full((len(missing), len(LABELS)), 1 / len(LABELS))])
    order = np.lexsort([second, first])
    return replace(analysis, candidates=Candidates(old.ids, first[order], second[order], probabilities[order]))
