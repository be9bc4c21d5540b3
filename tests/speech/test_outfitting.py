"""Handing out gear, cards and moves as it is said, and the lines near those. They are model-written."""

from functools import cache

import pytest

from ledger.exchange import import_rules
from tests.ledgers import played
from tests.speech.tables import effect_of, effects, listener, say

DW, DH, ROOT, RYU, PUNK = "dungeon-world", "daggerheart", "root", "ryuutama", "fantasypunk"
PACK = """
[gear]
quilted-armor = { thresholds = "5/11", score = 3 }
ring-armor = { thresholds = "7/15", score = 4 }
glaive = { damage = "d10", trait = "agility", hands = 2 }
[class.brawler]
evasion = 11
hp = 6
[card]
hail-of-thorns = { level = 1 }
get-up-again = { level = 1 }
wild-surge = { level = 1 }
"""
TABLES = {
    DW: """
        add pc Avon class=wizard
        add pc Brin class=cleric
        add pc Willow class=druid
        add item willow.spear
        use brin commune spell=cure-light-wounds
        harm brin 5
    """,
    DH: """
        add pc Tess
        add pc Gar
        add pc Mara instinct=2 spellcast=instinct
        add item gar.ring-armor equipped=yes
        add card mara.wild-surge
        add npc Borer difficulty=14 features="Spit Acid"
    """,
    ROOT: """
        add pc Pip playbook=thief moves=breaking-and-entering,silent-paws
        add pc Bram playbook=ranger
        add pc Tansy playbook=tinker moves=repair,toolbox
        add npc Vex block=leader
        add item pip.dagger wear.max=2 tags=quick range=close
        add item bram.mail wear.max=3 armor=yes
    """,
    RYU: """
        add pc Goro class=merchant type=attack
        add pc Mina type=magic
        add spell mina.mend-flesh mp=4
        add npc Boar hp=10 initiative=7
    """,
    PUNK: "add pc Ash",
}
CAST, SHAPED = "roll brin cast 4 4 spell=cure-light-wounds", "roll willow shapeshifter 5 5"

MEANS = [
    (DW, "", "give Avon a staff", "add item avon.staff like=staff"),
    (DW, "", "give a staff to Avon", "add item avon.staff like=staff"),
    (DW, "", "the GM gives Avon a staff.", "add item avon.staff like=staff"),
    (DW, "", "Brin takes a shield", "add item brin.shield"),
    (DW, "", "Brin gets a shield", "add item brin.shield"),
    (
        DW,
        "",
        "Brin has chainmail, a shield and a warhammer",
        "add item brin.chainmail ; add item brin.shield ; add item brin.warhammer like=warhammer",
    ),
    (DW, "", "Brin gets a dagger and 10 coins", "add item brin.dagger like=dagger ; gain brin.coins 10"),
    (DW, "", "Brin gets dungeon rations", "gain brin.rations 5"),
    (DW, "", "Willow gets hide armor", "add item willow.hide-armor armor=1 weight=1"),
    (DW, "", "Willow takes her staff", "add item willow.staff like=staff"),
    (DW, "", "Avon's spellbook has alarm and invisibility", "gain avon.spells alarm,invisibility"),
    (DW, "", "Brin heals himself 3", "heal brin 3"),
    (DW, "", "Brin casts cure light wounds on himself 4 4", f"{CAST} on=brin"),
    (DW, CAST, "Brin takes -1 ongoing", "pick brin distance"),
    (DW, "", "Brin takes -1 ongoing", "gain brin.ongoing -1"),
    (DW, SHAPED, "Willow drops her form", "clear willow.hold.shapeshifter all"),
    (DW, SHAPED, "Willow returns to her normal form", "clear willow.hold.shapeshifter all"),
    (DH, "", "Tess equips ring armor", "add item tess.ring-armor equipped=yes"),
    (DH, "", "Tess wears quilted", "add item tess.quilted-armor equipped=yes"),
    (DH, "", "Tess equips a doohickey", "add item tess.doohickey equipped=yes"),
    (DH, "", "Tess equips a pike d8 agility", "add item tess.pike damage=d8 trait=agility equipped=yes"),
    (DH, "", "Tess has quilted armor and a glaive", "add item tess.quilted-armor ; add item tess.glaive"),
    (DH, "", "Tess learns Get Up Again", "add card tess.get-up-again"),
    (DH, "", "Tess takes Hail of Thorns", "add card tess.hail-of-thorns"),
    (
        DH,
        "",
        "Tess takes the domain cards Hail of Thorns and Wild Surge",
        "add card tess.hail-of-thorns ; add card tess.wild-surge",
    ),
    (DH, "", "Tess takes the domain cards Ebb and Flow", "add card tess.ebb ; add card tess.flow"),
    (DH, "", "Mara casts Wild Surge at the borer 9 4", "roll mara spellcast 9 4 card=wild-surge on=borer"),
    (DH, "", "Gar takes 12 damage and marks an armor slot", "harm gar 12 armor=1"),
    (DH, "", "Gar marks 1 armor and takes 12 damage", "harm gar 12 armor=1"),
    (DH, "", "Gar marks 1 armor", "mark gar.armor 1"),
    (DH, "add item tess.sword damage=d6", "Tess gets a fine sword d8", "add item tess.fine-sword damage=d8"),
    (DH, "", "add pc Rolf the brawler agility 2", "add pc Rolf class=brawler agility=2"),
    (ROOT, "", "add pc Wick the thief", "add pc Wick playbook=thief"),
    (ROOT, "", "Bram takes silent paws and slip away", "gain bram.moves silent-paws,slip-away"),
    (ROOT, "", "Bram has a longbow with 3 wear, range far", "add item bram.longbow wear.max=3 range=far"),
    (ROOT, "", "give Tansy a dagger, quick, 2 wear", "add item tansy.dagger tags=quick wear.max=2"),
    (ROOT, "", "Bram takes 2 injury on his mail", "harm bram 2 absorb=mail:2"),
    (ROOT, "", "Tansy opens her toolbox", "use tansy toolbox"),
    (RYU, "", "everyone starts with 1000 gold", "set all.gold 1000"),
    (RYU, "", "Goro trades 6 3", "roll goro negotiation 6 3"),
    (RYU, "", "Goro equips a bow", "add item goro.bow equipped=yes weapon=bow"),
    (RYU, "", "Mina learns spark, 4 mp", "add spell mina.spark mp=4"),
    (RYU, "", "Mina casts mend flesh on herself 4 5", "roll mina mend-flesh 4 5 on=mina"),
    (RYU, "roll goro bow 4 5 on=boar", "Goro deals 4 damage to the boar", "pick goro damage-total=4"),
    (PUNK, "", "give ash a lantern", "add item ash.lantern"),
    (PUNK, "", "ash has a rope and a tent", "add item ash.rope ; add item ash.tent"),
]
QUESTIONS = [
    (DW, "give Avon a spear", ["add item avon.spear like=spear", "give willow.spear avon"]),
    (DH, "Mara uses Wild Surge 9 4", ["roll mara wild-surge 9 4", "roll mara spellcast 9 4 card=wild-surge"]),
    (
        ROOT,
        "Pip engages Vex with her quick dagger 4 4",
        ["roll pip engage 4 4 on=vex with=dagger has=quick", "roll pip engage 4 4 on=vex with=dagger"],
    ),
]
REFUSALS = [
    (DW, "Avon takes his starting gear", "amend 2 gear="),
    (DW, "Avon takes his new gear", "what is it called?"),
    (DW, "Brin has armor 2", "Brin"),
    (DW, "Avon sells his starting gear", "Avon"),
    (DW, "Willow gets a spear", "Willow"),
    (DW, "Avon has a dagger 4 3", "Avon"),
    (DW, "Brin takes a breath", "Brin"),
    (DW, "Brin takes a spear to the chest", "actions brin"),
    (DW, "Brin has a plan", "add item brin.NAME"),
    (DW, "Willow takes her spear", "actions willow"),
    (DH, "Tess takes 12 damage and marks an armor slot", "0 free armor slots"),
    (DH, "Tess takes her starting gear", "Name each thing"),
    (DH, "add pc Lio armor=quilted", "lio wears quilted armor"),
    (DH, "the borer spits acid", "Only the name of Borer's Spit Acid"),
    (ROOT, "Pip uses breaking and entering 4 3", "takes no dice"),
    (ROOT, "Pip uses silent paws", "has=silent-paws"),
    (ROOT, "Tansy repairs Bram's mail", "no wear to mend"),
    (RYU, "Mina learns cure touch", "add spell mina.NAME"),
]
WARNINGS = [
    (DW, "Avon learns fireball", "Fireball is level 3"),
    (DW, "Avon learns alarm and invisibility", "Avon adds alarm and invisibility to spellbook"),
    (DH, "Tess gets ring armor", "set tess.ring-armor.equipped yes"),
    (DH, "set tess class=brawler", "set tess evasion=11 hp.max=6"),
    (RYU, "new monster Imp", "these are defaults"),
]


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    pack = tmp_path_factory.mktemp("rules") / "pack.toml"
    pack.write_text(PACK)

    def fresh(game, after=""):
        campaign = played(game)
        if game == DH:
            import_rules(campaign, pack)
        for line in filter(str.strip, (*TABLES[game].splitlines(), "start", after)):
            campaign.run(line.strip())
        return campaign

    return cache(fresh)


@pytest.mark.parametrize(("game", "after", "typed", "means"), MEANS, ids=[case[2] for case in MEANS])
def test_a_line_has_one_reading(table, game, after, typed, means):
    assert effects(table(game, after), typed) == [effect_of(table(game, after), means)]


@pytest.mark.parametrize(("game", "typed", "means"), QUESTIONS, ids=[case[1] for case in QUESTIONS])
def test_a_doubtful_line_is_a_question(table, game, typed, means):
    found = effects(table(game), typed)
    assert len(found) == len(means)
    assert all(effect_of(table(game), each) in found for each in means)


@pytest.mark.parametrize(("game", "typed", "told"), REFUSALS, ids=[case[1] for case in REFUSALS])
def test_a_refusal_says_why_or_what_next(table, game, typed, told):
    heard = listener(table(game)).hear(typed)
    assert not heard.readings
    reply = " ".join([str(heard.problem), *heard.problem.hints])
    assert told in reply
    assert "· sheet" not in reply


@pytest.mark.parametrize(("game", "typed", "told"), WARNINGS, ids=[case[1] for case in WARNINGS])
def test_a_reply_says_what_is_easily_missed(table, game, typed, told):
    assert told in say(table.__wrapped__(game), typed)


def test_damage_names_armor_that_is_only_carried(table):
    campaign = table.__wrapped__(DH, "add item tess.ring-armor")
    assert "counts only while it is worn" in say(campaign, "Tess takes 5 damage")
    assert "counts only" not in say(campaign, "Gar takes 5 damage")
