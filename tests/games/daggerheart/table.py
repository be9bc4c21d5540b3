"""The party that most of these tests start from."""

from tests.ledgers import played

PARTY = """
add pc Ash agility=1 strength=2
add pc Bryn agility=3
add pc Cyra
add experience ash.sailor
add experience ash.tracker bonus=3
add item ash.sword damage=d8+1
add npc Ogre difficulty=14 hp.max=5 major=8 severe=15
start
"""


def evening(script=""):
    """Everyone has 2 Hope, and the GM 3 Fear."""
    return played("daggerheart", PARTY, script)


ARMED = """
set ash level=2 proficiency=2
set bryn spellcast=agility
add item ash.maul damage=d10+2 trait=strength hands=2 equipped=yes
add card bryn.sparks hope=1 roll=spellcast damage=d6+2
add npc Troll difficulty=14 hp.max=8 thresholds=8/18 attack=2 damage=1d10+3
add npc Mite difficulty=9 hp.max=1 minion=4 damage=3 copies=3
"""


def fight(script=""):
    """Ash has a maul in hand, and Bryn a spell."""
    return evening(ARMED + script)
