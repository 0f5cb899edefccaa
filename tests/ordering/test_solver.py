"""The solver against brute force, with consistency judged by an independent search of end points."""

import random
from functools import cache
from itertools import combinations, permutations, product

import numpy as np
import pytest

from tkg import window
from tkg.ordering import solver
from tkg.ordering.labelling import AFTER, BEFORE, MIRRORED, NO_LABEL, OVERLAP, UNKNOWN, Pairs
from tkg.ordering.solver import Solution
from tkg.pairs import window_pairs


def solve(size, scores, required, effort=1):
    """The solver, with dictionaries keyed by pair in place of its arrays."""
    scores = dict.fromkeys(required, (0, 0, 0, 0)) | scores
    pairs, wanted = Pairs(size, *np.array(list(scores)).T), np.array([required.get(p, NO_LABEL) for p in scores])
    labels, proven = solver.solve(pairs, np.array(list(scores.values())), wanted, effort)
    return Solution(dict(zip(scores, labels.tolist(), strict=True)), proven)


def total(scores, labels):
    return sum(scores[pair][label] for pair, label in labels.items())


def implied(size, labels):
    """The label that the edges force on each pair, or None if they fit no timeline."""
    ahead = [1 << (point + 1) if point % 2 == 0 else 0 for point in range(2 * size)]
    for (x, y), label in labels.items():
        for a, b, relation in (x, y, label), (y, x, MIRRORED[label]):
            if relation == BEFORE:
                ahead[2 * a + 1] |= 1 << 2 * b
            elif relation == OVERLAP:
                ahead[2 * a] |= 1 << (2 * b + 1)
    for via, point in product(range(2 * size), repeat=2):
        if ahead[point] >> via & 1:
            ahead[point] |= ahead[via]
    if any(reached >> point & 1 for point, reached in enumerate(ahead)):
        return None

    def label(a, b):
        if ahead[2 * a + 1] >> 2 * b & 1:
            return BEFORE
        if ahead[2 * b + 1] >> 2 * a & 1:
            return AFTER
        return OVERLAP if ahead[2 * a] >> (2 * b + 1) & 1 and ahead[2 * b] >> (2 * a + 1) & 1 else UNKNOWN

    return {pair: label(*pair) for pair in labels}


@cache
def lawful(size):
    """Every closed labelling that fits a timeline. Dropping an event from one leaves another."""
    if size == 1:
        return [{}]
    grown = (
        smaller | {(a, size - 1): label for a, label in enumerate(added)}
        for smaller in lawful(size - 1)
        for added in product(range(4), repeat=size - 1)
    )
    return [labels for labels in grown if implied(size, labels) == labels]


def random_scores(pairs, rng):
    return {pair: [int(1000 * rng.random() ** 3) for _ in range(4)] for pair in pairs}


@pytest.mark.parametrize(("size", "trials"), [(2, 5), (3, 40), (4, 60)])
def test_finds_what_brute_force_finds(size, trials):
    rng = random.Random(size)
    for _ in range(trials):
        scores = random_scores(combinations(range(size), 2), rng)
        labels, proven = solve(size, scores, {}, effort=10)
        assert proven
        assert implied(size, labels) == labels
        assert total(scores, labels) == max(total(scores, other) for other in lawful(size))


def test_finds_the_best_that_keeps_required_labels():
    rng = random.Random(0)
    for _ in range(50):
        scores = random_scores(combinations(range(4), 2), rng)
        required = dict(rng.sample(sorted(rng.choice(lawful(4)).items()), rng.randint(1, 4)))
        labels, proven = solve(4, scores, required, effort=10)
        allowed = [other for other in lawful(4) if required.items() <= other.items()]
        assert proven
        assert labels in allowed
        assert total(scores, labels) == max(total(scores, other) for other in allowed)


def test_a_proof_on_the_smallest_budget_is_true():
    rng = random.Random(1)
    for _ in range(30):
        scores = random_scores(combinations(range(7), 2), rng)
        quick, thorough = solve(7, scores, {}), solve(7, scores, {}, effort=100)
        assert thorough.proven
        assert total(scores, quick.labels) <= total(scores, thorough.labels)
        assert not quick.proven or total(scores, quick.labels) == total(scores, thorough.labels)


def test_best_labels_that_fit_are_kept():
    for labels in random.Random(2).sample(lawful(4), 50):
        scores = {pair: [9 * (label == other) for other in range(4)] for pair, label in labels.items()}
        assert solve(4, scores, {}) == (labels, True)


def test_transitive_labels_that_cannot_be_drawn_are_refused():
    crossed = {(0, 1): BEFORE, (2, 3): BEFORE, (1, 2): OVERLAP, (0, 3): OVERLAP, (0, 2): UNKNOWN, (1, 3): UNKNOWN}
    assert not any(crossed.get((a, b)) == crossed.get((b, c)) == BEFORE for a, b, c in permutations(range(4), 3))
    scores = {pair: [9 * (label == other) for other in range(4)] for pair, label in crossed.items()}
    labels, _ = solve(4, scores, {})
    assert labels != crossed
    assert implied(4, labels) == labels


def test_on_its_limit_it_keeps_a_consistent_answer_and_says_unproven():
    scores = random_scores(combinations(range(40), 2), random.Random(3))
    labels, proven = solve(40, scores, {})
    assert not proven
    assert implied(40, labels) == labels
    assert solve(40, scores, {}).labels == labels


def noisy_timeline(pairs, size, rng):
    """Scores like a classifier's: they favour the relations of hidden intervals, and are wrong now and then."""
    spans = [(start := rng.uniform(0, 10), start + rng.uniform(0, 2)) for _ in range(size)]
    scores = {}
    for a, b in pairs:
        scores[a, b] = [rng.randrange(500) for _ in range(4)]
        scores[a, b][BEFORE if spans[a][1] < spans[b][0] else AFTER if spans[b][1] < spans[a][0] else OVERLAP] += 380
    return scores


@pytest.mark.parametrize("size", [40, 210])
def test_a_long_article_with_many_conflicts_is_proven(size):
    scores = noisy_timeline(zip(*(ends.tolist() for ends in window_pairs(size)), strict=True), size, random.Random(5))
    labels, proven = solve(size, scores, {})
    assert proven
    assert sum(row.index(max(row)) != labels[pair] for pair, row in scores.items()) > 5
    assert implied(size, labels) == labels


@pytest.mark.parametrize("seed", range(20))
def test_chains_longer_than_any_short_cut_are_followed(seed):
    rng, ring = random.Random(seed), [(0, 1), (1, 2), (2, 3), (3, 4), (0, 4)]
    scores = {pair: [rng.randrange(600) for _ in range(4)] for pair in ring}
    for pair in ring[:4]:
        scores[pair][BEFORE] += 400
    labellings = (dict(zip(ring, labels, strict=True)) for labels in product(range(4), repeat=len(ring)))
    ranked = sorted(labellings, key=lambda labels: -total(scores, labels))
    best = next(labels for labels in ranked if implied(5, labels) == labels)
    labels, proven = solve(5, scores, {})
    assert proven and implied(5, labels) == labels
    assert total(scores, labels) == total(scores, best)


def test_a_window_of_pairs_is_consistent_as_a_whole():
    scores = random_scores(window.pairs(150), random.Random(4))
    required = {(0, 149): AFTER, (0, 70): BEFORE, (71, 149): OVERLAP}
    labels, _ = solve(150, scores, required)
    forced = implied(150, labels)
    assert required.items() <= labels.items()
    assert all(labels[pair] == label for pair, label in forced.items() if label in (BEFORE, AFTER))
