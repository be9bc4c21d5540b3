"""Part of a sheet in the table's own words: "ash bond: Bo owes me their life". The words become a pinned note."""

import re

from ledger.command import Command
from ledger.engine import pins
from ledger.model.details import Details
from ledger.names import slug
from ledger.speech.said import Scene

_WITH_WORDS = re.compile(r"""(?P<head>[^:"“=]+)(?::\s*|(?=["“])|$)["“]?(?P<text>.*?)["”]?\s*""")
_POSSESSIVE = re.compile(r"['’]s\b")
_SPARE = frozenset(["add", "new", "set", "mark", "has", "have", "gets", "writes", "a", "an", "with", "to", "is", "and"])


def commands_for(scene: Scene, line: str) -> list[Command]:
    """Empty unless the line is just a name, one of the game's `worded`, perhaps another name, and the words."""
    worded, found = scene.vocabulary.worded, _WITH_WORDS.fullmatch(line)
    if not (worded and found):
        return []
    names, head = _named(scene, found["head"])
    kinds = [kind for word in head if (kind := word.removesuffix("s")) in worded]
    if not names or len(kinds) != 1:
        return []
    (who, *others), (kind,), text = names, kinds, found["text"]
    rest = [word for word in head if word not in _SPARE and word.removesuffix("s") != kind]
    if not worded[kind]:
        if not text or others or len(rest) > 1:
            return []
        # "ash's alignment is good: …" says which it is, too.
        return [*(Command("set", [who], {kind: word}) for word in rest), _note(text, who, kind)]
    if rest:
        return []
    others = others or [each for each in _named(scene, text)[0] if each != who]
    if len(others) != 1 or not (text or {"has", "add", "new"}.intersection(head)):
        return []
    path, tag = f"{who}.{worded[kind]}.{others[0]}", f"{kind}-{others[0]}"
    # One that is on the sheet already may only have lacked its words.
    is_new = not text or scene.table.number(path) <= _worded_already(scene, who, tag)
    return [*([Command("mark", [path])] if is_new else []), *([_note(text, who, kind, tag)] if text else [])]


def _named(scene: Scene, text: str) -> tuple[list[str], list[str]]:
    """The characters that it names, in order, and its other words."""
    rest, places = f"-{slug(_POSSESSIVE.sub('', text))}-", dict[str, int]()
    for name, pc in sorted(scene.table.spellings(("pc",)).items(), key=lambda each: -len(each[0])):
        if (place := rest.find(f"-{name}-")) >= 0:
            places.setdefault(pc, place)
            rest = rest.replace(f"-{name}-", "-" * (len(name) + 2))
    return sorted(places, key=places.__getitem__), [word for word in rest.split("-") if word]


def _worded_already(scene: Scene, who: str, tag: str) -> int:
    notes = (scene.moment.log.entry(pin.entry).intent for pin in pins.pinned(scene.table, who))
    return sum(tag in Details(note.details).words("tag") for note in notes)


def _note(text: str, who: str, *tags: str) -> Command:
    return Command("note", [text], {"about": who, "tag": ",".join(tags), "pin": "yes"})
