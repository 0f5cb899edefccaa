import pytest

from tkg.errors import ModelError
from tkg.times import ReferenceClassifier, find_times


def test_it_survives_saving(tmp_path):
    classifier = ReferenceClassifier.load()
    classifier.save(tmp_path / "model")
    assert ReferenceClassifier.load(tmp_path / "model") == classifier


def test_a_model_without_its_own_uses_the_shipped_one(tmp_path):
    assert ReferenceClassifier.load(tmp_path) == ReferenceClassifier.load()


def test_it_decides_the_reference():
    text = "船2016年3月1日离港，次日返航。"
    time = find_times(text, "2023-06-14", classifier=ReferenceClassifier(-1.0, {}))[-1]
    assert (time.reference, time.value) == ("global", "2023-06-15")


@pytest.mark.parametrize(
    "content",
    ["", "[]", '{"format": 1}', '{"format": 2, "prior": 0, "weights": {}}',
     '{"format": 1, "prior": 0, "weights": {"a": "b"}}', '{"format": 1, "prior": NaN, "weights": {}}'],
)  # fmt: skip
def test_a_malformed_file_is_named(tmp_path, content):
    (tmp_path / "references.json").write_text(content)
    with pytest.raises(ModelError, match=r"references\.json"):
        ReferenceClassifier.load(tmp_path)
