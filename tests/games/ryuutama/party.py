"""Three plain travellers, every stat a d6, in an open session."""

from tests.ledgers import played

PARTY = """
add pc Ash
add pc Bo
add pc Cyra
start
"""


def journey(script=""):
    return played("ryuutama", PARTY, script)
