from dataclasses import replace

import pytest

from tkg.records import Document
from tkg.sources import Arrival, identity, to_document
from tkg.sources.addresses import canonical_link

LEAD = "昨天下午，海湾市的渡轮因大雾停航，三百名旅客滞留码头。"
TEXT = LEAD + "港务局调来大巴，把旅客送往附近的旅馆。今天上午雾散，各条航线陆续恢复运营，没有人员受伤。"
EDITED = TEXT.replace("三百", "四百")
OTHER = "山城图书馆今天延长开放，读者可以借阅到晚上十点。馆方说，新的自习室下个月启用。"
LINK = "https://bay.example/news/7.html"
STORED = Document("urn:7", TEXT, "2022-04-19T10:00", "渡轮因大雾停航", LINK, publisher="海湾日报")


def arrival(origin="feed", extent="full", dated_by="publication", **fields):
    return Arrival(replace(STORED, **fields), "feed.xml", 1, origin, extent, dated_by)


def is_found(item, stored=STORED, side_by_side=()):
    reachable = item.document.id == stored.id or set(identity.search_keys(item)) & set(identity.keys(stored))
    return bool(reachable) and identity.find_article(item, [stored], set(side_by_side)) == stored


@pytest.mark.parametrize(
    "fields",
    [
        {"text": EDITED},
        {"text": EDITED, "title": "大雾致四百名旅客滞留"},
        {"text": OTHER},
        {"text": TEXT + OTHER, "published": "2022-04-20T09:00"},
        {"text": EDITED, "url": "https://bay.example/news/ferry.html"},
        {"text": "该文章已被删除。", "title": "提示信息", "published": None},
        {"id": "urn:8", "text": EDITED},
        {"id": "urn:8", "url": None},
        {"id": f"{LINK}?utm_source=rss", "url": f"{LINK}?utm_source=rss", "text": EDITED},
        {"id": f"{LINK}?unheard_of=1", "url": f"{LINK}?unheard_of=1"},
        {"id": "0123456789abcdef", "url": None, "title": None, "published": None, "origin": "record"},
        {"id": "row-3", "origin": "record"},
        {"id": "3", "url": None, "origin": "record"},
        {"text": OTHER, "title": "图书馆延长开放", "url": None, "origin": "caller"},
    ],
)
def test_one_article(fields):
    assert is_found(arrival(**fields))


@pytest.mark.parametrize(
    "fields",
    [
        {"text": OTHER, "title": "图书馆延长开放"},
        {"text": OTHER, "published": "2022-04-20T10:00"},
        {"text": OTHER, "published": "2022-04-19T11:00"},
        {"text": OTHER, "title": None},
        {"text": TEXT.replace("三百", "两千").replace("上午", "中午"), "published": "2022-05-19T10:00"},
        {"text": EDITED, "url": "https://hill.example/7.html", "publisher": "山城晚报"},
        {"id": "urn:8", "text": OTHER, "title": "图书馆延长开放"},
        {"id": "urn:8", "url": "https://hill.example/7.html", "publisher": "山城晚报"},
        {"id": "urn:8", "url": None, "publisher": "山城晚报"},
        {"id": "urn:8", "url": None, "published": "2022-04-25"},
        {"id": "row-3", "url": None, "origin": "record"},
        {"id": "row-3", "text": EDITED, "origin": "record"},
        {"id": "mine", "origin": "caller"},
    ],
)
def test_two_articles(fields):
    assert not is_found(arrival(**fields))


def test_items_side_by_side_in_a_feed_are_no_versions_of_each_other():
    for item in arrival(text=OTHER), arrival(text=EDITED, title="渡轮再度停航"):
        assert (is_found(item), is_found(item, side_by_side=[STORED.id])) == (True, False)


def test_an_article_replaces_its_caption_under_a_short_title():
    assert is_found(arrival(title="图片"), replace(STORED, title="图片", text="码头一角。"))


def test_an_article_is_found_under_the_id_that_it_was_given():
    assert is_found(arrival(text=EDITED, url=None, title=None), replace(STORED, id=identity.separate_id(STORED)))


@pytest.mark.parametrize("length", [8, 30, len(LEAD)])
def test_half_a_text_file_is_the_same_article_and_never_replaces_the_whole(length):
    half, whole = (Arrival(to_document({"text": text}), "a.txt") for text in (TEXT[:length], TEXT))
    assert is_found(whole, half.document)
    assert is_found(half, whole.document)
    assert identity.merge(whole, half.document)[0].text == identity.merge(half, whole.document)[0].text == TEXT


@pytest.mark.parametrize(
    ("fields", "warning"),
    [
        ({"text": TEXT[:-12] + "……", "extent": "summary"}, None),
        ({"text": "大雾使渡轮停航一天，旅客已得到安置。", "extent": "summary"}, None),
        ({"text": TEXT + OTHER, "extent": "stand-in"}, None),
        ({"text": "码头上的旅客。"}, "far shorter"),
        ({"text": TEXT[:-5]}, "beginning"),
        ({"text": "很抱歉，您访问的页面不存在或已被删除。请检查网址是否正确，或者返回首页浏览其他内容。"}, "notice"),
        ({"text": EDITED, "published": "2022-04-19T08:00"}, "older"),
        ({"title": None, "published": None, "url": None, "publisher": None}, None),
        ({"published": "2022-04-19"}, None),
        ({"published": "2022-06-01T10:00"}, None),
        ({"published": "2022-06-01T10:00", "dated_by": "update"}, None),
        ({"published": "2022-01-01", "dated_by": "option", "origin": "record"}, None),
        ({"url": f"{LINK}?from=timeline", "publisher": "海湾日报社会版"}, None),
    ],
)
def test_nothing_worse_replaces_what_is_stored(fields, warning):
    document, reason = identity.merge(arrival(**fields), STORED)
    assert document == STORED
    assert warning in reason if warning else reason is None


@pytest.mark.parametrize(
    "fields",
    [
        {"text": EDITED, "extent": "summary"},
        {"text": TEXT[: TEXT.index("今天")]},
        {"text": TEXT + OTHER, "title": "渡轮复航"},
        {"text": "停航。", "origin": "caller"},
        {"published": "2022-04-18T10:00"},
        {"published": "2022-04-20", "origin": "record"},
    ],
)
def test_a_true_revision_replaces_it(fields):
    assert identity.merge(item := arrival(**fields), STORED) == (item.document, None)


def test_what_was_missing_is_filled_in():
    assert identity.merge(arrival(text=LEAD, extent="summary"), Document("urn:7", TEXT)) == (STORED, None)


def test_links():
    same = ["http://www.bay.example/a/?id=7&spm=1.2#top", "https://m.bay.example/a?utm_medium=x&id=7&key=***"]
    other = ["https://bay.example/a?id=8", "https://bay.example/a?id=7#post-12", "https://bay.example/A?id=7"]
    assert len({*map(canonical_link, same)}) == 1
    assert len({*map(canonical_link, same + other)}) == 4
