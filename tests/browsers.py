"""Real Chromium, for the tests that need it. They are skipped where there is none."""

import shutil

import pytest

playwright = pytest.importorskip("playwright.sync_api", reason="the browser tests need playwright")
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")


def check_accessibility(page):
    from axe_playwright_python.sync_playwright import Axe

    page.evaluate("Promise.allSettled(document.getAnimations().map((each) => each.finished))")  # or colours are mixed
    found = Axe().run(page).response["violations"]
    assert not found, [(each["nodes"][0]["html"][:200], each["nodes"][0]["failureSummary"]) for each in found]
