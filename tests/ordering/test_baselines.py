import math
import random
from itertools import permutations, product

import pytest

from tests.ordering.stories import edges, leaning, random_story, story
from tkg.ordering import RuleWeights, resolve
from tkg.ordering.baselines import as_constraints
from tkg.ordering.rules import apply_rules
from tkg.records import LABELS, MIRROR


def labels_of(analysis):
    stated = edges(analysis)
    return [stated.get(f"{c.source} {c.target}", "UNKNOWN") for c in analysis.candidates]


def transitive(analysis, labels):
    relation = {}
    for candidate, label in zip(analysis.candidates, labels, strict=True):
        relation[candidate.source, candidate.target] = label
        relation[candidate.target, candidate.source] = MIRROR[label]
    triples = permutations([event.id for event in analysis.events], 3)
    return all(relation[a, c] == relation[a, b] for a, b, c in triples if relation[a, b] == relation[b, c] != "UNKNOWN")


def cost(analysis, labels):
    """Equation 4 of the paper."""
    return -sum(
        math.log(1e-6 + (p if label == chosen else 1 - p))
        for candidate, chosen in zip(analysis.candidates, labels, strict=True)
        for label, p in zip(LABELS, candidate.probabilities, strict=True)
    )


def broken(constraints, labels):
    return sum(label not in cases[n].labels for cases, ns in constraints for n, label in zip(ns, labels, strict=True))


def test_both_systems_find_what_brute_force_finds():
    rng = random.Random(0)
    first = random_story(rng, 4)
    allowed = [labels for labels in product(LABELS, repeat=6) if transitive(first, labels)]
    for _ in range(15):
        analysis = random_story(rng, 4)
        constraints = as_constraints(apply_rules(analysis, {})).values()
        gim, dgim = (labels_of(resolve(analysis, inference=system)) for system in ("gim", "dgim"))
        assert tuple(gim) in allowed and tuple(dgim) in allowed
        assert cost(analysis, gim) == pytest.approx(min(cost(analysis, labels) for labels in allowed), abs=0.05)
        fewest, cheapest = min((broken(constraints, labels), cost(analysis, labels)) for labels in allowed)
        assert (broken(constraints, dgim), cost(analysis, dgim)) == (fewest, pytest.approx(cheapest, abs=0.05))


def test_an_answer_cut_short_by_the_budget_is_still_transitive():
    resolved = resolve(random_story(random.Random(1), 28), inference="gim")
    assert not resolved.proven
    assert transitive(resolved, labels_of(resolved))


SURE = {"e1 e2": leaning("AFTER", 0.97)}
CONSTRAINED = {
    "time": story(
        "3日签约，5日交货。", "签约 交货", SURE, days={"3日": "2024-05-03", "5日": "2024-05-05"},
        e1={"linked_time": "t1"}, e2={"linked_time": "t2"},
    ),
    "relevance": story("签约，交货。", "签约 交货", SURE, weights=RuleWeights(type_pairs={"other other": ("BEFORE",)})),
    "tense": story("已签约，将交货。", "签约 交货", SURE, e2={"status": "future"}),
    "connective": story("签约后交货。", "签约 交货", SURE),
    "coreference": story("双方签约。签字很顺利。", "签约 签字", SURE, e2={"same_as": "e1"}),
}  # fmt: skip
REASONS = {
    "time": "“3日” (2024-05-03) is before “5日” (2024-05-05)",
    "relevance": "usual for events of these types",
    "tense": "the earlier is past, the later still to come",
    "connective": "the connective “后”",
    "coreference": "they are the same event",
}


@pytest.mark.parametrize("rule", CONSTRAINED)
def test_each_constraint_is_a_law_that_can_be_dropped(rule):
    analysis = CONSTRAINED[rule]
    [relation] = resolve(analysis, inference="dgim").relations
    assert relation.relation == ("OVERLAP" if rule == "coreference" else "BEFORE")
    assert relation.reason.split("; ")[0] == REASONS[rule]
    assert edges(resolve(analysis, inference="dgim", without=[rule])) == {"e1 e2": "AFTER"}
    assert edges(resolve(analysis, inference="gim")) == {"e1 e2": "AFTER"}


def test_tense_binds_only_within_a_sentence():
    analysis = story("已签约。将交货。", "签约 交货", SURE, e2={"status": "future"})
    assert edges(resolve(analysis, inference="dgim")) == {"e1 e2": "AFTER"}
