import json
import socket
import subprocess
import sys
from dataclasses import asdict
from xml.etree import ElementTree

import jsonschema
import pytest

import tkg
from tests.running import ROOT, TKG
from tests.server.serving import BLAST, QUAKE, refusal, route
from tkg import formats


def plain(record):
    return json.loads(json.dumps(asdict(record)))


@pytest.mark.parametrize(
    ("name", "q"),
    [
        ("before", QUAKE),
        ("after", QUAKE),
        ("during", "2024年3月"),
        ("timeline", QUAKE),
        ("find", QUAKE),
        ("ask", f"{QUAKE}之后发生了什么"),
    ],
)
def test_a_route_gives_the_answer_of_the_library(server, graph, name, q):
    page, expected = server.get(f"/{name}", params={"q": q}).json(), plain(getattr(graph, name)(q))
    assert page["items"] == expected["rows"] != []
    assert (page["taken"], page["alternatives"]) == (expected["taken"], expected["alternatives"])


@pytest.mark.parametrize("name", ["search", "stories"])
def test_articles_and_stories_are_listed_as_in_the_library(server, graph, name):
    assert (
        server.get(f"/{name}", params={"q": BLAST}).json()["items"] == plain(getattr(graph, name)(BLAST))["rows"] != []
    )


def test_the_graph_describes_itself(server, graph):
    assert server.get("/stats").json() == graph.stats()
    assert server.get("/overview").json() == plain(graph.overview())


def test_no_match_comes_with_the_nearest_events(server):
    response = server.get("/ask", params={"q": "白鹭湾大桥什么时候倒塌"})
    assert response.status_code == 404
    assert any("白鹭湾大桥" in row["sentence"] for row in response.json()["suggestions"])


@pytest.mark.parametrize("format", formats.FORMATS)
def test_an_answer_comes_in_each_format(server, graph, format):
    response = server.get("/timeline", params={"q": BLAST, "format": format})
    assert response.headers["content-type"] == formats.MEDIA_TYPES[format]
    assert response.content.decode() == formats.render(graph.timeline(BLAST), format)


def test_context_keeps_to_its_budget(server):
    assert 100 < len(server.get("/ask", params={"q": BLAST, "format": "context", "budget": 300}).text) <= 300


def test_changes_follow_a_cursor_and_are_a_feed(server, graph):
    cursor = server.get("/changes").json()["cursor"]
    assert server.get("/changes", params={"cursor": cursor}).json()["items"] == []
    graph.ingest({"id": "later", "published": "2023-05-02", "text": "昨天，云杉村发生山体滑坡。"})
    changed = server.get("/changes", params={"cursor": cursor}).json()["items"]
    assert {row["document"] for row in changed} == {"later"}
    feed = ElementTree.fromstring(
        server.get("/changes", params={"story": changed[0]["story"], "format": "atom"}).content
    )
    assert "山体滑坡" in feed.findtext("{*}entry/{*}title")


def test_items_are_the_rows_of_the_command_line(server, graph_path):
    printed = subprocess.run([*TKG, "before", QUAKE, "--json", "--db", graph_path], capture_output=True, check=True)
    items = server.get("/before", params={"q": QUAKE}).json()["items"]
    assert items == [json.loads(line) for line in printed.stdout.splitlines()]


@pytest.mark.parametrize(
    ("name", "parameters", "arguments"),
    [
        ("timeline", {"doc": "luoxia-1"}, {"document": "luoxia-1"}),
        ("timeline", {"from": "2024-03-10"}, {"start": "2024-03-10"}),
        ("timeline", {"to": "2024年3月5日"}, {"end": "2024年3月5日"}),
        ("timeline", {"type": "disaster"}, {"type": "disaster"}),
        ("after", {"as_of": "2024-03-06"}, {"as_of": "2024-03-06"}),
        ("after", {"doc": "qinglan-2"}, {"document": "qinglan-2"}),
        ("after", {"all": "true"}, {"everything": True}),
        ("after", {"top": "2"}, {"top": 2}),
        ("timeline", {"publisher": "北辰财经"}, {"publisher": "北辰财经"}),
        ("timeline", {"entity": "北辰航空"}, {"entity": "北辰航空"}),
        ("timeline", {"planned": "true"}, {"planned": True}),
        ("timeline", {"newest_first": "true"}, {"newest_first": True}),
    ],
)
def test_each_option_changes_the_answer_as_it_does_in_the_library(server, graph, name, parameters, arguments):
    q = [] if name == "timeline" else [QUAKE]
    items = server.get(f"/{name}", params=parameters | ({"q": QUAKE} if q else {})).json()["items"]
    question = getattr(graph, name)
    assert items == plain(question(*q, **arguments))["rows"] != plain(question(*q))["rows"]


def test_a_blank_option_is_one_not_given(server):
    assert server.get("/timeline?q=&doc=&from=&to=&type=&as_of=&top=&detail=").json() == server.get("/timeline").json()


def test_chinese_may_be_sent_as_curl_sends_it(server):
    with socket.create_connection((server.base_url.host, server.base_url.port)) as connection:
        connection.sendall(f"GET /before?q={QUAKE} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n".encode())
        body = connection.makefile("rb").read().partition(b"\r\n\r\n")[2]
    assert json.loads(body) == server.get("/before", params={"q": QUAKE}).json()


def test_pages_join_up_to_the_whole_list(server):
    rows, offset = [], 0
    while offset is not None:
        page = server.get("/timeline", params={"q": BLAST, "limit": 4, "offset": offset}).json()
        assert 1 <= len(page["items"]) <= 4
        rows, offset = rows + page["items"], page["next_offset"]
    assert len(rows) > 8
    assert rows == server.get("/timeline", params={"q": BLAST}).json()["items"]


def test_why_gives_the_chain_of_evidence(server, graph):
    answer = graph.after(QUAKE)
    a, b = answer.taken[0].id, answer.rows[0].id
    explanation = server.get("/why", params={"a": a, "b": b}).json()
    assert explanation == plain(graph.why(a, b))
    assert explanation["relation"] == "BEFORE"


@pytest.mark.parametrize("id", ["https://news.example/a/b?c=1&d=%20#top", "新闻/第 1 篇", "/a/../b/"])
def test_any_id_can_be_looked_up(server, graph, id):
    graph.ingest({"id": id, "published": "2023-05-02", "text": "昨天，望川市发生爆炸。"})
    assert server.get(route("documents", id)).json() == tkg.to_json(graph.document(id))
    event = server.get(route("events", f"{id}#e1")).json()
    assert (event["id"], event["document"]) == (f"{id}#e1", id)


@pytest.mark.parametrize(
    ("address", "status", "cause"),
    [
        ("/before", 400, "q: Field required"),
        ("/before?q=", 400, "q:"),
        (f"/before?q={'a' * 3000}", 400, "at most"),
        ("/before?q=地震&limit=0", 400, "limit:"),
        ("/before?q=地震&limit=1001", 400, "1000"),
        ("/before?q=地震&offset=-1", 400, "offset:"),
        ("/before?q=地震&offset=many", 400, "offset:"),
        ("/before?q=地震&as_of=someday", 400, "someday"),
        ("/timeline?type=party", 400, "disaster"),
        ("/timeline?form=2024-03-10", 400, "form: unknown parameter"),
        ("/timeline?start=", 400, "start: unknown parameter"),
        ("/timeline?type=die&type=say", 400, "type: give it once"),
        ("/stats?doc=qinglan-1", 400, "doc: unknown parameter"),
        ("/documents/qinglan-1?as_of=2024", 400, "as_of: unknown parameter"),
        ("/timeline?format=atom", 400, "markdown"),
        ("/timeline?budget=500", 400, "context"),
        ("/why?a=地震", 400, "b: Field required"),
        ("/before?q=火星殖民地开幕", 404, "火星殖民地开幕"),
        ("/timeline?doc=nowhere", 404, "nowhere"),
        ("/documents/nowhere", 404, "nowhere"),
        ("/events/qinglan-1%23e999", 404, "qinglan-1#e999"),
        ("/cypher?q=MATCH (n) RETURN n", 404, "Not Found"),
        ("/docs", 404, "Not Found"),
        ("/page/%2e%2e/app.py", 404, "Not Found"),
        ("/ingest", 405, "Not Allowed"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_bad_request_gets_json_that_names_the_cause(server, address, status, cause):
    code, detail = refusal(server.get(address))
    assert code == status
    assert cause in detail


@pytest.mark.parametrize("text", ["%00", "%ff%fe", "%ed%a0%80", "%20", "%23", "'}) DETACH DELETE n //", "9" * 500])
def test_odd_text_is_never_a_failure_of_the_server(server, text):
    routes = [
        "/before?q=",
        "/ask?q=",
        "/timeline?doc=",
        "/timeline?from=",
        "/reports?id=",
        "/documents/",
        "/events/",
        "/page/",
    ]
    assert {refusal(server.get(start + text))[0] for start in routes} <= {400, 404}


def test_answers_fit_the_openapi_document(server):
    specification = server.get("/openapi.json").json()
    article = {"text": "昨天，望川市发生爆炸，两人受伤。", "published": "2023-05-02"}
    for method, path, response in [
        ("get", "/before", server.get("/before", params={"q": QUAKE})),
        ("get", "/documents/{id}", server.get("/documents/qinglan-1")),
        ("post", "/analyze", server.post("/analyze", json=article)),
        ("post", "/ingest", server.post("/ingest", json=article)),
    ]:
        schema = specification["paths"][path][method]["responses"]["200"]["content"]["application/json"]["schema"]
        jsonschema.validate(response.json(), specification | schema)
        described = specification["components"]["schemas"][schema["$ref"].rpartition("/")[2]]
        assert set(response.json()) == set(described["properties"])


def test_both_example_back_ends_give_the_same_answer(locked_server, graph_path, monkeypatch):
    monkeypatch.setenv("TKG_TOKEN", "sesame")

    def answers(question):
        return [
            subprocess.check_output([sys.executable, ROOT / "examples" / script, question, place], encoding="utf-8")
            for script, place in (("answer_library.py", graph_path), ("answer_http.py", str(locked_server.base_url)))
        ]

    library, http = answers(f"{QUAKE}之前发生了什么")
    assert library == http
    assert library.startswith("2024-03-01")
    assert "发布预警" in library
    library, http = answers("火星殖民地开幕之前发生了什么")
    assert library == http
    assert "2024" not in library
