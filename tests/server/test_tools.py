import asyncio
import json
import subprocess

import pytest
from mcp import Client, StdioServerParameters

from tests.running import ROOT, TKG
from tests.server.serving import QUAKE, route

CALLS = [
    ("ask", {"q": f"{QUAKE}之前发生了什么"}),
    ("before", {"q": QUAKE, "limit": 1}),
    ("after", {"q": QUAKE, "as_of": "2024-03-06"}),
    ("during", {"q": "2024年3月"}),
    ("timeline", {"from": "2024-03-10", "to": "2024-03-31"}),
    ("find", {"q": QUAKE}),
    ("why", {"a": "qinglan-1#e1", "b": "luoxia-1#e1"}),
]


def session(db, talk, mode="auto"):
    """Runs `talk(client)` against a real `tkg mcp`, through the SDK's own client."""

    async def run():
        command = StdioServerParameters(command=TKG[0], args=[*TKG[1:], "mcp", "--db", str(db)])
        async with Client(command, mode=mode) as client:
            return await talk(client)

    return asyncio.run(run())


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_the_tools_give_the_answers_of_the_routes(server, graph_path, mode):
    async def talk(client):
        for name, arguments in CALLS:
            result = await client.call_tool(name, arguments)
            assert result.structured_content == server.get(f"/{name}", params=arguments).json()
            assert json.loads(result.content[0].text) == result.structured_content
        event = await client.call_tool("event", {"id": "qinglan-1#e1"})
        assert event.structured_content == server.get(route("events", "qinglan-1#e1")).json()
        document = await client.call_tool("document", {"id": "qinglan-1"})
        assert document.structured_content["text"] == server.get("/documents/qinglan-1").json()["text"]
        return (await client.list_tools()).tools

    tools = session(graph_path, talk, mode)
    assert {tool.name for tool in tools} == {*dict(CALLS), "event", "document"}
    manual = (ROOT / "docs" / "mcp.md").read_text(encoding="utf-8")
    for tool in tools:
        assert tool.annotations.read_only_hint
        assert tool.description
        assert tool.output_schema["type"] == "object"
        assert all(parameter["description"] for parameter in tool.input_schema["properties"].values())
        assert f"`{tool.name}`" in manual


def test_a_failure_names_its_cause_and_later_news_is_seen(server, graph, graph_path):
    async def talk(client):
        for name, arguments, cause in [
            ("before", {"q": "望川市爆炸"}, "望川市爆炸"),
            ("ask", {"q": "你好"}, "之前"),
            ("before", {"q": QUAKE, "limit": 0}, "limit"),
            ("document", {"id": "later"}, "later"),
        ]:
            result = await client.call_tool(name, arguments)
            assert result.is_error
            assert cause in result.content[0].text
        graph.ingest({"id": "later", "published": "2023-05-02", "text": "昨天，望川市发生爆炸。"})
        return await client.call_tool("find", {"q": "望川市爆炸"})

    assert session(graph_path, talk).structured_content["items"][0]["document"] == "later"


def test_without_a_graph_it_says_so_and_makes_none(tmp_path):
    ended = subprocess.run([*TKG, "mcp", "--db", tmp_path / "tkg.db"], input="", capture_output=True, text=True)
    assert (ended.returncode, ended.stdout) == (1, "")
    assert "no tkg database" in ended.stderr
    assert list(tmp_path.iterdir()) == []
