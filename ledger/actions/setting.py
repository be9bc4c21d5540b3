"""`set` and `reconcile`: values given outright."""

from collections.abc import Mapping

from msgspec import structs

from ledger.actions.verb import Verb
from ledger.engine.play import Play
from ledger.entries import Intent
from ledger.errors import Refused
from ledger.forms import Hint
from ledger.language import paths
from ledger.language.details import checked_value
from ledger.language.phrase import Phrase
from ledger.model.fields import Kind, Shape
from ledger.model.shapes import Scope
from ledger.values import Value


def fields_given(phrase: Phrase, intent: Intent, kind: Kind, extra: Mapping[str, Shape]) -> dict[str, Value]:
    """Details whose keys are the subject's own paths: those that the intent has, and then those that were typed."""
    thing, details = intent.who[0], dict[str, Value]()
    scope = Scope(phrase.table, thing.partition(".")[0])

    def shape_of(key: str) -> tuple[str, Shape]:
        key, field = paths.detail_named(phrase.table, thing, kind, extra, key)
        if field and field.only_derived:
            raise _worked_out(phrase, thing, kind, key)
        return key, paths.typeable(f"{thing}.{key}", field).shape if field else extra[key]

    for key, value in intent.details.items():
        key, shape = shape_of(key)
        details[key] = checked_value(value, shape, scope, key, phrase.former_subject)
    for key, text in phrase.typed.items():
        key, shape = shape_of(key)
        details[key] = shape.parse(text, scope, key)
    return details


def _worked_out(phrase: Phrase, thing: str, kind: Kind, key: str) -> Refused:
    """With the field that is typed in its place, if one starts the same: `strength` for `str`."""
    stored = [
        name for name, field in kind.fields.items() if name.startswith(key) and not (field.derived or field.quiet)
    ]
    hints = [f"Give {stored[0]}= instead."] if stored else []
    if phrase.table.kind(thing):
        hints.append(Hint("See them with", "why", f"{thing}.{key}"))
    return Refused(f"{thing}.{key} follows from other values, so it can't be typed in.", *hints or ["Leave it out."])


def expect_typed_things(play: Play, path: str) -> None:
    """The path may be changed by hand, and whatever its new value names is in play."""
    field = play.field(path)[1]
    if field.fixed:
        raise Refused(f"Only the rules change {play.label(path)}.", Hint("See how it came about", "why", path))
    for thing in field.shape.things(play.details.get(path.partition(".")[2])):
        play.expect(thing)


def _subject(phrase: Phrase) -> Intent:
    """`ash.charm 1` is read as `ash charm=1`, and `ash.sword wear=1` as `ash sword.wear=1`."""
    words = phrase.path()
    if phrase.typed:
        found = paths.walk(phrase.table, words)
        phrase.words, prefix = found.rest, f"{found.name}." if found.name else ""
        phrase.typed = {prefix + key: text for key, text in phrase.typed.items()}
    else:
        found, _ = paths.field_path(phrase.table, words[:-1] or words)
        if len(words) == 1:
            raise phrase.misuse(f"set {found.path} needs a value.")
        phrase.typed = {found.name: " ".join([*found.rest, words[-1]])}
    return Intent(phrase.verb, found.who)


def _with_values(phrase: Phrase, intent: Intent) -> Intent:
    details = fields_given(phrase, intent, phrase.game.kinds[phrase.table.kind(intent.who[0])], {})
    if not details:
        raise phrase.misuse(f"{phrase.verb} needs a value.")
    return structs.replace(intent, details=details)


def _new_value(phrase: Phrase, intent: Intent) -> Intent:
    """An entry that set one value takes the new one bare or as `amount=`, and another path as `what=`."""
    if len(intent.details) != 1:
        return intent
    ((key, value),) = intent.details.items()
    key = phrase.typed.pop("what", "") or key
    if not (phrase.words or "amount" in phrase.typed):
        return structs.replace(intent, details={key: value})
    text, phrase.words = " ".join(phrase.words) or phrase.typed.pop("amount"), []
    phrase.typed = {key: text, **phrase.typed}
    return structs.replace(intent, details={})


def _set(play: Play) -> None:
    for who in play.intent.who:
        values = {f"{who}.{name}": value for name, value in play.details.items()}
        full = [path for path in _tracks_left(play, who) if path not in values and not play.room(path)]
        # A maximum comes before the value that it bounds.
        for path in sorted(values, key=lambda path: play.field(path)[1].floating):
            expect_typed_things(play, path)
            play.set(path, values[path])
        for path in filter(play.room, full):
            most = play.number(path) + play.room(path)
            play.hint(
                Hint(f"That leaves {play.name(who)} at {play.number(path)}/{most}. To fill it", "set", path, most)
            )


def _tracks_left(play: Play, who: str) -> list[str]:
    """Those that count down, which a higher maximum leaves short."""
    fields = play.game.kinds["pc"].fields.values() if play.kind(who) == "pc" else ()
    return [f"{who}.{field.name}" for field in fields if field.counts == "left"]


SET = Verb(
    "set",
    "PATH VALUE",
    "Set a value outright, or several with PATH KEY=VALUE…",
    "set ash charm -1",
    _set,
    begin=_subject,
    finish=_with_values,
    loosen=_new_value,
)
RECONCILE = structs.replace(
    SET,
    name="reconcile",
    usage="WHO KEY=VALUE…",
    summary="Compare with the paper sheet.",
    example="reconcile ash injury=2 exhaustion=1",
)
