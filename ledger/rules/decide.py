"""`decide` turns an intent into events. It is pure: it reads no clock or file, and leaves the state as it was."""

from collections.abc import Callable, Iterator

from ledger.entries import Intent
from ledger.errors import Refused
from ledger.events import Noted
from ledger.rules import answers, catalogue, free_rolls, sessions, things
from ledger.rules.details import Details
from ledger.rules.game import Game
from ledger.rules.move import MoveInPlay
from ledger.rules.notation import looks_like_dice
from ledger.rules.play import Play, Terms
from ledger.rules.table import FIXTURES
from ledger.state import GAME, PACKS, TITLE, State
from ledger.values import listed


def decide(game: Game, state: State, intent: Intent, terms: Terms) -> Play:
    """The finished play: its `events`, and the `hints` for the reply."""
    play = Play(game, state, intent, terms)
    _act(play)
    things.refit(play, things.touched(play))
    play.game.decided(play)
    return play


def _act(play: Play) -> None:
    if play.intent.verb != "add":
        for who in play.intent.who:
            play.expect(who)
    _VERBS[play.intent.verb](play)


def _subjects(play: Play) -> tuple[str, ...]:
    """The subjects, once every thing that the details name is known to be in play."""
    if play.details and any(isinstance(value, str | tuple) for value in play.details.values()):
        shapes = play.game.takes(play.intent.verb, play.game.moves.get(play.intent.what))
        for key, value in play.details.items():
            for thing in shapes[key].things(value) if key in shapes else ():
                play.expect(thing)
    return play.intent.who


def _each(act: Callable[[Play, str], object]) -> Callable[[Play], None]:
    def verb(play: Play) -> None:
        for who in _subjects(play):
            play.cause = play.intent.verb
            act(play, who)

    return verb


def _new(play: Play) -> None:
    play.keep(GAME, play.intent.what)
    play.keep(TITLE, play.details.word("name"))
    for thing in FIXTURES:
        things.furnish(play, thing, play.game.kinds[thing].fields.values(), {})


def _import(play: Play) -> None:
    whole = play.intent
    for step in whole.steps:
        play.intent, play.details = step, Details(step.details)
        _act(play)
    play.intent = whole
    if not whole.pack:
        return
    old, play.game = play.game, play.game.with_pack(whole.pack)
    play.keep(PACKS, (*play.private(PACKS), str(play.entry)))
    play.cause = "homebrew"
    everything = list(play.everything())
    for rule in play.game.counters(whole.pack):
        is_new = rule.id not in old.kinds[rule.owner].fields
        fields = catalogue.counter_fields(old.kinds[rule.owner], rule)
        for thing in [thing for thing in everything if play.kind(thing) == rule.owner]:
            things.furnish(play, thing, [field for field in fields if is_new or field.name != rule.id], {})
            things.clamp(play, thing, fields[-1])


def _set(play: Play) -> None:
    for who in play.intent.who:
        paths = {f"{who}.{name}": value for name, value in play.details.items()}
        # A maximum comes before the value that it bounds.
        for path in sorted(paths, key=lambda path: play.field(path)[1].floating):
            for thing in _typed_field_things(play, path):
                play.expect(thing)
            play.set(path, paths[path])


def _typed_field_things(play: Play, path: str) -> Iterator[str]:
    field = play.field(path)[1]
    if field.fixed:
        raise Refused(f"Only the rules change {play.label(path)}.", f"See how it came about: tally why {path}")
    yield from field.shape.things(play.details.get(path.partition(".")[2]))


def _count(play: Play) -> None:
    verb, amount = play.intent.verb, play.intent.amount
    for who in play.intent.who:
        path = f"{who}.{play.intent.what}"
        for thing in _typed_field_things(play, path):
            play.expect(thing)
        if isinstance(amount, tuple):
            _relist(play, path, amount)
        elif verb in ("mark", "gain"):
            play.mark(path, amount if isinstance(amount, int) else play.room(path) if amount else 1)
        elif verb == "clear":
            play.clear(path, amount if isinstance(amount, int) else None if amount else 1)
        else:
            play.spend(path, amount if isinstance(amount, int) else play.number(path) if amount else 1)


def _relist(play: Play, path: str, words: tuple[str, ...]) -> None:
    held, verb, gaining = play.words(path), play.intent.verb, play.intent.verb in ("mark", "gain")
    if verb == "spend":
        missing = [word for word in words if word not in held]
        play.require(not missing, f"cost:{path}", f"{play.label(path)} lack {listed(missing)}.")
    if play.field(path)[1].set:
        play.set(path, (*held, *words) if gaining else tuple(word for word in held if word not in words))
    elif gaining:
        play.include(path, words)
    else:
        play.exclude(path, words)


def _move(play: Play) -> None:
    intent = play.intent
    rule = play.game.moves.get(intent.what)
    if rule is None and not looks_like_dice(intent.what):
        raise Refused(f"The move {intent.what} is not in these rules.")
    if intent.follows and play.terms.followed is None:
        return
    for who in _subjects(play):
        faces = play.details.numbers(f"{who}.faces") or intent.faces
        if rule is None:
            free_rolls.roll(play, who, intent.what, faces)
            continue
        play.cause = rule.id
        details = {key: value for key, value in intent.details.items() if not key.endswith(".faces")}
        play.game.make(MoveInPlay(play, who, rule, details, faces))


def _note(play: Play) -> None:
    details = play.details
    play.emit(Noted(details.words("about"), details.words("tag"), details.flag("secret")))


def _end(play: Play) -> None:
    if play.intent.what == "scene":
        play.cause = "end of scene"
        play.game.end_scene(play)
    else:
        sessions.end(play)


def _settle(play: Play) -> None:
    _subjects(play)
    play.cause = "settle"
    play.game.settle(play)


def _add(play: Play) -> None:
    for thing in play.intent.who:
        things.add(play, play.intent.what, thing, play.details)


def _remove(play: Play) -> None:
    for who in play.intent.who:
        things.remove(play, f"{who}.{play.intent.what}" if play.intent.what else who)


def _amount(play: Play) -> int | None:
    return play.intent.amount if isinstance(play.intent.amount, int) else None


_VERBS: dict[str, Callable[[Play], object]] = {
    "new": _new,
    "import": _import,
    "add": _add,
    "remove": _remove,
    "set": _set,
    "reconcile": _set,
    "start": sessions.start,
    "end": _end,
    "roll": _move,
    "use": _move,
    "pick": _each(answers.answer),
    "mark": _count,
    "gain": _count,
    "clear": _count,
    "spend": _count,
    "harm": _each(lambda play, who: play.game.harm(play, who, _amount(play))),
    "heal": _each(lambda play, who: play.game.heal(play, who, _amount(play))),
    "fulfil": _each(lambda play, who: play.game.fulfil(play, who, play.intent.what)),
    "advance": _each(lambda play, who: play.game.advance(play, who)),
    "swap": _each(lambda play, who: play.game.swap(play, who)),
    "propose": _each(lambda play, who: play.game.propose(play, who)),
    "agree": _each(lambda play, who: play.game.answer(play, who, True)),
    "decline": _each(lambda play, who: play.game.answer(play, who, False)),
    "settle": _settle,
    "note": _note,
}
