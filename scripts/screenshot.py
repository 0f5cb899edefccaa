"""Retakes docs/page.png from the example news. It needs chromium on PATH and a Chinese font."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

import tkg

ROOT = Path(__file__).parent.parent


def photograph(url: str) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1280, "height": 910}, device_scale_factor=1.5, locale="zh-CN")
        page.goto(f"{url}/#q=白鹭湾大桥的经过&top=8")
        page.locator(".line", has_text="首日車流").click()
        page.locator("#article").wait_for()
        page.evaluate("scrollTo(0, 0)")
        page.mouse.move(0, 0)
        page.screenshot(path=ROOT / "docs" / "page.png")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        db = Path(folder, "tkg.db")
        with tkg.open_graph(db) as graph:
            graph.ingest(ROOT / "examples" / "newsroom.jsonl")
        command = [sys.executable, "-m", "tkg", "serve", "--db", str(db), "--port", "0", "--token", ""]
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
            try:
                photograph(server.stderr.readline().removeprefix("serving on ").strip())
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
