"""What a user does on the page."""

from urllib.parse import urlencode


def settle(page):
    """Waits until the view is drawn and no request is on its way."""
    page.locator("body:not(.waiting) main:not([aria-busy]) > div").first.wait_for()


def visit(page, **place):
    page.goto(f"/#{urlencode(place)}")
    page.evaluate("new Promise(requestAnimationFrame)")
    settle(page)


def search(page, words):
    page.get_by_role("searchbox").fill(words)
    page.keyboard.press("Enter")
    settle(page)


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def line(page, row):
    return page.locator(f'[data-key="row {row.cluster}"]')


def lines(page):
    return page.locator(".timeline .summary > [lang]")


def mark(page, words):
    return page.locator("#article .text .event", has_text=words).first
