import gzip
import json
import tracemalloc

import pytest

from tkg.errors import LimitError
from tkg.records import Document
from tkg.sources import Reject, parse_json, read
from tkg.sources.limits import LONGEST_LINE

RECORDS = [
    {"id": "a", "published": "2022-04-19", "text": "渡轮昨天因大雾停航，今天上午恢复运营。"},
    {"id": "b", "published": "2022-04-20T08:00", "text": "港务局今天宣布，新码头将于下月启用。\u2028旅客可提前购票。"},
]
DOCUMENTS = [Document(record["id"], record["text"], record["published"]) for record in RECORDS]
A, B = (json.dumps(record, ensure_ascii=False) for record in RECORDS)
LINES = f"{A}\n{B}\n"

SAVED = {
    "plain.jsonl": LINES,
    "windows.jsonl": f"\ufeff{A}\r\n\r\n{B}",
    "old-mac.jsonl": f"{A}\r{B}\r",
    "joined.jsonl": f"\ufeff{A}\n\ufeff{B}\n",
    "lines.json": LINES,
    "lines.txt": LINES,
    "upper.JSONL": LINES.replace('"text"', '"Text"'),
    "packed.jsonl.gz": gzip.compress(LINES.encode()),
    "two-members": gzip.compress(f"{A}\n".encode()) + gzip.compress(B.encode()),
    "gb.jsonl": LINES.encode("gb18030"),
    "powershell.jsonl": LINES.encode("utf-16"),
    "array.json": json.dumps(RECORDS),
    "array.jsonl": json.dumps(RECORDS, indent=2),
    "rows.json": f"[\n{A},\n{B}\n]",
    "one-after-another.json": "".join(json.dumps(record, indent=1) for record in RECORDS),
    "envelope.json": json.dumps({"code": 0, "data": {"list": RECORDS}}),
}


@pytest.mark.parametrize("name", SAVED)
def test_ways_of_saving(load, name):
    assert load(name, SAVED[name]) == DOCUMENTS


def test_a_bad_line_costs_only_itself(load):
    lines = [b'{"text": "cut', A.encode(), b"[1]", b'{"text": "\xff\xfe"}', b'{"text": ""}', b"[" * 9999, B.encode()]
    results = load("news.jsonl", b"\n".join(lines), encoding="utf-8")
    assert [result for result in results if isinstance(result, Document)] == DOCUMENTS
    rejects = {result.line: result.reason for result in results if isinstance(result, Reject)}
    assert list(rejects) == [1, 3, 4, 5, 6]
    assert "not valid JSON" in rejects[1]
    assert "--encoding" in rejects[4]
    assert "limit of 500 levels" in rejects[6]


def test_bytes_that_fit_no_encoding_ask_for_its_name(load):
    [reject] = load("news.jsonl", A.encode() + b'\n{"text": "\xff\xfe"}\n')
    assert (reject.line, "--encoding" in reject.reason) == (None, True)


def test_a_file_that_ends_within_a_character_keeps_its_whole_lines(load):
    kept, reject = load("news.jsonl", f'{A}\n{{"text": "渡轮'.encode()[:-1])
    assert (kept, reject.line) == (DOCUMENTS[0], 2)


@pytest.mark.parametrize("text", ["渡轮昨天停航", "😀·· 昨天"])
def test_utf8_that_passes_for_gbk_is_not_stored_garbled(load, text):
    [reject] = load("news.jsonl", f'{{"text": "{text}"}}', encoding="gbk")
    assert "--encoding utf-8" in reject.reason


def test_mended_rejects_are_read_again(load):
    rejects = load("news.jsonl", f"{A.replace('text', 'words')}\n{B[:-1]}\n")
    renamed, broken = (reject.to_line() for reject in rejects)
    assert "news.jsonl:1" in renamed
    assert load("rejects.jsonl", f"{renamed.replace('words', 'text')}\n{broken}}}\n") == DOCUMENTS


def test_an_array_names_lines_and_keeps_what_precedes_a_break(load):
    first, empty, broken = load("news.json", f'[\n{A},\n{{"text": ""}},\n{B[:-9]}')
    assert (first, empty.line, broken.line) == (DOCUMENTS[0], 3, 4)


@pytest.mark.parametrize("between", [",", ",\n", ",\n  "])
@pytest.mark.parametrize(
    "broken",
    [
        '{"text": "他说"停航"了。"}',
        '{"text": "停航了。}',
        '{"id": 1 "events": [{"text": "停航"}, {"text": "复航"}], "text": "停航后复航。"}',
        "{'text': '停航了。'}",
        '{"text": "停航了。",}',
        '{"text": "' + "雾" * 100_000 + '\\x"}',
    ],
    ids=range(6),
)
def test_a_broken_element_costs_only_itself(load, between, broken):
    first, reject, second, last = load("news.json", f"[{between[1:]}{between.join([A, broken, B, broken])}]")
    assert [first, second] == DOCUMENTS
    assert (reject.item, last.item, reject.line) == (broken, broken, 3 if "\n" in between else 1)


def test_an_element_that_is_not_closed_ends_where_the_next_begins_under_it(load):
    reject, *documents = load("news.json", f'[\n  {{\n    "text": "停航了。",\n  {A},\n  {B}\n]')
    assert (reject.line, "on line 4" in reject.reason, documents) == (2, True, DOCUMENTS)


def test_a_stray_line_costs_only_itself(load):
    above, first, within, second = load("news.json", f"// 四月\n[\n  {A},\n  // 次日\n  {B}\n]\n")
    assert [first, second] == DOCUMENTS
    assert (above.line, within.line, "found '// 次日'" in within.reason) == (1, 4, True)


def test_values_across_buffers(load):
    records = [{"id": str(n), "text": "雾" * (n * 997 % 50_000 + 1), "n": [1.5, None, True]} for n in range(30)]
    assert [each.text for each in load("news.json", json.dumps(records))] == [each["text"] for each in records]


def test_a_cut_gzip_keeps_its_whole_lines(load):
    lines = "".join(json.dumps({"id": n, "text": f"第{n}班渡轮停航。"}) + "\n" for n in range(500))
    *documents, reject = load("news.jsonl.gz", gzip.compress(lines.encode())[:-200])
    assert len(documents) > 400
    assert [document.text for document in documents] == [f"第{n}班渡轮停航。" for n in range(len(documents))]
    assert "cut short" in reject.reason


def test_limits(load):
    long, after = load("news.jsonl", f'{{"text": "{"x" * LONGEST_LINE}"}}\n{A}\n')
    assert ("limit of 8,000,000" in long.reason, after) == (True, DOCUMENTS[0])
    assert "800 times" in load("bomb.jsonl.gz", gzip.compress(b" " * 1_000_000) * 2_000)[-1].reason
    wrapped = LINES.encode()
    for _ in range(4):
        wrapped = gzip.compress(wrapped)
    assert "nested" in load("news.gz", wrapped)[0].reason
    with pytest.raises(LimitError):
        parse_json("[" * 501 + "]" * 501)


@pytest.mark.parametrize(
    ("name", "head", "row", "tail"),
    [
        ("a.jsonl", "", '{"text": "%s"}\n', ""),
        ("a.json", "[", '{"text": "%s"},', "]"),
        ("a.csv", "id,text\n", "1,%s\n", ""),
    ],
)
def test_long_files_are_streamed(tmp_path, name, head, row, tail):
    path = tmp_path / name
    path.write_text(f"\ufeff{head}{row % ('渡轮停航。' * 1_000) * 1_000}{tail}", encoding="utf-8")
    tracemalloc.start()
    count = sum(isinstance(result, Document) for result in read(path))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 1_000
    assert peak < path.stat().st_size * 0.7
