import pytest


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, tmp_path_factory, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path_factory.getbasetemp() / "settings"))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TALLY_DEBUG", "1")
    monkeypatch.delenv("TALLY_CAMPAIGN", raising=False)


@pytest.fixture(scope="module")
def browser():
    from tests.browsers import CHROMIUM, playwright

    if not CHROMIUM:
        pytest.skip("the browser tests need Chromium on the PATH")
    playwright.expect.set_options(timeout=20_000)
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def new_page(browser):
    """Each page is on a device of its own. Any script error or blocked request fails the test."""
    problems, devices = [], []

    def opened(width=390, height=740, **options):
        devices.append(browser.new_context(viewport={"width": width, "height": height}, has_touch=True, **options))
        devices[-1].set_default_timeout(20_000)
        page = devices[-1].new_page()
        page.on("pageerror", lambda error: problems.append(error))
        page.on("console", lambda message: "Content Security" in message.text and problems.append(message.text))
        return page

    yield opened
    for device in devices:
        device.close()
    assert problems == []
