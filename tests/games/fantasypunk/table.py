"""The table that these tests sit down at: three Bearers and a GM, with four dice each."""

import pytest

from ledger import TallyError
from tests.ledgers import played

BEARERS = """
add pc Ash striving=brave struggling=cautious
add pc Bryn striving=kind
add pc Cyra striving=curious
add npc Ferryman
add burden ash.lantern weight=3
add burden ash.oath weight=1
add burden bryn.flute
add burden bryn.oath weight=2
"""
FALLING_APART = "set ash lantern.cracked=yes oath.cracked=yes"


def play(*scripts):
    return played("fantasypunk", BEARERS, "start", *scripts)


def refusal(campaign, line):
    """All that the table is told."""
    with pytest.raises(TallyError) as caught:
        campaign.run(line)
    return "\n".join([caught.value.message, *caught.value.hints])
