"""The catalogue's examples, what a roll tells the table, homebrew and the example campaigns."""

from contextlib import suppress
from pathlib import Path

import pytest

from ledger import Refused
from ledger.kit.faults import rule_faults
from tests.games.root.tables import ARMED, GAME, TRIO, root
from tests.ledgers import ROOT, output, tally

RULES = [rule for section in GAME.catalogue.values() for rule in section.values()]
PACK = """
[move.shield-bash]
stat = "might"
weapon = "basic"
costs = [{ do = "pay", path = "exhaustion" }]
bands.hit = { effects = [{ do = "deal", path = "morale" }, { do = "reply" }], picks = 1 }
options.brace.effects = [{ do = "guard" }]
options.boast.effects = [{ do = "prestige" }]

[drive.vendetta]
text = "Humble your rival."
subject = "a rival"
hints = [{ moves = ["shield-bash"], on = "subject" }]
"""


def test_the_built_in_rules_pass_the_checks_on_homebrew():
    table = root(TRIO).now().table
    assert [(rule.id, fault) for rule in RULES for fault in rule_faults(table, rule)] == []


def test_every_example_is_understood():
    campaign = root(
        ARMED, "add item ash.mail", "add connection ash.partner on=bo helped=eyrie harmed=eyrie\nroll ash attempt 4 4"
    )
    for rule in RULES:
        with suppress(Refused):
            output(campaign, rule.sample if rule.sample == "review" else f"{rule.sample} --dry-run")


@pytest.mark.parametrize("move", [move for move in GAME.catalogue["move"].values() if move.verbs], ids=lambda m: m.id)
def test_a_moves_example_works_as_pasted(move):
    setup = f"set ash.eyrie.reputation {move.gate}\nset party.level 1\nroll ash luck 3 3"
    root(ARMED, setup, move.example)


def test_a_reply_lists_the_options_of_the_band_that_came_up():
    campaign = root(ARMED)
    assert "bad-spot" in output(campaign, "roll ash wreck 4 4")
    assert "bad-spot" not in output(campaign, "roll ash wreck 6 6")
    assert "unhurt" in output(campaign, "roll ash parry 6 6 on=grub")
    assert "leverage" in output(campaign, "roll ash figure 4 4")
    assert "break, attention or danger" in output(campaign, "roll ash attempt 4 4 feat=sneak")


def test_homebrew_moves_and_drives_need_no_python():
    Path("pack.toml").write_text(PACK)
    Path("setup.play").write_text(TRIO)
    Path("night.play").write_text(
        """
        set ash drives=vendetta vendetta=grub
        roll ash shield-bash 4 4 on=grub pick=brace
        expect grub.morale 1
        expect ash.injury 0
        roll bo shield-bash 4 4 on=grub pick=boast
        expect bo.injury 1
        expect bo.eyrie.prestige 1
        """
    )
    for line in ("new camp --game root", "run setup.play", "import pack.toml", "run night.play"):
        assert tally(line).err == ""
    assert "Ash used Shield Bash on Grub" in tally("review").out


def test_homebrew_that_names_what_isnt_there_is_refused():
    Path("pack.toml").write_text('[drive.x]\nhints = [{ moves = ["juggle"] }]\n[drive.injury]\nsubject = "a foe"')
    tally("new camp --game root")
    refusal = tally("import pack.toml").err
    assert "juggle" in refusal
    assert "injury already means something" in refusal


@pytest.mark.parametrize("example", ["root", "root-campaign"])
def test_an_example_plays_and_is_clean_under_audit(example):
    assert tally(["run", str(ROOT / "examples" / f"{example}.play"), "-c", "camp.tally"]).err == ""
    assert '"findings":[]' in "".join(tally("audit --json").out.split())


def test_a_round_still_owed_survives_the_grapple_being_replaced():
    Path("setup.play").write_text(f"{ARMED}use ash grapple on=grub")
    Path("pack.toml").write_text('[move.grapple-an-enemy]\nstat = "luck"')
    for line in ("new camp --game root", "run setup.play", "import pack.toml", "status"):
        assert tally(line).err == ""
