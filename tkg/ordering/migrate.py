"""The rule weights of a format 1 document, recovered from the evidence that was stored on each of its pairs."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from tkg.ordering.rules import EVENT_RELEVANCE
from tkg.ordering.votes import votes
from tkg.ordering.weights import VOTES, RuleWeights
from tkg.records import LABELS, Analysis

StoredEvidence = tuple[str, str, Sequence[str], Sequence[float]]
"""A rule, its cue, the labels that it allows, and its weight for each label. A vote has an empty cue."""

_RIDGE = 1e-3
"""A few pairs do not determine all the votes' weights. This picks the smallest weights that give the stored sums."""


def recover_weights(analysis: Analysis, evidence: Mapping[tuple[str, str], Iterable[StoredEvidence]]) -> str:
    """The `Analysis.rule_weights` that give this evidence again. It is keyed by a candidate's source and target."""
    candidates, ids = analysis.candidates, analysis.candidates.ids
    cues: dict[str, dict[str, Any]] = {}
    type_pairs: dict[str, Any] = {}
    voted = np.zeros((len(candidates), len(LABELS)))
    for row, (a, b) in enumerate(zip(candidates.first.tolist(), candidates.second.tolist(), strict=True)):
        for rule, cue, labels, weights in evidence.get((ids[a], ids[b]), ()):
            if not cue:
                voted[row] += weights
            else:
                cues.setdefault(rule, {})[cue] = tuple(weights)
                if rule == EVENT_RELEVANCE:
                    type_pairs[cue] = tuple(labels)
    by_vote = {}
    if voted.any():
        cast = votes(analysis).T.reshape(-1, len(VOTES)).astype(float)
        fitted = np.linalg.solve(cast.T @ cast + _RIDGE * np.eye(len(VOTES)), voted.ravel() @ cast)
        by_vote = dict(zip(VOTES, fitted.round(3).tolist(), strict=True))
    return RuleWeights(cues, type_pairs, by_vote).packed
