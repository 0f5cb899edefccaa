import pytest

from tkg.sources import SourceOptions, read
from tkg.sources.addresses import is_public

ITEM = "<description>雾散了。</description>"
ALLOWED = SourceOptions(allow_private=True)


def opml(*addresses):
    outlines = "".join(f'<outline text="a > b & c" xmlUrl="{address}"/>\n' for address in addresses)
    return f'<?xml version="1.0"?>\n<opml><body><outline text="新闻">\n{outlines}</outline></body></opml>'


def test_which_numbers_are_public():
    private = (
        "127.0.0.1 10.0.0.1 172.16.0.1 192.168.0.1 169.254.0.1 100.64.0.1 0.0.0.0 224.0.0.1 ::1 :: fe80::1 fd00::1"
    )
    carried = "::ffff:10.0.0.1 ::10.0.0.1 64:ff9b::a00:1 2002:a00:1::"
    assert not any(map(is_public, [*private.split(), *carried.split()]))
    assert all(map(is_public, ["11.0.0.1", "2400::1", "64:ff9b::b00:1"]))


def test_the_user_s_own_list_may_name_any_server(site, rss, load):
    site.routes["/feed?a=1&copy=2"] = rss(ITEM)
    saved = opml(f"{site.url}/gone", f"{site.url}/feed?a=1&amp;copy=2", f"{site.url}/feed?a=1&copy=2")
    gone, document = load("feeds.opml", saved)
    assert ("404" in gone.reason, document.text) == (True, "雾散了。")


@pytest.mark.parametrize("host", ["127.0.0.1", "2130706433"])
def test_a_downloaded_list_is_kept_from_private_networks(site, rss, host):
    site.routes["/list"] = opml(f"{site.url}/list", site.url.replace("127.0.0.1", host) + "/feed")
    site.routes["/feed"] = rss(ITEM)
    [reject] = read(f"{site.url}/list")
    assert ("--allow-private" in reject.reason, site.hits("/feed")) == (True, 0)
    assert [document.text for document in read(f"{site.url}/list", ALLOWED)] == ["雾散了。"]


def test_the_connection_is_checked_as_well_as_the_name(site, rss, monkeypatch):
    monkeypatch.setattr("tkg.sources.fetching.check_host", lambda host: None)
    site.routes["/list"] = opml("/feed")
    [reject] = read(f"{site.url}/list")
    assert ("--allow-private" in reject.reason, site.hits("/feed")) == (True, 0)


def test_lists_are_kept_from_local_files(rss, load, tmp_path):
    (tmp_path / "feed.xml").write_text(rss(ITEM), encoding="utf-8")
    for address in "feed.xml", (tmp_path / "feed.xml").as_uri():
        [reject] = load("feeds.opml", opml(address))
        assert (reject.line, "--allow-private" in reject.reason) == (3, True)
        assert load("feeds.opml", opml(address), allow_private=True)[0].text == "雾散了。"


def test_redirects(site, rss, tmp_path):
    (tmp_path / "feed.xml").write_text(rss(ITEM), encoding="utf-8")
    site.routes["/to-file"] = 302, {"Location": (tmp_path / "feed.xml").as_uri()}, ""
    site.routes["/to-host"] = 302, {"Location": site.url.replace("127.0.0.1", "2130706433") + "/feed"}, ""
    site.routes["/feed"] = rss(ITEM)
    assert "no web address" in next(read(f"{site.url}/to-file", ALLOWED)).reason
    assert ("--allow-private" in next(read(f"{site.url}/to-host")).reason, site.hits("/feed")) == (True, 0)
    assert next(read(f"{site.url}/to-host", ALLOWED)).text == "雾散了。"


def test_lists_within_lists_end(site):
    for depth in range(9):
        site.routes[f"/{depth}"] = opml(f"/{depth + 1}")
    [reject] = read(f"{site.url}/0", ALLOWED)
    assert "limit of 3 levels" in reject.reason
