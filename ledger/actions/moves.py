"""`roll` and `use`: making a move, or rolling plain dice."""

import re
from collections.abc import Mapping
from functools import lru_cache

from msgspec import structs

from ledger.actions import free_rolls, using
from ledger.actions.verb import Verb, following, subjects, without
from ledger.engine import pipeline
from ledger.engine.move import MoveInPlay
from ledger.engine.play import Play
from ledger.entries import Intent
from ledger.errors import NotUnderstood, Refused
from ledger.forms import WHO, Hint
from ledger.kit.game import Game
from ledger.language.details import checked_value
from ledger.language.phrase import Phrase
from ledger.model import notation
from ledger.model.fields import Shape
from ledger.model.rulebook import Rulebook, Shorthand
from ledger.model.shapes import FACES, Scope
from ledger.names import Spellings, choose, matches, slug, titled
from ledger.values import Value, is_number, quote

_OWN = ".faces"  # ends the key of one character's faces, in a roll for several
_NEEDS_ITS_KEY = ("outcome", "forward")


@lru_cache(maxsize=256)
def move_named(game: Rulebook, verb: str, word: str) -> str:
    """A move's id, or a shorthand."""
    fitting = game.words_for[verb]
    if len(found := matches(word, fitting, game.newer("rule"))) == 1:
        return found[0]
    other = "use" if verb == "roll" else "roll"
    if not found and len(others := matches(word, game.words_for[other])) == 1:
        takes = "takes no dice" if other == "use" else "is rolled"
        raise Refused(f"{titled(others[0])} {takes}.", Hint("Type", other, WHO, others[0]))
    for rules in () if found else game.catalogue.values():
        if rule := rules.get(slug(word)):
            raise Refused(f"{rule.title} isn't made with {verb}.", Hint("See how", "moves", rule.id))
    return choose(word, fitting, "move", Hint("For a list", "moves"))


def new_faces(phrase: Phrase, intent: Intent) -> Intent:
    """For `loosen`: new faces or a new total replace both, and any outcome that was called or ruled."""
    if not (phrase.words or phrase.typed.get("total") or phrase.typed.keys() & set(intent.who)):
        return intent
    own = [f"{intent.who[0]}{_OWN}"] if len(intent.who) == 1 else []
    return structs.replace(intent, faces=(), details=without(intent.details, "total", "outcome", *own))


def _who_and_move(phrase: Phrase) -> Intent:
    # A care move is never refused, and keeps nothing that was typed around it.
    for word in phrase.words[:2]:
        if (care := phrase.game.moves.get(slug(word))) and care.anonymous and not phrase.table.kind(care.id):
            return Intent(phrase.verb, ("party",), care.id)
    is_roll, first = phrase.verb == "roll", next(iter(phrase.words), "")
    is_bare = is_roll and not phrase.table.kind(first.lower()) and notation.looks_like_dice(first)
    who = ("gm",) if is_bare else phrase.who()
    word, fitting = phrase.take("a move"), phrase.game.words_for[phrase.verb]
    if is_roll and notation.looks_like_dice(word) and ("%" in word or not matches(word, fitting)):
        return Intent("roll", who, free_rolls.read_notation(phrase, word))
    if not is_roll and word not in fitting and (what := using.named(phrase, who, word)):
        return Intent("use", who, what)
    if word not in fitting and (own := _their_own(phrase, who, word)):
        return Intent(phrase.verb, who, own.move, details=dict(own.details))
    if not is_roll and word not in fitting and (rolled := _without_its_dice(phrase, word)):
        return Intent("use", who, rolled)
    if word not in fitting:
        word = move_named(phrase.game, phrase.verb, word)
        word = phrase.game.move_meant(phrase.table, who[0], word, [*phrase.words, *phrase.typed.values()])
    if short := phrase.game.shorthands.get(word):
        return Intent(phrase.verb, who, short.move, details=dict(short.details))
    return Intent(phrase.verb, who, word)


def _without_its_dice(phrase: Phrase, word: str) -> str:
    """The rolled move that `use` names, if the details let it go without dice."""
    game = phrase.game
    if not phrase.typed or len(matches(word, game.words_for["use"], game.newer("rule"))) == 1:
        return ""
    named = (game.move(each) for each in matches(word, game.words_for["roll"], game.newer("rule")))
    found = [rule.id for rule in named if game.can_skip_dice(rule, phrase.typed)]
    return found[0] if len(found) == 1 else ""


def _their_own(phrase: Phrase, who: tuple[str, ...], word: str) -> Shorthand | None:
    """The move that a thing of theirs stands for. The start of one of the game's moves is left to that."""
    table, game = phrase.table, phrase.game
    if len(who) > 1 or not (own := game.things_as_moves(table, who[0], phrase.verb)):
        return None
    names = Spellings({name: thing for name, thing in table.spellings(owner=who[0]).items() if thing in own})
    moves = matches(word, game.words_for[phrase.verb], game.newer("rule"))
    is_whole = slug(word) in names and (len(moves) > 1 or all(move in game.newer("rule") for move in moves))
    if not (found := matches(word, names)) or (moves and not is_whole):
        return None
    return own[found[0] if len(found) == 1 else choose(word, names, "move")]


def _with_dice_and_details(phrase: Phrase, intent: Intent) -> Intent:
    rule, who, verb = phrase.game.moves.get(intent.what), intent.who, intent.verb
    if rule and rule.anonymous:
        phrase.words, phrase.prose = [], ""
        return Intent(rule.verbs[0] if rule.verbs else "use", ("party",), rule.id)
    if verb == "use" and using.is_ours(phrase.game, intent.what):
        return using.finish(phrase, intent)
    given = {**intent.details, **phrase.typed}
    if rule and (verb in rule.verbs or (verb == "use" and phrase.game.can_skip_dice(rule, given))):
        shapes = phrase.game.takes(verb, rule)
        if "to" in phrase.typed and is_number(phrase.typed["to"]) and "total" in shapes:
            phrase.typed["total"] = phrase.typed.pop("to")  # the prefix is older than to=PLACE
        if not all(map(str.isdigit, phrase.words)):
            _key_bare_words(phrase, Scope(phrase.table, who[0], rule), shapes)
    elif verb == "roll" and not rule and notation.looks_like_dice(intent.what):
        intent = structs.replace(intent, what=notation.tidied(intent.what))
        free_rolls.read_modifier(phrase, intent.what)
        shapes = {key: shape for key, shape in phrase.game.takes(verb).items() if key in ("mod", "total")}
    else:
        meant = move_named(phrase.game, verb, intent.what)
        raise NotUnderstood(f"There is no move with the id {quote(intent.what)}.", f"Did you mean {meant}?")
    own, details = {}, {}
    if intent.details or phrase.typed:
        own = _own_faces(phrase, intent, shapes) if verb == "roll" else {}
        details = phrase.details(without(intent.details, *own), Scope(phrase.table, who[0], rule), shapes) | own
    faces = phrase.faces(intent.faces) if verb == "roll" else ()
    if rule and rule.together:
        who = (next((each for each in who if each + _OWN in own), who[0]),)
    if rule and len(who) > 1 and (faces or "total" in details or "outcome" in details):
        sample = ",".join(map(str, faces[:8])) or "FACES"
        raise NotUnderstood("Whose dice are those?", f"Give each their own, as in {who[0]}={sample}")
    return following(phrase, structs.replace(intent, who=who, faces=faces, details=details))


def _key_bare_words(phrase: Phrase, scope: Scope, shapes: Mapping[str, Shape]) -> None:
    """A word typed in full needs no key if it is an option, a target, or a choice of just one detail. Nor does `+1`."""
    if "mod" in shapes and "mod" not in phrase.typed and re.fullmatch(free_rolls.SIGNED, phrase.words[-1]):
        phrase.typed["mod"] = phrase.words.pop()
    newer = phrase.game.newer(f"{phrase.verb} key")
    for word in [word for word in phrase.words if word[:1].isalpha()]:
        keys = [
            key for key, shape in shapes.items() if key not in _NEEDS_ITS_KEY and slug(word) in shape.choices(scope)
        ]
        keys = [key for key in keys if key not in newer] or keys
        is_their_own = scope.table.kind(f"{scope.who}.{slug(word)}")
        likeliest = ("pick", "with", "on") if is_their_own else ("pick", "on")
        if key := next((key for key in likeliest if key in keys), keys[0] if len(keys) == 1 else ""):
            phrase.words.remove(word)
            phrase.typed[key] = ",".join(filter(None, (phrase.typed.get(key), word)))


def _own_faces(phrase: Phrase, intent: Intent, shapes: Mapping[str, Shape]) -> dict[str, Value]:
    """`ash=4,5` in a roll for several."""
    table, who = phrase.table, intent.who
    own = {
        key: checked_value(value, FACES, Scope(table), key)
        for key, value in intent.details.items()
        if key.endswith(_OWN) and key.removesuffix(_OWN) in who
    }
    older = [key for key in shapes if key not in phrase.game.newer("roll key")] if phrase.typed else []
    for key in [key for key in phrase.typed if key not in older and (key in who or not matches(key, older))]:
        names = Spellings({name: thing for name, thing in table.spellings().items() if thing in who})
        if len(found := matches(key, names)) == 1 and (
            key not in shapes or is_number(phrase.typed[key].partition(",")[0])
        ):
            own[found[0] + _OWN] = FACES.parse(phrase.typed.pop(key), Scope(table), key)
        elif table.kind(key) == "pc" and key not in shapes:
            away = "" if key in table.present() else f" is {table.why_away(key)}, so"
            raise Refused(f"{table.name(key)}{away} isn't part of this roll.", f"Leave out {key}=.")
    return own


def _loosened(phrase: Phrase, intent: Intent) -> Intent:
    gone = [key for key in intent.details if key.endswith(_OWN) and key.removesuffix(_OWN) not in intent.who]
    intent = structs.replace(intent, follows=0, details=without(intent.details, *gone))
    if "." in intent.what and any(word[:1].isdigit() for word in phrase.words):
        return structs.replace(intent, details=without(intent.details, "heal", "heal-total"))
    return new_faces(phrase, intent) if intent.verb == "roll" else intent


def _make(play: Play) -> None:
    intent = play.intent
    rule = play.game.moves.get(intent.what)
    if rule is None and using.is_ours(Game.of(play), intent.what):
        using.act(play)
        return
    if rule is None and not notation.looks_like_dice(intent.what):
        raise Refused(f"The move {intent.what} is not in these rules.")
    if intent.follows and play.terms.followed is None:
        return
    details = {key: value for key, value in intent.details.items() if not key.endswith(_OWN)}
    for who in subjects(play):
        faces = play.details.numbers(who + _OWN) or intent.faces
        if rule is None:
            free_rolls.roll(play, who, intent.what, faces)
        else:
            play.cause = rule.id
            pipeline.make(MoveInPlay(play, who, rule, details, faces))


ROLL = Verb(
    "roll",
    "WHO MOVE [FACES] [DETAILS]",
    "Roll a move, a stat or dice. With no faces, tally rolls.",
    "roll ash persuade 4 3 mod=1",
    _make,
    ("who", "what", "faces", "follows"),
    _who_and_move,
    _with_dice_and_details,
    _loosened,
)
USE = structs.replace(
    ROLL,
    name="use",
    usage="WHO MOVE|ITEM [DETAILS]",
    summary="Make a move that has no roll, or use an item up. use gm time-passes lists the clocks.",
    example="use bo help on=ash",
    parts=("who", "what", "follows"),
)
