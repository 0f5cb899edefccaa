import csv
import json
import sys

import feedparser
import pytest
from icalendar import Calendar

from tkg.cli.tables import width

BLAST = "恒源化工厂爆炸"
RELEASED = {
    "id", "document", "text", "sentence", "earliest", "latest", "confidence", "reason", "type", "status", "planned",
    "published", "title", "url", "sources", "disagreement", "in_story",
}  # fmt: skip


def developments(result):
    return [line for line in result.out.splitlines() if not line.startswith(" ")]


def test_a_timeline_is_a_line_a_development(run, newsroom):
    rows = run("timeline", BLAST, "--top", "5", "--json").rows
    result = run("timeline", BLAST, "--top", "5")
    assert result.err.startswith("story: ")
    assert len(developments(result)) == len(rows) == 5
    for line, row in zip(developments(result), rows, strict=True):
        assert row.keys() >= RELEASED | {"cluster", "story", "summary", "state", "publisher", "args", "version"}
        assert line.startswith(row["earliest"][:7])
        assert line.index(row["summary"]) < line.rindex(row["publisher"]) < line.index(row["id"])
    assert run("timeline", "--story", rows[0]["story"], "--top", "5", "--newest-first", "--json").rows[-1] == rows[0]


def test_a_narrow_terminal_does_without_ids_and_padding(run, newsroom, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("COLUMNS", "60")
    lines = developments(run("timeline", BLAST))
    assert not any("#" in line for line in lines)
    assert min(map(width, lines)) < 60


def test_every_event_is_listed_paged_and_filtered(run, graph):
    rows = run("timeline", "--doc", "qinglan-1", "--json").rows
    assert len(rows) > 3
    assert {row["document"] for row in rows} == {"qinglan-1"}
    page = run("timeline", "--doc", "qinglan-1", "--json", "--limit", "2", "--offset", "1")
    assert page.rows == rows[1:3]
    assert "--offset 3" in page.err
    april = ("timeline", "--from", "2024-04-01", "--to", "2024-04-30", "--type", "build", "--detail")
    assert "开工" in [row["text"] for row in run(*april, "--json").rows]
    assert run(*april).out.split()[:3] == ["when", "event", "id"]


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        (("before", "青岚县地震"), "发布"),
        (("after", "青岚县", "地震"), "抵达"),
        (("during", "2024-03-11"), "起火"),
        (("ask", "青岚县地震之后发生了什么？"), "抵达"),
    ],
)
def test_answers_are_rows_alone(run, graph, question, expected):
    result = run(*question, "--json")
    assert result.code == 0
    assert any(expected in row["sentence"] for row in result.rows)
    assert ("taken to be" in result.err) == (question[0] != "during")
    assert len(developments(run(*question))) == len(result.rows)


def test_how_long_between_gives_the_days(run, newsroom):
    assert run("ask", f"{BLAST}和白鹭湾大桥通车相隔多久").out.endswith("229 days apart\n")


@pytest.mark.parametrize("command", ["before 火星登陆", "after qinglan-1#e99", "timeline --doc x", "reports x#e1"])
def test_what_is_not_there_gets_a_message_and_no_answer(run, graph, command):
    result = run(*command.split(), "--json")
    assert (result.code, result.out, result.err[:7]) == (1, "", "error: ")


def test_no_match_suggests_the_nearest_events(run, newsroom):
    result = run("ask", "明溪地铁爆炸是什么时候")
    assert (result.code, result.out) == (1, "")
    assert "\ndid you mean: 2024-" in result.err


def test_formats_are_printed_alone(run, newsroom):
    summaries = [row["summary"] for row in run("timeline", BLAST, "--json").rows]
    table = run("timeline", BLAST, "--format", "csv").out.splitlines()
    assert [row["summary"] for row in csv.DictReader(table)] == summaries
    assert len(json.loads(run("timeline", BLAST, "--format", "timelinejs").out)["events"]) == len(summaries)
    assert run("timeline", BLAST, "--format", "markdown").out.count("\n- **") == len(summaries)
    assert 200 < len(run("after", BLAST, "--format", "context", "--budget", "400").out) <= 400
    diary = Calendar.from_ical(run("timeline", "--planned", "--format", "ics").out).walk("VEVENT")
    assert {event["status"] for event in diary} == {"TENTATIVE"}


@pytest.mark.parametrize("wrong", ["--json --format csv", "--budget 500", "--top 3 --detail", "--type x", "--top 0"])
def test_options_that_do_not_go_together_are_refused(run, graph, wrong):
    result = run("timeline", *wrong.split())
    assert (result.code, result.out) == (2, "")


def test_find_search_stories_and_reports_lead_to_each_other(run, newsroom):
    found = run("find", BLAST, "--json").rows[0]
    assert run("find", BLAST).out.startswith(f"{found['match']:.2f}  2024-05-13")
    assert found["story"] in run("stories", BLAST).out
    assert found["id"] in run("reports", found["cluster"]).out
    hits = run("search", BLAST, "--publisher", "望川日报", "--json").rows
    assert {hit["publisher"] for hit in hits} == {"望川日报"}
    assert hits[0]["title"] in run("search", BLAST, "--publisher", "望川日报").out


def test_changes_go_on_from_a_cursor(run, newsroom):
    cursor = run("changes", "--json").rows[0]["cursor"]
    quiet = run("changes", cursor)
    assert (quiet.out, quiet.err) == ("", f"cursor: {cursor}\n")
    found = run("find", BLAST, "--json").rows[0]
    run("correct", found["id"], "--date", "2024-05-12")
    assert found["cluster"] in [
        row["cluster"] for row in run("changes", cursor, "--detail", "--limit", "500", "--json").rows
    ]
    feed = feedparser.parse(run("changes", cursor, "--story", found["story"], "--limit", "500", "--format", "atom").out)
    assert any(entry.title.startswith("2024-05-12") for entry in feed.entries)


def test_why_gives_the_evidence(run, graph, event_id):
    pair = event_id("qinglan-1", "地震"), event_id("qinglan-1", "获救")
    assert run("why", *pair, "--json").rows[0]["relation"] == "BEFORE"
    assert "A BEFORE B" in run("why", *pair).out
