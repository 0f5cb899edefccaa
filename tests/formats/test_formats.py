"""Each format is read back by a parser of its own."""

import csv
import io
import json
from dataclasses import replace
from datetime import UTC, date, datetime

import feedparser
import pytest
from icalendar import Calendar
from lxml import html
from markdown_it import MarkdownIt

from tkg.errors import UsageError
from tkg.formats import FORMATS, atom, context, render
from tkg.questions.answers import Answer, Explanation, Listing, Row, Source, Story

MARKUP = '=1+1 *粗* <img src=x> [链](x) `码` &amp; "引",;\\ \x1b[2J\n# 完'
AS_TEXT = MARKUP.replace("\x1b", " ").replace("\n", " ")


def row(number, summary, earliest, latest=None, **fields):
    ends = (earliest, "T00:00:00"), (latest or earliest, "T23:59:59")
    bounds = [day if not day or "T" in day else day + clock for day, clock in ends]
    given = {
        "published": "2024-05-14T08:00", "title": None, "url": f"https://news.example/{number}", "summary": summary,
        "cluster": f"c-{number}", "publisher": "云岚通讯社", "planned": False,
    }  # fmt: skip
    return Row(f"d{number}#e1", f"d{number}", "爆炸", summary, *bounds, 0.9, "", "accident", "past", **given | fields)


REPRINT = Source("r#e1", "r", "爆炸", "爆炸。", None, None, "2024-05-20", None, "https://b.example/(1)", "明溪都市报")
ROWS = (
    row(1, "化工厂发生爆炸", "2024-05-13T09:15:00", "2024-05-13T09:15:59", sources=(REPRINT,), articles=2),
    row(2, "救援持续三天", "2024-05-14", "2024-05-16", disagreement="one report gives 2024-05-15"),
    row(3, "马拉松开跑", "2024-06-02", state="cancelled"),
    row(4, "大桥通车", "2024-09-01", "2024-09-30", state="planned", articles=9),
    row(5, "工厂建成", None, "2024-05-13"),
    row(6, "日期不详", None),
)
ANSWER = Answer(ROWS, stories=(Story("s-1", "化工厂爆炸", None, None, None, 6),))
HOSTILE = Answer((row(1, MARKUP, "2024-05-13", url="javascript:alert(1)", publisher=MARKUP, disagreement=MARKUP),))


def test_markdown_is_a_line_a_development_with_linked_sources():
    assert render(replace(ANSWER, rows=ROWS[:3]), "markdown").splitlines() == [
        "# 化工厂爆炸",
        "",
        "- **2024-05-13 09:15** 化工厂发生爆炸 — [云岚通讯社](https://news.example/1), [明溪都市报](https://b.example/%281%29)",
        "- **2024-05-14 ~ 2024-05-16** 救援持续三天 — [云岚通讯社](https://news.example/2)\\",
        "  *one report gives 2024-05-15*",
        "- **2024-06-02** 马拉松开跑 (cancelled) — [云岚通讯社](https://news.example/3)",
    ]


def test_news_text_is_no_markdown():
    page = html.fromstring(MarkdownIt().render(render(HOSTILE, "markdown", title=MARKUP)))
    assert {element.tag for element in page.iter()} == {"div", "h1", "ul", "li", "strong", "br", "em"}
    assert page.text_content().count(AS_TEXT) == 4


def test_csv_opens_in_a_spreadsheet_and_runs_no_formula():
    text = render(Answer((*ROWS, *HOSTILE.rows)), "csv")
    assert text.startswith("\ufeffdate,")
    assert text.count("\r\n") == 8
    table = list(csv.DictReader(io.StringIO(text[1:], newline="")))
    assert [table[0][name] for name in ("date", "sources", "articles")] == ["2024-05-13", "云岚通讯社; 明溪都市报", "2"]
    assert (table[-1]["summary"], table[-1]["url"]) == (f"'{AS_TEXT}", "")


def test_timelinejs_dates_are_as_fine_as_they_are_known():
    timeline = json.loads(render(Answer((*ROWS, row(7, "筑城", "-0220-01-01"))), "timelinejs", title="爆炸"))
    assert timeline["title"] == {"text": {"headline": "爆炸"}}
    assert [(e["start_date"], e.get("end_date"), e.get("display_date")) for e in timeline["events"][:5]] == [
        ({"year": 2024, "month": 5, "day": 13, "hour": 9, "minute": 15}, None, None),
        ({"year": 2024, "month": 5, "day": 14}, {"year": 2024, "month": 5, "day": 16}, None),
        ({"year": 2024, "month": 6, "day": 2}, None, None),
        ({"year": 2024, "month": 9}, None, None),
        ({"year": 2024, "month": 5, "day": 13}, None, "~ 2024-05-13"),
    ]
    assert [event["start_date"]["year"] for event in timeline["events"][5:]] == [-220]


def test_news_text_is_no_html_in_timelinejs_or_atom():
    (slide,) = json.loads(render(HOSTILE, "timelinejs"))["events"]
    (entry,) = feedparser.parse(atom(HOSTILE.rows, title=MARKUP, id="x"), sanitize_html=False).entries
    assert html.fromstring(slide["text"]["headline"]).text == AS_TEXT
    for text in (slide["text"]["text"], entry.content[0].value):
        assert [(part.tag, part.text, len(part)) for part in html.fragments_fromstring(text)] == [("p", AS_TEXT, 0)] * 3
    assert entry.get("links", []) == []


def test_a_diary_has_whole_days_exclusive_ends_and_states():
    text = render(ANSWER, "ics", zone="Asia/Shanghai")
    events = Calendar.from_ical(text).walk("VEVENT")
    assert [(e["dtstart"].dt, e.get("dtend") and e["dtend"].dt, e["status"]) for e in events[:4]] == [
        (datetime(2024, 5, 13, 1, 15, tzinfo=UTC), None, "CONFIRMED"),
        (date(2024, 5, 14), date(2024, 5, 17), "CONFIRMED"),
        (date(2024, 6, 2), None, "CANCELLED"),
        (date(2024, 9, 1), None, "TENTATIVE"),
    ]
    assert [event["summary"] for event in events[3:]] == ["[2024-09] 大桥通车", "[~ 2024-05-13] 工厂建成"]
    assert (events[0]["uid"], events[0]["dtstamp"].dt) == ("c-1@tkg", datetime(2024, 5, 19, 16, tzinfo=UTC))
    assert max(len(line) for line in text.encode().split(b"\r\n")) <= 75


def test_news_text_is_no_calendar_property_and_an_empty_diary_is_valid():
    (event,) = Calendar.from_ical(render(HOSTILE, "ics")).subcomponents
    assert (event["summary"], event.get("url")) == (AS_TEXT, None)
    assert Calendar.from_ical(render(Answer(()), "ics")).subcomponents


def test_a_feed_is_newest_first_and_an_entry_keeps_its_id_when_its_event_moves():
    feed = feedparser.parse(atom(ROWS, title="化工厂爆炸", id="s-1", url="https://tkg.example/feed?story=s-1"))
    assert (feed.bozo, feed.version, feed.feed.updated) == (False, "atom10", "2024-05-20T00:00:00+08:00")
    assert (feed.entries[0].title, feed.entries[0].link) == (
        "2024-05-13 09:15 化工厂发生爆炸",
        "https://news.example/1",
    )
    assert len({entry.id for entry in feed.entries}) == len(ROWS)
    moved = feedparser.parse(atom([replace(ROWS[0], id="x#e2", earliest=None)], title="", id="s-1"))
    assert (moved.feed.id, moved.entries[0].id) == (feed.feed.id, feed.entries[0].id)
    assert feedparser.parse(atom((), title="空", id="s-2")).feed.updated


def test_context_is_numbered_dated_and_cited():
    answer = Answer(ROWS[2:4], taken=ROWS[:1], kind="after")
    assert render(answer, "context").splitlines() == [
        "after: 2024-05-13 09:15 化工厂发生爆炸 [云岚通讯社, d1#e1, 2 articles]",
        "1. 2024-06-02 马拉松开跑 (cancelled) [云岚通讯社, d3#e1, https://news.example/3]",
        "2. 2024-09 大桥通车 (planned) [云岚通讯社, d4#e1, https://news.example/4, 9 articles]",
    ]
    assert "A BEFORE B" in context(Explanation(ROWS[0], ROWS[1], "BEFORE", 0.9, ()))
    assert context(Listing(ANSWER.stories, more=True)) == "1. ? 化工厂爆炸 [s-1, 6 articles]\n(there are more)\n"


def test_a_short_budget_keeps_the_most_reported_rows_in_order():
    assert context(ANSWER, 150).splitlines() == [
        "1. 2024-05-13 09:15 化工厂发生爆炸 [云岚通讯社, d1#e1, 2 articles]",
        "2. 2024-09 大桥通车 (planned) [云岚通讯社, d4#e1, 9 articles]",
        "(4 more left out)",
    ]
    long = Answer((row(1, "长" * 300, "2024-05-13"), *ROWS), taken=ROWS[:1], kind="after", note="注" * 80)
    assert all(len(context(answer, budget)) <= budget for answer in (ANSWER, long) for budget in range(100, 900, 7))


@pytest.mark.parametrize("format", FORMATS)
def test_an_empty_answer_renders(format):
    assert render(Answer(()), format).endswith("\n")


@pytest.mark.parametrize(("format", "budget"), [("pdf", None), ("csv", 500), ("context", 5)])
def test_a_wrong_format_or_budget_is_refused(format, budget):
    with pytest.raises(UsageError):
        render(ANSWER, format, budget=budget)
