"""Lines that a newcomer typed at the prompt, and others of their kind."""

import pytest

import projections
from ledger import for_players
from ledger.games import GAMES
from tests.ledgers import played
from tests.speech.tables import effect_of, effects, listener, say
from tests.table.test_secrets import all_that_players_read, told

ANY_TABLE = "add pc Ash\nadd npc Skeleton copies=3\nadd clock Siege steps=scouts,blockade,assault\nstart"
ANYWHERE = """add faction Cult, keep it secret | add faction Cult secret=yes
    add faction Cult keep it secret | add faction Cult secret=yes
    add npc Mole, hidden from the players | add npc Mole secret=yes
    add place Rookery, don't tell the players | add place Rookery secret=yes
    add place Rookery, hidden | add place Rookery secret=yes
    add faction Cult, keep them hidden | add faction Cult secret=yes
    add npc Mole, the players don't know | add npc Mole secret=yes
    add faction Secret Police | add faction "Secret Police"
    secretly add faction Cult | add faction Cult secret=yes
    secret clock Betrayal 6 | add clock Betrayal size=6 secret=yes
    secretly, the mayor has the key | note "the mayor has the key" secret=yes
    new clock Tide: wells turn, the dead walk | add clock Tide steps=wells-turn,the-dead-walk
    new clock Tide: wells, flood, keep it secret | add clock Tide steps=wells,flood secret=yes
    the siege moves on to blockade | mark siege 2
    Priya plays Ash | set ash player=Priya
    Tom is playing Ash | set ash player=Tom
    add pc Bo played by Priya, pronouns she/her | add pc Bo player=Priya pronouns=she/her
    Ash gets a hat and a tonic | add item ash.hat ; add item ash.tonic uses=1
    Ash has 2 elixirs | add item ash.elixir uses=2
    Ash gets a potion of flight | add item "ash.potion of flight" uses=1"""
TABLES = {
    "dungeon-world": """add pc Ash class=fighter coins=200
        add pc Lio class=bard coins=20
        add pc Avon class=wizard spells=magic-missile
        use avon prepare-spells spell=magic-missile
        add item lio.bandages like=bandages
        add npc Ogre hp=16 damage=d8
        add npc Skeleton hp=7 copies=3
        gain party coins 200
        start
        harm ash 5""",
    "root": "add pc Ash coin=5\nadd npc Vex\ngain party coin 9\nstart",
    "daggerheart": "add pc Sera\nadd npc Troll hp.max=5 damage=1d8+1 attack=2\nstart",
    "ryuutama": "add pc Hana\ngain party gold 50\nadd npc Boar hp=10",
}
MISSILE = "roll avon cast-a-spell-wizard spell=magic-missile on=ogre"
LINES = {
    "dungeon-world": f"""Lio takes 20 coins from the purse | give party.coins 20 lio
        Lio takes 20 coins out of the party purse | give party.coins 20 lio
        Lio puts 20 coins in the purse | give lio.coins 20 party
        add pc Wren the thief played by Priya, str 16 | add pc Wren class=thief player=Priya strength=16
        add pc Wren player Sam str 16 | add pc Wren player=Sam strength=16
        avon hit by fireball 7 | harm avon 7
        avon casts magic missile on ogre 10 damage 5 | {MISSILE} total=10 damage-total=5
        Ash has 2 healing potions | add item "ash.healing potion" like=healing-potion uses=2
        Ash has bandages | add item ash.bandages like=bandages
        add item Healing Potion to Ash | add item "ash.Healing Potion" like=healing-potion
        Ash has 30 coins, 2 salves and plate | set ash coins 30 ; add item ash.salve uses=2 ; add item ash.plate
        Ash gets some bandages | add item ash.bandages like=bandages
        ogre hit by ash 7 | harm ogre 7 by=ash
        Ash buys a rapier and 3 rations | buy ash rapier ; buy ash rations count=3
        Lio buys a rapier and bandages from the purse | buy lio rapier by=party ; buy lio bandages by=party
        Ash buys 2 hats for 50 each, party pays | buy ash hat count=2 price=50 by=party
        Lio bandages Ash | use lio bandages on=ash
        Lio defies danger dex with advantage 2 5 6 | roll lio defy 2 5 6 stat=dex dice=3d6kh2
        Lio defies danger dex with disadvantage 2 5 6 | roll lio defy 2 5 6 stat=dex dice=3d6kl2
        Lio discerns realities 3d6 keep 2 | roll lio discern dice=3d6kh2
        Lio discerns realities, three dice keep the best two: 1 4 5 | roll lio discern 1 4 5 dice=3d6kh2
        Lio discerns 1 4 5 drop the highest | roll lio discern 1 4 5 dice=3d6kl2
        skeleton 3 runs away | remove skeleton-3""",
    "root": """add npc Bear injury 5 exhaustion 3 harm 2 | add npc Bear injury.max=5 exhaustion.max=3 deals.injury=2
        add pc Bo the ranger played by Priya, charm -1 luck 1 | add pc Bo playbook=ranger player=Priya charm=-1 luck=1
        four Marquise guards attack, 1 injury each | add npc "Marquise guard" copies=4 block=guard injury.max=1
        Ash takes 2 coin from the purse | give party.coin 2 ash
        Ash trusts fate 1 5 6 keep best two | roll ash trust-fate 1 5 6 dice=3d6kh2
        Vex runs away | set vex state routed""",
    "daggerheart": """troll crits sera | harm sera by=troll critical=yes
        sera hit by a rockfall 7 | harm sera 7
        new pc Wren class ranger ancestry elf | add pc Wren class=ranger ancestry=elf
        secret countdown Doom 4 | add countdown Doom size=4 secret=yes""",
    "ryuutama": "Hana takes 20 gold from the purse | give party.gold 20 hana\nthe boar flees | remove boar",
}


def misread(campaign, lines):
    pairs = (line.strip().split(" | ") for line in lines.split("\n"))
    return [said for said, exact in pairs if effects(campaign, said) != [effect_of(campaign, exact)]]


@pytest.mark.parametrize("game", GAMES)
def test_each_line_does_what_its_exact_form_does_in_every_game(game):
    assert misread(played(game, ANY_TABLE), ANYWHERE) == []


@pytest.mark.parametrize("game", LINES)
def test_each_line_does_what_its_exact_form_does(game):
    assert misread(played(game, TABLES[game]), LINES[game]) == []


@pytest.mark.parametrize(
    ("game", "before", "line", "answer"),
    [
        ("root", "", "add npc Bear injury 5 wibble 2", "not all of its details"),
        ("root", "", "Ash gains 2 prestige with the Corvids", "add faction Corvids"),
        ("root", "", "Ash has a plan", "Ash"),
        ("dungeon-world", "roll lio spout 2 3", "no, make that a full success", "miss and not strong"),
        ("dungeon-world", "", "Ash buys a hat from the party purse", "buy ash hat by=party price=N"),
        ("dungeon-world", "set lio coins 26", "Lio buys a rapier and 3 rations", "Nothing on that line"),
        ("dungeon-world", "add item ash.healing-potion", "Ash drinks the healing potion", "potion.heals=10"),
    ],
)
def test_a_line_that_cannot_be_entered_says_what_to_do(game, before, line, answer):
    heard = listener(played(game, TABLES[game], before)).hear(line)
    assert not heard.readings
    assert answer in " ".join(map(str, (heard.problem, *heard.problem.hints)))


def test_what_could_be_done_in_the_open_is_never_quietly_a_secret_note():
    heard = listener(played("dungeon-world", TABLES["dungeon-world"])).hear("secretly, the ogre takes 3")
    assert [reading.commands[0].verb for reading in heard.readings] == ["note", "harm"]


@pytest.mark.parametrize(
    ("lines", "answer"),
    [
        (["Ash gives Lio 50 coins", "oops, I meant 5"], "Ash gives 5 coins to Lio"),
        (["Ash buys a hat for 9", "actually 5"], "for 5 coins"),
        (["Ash has a healing potion", "Ash drinks the healing potion"], "uses 1 → 0"),
        (["Ash buys a hat for 3, party pays"], "for 3 coins, from the party's purse"),
        (["new clock Doom 6"], "(size=6)"),
        (["new clock Doom 6", "tick doom"], "Doom advances 1 step"),
        (["new clock Doom: whispers, arrests", "sheet doom"], "Whispers, Arrests"),
        (["new clock Doom: whispers, arrests", "get doom.steps"], "whispers,arrests"),
        (["the ogre dies", "the fight is over"], "Still standing: Skeleton 1, Skeleton 2 and Skeleton 3"),
        (["fulfil lio alignment", "Lio retires", "review"], "pays no XP"),
        (["we go to Salt Market", "recap"], "now at Salt Market"),
        (["help roll"], "with advantage 2 5 6"),
    ],
)
def test_the_reply_is_in_the_tables_words(lines, answer):
    campaign = played("dungeon-world", TABLES["dungeon-world"])
    assert answer in " ".join([say(campaign, line) for line in lines][-1].split())


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    ("text", "is_held"),
    [
        ("Ash saw Vex at the mill", True),
        ("it was Vex's knife", True),
        ("a corvid is watching", True),
        ("we wave to the captain", False),
        ("the mill is quiet", False),
        ("a vexing betrayal", False),
    ],
)
def test_a_note_with_a_telling_word_of_a_secret_name_is_held_back_and_says_so(game, text, is_held):
    secrets = ('npc "Captain Vex"', 'faction "The Mill Corvids"', 'clock "Slow Betrayal"')
    campaign = played(game, "add pc Ash\nadd place Mill\nstart", *(f"add {each} secret=yes" for each in secrets))
    assert ("Held back" in say(campaign, f"pin {text}")) == is_held
    assert (text not in all_that_players_read(for_players(campaign.now()))) == is_held


def test_the_players_see_a_clocks_steps_only_as_they_are_reached():
    campaign = played("root", ANY_TABLE, "set siege steps scouts,blockade,sack", "mark siege")
    now = for_players(campaign.now())
    for seen in (all_that_players_read(now), all_that_players_read(now.at(4))):
        assert not any(step in seen for step in ("blockade", "assault", "sack"))
    assert now.table.word("siege.step") == "scouts"
    campaign.run("remove siege")
    assert "blockade" not in all_that_players_read(for_players(campaign.now()))


def test_the_players_see_a_rough_foes_conditions_and_its_fall_but_not_its_stat_block():
    table = for_players(played("daggerheart", "add npc Troll hp.max=5 direct=yes restrained=yes").now()).table
    assert (table.flag("troll.restrained"), table.flag("troll.direct")) == (True, False)
    assert "Ogre is down" in str(told(played("dungeon-world", "add npc Ogre hp=5\nset ogre.hp 0")))


def test_an_audit_names_the_entry_once_in_each_fix():
    campaign = played("dungeon-world", TABLES["dungeon-world"], "roll ash hack 4 4 on=ogre\nroll ash hack 5 4 on=ogre")
    fixes = [finding.fix for finding in projections.audit(campaign.now()).findings if finding.kind == "hanging"]
    assert [fix.count("for=") for fix in fixes] == [1, 1]


def test_what_a_foe_deals_is_no_second_foe():
    campaign = played("root")
    say(campaign, "add foe Captain Claw with 3 injury, 2 exhaustion, 2 morale, deals 2 injury")
    table = campaign.now().table
    assert table.things("npc") == ("captain-claw",)
    assert [table.number(f"captain-claw.{name}") for name in ("morale.max", "deals.injury")] == [2, 2]


def test_a_hidden_foe_is_secret():
    campaign = played("dungeon-world")
    say(campaign, "add a hidden foe Sniper 6 hp")
    assert campaign.now().table.is_secret("sniper")


def test_a_higher_maximum_that_leaves_someone_short_says_how_to_fill_them():
    campaign = played("dungeon-world", "add pc ash class=fighter")
    assert "20/25. To fill it: set ash.hp 25" in say(campaign, "set ash constitution=15")
