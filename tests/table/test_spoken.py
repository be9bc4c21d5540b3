"""What every table keeps, as it is said."""

import pytest

from tests.ledgers import played
from tests.speech.tables import effect_of, effects

TABLES = {
    "dungeon-world": """add pc Ash class=fighter coins=200
        add pc Lio class=bard
        add item ash.sword
        add item lio.salve uses=3 heals=d8
        add npc Ogre hp=10 damage=d8+5 piercing=1
        add npc Rat hp=3 damage=d4 copies=2
        add npc Spy secret=yes
        add place Oakhold
        add clock Alarm
        gain ash forward 1
        gain party coins 10
        harm all 9""",
    "root": "add pc Ash might=2\nadd faction eyrie\nadd place Pellenicky",
    "ryuutama": "add pc Hana gold=500",
}
LINES = {
    "dungeon-world": """ash gives lio the sword | give ash.sword lio
        lio takes the sword from ash | give ash.sword lio
        give lio ash's sword | give ash.sword lio
        ash pays lio 3 gold | give ash.coins 3 lio
        ash puts 30 coins in the party purse | give ash.coins 30 party
        lio takes 3 coins from the party | give party.coins 3 lio
        party gets 50 coins | gain party.coins 50
        the party gets 10 coins each | gain all.coins 10
        ash buys 3 ammo for 3 coins each | buy ash ammo count=3 price=3
        ash buys 2 ropes for 10 | buy ash rope count=2 price=5
        buy ash rope for 2 | buy ash rope price=2
        ash sells the sword for 8 coins | sell ash.sword price=8
        lio uses salve on ash, rolled 5 | use lio salve on=ash heal=5
        ash uses lio's salve 5 | use ash lio.salve heal=5
        ogre hits ash, rolled 1 | harm ash by=ogre damage=1
        ash takes 2d6 damage 1 2 | harm ash 2d6 damage=1,2
        ash heals d8 rolled 3 | heal ash d8 heal=3
        add 3 wolves hp 3 d6 damage | add npc wolf copies=3 hp=3 damage=d6
        2 more rats | add npc rat copies=2 hp=3 damage=d4
        another ogre | add npc ogre copies=1 hp=10 damage=d8+5 piercing=1
        new clock The Mill Burns 8 secret | add clock "The Mill Burns" size=8 secret=yes
        the fight is over | end fight
        reveal the spy | set spy.secret no
        the ogre is secret | set ogre.secret yes
        we go to Oakhold | set party.at oakhold
        advance the alarm clock by 2 | mark alarm 2
        three days pass | use gm time-passes
        ash retires | retire ash
        pin ash owes the miller | note "ash owes the miller" about=ash pin=yes
        ash defies danger with str on 3d6kh2 1 4 5 | roll ash defy 1 4 5 stat=str dice=3d6kh2
        ash spouts lore 4 3 without forward | roll ash spout 4 3 forward=no""",
    "root": """add 3 guards | add monster guard copies=3
        a bear appears | add monster bear
        ash persuades with might 4 3 | roll ash persuade 4 3 stat=might
        ash path discreet 4 4 to pellenicky | roll ash path 4 4 pace=discreet to=pellenicky
        new clearing Oakhold ruled by eyrie | add place Oakhold ruler=eyrie
        start session 11: The Long Thaw | start number=11 "The Long Thaw"
        start session | start""",
    "ryuutama": "hana buys 4 food for 40 gold | buy hana food count=4 price=10",
}


@pytest.mark.parametrize("game", LINES)
def test_each_line_does_what_its_exact_form_does(game):
    campaign, pairs = played(game, TABLES[game]), (line.strip().split(" | ") for line in LINES[game].split("\n"))
    assert [said for said, exact in pairs if effects(campaign, said) != [effect_of(campaign, exact)]] == []


def test_money_with_no_name_is_a_question_and_a_forward_is_never_counted_twice():
    campaign = played("dungeon-world", TABLES["dungeon-world"])
    assert len(effects(campaign, "+3 coins")) == 3
    assert effects(campaign, "ash spouts lore 4 3 +1 forward") == []
