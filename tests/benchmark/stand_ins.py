"""Daggerheart data files with as many entries, keys and bytes as the community's, and made-up words."""

import json
import random

TRAITS = ("Agility", "Strength", "Finesse", "Instinct", "Presence", "Knowledge")


def write(folder):
    """Returns the five files."""
    rng, files = random.Random(4), []
    kinds = {
        "abilities": (189, _ability),
        "adversaries": (129, _adversary),
        "armor": (34, _armor),
        "classes": (9, _class),
        "weapons": (192, _weapon),
    }
    for name, (count, entry) in kinds.items():
        files.append(folder / f"{name}.json")
        files[-1].write_text(json.dumps([{"name": _name(rng), **entry(rng)} for _ in range(count)], indent=2))
    return files


def _words(rng, count):
    return " ".join("".join(rng.choice("bdgklmnrstv") + rng.choice("aeiou") for _ in range(3)) for _ in range(count))


def _name(rng):
    return _words(rng, 2).title()


def _number(rng, lo, hi):
    return str(rng.randint(lo, hi))


def _damage(rng):
    return f"d{rng.choice((6, 8, 10, 12))}+{rng.randint(1, 9)} {rng.choice(('phy', 'mag'))}"


def _feat(rng):
    if rng.random() < 0.3:
        return {}
    return {"feat_name": _name(rng), "feat_text": rng.choice(("+1 to Evasion", _words(rng, 12)))}


def _ability(rng):
    return {
        "level": _number(rng, 1, 10),
        "domain": _words(rng, 1),
        "type": "Spell",
        "recall": _number(rng, 0, 3),
        "text": _words(rng, 42),
    }


def _adversary(rng):
    return {
        "tier": _number(rng, 1, 4),
        "type": "Bruiser",
        "description": _words(rng, 10),
        "motives_and_tactics": _words(rng, 7),
        "difficulty": _number(rng, 10, 20),
        "thresholds": f"{rng.randint(5, 14)}/{rng.randint(15, 40)}",
        "hp": _number(rng, 1, 10),
        "stress": _number(rng, 1, 6),
        "atk": f"+{rng.randint(0, 4)}",
        "attack": _name(rng),
        "range": "Very Close",
        "damage": f"{rng.randint(1, 4)}{_damage(rng)}",
        "experience": f"{_name(rng)} +2",
        "feats": [{"name": f"{_name(rng)} - Action", "text": _words(rng, 23)} for _ in range(rng.randint(2, 4))],
    }


def _armor(rng):
    thresholds = f"{rng.randint(5, 14)} / {rng.randint(15, 40)}"
    return {"tier": _number(rng, 1, 4), "base_thresholds": thresholds, "base_score": _number(rng, 3, 8), **_feat(rng)}


def _class(rng):
    return {
        "description": _words(rng, 90),
        **{key: _words(rng, 1) for key in ("domain_1", "domain_2", "subclass_1", "subclass_2")},
        "evasion": _number(rng, 9, 12),
        "hp": _number(rng, 5, 7),
        "items": _words(rng, 6),
        "hope_feat_name": _name(rng),
        "hope_feat_text": _words(rng, 20),
        **{f"suggested_{what}": _name(rng) for what in ("traits", "primary", "secondary", "armor")},
        "class_feats": [{"name": _name(rng), "text": _words(rng, 130)} for _ in range(2)],
        **{key: [{"question": _words(rng, 12)} for _ in range(3)] for key in ("backgrounds", "connections")},
    }


def _weapon(rng):
    return {
        "primary_or_secondary": rng.choice(("Primary", "Secondary")),
        "tier": _number(rng, 1, 4),
        "physical_or_magical": "Physical",
        "trait": rng.choice(TRAITS),
        "range": "Melee",
        "damage": _damage(rng),
        "burden": rng.choice(("One-Handed", "Two-Handed")),
        **_feat(rng),
    }
