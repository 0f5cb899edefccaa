from playwright.sync_api import expect

import tkg
from tests.server.page.browsing import line, mark, press, settle, visit
from tests.server.serving import serving

FIRE = {
    "id": "fire-1",
    "publisher": "望川日报",
    "published": "2023-05-02",
    "title": "云杉村仓库发生火灾",
    "text": "昨天，云杉村一座仓库发生火灾。随后，两人受伤。今天，救援队抵达。😀村里的老钟仍在。",
}
OTHERS = [
    FIRE | {"id": "fire-2", "publisher": "海角時報", "title": "雲杉村倉庫火災", "text": "雲杉村一座倉庫昨日發生火災。"},
    {"id": "fair", "published": "2022-10-09", "title": "白鹭镇书展开幕", "text": "白鹭镇书展10月8日开幕。"},
]
SELECT = """(words) => {
    const text = [...document.querySelector(".text p").childNodes].findLast((node) => node.data?.includes(words));
    getSelection().setBaseAndExtent(text, text.data.indexOf(words), text, text.data.indexOf(words) + words.length);
}"""


def event_id(graph, words, document="fire-1"):
    return next(f"{document}#{event.id}" for event in graph.document(document).events if words in event.text)


def save(page, label, value):
    page.get_by_role("dialog").get_by_label(label).fill(value)
    page.keyboard.press("Enter")


def test_every_correction_shows_at_once_and_can_be_undone(new_tab, address):
    def then_undo(kind):
        expect(page.locator("#toast")).to_contain_text("已更正")
        settle(page)
        assert [correction.kind for correction in graph.corrections()] == [kind]
        press(page.locator("#toast"), "撤销")
        expect(page.locator("#toast")).to_contain_text("已撤销")
        settle(page)
        assert graph.corrections() == []

    with tkg.open_graph(address) as graph, serving(address) as server:
        graph.ingest([FIRE, *OTHERS])
        page, fire = new_tab(server), graph.event(event_id(graph, "火灾"))
        detail, dialog, inspector = page.locator("#detail"), page.get_by_role("dialog"), page.locator(".inspector")
        visit(page, story=fire.story, top="all", row=fire.cluster)
        expect(page.locator(".report")).to_have_count(2)

        press(detail, "更正日期")
        save(page, "发生时间", "2023-04-29")
        expect(page.locator(".day", has=line(page, fire)).locator(".date")).to_contain_text("4月29日")
        then_undo("date")
        expect(detail.locator("> .when")).to_have_text("2023年5月1日")

        press(page.locator(".reports li", has_text="海角時報"), "拆出")
        expect(page.locator(".reports")).not_to_contain_text("海角時報")
        then_undo("split")
        expect(page.locator(".reports")).to_contain_text("海角時報")

        press(detail, "合并…")
        dialog.get_by_role("searchbox").fill("白鹭镇书展开幕")
        dialog.get_by_role("radio", name="书展").first.check()
        press(dialog, "合并")
        expect(detail).to_contain_text("3 篇报道")
        then_undo("join")

        press(detail, "移到其他专题…")
        dialog.get_by_role("radio", name="书展").check()
        press(dialog, "移动")
        expect(line(page, fire)).to_have_count(0)
        then_undo("move")
        expect(line(page, fire)).to_be_visible()

        visit(page, article="fire-1")
        mark(page, "抵达").click()
        order = inspector.locator("li", has=page.locator("b", has_text="受伤"))
        expect(order.locator("[aria-pressed=true]")).to_have_text("晚于")
        press(order, "早于")
        expect(order.locator("[aria-pressed=true]")).to_have_text("早于")
        expect(order.locator("[aria-pressed=true]")).to_be_focused()
        expect(page.locator(".corrections")).to_contain_text("“抵达”早于“受伤”")
        then_undo("order")

        press(inspector, "这不是事件")
        expect(mark(page, "抵达")).to_have_count(0)
        then_undo("remove")
        expect(mark(page, "抵达")).to_be_visible()

        page.evaluate(SELECT, "老钟")
        press(page, "补标事件")
        press(dialog, "保存")
        expect(mark(page, "老钟")).to_have_text("老钟")
        then_undo("add")

        press(page, "更正刊发日期")
        save(page, "刊发时间", "2023-06-02")
        expect(page.locator(".text .time").first).to_have_attribute("title", "2023年6月1日")
        then_undo("published")

        press(page, "删除稿件")
        press(dialog, "删除")
        expect(page.locator("main")).to_contain_text("删除稿件“云杉村仓库发生火灾”")
        then_undo("remove_document")
        expect(page.locator("h1")).to_have_text(FIRE["title"])
        assert graph.check() == []


def test_an_implausible_date_asks_first_and_a_second_date_offers_to_replace_the_first(page, graph):
    graph.ingest(FIRE)
    visit(page, article="fire-1")
    mark(page, "火灾").click()
    press(page, "更正日期")
    save(page, "发生时间", "某天")
    expect(page.get_by_role("alert")).to_contain_text("无法识别日期")
    save(page, "发生时间", "2042-05-01")
    press(page.get_by_role("dialog", name="确定是这个日期吗"), "取消")
    assert graph.corrections() == []
    save(page, "发生时间", "2023-04-30")
    expect(page.locator(".inspector .when")).to_have_text("2023年4月30日")
    press(page, "更正日期")
    save(page, "发生时间", "2023-04-28")
    press(page, "撤销它们，改用这一条")
    expect(page.locator(".inspector .when")).to_have_text("2023年4月28日")
    assert [correction.value for correction in graph.corrections()] == ["2023-04-28"]


def test_a_double_click_acts_once_and_a_tab_that_is_out_of_date_changes_nothing(page, graph):
    graph.ingest(FIRE)
    visit(page, article="fire-1")
    mark(page, "抵达").click()
    page.get_by_role("button", name="这不是事件").dblclick()
    expect(mark(page, "抵达")).to_have_count(0)
    settle(page)
    assert len(graph.corrections()) == 1

    mark(page, "受伤").click()
    graph.ingest(FIRE | {"text": "上周，工厂停产。昨天，云杉村一座仓库发生火灾。随后，两人受伤。"})
    press(page, "这不是事件")
    expect(page.get_by_role("dialog")).to_contain_text("本页内容已过时")
    assert len(graph.corrections()) == 1
    press(page, "重新载入")
    expect(mark(page, "停产")).to_be_visible()

    expect(page.locator(".corrections")).to_contain_text("暂未生效")
    visit(page)
    page.get_by_role("link", name="有更正暂未生效").click()
    expect(page.locator(".corrections")).to_contain_text("“抵达”不是事件")
