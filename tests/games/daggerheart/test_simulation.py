"""Random evenings of Daggerheart under every kind of correction."""

from collections import Counter

from ledger.games import load_game
from tests.simulation import Simulation, any_answer, any_command, any_move

SETUP = """
add pc Ash agility=2 hope=5 armor.max=3 major.base=5 severe.base=11
add pc Bryn level=4 hope=6 stress=4 armor.max=2 resist=magic
add pc Cyra hope=4 hp=4
add npc Ogre difficulty=12 hp.max=9 major=8 severe=15
add experience ash.sailor
add experience ash.tracker
add item ash.sword damage=d8+1 trait=agility
add card ash.ward vault=yes recall=1
add feature ash.dash
add countdown Tide size=3 loop=yes step=1
add countdown Escape type=progress size=9
add countdown War type=long-term
set bryn spellcast=instinct instinct=1 class=seer
add item ash.mail thresholds=7/14 score=3 evasion=-1 equipped=yes
add item ash.maul damage=d10+2 trait=strength hands=2 powerful=yes equipped=yes
add item bryn.lid damage=d4 slot=secondary score=1
add card bryn.sparks hope=1 roll=spellcast damage=d6+2 uses=3
add npc Wasps difficulty=8 hp.max=8 thresholds=6/12 attack=1d4 damage=1d8+2 horde=1d4+1 critical=18
add npc Mite difficulty=5 hp.max=1 minion=3 damage=2 copies=3
start
"""
_SWITCHES = ("help-stacks yes", "stress-overflow each", "massive-damage yes", "reaction-resources yes")


def command(rng, table):
    pcs = table.things("pc") or ("gm",)
    who, other, draw = rng.choice(pcs), rng.choice(pcs), rng.random()
    state = table.word(f"{who}.state")
    if state == "dying":
        return rng.choice([f"use {who} blaze-of-glory", f"roll {who} avoid-death", f"roll {who} risk-it-all"])
    if table.words(f"{who}.owes") and draw < 0.6:
        return any_answer(rng, table)
    if state != "ok" and draw < 0.7:
        return f"set {who} state=ok hp={rng.randint(3, 5)}"
    if table.number(f"{who}.downtime") and draw < 0.4:
        verb = "use" if table.word("party.rest") == "long" else "roll"
        recoveries = [f"{verb} {who} {move}" for move in ("tend-wounds", "clear-stress", "repair-armor")]
        return rng.choice([*recoveries, f"use {who} prepare partner={other}", f"use {who} project tick=war"])
    if rng.random() < 0.3:
        return any_command(rng, table)
    if rng.random() < 0.3:
        return of_a_whole_party(rng, who, other)
    return rng.choice(
        [
            any_move(rng, table, rng.choice(["action", "attack", "reaction", "damage"])),
            f"roll {who} agility vs=13 tick=escape help={other}",
            f"roll {who} action vs=13 total={rng.randint(2, 24)} high={rng.choice(['hope', 'fear', 'none'])}",
            f"roll {who} reaction vs=12 leader={other}",
            f"roll {who} tag-team partner={other} pick={rng.choice([who, other])} on=ogre",
            "roll ash attack with=sailor,sword on=ogre",
            f"roll ogre attack on={who}",
            f"use {who} {rng.choice(['hope', 'stress'])}-feature",
            f"use gm {rng.choice(['interrupt', 'extra-move', 'fear-feature', 'adversary-experience'])}",
            f"use gm {rng.choice(['interrupt', 'extra-move', 'fear-feature', 'adversary-experience'])} cost=1",
            f"harm {who} {rng.randint(1, 25)} armor={rng.randint(0, 1)}",
            f"mark {who}.{rng.choice(['hp', 'hp', 'stress'])} {rng.randint(2, 6)}",
            f"roll party {rng.choice(['short-rest', 'long-rest tick=war'])} interrupted={rng.choice('nnny')}",
            f"advance {who} pick={rng.choice(['hp,stress', 'traits,card traits=agility,finesse', 'multiclass'])}",
            rng.choice(["use party milestone", "use ash recall card=ward", "mark ash.ward.vault", "spend ash.dash"]),
            rng.choice([f"set rules.{rng.choice(_SWITCHES)}", f"add countdown c{rng.randint(1, 3)} random=d6"]),
        ]
    )


def of_a_whole_party(rng, who, other):
    item, foe = rng.choice(["mail", "maul", "lid"]), rng.choice(["wasps", "ogre", "mite-1", "wasps,mite-2"])
    return rng.choice(
        [
            f"set {who}.{item}.equipped {rng.choice(['yes', 'yes', 'no'])}",
            f"give {who}.{item} {other}",
            f"roll {who} attack on={foe}",
            f"roll {who} attack on={foe} damage=roll extra=d6",
            f"roll bryn {rng.choice(['sparks', 'spellcast'])} on={foe} hope-die=d20",
            f"pick {rng.choice([who, 'wasps'])} damage=roll",
            f"roll wasps attack on={who},{other}",
            f"harm {who} by={rng.choice(['wasps', 'mite-1,mite-2'])}",
            "harm mite-1 7 spill=mite-3",
            f"clear {foe}.hp all",
            f"use {who} help-ally on={other}",
            f"use {rng.choice(['bryn sparks', 'ash dash'])}",
        ]
    )


def invariant(moment):
    table = moment.table
    for pc in table.things("pc"):
        assert table.number(f"{pc}.hope") <= 6 - table.number(f"{pc}.scars")
        assert table.room(f"{pc}.stress") or table.flag(f"{pc}.vulnerable")
        for item in table.things("item", pc):
            if table.flag(f"{item}.equipped") and (share := table.number(f"{item}.evasion")):
                assert (table.name(item), share) in table.game.parts_of(table, f"{pc}.evasion")


def test_every_move_survives_every_correction():
    accepted = Counter()
    for seed in range(18):
        accepted += Simulation("daggerheart", SETUP, seed, command, invariant).run(110).accepted
    moves = [move.id for move in load_game("daggerheart").moves.values() if move.verbs]
    wanted = [*moves, "harm", "advance", "pick", "amend", "revert", "undo"]
    assert [word for word in wanted if not accepted[word]] == []
