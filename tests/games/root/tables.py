"""Tables that several tests start from."""

from ledger.games import load_game
from tests.ledgers import played

GAME = load_game("root")
SKILLS = ",".join(move.id for move in GAME.moves.values() if move.is_skill)
MOVES = [move for move in GAME.catalogue["move"].values() if move.verbs]
_SECTIONS = ("playbook-move", "tag", "flaw")
TRAITS = {name: rule for section in _SECTIONS for name, rule in GAME.catalogue[section].items()}
_BIG = "injury.max=20 exhaustion.max=20 wear.max=20 morale.max=20"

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


def equipped(*traits):
    """Ash has these playbook moves, and these tags and flaws on the sword. No two stats are alike."""
    moves, tags, flaws = ([each for each in traits if each in GAME.catalogue[section]] for section in _SECTIONS)
    given = f" moves={','.join(moves)}" if moves else ""
    return f"""
        add faction eyrie
        add faction cats
        add pc ash charm=-1 cunning=1 finesse=2 luck=3 might=0 feats=sneak,blindside skills=parry{given}
        add pc bo
        add item ash.sword boxes=6 range=close,far tags={",".join(["parry", *tags])} flaws={",".join(flaws) or "none"}
        add item ash.mail boxes=3 armor=yes
        add npc grub faction=eyrie {_BIG} deals.injury=2 deals.exhaustion=0
        add npc mob block=guard count=5 faction=cats {_BIG}
        start
    """
