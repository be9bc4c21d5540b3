"""Reading `roll`, `use` and `pick`."""

import re
from collections.abc import Mapping
from functools import lru_cache

from msgspec import structs

from ledger import limits
from ledger.entries import Intent
from ledger.errors import NotUnderstood, Refused, TallyError
from ledger.events import Rolled
from ledger.language.details import read_details
from ledger.language.phrase import Phrase
from ledger.names import Spellings, choose, matches, slug, titled
from ledger.rules import notation
from ledger.rules.answers import is_answered, question
from ledger.rules.asks import Ask, asks
from ledger.rules.details import Details
from ledger.rules.game import Game
from ledger.rules.schema import Move
from ledger.rules.shapes import FACES, Scope, Shape
from ledger.values import Value, is_number


def move(phrase: Phrase) -> Intent:
    # A care move is never refused, and keeps nothing that was typed around it.
    for word in phrase.words[:2]:
        if (care := phrase.game.moves.get(slug(word))) and care.anonymous and not phrase.table.kind(care.id):
            return _anonymous(phrase, care)
    is_roll = phrase.verb == "roll"
    bare = (
        is_roll
        and phrase.words
        and notation.looks_like_dice(phrase.words[0])
        and not phrase.table.kind(phrase.words[0].lower())
    )
    who = ("gm",) if bare else phrase.who()
    word, fitting = phrase.take("a move"), phrase.game.words_for[phrase.verb]
    if is_roll and notation.looks_like_dice(word) and ("%" in word or not matches(word, fitting)):
        return _free_roll(phrase, who, word)
    word = word if word in fitting else move_named(phrase.game, phrase.verb, word)
    short = phrase.game.shorthands.get(word)
    rule = phrase.game.moves[short.move if short else word]
    if rule.anonymous:
        return _anonymous(phrase, rule)
    _key_bare_words(phrase, who[0], rule)
    own = _own_faces(phrase, who, phrase.game.takes(phrase.verb, rule)) if is_roll and phrase.typed else {}
    details = {**(short.details if short else {}), **phrase.details(who[0], rule), **own}
    faces = phrase.faces() if is_roll else ()
    if rule.together:
        who = (next((each for each in who if f"{each}.faces" in own), who[0]),)
    if len(who) > 1 and (faces or "total" in details):
        sample = ",".join(map(str, faces[:8])) or "FACES"
        raise NotUnderstood("Whose dice are those?", f"Give each their own, as in {who[0]}={sample}")
    return _following(phrase, Intent(phrase.verb, who, rule.id, faces=faces, details=details))


def pick(phrase: Phrase) -> Intent:
    who = phrase.who()
    entry = phrase.past.entry(phrase.typed.pop("for")) if "for" in phrase.typed else None
    # Where it is the target who chooses, their name will do as well as the roller's.
    put_to_them = (ask for ask in asks(phrase.table) if who[0] in Details(ask.details).words("on"))
    waiting = [ask for ask in asks(phrase.table, who[0]) or put_to_them if entry in (None, ask.entry)]
    if len(who) > 1:
        raise Refused("Each character picks for themselves.", f"Start with: tally pick {who[0]} OPTION")
    if not waiting:
        late = f"To add a pick to an old roll: tally amend {entry or 'ENTRY'} pick=OPTION"
        raise Refused(f"Nothing{f' at #{entry}' if entry else ''} is waiting for {phrase.table.name(who[0])}.", late)
    if not (phrase.words or phrase.typed):
        raise phrase.misuse(f"#{waiting[0].entry} wants {question(phrase.table, waiting[0]).text}.")
    if both := _for_two_questions(phrase, [ask for ask in waiting if ask.entry == waiting[0].entry]):
        return both
    # The latest question that the words answer; failing that, the latest that knows them, which will say why not.
    understood, problems = [], []
    for ask in waiting:
        try:
            understood.append((ask, _answer(phrase, ask)))
        except TallyError as problem:
            problems.append(problem)
    if not understood:
        raise problems[0]
    ask, details = next((each for each in understood if is_answered(phrase.table, *each)), understood[0])
    phrase.words = []
    return Intent("pick", (ask.who,), ask.step, details=details, follows=ask.entry)


def _key_bare_words(phrase: Phrase, who: str, move: Move) -> None:
    """A word typed in full needs no key if it is an option, a target, or a choice of just one detail. Nor does `+1`."""
    if all(word.isdigit() for word in phrase.words):
        return
    shapes, scope = phrase.game.takes(phrase.verb, move), Scope(phrase.table, who, move)
    if "mod" in shapes and "mod" not in phrase.typed and re.fullmatch(r"[+−-][0-9]+", phrase.words[-1]):
        phrase.typed["mod"] = phrase.words.pop()
    for word in [word for word in phrase.words if word[:1].isalpha()]:
        keys = [key for key, shape in shapes.items() if slug(word) in shape.choices(scope)]
        if key := next((key for key in ("pick", "on") if key in keys), keys[0] if len(keys) == 1 else ""):
            phrase.words.remove(word)
            phrase.typed[key] = ",".join(filter(None, (phrase.typed.get(key), word)))


def _anonymous(phrase: Phrase, move: Move) -> Intent:
    phrase.words = []
    return Intent(move.verbs[0] if move.verbs else "use", ("party",), move.id)


@lru_cache(maxsize=256)
def move_named(game: Game, verb: str, word: str) -> str:
    fitting = game.words_for[verb]
    if len(found := matches(word, fitting, game.newer("move"))) == 1:
        return found[0]
    other = "use" if verb == "roll" else "roll"
    if not found and len(others := matches(word, game.words_for[other])) == 1:
        takes = "takes no dice" if other == "use" else "is rolled"
        raise Refused(f"{titled(others[0])} {takes}.", f"Type: tally {other} WHO {others[0]}")
    for rules in () if found else game.catalogue.values():
        if rule := rules.get(slug(word)):
            raise Refused(f"{rule.title} isn't made with {verb}.", f"See how: tally moves {rule.id}")
    return choose(word, fitting, "move", "tally moves lists them.")


def _own_faces(phrase: Phrase, who: tuple[str, ...], shapes: Mapping[str, Shape]) -> dict[str, Value]:
    """`ash=4,5` in a roll for several."""
    own: dict[str, Value] = {}
    for key in [key for key in phrase.typed if key not in shapes and (key in who or not matches(key, shapes))]:
        names = Spellings({name: thing for name, thing in phrase.table.spellings().items() if thing in who})
        if len(found := matches(key, names)) == 1:
            own[f"{found[0]}.faces"] = FACES.parse(phrase.typed.pop(key), Scope(phrase.table), key)
        elif phrase.table.kind(key) == "pc":
            absent = " is absent, so" if key in phrase.table.words("session.absent") else ""
            raise Refused(f"{phrase.table.name(key)}{absent} isn't part of this roll.", f"Leave out {key}=.")
    return own


def _free_roll(phrase: Phrase, who: tuple[str, ...], text: str) -> Intent:
    # `2d6 + 1 3 4`: a word belongs to the notation if a sign joins it on. A Fate die's -1 is a face.
    while phrase.words and (text[-1] in "+-−" or phrase.words[0][:1] in "+-−"):
        if "f" in text.lower() and text[-1] not in "+-−" and is_number(phrase.words[0]):
            break
        text += phrase.words.pop(0)
    notation.parse(text)
    shapes = {key: shape for key, shape in phrase.game.takes("roll").items() if key in ("mod", "total")}
    own = _own_faces(phrase, who, shapes)
    text = "".join(text.replace("−", "-").lower().split()).replace("f", "F")
    return Intent("roll", who, text, faces=phrase.faces(), details={**phrase.details(shapes=shapes), **own})


def _following(phrase: Phrase, intent: Intent) -> Intent:
    if (is_the_roll := phrase.game.follows(phrase.table, intent)) is None:
        return intent
    after = intent.details.get("after")
    for count, record in enumerate(phrase.past.standing()):
        if after in (None, record.number) and any(map(is_the_roll, record.each(Rolled))):
            return structs.replace(intent, follows=record.number)
        if record.number == after or (after is None and (count >= limits.REACH or record.intent.verb == "start")):
            break
    where = f"at #{after}" if after else "this session"
    raise Refused(
        f"{phrase.game.moves[intent.what].title} changes a roll, and none fits {where}.", "Log the roll first."
    )


def _for_two_questions(phrase: Phrase, waiting: list[Ask]) -> Intent | None:
    """Options typed in full that belong to different questions of one entry."""
    picks = tuple(slug(pick) for word in phrase.words for pick in word.split(","))
    if len(waiting) < 2 or len(picks) < 2 or phrase.typed:
        return None
    askers = [next((ask for ask in waiting if pick in question(phrase.table, ask).options), None) for pick in picks]
    if (first := askers[0]) is None or None in askers or all(ask is first for ask in askers):
        return None
    phrase.words = []
    return Intent("pick", (first.who,), first.step, details={"pick": picks}, follows=first.entry)


def _answer(phrase: Phrase, ask: Ask) -> dict[str, Value]:
    move = phrase.game.move(ask.move)
    shapes, typed = phrase.game.takes("pick", move), dict(phrase.typed)
    if phrase.words:
        is_dice = shapes.get(ask.what) is FACES
        key = (
            ask.what if ask.what in shapes and (not is_dice or is_number(phrase.words[0].partition(",")[0])) else "pick"
        )
        typed[key] = ",".join([*phrase.words, typed.get(key, "")]).rstrip(",")
    return read_details(typed, shapes, Scope(phrase.table, ask.who, move, ask.details), "pick", phrase.past.entry)
