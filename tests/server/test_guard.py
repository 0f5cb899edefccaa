import signal
import subprocess

import pytest

from tests.running import ROOT, TKG
from tests.server.serving import refusal, serving
from tkg.server import limits
from tkg.server.guard import RateLimiter

ARTICLE = {"id": "planted", "text": "望川市发生爆炸。"}
TOKEN = {"Authorization": "Bearer sesame"}


@pytest.mark.parametrize("host", ["localhost", "LOCALHOST:8000", "127.0.0.1:1", "[::1]:8000"])
def test_a_loopback_host_is_served(server, host):
    assert server.get("/timeline", headers={"Host": host}).status_code == 200


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.example"},
        {"Host": "127.0.0.1.other.example"},
        {"Host": "localhost.other.example:8000", "Origin": "http://localhost.other.example:8000"},
        {"Host": "other.example@localhost"},
        {"Host": ""},
        {"Origin": "https://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
    ids=str,
)
def test_another_site_can_neither_read_nor_write(server, headers):
    for response in (
        server.get("/timeline", headers=headers),
        server.post("/ingest", json=ARTICLE, headers=headers),
        server.options("/ingest", headers=headers | {"Access-Control-Request-Method": "POST"}),
    ):
        assert refusal(response)[0] == 403
        assert "access-control-allow-origin" not in response.headers
    assert server.get("/documents/planted").status_code == 404


def test_another_site_may_link_to_the_page_but_not_frame_it(server):
    page = server.get("/", headers={"Sec-Fetch-Site": "cross-site"})
    assert page.status_code == 200
    assert "frame-ancestors 'none'" in page.headers["content-security-policy"]


@pytest.mark.parametrize(
    "authorization", [None, "Bearer", "Bearer sesam", "Bearer sesame2", "Basic sesame", b"Bearer \xff"]
)
def test_every_route_of_the_graph_needs_the_token(locked_server, authorization):
    headers = {"Authorization": authorization} if authorization else {}
    paths = locked_server.get("/openapi.json").json()["paths"]
    routes = [(method, path) for path, methods in paths.items() for method in methods if path != "/healthz"]
    assert len(routes) > 10
    for method, path in routes:
        assert paths[path][method]["security"]
        response = locked_server.request(method, path, headers=headers)
        assert (refusal(response)[0], response.headers["www-authenticate"]) == (401, "Bearer")


def test_mcp_needs_the_token_and_refuses_another_site(server, locked_server):
    call = {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}
    assert refusal(locked_server.post("/mcp", json=call))[0] == 401
    assert refusal(server.post("/mcp", json=call, headers={"Origin": "https://other.example"}))[0] == 403
    accepted = TOKEN | {"Accept": "application/json, text/event-stream", "Host": "news.example"}
    assert locked_server.post("/mcp", json=call, headers=accepted).json()["result"]["tools"]


def test_with_the_token_any_host_is_served_but_no_other_origin(locked_server):
    proxied = TOKEN | {"Host": "news.example", "Origin": "https://news.example"}
    assert locked_server.get("/timeline", headers=proxied).json()["items"]
    assert refusal(locked_server.get("/timeline", headers=TOKEN | {"Origin": "https://other.example"}))[0] == 403


def test_the_page_and_the_health_check_need_no_token(locked_server):
    assert {
        locked_server.get(path).status_code for path in ("/", "/page/main.js", "/page/locales/en.json", "/healthz")
    } == {200}


def test_a_large_body_is_refused_whether_or_not_it_declares_its_size(server):
    chunks = [b" " * 1_000_000] * 9
    for content in (b"".join(chunks), iter(chunks)):
        response = server.post("/analyze", content=content, headers={"Content-Type": "application/json"})
        assert refusal(response) == (413, "the body is larger than the limit of 8,000,000 bytes")


def test_the_rate_is_per_client_and_its_bucket_refills():
    limiter = RateLimiter(2)
    assert [limiter.spend("a", 0) for _ in range(3)] == [0, 0, 30]
    assert limiter.spend("b", 0) == 0
    assert [limiter.spend("a", now) for now in (15, 30, 30)] == [15, 0, 30]
    assert [limiter.spend("a", 1000) for _ in range(3)] == [0, 0, 30]


def test_past_the_rate_comes_a_429_and_a_signal_ends_the_server_cleanly(tmp_path):
    with serving(tmp_path / "tkg.db", "--rate", "2") as server:
        assert [server.get("/healthz").status_code for _ in range(2)] == [200, 200]
        response = server.get("/healthz", headers={"X-Forwarded-For": "127.0.0.2"})
        assert refusal(response) == (429, "the limit is 2 requests a minute")
        assert 1 <= int(response.headers["retry-after"]) <= 30
        server.process.send_signal(signal.SIGTERM)
        assert server.process.communicate(timeout=60) == ("", "")
        assert server.process.returncode == 0


def test_the_health_check_fails_once_the_database_is_gone(tmp_path):
    with serving(tmp_path / "tkg.db") as server:
        assert server.get("/healthz").json()["status"] == "ok"
        (tmp_path / "tkg.db").unlink()
        status, detail = refusal(server.get("/healthz"))
        assert status == 503
        assert str(tmp_path) not in detail


def test_serve_refuses_to_start_in_the_open_or_on_a_taken_port(server, tmp_path, monkeypatch):
    monkeypatch.setenv("TKG_TOKEN", "")
    for options, code, cause in [
        (["--host", "0.0.0.0"], 2, "needs a token"),
        (["--token", "两个 词"], 2, "ASCII"),
        (["--port", str(server.base_url.port)], 1, "in use"),
    ]:
        command = [*TKG, "serve", "--db", tmp_path / "tkg.db", *options]
        ended = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=60)
        assert (ended.returncode, ended.stderr.count("\n")) == (code, 1)
        assert cause in ended.stderr
    assert list(tmp_path.iterdir()) == []


def test_the_manual_states_every_route_and_limit(server):
    manual = (ROOT / "docs" / "http.md").read_text(encoding="utf-8")
    figures = [f"{value:,}" for name, value in vars(limits).items() if name.isupper()]
    assert [item for item in [*server.get("/openapi.json").json()["paths"], *figures] if item not in manual] == []
