"""Tables that several tests start from."""

from ledger.games import load_game
from tests.ledgers import played

GAME = load_game("root")
SKILLS = ",".join(move.id for move in GAME.moves.values() if move.is_skill)
MOVES = [move for move in GAME.catalogue["move"].values() if move.verbs]

TRIO = """
add faction eyrie
add pc ash
add pc bo
add pc cy
add npc grub block=soldier faction=eyrie
start
"""

# Ash and Bo know every skill, and the foe is too big to fall.
ARMED = f"""
add faction eyrie
add pc ash skills={SKILLS} feats=sneak
add pc bo skills={SKILLS}
add item ash.sword boxes=6 range=close,far tags={SKILLS}
add item bo.spear boxes=6 range=close tags={SKILLS}
add npc grub faction=eyrie injury.max=20 exhaustion.max=20 wear.max=20 morale.max=20 deals.injury=2 deals.exhaustion=0
start
"""


def root(*scripts):
    return played("root", *scripts)
