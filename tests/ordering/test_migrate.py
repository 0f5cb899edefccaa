import random
from dataclasses import replace

import numpy as np
import pytest

from tests.ordering.stories import random_story
from tkg.ordering import RuleWeights, resolve
from tkg.ordering.migrate import recover_weights
from tkg.ordering.rules import apply_rules
from tkg.ordering.votes import votes
from tkg.ordering.weights import NO_WEIGHTS, VOTES

WEIGHTS = RuleWeights(
    {"time": {"earlier day": (0.7, 0.0, 0.03, -0.02)}, "relevance": {"other other": (0.0, 0.1, 0.0, 0.0)}},
    {"other other": ("BEFORE", "AFTER")},
    dict(zip(VOTES, (0.33, 0.14, -0.13, 0.24, -0.22, -0.07, -0.22, -0.11, -0.02), strict=True)),
)


def format_1_evidence(analysis):
    """What format 1 kept for each pair: every finding with its weights, and the votes' sum to two decimals."""
    summed = np.einsum("v,vlp->pl", list(WEIGHTS.votes.values()), votes(analysis)).round(2)
    evidence = [[("transitivity", "", (), weights)] for weights in summed.tolist()]
    for rule, (cases, numbers) in apply_rules(analysis, WEIGHTS.type_pairs).items():
        for pieces, case in zip(evidence, (cases[number] for number in numbers), strict=True):
            if case.cue:
                pieces.append((rule, case.cue, case.labels, WEIGHTS.cues.get(rule, {}).get(case.cue, NO_WEIGHTS)))
    return {(c.source, c.target): pieces for c, pieces in zip(analysis.candidates, evidence, strict=True)}


@pytest.mark.parametrize("size", [2, 3, 9])
def test_recovered_weights_give_the_order_that_the_stored_evidence_gave(size):
    analysis = random_story(random.Random(size + 1), size, WEIGHTS)
    bare = replace(analysis, rule_weights="")
    recovered = replace(bare, rule_weights=recover_weights(bare, format_1_evidence(analysis)))
    for inference in "full", "dgim":
        old, new = (resolve(one, inference=inference).relations for one in (analysis, recovered))
        assert len(old) and new.labels.tolist() == old.labels.tolist()
        assert new.confidence == pytest.approx(old.confidence, abs=0.01)
