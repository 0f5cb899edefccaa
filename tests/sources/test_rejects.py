from tkg.sources import Reject
from tkg.sources.rejects import RejectFile


def test_an_item_is_saved_once_until_the_file_is_cleared(tmp_path):
    path = tmp_path / "rejects.jsonl"
    for line in 1, 2:
        file = RejectFile(path)
        for item in {"text": ""}, "{broken", {"text": ""}, None:
            file.save(Reject("a.jsonl", line, "bad", item))
    assert path.read_text().splitlines() == ['{"text": "", "rejected": "a.jsonl:1: bad"}', "{broken"]
    path.write_text("")
    file.save(Reject("a.jsonl", 3, "bad", "{broken"))
    assert path.read_text() == "{broken\n"
