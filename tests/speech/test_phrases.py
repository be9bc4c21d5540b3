"""Lines as they are said, and the exact commands that they mean."""

import pytest

from ledger.games import GAMES
from tests.ledgers import played
from tests.speech.tables import effect_of, effects, listener, phrases_of, table

HIT = "roll garrick attack 11 6 on=bandit with=battleaxe"
CRITICAL = "roll garrick attack 7 7 on=bandit with=battleaxe"
HACK = "roll brakka hack 4 3 on=ogre"
AGREED = 'propose iara "the river is dry"\nagree all'

MEANS = [
    ("root", "", "pip picks the lock on the cellar door 4 3", "roll pip attempt 4 3 feat=pick-lock"),
    ("root", "", "wren persaudes the baron 4 3", "roll wren persuade 4 3 on=baron"),
    ("root", "", "wren persuades the miller to free quill 4 4", "roll wren persuade 4 4"),
    ("root", "", "wren figures the captain out 4+3", "roll wren figure 4 3 on=captain"),
    ("root", "", "wren persuade miss", "roll wren persuade outcome=miss"),
    ("root", "", "wren persuade 7-9", "roll wren persuade outcome=weak"),
    ("root", "", "wren persuade 4 3 partial", "roll wren persuade 4 3"),
    ("root", "", "pip takes 2 injury and 1 exhaustion", "harm pip 2 ; mark pip exhaustion"),
    ("root", "", "pip gives quill 2 coin", "spend pip coin 2 ; gain quill coin 2"),
    ("root", "", "pip pays the baron 2 coin", "spend pip coin 2"),
    ("root", "", "pip buys a sling for 3 coin", "add item pip.sling ; spend pip coin 3"),
    ("root", "", "guards -2 morale", "mark guards morale 2"),
    ("root", "", "bramble kills the captain", "set captain state out"),
    ("root", "", "new npc Rat 3 injury 2 morale", "add npc Rat injury.max=3 morale.max=2"),
    ("root", "", "add npc Guard 2", 'add npc "Guard 2"'),
    ("root", "", "add pc Fern, a fox ranger", "add pc Fern species=fox playbook=ranger"),
    ("root", "", "new pc Fern the otter thief", "add pc Fern species=otter playbook=thief"),
    ("root", "", "add pc Fern the Fox", 'add pc "Fern the Fox"'),
    ("dungeon-world", "", "new pc Fern, an elf ranger", "add pc Fern race=elf class=ranger"),
    ("ryuutama", "", "add pc Fern, a human hunter", "add pc Fern species=human class=hunter"),
    ("root", "add npc Sergeant Claw", "Sergeant Claw deals 2 injury to pip", "harm pip 2"),
    ("root", "add npc Sergeant Claw", "Sergeant Claw deals 2 exhaustion to pip", "mark pip exhaustion 2"),
    ("root", "", "pip deals 1 morale to the guards", "mark guards morale 1"),
    ("daggerheart", "", "bandit deals 2 stress to sera", "mark sera stress 2"),
    (
        "daggerheart",
        "",
        "add countdown Doom 6: bad things",
        'add countdown Doom size=6 ; note "Doom: bad things" about=doom',
    ),
    ("root", "", "pip crime", "fulfil pip crime"),
    ("root", "", "pip drives crime", "fulfil pip crime"),
    ("root", "", "pip drives greed", "mark pip drives greed"),
    ("root", "", "set pip drives greed", "set pip drives greed"),
    ("root", "roll pip attempt 5 2 feat=sneak", "pip marks exhaustion", "pick pip strain"),
    ("root", "roll wren persuade 2 2", "quill marks exhaustion to help wren", "use quill help on=wren"),
    ("root", "roll wren persuade 2 2", "actually 5 3", "amend last 5 3"),
    ("root", "roll wren persuade 2 2", "that was quill", "amend last who=quill"),
    ("root", "harm pip 2", "no, that was quill", "amend last who=quill"),
    ("root", "harm pip 2", "no wait 1", "amend last amount=1"),
    ("root", "harm pip 2", "oops, that was only 1 injury", "amend last amount=1"),
    ("daggerheart", "harm sera 9", "oops, that was only 4 damage", "amend last amount=4"),
    ("root", "", "pip takes 2 injury, a stall falls over", "harm pip 2"),
    ("daggerheart", "add item sera.cup", "sera attacks bandit 8 5", "roll sera attack 8 5 on=bandit with=hallowed"),
    ("fantasypunk", "", "teo new burden Wanted Again", 'add burden "teo.Wanted Again"'),
    ("daggerheart", "", "bandit takes 10 damage", "harm bandit 10"),
    ("daggerheart", "", "sera rolls 15 with fear", "roll sera action total=15 high=fear"),
    ("daggerheart", "add countdown Tide", "tide down 1", "clear tide 1"),
    ("daggerheart", "add countdown Tide", "tide down to 1", "set tide.left 1"),
    ("dungeon-world", HACK, "brakka takes 3", "harm brakka 3"),
    ("dungeon-world", HACK, "brakka damage 7", "pick brakka damage=7"),
    ("dungeon-world", HACK, "ogre hits brakka 9", "harm brakka 9 by=ogre"),
    ("dungeon-world", "", "brakka h&s ogre 6 6 dmg 7", "roll brakka hack 6 6 on=ogre damage=7"),
    ("dungeon-world", "", "mouse dd dex 3 3", "roll mouse defy 3 3 stat=dex"),
    ("dungeon-world", "", "mouse parley w orc shaman 4 5", "roll mouse parley 4 5 on=orc"),
    ("dungeon-world", "", "mouse volley 1 2, marks xp", "roll mouse volley 1 2"),
    ("dungeon-world", "", "brakka buys rope 5 uses 2 coins", "add item brakka.rope uses=5 ; spend brakka coins 2"),
    ("dungeon-world", "", "everyone eats a ration", "spend all rations 1"),
    ("dungeon-world", "", "avon takes 5 ignoring armor", "harm avon 5 piercing=all"),
    ("dungeon-world", "", "new monster Cave Spider 6hp 1 armor", 'add npc "Cave Spider" hp=6 armor=1'),
    ("ryuutama", "gain all xp 10", "everyone 130 xp", "gain all xp 130"),
    ("ryuutama", "", "used 1 herb and 1 water", "spend party herbs 1 ; spend party water 1"),
    ("ryuutama", "", "wolf stings hana for 3", "harm hana 3"),
    ("ryuutama", "", "wolf init 5, goblin 6", "roll wolf initiative total=5 ; roll neko initiative total=6"),
    ("daggerheart", "", "short rest, fear d4 3", "roll party short-rest 3"),
    ("ryuutama", "", "goro attacks wolf 5 4", "roll goro bow 5 4 on=wolf"),
    ("ryuutama", "", "init hana 4 3 goro 6 2", "roll hana initiative 4 3 ; roll goro initiative 6 2"),
    ("daggerheart", HIT, "garrick damage 6", "roll garrick damage 6 on=bandit with=battleaxe"),
    ("daggerheart", CRITICAL, "damage 6", "roll garrick damage 6 on=bandit with=battleaxe critical=yes"),
    ("daggerheart", "", "garrick attacks bandit 8 5", "roll garrick attack 8 5 on=bandit with=battleaxe"),
    ("daggerheart", "", "sera strength fear 3 hope 10", "roll sera strength 10 3"),
    ("daggerheart", "", "sera agility success with fear", "roll sera agility outcome=success-fear"),
    ("daggerheart", "", "sera takes 9, uses armor", "harm sera 9 armor=1"),
    ("daggerheart", "harm sera 9", "sera marks an armor slot", "amend last armor=1"),
    ("daggerheart", "", "sera loses 2 hp", "mark sera hp 2"),
    ("daggerheart", "", "bandit hits sera for 12", "harm sera 12"),
    ("daggerheart", "", "sera is paid two handfuls by the harbourmaster", "gain sera handfuls 2"),
    ("daggerheart", "", "sera is given 2 gold", "gain sera gold 2"),
    ("daggerheart", "", "sera is helped by varian", "use varian help-ally on=sera"),
    ("daggerheart", "", "the bandit is attacked by garrick 8 5", "roll garrick attack 8 5 on=bandit with=battleaxe"),
    ("daggerheart", "", "sera is hit by the bandit for 12", "harm sera 12"),
    ("root", "", "pip gets paid 2 coin", "gain pip coin 2"),
    ("root", "", "quill was handed 2 coin by pip", "spend pip coin 2 ; gain quill coin 2"),
    ("root", "", "the baron is persuaded by wren 4 3", "roll wren persuade 4 3 on=baron"),
    ("dungeon-world", "", "mouse is defended by brakka 4 4", "roll brakka defend 4 4 on=mouse"),
    ("ryuutama", "", "hana has been paid 300 gold", "gain hana gold 300"),
    ("daggerheart", "mark sera stress 2", "sera clears a stress", "clear sera stress 1"),
    ("daggerheart", "", "sera has the experience Never Again +2", 'add experience "sera.Never Again" bonus=2'),
    ("daggerheart", "", "give sera the experience Old Salt +2", 'add experience "sera.Old Salt" bonus=2'),
    ("daggerheart", "", "add pc Kes ranger agility 2", "add pc Kes class=ranger agility=2"),
    ("daggerheart", "", "add pc Mira, a level 1 wizard", "add pc Mira class=wizard"),
    ("daggerheart", "", "add pc Kes Ranger agility 2", 'add pc "Kes Ranger" agility=2'),
    ("daggerheart", "", "i spend a fear", "spend gm fear 1"),
    ("fantasypunk", "", "teo new burden I let go", 'add burden "teo.I let go"'),
    ("fantasypunk", "", "teo kind +1 3 4 5", "roll teo kind 3 4 5 true=2"),
    ("fantasypunk", "", "can we hold on a second please", "use party hold-on"),
    ("fantasypunk", "", "no", "use party no"),
    ("fantasypunk", "use zuri get-in-the-way on=teo", "no", "pick teo no"),
    ("fantasypunk", "use zuri get-in-the-way on=teo", "no.", "use party no"),
    ("fantasypunk", AGREED, "teo proposes it rains", 'settle ; propose teo "it rains"'),
]

IN_ANY_GAME = [
    ("new clock Doom 6: bad things", 'add clock Doom size=6 ; note "Doom: bad things" about=doom'),
    ("add clock Doom 6 - bad things", 'add clock Doom size=6 ; note "Doom: bad things" about=doom'),
    ("new clock Doom 6, keep it secret", "add clock Doom size=6 secret=yes"),
    ("new clock Doom 6 filled 2", "add clock Doom size=6 filled=2"),
    ("new clock Doom 6: rumours, war", "add clock Doom size=6 steps=rumours,war"),
    ("new clock Act 2: rumours, raids, war", 'add clock "Act 2" steps=rumours,raids,war'),
    ("add clock Act 2 steps=rumours,raids,war", 'add clock "Act 2" steps=rumours,raids,war'),
    ("add clock Act 2 filled.max=6", 'add clock "Act 2" size=6'),
    ("new clock Act 2 size 6, keep it secret", 'add clock "Act 2" size=6 secret=yes'),
    ('new clock "Act 2", keep it secret', 'add clock "Act 2" secret=yes'),
    ("new clock Catch-22, keep it secret", "add clock Catch-22 secret=yes"),
    ("keep the ogre secret", "set ogre.secret yes"),
    ("keep the ogre hidden from the players", "set ogre.secret yes"),
]

QUESTIONS = [
    ("root", "", "new pc Fern, a grumpy ranger", 2),
    ("root", "", "persuade 4 3", 5),
    ("root", "", "wren persuade hit", 2),
    ("root", "", "wren wrecks the bar 4 3", 2),
    ("root", "", "wren travels the path 4 3", 4),
    ("root", "mark pip injury", "pip injury 2", 2),
    ("root", "", "bramble engages guard 6 6", 2),
    ("dungeon-world", "", "mouse defies danger 4 4", 6),
    ("dungeon-world", "", "brakka hits ogre 7", 2),
]

NO_READING = [
    ("root", "", "new clocks Doom 6, Gloom 4"),
    ("root", "", "new npc Sergeant Claw deals 2 injury to pip"),
    ("root", "", "don't keep the baron secret"),
    ("root", "", "wren persuade 1 1 strong"),
    ("root", "", "wren doesn't persuade the baron 4 3"),
    ("root", "", "wren persuade 4 3 with advantage"),
    ("root", "", "bramble kills it"),
    ("root", "", "the stranger attacks pip 4 3"),
    ("root", "", "pip gets hurt"),
    ("root", "", "hit hard"),
    ("root", "roll bramble engage 1 1", "bramble hits hard"),
    ("root", "", "gain wren.ITEM.tags cleave"),
    ("dungeon-world", "", "add npc Ogre hp 10"),
    ("dungeon-world", "add npc Brute hp=4", "new monster Brute hp 10"),
    ("dungeon-world", "", "avon nearly takes 5 damage"),
    ("ryuutama", "", "goro concentrates, runs str+dex 3 6"),
    ("ryuutama", "", "goro damage 4"),
    ("ryuutama", "", "lost 4 food and the tent"),
    ("ryuutama", "", "hana condition success"),
    ("daggerheart", "", "sera spends a hope to help varian, rolls 2"),
]


@pytest.mark.parametrize("game", GAMES)
def test_every_sample_phrase_does_what_its_exact_form_does(game):
    wrong, plain = [], table(game)
    for phrase in phrases_of(game)["phrase"]:
        campaign = table(game, phrase["after"]) if "after" in phrase else plain
        if effects(campaign, phrase["typed"]) != [effect_of(campaign, phrase["means"])]:
            wrong.append(phrase["typed"])
    assert wrong == []


@pytest.mark.parametrize(("game", "after", "typed", "means"), MEANS, ids=[case[2] for case in MEANS])
def test_a_line_has_one_reading(game, after, typed, means):
    campaign = table(game, after)
    assert effects(campaign, typed) == [effect_of(campaign, means)]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(("typed", "means"), IN_ANY_GAME)
def test_a_line_has_one_reading_in_any_game(game, typed, means):
    campaign = played(game, "add npc Ogre")
    assert effects(campaign, typed) == [effect_of(campaign, means)]


@pytest.mark.parametrize(("game", "after", "typed", "count"), QUESTIONS, ids=[case[2] for case in QUESTIONS])
def test_a_line_that_could_mean_several_things_is_a_question(game, after, typed, count):
    assert len(effects(table(game, after), typed)) == count


@pytest.mark.parametrize(("game", "after", "typed"), NO_READING, ids=[case[2] for case in NO_READING])
def test_a_line_that_would_need_a_guess_has_no_reading(game, after, typed):
    heard = listener(table(game, after)).hear(typed)
    assert [str(reading) for reading in heard.readings] == []
    assert heard.problem.message
