import random

from tests.ordering.stories import edges, leaning, story
from tkg.ordering import RuleWeights, attach_evidence, resolve
from tkg.training.corpus import Labelled
from tkg.training.rules import fit_rules


def example(text, triggers, probabilities, relation, **changes):
    analysis = story(text, triggers, {"e1 e2": probabilities}, **changes)
    return analysis, Labelled(analysis.document, (), analysis.events, {("e1", "e2"): relation})


def test_a_rule_earns_weight_only_where_it_knows_better_than_the_classifier():
    unsure = leaning("OVERLAP", 0.35)
    helps = [example("签约后交货。", "签约 交货", unsure, "BEFORE")] * 100
    misleads = [example("已签约，将交货。", "签约 交货", unsure, "OVERLAP", e2={"status": "future"})] * 100
    weights = fit_rules(helps + misleads)
    assert edges(resolve(attach_evidence(helps[0][0], weights))) == {"e1 e2": "BEFORE"}
    assert edges(resolve(attach_evidence(misleads[0][0], weights))) == {"e1 e2": "OVERLAP"}


def test_an_overconfident_classifier_is_calibrated():
    rng = random.Random(0)
    answers = rng.choices(["BEFORE", "AFTER", "OVERLAP", "UNKNOWN"], [7, 1, 1, 1], k=300)
    examples = [example("签约，交货。", "签约 交货", leaning("BEFORE", 0.99), answer) for answer in answers]
    [relation] = resolve(attach_evidence(examples[0][0], fit_rules(examples))).relations
    assert abs(relation.confidence - answers.count("BEFORE") / 300) < 0.05


def test_a_type_pair_keeps_the_relations_seen_more_than_once():
    types = {"e1": {"type": "attack"}, "e2": {"type": "die"}}
    seen = ["BEFORE", "BEFORE", "OVERLAP"]
    weights = fit_rules([example("袭击，身亡。", "袭击 身亡", leaning("BEFORE"), label, **types) for label in seen])
    assert weights.type_pairs == {"attack die": ("BEFORE",), "die attack": ("AFTER",)}


def test_with_no_pairs_the_rules_weigh_nothing():
    assert fit_rules([]) == RuleWeights()
