import json
from concurrent.futures import ThreadPoolExecutor

import pytest

import tkg
from tests.running import EXAMPLE, articles
from tests.server.serving import QUAKE, refusal, route, serving
from tkg.graph import connect

ARTICLE = {"id": "a/1", "published": "2023-05-02", "text": "昨天，望川市发生爆炸。随后，两人受伤。今天，救援队抵达。"}
JSON = {"Content-Type": "application/json"}


def counts(response):
    return [response.json()[name] for name in ("new", "revised", "unchanged", "failed")]


def test_analyze_gives_the_analysis_and_stores_nothing(server):
    expected = tkg.to_json(tkg.analyze(ARTICLE["text"], ARTICLE["published"], id="a/1"))
    assert server.post("/analyze", json=ARTICLE).json() == expected
    assert server.get(route("documents", "a/1")).status_code == 404


def test_an_article_is_new_then_unchanged_then_revised(server, graph):
    assert counts(server.post("/ingest", json=ARTICLE)) == [1, 0, 0, 0]
    assert counts(server.post("/ingest", json=[ARTICLE])) == [0, 0, 1, 0]
    assert counts(server.post("/ingest", json=ARTICLE | {"text": "望川市发生火灾。"})) == [0, 1, 0, 0]
    assert graph.document("a/1").document.text == "望川市发生火灾。"


def test_in_a_list_a_bad_article_costs_only_itself(server):
    response = server.post("/ingest", json=[{"text": " "}, ARTICLE, {"正文": "白鹭镇发生火灾。"}])
    assert counts(response) == [2, 0, 0, 1]
    empty, stored, undated = response.json()["items"]
    assert empty == {"id": None, "error": "the text is empty", "warning": None}
    assert stored == {"id": "a/1", "error": None, "warning": None}
    assert "publication date" in undated["warning"]
    assert server.get(route("documents", undated["id"])).json()["text"] == "白鹭镇发生火灾。"


def test_a_string_is_never_opened_as_a_source(server, tmp_path):
    path = tmp_path / "private.jsonl"
    path.write_text(json.dumps(ARTICLE))
    for body in (str(path), [str(path)], {"url": path.as_uri()}):
        assert refusal(server.post("/ingest", json=body))[0] == 400
    assert server.get(route("documents", "a/1")).status_code == 404


@pytest.mark.parametrize("path", ["/analyze", "/ingest"])
@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (b"", 400, "body"),
        (b'{"text": ', 400, "not valid JSON"),
        ('{"text": "地震"}'.encode("gbk"), 400, "utf-8"),
        (b"[" * 100_000, 400, "recursion"),
        (b'{"text": 3}', 400, "not a string"),
        (b'{"\\ud800": 1}', 400, "text"),
        (b'{"text": "x", "published": "someday"}', 400, "someday"),
        (b'{"text": "%s"}' % (b"x" * 500_001), 413, "500,000"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_body_gets_json_that_names_the_cause(server, path, body, status, cause):
    code, detail = refusal(server.post(path, content=body, headers=JSON))
    assert code == status
    assert cause in detail


def test_a_body_must_be_declared_json(server):
    assert refusal(server.post("/ingest", content=json.dumps(ARTICLE)))[0] == 415
    assert refusal(server.post("/ingest", data=ARTICLE))[0] == 415


def test_too_many_articles_are_refused(server):
    assert refusal(server.post("/ingest", json=[ARTICLE] * 1001)) == (
        413,
        "the request holds 1,001 articles; the limit is 1,000",
    )


def test_a_correction_holds_conflicts_and_can_be_undone(server):
    def document():
        return server.get(route("documents", "a/1")).json()

    def correct(a, relation, b):
        return server.post("/correct", json={"a": f"a/1#{a}", "relation": relation, "b": f"a/1#{b}"})

    server.post("/ingest", json=ARTICLE)
    original = document()
    made = [correct("e1", "after", "e2").json(), correct("e2", "AFTER", "e3").json()]
    assert {edge["relation"] for edge in document()["relations"] if edge["target"] in ("e2", "e3")} == {"AFTER"}
    conflict = correct("e1", "BEFORE", "e3")
    assert conflict.status_code == 409
    assert sorted(conflict.json()["corrections"], key=lambda one: one["id"]) == made
    assert server.get("/corrections", params={"limit": 1}).json() == {"items": made[:1], "next_offset": 1}
    for correction in made:
        assert server.delete(route("corrections", correction["id"])).json() == correction
    assert document() == original
    assert refusal(server.delete(route("corrections", made[0]["id"])))[0] == 404


def test_a_date_can_be_corrected(server):
    server.post("/ingest", json=ARTICLE)
    assert server.post("/correct", json={"event": "a/1#e1", "date": "2023年4月20日"}).json()["value"] == "2023-04-20"
    assert server.get(route("events", "a/1#e1")).json()["earliest"] == "2023-04-20T00:00:00"


def test_a_stale_or_implausible_correction_says_which_it_is(server):
    server.post("/ingest", json=ARTICLE)
    seen = {"event": "a/1#e1", "version": server.get(route("documents", "a/1")).headers["tkg-version"]}
    unlikely = server.post("/correct", json=seen | {"date": "2042-05-01", "ask_first": True})
    assert (unlikely.status_code, unlikely.json()["code"]) == (400, "implausible")
    server.post("/ingest", json=ARTICLE | {"text": f"上周，工厂停产。{ARTICLE['text']}"})
    stale = server.post("/correct", json=seen | {"date": "2023-04-20"})
    assert (stale.status_code, stale.json()["code"]) == (409, "stale")
    assert server.get("/corrections").json()["items"] == []


def test_a_retracted_article_is_deleted(server):
    server.post("/ingest", json=ARTICLE)
    assert server.delete(route("documents", "a/1")).json() == {"deleted": "a/1"}
    assert refusal(server.get(route("events", "a/1#e1")))[0] == 404
    assert refusal(server.delete(route("documents", "a/1")))[0] == 404


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ({}, 400),
        ({"event": "qinglan-1#e1"}, 400),
        ({"event": "qinglan-1#e1", "date": "2024", "a": "qinglan-1#e2"}, 400),
        ({"a": "qinglan-1#e1", "relation": "NEAR", "b": "qinglan-1#e2"}, 400),
        ({"event": "qinglan-1#e1", "date": "someday"}, 400),
        ({"kind": "rename", "event": "qinglan-1#e1"}, 400),
        ({"kind": "remove", "event": "qinglan-1#e1", "verison": "1"}, 400),
        ({"kind": "split", "events": []}, 400),
        ([], 400),
        ({"event": "nowhere#e1", "date": "2024"}, 404),
    ],
)
def test_a_bad_correction_is_refused(server, body, status):
    assert refusal(server.post("/correct", json=body))[0] == status
    assert server.get("/corrections").json()["items"] == []


def test_while_another_process_writes_a_write_is_a_503_and_questions_go_on(server, graph_path):
    def while_locked(tx):
        correction = {"event": "qinglan-1#e1", "date": "2024"}
        writes = [server.post("/ingest", json=ARTICLE), server.post("/correct", json=correction)]
        return writes, server.get("/before", params={"q": QUAKE})

    with connect(str(graph_path)) as database:
        writes, question = database.write(while_locked)
    for write in writes:
        assert refusal(write)[0] == 503
        assert int(write.headers["retry-after"]) > 0
    assert question.json()["items"]
    assert counts(server.post("/ingest", json=ARTICLE)) == [1, 0, 0, 0]


def test_writes_that_arrive_together_take_turns(server):
    with ThreadPoolExecutor(6) as pool:
        responses = list(pool.map(lambda article: server.post("/ingest", json=article), articles(6)))
    assert [counts(response) for response in responses] == [[1, 0, 0, 0]] * 6


def test_clients_get_no_error_beside_an_ingest_and_wait_for_no_write_lock(address):
    def client(number):
        statuses = set()
        while not statuses or not ingest.done():
            statuses.add(server.get(("/before", "/after", "/timeline")[number % 3], params={"q": QUAKE}).status_code)
        return statuses

    def ingest_in_batches():
        news = list(articles(6))
        return [graph.ingest(news[start : start + 2]).new for start in (0, 2, 4)]

    with serving(address) as server, tkg.open_graph(address) as graph, ThreadPoolExecutor(13) as pool:
        assert server.get("/timeline").json()["items"] == []
        graph.ingest(EXAMPLE)
        ingest = pool.submit(ingest_in_batches)
        assert list(pool.map(client, range(12))) == [{200}] * 12
        assert ingest.result() == [2, 2, 2]
        assert server.get("/documents/a5").status_code == 200

        def while_locked(tx):
            return [server.get(path, timeout=30).status_code for path in ("/healthz", "/documents/a5")]

        with connect(address) as database:
            assert database.write(while_locked) == [200, 200]
