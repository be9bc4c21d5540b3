"""Three plain travellers, every stat a d6, in an open session."""

from cli.script import run_script
from ledger import Intent
from tests.ledgers import played

PARTY = """
add pc Ash
add pc Bo
add pc Cyra
start
"""


def journey(script=""):
    return played("ryuutama", PARTY, script)


def with_pack(pack, script):
    campaign = journey()
    campaign.submit(Intent("import", pack=pack))
    run_script(script, campaign)
    return campaign
