"""Weigh each ordering rule by what it earns beside the classifier, on documents that the classifier never saw."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

import numpy as np
from scipy import optimize, sparse, special

from tkg.ordering.rules import DISCOURSE_RULES, EVENT_RELEVANCE, Story
from tkg.ordering.votes import vote_features
from tkg.ordering.weights import RuleWeights, Weights
from tkg.records import LABELS, MIRROR, Analysis, Label
from tkg.training.corpus import Labelled
from tkg.training.scoring import align

_SMALLEST = 1e-4
_CUE_PENALTY = 3.0
_TYPE_PAIR_PENALTY = 30.0
_VOTE_PENALTY = 3.0
_WORTH_STORING = 0.2
"""Every pair of events has a pair of types, so those that weigh less than this are not kept as evidence."""


def fit_rules(examples: Iterable[tuple[Analysis, Labelled]]) -> RuleWeights:
    """A multinomial logistic regression over the rules' cues and the votes, added to the classifier's log-odds."""
    examples = [(analysis, labelled) for analysis, labelled in examples if analysis.candidates]
    type_pairs = _type_pairs([labelled for _, labelled in examples])
    every_type_pair = dict.fromkeys(type_pairs, LABELS)
    columns: dict[tuple[str, str], int] = {}
    cells: list[tuple[int, int]] = []
    answers: list[int] = []
    for analysis, labelled in examples:
        story = Story(analysis, every_type_pair)
        for name, rule in DISCOURSE_RULES.items():
            cells += [(len(answers) + f.position, columns.setdefault((name, f.cue), len(columns))) for f in rule(story)]
        answers += _answers(analysis, labelled)
    known = np.array(answers) >= 0
    if not known.any():
        return RuleWeights(type_pairs=type_pairs)

    cues = sparse.csr_array((np.ones(len(cells)), np.array(cells, int).reshape(-1, 2).T), (len(answers), len(columns)))
    votes = np.vstack([vote_features(analysis) for analysis, _ in examples])
    probabilities = np.array([c.probabilities for analysis, _ in examples for c in analysis.candidates])
    penalties = [_TYPE_PAIR_PENALTY if name == EVENT_RELEVANCE else _CUE_PENALTY for name, _ in columns]
    fitted = _regress(
        cues[known],
        votes[known],
        np.log(np.maximum(probabilities[known], _SMALLEST)),
        np.array(answers)[known],
        np.array(penalties + [_VOTE_PENALTY] * votes.shape[1]),
    )
    earned: dict[str, dict[str, Weights]] = defaultdict(dict)
    for (name, cue), column in columns.items():
        if name != EVENT_RELEVANCE or np.abs(fitted[column]).max() >= _WORTH_STORING:
            earned[name][cue] = _rounded(fitted[column], 2)
    return RuleWeights(dict(earned), type_pairs, tuple(_rounded(row, 4) for row in fitted[len(columns) :]))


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
    """The right label of each candidate, or -1 where an event was found that the corpus does not mark."""
    twin = {found.id: marked.id for marked, found in align(labelled.events, analysis.events)}
    labels = (labelled.relations.get((twin.get(c.source, ""), twin.get(c.target, ""))) for c in analysis.candidates)
    return [LABELS.index(label) if label else -1 for label in labels]


def _regress(
    cues: sparse.csr_array, votes: np.ndarray, offsets: np.ndarray, answers: np.ndarray, penalties: np.ndarray
) -> np.ndarray:
    """Weights drawn towards zero, where the classifier stands as it is. scikit-learn takes no offset."""
    truth = np.eye(len(LABELS))[answers]
    split = cues.shape[1]

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        weights = flat.reshape(-1, len(LABELS))
        logs = special.log_softmax(offsets + cues @ weights[:split] + votes @ weights[split:], axis=1)
        errors = np.exp(logs) - truth
        pull = penalties[:, None] * weights
        gradient = np.vstack([cues.T @ errors, votes.T @ errors]) + pull
        return (pull * weights).sum() / 2 - (logs * truth).sum(), gradient.ravel()

    start = np.zeros(len(penalties) * len(LABELS))
    return optimize.minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 150}).x.reshape(-1, 4)


def _rounded(row: np.ndarray, digits: int) -> Weights:
    before, after, overlap, unknown = (row.round(digits) + 0.0).tolist()
    return before, after, overlap, unknown
