"""Reading the commands that name a thing or a path: add, remove, set, mark and their kin."""

from collections.abc import Mapping

from ledger import limits
from ledger.entries import Intent
from ledger.errors import NotUnderstood, Refused
from ledger.language import paths
from ledger.language.phrase import Phrase
from ledger.names import choose, matches, slug, titled, unknown
from ledger.rules.fields import Field, Kind
from ledger.rules.game import Game
from ledger.rules.shapes import Many, Scope, Shape
from ledger.rules.table import FIXTURES, Table
from ledger.values import Value, is_number, listed, short_text, to_number


def addable(game: Game) -> list[str]:
    return [name for name in game.kinds if name not in FIXTURES]


def kind_named(game: Game, word: str) -> str:
    return choose(word, addable(game), "kind of thing", newer=game.newer("kind"))


def add(phrase: Phrase) -> Intent:
    kind = phrase.game.kinds[kind_named(phrase.game, phrase.take(f"a kind: {listed(addable(phrase.game), 'or')}"))]
    name, owners = phrase.take("a name"), list[str]()
    if kind.owners:
        owner, dot, name = name.partition(".")
        if not (dot or phrase.words):
            raise NotUnderstood(
                f"Whose {kind.name} is it?", f"Name the owner too: tally add {kind.name} WHO.{slug(owner)[:40]}"
            )
        owners = [f"{owner}." for owner in paths.subjects(phrase.table, owner)]
    name, phrase.words = short_text(" ".join([name, *phrase.words]), "That name"), []
    handle = str(kind.handles.parse(name, Scope(phrase.table), kind.name)) if kind.handles else slug(name)
    things = tuple(owner + handle for owner in owners or [""])
    details = _fields(phrase, things[0], kind, kind.details)
    if not kind.handles and name not in (handle, handle.replace("-", " "), titled(handle)):
        details.setdefault("name", name)
    return Intent("add", things, kind.name, details=details)


def remove(phrase: Phrase) -> Intent:
    found = paths.walk(phrase.table, phrase.path())
    phrase.words = found.rest
    if not phrase.table.kind(found.path):
        raise Refused(f"{found.path} is a value, not a thing.", f"Empty it with: tally clear {found.path} all")
    return Intent("remove", found.who, found.name, details=phrase.details())


def assign(phrase: Phrase) -> Intent:
    words = phrase.path()
    if not phrase.typed:
        found, field = paths.field_path(phrase.table, words[:-1] or words)
        path, value = found.path, " ".join([*found.rest, words[-1]])
        if len(words) == 1:
            raise phrase.misuse(f"set {path} needs a value.")
        shape = _typeable(phrase, path, field).shape
        return Intent(
            phrase.verb, found.who, details={found.name: shape.parse(value, Scope(phrase.table, found.who[0]), path)}
        )
    found = paths.walk(phrase.table, words)
    phrase.words, prefix = found.rest, f"{found.name}." if found.name else ""
    phrase.typed = {prefix + key: text for key, text in phrase.typed.items()}
    kind = phrase.game.kinds[phrase.table.kind(found.who[0])]
    return Intent(phrase.verb, found.who, details=_fields(phrase, found.who[0], kind, {}))


def count(phrase: Phrase) -> Intent:
    found, field = paths.complete(phrase.table, _with_the_only_one(phrase, paths.walk(phrase.table, phrase.path())))
    phrase.words, amount, shape = found.rest, None, _typeable(phrase, found.path, field).shape
    if shape.holds is str and phrase.verb != "clear":
        raise Refused(f"{phrase.table.label(found.path)} holds a word.", f"Use: tally set {found.path} VALUE")
    amount = _amount(phrase, found, field) if phrase.words else None
    if isinstance(shape, Many) and not isinstance(amount, tuple) and (phrase.verb, amount) != ("clear", "all"):
        raise NotUnderstood(
            f"{phrase.table.label(found.path)} is a list.", f"Say which: tally {phrase.verb} {found.path} WORD"
        )
    move = phrase.game.moves.get(found.name.rpartition(".")[2]) if field.slot else None
    return Intent(phrase.verb, found.who, found.name, amount, details=phrase.details(found.who[0], move, field.details))


def _with_the_only_one(phrase: Phrase, found: paths.Walk) -> paths.Walk:
    """`spend ash hold 1` need not name the move, if just one has given Ash hold."""
    if found.field or phrase.verb not in ("spend", "clear"):
        return found
    is_amount = all(is_number(word) or word == "all" for word in found.rest)
    if (
        len(found.who) > 1
        or not is_amount
        or f"{found.name}.*" not in phrase.game.kinds[phrase.table.kind(found.who[0])].fields
    ):
        return found
    if len(held := phrase.table.under(found.path)) > 1:
        raise NotUnderstood(
            f"Which {found.name}?", f"Go on with {listed((path.rpartition('.')[2] for path in held), 'or')}."
        )
    if not held:
        raise Refused(f"{phrase.table.name(found.who[0])} has no {found.name}.", f"See: tally sheet {found.who[0]}")
    return paths.walk(phrase.table, [held[0], *found.rest])


def _fields(phrase: Phrase, thing: str, kind: Kind, extra: Mapping[str, Shape]) -> dict[str, Value]:
    """Details whose keys are the thing's own paths."""
    details: dict[str, Value] = {}
    for key, text in phrase.typed.items():
        key, field = detail_named(phrase.table, thing, kind, extra, key)
        shape = _typeable(phrase, f"{thing}.{key}", field).shape if field else extra[key]
        details[key] = shape.parse(text, Scope(phrase.table, thing.partition(".")[0]), key)
    return details


def detail_named(
    table: Table, thing: str, kind: Kind, extra: Mapping[str, Shape], key: str
) -> tuple[str, Field | None]:
    """The whole key, and its field unless it is one of the `extra` details."""
    if key not in kind.fields and key not in extra and (found := matches(key, extra)):
        newer = {**table.game.newer("key"), **table.game.newer("path")}
        key = choose(key, [*found, *(name for name in kind.fields if "*" not in name)], "detail", newer=newer)
    return (key, None) if key in extra else paths.field_of(table, thing, kind, key)


def _typeable(phrase: Phrase, path: str, field: Field) -> Field:
    if field.fixed or (field.derived and not (field.set or field.mark)):
        raise Refused(f"{path} follows from other values, so it can't be typed in.", f"See them with: tally why {path}")
    return field


def _amount(phrase: Phrase, found: paths.Walk, field: Field) -> Value:
    if slug(phrase.words[0]) == "all":
        if phrase.verb in ("mark", "gain") and field.hi == limits.NUMBER:
            raise Refused(f"{phrase.table.label(found.path)} has no top to fill to.", "Give a number.")
        return phrase.words.pop(0) and "all"
    if isinstance(field.shape, Many):
        text, phrase.words = ",".join(phrase.words), []
        return field.shape.parse(text, Scope(phrase.table, found.who[0]), found.path)
    if not is_number(phrase.words[0]) and found.onward:
        raise unknown(phrase.words[0], found.onward, f"value under {found.path}", "An amount is a whole number.")
    amount = to_number(phrase.words.pop(0), phrase.verb)
    if amount < 0 and not (field.signed and field.mark and phrase.verb in ("mark", "gain")):
        other = "clear" if phrase.verb in ("mark", "gain") else "mark"
        raise Refused(f"{phrase.verb} takes 0 or more.", f"To go the other way: tally {other} {found.path} {-amount}")
    return amount
