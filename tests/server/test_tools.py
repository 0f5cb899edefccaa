import asyncio
import subprocess

import pytest
from mcp import Client, StdioServerParameters

from tests.running import ROOT, TKG
from tests.server.serving import BLAST, QUAKE, route

CALLS = [
    ("ask", {"q": f"{QUAKE}之前发生了什么"}),
    ("before", {"q": QUAKE, "limit": 1}),
    ("after", {"q": QUAKE, "as_of": "2024-03-06"}),
    ("during", {"q": "2024年3月"}),
    ("timeline", {"from": "2024-03-10", "to": "2024-03-31"}),
    ("find", {"q": QUAKE}),
    ("search", {"q": QUAKE}),
    ("stories", {"limit": 3}),
    ("changes", {"cursor": "0", "limit": 3}),
    ("why", {"a": "qinglan-1#e1", "b": "luoxia-1#e1"}),
]


def session(server, talk, mode="auto"):
    """Runs `talk(client)` through the SDK's own client, against a command or an address."""

    async def run():
        async with Client(server, mode=mode) as client:
            return await talk(client)

    return asyncio.run(run())


def test_on_standard_input_the_tools_give_the_answers_of_the_routes(server, graph_path):
    async def talk(client):
        for name, arguments in CALLS:
            result = await client.call_tool(name, arguments)
            assert result.structured_content == server.get(f"/{name}", params=arguments).json()
            if name != "why":
                assert result.content[0].text == server.get(f"/{name}", params=arguments | {"format": "context"}).text
        event = await client.call_tool("event", {"id": "qinglan-1#e1"})
        assert event.structured_content == server.get(route("events", "qinglan-1#e1")).json()
        document = await client.call_tool("document", {"id": "qinglan-1"})
        assert document.structured_content["text"] == server.get("/documents/qinglan-1").json()["text"]
        assert document.structured_content["text"] in document.content[0].text

    session(StdioServerParameters(command=TKG[0], args=[*TKG[1:], "mcp", "--db", str(graph_path)]), talk)


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_over_http_the_tool_list_is_short_and_a_tool_keeps_to_its_budget(server, mode):
    async def talk(client):
        return (await client.list_tools()).tools, await client.call_tool("timeline", {"q": BLAST, "budget": 400})

    tools, result = session(f"{server.base_url}/mcp", talk, mode)
    assert 100 < len(result.content[0].text) <= 400
    assert {tool.name for tool in tools} == {*dict(CALLS), "event", "document"}
    assert sum(len(tool.model_dump_json(exclude_none=True)) for tool in tools) < 9000
    manual = (ROOT / "docs" / "mcp.md").read_text(encoding="utf-8")
    for tool in tools:
        assert tool.annotations.read_only_hint
        assert tool.description
        assert f"`{tool.name}`" in manual


def test_a_failure_names_its_cause_and_later_news_is_seen(server, graph):
    async def talk(client):
        for name, arguments, cause in [
            ("ask", {"q": "白鹭湾大桥什么时候倒塌"}, "nearest events"),
            ("before", {"q": QUAKE, "limit": 0}, "limit"),
            ("timeline", {"start": "2024-03-10"}, "start: unknown parameter"),
            ("document", {"id": "later"}, "later"),
            ("cypher", {}, "unknown tool"),
        ]:
            result = await client.call_tool(name, arguments)
            assert result.is_error
            assert cause in result.content[0].text
        graph.ingest({"id": "later", "published": "2023-05-02", "text": "昨天，云杉村发生山体滑坡。"})
        return await client.call_tool("find", {"q": "云杉村山体滑坡", "doc": None, "as_of": ""})

    assert session(f"{server.base_url}/mcp", talk).structured_content["items"][0]["document"] == "later"


def test_without_a_graph_it_says_so_and_makes_none(tmp_path):
    ended = subprocess.run([*TKG, "mcp", "--db", tmp_path / "tkg.db"], input="", capture_output=True, text=True)
    assert (ended.returncode, ended.stdout) == (1, "")
    assert "no tkg database" in ended.stderr
    assert list(tmp_path.iterdir()) == []
