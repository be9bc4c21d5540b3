"""The four classes, their spells, the monsters and the shops, as the table says them. The lines are model-written."""

import pytest

from tests.ledgers import played
from tests.speech.tables import effect_of, effects, listener

TABLE = """
add pc Wes class=cleric race=human level=6 wisdom=16 coins=200 moves=empower,penitent,divine-intervention,chosen-one gear=chainmail,staff,healing-potion
add pc Avon class=wizard race=elf level=6 xp=20 intelligence=16 moves=counterspell,empowered-magic,know-it-all,spell-augmentation,logical spells=magic-missile,fireball,charm-person,invisibility,sleep
add pc Sin class=druid race=halfling level=6 wisdom=16 hp=5 land=forest balance=3 moves=balance,shed,red-of-tooth-and-claw,formcrafter,elemental-mastery
add pc Gorm class=barbarian level=6 hp=6 strength=16 coins=100 rations=5 sick=yes appetites=glory,conquest moves=samson,war-cry,indestructible-hunger,what-is-best-in-life,like-a-truck
add item gorm.axe like=axe
add item gorm.healing-potion like=healing-potion
add monster ogre
add monster goblin copies=2
start
use wes commune spell=bless,cure-light-wounds,magic-weapon,cure-moderate-wounds
use avon prepare-spells spell=magic-missile,fireball,charm-person,invisibility
"""  # noqa: E501
BLESSED = "roll wes cast 5 5 spell=bless on=gorm"
CHARMED = "roll avon cast 5 5 spell=charm-person on=goblin-1"
WEAK = "roll avon cast 3 3 spell=magic-missile on=ogre"
BEAR = "roll sin shapeshifter 5 5 form=bear"

MEANS = [
    ("", "wes casts bless on gorm 4 4", "roll wes cast 4 4 spell=bless on=gorm"),
    ("", "wes blesses gorm 5 4", "roll wes cast 5 4 spell=bless on=gorm"),
    ("", "wes casts cure light wounds on gorm 5 4 heals 6", "roll wes cast 5 4 spell=cure-light on=gorm heal=6"),
    ("", "wes cure light wounds gorm 5 4", "roll wes cast 5 4 spell=cure-light on=gorm"),
    ("", "wes casts clw on sin 6 3", "roll wes cast 6 3 spell=cure-light on=sin"),
    ("", "wes casts light 4 4", "roll wes cast 4 4 spell=light"),
    ("", "avon casts light 4 4", "roll avon cast 4 4 spell=light"),
    ("", "wes casts magic weapon on his staff 5 5", "roll wes cast 5 5 spell=magic-weapon with=staff"),
    ("", "wes casts bless on gorm 3 3 revoked", "roll wes cast 3 3 spell=bless on=gorm pick=revoked"),
    (
        "",
        "wes casts bless on gorm 5 5 distance, double effect",
        "roll wes cast 5 5 spell=bless on=gorm pick=distance,double-effect",
    ),
    ("", "wes communes for bless and sanctuary", "use wes commune spell=bless,sanctuary"),
    ("", "wes prays for bless, cause fear and hold person", "use wes commune spell=bless,cause-fear,hold-person"),
    ("", "wes prepares bless and sanctuary", "use wes commune spell=bless,sanctuary"),
    ("", "wes turns undead 4 5", "roll wes turn-undead 4 5"),
    ("", "wes chosen one bless", "use wes chosen-one spell=bless"),
    (BLESSED, "wes ends bless", "clear wes maintained bless"),
    (BLESSED, "wes drops bless", "clear wes maintained bless"),
    (BLESSED, "wes dismisses bless", "clear wes maintained bless"),
    ("", "wes takes 5 penitent extra 2", "harm wes 5 use=penitent extra=2"),
    ("", "gorm takes 9, divine intervention from wes", "harm gorm 9 use=divine-intervention ally=wes"),
    ("", "avon casts a spell 4 4", "roll avon cast 4 4"),
    ("", "avon cast 4 4", "roll avon cast 4 4"),
    (
        "",
        "avon casts magic missile at the ogre 5 4 damage 3 2",
        "roll avon cast 5 4 spell=magic-missile on=ogre damage=3,2",
    ),
    ("", "avon magic missile ogre 5 4", "roll avon cast 5 4 spell=magic-missile on=ogre"),
    ("", "avon fireballs goblin 1 and goblin 2 6 4", "roll avon cast 6 4 spell=fireball on=goblin-1,goblin-2"),
    ("", "avon casts invisibility on sin 6 4", "roll avon cast 6 4 spell=invisibility on=sin"),
    ("", "avon casts detect magic 5 3", "roll avon cast 5 3 spell=detect-magic"),
    ("", "avon prepares sleep and magic missile", "use avon prepare-spells spell=sleep,magic-missile"),
    ("", "avon prepares spells", "use avon prepare-spells"),
    ("", "avon memorizes fireball", "use avon prepare-spells spell=fireball"),
    (WEAK, "avon forgets it", "pick avon forgotten"),
    (WEAK, "avon forgets the spell", "pick avon forgotten"),
    (WEAK, "damage 3 4", "pick avon damage=3,4"),
    ("", "avon counterspells with fireball 4 3", "roll avon counterspell 4 3 spell=fireball"),
    (CHARMED, "avon takes 6 spell defense charm person", "harm avon 6 use=spell-defense spell=charm-person"),
    ("", "avon know it all gorm", "use avon know-it-all on=gorm"),
    ("", "avon discerns by deduction 4 4", "roll avon discern 4 4 when=deduction"),
    ("", "avon levels up int prodigy, learns mirror image", "advance avon stat=int move=prodigy spell=mirror-image"),
    ("", "avon learns alarm", "mark avon spells alarm"),
    ("", "avon takes 4 from the fireball", "harm avon 4"),
    ("", "sin shapeshifts into a bear 4 4", "roll sin shapeshifter 4 4 form=bear"),
    ("", "sin turns into a wolf 5 3", "roll sin shapeshifter 5 3 form=wolf"),
    ("", "sin shifts into a badger 5 3", "roll sin shapeshifter 5 3 form=badger"),
    ("", "sin shapeshifts bear dangerous 5 5", "roll sin shapeshifter 5 5 form=bear when=dangerous"),
    ("", "sin shapeshifts bear 5 5 boost str flaw dex", "roll sin shapeshifter 5 5 form=bear boost=str flaw=dex"),
    (BEAR, "sin spends 1 hold", "spend sin hold shapeshifter 1"),
    (BEAR, "sin takes 8 shed", "harm sin 8 use=shed"),
    (BEAR, "sin reverts", "clear sin hold shapeshifter all"),
    ("", "sin spends 2 balance on gorm heal 3 4", "spend sin balance 2 on=gorm heal=3,4"),
    ("", "sin elemental mastery 4 3 control", "roll sin elemental-mastery 4 3 pick=control"),
    ("", "everyone makes camp heal 4", "use all make-camp heal=4"),
    ("", "gorm hacks the ogre with appetite 3 7", "roll gorm hack 3 7 on=ogre when=appetite"),
    ("", "gorm what are you waiting for ogre 5 5", "roll gorm what-are-you-waiting-for 5 5 on=ogre"),
    ("", "gorm challenges the ogre 5 5", "roll gorm what-are-you-waiting-for 5 5 on=ogre"),
    ("", "gorm war cry 4 4 rally", "roll gorm war-cry 4 4 pick=rally"),
    ("", "gorm samson weak", "use gorm samson pick=weak"),
    ("", "gorm takes 12 indestructible hunger", "harm gorm 12 use=indestructible-hunger"),
    ("", "gorm sates his appetite", "use gorm herculean-appetites"),
    ("", "gorm outsider", "use gorm outsider"),
    ("", "gorm fulfils what is best in life", "fulfil gorm what-is-best-in-life"),
    ("", "gorm my love for you is like a truck ogre", "use gorm like-a-truck on=ogre"),
    ("", "add an owlbear", "add monster owlbear"),
    ("", "add 3 skeletons", "add monster skeleton copies=3"),
    ("", "new monster orc warchief", "add monster orc-warchief"),
    ("", "ogre hits wes, rolled 4", "harm wes by=ogre damage=4"),
    ("", "gorm buys a halberd", "buy gorm halberd"),
    ("", "wes buys 2 healing potions", "buy wes healing-potion count=2"),
    ("", "gorm buys rations", "buy gorm rations"),
    ("", "gorm buys arrows", "buy gorm arrows"),
    ("", "gorm buys a longsword", "buy gorm long-sword"),
    ("", "gorm drinks a healing potion", "use gorm healing-potion"),
    ("", "gorm drinks a healing potion to cure sick", "use gorm healing-potion pick=sick"),
    ("", "wes uses bandages on gorm", "use wes bandages on=gorm"),
    ("", "wes heals gorm 5", "heal gorm 5 by=wes"),
    ("", "avon takes 6 from a spell", "harm avon 6"),
    ("", "another ogre", "add monster ogre"),
    (BEAR, "sin shifts back", "clear sin hold shapeshifter all"),
    (
        "",
        "avon casts magic missile at the ogre 5 4 damage 6",
        "roll avon cast 5 4 spell=magic-missile on=ogre damage-total=6",
    ),
    ("", "avon fireballs the ogre 5 4 for 9 damage", "roll avon cast 5 4 spell=fireball on=ogre damage-total=9"),
    ("", "sin defies danger to keep her balance dex 4 4", "roll sin defy 4 4 stat=dex"),
    ("", "gorm hacks the ogre for glory 4 5", "roll gorm hack 4 5 on=ogre when=appetite"),
    ("", "wes buys leather armor", "buy wes leather"),
    ("", "avon forgets fireball", "mark avon forgotten fireball"),
    ("", "avon sleeps", "use avon make-camp"),
]


@pytest.mark.parametrize(("before", "line", "exact"), MEANS, ids=[line for _, line, _ in MEANS])
def test_a_line_does_what_its_exact_form_does(before, line, exact):
    campaign = played("dungeon-world", TABLE, before)
    assert effects(campaign, line) == [effect_of(campaign, exact)]


@pytest.mark.parametrize(
    "line",
    ["avon casts sleep on the ogre 5 5", "wes casts fireball 5 5", "avon prepares polymorph", "gorm casts bless 5 5"],
)
def test_a_spell_that_is_not_theirs_is_never_taken_for_scenery(line):
    assert effects(played("dungeon-world", TABLE), line) == []


@pytest.mark.parametrize("line", ["wes is blessed", "avon takes fireball 7", "wes takes 4 shield"])
def test_what_is_done_to_them_is_never_their_roll(line):
    readings = listener(played("dungeon-world", TABLE)).hear(line).readings
    assert "roll" not in [command.verb for reading in readings for command in reading.commands]
