"""The Cleric, Druid, Wizard and Barbarian: a script for each move, which holds with it and fails without it."""

import re

import pytest

from ledger import TallyError
from ledger.games import load_game
from tests.games.dungeon_world.party import said, table

GAME = load_game("dungeon-world")
HURT = "set bram hp 1; "
PRAYS = "mark ash moves commune; set ash level=9 cleric-level=3; "
STUDIES = "mark ash moves prepare-spells; set ash level 9; "
SHIFTS = "mark ash moves shapeshifter; "
WEIGHED = PRAYS + "set ash maintained bless,darkness,plague; "
CURE = "roll ash cast 5 5 spell=cure-light-wounds on=bram"
MISSILE = STUDIES + "set ash prepared magic-missile; "


def rolls(move, score):
    return f"set ash {score} 16; roll ash {move} 1 1; expect last.total 4; expect ash.xp 1"


def adds(line, bonus):
    return f"{line.replace('FACES', '3 4')}; expect last.total {7 + bonus}"


def unarmored(armor):
    return f"add item ash.shield; expect ash.armor 1; remove ash.shield; harm ash 5; expect ash.hp {11 + armor}"


def fangs(die):
    return (
        SHIFTS + "roll ash shapeshifter 5 5; expect ash.damage d6; roll ash shapeshifter 5 5 when=dangerous; "
        f"roll ash damage {die} on=ogre; expect ogre.hp {30 - die}; clear ash hold shapeshifter all; "
        "expect ash.damage d6"
    )


def intervenes(move, hold):
    blow = f"harm bram 9 use={move} ally=ash; "
    return (
        PRAYS + f"refused {blow}use ash commune; end scene; expect ash.hold.commune {hold}; "
        f"refused harm bram 9 use={move}; {blow * hold}expect bram.hp 16; refused harm ash 9 use={move}"
    )


def favors(move, spell, setup):
    return f"{setup}use ash {move} spell={spell}; expect ash.favored {spell}; refused use ash {move} spell=darkness"


SCRIPTS = {
    # Cleric
    "dwarf-cleric": PRAYS + "roll ash cast 5 5 spell=words-of-the-unspeaking",
    "human-cleric": PRAYS
    + "refused use ash human-cleric spell=bless; use ash human-cleric spell=magic-missile; "
    + "refused use ash human-cleric spell=alarm; use ash commune spell=magic-missile; "
    + "roll ash cast 5 5 spell=magic-missile on=ogre damage=1,2; expect ogre.hp 27",
    "turn-undead": rolls("turn-undead", "wisdom"),
    "chosen-one": favors("chosen-one", "revelation", PRAYS)
    + "; refused use ash commune spell=revelation; set ash cleric-level 4; use ash commune spell=revelation,bless",
    "anointed": favors("anointed", "bless", PRAYS) + "; expect ash.rotes bless,guidance,light-cleric,sanctify",
    "devoted-healer": PRAYS
    + HURT
    + "set ash hp 1; heal ash 2 by=ash; heal bram 2 by=ash; expect ash.hp 3; expect bram.hp 6",
    "divine-intervention": intervenes("divine-intervention", 1),
    "divine-invincibility": intervenes("divine-invincibility", 2),
    "divine-protection-cleric": unarmored(2),
    "divine-armor": unarmored(3),
    "empower": PRAYS
    + HURT
    + f"set ash prepared cure-light-wounds; refused {CURE} pick=double-effect; "
    + f"{CURE} pick=revoked,double-effect heal=3,4; expect bram.hp 8; expect ash.prepared none",
    "greater-empower": PRAYS
    + "set ash prepared bless; refused roll ash cast 6 5 spell=bless on=ash,bram pick=double-targets; "
    + "roll ash cast 6 6 spell=bless on=ash,bram pick=double-targets; expect ash.ongoing 1; expect bram.ongoing 1; "
    + "expect ash.cast-penalty -1",
    "first-aid": PRAYS + HURT + f"{CURE} heal=3; expect bram.hp 4",
    "greater-first-aid": PRAYS + HURT + "roll ash cast 5 5 spell=cure-moderate on=bram heal=3,3; expect bram.hp 7",
    "invigorate": "heal bram 1 by=ash; heal bram 1 by=ash; heal ash 1 by=ash; expect ash.damage-forward +2; "
    + "roll bram damage 3 on=ogre; expect ogre.hp 23",
    "orison-for-guidance": "use ash orison; expect ash.xp 0; use ash orison when=obeyed; expect ash.xp 1",
    "penitent": PRAYS
    + "add item ash.leather; harm ash 3 use=penitent; expect ash.owes extra; pick ash 2; expect ash.hp 12; "
    + "roll ash wis 3 4; expect last.total 7; "
    + adds("roll ash cast FACES", 1),
    "martyr": PRAYS
    + HURT
    + "set ash prepared cure-light-wounds; harm ash 1 use=martyr extra=1; harm ash 1 use=martyr extra=1; "
    + f"{CURE} heal=2; expect bram.hp 6; {CURE} heal=2; expect bram.hp 8",
    "serenity": WEIGHED + adds("roll ash cast FACES", -2) + "; clear ash maintained all; expect ash.cast-penalty 0",
    "providence": WEIGHED + adds("roll ash cast FACES", -1) + "; set ash maintained bless; expect ash.cast-penalty 0",
    "the-scales-of-life-and-death": "harm bram 16; gain bram forward 2; "
    + adds("roll bram last-breath FACES when=scales", 1),
    "reaper": "use ash reaper; expect ash.forward 1",
    # Druid
    "halfling-druid": HURT + "gain all rations 1; use all make-camp; expect bram.hp 9; pick ash 4; expect bram.hp 13",
    "by-nature-sustained": "gain all rations 5; roll ash journey 4 4 days=2; use all make-camp; "
    + "expect ash.rations 5; expect bram.rations 2",
    "shapeshifter": rolls("shapeshifter", "wisdom")
    + "; expect ash.form animal; roll ash shapeshifter 5 5 form=owl; end scene; expect ash.hold.shapeshifter 3; "
    + "expect ash.form owl; spend ash hold shapeshifter 3; expect ash.form none",
    "balance": HURT
    + "roll ash hack 4 4 on=ogre,troll damage=3; roll ash damage 3; expect ash.balance 2; "
    + "refused spend ash balance 3 on=bram; spend ash balance 2 on=bram heal=4,3; expect bram.hp 8",
    "barkskin": "harm ash 3; harm ash 3 when=airborne; expect ash.hp 11",
    "communion-of-whispers": rolls("communion-of-whispers", "wisdom") + "; expect ash.forward -1",
    "elemental-mastery": rolls("elemental-mastery", "wisdom")
    + "; roll ash elemental 4 4 pick=effect,control; refused roll ash elemental 3 3 pick=effect,control",
    "formcrafter": SHIFTS
    + "refused roll ash shapeshifter 5 5 boost=str; roll ash shapeshifter 5 5 boost=str flaw=dex; "
    + f"expect ash.ongoing 0; {adds('roll ash hack FACES', 1)}; {adds('roll ash dex FACES', -1)}; "
    + f"roll ash shapeshifter 5 5; {adds('roll ash dex FACES', 0)}",
    "red-of-tooth-and-claw": fangs(8),
    "blood-and-thunder": fangs(10),
    "shed": "refused harm ash 9 use=shed; "
    + SHIFTS
    + "roll ash shapeshifter 5 5; harm ash 9 use=shed; expect ash.hp 16; expect ash.form none",
    "doppelgangers-dance": SHIFTS
    + "roll ash shapeshifter 4 4 when=no-tell; expect ash.ongoing -1; spend ash hold shapeshifter 2; "
    + "expect ash.ongoing 0",
    "embracing-no-form": SHIFTS
    + "roll ash shapeshifter 1 1 extra=3; expect ash.hold.shapeshifter 4; roll ash shapeshifter 5 5; "
    + "expect ash.owes extra; clear ash hold shapeshifter all; expect ash.owes none",
    "formshaper": SHIFTS
    + "roll ash shapeshifter 1 1; expect ash.owes pick; pick ash armor; expect ash.armor 1; "
    + "roll ash shapeshifter 5 5 pick=damage; expect ash.armor 0; roll ash damage 3 4 on=ogre; expect ogre.hp 23",
    # Wizard
    "elf-wizard": STUDIES + "roll ash cast 5 5 spell=detect-magic",
    "human-wizard": STUDIES + "use ash human-wizard spell=bless; use ash prepare spell=bless; expect ash.spells none",
    "spellbook": "set ash xp 8; advance ash stat=int spell=alarm; expect ash.spells alarm; expect ash.wizard-level 2",
    "prepare-spells": "set ash spells fireball,alarm; set ash level 2; set ash wizard-level 2; "
    + "use ash prepare spell=fireball,light; expect ash.prepared fireball",
    "cast-a-spell-wizard": rolls("cast", "intelligence")
    + "; roll ash cast 3 3 pick=disturbance; roll ash cast 3 3 pick=disturbance; expect ash.ongoing -2; "
    + "use ash prepare-spells; expect ash.ongoing 0",
    "spell-defense": "set ash maintained cloudkill; refused harm ash 9 use=spell-defense spell=cage; "
    + "harm ash 9 use=spell-defense spell=cloudkill; expect ash.hp 14; expect ash.maintained none",
    "arcane-ward": "expect ash.armor 0; set ash prepared alarm; harm ash 5; expect ash.hp 13",
    "arcane-armor": "expect ash.armor 0; set ash prepared alarm; harm ash 5; expect ash.hp 15",
    "counterspell": MISSILE
    + "set ash maintained antipathy; refused roll ash counterspell 4 4; refused roll ash counterspell 4 4 spell=alarm; "
    + "refused roll ash counterspell 4 4 spell=magic-missile on=bram; roll ash counterspell 1 1 spell=magic-missile; "
    + "roll ash counterspell 3 4 spell=magic-missile; expect ash.forgotten magic-missile",
    "protective-counter": MISSILE
    + "mark ash moves counterspell; roll ash counterspell 5 5 spell=magic-missile on=bram",
    "empowered-magic": MISSILE
    + "roll ash cast 5 5 spell=magic-missile on=ogre pick=trouble,maximize; expect ogre.hp 22; "
    + "roll ash cast 5 5 spell=magic-missile on=ogre,troll pick=trouble,double-targets damage=2,2; expect troll.hp 28",
    "greater-empowered-magic": MISSILE
    + "refused roll ash cast 6 6 spell=magic-missile on=ogre pick=maximize; "
    + "roll ash cast 6 6 spell=magic-missile on=ogre pick=double-effect damage=1,2,3,4; expect ogre.hp 20",
    "expanded-spellbook": "use ash expanded-spellbook spell=plague; expect ash.spells plague; "
    + "refused use ash expanded-spellbook spell=alarm",
    "fount-of-knowledge": adds("roll ash spout FACES when=obscure", 1),
    "know-it-all": "refused use ash know-it-all on=ogre; use ash know-it-all on=bram; roll bram dex 4 4; "
    + f"expect ash.xp 0; {adds('roll bram dex FACES when=advice', 1)}; roll bram dex 4 4 when=advice; expect ash.xp 1",
    "logical": "set ash intelligence 16; " + adds("roll ash discern FACES when=deduction", 2),
    "highly-logical": "set ash intelligence 16; " + adds("roll ash discern FACES when=deduction", 2),
    "prodigy": favors("prodigy", "alarm", STUDIES)
    + "; refused roll ash cast 5 5 spell=alarm; mark ash spells alarm; roll ash cast 5 5 spell=alarm",
    "master": favors("master", "fireball", STUDIES) + "; mark ash spells fireball; use ash prepare spell=fireball",
    "quick-study": "use ash quick-study; " + adds("roll ash dex FACES when=answers", 1),
    "spell-augmentation": MISSILE
    + "set ash maintained cloudkill,telepathy; roll ash hack 4 4 on=ogre damage=1 shunt=cloudkill; expect ogre.hp 22; "
    + "refused roll ash damage 1 shunt=cloudkill; "
    + "roll ash cast 5 5 spell=magic-missile on=ogre damage=1,1 shunt=telepathy; expect ogre.hp 19",
    # Barbarian
    "outsider": "use ash outsider; refused use ash outsider; end; start; use ash outsider; expect ash.xp 2",
    "full-plate-and-packing-steel": "add item ash.plate; " + adds("roll ash dex FACES", 0),
    "unencumbered-unharmed": unarmored(1) + "; add item ash.anvil weight=9; expect ash.armor 0",
    "herculean-appetites": "roll ash dex 1 8 when=appetite; expect last.complication no; "
    + "roll ash dex 4 4 when=appetite; expect last.complication no; "
    + "roll ash dex 5 4 when=appetite; expect last.complication yes; roll ash dex 5 4; expect last.complication no",
    "the-upper-hand": "harm ash 16; " + adds("roll ash last-breath FACES", 1),
    "what-are-you-waiting-for": "roll ash what-are 4 4 on=troll; roll ash what-are 5 5 on=ogre; "
    + "roll ash what-are 5 5 on=ogre; roll ash damage 3 on=ogre,troll; expect ogre.hp 25; expect troll.hp 29; "
    + "end scene; roll ash damage 3 on=ogre; expect ogre.hp 22",
    "eye-for-weakness": "roll ash discern 4 4 pick=weakness",
    "indestructible-hunger": "harm ash 9 use=indestructible-hunger; expect ash.hp 16; end scene; "
    + "expect ash.ongoing -1; refused harm ash 9 use=indestructible-hunger",
    "like-a-truck": "use ash my-love-for-you-is on=ogre; roll ash parley 3 4 on=troll; expect last.total 7; "
    + adds("roll ash parley FACES on=ogre", 1),
    "on-the-move": adds("roll ash defy FACES stat=dex when=moving", 1),
    "samson": "use ash samson pick=weak; expect ash.str -1; refused use ash samson pick=weak",
    "usurper": "use ash usurper; " + adds("roll ash cha FACES when=followers", 1),
    "what-is-best-in-life": "fulfil ash what-is-best-in-life; fulfil ash what-is-best; end; expect ash.xp 1",
    "a-good-day-to-die": f"set ash constitution=16 hp=2; {adds('roll ash dex FACES', 0)}; set ash hp 1; "
    + f"{adds('roll ash dex FACES', 1)}; expect ash.ongoing 0; harm ash 1; {adds('roll ash last-breath FACES', 0)}",
    "for-the-blood-god": rolls("for-the-blood-god", "wisdom"),
    "healthy-distrust": "roll ash defy 1 2 stat=con when=magic; expect last.total 3; expect last.outcome weak; "
    + "expect ash.xp 0; roll ash defy 1 2 stat=con; expect ash.xp 1",
    "more-always-more": "set ash appetites glory,cheese; mark ash moves indestructible-hunger; "
    + "harm ash 9 use=indestructible-hunger; use ash more-always-more pick=cheese; expect ash.appetites glory; "
    + "expect ash.xp 1; expect ash.ongoing 0",
    "war-cry": rolls("war-cry", "charisma")
    + "; roll ash war-cry 5 5; roll ash war-cry 3 3 pick=fear; expect bram.forward 1; expect ash.forward 0",
}
# These lift a penalty, make a spell or a question available, or come with other moves: no line of a reply is theirs.
UNNAMED = """
    dwarf-cleric first-aid greater-first-aid elf-wizard spellbook full-plate-and-packing-steel eye-for-weakness
"""
REMARKED = {
    "smash": "hack total=12",
    "the-one-who-knocks": "defy stat=str total=12",
    "highly-logical": "discern when=deduction total=12",
    "musclebound": "damage 3",
}
BORROWING = {
    "multiclass-dabbler-cleric": ("class=cleric level=5", "backstab", "multiclass-dabbler-bard"),
    "hunters-brother": ("class=druid", "camouflage", "backstab"),
    "stalkers-sister": ("class=druid level=5 moves=hunters-brother", "smaugs-belly", "backstab"),
    "appetite-for-destruction": ("class=barbarian", "merciless", "camouflage"),
    "kill-em-all": ("class=barbarian level=5 moves=appetite-for-destruction", "evasion", "multiclass-dabbler-bard"),
}
NARRATIVE = """
    deity divine-guidance apotheosis elf-druid human-druid born-of-the-soil spirit-tongue studied-essence
    eyes-of-the-tiger thing-talker chimera-druid the-druid-sleep weather-weaver world-talker ritual enchanter
    enchanters-soul ethereal-tether mystical-puppet-strings self-powered khan-of-khans still-hungry wide-wanderer
    mark-of-might
"""


@pytest.mark.parametrize("move", SCRIPTS)
def test_the_move_does_what_it_says(move):
    table(SCRIPTS[move], ash=f"moves={move}")
    with pytest.raises(TallyError):
        table(SCRIPTS[move])


@pytest.mark.parametrize("move", sorted(SCRIPTS.keys() - set(UNNAMED.split())))
def test_the_move_names_itself(move):
    campaign, lines = table(ash=f"moves={move}"), SCRIPTS[move].split("; ")
    replies = " ".join(said(campaign, line) for line in lines if not line.startswith(("expect", "refused")))
    name = "appetite" if move == "herculean-appetites" else GAME.move(move).title
    assert re.search(f"{re.escape(name)}|{move}", replies)


@pytest.mark.parametrize("move", REMARKED)
def test_what_changes_no_number_is_remarked_on(move):
    line, title = f"roll ash {REMARKED[move]}", f"{GAME.move(move).title}: "
    assert title in said(table(ash=f"moves={move}"), line)
    assert title not in said(table(), line)


@pytest.mark.parametrize("move", BORROWING)
def test_a_borrowing_move_takes_only_what_it_may(move):
    ash, allowed, barred = BORROWING[move]
    table(
        f"refused advance ash move={move},{barred} stat=dex; advance ash move={move},{allowed} stat=dex",
        ash=f"{ash} xp=20",
    )


def test_no_move_goes_untested():
    assert {move for move in GAME.moves if move in GAME.newer_rules} == {
        *SCRIPTS,
        *REMARKED,
        *BORROWING,
        *NARRATIVE.split(),
    }


def test_a_barbarian_of_any_race_is_an_outsider_with_one_move_of_two():
    table(
        "expect ash.hp.max 18; expect ash.load 8; expect ash.damage d10; use ash outsider; "
        "expect ash.moves unencumbered-unharmed; refused advance ash stat=str; "
        "refused advance ash move=full-plate-and-packing-steel stat=str; advance ash move=my-love stat=str; "
        "expect ash.moves like-a-truck,unencumbered-unharmed",
        ash="class=barbarian race=orc xp=8 moves=unencumbered-unharmed",
    )


@pytest.mark.parametrize("playbook", ["cleric", "druid", "wizard"])
def test_a_caster_may_still_level_up_without_a_move(playbook):
    campaign = table(ash=f"class={playbook} xp=8")
    assert "A level also brings a new move" in said(campaign, "advance ash stat=wis")
    assert campaign.now().table.words("ash.owes") == ()


def test_a_druid_with_no_land_camps_as_ever_and_is_told_why():
    campaign = table(ash="class=druid race=halfling rations=2 hp=1")
    assert "needs a land" in said(campaign, "use ash make-camp")
    assert [campaign.now().table.number(f"ash.{path}") for path in ("rations", "hp")] == [1, 9]


def test_older_words_keep_their_meaning():
    table(
        "add pc lio class=b moves=divine-protection; expect lio.class bard; expect lio.moves divine-protection; "
        "roll lio arcane 5 5 on=bram pick=damage; expect bram.damage-forward d4; "
        "add item lio.spells uses=2; expect lio.spells.uses 2; "
        "gain lio forward 1 when=a; roll lio dex 3 4 when=answers; expect last.total 8"
    )
