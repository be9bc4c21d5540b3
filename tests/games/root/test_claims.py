"""What all playbook moves and tags share: claims, the switch, corrections, buttons and homebrew."""

import json
from pathlib import Path

import pytest

from ledger import Refused
from tests.games.root.tables import equipped, root
from tests.ledgers import output, tally
from tests.speech.tables import listener

SWITCH = "set rules.playbook-moves yes"
BOW = "add item ash.bow boxes=3 range=far"


def with_pack(pack, *scripts):
    Path("pack.toml").write_text(pack)
    Path("setup.play").write_text(equipped())
    Path("night.play").write_text("\n".join(scripts))
    for line in ("new camp --game root", "run setup.play", "import pack.toml", "run night.play"):
        assert tally(line).err == ""


@pytest.mark.parametrize(
    ("trait", "line"),
    [
        ("deadly", "roll ash target 4 4 on=grub"),
        ("unwieldy", "roll ash target 4 4 on=grub"),
        ("slow", "roll ash engage 4 4 on=grub pick=guard"),
        ("ironhide", "harm ash by=mob"),
        ("foxfolk-steel", "mark ash.sword.wear"),
        ("sterling-reputation", "mark ash eyrie prestige"),
        ("of-the-people", "roll bo path 4 4 pace=leisurely"),
    ],
)
def test_with_the_switch_off_a_reply_gives_the_claim(trait, line):
    assert f"has={trait}" in output(root(equipped(trait)), line)
    assert "has=" not in output(root(equipped(trait), SWITCH), line.replace(" pick=guard", ""))


@pytest.mark.parametrize(
    ("trait", "line"),
    [("never-lost", "set party.level 1"), ("durable", "mark ash.sword.wear 7"), ("sharp", f"{BOW} flaws=weighty")],
)
def test_what_no_claim_brings_names_the_switch(trait, line):
    assert SWITCH in output(root(equipped(trait)), line)


def test_the_switch_never_reprices_an_earlier_entry():
    root(
        equipped("deadly", "slow"),
        f"""
        roll ash engage 4 4 on=grub
        {SWITCH}
        pick ash hit-hard
        expect grub.injury 2
        roll ash engage 5 5 on=grub
        set rules.playbook-moves no
        pick ash shift,daunt
        expect grub.injury 4
        """,
    )


def test_a_grant_goes_with_the_switch_or_the_move_and_what_was_typed_stays():
    root(
        equipped("turncoat", "pocket-sand"),
        f"""
        gain ash granted counterfeit
        {SWITCH}
        expect ash.granted blindside,confuse-senses,counterfeit
        clear ash moves pocket-sand
        expect ash.granted blindside,counterfeit
        add pc cy moves=always-armed
        expect cy.granted improvise-a-weapon
        set rules.playbook-moves no
        expect ash.granted counterfeit
        """,
    )


def test_help_redoes_a_price_and_leaves_a_cost_paid():
    root(
        equipped("silent-paws", "nimble-mind"),
        """
        roll ash attempt 2 3 feat=sneak has=silent-paws,nimble-mind pick=risk
        expect ash.exhaustion 2
        use bo help
        expect last.total 7
        expect ash.exhaustion 0
        expect ash.depletion 1
        """,
    )


def test_a_lift_shows_in_the_odds_and_holds_on_other_dice_and_a_called_miss():
    campaign = root(
        equipped("no-jail-can-hold-me"),
        """
        roll ash might 1 1 1 dice=3d6kh2 has=no-jail-can-hold-me
        expect last.outcome weak
        roll ash might outcome=miss has=no-jail-can-hold-me
        expect last.outcome weak
        expect ash.exhaustion 2
        amend last has=
        expect last.outcome miss
        """,
    )
    assert "miss" not in output(campaign, "odds ash might has=no-jail-can-hold-me")


def test_a_claim_is_refused_off_its_own_line():
    root(
        equipped("quick", "swashbuckler", "sharp", "sterling-reputation", "orator", "slow"),
        """
        refused roll ash engage 4 4 on=grub has=quick,swashbuckler
        refused roll ash persuade 4 4 has=sharp
        refused roll ash persuade 4 4 has=orator
        refused harm ash 1 has=quick
        refused mark ash injury has=sterling-reputation
        refused clear ash eyrie prestige has=sterling-reputation
        refused mark bo eyrie prestige has=sterling-reputation
        refused roll ash target 4 4 on=grub waive=slow
        refused roll ash engage 4 4 on=grub waive=sharp
        set ash.sword.state destroyed
        refused roll ash engage 4 4 on=grub has=quick
        """,
    )


def test_a_tag_says_which_weapon_it_was_and_counts_on_no_other():
    campaign = root(
        equipped("sharp", "deadly"),
        BOW,
        f"""
        roll ash target 3 3 on=grub has=sharp
        expect ash.owes none
        expect grub.injury 2
        refused roll ash target 3 3 on=grub has=sharp with=bow
        {SWITCH}
        roll ash target 3 3 on=grub with=bow
        expect grub.injury 3
        """,
    )
    with pytest.raises(Refused, match="Deadly depends on the weapon"):
        campaign.run("roll ash target 3 3 on=grub")


def test_with_settles_a_tie():
    root(
        equipped("mighty"),
        """
        add item ash.maul boxes=3 tags=mighty
        refused roll ash wreck 1 1 has=mighty
        roll ash wreck 1 1 has=mighty with=maul
        expect ash.maul.wear 2
        expect ash.sword.wear 0
        """,
    )


def test_the_cost_that_destroys_an_item_still_buys_its_last_use():
    root(
        equipped("rabbitfolk-steel", "sharp"),
        """
        mark ash.sword.wear 6
        roll ash engage 3 3 on=grub has=rabbitfolk-steel,sharp
        pick ash guard
        expect grub.injury 2
        expect ash.sword.state destroyed
        """,
    )


def test_someone_who_is_away_lends_the_band_nothing():
    root(
        equipped("of-the-people"),
        f"""
        {SWITCH}
        roll bo path 3 3 pace=leisurely
        expect last.total 7
        end
        start absent=ash
        roll bo path 3 3 pace=leisurely
        expect last.total 5
        refused roll bo path 3 3 pace=leisurely has=of-the-people
        """,
    )


def test_an_assist_does_nothing_once_its_roll_is_gone():
    root(
        equipped("plan-of-attack"),
        """
        roll ash plan-of-attack 5 5
        roll bo might 3 3 label=shove
        spend ash hold plan-of-attack pick=assist on=bo
        revert shove
        expect ash.hold.plan-of-attack 3
        """,
    )


def test_older_words_keep_their_meaning():
    root(
        equipped("trust-in-me", "search-the-records", "guardian"),
        """
        add item ash.legacy
        expect ash.legacy.wear 0
        expect ash.hold.watch 0
        roll ash trust 3 3
        expect last.total 9
        roll ash search 3 3
        expect party.level 1
        """,
    )


def test_reads_and_short_forms_keep_older_words_too():
    campaign = root(equipped("rope-a-dope"), "add pc wick", "add item ash.rope", "roll ash trust 3 3")
    assert "Trust Fate" in output(campaign, "log --kind trust")
    assert "trust-in-me" not in output(campaign, "moves trust")
    assert "wicked" not in output(campaign, "moves wick")
    assert "roll" not in [reading.commands[0].verb for reading in listener(campaign).hear("ash rope").readings]


def test_a_move_made_with_no_dice_can_be_amended():
    root(
        equipped("devilish-charm"),
        """
        gain bo moves devilish-charm
        use ash trick-an-npc has=devilish-charm
        amend last who=bo
        expect ash.exhaustion 0
        expect bo.exhaustion 1
        refused amend last has=
        """,
    )


def test_actions_offer_their_own_moves_and_the_claims_that_fit():
    campaign = root(equipped("parkour", "devilish-charm", "sharp", "feared", "pocket-sand", "slow"))

    def offered(who):
        actions = json.loads(output(campaign, f"actions {who} --json"))["actions"]
        inputs = {each["line"]: each["inputs"] for each in actions if not each["blocked"]}
        return {line: {i["key"]: [c["value"] for c in i["choices"]] for i in its} for line, its in inputs.items()}

    ash, bo = offered("ash"), offered("bo")
    assert {"roll ash parkour", "use ash feared", "use ash trick-an-npc has=devilish-charm"} <= ash.keys()
    assert ash["roll ash confuse-senses"]["has"] == ["pocket-sand"]
    assert ash["roll ash engage-in-melee"]["waive"] == ["slow"]
    assert "sharp" in ash["roll ash engage-in-melee"]["has"]
    assert "sharp" not in ash["roll ash trust-fate"]["has"]
    assert "roll bo parkour" not in bo
    assert "waive" not in bo["roll bo engage-in-melee"]


def test_a_homebrew_move_with_the_same_id_still_wins():
    with_pack(
        """
        [move.parkour]
        stat = "luck"
        [move.ironhide]
        stat = "might"
        facts.sharp = 2
        [playbook-move.parry]
        stat = "might"
        """,
        f"""
        roll bo parkour 5 5
        expect bo.hold.parkour 0
        gain ash moves ironhide,parry
        expect ash.might 1
        {SWITCH}
        harm ash by=mob
        expect ash.injury 2
        roll bo ironhide 3 3 has=sharp
        expect last.total 8
        roll ash parry 3 3 on=grub
        """,
    )


def test_a_homebrew_bonus_pays_its_price_and_works_once():
    with_pack(
        """
        [tag.lucky]
        passive = [{ changes = "roll", by = "claim", amount = 2, once = "scene", price = [{ do = "wear" }] }]
        """,
        """
        gain ash.mail.tags lucky
        roll ash might 3 3 has=lucky
        expect last.total 8
        expect ash.mail.wear 1
        refused roll ash might 3 3 has=lucky
        """,
    )


@pytest.mark.parametrize(
    ("rule", "fault"),
    [
        ('[tag.x]\npassive = [{ changes = "stat", by = "claim", word = "mite" }]', "did you mean might"),
        ('[tag.x]\npassive = [{ changes = "deal", moves = ["wepon"] }]', "did you mean weapon"),
        ('[tag.x]\npassive = [{ changes = "deal", word = "full" }]', "takes no word"),
        ('[tag.x]\npassive = [{ changes = "award", price = [{ do = "wear" }] }]', "has no price"),
        ('[move.x]\npassive = [{ changes = "roll", by = "claim" }]', "can be claimed"),
        ('[playbook-move.x]\nplaybook = "theif"', "did you mean thief"),
        ('[playbook-move.x]\npassive = [{ changes = "grant", moves = ["trust-fate"] }]', "is unknown"),
        ('[playbook-move.x]\nbands.hit.effects = [{ do = "equip" }]', "names its item"),
        ('[playbook-move.x]\nbands.hit.effects = [{ do = "assist" }]', "hold buys"),
    ],
)
def test_faulty_homebrew_is_refused(rule, fault):
    Path("pack.toml").write_text(rule)
    tally("new camp --game root")
    assert fault in tally("import pack.toml").err
