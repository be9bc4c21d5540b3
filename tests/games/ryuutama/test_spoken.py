"""Town, monsters and magic as they are said. The lines are model-written."""

import pytest

from tests.ledgers import played
from tests.speech.tables import effect_of, effects, listener

TABLE = """
add pc Ash str=8 type=attack mastered=blade gold=900
add pc Bo int=8 spi=8 type=magic gold=200
add pc Cyra class=farmer mastered=bow
add item ash.sword weapon=blade accuracy=1 equipped=yes
add item ash.longbow weapon=bow
add item ash.satchel capacity=4
add item ash.tent
add item ash.rope in=satchel
add item bo.cloak armor=1
add item bo.torch count=4 price=5
add animal party.mule capacity=15
add npc Boar hp.max=15 condition=6 initiative=7 armor=1 level=2 accuracy=d8+d6 damage=d8+1
add npc Wolf hp.max=9 condition=8 initiative=8
add spell bo.spark mp=4 damage=spi
add spell bo.mend mp=3 heals=int+1
add spell "bo.Bramble Snare" mp=2 status=injury
set party gold=500 food=5
start
roll all initiative ash=4,3 bo=2,3 cyra=3,3
harm ash 6
"""

# What came before, if anything; the line; and what it means.
LINES = """
ash attacks the boar 4 5 | roll ash attack 4 5 on=boar
ash attacks boar 4 5 damage 6 | roll ash attack 4 5 on=boar damage=6
ash attacks the boar with her sword 4 5 | roll ash attack 4 5 on=boar with=sword
ash swings at the boar 4 5 | roll ash attack 4 5 on=boar
cyra attacks the boar 4 5 | roll cyra bow 4 5 on=boar
cyra attack boar 4 5 | roll cyra bow 4 5 on=boar
roll cyra attack 4 5 on=boar | roll cyra unarmed 4 5 on=boar
bo spends 4 mp on spark | spend bo.mp 4
bo -4 mp for spark | spend bo.mp 4
bo spark mp is 3 | set bo.spark.mp 3
bo finds a spell scroll | add item bo.spell-scroll uses=1
cyra gets an animal trap | add item cyra.animal-trap
ash buys animal feed for 5 gold | buy ash animal-feed price=5
boar attacks ash 4 5 | roll boar attack 4 5 on=ash
boar attacks ash | roll boar attack on=ash
the boar charges ash 5 5 dmg 3 | roll boar attack 5 5 on=ash damage=3
the boar charges ash for 3 | harm ash 3 by=boar
wolf bites bo 3 4 | roll wolf attack 3 4 on=bo
wolf attacks bo for 3 | harm bo 3 by=wolf
boar hits ash, rolled 6 | harm ash by=boar damage=6
boar hits ash with a critical, rolled 6 2 | harm ash by=boar critical=yes damage=6,2
roll boar attack 4 5 on=ash | boar damage 6 | pick boar damage=6
roll boar attack 4 5 on=ash | damage 6 | pick boar damage=6
new monster Bear hp 20 accuracy d10+d6 damage d10+2 | add npc Bear hp=20 accuracy=d10+d6 damage=d10+2
new monster Imp hp 6 acc dex+int dmg int | add npc Imp hp=6 accuracy=dex+int damage=int
wolf accuracy d8+d8 | set wolf.accuracy d8+d8
bo casts spark on the boar 5 4 | roll bo cast 5 4 spell=spark on=boar
bo casts spark at boar 5 4 damage 6 | roll bo cast 5 4 spell=spark on=boar damage=6
bo casts spark on boar and wolf 5 4 dmg 3 | roll bo cast 5 4 spell=spark on=boar,wolf damage=3
bo spark boar 5 4 | roll bo cast 5 4 spell=spark on=boar
bo casts mend on ash 3 4 heals 5 | roll bo cast 3 4 spell=mend on=ash heal=5
bo casts mend 3 4 | roll bo cast 3 4 spell=mend
bo casts bramble snare on wolf 6 5 | roll bo cast 6 5 spell=bramble-snare on=wolf
bo casts snare on the wolf 6 5 concentrating with mp | roll bo cast 6 5 spell=bramble-snare on=wolf concentrate=mp
bo casts spark vs 7 5 4 | roll bo cast 5 4 spell=spark vs=7
bo casts spark on wolf 2 3 not resisted | roll bo cast 2 3 spell=spark on=wolf resisted=no
roll bo cast 3 4 spell=mend on=ash | heal 4 | pick bo heal=4
roll bo cast 5 4 spell=spark on=boar | bo damage 4 | pick bo damage=4
bo learns spell Frost mp 4 damage spi | add spell bo.frost mp=4 damage=spi
new spell bo Frost 4 mp damage int+d6+1 | add spell bo.frost mp=4 damage=int+d6+1
bo learns a new spell called Doze, status shock strength 6 | add spell bo.doze status=shock strength=6
bo forgets spark | remove bo.spark
ash buys a lantern for 80 gold | buy ash lantern price=80
ash buys 3 torches for 15 gold | buy ash torch count=3 price=5
ash buys 4 rations for 40g | buy ash food count=4 price=10
ash buys a backpack for 20 gold capacity 5 | buy ash backpack price=20 capacity=5
ash buys a spear for 350 gold weapon polearm size 3 | buy ash spear price=350 weapon=polearm size=3
party buys a donkey, animal, capacity 12, 380 gold | buy party donkey price=380 animal=yes capacity=12
party buys an animal called Clover for 300 gold | buy party clover price=300 animal=yes
party buys a pack animal for 300 gold | buy party pack-animal price=300 animal=yes
new animal Clover capacity 15 | add animal party.clover capacity=15
party gets an animal called Clover | add animal party.clover
ash puts the tent in her satchel | set ash.tent.in satchel
load the tent on the mule | set ash.tent.in party.mule
put bo's cloak in ash's satchel | set bo.cloak.in ash.satchel
ash takes the rope out of her satchel | set ash.rope.in none
ash unpacks the rope | set ash.rope.in none
ash puts her sword away | set ash.sword.equipped no
ash draws her longbow | set ash sword.equipped=no longbow.equipped=yes
bo puts on his cloak | set bo.cloak.equipped yes
bo sells his torches | sell bo.torch
bo sells 2 torches for 7 gold | sell bo.torch 2 total=7
bo sells 2 torches for 3 each | sell bo.torch 2 price=3
bo gives ash 2 torches | give bo.torch 2 ash
bo gives a torch to cyra | give bo.torch 1 cyra
bo burns 2 torches | spend bo.torch.count 2
bo loses a torch | spend bo.torch.count 1
ash puts 100 gold in the party purse | give ash.gold 100 party
ash starting str 6 | set ash.str.start 6
"""


@pytest.mark.parametrize("row", LINES.strip().splitlines())
def test_a_line_has_one_reading(row):
    *before, typed, means = row.split(" | ")
    campaign = played("ryuutama", TABLE, *before)
    assert effects(campaign, typed) == [effect_of(campaign, means)]


@pytest.mark.parametrize(
    "typed",
    [
        "bo casts fireball on the boar 5 4",
        "ash attacks the boar with her longbow 4 5",
        "ash puts the tent in her rope",
        "ash takes the rope out of the mule",
        "cyra draws her longbow",
        "bo casts a spell, 4 mp",
    ],
)
def test_a_line_that_would_need_a_guess_has_no_reading(typed):
    campaign = played("ryuutama", TABLE, "remove bo.mend", "remove bo.bramble-snare")
    assert [str(reading) for reading in listener(campaign).hear(typed).readings] == []
