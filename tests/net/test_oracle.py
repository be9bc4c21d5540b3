"""Break a rule of restating on purpose, and the simulation notices."""

import pytest
from msgspec import structs

from ledger.engine import rolls
from ledger.engine.play import Terms
from ledger.history import line, restate
from tests.net.oracle import Broken
from tests.simulation import Simulation

SETUP = "add pc ash charm=1 drives=greed\nadd pc bo luck=2\nadd faction eyrie\nstart"


def command(rng, table):
    who, other = rng.sample(["ash", "bo"], 2)
    return rng.choice(
        [
            f"roll {who} persuade",
            f"roll {who} trust-fate",
            f"gain {who} forward 1",
            f"set {who} charm {rng.randint(-1, 3)}",
            f"use {other} help on={who}",
            f"clear {who} exhaustion all",
            f"mark {who} eyrie prestige 3",
            f"gain {who} advances",
            f"spend {who} advances",
            f"spend {who} advances 2 --force",
        ]
    )


def work_out_old_rolls_again(patch, campaign):
    def decide_again(self, version, force=False):
        return self.decide(
            version.intent, Terms(version.number, None, force, version.waived, line.rolls_of(version), "faces")
        )

    patch.setattr(line.Line, "decide_again", decide_again)


def roll_old_dice_again(patch, campaign):
    def decide_again(self, version, force=False):
        return self.decide(version.intent, Terms(version.number, campaign.dice, force, version.waived))

    patch.setattr(line.Line, "decide_again", decide_again)


def forget_rulings_that_are_not_needed(patch, campaign):
    def version_from(play, prose=0):
        play.terms = structs.replace(play.terms, waived=())
        return line.version_from(play, prose)

    patch.setattr(restate, "version_from", version_from)


def only_carry_amounts_over(patch, campaign):
    def later(self, version, readjusted):
        events = restate.carried_over(version.events, self.new.rulebooks.table(self.new.state))
        return (
            usual(self, version, readjusted)
            if readjusted or events is None
            else structs.replace(version, events=events)
        )

    usual = restate._Pass._later
    patch.setattr(restate._Pass, "_later", later)


def keep_help_that_was_taken_back(patch, campaign):
    usual = rolls._adjusted
    patch.setattr(rolls, "_adjusted", lambda play, roll: usual(play, roll) if play.terms.adjustments else roll)


def revert_conflicts_unasked(patch, campaign):
    patch.setattr(restate._Pass, "_clash", lambda self, version, refusal: structs.replace(version, reverted=True))


@pytest.mark.parametrize(
    ("sabotage", "rule"),
    [
        (work_out_old_rolls_again, "what the table heard stands"),
        (roll_old_dice_again, "restating never rolls|what the table heard stands"),
        (forget_rulings_that_are_not_needed, "a ruling stays made"),
        (only_carry_amounts_over, "later entries follow from the corrected past|needs a ruling"),
        (keep_help_that_was_taken_back, "a roll has just the help that stands"),
        (revert_conflicts_unasked, "no other entry goes unless that was asked for"),
    ],
)
def test_the_oracle_notices(sabotage, rule, monkeypatch):
    with pytest.raises(Broken, match=rule):
        for seed in range(10):
            simulation = Simulation("root", SETUP, seed, command)
            with monkeypatch.context() as patch:
                sabotage(patch, simulation.campaign)
                simulation.run(90)


def test_the_same_play_passes_when_nothing_is_broken():
    for seed in range(3):
        assert Simulation("root", SETUP, seed, command).run(90).accepted["revert"]
