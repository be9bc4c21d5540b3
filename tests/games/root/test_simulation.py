"""Random play from every move, with undo, redo and corrections."""

from collections import Counter

import pytest

from tests.games.root.tables import GAME, MOVES, SKILLS, TRAITS
from tests.simulation import Simulation, any_answer, any_command, any_details

# Ash's name is good with one faction and bad with the other, so every gate can be passed.
SETUP = f"""
add faction eyrie
add faction denizens
add pc ash playbook=ranger drives=ambition,wanderlust nature=hero skills={SKILLS} exhaustion.max=9 depletion.max=9
add pc bo playbook=thief drives=infamy,revenge nature=scrappy skills={SKILLS} exhaustion.max=9 depletion.max=9
add item ash.sword boxes=30 range=close,far tags={SKILLS}
add item ash.mail boxes=3 armor=yes
add item bo.bow boxes=30 range=far tags={SKILLS}
add item bo.knife boxes=2 range=intimate tags=parry,hurl
add npc grub block=brute faction=eyrie
add npc mob block=guard count=6 faction=denizens
add connection ash.protector on=bo
add connection ash.protege on=bo
add connection bo.lover on=ash
add connection bo.rival on=ash
add connection bo.partner on=ash helped=denizens harmed=eyrie
set ash eyrie.reputation=3 denizens.reputation=-3
set party.level 1
start
"""
OTHER_LINES = (
    "clear all exhaustion all",
    "clear all depletion all",
    "set ash injury=0 state=ok",
    "set bo injury=0 state=ok",
    "set ash eyrie.reputation=3 denizens.reputation=-3",
    "gain all advances",
    "set bo.partner.seen yes",
    "use ash protector",
    "use ash protege teach=outlook",
    "use bo lover",
    "use bo rival",
    "use bo help",
    "use ash grapple on=grub pick=jab,exploit",
    "harm ash by=grub",
    "add connection ash.accomplice",
    "advance bo stat=charm",
    "swap bo drop=revenge drive=greed",
    "remove bo.knife",
    "set mob.count 12",
    "set rules.cap-bonuses yes",
    "set rules.reputation-carry no",
)


def legal_move(rng, move):
    who = "ash" if move.gate else rng.choice(["ash", "bo"])
    other = "bo" if who == "ash" else "ash"
    on = ("grub" if move.gate > 0 else "mob") if move.gate else rng.choice(["grub", "mob"])
    needs = {"paired": f"ally={other}", "improvise": f"name=club-{rng.randint(1, 99)}"}.get(move.code, "")
    needs += f"pace={rng.choice(list(move.paces))}" if move.paces else ""
    return f"{move.verbs[0]} {who} {move.id} on={other if move.code in ('help', 'plead') else on} {needs}"


def command(rng, table, moves=MOVES):
    draw, move = rng.random(), rng.choice(moves)
    if draw < 0.45:
        return legal_move(rng, move)
    if draw < 0.55:
        details = any_details(rng, table, "ash", table.game.takes(move.verbs[0], move), move)
        return f"{move.verbs[0]} {rng.choice(['ash', 'all'])} {move.id} {details}"
    if draw < 0.7:
        return any_answer(rng, table)
    return rng.choice(OTHER_LINES) if draw < 0.88 else any_command(rng, table)


@pytest.mark.parametrize("seed", range(100, 104))
def test_a_long_evening_survives_corrections(seed):
    assert Simulation("root", SETUP, seed, command).run(90).accepted["roll"]


def test_every_move_survives_corrections():
    accepted = Counter()
    for seed in range(40):
        # Short runs, each drawing on moves not yet seen, reach them all soonest.
        if not (unseen := [move for move in MOVES if not accepted[move.id]]):
            break
        run = Simulation("root", SETUP, seed, lambda rng, table, moves=unseen: command(rng, table, moves))
        accepted += run.run(40).accepted
    assert [move.id for move in MOVES if not accepted[move.id]] == []
    assert all(accepted[verb] for verb in ("pick", "amend", "revert", "undo"))


def known(section):
    return ",".join(GAME.catalogue[section])


# Both have every playbook move and tag, so that any example can be typed by either, and they all meet.
PARTY = f"""
add faction eyrie
add faction cats
add pc ash moves={known("playbook-move")} feats=sneak,hide skills=parry,storm-a-group coin=30
add pc bo moves={known("playbook-move")} feats=sneak skills=parry coin=30
add item ash.sword boxes=60 range=close,far faction=eyrie tags=parry,storm-a-group,{known("tag")} flaws={known("flaw")}
add item bo.sword boxes=3 range=close faction=cats tags=parry,{known("tag")}
add item ash.mail boxes=9 armor=yes tags=thick,foxfolk-steel
add item ash.ship boxes=9 load=0
add npc grub block=brute faction=eyrie count=6
set all exhaustion.max=12 depletion.max=12 injury.max=12
start
roll bo might 3 3
"""
PARTY_LINES = (
    "clear all exhaustion all",
    "set all injury=0 depletion=0 state=ok",
    "set rules.playbook-moves yes",
    "set rules.playbook-moves no",
    "set party.level 1",
    "set party.level 0",
    "end scene",
    "use bo help",
    "harm ash by=grub absorb=mail",
    "roll ash engage on=grub waive=slow",
    "roll ash plan-of-attack 5 5",
    "spend ash hold plan-of-attack pick=assist on=bo",
    "roll ash well-mannered 5 5",
    "spend ash hold well-mannered pick=flatter on=grub",
    "use ash take-up-the-call just=cats enemy=eyrie role=paladin",
    "mark ash.mask.wear 3",
    "clear ash moves never-lost",
    "give bo.sword ash",
)


def with_traits(rng, table):
    if (draw := rng.random()) < 0.55:
        line = rng.choice(list(TRAITS.values())).sample
        line = line.replace(" 4 3", "") if rng.random() < 0.5 else line
        return line.replace(" ash ", " bo ") if rng.random() < 0.2 else line
    if draw < 0.7:
        return any_answer(rng, table)
    return rng.choice(PARTY_LINES) if draw < 0.92 else any_command(rng, table)


@pytest.mark.parametrize("seed", range(200, 203))
def test_playbook_moves_and_tags_survive_corrections(seed):
    accepted = Simulation("root", PARTY, seed, with_traits).run(70).accepted
    assert len(accepted.keys() & TRAITS.keys()) > 3
