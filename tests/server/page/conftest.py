"""The page, in a real Chromium."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=60_000)


@pytest.fixture(scope="package")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("there is no chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture
def new_tab(browser):
    """Opens a tab of a new profile. A test fails if a script fails, the policy is broken or another host is asked."""
    faults, tabs = [], []

    def open(server, **options):
        # The browser's own zone must play no part in the dates shown.
        defaults = {"locale": "zh-CN", "timezone_id": "America/Los_Angeles", "viewport": {"width": 1360, "height": 860}}
        tab = browser.new_page(base_url=str(server.base_url), **defaults | options)
        tab.set_default_timeout(60_000)
        tab.on("pageerror", lambda error: faults.append(error))
        tab.on("console", lambda message: is_harmless(message) or faults.append(message.text))
        tab.on("request", lambda request: request.url.startswith(str(server.base_url)) or faults.append(request.url))
        tabs.append(tab)
        return tab

    yield open
    for tab in tabs:
        tab.close()
    assert faults == []


@pytest.fixture
def page(new_tab, server):
    return new_tab(server)


def is_harmless(message):
    """Chromium's own advice, and its note of each 4xx answer."""
    return message.type != "error" or "the server responded with a status of 4" in message.text
