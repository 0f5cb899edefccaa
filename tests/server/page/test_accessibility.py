import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.server.page.browsing import mark, press, settle, visit
from tests.server.serving import BLAST

PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True}

# Marks and links within a line of text are as high as their line, which the guidelines allow.
SMALL_TARGETS = """() => [...document.querySelectorAll("a, button, select, summary, input:not([type=radio])")]
    .filter((node) => node.checkVisibility() && getComputedStyle(node).display !== "inline")
    .filter((node) => node.getBoundingClientRect().height < 43.5)
    .map((node) => node.outerHTML.slice(0, 120))"""
INNER_SCROLLS = """() => [...document.querySelectorAll("main *:not(textarea)")]
    .filter((node) => /auto|scroll/.test(getComputedStyle(node).overflow))
    .map((node) => node.outerHTML.slice(0, 120))"""


def views(page):
    """Brings each view onto the screen in turn."""
    for place in ({}, {"q": "白鹭湾大桥什么时候通车"}, {"view": "paste"}, {"view": "stories"}):
        visit(page, **place)
        yield
    visit(page, q=BLAST, top=8, **{"from": "2024-05-01", "to": "2024-12-31"})
    page.locator(".line").first.click()
    mark(page, "爆炸").click()
    expect(page.locator(".inspector")).to_be_visible()
    settle(page)
    yield
    press(page, "合并…")
    expect(page.get_by_role("radio").first).to_be_visible()
    yield


@pytest.mark.parametrize(
    "options", [{"color_scheme": "light"}, {"color_scheme": "dark", **PHONE}], ids=["desk", "phone"]
)
def test_axe_finds_no_fault_and_a_phone_has_one_scroll_and_large_targets(new_tab, server, options):
    page = new_tab(server, **options)
    for _ in views(page):
        results = Axe().run(page)
        assert results.violations_count == 0, f"{page.url}\n{results.generate_report()}"
        if "has_touch" in options:
            assert page.evaluate("document.documentElement.scrollWidth") <= 390, page.url
            assert page.evaluate(SMALL_TARGETS) == [], page.url
            assert page.evaluate(INNER_SCROLLS) == [], page.url


def test_the_keyboard_reaches_an_article_in_a_few_keys_and_the_focus_follows(page):
    visit(page)
    page.keyboard.press("Tab")
    expect(page.get_by_role("button", name="跳到正文")).to_be_focused()
    page.keyboard.press("/")
    page.keyboard.type(BLAST)
    page.keyboard.press("Enter")
    expect(page.locator("h1", has_text=BLAST)).to_be_focused()
    first = page.locator(".line").first
    first.press("Enter")
    expect(page.locator("#detail")).to_be_focused()
    page.get_by_role("button", name="跳到打开的稿件").press("Enter")
    for _ in range(4):
        page.keyboard.press("Tab")
    expect(page.locator("#article [data-mark]:focus, #article .actions :focus")).to_have_count(1)
    page.locator(".told").first.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(page.locator(".inspector")).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.locator("[data-mark]:focus")).to_have_count(1)
    page.keyboard.press("Escape")
    expect(first).to_be_focused()


def test_the_wheel_scrolls_the_page_and_a_wait_is_shown(page):
    visit(page, q=BLAST)
    page.locator(".plot").hover()
    page.mouse.wheel(0, 300)
    expect(page.locator("h1")).not_to_be_in_viewport()
    held = []
    page.route("**/ask?*", lambda route: held.append(route))
    page.get_by_role("button", name="提要").click()
    expect(page.locator("body")).to_have_class("waiting")
    expect(page.locator("main")).to_have_attribute("aria-busy", "true")
    page.unroute_all(behavior="ignoreErrors")
