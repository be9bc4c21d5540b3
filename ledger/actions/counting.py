"""`mark`, `gain`, `clear` and `spend`: a number moved up or down, or words put on a list or taken off it."""

from msgspec import structs

from ledger import limits
from ledger.actions.setting import expect_typed_things
from ledger.actions.verb import Verb, following, new_amount
from ledger.engine.play import Play
from ledger.entries import Intent
from ledger.errors import NotUnderstood, Refused
from ledger.forms import Hint
from ledger.inputs import Input
from ledger.language import paths
from ledger.language.phrase import Phrase
from ledger.model.fields import Field
from ledger.model.shapes import Many, Scope
from ledger.names import slug, unknown
from ledger.spelling import text_of
from ledger.values import Value, is_number, listed, to_number

_RAISING = ("mark", "gain")


def _path(phrase: Phrase) -> Intent:
    found, field = paths.complete(phrase.table, _with_the_only_one(phrase, paths.walk(phrase.table, phrase.path())))
    phrase.words = found.rest
    is_amount = not found.rest or is_number(found.rest[0]) or slug(found.rest[0]) == "all"
    if found.onward and not is_amount and field.shape.holds in (int, bool):
        raise unknown(found.rest[0], found.onward, f"value under {found.path}", "An amount is a whole number.")
    return Intent(phrase.verb, found.who, found.name)


def _with_the_only_one(phrase: Phrase, found: paths.Walk) -> paths.Walk:
    """`spend ash hold 1` need not name the move, if just one has given Ash hold."""
    if found.field or phrase.verb in _RAISING or len(found.who) > 1:
        return found
    is_amount = all(is_number(word) or word == "all" for word in found.rest)
    if not is_amount or f"{found.name}.*" not in phrase.game.kinds[phrase.table.kind(found.who[0])].fields:
        return found
    if len(held := phrase.table.under(found.path)) > 1:
        moves = listed((path.rpartition(".")[2] for path in held), "or")
        raise NotUnderstood(f"Which {found.name}?", f"Go on with {moves}.")
    if not held:
        raise Refused(f"{phrase.table.name(found.who[0])} has no {found.name}.", Hint("See", "sheet", found.who[0]))
    return paths.walk(phrase.table, [held[0], *found.rest])


def _with_amount(phrase: Phrase, intent: Intent) -> Intent:
    table, who = phrase.table, intent.who[0]
    name, field = paths.field_of(table, who, phrase.game.kinds[table.kind(who)], intent.what)
    path = f"{who}.{name}"
    shape = paths.typeable(path, field).shape
    if shape.holds is str and phrase.verb != "clear":
        raise Refused(f"{table.label(path)} holds a word.", Hint("Use", "set", path, Input("value")))
    if intent.amount is not None:
        phrase.words.insert(0, text_of(intent.amount, phrase.former_subject))
    amount = _amount(phrase, path, field) if phrase.words else None
    if isinstance(shape, Many) and not isinstance(amount, tuple) and (phrase.verb, amount) != ("clear", "all"):
        which = Input("amount", blank="WORD", bare=True)
        raise NotUnderstood(f"{table.label(path)} is a list.", Hint("Say which", phrase.verb, path, which))
    move = phrase.game.moves.get(name.rpartition(".")[2]) if field.slot else None
    details = phrase.details(intent.details, Scope(table, who, move), field.details)
    intent = structs.replace(intent, what=name, amount=amount, details=details)
    return following(phrase, intent) if phrase.verb == "spend" else intent


def _loosened(phrase: Phrase, intent: Intent) -> Intent:
    return new_amount(phrase, structs.replace(intent, follows=0))


def _amount(phrase: Phrase, path: str, field: Field) -> Value:
    if slug(phrase.words[0]) == "all":
        if phrase.verb in _RAISING and field.hi == limits.NUMBER:
            raise Refused(f"{phrase.table.label(path)} has no top to fill to.", "Give a number.")
        del phrase.words[0]
        return "all"
    if isinstance(field.shape, Many):
        text, phrase.words = ",".join(phrase.words), []
        return field.shape.parse(text, Scope(phrase.table, path.partition(".")[0]), path)
    amount = to_number(phrase.words.pop(0), phrase.verb)
    if amount < 0 and not (field.signed and field.mark and phrase.verb in _RAISING):
        other = "clear" if phrase.verb in _RAISING else "mark"
        raise Refused(f"{phrase.verb} takes 0 or more.", Hint("To go the other way", other, path, -amount))
    return amount


def _count(play: Play) -> None:
    verb, amount = play.intent.verb, play.intent.amount
    if play.intent.follows and play.terms.followed is None:
        return
    number = 1 if amount is None else amount if isinstance(amount, int) else None  # None is "all"
    for who in play.intent.who:
        path = f"{who}.{play.intent.what}"
        expect_typed_things(play, path)
        if isinstance(amount, tuple):
            _relist(play, path, amount)
        elif verb in _RAISING:
            play.mark(path, play.room(path) if number is None else number)
        elif verb == "clear":
            play.clear(path, number)
        else:
            play.spend(path, play.number(path) if number is None else number)


def _relist(play: Play, path: str, words: tuple[str, ...]) -> None:
    held, verb = play.words(path), play.intent.verb
    if verb == "spend":
        missing = [word for word in words if word not in held]
        play.require(not missing, f"cost:{path}", f"{play.label(path)} lack {listed(missing)}.")
    if play.field(path)[1].set:
        play.set(path, (*held, *words) if verb in _RAISING else tuple(word for word in held if word not in words))
    elif verb in _RAISING:
        play.include(path, words)
    else:
        play.exclude(path, words)


def _verb(name: str, usage: str, summary: str, example: str) -> Verb:
    return Verb(name, usage, summary, example, _count, ("who", "what", "amount"), _path, _with_amount, new_amount)


MARK = _verb("mark", "PATH [N]", "Raise a track, turn a condition on, or add to a list.", "mark ash injury 2")
GAIN = _verb("gain", "PATH [N]", "Raise a pool, or hold a bonus.", "gain ash forward 1")
CLEAR = _verb("clear", "PATH [N|all]", "Lower a track, as far as zero.", "clear ash exhaustion all")
SPEND = _verb("spend", "PATH [N]", "Take from a pool; refused unless it is covered.", "spend ash hold figure 1")
# Hold may be spent on an earlier roll.
SPEND = structs.replace(SPEND, parts=(*SPEND.parts, "follows"), loosen=_loosened)
