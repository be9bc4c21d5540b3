"""Invented entries, in the form of the community's data files."""

import json

ADVERSARIES = [
    {
        "name": "Mire King: Awake",
        "tier": "2",
        "type": "Solo",
        "description": "PROSE about a king.",
        "motives_and_tactics": "PROSE",
        "difficulty": "15",
        "thresholds": "9 / 20",
        "hp": "9",
        "stress": "4",
        "atk": "+2d4",
        "attack": "Sceptre",
        "range": "Very Close",
        "damage": "2d8+3 phy/mag",
        "experience": "Night Eyes +3, Climber +2",
        "feats": [
            {"name": "Peat Hide - Passive", "text": "PROSE. He is Resistant to Magic damage."},
            {"name": "Sinking - Passive", "text": "His attacks deal direct damage."},
            {"name": "Harden (X) - Action", "text": "He gains resistance to physical damage."},
        ],
    },
    {
        "name": "Midge Cloud",
        "tier": "1",
        "type": "Horde (5/HP)",
        "difficulty": "10",
        "thresholds": "4/None",
        "hp": "4",
        "stress": "0",
        "atk": "-4",
        "damage": "1d8+2 mag",
        "feats": [{"name": "Horde (1d4+1) - Passive", "text": "PROSE"}],
    },
    {
        "name": "Leech",
        "type": "Minion",
        "difficulty": "9",
        "thresholds": "None",
        "hp": "1",
        "atk": "+0",
        "damage": "3 phy",
        "feats": [{"name": "Minion (3) - Passive", "text": "PROSE"}],
    },
]
WEAPONS = [
    {
        "name": "Witch’s Rod: Old",
        "primary_or_secondary": "Primary",
        "tier": "1",
        "trait": "Instinct",
        "range": "Very Far",
        "damage": "d6+1 phy or mag",
        "burden": "Two-Handed",
        "feat_name": "Massive",
        "feat_text": "-1 to Evasion; PROSE about dice; +1 to attack rolls",
    },
    {
        "name": "Pot Lid",
        "primary_or_secondary": "Secondary",
        "tier": "1",
        "trait": "Strength",
        "damage": "d4 phy",
        "burden": "One-Handed",
        "feat_text": "+2 to Armor Score; –1 to Finesse.; +3 to Evasion while PROSE",
    },
]
ARMOR = [
    {
        "name": "Bell Plate",
        "tier": "1",
        "base_thresholds": "8 / 17",
        "base_score": "4",
        "feat_name": "Clanging",
        "feat_text": "-1 to all character traits and Evasion; +3 to Severe damage threshold; +1 to Spellcast Rolls",
    }
]
CLASSES = [
    {
        "name": "Bog Warden",
        "description": "PROSE",
        "domain_1": "Reed",
        "domain_2": "Rust",
        "evasion": "12",
        "hp": "7",
        "hope_feat_name": "Stand Fast",
        "hope_feat_text": "PROSE",
        "class_feats": [{"name": "Wade", "text": "PROSE"}],
        "backgrounds": [{"question": "PROSE?"}],
    }
]
ABILITIES = [
    {"name": "Heron's Eye", "level": "1", "domain": "Reed", "type": "Spell", "recall": "2", "text": "PROSE"},
    {"name": "Cinder", "level": "1", "domain": "Soot", "type": "Ability", "recall": "0", "text": "PROSE"},
]
FILES = (ADVERSARIES, WEAPONS, ARMOR, CLASSES, ABILITIES)


def saved(folder, entries, name="list.json", encoding="utf-8-sig"):
    (path := folder / name).write_text(json.dumps(entries, ensure_ascii=False, indent=2), encoding)
    return path
