"""How a game is spoken, as data: `english.toml`, with the game's own `speech.toml` added."""

import tomllib
from functools import cache
from pathlib import Path

from msgspec import Struct, convert

from ledger.model.catalogue import SPEECH

_WORD_LISTS = ("filler", "vague", "weighty", "leads", "consumables", "joins", "gear")


class Vocabulary(Struct, frozen=True, eq=False, forbid_unknown_fields=True):
    filler: frozenset[str]  # words that carry nothing, and so may be passed over
    vague: frozenset[str]  # words that can't stand for a longer name by themselves
    weighty: frozenset[str]  # words that could change a result, and so are never scenery
    leads: frozenset[str]  # words that open a remark: "spends 3 coin ON bread"
    consumables: frozenset[str]  # last words of the names of items that have one use, unless more is said or listed
    gear: frozenset[str]  # words that make a name an item's, though no list has it: "has a yew BOW"
    joins: frozenset[str]  # words that may come between a key and its value
    spelled: dict[str, str]  # abbreviations and idioms, each with the words that it stands for
    irregular: dict[str, str]  # forms of verbs that no rule of spelling finds
    verbs: dict[str, list[str]]  # what can be done to a sheet, each with the ways of saying it
    also: dict[str, list[str]]  # other words for a move, a kind, a field, a detail or a value, by its id

    beaten: tuple[str, ...] = ()  # the verb, field and value for a foe who goes down
    assets: frozenset[str] = frozenset()  # fields that the table "marks" or "loses" to use them up
    tallied: frozenset[str] = frozenset()  # plain numbers that play adds to, as it does to tracks and pools
    bare: frozenset[str] = frozenset()  # fields whose values need no key: "taro is the quartermaster"
    learned: frozenset[str] = frozenset()  # lists whose values need no key after "learns"
    classes: frozenset[str] = frozenset()  # a new character's, in a game that bundles none
    learned_as: str = ""  # the kind of thing that "learns" adds
    cast_as: str = ""  # the move for "casts" with a thing that has no roll of its own
    never_bare: frozenset[str] = frozenset()  # details whose values always need their key
    claims: str = ""  # the detail that names a passive rule to bring in: "with silent paws"
    everyday: frozenset[str] = frozenset()  # fields whose names may still be scenery: "persuades the diplomat"
    said_whole: frozenset[str] = frozenset()  # details whose values need no key only if they are said in full
    ended: frozenset[str] = frozenset()  # lists whose values need no key after "ends" or "drops"
    once: frozenset[str] = frozenset()  # numbers that are 1 when just their key is said: "with advantage"
    dice: tuple[str, ...] = ()  # dice that are called by name, in the order of their faces
    afterthoughts: frozenset[str] = frozenset()  # details of `harm` that may be said after it
    by_all: frozenset[str] = frozenset()  # moves that everyone makes, unless someone is named
    summed: frozenset[str] = frozenset()  # moves for whose further dice a lone number may be their sum
    named_by: dict[str, str] = {}  # moves that a value of this detail is enough to name
    paid_in: dict[str, str] = {}  # the field that a move costs or pays, where its data doesn't say
    armed: dict[str, str] = {}  # moves that are made with a weapon, each with the field that makes an item one
    in_hand: str = ""  # a character's field that names the weapon which is meant when none is said
    priced_by: frozenset[str] = frozenset()  # a thing's fields that make using it more than spending a use
    rolled_by: frozenset[str] = frozenset()  # a thing's fields that make using it a roll
    dealt: frozenset[str] = frozenset()  # dice whose final total is meant by "deals 9" and "9 damage"
    plus_one: dict[str, str] = {}  # the details that "+1" may stand for, where it can mean a die
    follows: dict[str, str] = {}  # moves that take their target and weapon from the roller's last of another
    sized_by: dict[str, str] = {}  # the field that a last number sets in `add`, if not the kind's main one
    as_added: dict[str, list[str]] = {}  # words that mean a field only in `add`, having another sense in play
    listed_by: str = ""  # the detail of `add item` that brings listed gear's numbers, if its name alone doesn't
    pairs: dict[str, tuple[str, str]] = {}  # one word for two numbers
    worded: dict[str, str] = {}  # what is kept in the table's own words, each with any field that counts it by name
    # For help, with {pc} where a name goes.
    first_lines: tuple[tuple[str, str], ...] = ()  # each with a few words about it
    examples: dict[str, str] = {}  # an exact command for each verb


@cache
def vocabulary_in(folder: Path) -> Vocabulary:
    """A game with no `speech.toml` is still spoken, by the names of its rules."""
    words = tomllib.loads(Path(__file__).with_name("english.toml").read_text("utf-8"))
    words |= {name: words[name].split() for name in _WORD_LISTS}
    own = tomllib.loads((folder / SPEECH).read_text("utf-8")) if (folder / SPEECH).exists() else {}
    for name in ("verbs", "also"):
        for key, more in own.pop(name, {}).items():
            words[name][key] = [*words[name].get(key, ()), *more]
    words["spelled"] |= own.pop("spelled", {})
    return convert(words | own, Vocabulary)
