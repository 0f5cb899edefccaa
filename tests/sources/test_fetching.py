import gzip
import json
import threading
import time
from email.utils import formatdate

import pytest

from tkg.sources import Poller, Reject, SourceOptions, read

TEXT = "渡轮昨天因大雾停航，今天上午恢复运营。"
ITEM = f"<guid>urn:a</guid><description>{TEXT}</description>"


def texts(results):
    return [result.reason if isinstance(result, Reject) else result.text for result in results]


def test_a_download_follows_redirects_and_names_itself(site, rss):
    site.routes["/old"] = 301, {"Location": "/feed"}, ""
    site.routes["/feed"] = 200, {"Content-Encoding": "gzip"}, gzip.compress(rss(ITEM).encode())
    assert texts(read(f"{site.url}/old")) == [TEXT]
    assert site.requests[-1].headers["User-Agent"].startswith("tkg")


@pytest.mark.parametrize(
    ("charset", "declared", "encoding"),
    [("gb2312", None, "gbk"), ("utf-8", "gb2312", "gbk"), ("utf-8", "gb2312", "utf-8"), ("ISO-8859-1", None, "utf-8")],
)
def test_the_server_s_charset(site, rss, charset, declared, encoding):
    feed = rss(ITEM, encoding=declared).replace(' encoding="None"', "")
    site.routes["/feed"] = 200, {"Content-Type": f"text/xml; charset={charset}"}, feed.encode(encoding)
    assert texts(read(f"{site.url}/feed")) == [TEXT]


@pytest.mark.parametrize(("given", "asked"), [("ETag", "If-None-Match"), ("Last-Modified", "If-Modified-Since")])
def test_requests_are_conditional_only_on_what_was_stored(site, rss, given, asked):
    site.routes["/feed"] = lambda request: (304 if request.headers[asked] else 200, {given: "v1"}, rss(ITEM))
    with Poller(f"{site.url}/feed") as poller:
        assert texts(poller.round()) == texts(poller.round()) == [TEXT]
        for _ in range(2):
            poller.stored()
            assert texts(poller.round()) == []
    assert [request.headers[asked] for request in site.requests] == [None, None, "v1", "v1"]


def test_a_server_without_validators(site, rss):
    with Poller(f"{site.url}/feed") as poller:
        for body, expected in [
            (rss(ITEM), [TEXT]),
            (rss(ITEM), []),
            ("<html><p>系统维护中，请稍后再试。</p></html>", ["the server sent a page in place of the feed"]),
            (rss(ITEM, ITEM), [TEXT, TEXT]),
        ]:
            site.routes["/feed"] = body
            assert texts(poller.round()) == expected
            poller.stored()


def test_retries_are_bounded_and_dead_feeds_stop_no_other(site, rss):
    site.routes["/flaky"] = lambda _: rss(ITEM) if site.hits("/flaky") == 3 else (503, {}, "")
    site.routes["/dead"] = 500, {}, ""
    site.routes["/loop"] = 302, {"Location": "/loop"}, ""
    site.routes["/huge"] = 200, {"Content-Length": "50000001"}, ""
    site.routes["/cut"] = 200, {"Content-Length": "9999"}, rss(ITEM)
    site.routes["/hangs"] = site.once_released("")
    expected = {"/dead": "500", "/gone": "404", "/loop": "10 times", "/huge": "50 MB", "/cut": "connection failed"}
    results = texts(read([site.url + path for path in [*expected, "/flaky"]] + ["http://127.0.0.1:port/", "http://"]))
    for result, words in zip(results, [*expected.values(), TEXT, "valid address", "valid address"], strict=True):
        assert words in result
    assert (site.hits("/dead"), site.hits("/gone")) == (3, 1)
    assert "timed out" in texts(read(f"{site.url}/hangs", SourceOptions(timeout=0.05)))[0]


def test_a_download_that_states_no_size_is_cut_at_the_limit(site):
    site.routes["/huge"] = bytes(50_000_001)
    assert "50 MB" in texts(read(f"{site.url}/huge"))[0]


def test_a_short_retry_after_is_waited_for(site, rss):
    times = []

    def busy_at_first(_):
        times.append(time.monotonic())
        return rss(ITEM) if times[1:] else (429, {"Retry-After": "1"}, "")

    site.routes["/feed"] = busy_at_first
    assert texts(read(f"{site.url}/feed")) == [TEXT]
    assert times[1] - times[0] >= 1


@pytest.mark.parametrize("as_date", [False, True])
def test_a_long_retry_after_rests_the_feed(site, as_date):
    site.routes["/feed"] = 429, {"Retry-After": formatdate(time.time() + 600, usegmt=True) if as_date else "600"}, ""
    with Poller(f"{site.url}/feed", patience=30) as poller:
        assert "429" in texts(poller.round())[0]
        assert texts(poller.round()) == []
    assert site.hits("/feed") == 1


def test_a_slow_answer_is_left_for_a_later_round(site, rss):
    site.routes["/slow"] = site.once_released(rss(ITEM.replace(TEXT, "雾散了。")))
    site.routes["/feed"] = rss(ITEM)
    with Poller([f"{site.url}/slow", f"{site.url}/feed"], patience=0.05) as poller:
        for expected in TEXT, "雾散了。":
            assert next(filter(None, (texts(poller.round()) for _ in range(200)))) == [expected]
            poller.stored()
            site.released.set()
    assert site.hits("/slow") == 1


def test_a_stop_ends_the_wait(site):
    stop = threading.Event()
    site.routes["/feed"] = lambda request: stop.set() or site.once_released("")(request)
    assert list(read(f"{site.url}/feed", stop=stop)) == []


def test_a_password_is_sent_and_never_shown(site):
    [reject] = read(site.url.replace("//", "//reader:word@") + "/gone")
    assert reject.source == f"{site.url}/gone"
    assert site.requests[0].headers["Authorization"].startswith("Basic ")


def test_a_key_is_sent_and_reaches_no_message_and_no_id(site, caplog):
    site.routes["/feed?key=s3cret"] = "<rss><channel><item><guid>7</guid><title>雾散了</title></item></channel></rss>"
    site.routes["/a?id=7&api_key=s3cret"] = f"<html><body><p>{TEXT}</p></body></html>"
    paths = ["/feed?key=s3cret", "/a?id=7&api_key=s3cret", "/gone?access_token=s3cret", f"/gone?k={'s3cret' * 3}"]
    item, page, *rejects = results = list(read(site.url + path for path in paths))
    assert (item.id.endswith("/feed?key=***:7"), page.url) == (True, f"{site.url}/a?id=7&api_key=***")
    assert ["404" in reject.reason for reject in rejects] == [True, True]
    assert "s3cret" not in repr(results) + caplog.text


def test_retry_after_binds_the_whole_host(site, rss, tmp_path):
    site.routes.update({"/a": (429, {"Retry-After": "600"}, ""), "/b": rss(ITEM)})
    (tmp_path / "more.opml").write_text(f'<opml><outline xmlUrl="{site.url}/b"/></opml>')
    first, second = texts(read([f"{site.url}/a", tmp_path / "more.opml"]))
    assert ("429" in first, "asked for a pause" in second, site.hits("/b")) == (True, True, 0)


@pytest.mark.parametrize("status", [520, 524])
def test_a_gateway_s_errors_are_retried(site, rss, status):
    site.routes["/feed"] = lambda _: rss(ITEM) if site.hits("/feed") > 1 else (status, {}, "")
    assert texts(read(f"{site.url}/feed")) == [TEXT]


def test_a_json_feed_s_pages_and_included_lists_are_followed(site):
    for page, following in (1, 2), (2, 1):
        items = [{"id": f"urn:{page}", "content_text": f"第{page}页。"}]
        site.routes[f"/feed?page={page}"] = json.dumps({"items": items, "next_url": f"/feed?page={following}"})
    site.routes["/outer"] = '<opml><body><outline text="更多" type="include" url="/inner"/></body></opml>'
    site.routes["/inner"] = '<opml><outline xmlUrl="/feed?page=2"/><outline type="link" url="/about.html"/></opml>'
    assert texts(read(f"{site.url}/feed?page=1")) == ["第1页。", "第2页。"]
    assert texts(read(f"{site.url}/outer", SourceOptions(allow_private=True))) == ["第2页。", "第1页。"]
