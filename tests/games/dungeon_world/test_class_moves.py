"""Every class move that rolls or changes something: a script that holds with the move, and fails without it."""

import pytest

from ledger import TallyError
from ledger.games import load_game
from tests.games.dungeon_world.party import said, table

SWORD = "add item ash.sword; "
DAGGER = "add item ash.dagger tags=hand; "
POISON = "add item ash.tagit tags=applied,dangerous; "
FANG = "add companion ash.fang ferocity=2 cunning=1 armor=1 instinct=1; "
HURT = "set bram hp 1; "
ART = "mark ash moves arcane-art; "
QUEST = "set ash quest yes; "
STAB = "mark ash moves backstab; " + DAGGER
TRAPS = "mark ash moves trap-expert; "
CLERIC = "expect ash.cleric-level 1; roll ash cast 5 5; set ash xp 8; advance ash stat=wis; expect ash.cleric-level 2"
PLATE = "add item ash.plate; roll ash dex 3 4; expect last.total 7"


def rolls(move, score):
    """The move adds this score's modifier, and a miss earns XP."""
    return f"set ash {score} 16; roll ash {move} 1 1; expect last.total 4; expect ash.xp 1; "


SCRIPTS = {
    # Bard
    "arcane-art": rolls("arcane-art", "charisma")
    + "roll ash arcane 4 4 on=bram pick=damage; expect bram.damage-forward d4; "
    + "roll ash arcane 4 4 on=bram pick=better-aid; roll ash aid 5 5 on=bram; expect bram.aid 2; "
    + "roll bram damage 3 2 on=ogre; expect ogre.hp 25; expect bram.damage-forward none",
    "a-little-help-from-my-friends": "roll ash interfere 5 5 on=bram; expect ash.forward 0; "
    + "roll ash aid 5 5 on=bram; expect ash.forward 1",
    "bamboozle": "roll ash parley 3 4 on=ogre; roll ash parley 1 1 on=troll; expect ash.forward 1",
    "con": "roll ash parley 3 4 on=ogre; roll ash cha 3 4 on=ogre; expect last.total 8",
    "duelists-parry": "roll ash hack 1 1; harm ash 3; expect ash.hp 14; expect ash.armor-forward 0",
    "duelists-block": "roll ash hack 3 4 damage=1; expect ash.armor 0; harm ash 3; expect ash.hp 15",
    "eldritch-tones": ART + HURT + "roll ash arcane 4 4 on=bram pick=heal,damage heal=3; expect bram.hp 4",
    "eldritch-chord": ART
    + HURT
    + "roll ash arcane 4 4 on=bram pick=heal,damage double=heal heal=3,4; expect bram.hp 8; "
    + "roll ash arcane 4 4 on=bram pick=better-aid,damage; expect ash.owes double; pick ash double=better-aid; "
    + "expect bram.better-aid 4; expect bram.damage-forward d4,d4",
    "healing-song": ART + HURT + "roll ash arcane 4 4 on=bram pick=heal heal=3,4; expect bram.hp 8",
    "healing-chorus": ART + HURT + "roll ash arcane 4 4 on=bram pick=heal heal=3,4,5; expect bram.hp 13",
    "vicious-cacophony": ART + "roll ash arcane 4 4 on=bram pick=damage; expect bram.damage-forward d4,d4",
    "vicious-blast": ART + "roll ash arcane 4 4 on=bram pick=damage; expect bram.damage-forward d4,d4,d4",
    "it-goes-to-eleven": rolls("it-goes", "charisma"),
    "metal-hurlant": rolls("metal", "constitution") + "roll ash metal 3 3 on=ogre,troll damage=10; expect troll.hp 22",
    "an-ear-for-magic": "use ash an-ear; roll ash int 3 4; roll ash int 3 4 when=answers; expect last.total 8",
    "devious": "mark ash moves charming-and-open; use ash charming pick=vulnerability",
    "reputation": rolls("reputation", "charisma"),
    "unforgettable-face": "use ash unforgettable on=ogre; roll ash cha 3 4 on=troll; expect ash.forward 1",
    # Fighter
    "dwarf-fighter": "set ash constitution 16; roll ash parley 3 4 when=drinking; expect last.total 9",
    "elf-fighter": SWORD
    + "set ash dexterity 16; use ash elf-fighter with=sword; roll ash hack 3 4 with=sword; expect last.total 9",
    "halfling-fighter": "roll ash defy 3 4 stat=dex when=small; expect last.total 8",
    "human-fighter": "roll bram hack 5 5 on=ogre damage=1; use ash human-fighter damage=6; expect ogre.hp 24",
    "armored-fighter": PLATE,
    "bend-bars-lift-gates": rolls("bend", "strength")
    + "roll ash bend 3 3 pick=quick,quiet; refused roll ash bend 3 3 pick=quick,quiet,repairable",
    "signature-weapon": SWORD
    + "refused use ash signature with=sword pick=spiked,sharp,huge; use ash signature with=sword pick=spiked,sharp; "
    + "expect ash.sword.tags none; expect ash.sword.enhancements sharp,spiked; "
    + "expect ash.sword.weight 3; roll ash damage 4 on=troll with=sword; expect troll.hp 25; "
    + "refused use ash signature with=sword pick=huge,serrated",
    "improved-weapon": "add item ash.sword enhancements=sharp,spiked weight=3; "
    + "refused use ash improved with=sword pick=sharp; "
    + "use ash improved with=sword pick=well-made; expect ash.sword.weight 2; "
    + "refused use ash improved with=sword pick=huge",
    "blacksmith": "add item ash.axe enhancements=serrated damage=1; add item ash.brand damage=2 tags=close,fiery; "
    + "use ash blacksmith with=axe; expect ash.items axe,brand; "
    + "use ash blacksmith with=brand; expect ash.axe.damage 3; expect ash.axe.tags fiery; "
    + "expect ash.items axe",
    "armor-mastery": "add item ash.plate; harm ash 9 use=armor-mastery; expect ash.hp 16; expect ash.armor 2",
    "armored-perfection": "add item ash.leather; harm ash 9 use=armored-perfection by=ogre; expect ash.items none; "
    + "roll ash str 3 4; roll ash str 3 4 on=ogre; expect last.total 8; refused harm ash 9 use=armored-perfection",
    "heirloom": rolls("heirloom", "charisma"),
    "interrogator": "set ash strength 16; roll ash parley 3 4 when=threat; expect last.total 9",
    "iron-hide": "expect ash.armor 1",
    "steel-hide": "expect ash.armor 2",
    "merciless": "refused roll ash damage 6 5; roll ash damage 6 4; expect last.damage 10",
    "bloodthirsty": "roll ash damage 6 8; expect last.damage 14",
    "scent-of-blood": "roll ash hack 5 5 on=ogre; pick ash damage=1; roll ash damage 1 on=troll; "
    + "roll ash hack 5 5 on=ogre damage=1,4; expect ogre.hp 24; "
    + "roll ash hack 1 1 on=ogre; expect ash.damage-forward d4",
    "taste-of-blood": "roll ash hack 1 1 on=ogre; roll ash damage 1 8 on=ogre; expect ogre.hp 21",
    "seeing-red": "roll ash discern 3 3 when=combat; expect last.total 7",
    "evil-eye": rolls("evil-eye", "charisma")
    + "roll ash evil-eye 4 4; expect ash.hold.evil-eye 2; spend ash hold evil-eye pick=freeze,freeze",
    "through-deaths-eyes": rolls("through", "wisdom")
    + "roll ash str 4 4; expect last.total 7; expect ash.ongoing -1; end scene; expect ash.ongoing 0",
    # Paladin
    "armored-paladin": PLATE,
    "i-am-the-law": "roll ash i-am 5 5 on=ogre pick=obey; expect ash.forward 1; roll ash i-am 1 1 on=troll; "
    + "roll ash str 4 4 on=troll; expect last.total 7",
    "lay-on-hands": "set bram hp 13; roll ash lay 3 4 on=bram heal=8; expect bram.hp 16; expect ash.hp 13; "
    + "roll ash lay 3 4 on=bram pick=cure; expect ash.owes none",
    "quest": "refused use ash quest pick=slay,protect; "
    + "refused use ash quest pick=divine-mark,detect-lies,invulnerable; "
    + "use ash quest pick=slay,divine-mark,honor; expect ash.quest yes; expect ash.quest-terms divine-mark,honor,slay; "
    + "set ash quest no; expect ash.quest-terms none",
    "perfect-knight": "mark ash moves quest; use ash quest pick=slay,divine-mark,detect-lies,invulnerable",
    "bloody-aegis": "harm ash 9 use=bloody-aegis; expect ash.owes pick; pick ash weak; expect ash.str -1; "
    + "expect ash.hp 16",
    "charge": "use ash charge on=all; expect bram.forward 1; expect ash.forward 0",
    "ever-onward": "use ash ever-onward on=bram; expect bram.forward 1; expect bram.armor-forward 2",
    "divine-favor": CLERIC,
    "exterminatus": "use ash exterminatus on=ogre; roll ash damage 5 on=bram; expect bram.hp 15; "
    + "roll ash hack 5 5 on=ogre,bram damage=6,3,4; expect ogre.hp 17; expect bram.hp 13; "
    + "harm ogre 17; expect ash.sworn none",
    "holy-protection": "expect ash.armor 0; " + QUEST + "expect ash.armor 1",
    "divine-protection": "expect ash.armor 0; " + QUEST + "expect ash.armor 2",
    "hospitaller": HURT + "heal bram 4 by=ash; pick ash heal=5; expect bram.hp 10; refused heal ash 4 by=ash heal=5",
    "perfect-hospitaller": HURT + "heal bram 4 by=ash heal=5,2; expect bram.hp 12",
    "setup-strike": "roll ash hack 1 1 on=ogre ally=bram; roll bram damage 1 on=troll; "
    + "roll bram damage 1 4 on=ogre; expect ogre.hp 25",
    "tandem-strike": "roll ash hack 1 1 on=ogre ally=bram; roll bram hack 3 3 on=ogre damage=1,4; expect ogre.hp 25",
    "smite": "roll ash damage 1; " + QUEST + "roll ash damage 1 4; expect last.damage 5",
    "holy-smite": "roll ash damage 1; " + QUEST + "roll ash damage 1 8; expect last.damage 9",
    "staunch-defender": "roll ash defend 3 4; expect ash.hold.defend 2",
    "impervious-defender": "roll ash defend 1 1; expect ash.hold.defend 1; roll ash defend 6 6; "
    + "expect ash.hold.defend 0",
    "voice-of-authority": "roll ash order 3 3 on=ogre; expect last.total 7",
    "divine-authority": "roll ash order 3 3 on=ogre; expect last.total 7",
    "evidence-of-faith": "use ash evidence; roll ash wis 3 3 when=answers; expect last.total 7",
    "indomitable": "mark ash sick by=ogre; mark ash sick by=ogre; roll ash str 3 3; expect ash.forward 1; "
    + "mark ash moves bloody-aegis; harm ash 5 use=bloody-aegis by=troll; pick ash shaky; "
    + "roll ash str 3 3; expect ash.forward 2",
    # Ranger
    "elf-ranger": "roll ash journey 1 1 pick=scout when=wilderness; expect last.outcome strong; expect ash.xp 0",
    "human-ranger": "gain ash rations 2; use ash make-camp when=city; expect ash.rations 2",
    "half-elven": "use ash journey when=wilderness; gain ash rations; use ash camp when=city; expect ash.rations 1",
    "animal-companion": FANG + "roll ash damage 1 when=companion; expect last.damage 3",
    "called-shot": rolls("called", "dexterity") + "roll ash called 4 4 on=ogre damage=4; expect ogre.hp 26",
    "command": FANG
    + "roll ash parley 3 3 when=companion; expect last.total 7; roll ash spout 3 3 when=companion; "
    + "expect last.total 6; harm ash 3 when=companion; expect ash.hp 14; expect ash.armor 0; "
    + "roll bram interfere 3 3 on=ash when=companion; expect last.total 7",
    "hunt-and-track": rolls("hunt", "wisdom") + "refused roll ash hunt 3 3 pick=quarry-fact",
    "observant": "mark ash moves hunt-and-track; roll ash hunt 3 4 pick=watch-for; "
    + "roll ash hunt 5 5 pick=quarry-fact,watch-for; refused roll ash hunt 5 5 pick=who-controls,watch-for",
    "a-safe-place": "use ash a-safe-place; use ash a-safe-place; roll bram wis 3 3; expect last.total 6; "
    + "roll bram take-watch 3 3; expect last.total 7; use all camp; expect bram.ongoing 0; expect bram.forward 0",
    "a-safer-place": "use ash a-safer-place; end scene; expect bram.ongoing 1; use all camp; expect bram.forward 1",
    "blot-out-the-sun": "refused roll ash volley 5 5 on=ogre,troll damage=3; gain ash ammo; "
    + "roll ash volley 1 1 on=ogre,troll; expect ash.ammo 0",
    "familiar-prey": "set ash wisdom 8; roll ash spout 3 4 when=monster; expect last.total 6",
    "hunters-prey": "set ash wisdom 16; roll ash spout 3 4 when=monster; expect last.total 9",
    "follow-me": "roll ash journey 3 4 pick=scout; roll ash journey 3 4 pick=trailblazer; "
    + "expect ash.roles scout,trailblazer",
    "strider": "roll ash journey 1 2 5 5 pick=scout,trailblazer; expect last.total 10; expect ash.xp 0; "
    + "roll ash journey 1 2 2 2; expect last.total 4; expect ash.xp 1",
    "god-amidst-the-wastes": CLERIC,
    "mans-best-friend": FANG
    + "harm ash 9 use=mans-best-friend; expect ash.hp 16; expect ash.fang.ferocity 0; "
    + "refused harm ash 9 use=mans-best-friend; use ash recover; expect ash.fang.ferocity 2",
    "vipers-strike": "roll ash damage 1; roll ash damage 1 4 when=two-weapons",
    "vipers-fangs": "roll ash damage 1 8 when=two-weapons; expect last.damage 9",
    "well-trained": FANG + "expect ash.fang.trainings 2",
    "unnatural-ally": FANG + "expect ash.fang.trainings 2; expect ash.fang.ferocity 4; expect ash.fang.instinct 2",
    "smaugs-belly": "roll ash volley 5 5 on=troll damage=3 when=weak-spot; expect troll.hp 27",
    # Thief
    "halfling-thief": "roll ash volley 5 5 damage=1; expect last.damage 3; roll ash damage 1; expect last.damage 1; "
    + "roll ash damage 1 when=ranged; expect last.damage 3",
    "human-thief": "roll ash spout 3 3 when=crime; expect last.total 7; roll ash discern 3 3 when=crime; "
    + "expect last.total 7",
    "backstab": rolls("backstab", "dexterity")
    + "roll ash backstab 4 4 on=troll pick=advantage,sunder ally=bram; expect bram.forward 1; expect troll.armor 1; "
    + "roll ash backstab 3 3 pick=advantage; expect ash.forward 1",
    "cheap-shot": STAB
    + "roll ash backstab 3 4 pick=damage damage=1,1; roll ash backstab 3 4 with=dagger pick=damage damage=1,1,6",
    "dirty-fighter": STAB
    + "roll ash backstab 3 4 with=dagger pick=damage damage=1,1,8; roll ash damage 1 4 with=dagger",
    "poisoner": POISON + "use ash poisoner with=tagit; expect ash.tagit.uses 3; expect ash.tagit.tags applied",
    "brewer": POISON + "use ash brewer with=tagit; expect ash.tagit.uses 3",
    "alchemist": POISON + "use ash alchemist with=tagit pick=slow; expect ash.tagit.uses 3",
    "poison-master": POISON + "use ash poison-master with=tagit; expect ash.tagit.tags applied",
    "envenom": POISON
    + "refused use ash envenom with=tagit; clear ash.tagit.tags dangerous; use ash envenom with=tagit; "
    + "expect ash.tagit.tags touch",
    "trap-expert": rolls("trap", "dexterity")
    + "roll ash trap 4 4; spend ash hold trap-expert pick=trap-effect; expect ash.hold.trap-expert 2",
    "cautious": TRAPS + "roll ash trap 1 1; expect ash.hold.trap-expert 1",
    "extremely-cautious": TRAPS + "roll ash trap 6 6; expect ash.hold.trap-expert 4",
    "tricks-of-the-trade": rolls("tricks", "dexterity"),
    "connections": rolls("connections", "charisma"),
    "escape-route": rolls("escape", "dexterity"),
    "underdog": "expect ash.armor 0; harm ash 3 when=outnumbered; expect ash.hp 14",
    "serious-underdog": "expect ash.armor 1; harm ash 3 when=outnumbered; expect ash.hp 15",
    "heist": "use ash heist; roll bram dex 3 3; roll bram dex 3 3 when=answers; expect last.total 7",
    "strong-arm-true-aim": "add item ash.axe tags=close damage=1; gain ash ammo; "
    + "refused roll ash volley 3 4 with=axe pick=spend-ammo; roll ash volley 5 5 with=axe; pick ash damage=2; "
    + "expect last.damage 3; expect ash.items none",
    # Cleric
    "cast-a-spell-cleric": rolls("cast", "wisdom")
    + "roll ash cast 3 3 pick=distance; roll ash wis 4 4; expect last.total 10; roll ash cast 5 5; "
    + "expect last.total 11",
    "commune": "roll ash cast 3 4 pick=distance; expect ash.ongoing -1; use ash commune; expect ash.ongoing 0",
}
ON_TWELVE = {
    "superior-warrior": "hack",
    "divine-authority": "order",
    "impervious-defender": "defend",
    "hunters-prey": "spout when=monster",
    "evasion": "defy stat=dex",
    "extremely-cautious": "trap",
}
BORROWING = {
    "multiclass-dabbler-bard": "class=bard",
    "multiclass-initiate-bard": "class=bard level=2 moves=multiclass-dabbler-bard",
    "multiclass-master": "class=bard level=5 moves=multiclass-initiate-bard",
    "multiclass-dabbler-fighter": "class=fighter",
    "multiclass-initiate-fighter": "class=fighter level=5 moves=multiclass-dabbler-fighter",
    "special-trick": "class=ranger level=5",
}
NARRATIVE = """
    elf-bard human-bard a-port-in-the-storm bardic-lore charming-and-open eye-for-weaponry human-paladin camouflage
    wild-empathy wild-speech flexible-morals shoot-first wealth-and-taste disguise
"""


@pytest.mark.parametrize("move", SCRIPTS)
def test_the_move_does_what_it_says(move):
    table(SCRIPTS[move], ash=f"moves={move}")
    with pytest.raises(TallyError):
        table(SCRIPTS[move])


@pytest.mark.parametrize("move", ON_TWELVE)
def test_twelve_or_more_is_remarked_on(move):
    campaign, title = table(ash=f"class=thief moves={move}"), load_game("dungeon-world").move(move).title
    assert f"{title}: " in said(campaign, f"roll ash {ON_TWELVE[move]} total=12")
    assert f"{title}: " not in said(campaign, f"roll ash {ON_TWELVE[move]} total=11")


@pytest.mark.parametrize("move", BORROWING)
def test_a_multiclass_move_brings_the_move_it_borrows(move):
    table(
        f"refused advance ash move={move} stat=dex; refused roll ash tricks 3 4 when=companion",
        f"advance ash move={move},tricks-of-the-trade stat=dex; roll ash tricks 3 4 when=companion",
        ash=f"{BORROWING[move]} xp=20",
    )


def test_no_class_move_goes_untested():
    """`test_four_classes.py` has the newer ones."""
    game = load_game("dungeon-world")
    moves = {move.id for move in game.moves.values() if move.playbook and move.id not in game.newer_rules}
    assert moves == {*SCRIPTS, *ON_TWELVE, *BORROWING, *NARRATIVE.split()}


@pytest.mark.parametrize(
    "move", [move for move in load_game("dungeon-world").moves.values() if move.replaces], ids=lambda move: move.id
)
def test_a_replacement_never_stacks_with_the_move_it_replaces(move):
    table(f"expect ash.moves {move.id}", SCRIPTS.get(move.id, ""), ash=f"moves={move.replaces},{move.id}")
