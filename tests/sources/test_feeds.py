import json
import re

import pytest

from tkg.records import Document

LINK = "https://bay.example/ferry?day=19&lang=zh"
XML_LINK = LINK.replace("&", "&amp;")
HTML = "<p>　　渡轮<b>昨天</b>因大雾\n停航。</p><script>ad()</script><p>今天&nbsp;9时恢复。<img src=a.png></p>"
ESCAPED = HTML.replace("&", "&amp;").replace("<", "&lt;")
FERRY = Document(
    LINK, "渡轮昨天因大雾停航。\n今天 9时恢复。", "2022-04-19T21:30", "停航 & 复航", LINK, publisher="海湾日报"
)
HEAD = f"<title>停航 &amp; 复航</title><link>{XML_LINK}</link>"
DATE = "<pubDate>Tue, 19 Apr 2022 13:30:00 GMT</pubDate>"
ITEM = f"{HEAD}{DATE}<description><![CDATA[{HTML}]]></description>"


@pytest.mark.parametrize(
    "item",
    [
        ITEM,
        ITEM.replace("13:30:00 GMT", "21:30:00 CST"),
        ITEM.replace("13:30:00 GMT", "21:30:00"),
        ITEM.replace("Tue, 19 Apr 2022 13:30:00 GMT", "2022年4月19日 21:30"),
        ITEM.replace("pubDate", "dc:date"),
        ITEM.replace(XML_LINK, LINK),
        ITEM.replace("https://bay.example", ""),
        ITEM + '<media:content url="a.png"><media:description>码头上的旅客。</media:description></media:content>',
        f"{HEAD}{DATE}<description>{ESCAPED}</description>",
        f"{HEAD}{DATE}<description><![CDATA[{ESCAPED}]]></description>",
        f"{HEAD}{DATE}<description>摘要</description><content:encoded>{ESCAPED}</content:encoded>",
    ],
)
def test_rss(load, rss, item):
    assert load("feed.xml", rss(item)) == [FERRY]


def test_other_kinds_of_feed(load):
    atom = (
        '<feed xmlns="http://www.w3.org/2005/Atom"><title>海湾日报</title><entry><title>停航 &amp; 复航</title>'
        f'<link href="{XML_LINK}"/><updated>2022-05-01T00:00:00Z</updated><published>2022-04-19T13:30:00Z</published>'
        '<content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml">'
        "<p>渡轮昨天因大雾停航。</p><p>今天 9时恢复。</p></div></content></entry></feed>"
    )
    rdf = (
        '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://purl.org/rss/1.0/">'
        "<channel><title>海湾日报</title><items><rdf:Seq/></items></channel>"
        f'<item rdf:about="{XML_LINK}">{ITEM}</item></rdf:RDF>'
    )
    item = {"url": LINK, "title": FERRY.title, "content_html": HTML, "date_published": "2022-04-19T13:30:00Z"}
    json_feed = {"version": "https://jsonfeed.org/version/1.1", "title": "海湾日报", "items": [item]}
    prefixed = re.sub(r"<(/?)(?!div|p>)(?=\w)", r"<\1a:", atom)
    prefixed = prefixed.replace("feed xmlns", "feed xmlns:a")
    for saved in atom, prefixed, rdf, json.dumps(json_feed), json.dumps(json_feed, indent=2):
        assert load("feed", saved) == [FERRY]


@pytest.mark.parametrize(
    ("declared", "encoding", "text"),
    [
        ("gb2312", "gbk", "喆园码头昨天启用。"),
        ("GBK", "gb18030", "𠮷祥号昨天首航。"),
        ("Big5", "cp950", "渡輪昨天因大霧停航。"),
        ("big5", "big5hkscs", "深水埗碼頭昨天啟用。"),
        ("gb_2312-80", "gbk", "码头昨天启用。"),
        ("gb2312", "utf-8", "码头昨天启用。"),
    ],
)
def test_declared_encodings(load, rss, declared, encoding, text):
    feed = rss(f"<description>{text}</description>", encoding=declared).replace("海湾日报", "港")
    assert load("feed.xml", feed.encode(encoding))[0].text == text


def test_a_false_declaration_stores_nothing_garbled(load, rss):
    [reject] = load("feed.xml", rss(ITEM).encode("gbk"))
    assert "--encoding" in reject.reason
    assert load("feed.xml", rss(ITEM).encode("gbk"), encoding="gbk") == [FERRY]


def test_the_euro_sign_as_browsers_read_it(load, rss):
    for label, euro in ("gbk", b"\x80"), ("big5", b"\xa3\xe1"):
        feed = rss("<description>船票售5@。</description>", encoding=label).replace("海湾日报", "港")
        assert load("feed.xml", feed.encode(label).replace(b"5@", b"5" + euro))[0].text == "船票售5€。"


@pytest.mark.parametrize(
    ("title", "source", "publisher"),
    [
        ("海湾日报-社会", "", "海湾日报"),
        ("国内新闻_海湾网", "", "海湾网"),
        ("Bay-Area News", "", "Bay-Area News"),
        ("新闻搜索", '<source url="https://hill.example">山城晚报</source>', "山城晚报"),
    ],
)
def test_the_publisher(load, rss, title, source, publisher):
    assert load("feed.xml", rss(ITEM + source).replace("海湾日报", title))[0].publisher == publisher


@pytest.mark.parametrize("declared", ["utf-16", "ISO-8859-1", "utf8mb4"])
def test_a_declaration_that_says_nothing(load, rss, declared):
    assert load("feed.xml", rss(ITEM, encoding=declared)) == [FERRY]


def test_guids(load, rss):
    def identity(guid, home):
        return load("feed.xml", rss(f"<guid>{guid}</guid><description>雾散了。</description>", home=home))[0].id

    assert identity("1", "https://bay.example/") == "bay.example:1"
    assert identity("1", "http://hill.example/town") == "hill.example/town:1"
    assert identity("urn:bay:1", "https://bay.example/") == "urn:bay:1"


def test_a_headline_alone_is_the_text(load, rss):
    assert load("feed.xml", rss("<title>渡轮今天复航</title>"))[0].text == "渡轮今天复航"


def test_a_bad_item_costs_only_itself(load, rss):
    feed = rss(f"<guid>{'x' * 1_001}</guid>{ITEM}", "<description>@</description>", "<guid>x</guid>", ITEM)
    *rejects, kept = load("feed.xml", feed.encode().replace(b"@", b"\xff"))
    assert ([reject.line for reject in rejects], kept) == ([4, 6, 7], FERRY)
    assert load("rejects.jsonl", rejects[0].to_line().replace("x" * 1_001, "")) == [FERRY]


def test_half_an_item_is_not_stored(load, rss):
    feed = rss(ITEM, ITEM)
    kept, reject = load("feed.xml", feed[: feed.rindex("恢复")])
    assert (kept, reject.line, reject.reason) == (FERRY, 6, "the feed is cut short")


def test_entities_are_not_expanded(load, rss, tmp_path):
    (tmp_path / "private.txt").write_text("private")
    for entity in f'SYSTEM "{(tmp_path / "private.txt").as_uri()}"', '"&b;&b;&b;"':
        doctype = f"<!DOCTYPE rss [<!ENTITY a {entity}>]><rss"
        [reject] = load("feed.xml", rss("<description>&a;</description>").replace("<rss", doctype))
        assert "entities" in reject.reason


def test_deep_markup(load, rss):
    reject, kept = load("feed.xml", rss(f"<description><![CDATA[{'<div>' * 5_000}雾]]></description>", ITEM))
    assert ("limit of 500 levels" in reject.reason, kept) == (True, FERRY)


def test_what_is_no_feed(load):
    assert "not an RSS or Atom feed" in load("map.xml", '<?xml version="1.0"?><urlset/>')[0].reason
    assert "web page" in load("feed.xml", "<html><body><p>系统维护中，请稍后再试。</p></body></html>")[0].reason
