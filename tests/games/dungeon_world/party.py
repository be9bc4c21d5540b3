"""A small table for Dungeon World's tests. With no class, a character has 16 HP, a d6 and every modifier at 0."""

import re

from tests.ledgers import output, played


def table(*scripts, ash=""):
    """Ash with these details, Bram, an ogre of 30 HP and a troll of 30 HP and 2 armor, in an open session."""
    setup = f"add pc ash {ash}\nadd pc bram\nadd npc ogre hp=30\nadd npc troll hp=30 armor=2\nstart"
    return played("dungeon-world", setup, *(script.replace("; ", "\n") for script in scripts))


def said(campaign, line):
    """What a command prints, on one line."""
    return " ".join(output(campaign, line).split())


def offered_amend(campaign, line):
    (amend,) = re.findall(r"amend \d+ when=\S+(?: \S+-total=)?", said(campaign, line))
    return amend
