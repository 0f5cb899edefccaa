import pytest

from tkg.errors import InputError, LimitError
from tkg.records import Document
from tkg.sources import Reject, SourceOptions, to_document
from tkg.sources.limits import LONGEST_DOCUMENT

TEXT = "渡轮昨天停航，今天上午恢复。"


def test_the_text_is_left_as_it_is():
    text = f"　{TEXT}\r\n<b>&amp;</b> "
    record = {"id": 7, "text": text, "published": "2022/4/19", "title": " 渡轮 ", "url": "https://bay.example/7"}
    assert to_document(record) == Document(
        "7", text, "2022-04-19", "渡轮", "https://bay.example/7", publisher="bay.example"
    )


def test_identity_is_the_id_else_the_link_else_the_content():
    assert to_document({"id": "a", "url": "https://bay.example/7", "text": TEXT}).id == "a"
    assert to_document({"id": "", "url": "https://bay.example/7", "text": TEXT}).id == "https://bay.example/7"
    by_content = to_document({"text": TEXT}).id
    assert to_document({"正文": f"{TEXT}\n", "链接": "查看"}, SourceOptions(published="2022-04-19")).id == by_content
    assert to_document({"text": TEXT + "另"}).id != by_content
    assert to_document({"text": TEXT, "published": "2022-04-19"}).id != by_content


def test_the_given_date_is_for_items_without_one():
    options = SourceOptions(published="2022年4月19日")
    assert to_document({"text": TEXT, "published": float("nan")}, options).published == "2022-04-19"
    assert to_document({"text": TEXT, "published": "2020-01-02"}, options).published == "2020-01-02"


def test_the_crawl_s_date_is_not_the_publication_s():
    assert to_document({"text": TEXT, "发布时间": "", "timestamp": 1650375000}).published is None


@pytest.mark.parametrize(
    ("fields", "publisher"),
    [
        ({"publisher": "海湾日报", "source": "rss"}, "海湾日报"),
        ({"來源": "海灣日報"}, "海灣日報"),
        ({"source": {"id": None, "name": "海湾日报"}}, "海湾日报"),
        ({"media": ["a.png"], "url": "https://www.bay.example/7"}, "bay.example"),
        ({"source": "-"}, None),
    ],
)
def test_the_publisher(fields, publisher):
    assert to_document({"text": TEXT, **fields}).publisher == publisher


def test_a_file_s_item_is_kept_without_its_unusable_date(load, caplog):
    documents = load("a.csv", "正文,发布时间\n" + f"{TEXT},3小时前\n" * 7)
    assert [(each.text, each.published) for each in documents] == [(TEXT, None)] * 7
    assert "a.csv:2: cannot read the publication date '3小时前'" in caplog.messages[0]
    assert "2 more items" in caplog.messages[5]


def test_a_mongodb_export():
    record = {"_id": {"$oid": "625e"}, "content": TEXT, "pub_time": {"$date": {"$numberLong": "1650375000000"}}}
    assert to_document(record) == Document("625e", TEXT, "2022-04-19T21:30")


def test_what_no_database_holds_is_replaced_in_place(caplog):
    document = to_document({"id": "a\0", "text": "渡\0轮\ud83d停航", "title": "\x1b[32m停\n航\udc00"})
    assert (document.id, document.text, document.title) == ("a", "渡\ufffd轮\ufffd停航", "停 航")
    assert "U+FFFD" in caplog.text


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ([TEXT], "not an object"),
        ({"words": TEXT}, "--text-column"),
        ({"text": " \u3000\n"}, "empty"),
        ({"text": None}, "empty"),
        ({"text": 5}, "not a string"),
        ({"text": TEXT, "id": ["a"]}, "not a string"),
        ({"text": TEXT, "id": "4.61235E+15"}, "rounded"),
        ({"text": TEXT, "published": "上周"}, "上周"),
        ({"text": TEXT.encode("gbk").decode(errors="replace")}, "garbled"),
    ],
)
def test_bad_records(record, message):
    with pytest.raises(InputError, match=message):
        to_document(record)


def test_the_longest_document():
    assert len(to_document({"text": "雨" * LONGEST_DOCUMENT}).text) >= 200_000
    with pytest.raises(LimitError, match="500,000"):
        to_document({"text": "雨" * (LONGEST_DOCUMENT + 1)})


def test_given_events():
    record = {"text": TEXT, "events": [{"start": 11, "end": 13}, {"start": 4, "end": 6, "text": "停航"}]}
    assert to_document(record).triggers is None
    assert to_document(record, SourceOptions(given_events=True)).triggers == ((4, 6), (11, 13))
    assert to_document({"text": TEXT, "events": []}, SourceOptions(given_events=True)).triggers == ()


@pytest.mark.parametrize(
    "events",
    [None, ["停航"], [{"start": "4", "end": 6}], [{"start": 4, "end": 99}], [{"start": 3, "end": 5, "text": "停航"}]],
)
def test_bad_given_events(events):
    with pytest.raises(InputError, match="event"):
        to_document({"text": TEXT, "events": events}, SourceOptions(given_events=True))


def test_a_reject_cannot_drive_the_terminal():
    assert str(Reject("a.jsonl", 3, "bad \x1b[2J\n")) == r"a.jsonl:3: bad \x1b[2J\n"
