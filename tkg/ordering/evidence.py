"""The rules' evidence, weighed: it moves the classifier's probabilities. It is worked out anew for each resolving."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

import numpy as np

from tkg.ordering.rules import COREFERENCE, TRANSITIVITY, Findings
from tkg.ordering.votes import votes
from tkg.ordering.weights import NO_WEIGHTS, VOTES, RuleWeights
from tkg.records import LABELS, Analysis, Event

_SMALLEST = 1e-4


def attach_evidence(analysis: Analysis, weights: RuleWeights) -> Analysis:
    """The analysis with the model's rule weights, so that resolving it needs no model."""
    return replace(analysis, rule_weights=weights.packed)


def with_events(analysis: Analysis, events: Iterable[Event]) -> Analysis:
    """The analysis after events were added or removed. Surviving pairs stay, and new ones lean to UNKNOWN."""
    events = tuple(sorted(events, key=lambda event: event.start))
    ids = [event.id for event in events]
    candidates, relations = analysis.candidates.completed(ids), analysis.relations.among(ids)
    return replace(analysis, events=events, candidates=candidates, relations=relations)


def weigh(findings: Mapping[str, Findings], weights: RuleWeights) -> dict[str, np.ndarray]:
    """By rule, then by candidate and label: what the rule adds to the log-probability."""
    added = {}
    for rule, (cases, numbers) in findings.items():
        earned = weights.cues.get(rule, {})
        table = np.array([earned.get(case.cue, NO_WEIGHTS) for case in cases]).reshape(-1, len(LABELS))
        added[rule] = table.take(numbers, axis=0)
    return added


def adjusted_probabilities(
    analysis: Analysis, added: Mapping[str, np.ndarray], weights: RuleWeights, without: Collection[str]
) -> np.ndarray:
    """By candidate and label: the probability after the rules in `added` and the votes."""
    logits = np.zeros((len(LABELS), len(analysis.candidates)))
    logits += sum(added.values(), logits.T).T
    rules = (COREFERENCE, *[TRANSITIVITY] * (len(VOTES) - 1))
    by_vote = [weights.votes.get(name, 0.0) * (rule not in without) for name, rule in zip(VOTES, rules, strict=True)]
    if any(by_vote):
        logits += np.einsum("v,vlp->lp", np.array(by_vote, np.float32), votes(analysis))
    shares = np.exp(logits - logits.max(axis=0))
    shares *= analysis.candidates.probabilities.T + _SMALLEST
    return np.ascontiguousarray((shares / shares.sum(axis=0)).T)
