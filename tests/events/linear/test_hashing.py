import numpy as np

from tkg.events.linear.hashing import ABSENT, Templates, bag
from tkg.events.linear.scorer import Linear


def test_a_key_depends_on_the_template_and_on_each_of_its_atoms():
    keys = Templates("a b a+b")({"a": np.array([1, 1, 2]), "b": np.array([1, 2, 1])}).keys
    assert keys[0, 0] == keys[1, 0] != keys[0, 1]
    assert len(set(keys[:, 2])) == 3


def test_a_bag_ignores_order_and_keeps_empty_places_empty():
    keys = bag("near", np.array([[5, 6, ABSENT], [ABSENT, 6, 5]])).keys
    assert sorted(keys[0]) == sorted(keys[1])
    assert keys[0, 2] == ABSENT


def test_linear_scores_are_the_sum_of_the_known_keys_weights():
    chance = np.random.default_rng(0)
    crowded = np.arange(1000, 1020)
    known = np.unique([*chance.integers(1, 2**32, 500), *crowded, 2**32 - 1]).astype(np.uint32)
    weights = chance.normal(size=(len(known), 3)).astype(np.float32)
    keys = chance.choice([*known, *chance.integers(0, 2**32, 200), 0, 1020], (300, 8)).astype(np.uint32)
    table = dict(zip(known.tolist(), weights, strict=True))
    expected = [sum((table.get(key, 0) for key in row), np.ones(3)) for row in keys.tolist()]
    assert np.allclose(Linear(known, weights, np.ones(3, np.float32))(keys), expected, atol=1e-4)
