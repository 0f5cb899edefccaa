"""The page, in a real Chromium."""

import os
import re
import shutil
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect, sync_playwright

import tkg
from tests.running import articles
from tests.server.serving import QUAKE

TEXT = "昨天，望川市发生爆炸。随后，两人受伤。今天，救援队抵达。"

expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("there is no chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture(scope="module")
def tab(browser):
    # The browser's own zone must play no part in the dates shown.
    return browser.new_page(viewport={"width": 1400, "height": 900}, timezone_id="America/Los_Angeles")


@pytest.fixture
def page(tab, server):
    """The page, freshly loaded. A test fails if a script fails, the policy is broken or another host is asked."""
    faults = []
    listeners = {
        "pageerror": lambda error: faults.append(error),
        "console": lambda message: is_harmless(message) or faults.append(message.text),
        "request": lambda request: request.url.startswith("http://127.0.0.1:") or faults.append(request.url),
    }
    for event, listener in listeners.items():
        tab.on(event, listener)
    tab.goto(str(server.base_url))
    yield tab
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert faults == []


def is_harmless(message):
    """Chromium's own advice, and its note of each 4xx answer."""
    return message.type != "error" or "the server responded with a status of 4" in message.text


def search(page, words):
    page.get_by_role("searchbox").fill(words)
    page.keyboard.press("Enter")


def visit(page, **place):
    page.goto(f"{page.url.partition('#')[0]}#{urlencode(place)}")


def bar(page, id):
    return page.locator(f'.mark[data-event="{id}"] .bar')


def test_a_story_is_listed_in_order_and_a_row_opens_its_article(page, graph):
    rows = graph.timeline(QUAKE).rows
    search(page, QUAKE)
    expect(page.locator(".row strong")).to_have_text([row.text for row in rows])
    expect(page.locator(".row > .when").first).to_contain_text("2024-02-27")
    page.locator(".row strong").last.click()
    analysis = graph.document(rows[-1].document)
    expect(page.locator("#article .text")).to_have_text(analysis.document.text)
    expect(page.locator("mark.event")).to_have_text([event.text for event in analysis.events])
    expect(page.locator("mark.time")).to_have_text([time.text for time in analysis.times])
    expect(page.locator("mark.selected")).to_have_text(rows[-1].text)
    page.reload()
    expect(page.locator(".row.selected strong")).to_have_text(rows[-1].text)
    page.go_back()
    expect(page.locator("#article")).to_be_hidden()


def test_a_question_shows_what_was_taken_and_why(page, graph):
    answer = graph.ask(f"{QUAKE}之前发生了什么")
    search(page, f"{QUAKE}之前发生了什么？")
    expect(page.locator(".subject")).to_contain_text(answer.taken[0].sentence)
    expect(page.locator(".row .reason")).to_have_text([row.reason for row in answer.rows])
    page.get_by_role("button", name="Why?").first.click()
    steps = graph.why(answer.rows[0].id, answer.taken[0].id).steps
    expect(page.locator(".evidence .verdict")).to_contain_text("is before")
    expect(page.locator(".evidence .reason")).to_have_text([step.reason for step in steps])


def test_no_match_shows_the_message_and_no_old_rows(page):
    search(page, QUAKE)
    expect(page.locator(".row").first).to_be_visible()
    search(page, "火星殖民地开幕")
    expect(page.locator("#answer-status")).to_contain_text("火星殖民地开幕")
    expect(page.locator(".row, .mark")).to_have_count(0)


def test_a_long_answer_is_shown_a_page_at_a_time(page, graph):
    graph.ingest(article | {"published": f"{1990 + n}-03-06"} for n, article in enumerate(articles(25)))
    total = len(graph.timeline(limit=100).rows)
    page.get_by_role("link", name="Browse all events").click()
    expect(page.locator(".row")).to_have_count(50)
    page.get_by_role("button", name="Show more").click()
    expect(page.locator(".row")).to_have_count(total)


def test_the_timeline_shows_uncertain_and_planned_events_and_zooms(page, graph):
    text = "去年，望川市发生爆炸。5月1日，白鹭镇发生火灾。县政府将于6月8日召开会议。"
    triggers = tuple(re.search(word, text).span() for word in ("爆炸", "火灾", "召开"))
    graph.ingest(tkg.Document("d", text, "2023-05-02", triggers=triggers))
    visit(page, doc="d")
    page.get_by_role("button", name="Show all").click()
    expect(page.locator(".row > .when")).to_have_text(["2022", "2023-05-01", "2023-06-08"])
    expect(page.locator(".mark.uncertain")).to_have_text(["爆炸"])
    expect(page.locator(".mark.planned")).to_have_text(["召开"])
    year, day = bar(page, "d#e1").bounding_box(), bar(page, "d#e2").bounding_box()
    assert year["width"] > 20 * day["width"]
    assert year["x"] + year["width"] < day["x"]

    page.mouse.move(day["x"] + day["width"] / 2, day["y"])
    page.mouse.wheel(0, -1800)
    expect(page.locator(".mark.uncertain:visible")).to_have_text(["火灾"])
    expect(page.locator("#earlier, #later")).to_have_text(["← 1 earlier", "1 later →"])
    expect(page.locator("#ticks")).to_contain_text("2023-05-01")
    zoomed, chart = bar(page, "d#e2").bounding_box(), page.locator("#chart").bounding_box()
    page.mouse.move(chart["x"] + 300, chart["y"] + 10)
    page.mouse.down()
    page.mouse.move(chart["x"] + 100, chart["y"] + 10)
    page.mouse.up()
    assert bar(page, "d#e2").bounding_box()["x"] == pytest.approx(zoomed["x"] - 200, abs=1)


def test_a_crowded_timeline_is_folded_until_a_hidden_event_is_picked(page, graph):
    words = ["爆炸", "签约", "开工", "获救", "抵达", "倒塌", "开幕", "辞职", "被捕", "上涨"]
    graph.ingest(tkg.Document(word, f"5月1日{word}。", "2023-05-02", triggers=((4, 6),)) for word in words)
    visit(page, q="2023年5月")
    expect(page.locator(".row")).to_have_count(10)
    expect(page.locator(".mark:visible")).to_have_count(8)
    expect(page.locator("#fold")).to_have_text("2 more ↓")
    page.locator(".row strong").last.click()
    expect(page.locator(".mark.selected")).to_be_visible()


def test_bounds_are_put_no_more_exactly_than_they_are_known(page):
    cases = {
        "2024-03-05 14:28": ("2024-03-05T14:28:00", "2024-03-05T14:28:59"),
        "2024-03-05 18:00–23:59": ("2024-03-05T18:00:00", "2024-03-05T23:59:59"),
        "2024-03-05 – 2024-03-07": ("2024-03-05T18:00:00", "2024-03-07T23:59:59"),
        "2024-02": ("2024-02-01T00:00:00", "2024-02-29T23:59:59"),
        "1990 – 1999": ("1990-01-01T00:00:00", "1999-12-31T23:59:59"),
        "25": ("0025-01-01T00:00:00", "0025-12-31T23:59:59"),
        "by 2024-03-06": (None, "2024-03-06T08:00:00"),
        "undated": (None, None),
    }
    script = """async (all) => {
        const { when } = await import("/page/dates.js");
        return all.map(([earliest, latest]) => when({ earliest, latest }));
    }"""
    assert page.evaluate(script, [list(bounds) for bounds in cases.values()]) == list(cases)


def test_news_text_stays_text_and_marks_count_code_points(page, graph):
    markup = '<img src=x onerror="document.title=1"><b>'
    text = f"𠮷😀{markup}。昨天，望川市发生爆炸{markup}，两人受伤。"
    id = f"https://news.example/{markup}#1"
    graph.ingest({"id": id, "title": markup, "url": "javascript:alert(1)", "published": "2023-05-02", "text": text})
    visit(page, doc=id)
    page.locator(".row strong", has_text="爆炸").click()
    expect(page.locator("#article h2")).to_have_text(markup)
    expect(page.locator("#article .text")).to_have_text(text)
    expect(page.locator("mark.time")).to_have_text(["昨天"])
    expect(page.locator("mark.selected")).to_have_text("爆炸")
    expect(page.locator("main img, #article a, #article b")).to_have_count(0)


def test_a_pasted_article_is_analysed_then_stored(page, graph):
    stored = graph.stats()["documents"]
    page.get_by_label("The article's text").fill(TEXT)
    page.get_by_label("Published").fill("someday")
    page.get_by_role("button", name="Analyse").click()
    expect(page.locator("#reader-status")).to_contain_text("someday")
    page.get_by_label("Published").fill("2023年5月2日")
    page.get_by_role("button", name="Analyse").click()
    page.locator("mark.time").first.click()
    expect(page.locator("#inspector")).to_contain_text("2023-05-01")
    expect(page.locator(".mark", has_text="爆炸")).to_be_visible()
    assert graph.stats()["documents"] == stored
    page.get_by_role("button", name="Add to the graph").click()
    expect(page.locator(".row strong").first).to_have_text("爆炸")
    expect(page.locator("#article")).not_to_contain_text("not stored")
    assert graph.stats()["documents"] == stored + 1


def test_an_edge_shows_its_reason_and_can_be_corrected_and_restored(page, graph):
    triggers = tuple(re.search(word, TEXT).span() for word in ("爆炸", "抵达"))
    graph.ingest(tkg.Document("d", TEXT, "2023-05-02", triggers=triggers))
    visit(page, doc="d", article="d", mark="e2")
    edge = page.locator('.edges [data-id="e1"]')
    expect(edge.locator(".reason")).to_have_text(graph.document("d").relations[0].reason)
    expect(edge.locator("select")).to_have_value("AFTER")
    edge.locator("select").select_option("BEFORE")
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".row strong")).to_have_text(["抵达", "爆炸"])
    assert [(c.events, c.value) for c in graph.corrections("d")] == [(("d#e2", "d#e1"), "BEFORE")]
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".row strong")).to_have_text(["爆炸", "抵达"])
    assert graph.corrections("d") == []

    page.get_by_label("The right date").fill("2023-05-04")
    page.keyboard.press("Enter")
    expect(page.locator(".row > .when").last).to_have_text("2023-05-04")


def test_the_page_asks_for_the_token_once(page, locked_server):
    page.goto(f"{locked_server.base_url}/#{urlencode({'q': QUAKE, 'article': 'qinglan-1'})}")
    page.get_by_label("Token").fill("wrong")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("refused")
    page.get_by_label("Token").fill("sesame")
    page.keyboard.press("Enter")
    expect(page.locator("#article")).to_be_visible()
    page.reload()
    expect(page.locator(".row").first).to_be_visible()


def test_a_page_of_another_origin_cannot_write(browser, server, locked_server):
    other = browser.new_page(bypass_csp=True)
    other.goto(str(locked_server.base_url))
    script = """(url) => fetch(url, {
        method: "POST", mode: "no-cors", body: JSON.stringify({ id: "planted", text: "望川市发生爆炸。" }),
    }).then(() => "answered", () => "blocked")"""
    assert other.evaluate(script, f"{server.base_url}/ingest") == "blocked"
    assert server.get("/documents/planted").status_code == 404
