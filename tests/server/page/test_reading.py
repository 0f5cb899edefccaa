import csv
import re
from xml.etree import ElementTree

from playwright.sync_api import expect

from tests.server.page.browsing import line, lines, mark, press, search, settle, visit
from tests.server.serving import BLAST, QUAKE, serving


def summaries(answer):
    return [row.summary for row in answer.rows]


def test_the_front_page_shows_the_graph_and_its_questions_have_answers(page, graph):
    overview = graph.overview()
    visit(page)
    expect(page.locator("h1")).to_have_text("2024年3月6日至2025年6月18日")
    expect(page.locator(".story h3")).to_have_text([story.title for story in overview.stories])
    expect(page.locator(".story").first.locator("li").first).to_be_visible()
    expect(page.locator("aside")).to_contain_text("海角時報")
    expect(page.locator("aside")).to_contain_text("地铁2号线")
    assert overview.questions
    for question in overview.questions:
        page.get_by_role("link", name=question, exact=True).click()
        expect(page.locator("h1")).to_have_text(question)
        expect(lines(page).first).to_be_visible()
        page.go_back()


def test_an_empty_graph_says_how_to_load_news(new_tab, tmp_path):
    with serving(tmp_path / "tkg.db") as empty:
        page = new_tab(empty)
        visit(page)
        expect(page.locator("main")).to_contain_text("tkg ingest")


def test_a_story_is_a_timeline_whose_lines_open_to_their_reports(page, graph):
    answer = graph.timeline(BLAST)
    visit(page)
    search(page, f"{BLAST}的经过")
    expect(lines(page)).to_have_text(summaries(answer))
    blast = max(answer.rows, key=lambda row: row.articles)
    expect(page.locator(".day", has=line(page, blast)).locator(".date")).to_contain_text("5月13日")
    line(page, blast).click()
    page.get_by_role("button", name="显示全部").click()
    expect(page.locator(".report")).to_have_count(blast.articles)
    page.locator(".report", has_text="海角時報").first.click()
    expect(page.locator("#article")).to_contain_text("巨響震碎了一公里外的窗戶")
    report = next(report for report in graph.reports(blast.cluster).rows if report.publisher == "海角時報")
    expect(page.locator("#article .told")).to_contain_text(graph.event(report.id).text)
    press(page, "提要")
    expect(lines(page)).to_have_text(summaries(graph.timeline(BLAST, top=8)))


def test_a_when_gets_its_date_and_another_reading_keeps_the_question(page, graph):
    question = "白鹭湾大桥什么时候通车"
    visit(page, q=question)
    expect(page.locator(".verdict .large")).to_contain_text("2024年12月28日")
    expect(page.locator(".verdict .disagreement")).to_contain_text("原定2024年10月1日")
    page.locator(".block", has_text="你问的也可能是").get_by_role("link").first.click()
    expect(page.locator(".verdict")).to_contain_text(graph.ask(question).alternatives[0].summary)
    expect(page.get_by_role("searchbox")).to_have_value(question)


def test_other_kinds_of_question_and_no_match(page, graph):
    visit(page, q="白鹭湾大桥合龙和白鹭湾大桥通车相隔多少天")
    expect(page.locator(".verdict .large")).to_have_text("相隔 194 天")
    search(page, "北辰航空")
    expect(lines(page)).to_have_text(summaries(graph.ask("北辰航空")))
    search(page, "白鹭湾大桥什么时候倒塌")
    expect(page.locator(".notice")).to_contain_text("没有与")
    expect(page.locator(".block", has_text="最接近的事件")).to_contain_text("大桥")
    expect(lines(page)).to_have_count(0)


def test_the_address_holds_the_whole_view(page, new_tab, server, graph):
    visit(page, q=BLAST)
    bars = page.locator(".bar").count()
    box = page.locator(".plot").bounding_box()
    page.mouse.move(box["x"] + 1, box["y"] + 20)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] * 0.2, box["y"] + 20, steps=3)
    page.mouse.up()
    expect(page.locator(".chip")).to_be_visible()
    period = dict(zip(("start", "end"), re.search(r"from=([\d-]+)&to=([\d-]+)", page.url).groups(), strict=True))
    expect(lines(page)).to_have_text(summaries(graph.timeline(BLAST, **period)))
    expect(page.locator(".bar")).to_have_count(bars)
    press(page, "放大这一时段")
    press(page, "全部")
    expect(lines(page)).to_have_count(len(graph.timeline(BLAST, detail=True, limit=100, **period).rows))
    page.locator(".line").nth(2).click()
    mark(page, "爆炸").click()
    expect(page.locator(".inspector")).to_be_visible()
    settle(page)
    shown = page.locator("main").inner_text()

    colleague = new_tab(server)
    colleague.goto(page.url)
    settle(colleague)
    assert colleague.locator("main").inner_text() == shown
    page.get_by_role("link", name="此前", exact=True).click()
    expect(page.locator("h1")).to_contain_text("此前")
    page.go_back()
    expect(page.locator(".inspector")).to_be_visible()
    assert page.locator("main").inner_text() == shown
    page.go_forward()
    expect(page.locator("h1")).to_contain_text("此前")
    search(page, QUAKE)
    expect(lines(page)).to_have_text(summaries(graph.timeline(QUAKE)))


def test_a_timeline_can_be_copied_downloaded_and_subscribed_to(new_tab, server, graph):
    page = new_tab(server, permissions=["clipboard-read", "clipboard-write"])
    expected = summaries(graph.timeline(BLAST, top=8))
    visit(page, q=BLAST, top=8)
    press(page, "导出")
    press(page, "复制")
    expect(page.get_by_role("dialog")).to_contain_text("已复制")
    assert page.evaluate("navigator.clipboard.readText()") == server.get(f"/ask?q={BLAST}&top=8&format=markdown").text
    page.get_by_label("格式").select_option("csv")
    with page.expect_download() as download:
        press(page, "下载")
    assert download.value.path().read_bytes() == server.get(f"/ask?q={BLAST}&top=8&format=csv").content
    with download.value.path().open(encoding="utf-8-sig") as file:
        assert [row["summary"] for row in csv.DictReader(file)] == expected
    feed = server.get(page.get_by_role("textbox", name="Atom").input_value())
    assert ElementTree.fromstring(feed.content).findall("{*}entry")


def test_a_long_list_is_shown_a_page_at_a_time(page):
    visit(page, **{"from": "2020-01-01", "top": "all"})
    expect(lines(page)).to_have_count(100)
    press(page, "显示更多")
    expect(lines(page).nth(100)).to_be_visible()


def test_the_language_is_the_browsers_until_it_is_switched(new_tab, server):
    page = new_tab(server, locale="zh-TW")
    visit(page, q="白鹭湾大桥什么时候通车")
    expect(page.get_by_role("search")).to_contain_text("搜尋")
    expect(page.locator(".verdict")).to_contain_text("篇報導")
    page.get_by_label("Language").select_option("en")
    expect(page.locator(".verdict .large")).to_contain_text("28 Dec 2024")
    expect(page.locator(".verdict .disagreement")).to_contain_text("planned for 1 Oct 2024")


def test_no_reason_of_the_example_news_is_left_in_english(page, graph):
    rows = graph.timeline(detail=True, limit=1000).rows + graph.before(BLAST).rows + graph.after(BLAST).rows
    messages = {text for row in rows for text in (row.reason, row.disagreement) if text}
    for id in {row.document for row in rows}:
        messages |= {relation.reason for relation in graph.document(id).relations}
    visit(page)
    script = """async (all) => {
        const { translated } = await import("/page/messages.js");
        return all.flatMap((one) => [translated(one), translated(one, "earlier"), translated(one, "later")]);
    }"""
    assert len(messages) > 100
    assert [text for text in page.evaluate(script, sorted(messages)) if re.search(r"[A-Za-z]|\d-\d\d", text)] == []


def test_bounds_are_put_no_more_exactly_than_they_are_known(page):
    cases = {
        ("2024-03-05T14:28:00", "2024-03-05T14:28:59"): "2024年3月5日 14:28",
        ("2024-03-05T17:00:00", "2024-03-05T23:59:59"): "2024年3月5日",
        ("2024-02-01T00:00:00", "2024-02-29T23:59:59"): "2024年2月",
        ("2023-01-01T00:00:00", "2024-12-31T23:59:59"): "2023年至2024年",
        ("2024-03-05T00:00:00", "2024-04-02T23:59:59"): "2024年3月5日至4月2日",
        ("-0220-01-01T00:00:00", "-0220-12-31T23:59:59"): "公元前221年",
        (None, "2024-03-05T08:00:00"): "不晚于2024年3月5日",
        (None, None): "日期不详",
    }
    visit(page)
    script = """async (all) => {
        const { when } = await import("/page/dates.js");
        return all.map(([earliest, latest]) => when({ earliest, latest }));
    }"""
    assert page.evaluate(script, [list(bounds) for bounds in cases]) == list(cases.values())


def test_news_text_stays_text_and_marks_count_code_points(page, graph):
    markup = "<img src=x onerror=alert(1)>"
    text = f"𠮷😀{markup}\n昨天，云杉村发生火灾。"
    graph.ingest({"id": "a#1", "title": markup, "publisher": markup, "url": "javascript:alert(1)", "text": text})
    visit(page, article="a#1")
    expect(page.locator("h1")).to_have_text(markup)
    expect(page.locator(".text > p")).to_have_text(text.split("\n"))
    expect(page.locator(".text .event").last).to_have_text("火灾")
    expect(page.locator("main img, main a[target]")).to_have_count(0)


def test_a_pasted_article_with_no_events_is_found_by_its_title(page):
    visit(page, view="paste")
    page.get_by_label("标题").fill("云杉村的春天")
    page.get_by_label("正文").fill("山很高，水很清。")
    page.get_by_label("刊发时间").fill("某天")
    press(page, "只分析，不收录")
    expect(page.get_by_role("alert")).to_contain_text("无法识别刊发时间")
    page.get_by_label("刊发时间").fill("2023-05-02")
    press(page, "只分析，不收录")
    expect(page.locator("#article")).to_contain_text("未收录")
    press(page, "收录")
    expect(page.locator("h1")).to_have_text("云杉村的春天")
    search(page, "云杉村的春天")
    page.get_by_role("link", name="云杉村的春天").click()
    expect(page.locator("#article")).to_contain_text("山很高")


def test_the_page_asks_for_the_token_once(new_tab, locked_server):
    page = new_tab(locked_server)
    page.goto(f"/#q={QUAKE}")
    for token in ("wrong", "sesame"):
        page.get_by_role("textbox", name="口令").fill(token)
        page.keyboard.press("Enter")
        expect(page.get_by_text("口令不正确") if token == "wrong" else lines(page).first).to_be_visible()
    page.reload()
    expect(lines(page).first).to_be_visible()


def test_a_page_of_another_origin_cannot_write(browser, server, locked_server):
    other = browser.new_page(bypass_csp=True)
    other.goto(f"{locked_server.base_url}/healthz")
    script = """(url) => fetch(url, {
        method: "POST", mode: "no-cors", body: JSON.stringify({ id: "planted", text: "望川市发生爆炸。" }),
    }).then(() => "answered", () => "blocked")"""
    assert other.evaluate(script, f"{server.base_url}/ingest") == "blocked"
    assert server.get("/documents/planted").status_code == 404
    other.close()
