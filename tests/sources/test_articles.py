from dataclasses import replace

from tkg.records import Document
from tkg.sources import Poller, SourceOptions, read

TEXT = "渡轮昨天因大雾停航，三百多名旅客滞留码头。\n今天上午雾散，各条航线陆续恢复运营。"
PAGE = (
    f"<html><body><h1>渡轮复航</h1><p>2022-04-19 10:00</p><article><p>{TEXT.replace(chr(10), '</p><p>')}</p></article>"
)
FOLLOW = SourceOptions(full_text=True, allow_private=True)


def item(link):
    return f"<link>{link}</link><description>渡轮停航……</description>"


def test_only_summaries_are_followed(site, rss):
    site.routes["/feed"] = rss(item("/a"), item("/b") + "<content:encoded>雾散了。</content:encoded>")
    site.routes["/a"] = PAGE
    assert [each.text for each in read(f"{site.url}/feed")] == ["渡轮停航……", "雾散了。"]
    followed, whole = read(f"{site.url}/feed", FOLLOW)
    assert followed == Document(
        f"{site.url}/a", TEXT, "2022-04-19T10:00", "渡轮复航", f"{site.url}/a", publisher="海湾日报"
    )
    assert (whole.text, site.hits("/a"), site.hits("/b")) == ("雾散了。", 1, 0)
    assert list(read(f"{site.url}/a")) == [replace(followed, publisher=site.url.removeprefix("http://"))]


def test_a_page_about_something_else_leaves_the_summary(site, rss, caplog):
    site.routes["/feed"] = rss(item("/a"))
    site.routes["/a"] = "<html><body><p>哎呀，这里空空如也，去别处逛逛吧，还有很多好看的在等着你。</p></body></html>"
    assert [each.text for each in read(f"{site.url}/feed", FOLLOW)] == ["渡轮停航……"]
    assert "about something else" in caplog.text


def test_a_page_keeps_its_identity_wherever_it_redirects(site):
    site.routes.update({"/a": (302, {"Location": "/a?visit=81"}, ""), "/a?visit=81": PAGE})
    assert [each.id for each in read(f"{site.url}/a")] == [f"{site.url}/a"]


def test_private_links_are_not_followed_unasked(site, rss, tmp_path, caplog):
    (tmp_path / "a.html").write_text(PAGE, encoding="utf-8")
    site.routes["/feed"] = rss(item("/a"), item((tmp_path / "a.html").as_uri()))
    site.routes["/a"] = PAGE
    assert [each.text for each in read(f"{site.url}/feed", SourceOptions(full_text=True))] == ["渡轮停航……"] * 2
    assert (site.hits("/a"), caplog.text.count("--allow-private")) == (0, 2)
    assert [each.text for each in read(f"{site.url}/feed", FOLLOW)] == [TEXT, TEXT]


def test_an_article_is_fetched_until_it_is_had_and_then_no_more(site, rss):
    feed = rss(item("/a"), item("/b"), item("/gone"))
    site.routes["/feed"] = lambda request: (304 if request.headers["If-None-Match"] else 200, {"ETag": "1"}, feed)
    site.routes.update({"/a": PAGE, "/b": (503, {}, "")})
    with Poller(f"{site.url}/feed", FOLLOW) as poller:
        assert [each.extent for each in poller.arrivals()] == ["full", "stand-in", "stand-in"]
        poller.stored()
        site.routes["/b"] = PAGE
        assert [(each.id, each.text) for each in poller.round()] == [(f"{site.url}/b", TEXT)]
        poller.stored()
        assert list(poller.round()) == []
    assert (site.hits("/a"), site.hits("/gone")) == (1, 1)
