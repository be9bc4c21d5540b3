import pytest

from ledger import Conflict, Refused
from ledger.engine.play import Play
from ledger.games.root import reputation
from projections import log, reply, show
from tests.ledgers import output, played

PARTY = "add faction eyrie\nadd pc ash drives=ambition feats=sneak\nadd pc bo\nstart"
ADVANCED = "mark ash eyrie prestige 3 label=rescue\nmark ash eyrie prestige 2\nadvance ash stat=might"


def test_a_conflict_writes_nothing_and_names_the_entry_the_numbers_and_both_ways_on():
    campaign = played("root", PARTY, ADVANCED)
    with pytest.raises(Conflict) as caught:
        campaign.run("revert @rescue")
    assert [(clash.entry, clash.keepable) for clash in caught.value.clashes] == [(8, True)]
    assert "#8 advance ash stat=might" in caught.value.message
    assert [hint.split("  ")[0] for hint in caught.value.hints] == ["tally revert 6 --cascade", "tally revert 6 --keep"]
    assert campaign.now().number == 8


def test_a_dry_run_tells_all_and_keeps_nothing():
    campaign = played("root", PARTY, ADVANCED)
    before = campaign.now().head
    told = reply(campaign.run("revert @rescue --cascade --dry-run"))
    assert (told.correction.restated, told.correction.cascaded) == ([7], [8])
    assert ("ash.eyrie.reputation", 1, 0) in [(step.path, step.before, step.after) for step in told.changes]
    assert campaign.now().head == before


def test_an_entry_about_something_gone_can_only_cascade():
    played(
        "root",
        PARTY,
        "add npc grub label=grub\nmark grub injury\nmark ash injury",
        "refused revert @grub --keep\nrevert @grub --cascade\nexpect ash.injury 1",
    )


def test_a_roll_stands_as_heard_and_the_reply_says_how_it_would_have_fallen():
    campaign = played("root", PARTY, "set ash charm 1 label=charm\nroll ash figure 5 4")
    assert "#7 stands as the table heard it (10, strong); it would have come to 9, weak" in output(
        campaign, "revert @charm"
    )
    assert "would have" not in output(campaign, "mark bo injury before=7")


def test_a_roll_uses_up_only_the_bonuses_it_recorded():
    played(
        "root",
        PARTY,
        "roll ash trust 3 3 label=r\ngain ash forward 1 before=@r\nexpect @r.total 6\nexpect ash.forward 1",
    )


def test_new_faces_alone_keep_the_modifiers_and_any_other_change_works_them_out_again():
    played(
        "root",
        PARTY,
        "set ash luck 2 label=luck\nroll ash trust 3 3 label=r\nrevert @luck",
        """
        amend @r 4 4
        expect @r.total 10
        amend @r mod=1
        expect @r.total 9
        amend @r mod=
        expect @r.total 8
        amend @r total=11
        expect @r.outcome strong
        amend @r 1 1
        expect @r.total 2
        """,
    )


def test_restating_never_rolls():
    campaign = played("root", PARTY, "roll ash trust label=r")
    faces = show(campaign.now(), "@r").rolls[0].faces
    campaign.dice = None
    campaign.run("amend @r who=bo move=persuade")
    (roll,) = show(campaign.now(), "@r").rolls
    assert (roll.who, roll.move, roll.faces, roll.physical) == ("bo", "persuade-an-npc", faces, False)


@pytest.mark.parametrize("later", ["set ash injury 3", "mark ash injury 4"])
def test_the_reply_says_when_a_set_or_a_cap_swallowed_the_difference(later):
    campaign = played("root", PARTY, f"mark ash injury label=x\n{later}")
    assert "From #7 on, Ash's injury is the same either way" in output(campaign, "revert @x")


def test_help_comes_and_goes_with_its_entry_and_does_nothing_without_its_roll():
    played(
        "root",
        PARTY,
        """
        roll ash figure 5 4 label=roll
        use bo help on=ash label=help
        revert @help
        expect @roll.total 9
        expect ash.hold.figure 1
        restore @help
        expect ash.hold.figure 3
        amend @roll 6 5
        expect @roll.total 12
        revert @roll
        expect bo.exhaustion 0
        restore @roll
        expect @roll.total 12
        expect bo.exhaustion 1
        """,
    )


def test_a_pick_does_nothing_while_its_roll_no_longer_asks():
    played(
        "root",
        PARTY,
        "roll ash attempt 4 4 feat=sneak label=r\npick ash strain",
        "amend @r 6 6\nexpect ash.exhaustion 0\namend @r 4 3\nexpect ash.exhaustion 1",
    )


def test_late_entries_take_their_places_in_the_order_typed():
    campaign = played(
        "root", PARTY, 'note "d" label=d\nnote "a" before=@d\nnote "c" before=@d label=c\nnote "b" before=@c'
    )
    assert [line.text[-1] for line in log(campaign.now(), kind="note").entries] == ["a", "b", "c", "d"]


def test_a_late_start_moves_entries_into_its_session():
    campaign = played("root", "add pc ash\nmark ash injury label=m\nstart before=@m")
    assert [line.verb for line in log(campaign.now(), session=1).entries] == ["start", "mark"]


def test_last_means_the_corrected_entry_after_a_correction():
    played(
        "root",
        PARTY,
        """
        mark ash injury label=x
        mark bo depletion
        amend @x amount=2
        amend last 3
        expect ash.injury 3
        expect bo.depletion 1
        """,
    )


def test_a_set_and_a_note_can_be_amended():
    campaign = played(
        "root",
        PARTY,
        'set ash charm 1\namend last 2\nexpect ash.charm 2\nnote "Old" tag=a\namend last "New words"\namend last tag=b',
    )
    assert log(campaign.now(), limit=1).entries[0].text == "Note: New words #b"


@pytest.mark.parametrize(
    ("target", "instead"), [("7", "#6"), ("9", "redo"), ("8", "redo"), ("6", "restore 6"), ("1", "")]
)
def test_a_correction_an_undo_or_a_reverted_entry_is_no_target(target, instead):
    campaign = played("root", PARTY, "mark ash injury\nrevert 6\nmark ash injury\nundo")
    with pytest.raises(Refused) as caught:
        campaign.run(f"revert {target}")
    assert instead in " ".join(caught.value.hints)


def test_after_a_rule_changes_an_unrelated_correction_leaves_old_amounts_alone(monkeypatch):
    campaign = played(
        "root", PARTY, "mark bo injury label=other\nmark ash eyrie prestige label=first\nmark ash eyrie prestige 4"
    )
    monkeypatch.setitem(reputation._NEEDED["prestige"], 0, 7)
    told = reply(campaign.run("revert @other"))
    assert ([step.path for step in told.changes], told.correction.restated) == (["bo.injury"], [])
    assert campaign.now().table.number("ash.eyrie.reputation") == 1


def test_after_a_rule_changes_a_correction_that_bears_on_an_entry_uses_todays_rules_and_says_so(monkeypatch):
    campaign = played("root", PARTY, "mark ash eyrie prestige label=first\nmark ash eyrie prestige 3")
    monkeypatch.setitem(reputation._NEEDED["prestige"], 0, 4)
    told = reply(campaign.run("amend @first 2"))
    assert told.correction.repriced == [7]
    assert [campaign.now().table.number(f"ash.eyrie.{name}") for name in ("reputation", "prestige")] == [1, 1]


def test_after_a_rule_changes_recorded_amounts_move_onto_the_corrected_values(monkeypatch):
    campaign = played("root", PARTY, "mark ash eyrie prestige label=first\nmark ash eyrie prestige")
    fill = Play.fill
    monkeypatch.setattr(Play, "fill", lambda play, path, amount, cause="": fill(play, path, amount * 2, cause))
    campaign.run("revert @first")
    assert campaign.now().table.number("ash.eyrie.prestige") == 1


def test_a_party_roll_can_lose_a_roller_or_take_new_faces_for_one():
    campaign = played("root", PARTY, "roll all trust ash=4,5 bo=2,6 label=p\namend @p bo=6,6")
    assert [roll.total for roll in show(campaign.now(), "@p").rolls] == [9, 12]
    campaign.run("amend @p who=bo")
    assert [(roll.who, roll.total) for roll in show(campaign.now(), "@p").rolls] == [("bo", 12)]


def test_amending_an_add_with_a_word_respells_the_name_and_a_set_can_change_its_path():
    played(
        "root",
        PARTY,
        "mark ash injury\namend 3 Ashley\nexpect ashley.injury 1",
        "set bo charm -1\namend last what=might\nexpect bo.might -1\nexpect bo.charm 0",
    )


def test_the_reply_says_when_a_follow_up_is_left_with_nothing_to_act_on():
    campaign = played("root", PARTY, "roll ash attempt 4 4 feat=sneak\npick ash strain")
    assert "#7 no longer has anything to act on" in output(campaign, "amend 6 6 6")


def test_late_dice_are_worked_out_again_when_their_roll_is_amended():
    played(
        "dungeon-world",
        """
        add pc ash class=ranger moves=vipers-strike
        add npc ogre hp=20
        roll ash hack 5 5 on=ogre label=r
        pick ash damage=3
        amend @r when=two-weapons
        expect ash.owes damage
        pick ash damage=3,4
        expect ogre.hp 13
        """,
    )
