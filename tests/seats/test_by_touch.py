"""An evening of each game in real Chromium, with two players and the GM, and no keyboard."""

import re
from contextlib import ExitStack
from typing import NamedTuple

import pytest

from ledger import Campaign
from ledger.games import GAMES
from tests.browsers import check_accessibility, playwright
from tests.ledgers import ROOT, tally
from tests.seats.serving import campaign_of, port_of, seated

expect = playwright.expect
TOO_WIDE = """[...document.querySelectorAll("body *")]
    .filter((each) => each.checkVisibility() && each.getBoundingClientRect().right > innerWidth + 1)
    .filter((each) => !each.closest(".unseen, #newest, .heading"))
    .slice(0, 3).map((each) => each.outerHTML.slice(0, 150))"""


class Evening(NamedTuple):
    """Each list is what is tapped, in order. A number is the face of the next die."""

    setup: str
    roll: list
    answer: list
    help: list
    mark: str
    marked: tuple[str, int]


EVENINGS = {
    "root": Evening(
        "add pc Ash feats=sneak\nadd pc Bo",
        ["Attempt a Roguish Feat", "Sneak", 4, 3, "Enter the roll"],
        ["Strain"],
        ["Help or Interfere", "Do it"],
        "Bo, injury box 2",
        ("bo.injury", 2),
    ),
    "dungeon-world": Evening(
        "add pc Ash class=fighter\nadd pc Bo class=thief\nadd npc Ogre hp=30",
        ["Hack and Slash", "Ogre", 4, 3, "Enter the roll"],
        ["Answer", "Roll for me"],
        ["Aid or Interfere", "Ash", 6, 5, "Enter the roll"],
        "Bo, HP down 1",
        ("bo.hp", 15),
    ),
    "ryuutama": Evening(
        "add pc Ash str=8 dex=6 int=4 spi=6\nadd pc Bo str=4 dex=6 int=8 spi=6\nadd npc Boar hp.max=30 initiative=5\n"
        "add item ash.sword weapon=blade equipped=yes",
        ["Attack", "Boar", 4, 3, "Enter the roll"],
        ["Answer", 5, "Enter the roll"],
        ["Hunting", "Ash", "Roll for me"],
        "Bo, HP down 1",
        ("bo.hp", 7),
    ),
    "daggerheart": Evening(
        "add pc Ash\nadd pc Bo\nadd npc Ogre hp.max=9 difficulty=10 major=5 severe=10\n"
        "add item ash.sword damage=d8 trait=agility slot=primary equipped=yes",
        ["Attack", "Ogre", 9, 7, "Enter the roll"],
        ["Answer", 5, "Enter the roll"],
        ["Help an Ally", "Ash", "Do it"],
        "Bo, Stress box 2",
        ("bo.stress", 2),
    ),
    "fantasypunk": Evening(
        "add pc Ash striving=brave struggling=kind\nadd pc Bo striving=kind struggling=brave",
        ["Roll brave", 2, 1, "Enter the roll"],
        ["Brace Yourself", "Do it"],
        ["Offer Help", 4, "Enter the roll"],
        "Bo, dice up 1",
        ("bo.dice", 3),
    ),
}


def tap(page, *steps):
    """In the panel if one is open, and otherwise on the page."""
    dice = 0
    for step in steps:
        within = page.locator("dialog" if page.locator("dialog[open]").count() else "body")
        if isinstance(step, int):
            within.locator(".pad").nth(dice).get_by_label(str(step), exact=True).tap()
            dice += 1
            continue
        name = re.compile(f"^{re.escape(step)}", re.IGNORECASE)
        control = within.get_by_role("button", name=name).or_(within.locator(".choices").get_by_label(name)).first
        opens = control.get_attribute("data-panel")
        control.tap()
        if opens:
            expect(
                page.locator("dialog[open] #answer :is(form, .sheet, .reviewing, .deciding, .prep)").first
            ).to_be_visible()


def write(page, *steps, everyone):
    """It makes just one entry, which every screen then shows. Returns its number."""
    number = now().number + 1
    tap(page, *steps)
    for screen in everyone:
        expect(screen.locator("#newest"), page.locator("dialog").inner_text()).to_contain_text(f"#{number} ")
    assert now().number == number
    return number


def close(page):
    tap(page, "Close")
    expect(page.get_by_role("dialog")).to_be_hidden()


def now():
    with Campaign.open("w.tally") as campaign:
        return campaign.now()


def record(number):
    with Campaign.open("w.tally") as campaign:
        return campaign.now().record(number)


def is_live(page, state="live"):
    expect(page.get_by_role("status")).to_have_text(state)


def joined(page, links, name):
    page.goto(links["url"])
    page.locator("#joining").get_by_role("button", name=name).tap()
    expect(page.locator("#own-sheet")).to_contain_text(name)
    is_live(page)
    return page


@pytest.mark.parametrize("game", GAMES)
def test_an_evening_by_touch(game, new_page):
    evening = EVENINGS[game]
    campaign_of(game, evening.setup)
    with ExitStack() as server:
        links = server.enter_context(seated())
        ash, bo = joined(new_page(), links, "Ash"), joined(new_page(320, color_scheme="dark"), links, "Bo")
        (gm := new_page(1280)).goto(links["gm"])
        everyone = (ash, bo, gm)
        write(gm, "Start session 1", everyone=everyone)

        roll = write(ash, *evening.roll, everyone=everyone)
        expect(ash.locator("#reply .means")).not_to_be_empty()
        check_accessibility(ash)
        if not ash.locator("dialog .owed").count():
            close(ash)  # a miss is answered with a move
        write(ash, *evening.answer, everyone=everyone)
        expect(ash.locator("#first .owed")).to_have_count(0)
        close(ash)
        helped = write(bo, *evening.help, everyone=everyone)
        assert (record(roll).entry.by, record(helped).entry.by) == ("ash", "bo")
        close(bo)

        # The power goes, and a tap is not passed off as saved.
        server.close()
        is_live(bo, "reconnecting")
        tap(bo, evening.mark)
        expect(bo.get_by_role("alert")).to_contain_text("no connection")
        server.enter_context(seated(port=port_of(links)))
        for page in everyone:
            is_live(page)

        path, value = evening.marked
        before = now().table.number(path)
        write(bo, evening.mark, everyone=everyone)
        assert now().table.number(path) == value
        write(bo, "Undo", everyone=everyone)
        assert now().table.number(path) == before
        expect(ash.locator("#newest")).to_contain_text("Bo took back")

        gm.locator(f"#entry-{roll} button").tap()
        first, second = (step for step in evening.roll if isinstance(step, int))
        expect(gm.get_by_role("dialog")).to_be_visible()
        tap(gm, second, first, "Preview the change")
        expect(gm.get_by_role("dialog")).to_contain_text("not saved yet")
        write(gm, "Make it so", everyone=everyone)
        assert record(roll).intent.faces == (second, first)
        close(gm)
        for page in (bo, gm):
            check_accessibility(page)
    assert tally("verify").status == 0


@pytest.fixture
def table():
    campaign_of("root", "add pc Ash drives=greed\nadd pc Bo\nadd faction Eyrie\nstart")
    with seated() as links:
        yield links


def test_a_write_moves_nothing_on_the_screen_and_keeps_a_half_entered_roll(table, new_page):
    ash = joined(new_page(), table, "Ash")
    watched = ash.get_by_role("button", name="Trick an NPC")
    watched.evaluate("element => element.scrollIntoView({block: 'center'})")
    watched.focus()
    place = watched.bounding_box()["y"]
    for line in ("roll ash attempt 4 3 feat=sneak --force", 'propose bo "North"', "gain ash.coin 3", "undo", "settle"):
        tally(line)
        expect(ash.locator("#newest")).to_contain_text(f"#{now().number} ")
        assert abs(watched.bounding_box()["y"] - place) <= 1, line
    expect(watched).to_be_focused()

    tap(ash, "Trick an NPC", 5)
    tally("set ash.cunning 2")
    expect(ash.locator("#sum")).to_contain_text("+2 Cunning")
    ash.locator(".pad").nth(1).get_by_label("3").tap()
    tap(ash, "Enter the roll")
    expect(ash.locator("#reply .total")).to_have_text("10")


def test_a_double_tap_and_a_lost_reply_each_write_once(table, new_page):
    ash, lost = joined(new_page(), table, "Ash"), []
    button = ash.get_by_role("button", name="mark prestige with Eyrie")
    button.evaluate("button => (button.click(), button.click())")
    expect(button).to_contain_text("1/5")

    def lose_the_first_reply(route):
        response = route.fetch()
        return route.fulfill(response=response) if lost else (lost.append(route), route.abort())

    ash.route("**/entries", lose_the_first_reply)
    with ash.expect_response("**/entries"):
        ash.get_by_role("button", name="mark notoriety with Eyrie").tap()
    assert [now().table.number(f"ash.eyrie.{side}") for side in ("prestige", "notoriety")] == [len(lost), 1]


def test_a_refusal_is_beside_its_control_and_what_was_entered_stays(table, new_page):
    ash = joined(new_page(), table, "Ash")
    tap(ash, "Buy")
    ash.get_by_label("What").fill("lamp")
    ash.get_by_label("Price of one", exact=True).fill("7")
    tap(ash, "Do it")
    expect(ash.locator("#form").get_by_role("alert")).to_contain_text("coin")
    expect(ash.get_by_label("What")).to_have_value("lamp")


def test_a_player_claims_a_drive_and_the_gm_confirms_it_with_one_tap(table, new_page):
    ash, gm = joined(new_page(), table, "Ash"), new_page(1280)
    gm.goto(table["gm"])
    tap(ash, "Review and advance", "Claim Greed")
    tap(gm, "Confirm")
    tap(ash, "Spend an advance", "A stat", "Luck")
    expect(ash.get_by_role("dialog")).to_contain_text("Luck 0 → 1")
    tap(ash, "Back")
    expect(ash.get_by_role("dialog")).to_contain_text("From 0 to +1")
    tap(ash, "Back")
    tap(ash, "Roguish feats", "Hide", "Sneak", "Next")
    expect(ash.get_by_role("dialog")).to_contain_text("Feats: Hide and Sneak")
    assert now().table.number("ash.advances") == 1
    tap(ash, "Take it")
    expect(gm.locator("#newest")).to_contain_text("Ash advances")
    assert (now().table.number("ash.advances"), now().table.words("ash.feats")) == (0, ("hide", "sneak"))
    tap(gm, "Prep")
    expect(gm.get_by_role("dialog")).to_contain_text("For session 2")


def test_an_open_why_keeps_up_with_a_correction_and_the_review_comes_to_the_front(table, new_page):
    shared, gm = new_page(1920, 1080), new_page(1280)
    tally("mark ash injury 1")
    shared.goto(table["url"]), gm.goto(table["gm"])
    shared.get_by_role("link", name="Ash, injury").tap()
    tally("amend last amount=3")
    expect(shared.get_by_role("dialog", name="Ash's injury is 3")).to_contain_text("was 0 → 1")
    close(shared)
    tap(gm, "Begin the review")
    expect(shared.get_by_role("heading", name="Review of session 1")).to_be_in_viewport()


def test_a_drag_with_no_connection_does_not_call_the_present_the_past(new_page):
    campaign_of("root", "add pc Ash\nmark ash injury")
    with seated() as links:
        (shared := new_page()).goto(links["url"])
        is_live(shared)
    is_live(shared, "reconnecting")
    shared.get_by_role("slider").fill("2")
    expect(shared.locator("#position")).to_have_text("#3")


def test_eight_tabs_on_one_device_all_keep_up(table, new_page):
    device = new_page().context
    tabs = [device.new_page() for _ in range(8)]
    for tab in tabs:
        tab.goto(table["seats"]["ash"])
    write(tabs[-1], "Ash, injury box 1", everyone=tabs)


@pytest.mark.parametrize("game", GAMES)
def test_the_shared_screen_holds_the_party_and_a_long_name_breaks_no_phone(game, new_page):
    tally(["run", str(ROOT / "examples" / f"{game}.play"), "-c", "w.tally"])
    first = now().table.things("pc")[0]
    assert tally(f"set {first}.name {'Wolfeschlegelsteinhausen' * 2}").status == 0
    with seated() as links:
        (shared := new_page(1920, 1080)).goto(links["url"])
        is_live(shared)
        assert shared.evaluate("document.documentElement.scrollHeight") <= 1080
        boxes = [sheet.bounding_box() for sheet in shared.locator("#party .sheet").all()]
        assert max(box["y"] + box["height"] for box in boxes) <= 1080
        check_accessibility(shared)
        phone = new_page(320, bypass_csp=True)
        for link in (links["seats"][first], links["gm"], links["url"]):
            phone.goto(link)
            phone.add_style_tag(content="html { font-size: 150% !important }")
            assert phone.evaluate(TOO_WIDE) == []


def test_the_gm_is_asked_about_a_waiting_claim_before_the_end_and_the_player_hears_the_answer(table, new_page):
    ash, gm = joined(new_page(), table, "Ash"), new_page(1280)
    gm.goto(table["gm"])
    tap(ash, "Review and advance", "Claim Greed")
    tap(gm, "Begin the review")
    expect(gm.locator("#gm-review")).to_contain_text("claimed")
    tap(gm, "End the session", "Not this time")
    expect(ash.get_by_role("dialog")).to_contain_text("GM: “Not this time, for Greed”")
    expect(gm.get_by_role("dialog")).to_contain_text("Everything has been answered")
    assert now().is_open and now().table.number("ash.advances") == 0


def test_a_bar_follows_its_number_and_the_shared_review_fits_its_screen(new_page):
    party = [f"add pc pc{letter} class=fighter alignment=good" for letter in "abcde"]
    campaign_of("dungeon-world", "\n".join([*party, "start", *(f'note "Deed {each}" about=pca' for each in range(14))]))
    with seated() as links:
        shared, gm = new_page(1920, 1080), new_page(1280)
        shared.goto(links["url"]), gm.goto(links["gm"])
        tally("harm pca 5")
        expect(shared.locator("progress").first).to_have_attribute("value", str(now().table.number("pca.hp")))
        tap(gm, "Begin the review")
        expect(shared.get_by_text("2 earlier")).to_be_in_viewport()
        for card in shared.locator(".review").all():
            expect(card).to_be_in_viewport(ratio=0.99)
