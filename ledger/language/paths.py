"""Reading a path typed with dots or spaces, a step at a time, each step by its prefix."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from msgspec import Struct, structs

from ledger.errors import NotUnderstood, Refused
from ledger.forms import Hint, name_for
from ledger.model.fields import Field, Kind, Shape
from ledger.model.shapes import Scope, Thing
from ledger.model.table import Table
from ledger.names import Spellings, choose, matches, slug
from ledger.values import is_number, listed

_Pattern = tuple[tuple[str, ...], Field]
_ANYONE = Thing()


class Walk(Struct, frozen=True):
    """`name` is the path after its subject. With no `field` it stopped short, before one of `onward`.

    A walk that stopped at someone's thing may have passed a newer field by that name. That one is `hidden`.
    """

    who: tuple[str, ...]
    name: str
    field: Field | None
    rest: list[str]
    onward: list[str]
    hidden: Field | None = None

    @property
    def path(self) -> str:
        return f"{self.who[0]}.{self.name}" if self.name else self.who[0]


def subjects(table: Table, word: str) -> tuple[str, ...]:
    """One name, several with commas, or `all`."""
    if "." not in word and table.kind(word):
        return (word,)
    if slug(word) == "all":
        if not (present := table.present()):
            raise Refused("No player character is present.", Hint("Add one", "add", "pc", name_for()))
        return present
    names = [word] if "," not in word or slug(word) in table.spellings() else word.split(",")
    found = (_ANYONE.parse(name, Scope(table), "who") for name in names)
    return tuple(dict.fromkeys(name or choose(word, table.spellings(), "one") for name in found))


def joined(table: Table, words: Sequence[str]) -> list[str]:
    """With a name of several words, typed without quotes, made one word."""
    if len(words) > 1 and not table.kind(words[0]):
        names = table.spellings()
        for count in range(min(4, len(words)), 1, -1):
            if (name := slug(" ".join(words[:count]))) in names and all(map(slug, words[:count])):
                return [names[name], *words[count:]]
    return list(words)


def walk(table: Table, words: Sequence[str]) -> Walk:
    """Take as many words as make a path, and leave the rest."""
    first, *rest = joined(table, words)
    name, *steps = (
        [first] if "." not in first or (" " in first and slug(first) in table.spellings()) else first.split(".")
    )
    who = subjects(table, name)
    return _descend(table, who, table.game.kinds[table.kind(who[0])], steps, rest)


def field_path(table: Table, words: Sequence[str]) -> tuple[Walk, Field]:
    """As `walk`, for a path that has to reach a value."""
    return complete(table, walk(table, words))


def field_of(table: Table, thing: str, kind: Kind, key: str) -> tuple[str, Field]:
    """The field that a detail's key names, on a thing that may not be in play yet."""
    if field := kind.fields.get(key):
        return key, field
    found, field = complete(table, _descend(table, (thing,), kind, key.split("."), []))
    return found.name, field


def detail_named(
    table: Table, thing: str, kind: Kind, extra: Mapping[str, Shape], key: str
) -> tuple[str, Field | None]:
    """The whole key of a detail of `add` or `set`, and its field unless it is one of the `extra` details."""
    if key not in kind.fields and key not in extra and (found := matches(key, extra)):
        newer = {**table.game.newer("add key"), **kind.newer}
        key = choose(key, [*found, *(name for name in kind.fields if "*" not in name)], "detail", newer=newer)
    return (key, None) if key in extra else field_of(table, thing, kind, key)


def typeable(path: str, field: Field) -> Field:
    if field.fixed or field.only_derived:
        raise Refused(f"{path} follows from other values, so it can't be typed in.", Hint("See them with", "why", path))
    return field


def complete(table: Table, found: Walk) -> tuple[Walk, Field]:
    """The value that a walk reached, or an error saying how to go on."""
    if found.field:
        return found, found.field
    kind = table.game.kinds.get(table.kind(found.path))
    if kind and kind.main:
        return structs.replace(found, name=f"{found.name}.{kind.main}".lstrip(".")), kind.fields[kind.main]
    if found.hidden:
        return structs.replace(found, name=found.hidden.name, field=found.hidden), found.hidden
    if found.rest:
        choose(found.rest[0], found.onward, f"value under {found.path}", Hint("See", "sheet", found.who[0]))
    more = f"Go on with {listed(found.onward[:14], 'or')}." if found.onward else Hint("See", "sheet", found.who[0])
    raise NotUnderstood(f"{found.path} is only the start of a path.", more)


def _descend(table: Table, who: tuple[str, ...], kind: Kind, steps: list[str], words: list[str]) -> Walk:
    """`steps` came with dots, so they must fit. A word of `words` is taken only if it does."""
    thing, taken, depth = who[0], list[str](), 0
    patterns: Sequence[_Pattern] = _patterns(kind)
    hidden = None
    while True:
        field = next((field for pattern, field in patterns if len(pattern) == depth), None) if depth else None
        if field and not steps and (not words or (is_number(words[0]) and not _has_slot(patterns, depth))):
            return Walk(who, ".".join(taken), field, words, [])
        word = slug(steps[0] if steps else words[0].partition(".")[0] if words else "")
        likely = patterns if depth else _openings(kind).get(word) or _openings(kind).get("*", [])
        if not taken and word in kind.newer and (theirs := _their_own(table, thing, kind, word)):
            hidden, word, likely = kind.fields.get(word), theirs, _openings(kind).get("*", [])
        narrowed = [each for each in likely if _is_exactly(table, each, depth, word)]
        if not narrowed and (depth or not table.kind(f"{thing}.{word}")):
            options = _options(table, thing, patterns, depth)
            if not steps and not matches(word, options):
                return Walk(
                    who,
                    ".".join(taken),
                    field,
                    words,
                    list(dict.fromkeys(options.values())),
                    hidden if len(taken) == 1 else None,
                )
            where = ".".join([who[0], *taken])
            typed, hint = steps[0] if steps else word, Hint("See", "sheet", who[0])
            names_a_rule = depth and _has_slot(patterns, depth)  # as in hold.MOVE
            newer = table.game.newer("rule") if names_a_rule else _newer_steps(table, thing, kind)
            word = choose(typed, options, f"value under {where}", hint, newer=newer)
            narrowed = [each for each in patterns if word in _words_at(table, thing, each, depth).values()]
        steps, words = (steps[1:], words) if steps else (words[0].split(".")[1:], words[1:])
        taken.append(word)
        if not depth and (owned := table.kind(f"{thing}.{word}")):
            thing, kind = f"{thing}.{word}", table.game.kinds[owned]
            patterns = _patterns(kind)
        else:
            patterns, depth = narrowed, depth + 1


def _newer_steps(table: Table, thing: str, kind: Kind) -> dict[str, int]:
    """A word that the table has given to one of its things is its own, whatever a later release does with it."""
    theirs = table.spellings() | table.spellings(owner=thing)
    return {step: release for step, release in kind.newer.items() if step not in theirs}


def _their_own(table: Table, thing: str, kind: Kind, word: str) -> str:
    """The item or faction that a word meant before a newer field had it."""
    found = matches(word, _options(table, thing, [each for each in _patterns(kind) if not each[1].since], 0))
    return found[0] if len(found) == 1 else ""


@lru_cache(maxsize=64)
def _patterns(kind: Kind) -> list[_Pattern]:
    return [(tuple(name.split(".")), field) for name, field in kind.fields.items()]


@lru_cache(maxsize=64)
def _openings(kind: Kind) -> dict[str, list[_Pattern]]:
    """The patterns by their first step, so that a word typed in full needs no search."""
    openings: dict[str, list[_Pattern]] = {}
    for pattern in _patterns(kind):
        openings.setdefault(pattern[0][0], []).append(pattern)
    return openings


def _has_slot(patterns: Sequence[_Pattern], depth: int) -> bool:
    """Only a slot could take a number for its step."""
    return any("*" in steps[depth:] for steps, _ in patterns)


def _is_exactly(table: Table, pattern: _Pattern, depth: int, word: str) -> bool:
    step, slot = pattern[0][depth : depth + 1], pattern[1].slot
    return step == (word,) or (step == ("*",) and type(slot) is Thing and table.kind(word) in slot.kinds)


def _options(table: Table, thing: str, patterns: Sequence[_Pattern], depth: int) -> Spellings:
    options = Spellings()
    for pattern in patterns:
        # A game's bookkeeping answers only to its whole name, so that it makes no prefix ambiguous.
        if len(pattern[0]) > depth and (depth or pattern[1].group or not pattern[1].quiet):
            options |= _words_at(table, thing, pattern, depth)
    if not depth:
        for owned in table.belongings(thing):
            options[slug(table.name(owned))] = options[owned.rpartition(".")[2]] = owned.rpartition(".")[2]
    return options


def _words_at(table: Table, thing: str, pattern: _Pattern, depth: int) -> Mapping[str, str]:
    steps, field = pattern
    if len(steps) <= depth:
        return {}
    if steps[depth] != "*" or field.slot is None:
        return {steps[depth]: steps[depth]}
    choices = field.slot.choices(Scope(table, thing))
    return choices if isinstance(choices, Spellings) else {word: word for word in choices}
