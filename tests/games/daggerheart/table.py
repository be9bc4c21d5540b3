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
