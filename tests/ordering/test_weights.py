import pytest

from tkg.errors import ModelError
from tkg.ordering import RuleWeights


def test_weights_come_back_as_saved(tmp_path):
    weights = RuleWeights(
        {"tense": {"past future": (0.5, -1.0, 0.0, 0.25)}}, {"attack die": ("BEFORE",)}, {"temperature": 0.1}
    )
    weights.save(tmp_path)
    assert RuleWeights.load(tmp_path) == weights == RuleWeights.unpack(weights.packed)


@pytest.mark.parametrize("packed", ["?", "AAAA", RuleWeights().packed[:8]])
def test_damaged_packed_weights_are_refused(packed):
    with pytest.raises(ValueError, match="damaged"):
        RuleWeights.unpack(packed)


@pytest.mark.parametrize(
    "content",
    [
        None,
        "{",
        "[]",
        '{"cues": {}, "votes": {}}',
        '{"cues": {"tense": {"past future": [1, 2]}}, "type_pairs": {}, "votes": {}}',
        '{"cues": {}, "type_pairs": {"attack die": ["SOON"]}, "votes": {}}',
        '{"cues": {}, "type_pairs": {}, "votes": {"temperature": NaN}}',
    ],
)
def test_a_malformed_file_is_named(tmp_path, content):
    if content:
        (tmp_path / "rules.json").write_text(content)
    with pytest.raises(ModelError, match=r"rules\.json"):
        RuleWeights.load(tmp_path)
