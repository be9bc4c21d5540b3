"""Each game's example evening, typed at the prompt in a real terminal with the page open in a real browser."""

import os
import sys
from pathlib import Path
from urllib.parse import urlsplit

import pexpect
import pytest

from ledger import Campaign
from ledger.games import GAMES
from tests.browsers import playwright
from tests.core.test_swaps import copy_over, swap_in
from tests.front.test_table_view import served
from tests.ledgers import ROOT, played, tally
from tests.systems import has_terminals

pytestmark = has_terminals
READY = b"\x1b\\[\\?2004h"  # prompt_toolkit turns bracketed paste on each time it asks


@pytest.fixture
def page(new_page):
    return new_page(360)


class Prompt:
    def __init__(self, bar=False):
        """The bar is drawn only for a terminal that says where its cursor is."""
        env = {**os.environ, "TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "0" if bar else "1", "NO_COLOR": "1"}
        self.child = pexpect.spawn(sys.executable, ["-m", "cli", "play"], env=env, dimensions=(30, 80))
        self.child.delaybeforesend = None
        self.child.expect(READY)

    def keys(self, keys):
        """Returns what appeared before it asked again."""
        self.child.send(keys)
        self.child.expect(READY)
        return self.child.before.decode()

    def type(self, line):
        return self.keys(line + "\r")

    def leave(self):
        self.child.sendeof()
        self.child.expect(pexpect.EOF)
        return self.child.wait()


@pytest.mark.parametrize("game", GAMES)
def test_the_example_evening(game, page):
    script = (ROOT / "examples" / f"{game}.play").read_text("utf-8")
    tally(f"new w --game {game}")
    with served() as link:
        page.goto(link)
        prompt = Prompt()
        for line in script.splitlines():
            if line and not line.startswith(("#", "game ")):
                prompt.type(line)
                # `end` walks the review. Say no to all that is left.
                for _ in range(40 * (line == "end")):
                    prompt.type("")
        assert prompt.leave() == 0
        with Campaign.open("w.tally") as campaign:
            expected = played(game, script).now()
            assert {**campaign.now().head.state, "~title": ""} == {**expected.head.state, "~title": ""}
        playwright.expect(page.locator("#position")).to_have_text(f"#{expected.number}")
        playwright.expect(page.locator("#party .sheet")).to_have_count(len(expected.table.things("pc")))
        page.get_by_role("button", name="Over the sessions").click()
        playwright.expect(page.locator("figure").first).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        assert (
            page.evaluate(
                "(ids => ids.length - new Set(ids).size)([...document.querySelectorAll('[id]')].map(e => e.id))"
            )
            == 0
        )


@pytest.fixture
def _ash():
    Path("s.play").write_text("game root\nadd pc ash\nstart\nmark ash injury\nmark ash injury 2")
    tally("run s.play -c w.tally")


@pytest.mark.usefixtures("_ash")
def test_the_prompt_completes_remembers_survives_ctrl_c_and_sees_other_terminals():
    prompt = Prompt()
    prompt.child.send("ash exhaus\t")
    prompt.child.expect("tion")
    assert "exhaustion 0 → 1" in prompt.type(" +1")
    assert "type quit" in prompt.keys("half a line\x03")
    prompt.child.send("\x1b[A")
    prompt.child.expect("ash exhaustion")
    assert "exhaustion 1 → 2" in prompt.type("")
    tally("mark ash depletion 3")
    prompt.child.expect("Ash marks 3 depletion")
    assert prompt.leave() == 0


@pytest.mark.usefixtures("_ash")
def test_why_and_the_timeline_work_by_keyboard(page):
    with served() as link:
        page.goto(link)
        injury = page.get_by_role("link", name="Ash, injury")
        injury.press("Enter")
        playwright.expect(page.get_by_role("dialog", name="Ash's injury is 3")).to_contain_text("1 → 3")
        page.keyboard.press("Escape")
        playwright.expect(injury).to_be_focused()

        tally("mark ash exhaustion")
        playwright.expect(page.locator("#announcer")).to_contain_text("Ash marks exhaustion")
        playwright.expect(injury).to_be_focused()

        for _ in range(2):
            page.get_by_role("slider", name="Timeline").press("ArrowLeft")
        playwright.expect(injury).to_contain_text("1/4")
        tally("clear ash injury all")
        playwright.expect(page.get_by_role("slider")).to_have_attribute("max", "7")
        playwright.expect(injury).to_contain_text("1/4")
        page.get_by_role("link", name="Now").click()
        playwright.expect(injury).to_contain_text("0/4")


@pytest.mark.usefixtures("_ash")
def test_the_page_recovers_after_a_dropped_connection(page):
    with served() as link:
        page.goto(link)
        playwright.expect(page.get_by_role("status")).to_have_text("live")
    playwright.expect(page.get_by_role("status")).to_have_text("reconnecting")
    tally("clear ash injury")
    with served("--port", str(urlsplit(link).port)):
        playwright.expect(page.get_by_role("link", name="Ash, injury")).to_contain_text("2/4")
        playwright.expect(page.get_by_role("status")).to_have_text("live")


@pytest.mark.usefixtures("_ash")
@pytest.mark.parametrize("from_elsewhere", [False, True])
def test_the_up_arrow_recalls_no_struck_words(from_elsewhere):
    prompt = Prompt()
    prompt.type('note "unspeakable, and never closed')
    prompt.type("n unspeakable")
    if from_elsewhere:
        tally("strike 6")
        prompt.child.expect("Strike #6")
    else:
        prompt.type("strike 6")
    prompt.child.send("\x1b[A")
    assert prompt.child.expect(["mark ash.injury 2", "unspeakable", "strike 6"]) == 0
    prompt.child.close(force=True)


@pytest.mark.usefixtures("_ash")
def test_an_open_past_view_and_why_panel_lose_struck_words(page):
    tally('propose ash "unspeakable"'), tally("mark ash exhaustion")
    with served() as link:
        page.goto(f"{link}?at=6&path=proposal.outcome")
        playwright.expect(page.get_by_role("status")).to_have_text("looking back")
        for part in ("#board", "#answer"):
            playwright.expect(page.locator(part)).to_contain_text("unspeakable")
        tally("strike 6")
        for part in ("#board", "#answer"):
            playwright.expect(page.locator(part)).to_contain_text("[struck]")
        assert "unspeakable" not in page.content()
        playwright.expect(page.locator("#position")).to_have_text("#6")


@pytest.mark.parametrize("replace", [copy_over, swap_in])
def test_an_evening_goes_on_to_its_review_after_the_file_is_swapped_half_way(replace, page):
    for line in ("new w --game root", "add pc ash drives=greed", "start"):
        tally(line)
    with served() as link:
        page.goto(link)
        prompt = Prompt()
        prompt.type("ash injury +1"), prompt.type("backup half-way"), prompt.type("ash injury +2")
        injury = page.get_by_role("link", name="Ash, injury")
        playwright.expect(injury).to_contain_text("3/4")

        replace("half-way")
        prompt.child.expect("has been loaded again")
        playwright.expect(page.get_by_role("alert")).to_contain_text("was replaced")
        playwright.expect(injury).to_contain_text("1/4")
        prompt.child.send("ash exhaustion +1\r")
        prompt.child.expect("#5 Ash marks 1 exhaustion")

        prompt.child.send("n ash robs the toll #greed\rend\r")
        prompt.child.expect("did you come into.*robs the toll.*earns an advance")
        prompt.child.send("y\r\r\r\r")
        prompt.child.expect("Session 1 ends")
        prompt.child.close(force=True)
    assert (tally("get ash.advances").out, tally("verify").out[:18]) == ("1\n", "8 entries verified")


def test_a_first_evening_from_an_empty_folder():
    prompt = Prompt(bar=True)
    prompt.type("root")
    assert "Add each character" in prompt.type("The Long Wood")
    prompt.type("add pc Ash luck +1")
    prompt.child.send("\x1b[5;1Rash trust fate 4 3")
    prompt.child.expect("8, weak")
    with Campaign.open("the-long-wood.tally") as campaign:
        assert campaign.now().number == 2
    assert "fits nowhere" in prompt.type(" twice")
    assert "#3 Ash rolls Trust Fate" in prompt.type("\x7f" * 6)
    assert "xyzzy" in prompt.type("ash xyzzy")
    assert "#4 Ash takes 1 harm" in prompt.type("ash takes 1 injury")
    prompt.type("ash xyzzy")
    assert prompt.leave() == 0
