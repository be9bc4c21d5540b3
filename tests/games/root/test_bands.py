"""Every band of every rolled move, with exactly the numbers that it changes. Totals of 10, 7 and 6 pick the band."""

import pytest

from tests.games.root.tables import ARMED, MOVES, root

SETUP = """
set ash exhaustion=2 depletion=2
set bo exhaustion=2 depletion=2
set ash.sword.wear 1
set ash.eyrie.prestige 4
set ash.drives wanderlust
set party.level 2
"""
SHORT = {
    "exh": "ash.exhaustion",
    "inj": "ash.injury",
    "dep": "ash.depletion",
    "wear": "ash.sword.wear",
    "bo-exh": "bo.exhaustion",
    "bo-inj": "bo.injury",
    "bo-dep": "bo.depletion",
    "bo-wear": "bo.spear.wear",
    "foe-inj": "grub.injury",
    "foe-exh": "grub.exhaustion",
    "foe-wear": "grub.wear",
    "morale": "grub.morale",
    "prestige": "ash.eyrie.prestige",
    "notoriety": "ash.eyrie.notoriety",
    "forward": "ash.forward",
    "advances": "ash.advances",
    "level": "party.level",
    "maps": "party.maps",
}
# A move and its details, then a line for each band: its further details, and the changes.
TABLE = """
attempt-a-roguish-feat feat=sneak
    weak pick=strain: exh+1
    weak pick=risk:
figure-someone-out
    strong: ash.hold.figure-someone-out+3
    weak: ash.hold.figure-someone-out+1
persuade-an-npc
read-a-tense-situation
trick-an-npc
    weak pick=overreact: forward+1
trust-fate
wreck-something
engage-in-melee
    strong pick=hit-hard,guard,shift: foe-inj+2 inj+1
    weak pick=daunt: foe-inj+1 inj+2
grapple-an-enemy
    strong pick=jab: foe-inj+1
    strong pick=tire: foe-exh+1
    strong pick=exploit: exh+1 foe-inj+2
target-someone
    strong pick=second-shot: foe-inj+2
    weak: foe-inj+1
battle-fury
    strong: wear+1 exh+2 foe-inj+4
    weak: wear+1 exh+2 foe-inj+4 inj+2
    miss: wear+1
charge
    strong pick=pushed: exh+1 morale+1
    weak pick=resist: exh+1 foe-exh+2
    miss: exh+1
cleave
    strong: exh+1 foe-wear+3
    weak pick=strain-weapon: exh+1 foe-wear+3 wear+1
    miss: exh+1
confuse-senses
disarm
    strong pick=hold-on: foe-exh+3
    weak pick=hold-on: foe-exh+2
    weak pick=drop:
frightful-flourish
    strong: morale+2
    weak: morale+2 exh+1
hammerpaws
    strong pick=pummel,guard,dent: foe-exh+2 foe-wear+1 inj+1
    weak pick=shift,snatch: inj+2
harry-a-group
    strong: wear+1 morale+2
    weak pick=rattle: wear+1 morale+2
    weak pick=pin: wear+1
    miss: wear+1
hurl
    strong pick=harder,rebound: exh+1 wear+2 foe-inj+2 foe-exh+1
    weak pick=knock-down: exh+1 wear+1 foe-inj+1 foe-exh+1
    miss: exh+1
improvise-a-weapon name=plank
    strong: ash.plank.deals+1 ash.plank.load+1
    weak flaws=brittle: ash.plank.deals+1 ash.plank.load+1
long-shot via=trick-shot
    strong pick=any-target,scenery,distract kind=wear: wear+2 exh+1 foe-wear+1
    weak pick=any-target,scenery: wear+2 exh+1 foe-inj+1
    miss: wear+2 exh+1
lunge amount=2
    strong: foe-inj+2 inj+2
    weak: foe-inj+2 inj+3
paired-fighting ally=bo
    strong pick=focus,rattle: exh+1 bo-exh+1 foe-inj+3 morale+2 inj+1 bo-inj+1
    weak pick=guard: exh+1 bo-exh+1 foe-inj+1
    miss: exh+1 bo-exh+1
parry
    strong: exh+1 morale+1
    weak pick=harass kind=exhaustion: exh+1 foe-exh+1 inj+2
    weak pick=unhurt: exh+1
    miss: exh+1
pinpoint-shot
    strong pick=body: foe-inj+3
    weak pick=gear: exh+1 foe-wear+2
point-blank-shot wear=2 exhaustion=1
    strong: wear+2 exh+1 foe-inj+3
    weak: wear+2 exh+1 foe-inj+3
    miss: wear+2 exh+1
pommel-strike
    strong pick=rattle: foe-exh+2 morale+1
    weak: foe-exh+2
quick-shot
    strong pick=no-wear,no-exh: foe-inj+1
    weak pick=reposition: foe-inj+1 wear+1 exh+1
storm-a-group
    strong pick=rattle,turn-them: exh+2 foe-inj+3 morale+2 inj+2
    weak pick=tire: exh+1 foe-inj+1 foe-exh+2 inj+2
    weak pick=guard: exh+1 foe-inj+1 inj+1
    miss: exh+1
surprise-jab
    strong pick=hit-hard,hit-hard,hit-hard: exh+1 foe-inj+4
    weak pick=loosen: exh+1 foe-inj+1
    miss: exh+1
sweep
    strong pick=collide: exh+1 foe-inj+1
    strong pick=rattle: exh+1 morale+1
    weak: exh+1
    miss: exh+1
switch-hands
    strong pick=startle,press: morale+1 exh+1 foe-inj+2
    weak pick=fresh: exh-2
trick-shot
    strong pick=any-target,second-target,scenery on=grub,bo: wear+1 foe-inj+1 bo-inj+1
    weak pick=any-target,second-target kind=wear: wear+1 foe-wear+1
    miss: wear+1
vicious-strike
    strong: exh+1 foe-inj+2
    weak: exh+1 foe-inj+2 inj+2
    miss: exh+1
ask-for-a-favor
    weak pick=spend: prestige-1
    weak pick=sour: notoriety+1
    miss: notoriety+1
meet-someone-important
    strong: forward+1
    weak pick=good-word: forward+1
    weak pick=rumour:
endorse-a-new-leader
vilify-a-leader
draw-attention
    strong pick=alarm,agent: notoriety+2
    weak pick=alarm: notoriety+2
intimidate-enemy-troops
    strong pick=rattle,fixate: morale+2
    weak pick=rattle: morale+2
forge-resistance
    miss: notoriety+2
sway-an-npc
    weak: prestige-3
call-upon-the-enemies-of-your-enemies
make-a-pointed-threat
command-resources
lead-troops-in-battle
    strong: ash.hold.lead-troops-in-battle+3
    weak: ash.hold.lead-troops-in-battle+2
travel-through-the-forest
    strong pace=forage exhaustion=bo:2: dep-2 bo-dep-2 bo-exh+2 advances+1
    weak pace=careful exhaustion=bo depletion=ash pick=shake-off: dep+1 exh+1 bo-exh+2 advances+1
    miss pace=rush: exh+1 dep+1 bo-exh+1 bo-dep+1
travel-along-the-path
    strong pace=leisurely depletion=all: exh-2 bo-exh-2 dep+1 bo-dep+1 advances+1
    weak pace=normal depletion=bo: exh-2 bo-exh-2 bo-dep+1 advances+1
    weak pace=discreet depletion=1: dep+1 advances+1
    miss pace=urgent: exh+1 bo-exh+1
search-for-ruins
    strong pick=rest: level-1 exh-1 bo-exh-1
    weak: level-1
    miss: level-1
return-from-a-forest-ruin
    strong pace=calm depletion=bo:2: bo-dep+2 level-2 advances+1
    weak pace=brisk: exh+1 bo-exh+1 level-2 advances+1
    miss pace=flee injury=bo:2 wear=sword:2,bo.spear:2: exh+2 bo-inj+2 wear+2 bo-wear+2
delve-deeper
    strong depletion=all wear=2: level+1 dep+1 bo-dep+1 wear+2
    weak: level+1
    miss: level+1
make-camp-in-the-ruins depletion=bo
    strong pick=mend,map: bo-dep+1 exh-1 bo-exh-1 wear-1 maps+1
    weak pick=sleep watch=bo: bo-dep+1 exh-2
    miss: bo-dep+1
retreat-back-to-the-surface exhaustion=all
    strong: exh+1 bo-exh+1 level-2
    weak: exh+1 bo-exh+1
    miss: exh+1 bo-exh+1
"""
TOTALS = {"strong": 10, "weak": 7, "miss": 6}


def cases():
    """A band that isn't listed changes nothing."""
    for block in TABLE.strip().replace("\n    ", "|").splitlines():
        move, *lines = block.split("|")
        lines += [f"{band}:" for band in TOTALS if not any(line.startswith(band) for line in lines)]
        for line in lines:
            typed, _, changes = line.rpartition(":")
            yield pytest.param(move, typed, changes, id=f"{move.split()[0]} {typed}")


@pytest.fixture(scope="module")
def campaign():
    return root(ARMED, SETUP)


def numbers(campaign):
    return {path: value for path, value in campaign.now().head.state.items() if type(value) is int}


@pytest.mark.parametrize(("move", "typed", "changes"), list(cases()))
def test_a_band_changes_these_numbers_and_no_others(campaign, move, typed, changes):
    band, _, details = typed.partition(" ")
    gate = campaign.now().table.game.moves[move.split()[0]].gate
    campaign.run(f"set ash.eyrie.reputation {gate}")
    before = numbers(campaign)
    campaign.run(f"roll ash {move} {details} total={TOTALS[band]}" + " on=grub" * ("on=grub" not in details))
    after = numbers(campaign)
    campaign.run("undo 2")
    moved = {path: after.get(path, 0) - before.get(path, 0) for path in before | after}
    wanted = {SHORT.get(change[:-2], change[:-2]): int(change[-2:]) for change in changes.split()}
    assert {path: amount for path, amount in moved.items() if amount} == wanted


def test_the_table_has_every_move_with_bands():
    listed = {case.values[0].split()[0] for case in cases()}
    assert {move.id for move in MOVES if "roll" in move.verbs} - listed == {"scavenge-for-resources"}
