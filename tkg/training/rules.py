"""Weigh each ordering rule by what it earns beside the classifier, on documents that the classifier never saw."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

import numpy as np
from scipy import optimize, sparse, special
from threadpoolctl import threadpool_limits

from tkg.ordering.rules import EVENT_RELEVANCE, Finding, apply_rules
from tkg.ordering.votes import votes
from tkg.ordering.weights import VOTES, RuleWeights, Weights
from tkg.records import LABELS, MIRROR, Analysis, Label
from tkg.training.corpus import Labelled
from tkg.training.scoring import align

_SMALLEST = 1e-4
# A weight that many cues share is free to move; a cue's own four move only on the evidence of a large corpus.
_SHARED_PENALTY = 10.0
_OWN_PENALTY = 300.0
_USUAL_EVENTS = 10
_WORTH_STORING = 0.04
"""Every pair of events has a pair of types, so those that weigh less than this are left out of the weights."""


def fit_rules(examples: Iterable[tuple[Analysis, Labelled]]) -> RuleWeights:
    """A multinomial logistic regression over the rules' cues and the votes, added to the classifier's log-odds."""
    examples = [(analysis, labelled) for analysis, labelled in examples if analysis.candidates]
    type_pairs = _type_pairs([labelled for _, labelled in examples])
    every_type_pair = dict.fromkeys(type_pairs, LABELS)
    columns: dict[tuple[str, str], int] = {}
    samples: dict[tuple[str, str], Finding] = {}
    cells: list[tuple[int, int]] = []
    answers: list[int] = []
    for analysis, labelled in examples:
        for name, (cases, numbers) in apply_rules(analysis, every_type_pair).items():
            for row, number in enumerate(numbers.tolist(), len(answers)):
                if cue := cases[number].cue:
                    samples.setdefault((name, cue), cases[number])
                    cells.append((row, columns.setdefault((name, cue), len(columns))))
        answers += _answers(analysis, labelled)
    known = np.array(answers) >= 0
    if not known.any():
        return RuleWeights(type_pairs=type_pairs)

    cues = sparse.csr_array((np.ones(len(cells)), np.array(cells, int).reshape(-1, 2).T), (len(answers), len(columns)))
    probabilities = np.vstack([analysis.candidates.probabilities for analysis, _ in examples])
    # The pairs of one document tell much the same, so a long one counts by its events and not by their square.
    shares = np.hstack([np.full(len(a.candidates), min(1, _USUAL_EVENTS / len(a.events))) for a, _ in examples])
    by_cue, by_vote = _regress(
        cues[known],
        _features(list(samples.values())),
        np.vstack([votes(analysis).T for analysis, _ in examples])[known].astype(float),
        np.log(np.maximum(probabilities[known], _SMALLEST)),
        np.eye(len(LABELS))[np.array(answers)[known]] * shares[known, None],
    )
    earned: dict[str, dict[str, Weights]] = defaultdict(dict)
    for (name, cue), row in zip(columns, by_cue, strict=True):
        if name != EVENT_RELEVANCE or np.abs(row).max() >= _WORTH_STORING:
            earned[name][cue] = tuple((row.round(2) + 0.0).tolist())
    return RuleWeights(dict(earned), type_pairs, dict(zip(VOTES, by_vote.round(3).tolist(), strict=True)))


def _type_pairs(corpus: Sequence[Labelled]) -> dict[str, tuple[Label, ...]]:
    """The relations that each two types have; as in the paper, one that was seen only once is an accident."""
    seen: dict[str, Counter[Label]] = defaultdict(Counter)
    for labelled in corpus:
        types = {event.id: event.type for event in labelled.events}
        for (a, b), label in labelled.relations.items():
            seen[f"{types[a]} {types[b]}"][label] += 1
            if types[a] != types[b] or MIRROR[label] != label:
                seen[f"{types[b]} {types[a]}"][MIRROR[label]] += 1
    usual = {pair: tuple(label for label in LABELS if counts[label] > 1) for pair, counts in seen.items()}
    return {pair: labels for pair, labels in usual.items() if labels}


def _answers(analysis: Analysis, labelled: Labelled) -> list[int]:
    """The right label of each candidate; -1 where an event is not in the corpus, or is taken to be unreal."""
    matches = align(labelled.events, analysis.events)
    twin = {found.id: marked.id for marked, found in matches if found.status != "unreal"}
    labels = (labelled.relations.get((twin.get(c.source, ""), twin.get(c.target, ""))) for c in analysis.candidates)
    return [LABELS.index(label) if label else -1 for label in labels]


def _features(cues: Sequence[Finding]) -> np.ndarray:
    """By cue and label, then by feature: 1 where the cue has that feature and speaks for that label."""
    features = sorted({feature for cue in cues for feature in cue.features})
    table = [
        [feature in cue.features and label in cue.labels for feature in features] for cue in cues for label in LABELS
    ]
    return np.array(table, float).reshape(len(cues) * len(LABELS), len(features))


def _regress(
    cues: sparse.csr_array, features: np.ndarray, cast: np.ndarray, offsets: np.ndarray, truth: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The weights of cues and votes, drawn towards zero, where the classifier stands. scikit-learn takes no offset."""
    cast, shares = cast.reshape(-1, len(VOTES)), truth.sum(axis=1, keepdims=True)
    vote_penalties = [_OWN_PENALTY if name.startswith("bias") else _SHARED_PENALTY for name in VOTES]
    penalties = np.array(vote_penalties + [_SHARED_PENALTY] * features.shape[1] + [_OWN_PENALTY] * len(features))
    # Steps in these units are about as steep in every direction, so few are needed.
    uses = cues.sum(axis=0).repeat(len(LABELS))
    units = (penalties + 0.2 * np.concatenate([(cast**2).sum(axis=0), uses @ features, uses])) ** -0.5

    def split(weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        by_vote, by_feature, own = np.split(weights, [len(VOTES), len(VOTES) + features.shape[1]])
        return (own + features @ by_feature).reshape(-1, len(LABELS)), by_vote

    def loss(steps: np.ndarray) -> tuple[float, np.ndarray]:
        weights = steps * units
        by_cue, by_vote = split(weights)
        logs = special.log_softmax(offsets + cues @ by_cue + (cast @ by_vote).reshape(offsets.shape), axis=1)
        errors = np.exp(logs) * shares - truth
        at_cues = (cues.T @ errors).ravel()
        gradient = np.concatenate([errors.ravel() @ cast, at_cues @ features, at_cues]) + penalties * weights
        return penalties @ weights**2 / 2 - (logs * truth).sum(), gradient * units

    # The order of a threaded sum varies with the number of cores, and the weights with it.
    with threadpool_limits(1):
        fitted = optimize.minimize(loss, np.zeros(len(penalties)), jac=True, method="L-BFGS-B", options={"ftol": 1e-7})
    return split(fitted.x * units)
