"""`add`, `remove` and `retire`: bringing a thing into play, and taking it out."""

from msgspec import structs

from ledger.actions import monsters
from ledger.actions.setting import fields_given
from ledger.actions.verb import Verb, handle_and_name, with_details, without
from ledger.engine import things
from ledger.engine.play import Play
from ledger.entries import Intent
from ledger.errors import NotUnderstood, Refused
from ledger.forms import Hint
from ledger.kit.game import Game
from ledger.language import paths
from ledger.language.phrase import Phrase
from ledger.model.rulebook import Rulebook
from ledger.model.shapes import Scope
from ledger.model.table import FIXTURES
from ledger.names import choose, slug, unknown
from ledger.values import listed, quote, short_text


def addable(game: Rulebook) -> list[str]:
    return [name for name in game.kinds if name not in FIXTURES]


def kind_words(game: Game) -> dict[str, str]:
    """Each word that `add` takes, with the kind that it adds."""
    sorts = {word: sort.kind for word, sort in game.sorts.items()}
    return {kind: kind for kind in addable(game)} | {monsters.MONSTER: "npc"} | sorts


def kind_named(game: Game, word: str) -> str:
    """One of the `kind_words`."""
    return choose(word, kind_words(game), "kind of thing", newer=game.newer("kind"))


def _kind_and_name(phrase: Phrase) -> Intent:
    word = kind_named(phrase.game, phrase.take(f"a kind: {listed(kind_words(phrase.game), 'or')}"))
    kind = phrase.game.kinds[kind_words(phrase.game)[word]]
    name, owners = phrase.take("a name"), [""]
    if kind.owners:
        owner, dot, name = name.partition(".")
        if not (dot or phrase.words):
            hint = Hint("Name the owner too", "add", kind.name, f"WHO.{slug(owner)[:40]}")
            raise NotUnderstood(f"Whose {kind.name} is it?", hint)
        owners = [f"{owner}." for owner in paths.subjects(phrase.table, owner)]
    name, phrase.words = " ".join([name, *phrase.words]), []
    handle, details = handle_and_name(name)
    if kind.handles:
        handle, details = str(kind.handles.parse(name, Scope(phrase.table), kind.name)), {}
    return Intent("add", tuple(owner + handle for owner in owners), word, details=details)


def _with_fields(phrase: Phrase, intent: Intent) -> Intent:
    is_a_block = False
    was_copied = "copies" in intent.details or (phrase.is_amendment and "copies" in phrase.typed)
    if intent.what == monsters.MONSTER:
        intent, is_a_block = monsters.as_npc(phrase, intent)
    elif sort := phrase.game.sorts.get(intent.what):
        intent = structs.replace(intent, what=sort.kind, details={**sort.details, **intent.details})
    if intent.what not in addable(phrase.game):
        raise unknown(intent.what, addable(phrase.game), "kind of thing")
    kind = phrase.game.kinds[intent.what]
    for thing in intent.who:
        owner, _, handle = short_text(thing, "That name").rpartition(".")
        if bool(owner) != bool(kind.owners):
            raise NotUnderstood(
                f"A {kind.name} has {'an' if kind.owners else 'no'} owner, so it can't be {quote(thing)}."
            )
        if kind.handles and kind.handles.parse(handle, Scope(phrase.table), kind.name) != handle:
            raise unknown(handle, kind.handles.choices(Scope(phrase.table)), kind.name)
    intent = structs.replace(intent, details=fields_given(phrase, intent, kind, kind.details))
    return monsters.numbered_on(phrase.table, intent, is_a_block, was_copied) if kind.name == "npc" else intent


def _new_name(phrase: Phrase, intent: Intent) -> Intent:
    if not phrase.words:
        return intent
    phrase.typed["name"], phrase.words = " ".join(phrase.words), []
    return structs.replace(intent, details=without(intent.details, "name"))


def _add(play: Play) -> None:
    for thing in play.intent.who:
        things.add(play, play.intent.what, thing, monsters.details_of_copy(play.details, thing))
    if play.intent.what == "npc":
        _warn_if_it_comes_hurt(play, play.intent.who[0])


def _warn_if_it_comes_hurt(play: Play, npc: str) -> None:
    """`hp=5` is the track and not its size, which is seldom what is meant of a newcomer."""
    for name, field in play.game.kinds["npc"].fields.items():
        size = f"{name}.max"
        if name not in play.details or size in play.details or not (field.counts and play.has(f"{npc}.{size}")):
            continue
        value, most = play.number(f"{npc}.{name}"), play.number(f"{npc}.{size}")
        if value and (field.counts == "marked" or value < most):
            unhurt = {size: value, name: 0 if field.counts == "marked" else value}
            text = f"{play.name(npc)} comes hurt, with {value} of {most} {field.counts}. If that was its size"
            play.hint(Hint(text, "amend", play.entry, **unhurt))


def _thing(phrase: Phrase) -> Intent:
    found = paths.walk(phrase.table, phrase.path())
    phrase.words = found.rest
    return Intent("remove", found.who, found.name)


def _a_whole_thing(phrase: Phrase, intent: Intent) -> Intent:
    if not phrase.table.kind(path := f"{intent.who[0]}.{intent.what}".rstrip(".")):
        if not phrase.table.has(path):
            phrase.table.expect(path)
        raise Refused(f"{path} is a value, not a thing.", Hint("Empty it with", "clear", path, "all"))
    return with_details(phrase, intent)


def _remove(play: Play) -> None:
    for who in play.intent.who:
        things.remove(play, f"{who}.{play.intent.what}" if play.intent.what else who)


def _retire(play: Play) -> None:
    play.cause = "retire"
    for who in play.intent.who:
        if play.kind(who) != "pc":
            raise Refused(f"{play.name(who)} is no player character.", Hint("To take it out of play", "remove", who))
        if play.flag(f"{who}.retired"):
            raise Refused(f"{play.name(who)} has retired already.")
        play.set(f"{who}.retired", True)
        play.hint(Hint(f"{play.name(who)}'s sheet is kept. To bring them back", "set", f"{who}.retired", False))


ADD = Verb(
    "add",
    "KIND NAME [DETAILS]",
    "Bring a character, monster, faction, item, clock, place or other thing into play.",
    "add pc Ash charm=1 drives=greed,justice",
    _add,
    ("who", "what"),
    _kind_and_name,
    _with_fields,
    _new_name,
)
REMOVE = Verb(
    "remove", "PATH", "Take a thing out of play.", "remove ash.sword", _remove, ("who", "what"), _thing, _a_whole_thing
)
RETIRE = Verb("retire", "WHO", "Take a character out of the party, and keep their sheet.", "retire ash", _retire)
