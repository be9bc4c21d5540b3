"""Seeded scripts of realistic play, of any length: a party of four, about a hundred entries a session."""

import random
from itertools import islice

PARTY = ("ash", "bo", "cy", "dot")
FACTIONS = ("eyrie", "marquisate", "alliance", "denizens")


def write(path, game, entries):
    """A line at a time, since a child process starts out with its parent's peak memory."""
    lines = {"root": _root_lines, "dungeon-world": _dungeon_world_lines}[game](random.Random(1))
    with path.open("w") as file:
        file.write(f"game {game}\n")
        file.writelines(f"{line}\n" for line in islice(lines, entries - 1))


def root_session(after):
    """A further session, with a mark labelled `slip` and so many entries after it."""
    lines = (line for line in _root_lines(random.Random(2)) if line.split()[0] not in ("add", "start", "end", "fulfil"))
    return "\n".join(["start", "mark ash depletion label=slip", *islice(lines, after)])


def cast(times):
    """A table of five characters, 50 NPCs, three factions and 20 items, so many times over, and an evening's play."""
    rng, pcs = random.Random(3), [f"pc{number}" for number in range(5 * times)]
    factions = [f"faction{number}" for number in range(3 * times)]
    lines = ["game root", *(f"add faction {faction}" for faction in factions)]
    lines += (f"add pc {pc} charm=1 cunning=2 might=1 nature=loner drives=ambition,justice" for pc in pcs)
    lines += (f"add item {pc}.item{number} boxes=3" for pc in pcs for number in range(4))
    lines += (f"add npc npc{number} block=guard faction={rng.choice(factions)}" for number in range(50 * times))
    lines += [*(f"mark {pc} {faction} prestige 2" for pc in pcs for faction in factions), "start"]
    for _ in range(50):
        lines += (f"roll {rng.choice(pcs)} persuade 4 3", f"mark {rng.choice(pcs)} exhaustion 0")
    return "\n".join(lines)


def _root_lines(rng):
    yield from (f"add faction {faction}" for faction in FACTIONS)
    yield from (f"add pc {pc} charm=1 cunning=2 might=-1 nature=loner drives=ambition,justice" for pc in PARTY)
    yield from (f"add item {pc}.sword boxes=3 range=close" for pc in PARTY)
    yield "add npc reeve block=leader faction=eyrie"
    while True:
        yield "start"
        for _ in range(75):
            yield from _root_beat(rng, *rng.sample(PARTY, 2), f"{rng.randint(1, 6)} {rng.randint(1, 6)}")
        yield f"fulfil {rng.choice(PARTY)} justice"
        yield "end"


def _root_beat(rng, who, other, faces):
    draw, move = rng.random(), rng.choice(["persuade", "figure", "read", "trust", "wreck"])
    if draw < 0.5:
        return [f"roll {who} {move} {faces}"]
    if draw < 0.55:
        return [f"roll {who} {move} {faces}", f"use {other} help on={who}", f"clear {other} exhaustion all"]
    if draw < 0.6:
        return [f"gain {who} forward 1", f"roll {who} persuade {faces} on=reeve"]
    if draw < 0.72:
        track = rng.choice(["injury", "exhaustion", "depletion"])
        return [f"mark {who} {track} {rng.randint(1, 2)}", f"clear {who} {track} all"]
    if draw < 0.84:
        return [f"mark {who} {rng.choice(FACTIONS)} {rng.choice(['prestige', 'notoriety'])}"]
    if draw < 0.96:
        return [f'note "{who.title()} talks the ferryman into one more crossing" about={who} tag=justice']
    return [f"roll {who} {move} {faces}", "undo" if draw < 0.98 else f"amend last who={other}"]


def _dungeon_world_lines(rng):
    for pc, calling in zip(PARTY, ("fighter", "bard", "ranger", "thief"), strict=True):
        yield f"add pc {pc} class={calling} strength=15 dexterity=13"
    yield "add npc ogre hp=10 armor=1"
    while True:
        yield "start"
        for _ in range(33):
            who = rng.choice(PARTY)
            yield f"roll {who} defy {rng.randint(1, 6)} {rng.randint(1, 6)} stat=dex"
            yield f"harm {who} {rng.randint(1, 4)}"
            yield f"heal {who} 4"
        yield "end"
