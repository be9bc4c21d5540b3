"""Random play around things that the players must not learn of, each with a name or a number to search for."""

import re

from tests.simulation import any_command

SECRETS = re.compile("zork|quux|xyzzy|plugh|grue|(?<![0-9.])(83|79)(?![0-9.])", re.IGNORECASE)
# An entry, a time or the corner of a plot may be any number.
_ANY_NUMBER = re.compile(
    r"""(?x) "(entry|entries|revised_by|corrected_by|length|time)":"?[-\dT:Z]+ | \#\d+ | "points":[][\d,-]+
    | (for|amend|revert|restore|undo|redo|at|number|entry|claim)[-=\ ]\d+ | <svg[^§]*?</svg> | "before":\d+,"label" """
)
FOES = {
    "root": "injury.max=83 deals.injury=1",
    "dungeon-world": "hp=83 armor=79 damage=d4",
    "ryuutama": "hp.max=83 initiative=79 damage=d4",
    "daggerheart": "hp.max=83 difficulty=79 major=79 damage=d4",
    "fantasypunk": "",
}
MONEY = {"root": "coin", "dungeon-world": "coins", "ryuutama": "gold", "daggerheart": "handfuls", "fantasypunk": "dice"}


def leak_in(text):
    """The first planted name or number, with what is around it."""
    text = _ANY_NUMBER.sub("", text)
    return (found := SECRETS.search(text)) and text[max(0, found.start() - 200) : found.end() + 50]


def setup(game):
    return f"""
    add pc Ash
    add pc Bo
    add npc Ogre {FOES[game]}
    add npc Zork {FOES[game]} secret=yes
    add faction Quux secret=yes
    add place Xyzzy ruler=quux secret=yes
    add place Oakhold ruler=quux
    add clock Plugh steps=grue-wakes,grue-eats of=quux secret=yes
    add clock Siege of=zork
    add item ash.potion uses=9 heals=d4
    start
    gain all {MONEY[game]} 9
    """


def any_table_command(rng, table):
    """What every table keeps, mixed with the game's own play."""
    if rng.random() < 0.45:
        line = any_command(rng, table)
        return "end scene" if "secret" in line or "shown" in line else line
    pc, other = rng.sample(["ash", "bo"], 2)
    foe, money = rng.choice(["ogre", "zork", "zork-1"]), MONEY[table.game.id]
    item = rng.choice(table.things("item", pc) or [f"{pc}.potion"])
    return rng.choice(
        [
            f"harm {pc} by={foe}",
            f"harm {foe} d4+1",
            f'harm {pc} 1 remark="from Zork"',
            f"heal {pc} d4",
            f"add npc Zork copies=2 secret=yes {FOES[table.game.id]}",
            f"remove {rng.choice(['zork-1', 'zork-2'])}",
            "end fight",
            f"give {item} {rng.choice([other, other, 'zork'])}",
            f"give {pc}.{money} 1 {rng.choice([other, 'party', 'quux'])}",
            f"buy {pc} rope price=1",
            f"sell {item} price=1",
            f"use {pc} {item} on={rng.choice([other, foe])}",
            f"mark {rng.choice(['plugh', 'siege'])}",
            f"mark {pc}.quux.prestige 2",
            f"gain {pc}.forward 1 on={foe}",
            f"set party.at {rng.choice(['xyzzy', 'oakhold'])}",
            "use gm time-passes",
            f'note "It watches" about={pc},zork pin=yes',
            f'note "Zork was here" about={pc} pin={rng.choice(["yes", "no"])}',
            'note "A grue" secret=yes',
            f"retire {pc}",
            f"set {pc}.retired no",
            f"set {other}.retired no",
        ]
    )
