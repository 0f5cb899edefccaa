import gzip
import io
import json
import os
import subprocess
import sys
import threading

import pytest

from tkg.sources import Poller, Reject, read

TEXT = "渡轮昨天因大雾停航，今天上午恢复运营。\n港务局提醒旅客留意班次。"
LINE = json.dumps({"id": "a", "text": TEXT}) + "\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "utf-16"])
def test_plain_text_is_one_document(load, encoding):
    assert load("news.txt", f"{TEXT}\n".replace("\n", "\r\n").encode(encoding)) == load(
        "a.jsonl", json.dumps({"text": TEXT})
    )


def test_an_encoding_that_cannot_be_told_is_asked_for(load):
    saved = TEXT.encode("utf-16-le")
    assert "--encoding" in load("news.txt", saved)[0].reason
    assert load("news.txt", saved, encoding="utf-16-le")[0].text == TEXT


def test_undeclared_big5(load):
    text = "渡輪昨天因大霧停航，今天上午恢復營運。"
    assert load("news.txt", text.encode("big5"))[0].text == text


def test_a_few_words_of_gbk_are_never_garbled(load):
    for whole in TEXT, TEXT[20:], "渡輪昨天因大霧停航，今天上午恢復營運。":
        for text in (whole[:length] for length in range(2, 16)):
            [result] = load("news.txt", text.encode("gbk"))
            assert "--encoding" in result.reason if isinstance(result, Reject) else result.text == text


@pytest.mark.parametrize("opening", ["[快讯]", "{快讯}", "<快讯>", "正文\n", "标题：停航\n内容：", "2022\n"])
def test_text_that_begins_like_another_format(load, opening):
    assert load("news.txt", opening + TEXT)[0].text == opening + TEXT


def test_the_format_can_be_named(load):
    assert load("news.txt", LINE, format="text")[0].text == LINE.strip()


@pytest.mark.parametrize(
    ("content", "message"),
    [(b"", "empty"), (b"%PDF-1.7", "PDF"), (bytes(range(256)) * 9, "--encoding"), ("雾" * 500_001, "limit of 500,000")],
    ids=["empty", "pdf", "binary", "long"],
)
def test_what_is_no_text(load, content, message):
    assert message in load("news.txt", content)[0].reason


def test_an_empty_export_is_remarked_on(load, caplog):
    assert load("a.jsonl", "") == load("a.csv", "id,text\n") == []
    assert caplog.text.count("holds no items") == 2


def test_a_missing_file_does_not_stop_the_rest(tmp_path):
    (tmp_path / "a.jsonl").write_text(LINE)
    missing, scheme, document = read([tmp_path / "b.jsonl", "gopher://bay.example/", (tmp_path / "a.jsonl").as_uri()])
    assert str(missing) == f"{tmp_path / 'b.jsonl'}: no such file or folder"
    assert (missing.to_line(), "gopher" in scheme.reason, document.id) == (None, True, "a")


def test_a_folder(tmp_path, caplog):
    names = ["b.JSONL", "a.ndjson", "in/c.json", ".d.jsonl", "~$e.xlsx", ".git/f.txt", "photo.png"]
    for name in names:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(json.dumps({"id": name, "text": TEXT}))
    (tmp_path / "in/loop").symlink_to(tmp_path)
    os.mkfifo(tmp_path / "pipe.txt")
    assert [document.id for document in read(tmp_path)] == ["a.ndjson", "b.JSONL", "in/c.json"]
    assert "photo.png" in caplog.text


@pytest.mark.parametrize(
    "data", [LINE.encode(), gzip.compress(LINE.encode()), TEXT.encode("gbk"), f'id,正文\na,"{TEXT}"'.encode()]
)
def test_standard_input(monkeypatch, data):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
    assert [document.text for document in read("-")] == [TEXT]


def test_a_piped_line_is_given_before_the_next_arrives(monkeypatch):
    reading, writing = os.pipe()
    with os.fdopen(reading) as stdin, os.fdopen(writing, "wb", buffering=0) as pipe:
        monkeypatch.setattr(sys, "stdin", stdin)
        documents = read("-")
        for _ in range(2):
            pipe.write(LINE.encode())
            assert next(documents).id == "a"


def test_a_polled_folder_gives_what_is_new_or_not_yet_stored(tmp_path):
    (tmp_path / "a.jsonl").write_text(LINE + "broken\n")
    with Poller(tmp_path) as poller:
        assert len(list(poller.round())) == len(list(poller.round())) == 2
        poller.stored()
        assert list(poller.round()) == []
        poller.stored()
        (tmp_path / "b.txt").write_text(TEXT, encoding="utf-8")
        assert [document.text for document in poller.round()] == [TEXT]
        poller.stored()
        (tmp_path / "a.jsonl").write_text(LINE * 3)
        assert len(list(poller.round())) == 3


def test_a_source_that_was_stopped_halfway_is_read_again(tmp_path):
    (tmp_path / "a.jsonl").write_text(LINE * 3)
    stop = threading.Event()
    with Poller(tmp_path, stop=stop) as poller:
        assert len([stop.set() for _ in poller.round()]) == 1
        poller.stored()
        stop.clear()
        assert len(list(poller.round())) == 3


def test_json_lines_load_no_other_format_s_library(tmp_path):
    (tmp_path / "a.jsonl").write_text(LINE)
    code = "import sys, tkg.sources; list(tkg.sources.read(sys.argv[1])); print(*sys.modules)"
    run = subprocess.run([sys.executable, "-c", code, tmp_path], capture_output=True, text=True, check=True)
    assert not {"feedparser", "trafilatura", "httpx", "openpyxl", "lxml"} & set(run.stdout.split())
