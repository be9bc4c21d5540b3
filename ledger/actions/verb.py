"""What a verb declares."""

from collections.abc import Callable, Mapping
from typing import Literal

from msgspec import Struct, structs

from ledger import limits
from ledger.engine.play import Play
from ledger.entries import Intent
from ledger.errors import Refused
from ledger.events import Rolled
from ledger.kit.game import Game
from ledger.language.phrase import Phrase
from ledger.model.shapes import Scope
from ledger.names import slug, titled
from ledger.values import Value, quote, short_text

Part = Literal["who", "what", "amount", "faces", "follows", "pack", "steps", "text"]


def who_alone(phrase: Phrase) -> Intent:
    return Intent(phrase.verb, phrase.who())


def nothing_more(phrase: Phrase) -> Intent:
    return Intent(phrase.verb)


def with_details(phrase: Phrase, intent: Intent) -> Intent:
    scope = Scope(phrase.table, intent.who[0] if intent.who else "")
    return structs.replace(intent, details=phrase.details(intent.details, scope))


def as_it_was(phrase: Phrase, intent: Intent) -> Intent:
    return intent


class Verb(Struct, frozen=True):
    """A typed line goes through `begin` and `finish`. A submitted intent goes through `finish` alone, and an old one
    that is amended through `loosen` and `finish`. So all three meet the same checks."""

    name: str
    usage: str
    summary: str
    example: str
    act: Callable[[Play], object]
    parts: tuple[Part, ...] = ("who",)  # what it has beside details
    begin: Callable[[Phrase], Intent] = who_alone  # read who and what
    finish: Callable[[Phrase, Intent], Intent] = with_details  # check what the intent has, and read the rest into it
    loosen: Callable[[Phrase, Intent], Intent] = as_it_was  # take out what an amendment's words replace


def subjects(play: Play) -> tuple[str, ...]:
    """The subjects, once every thing that the details name is known to be in play."""
    if play.details and any(isinstance(value, str | tuple) for value in play.details.values()):
        shapes = Game.of(play).takes(play.intent.verb, play.game.moves.get(play.intent.what))
        for key, value in play.details.items():
            for thing in shapes[key].things(value) if key in shapes else ():
                play.expect(thing)
    return play.intent.who


def for_each_subject(act: Callable[[Game, Play, str], object]) -> Callable[[Play], None]:
    def each(play: Play) -> None:
        for who in subjects(play):
            play.cause = play.intent.verb
            act(Game.of(play), play, who)

    return each


def following(phrase: Phrase, intent: Intent) -> Intent:
    """With the entry of the roll that it changes, if it is a follow-up."""
    if (is_the_roll := phrase.game.follows(phrase.table, intent)) is None:
        if intent.follows:
            raise Refused(f"{quote(intent.what)} changes no earlier roll, so it follows none.")
        return intent
    after = intent.details.get("after") or intent.follows or None
    for count, record in enumerate(phrase.past.standing()):
        if after in (None, record.number) and any(map(is_the_roll, record.each(Rolled))):
            return structs.replace(intent, follows=record.number)
        if record.number == after or (after is None and (count >= limits.REACH or record.intent.verb == "start")):
            break
    where = f"at #{after}" if after else "this session"
    title = phrase.game.move(intent.what.rpartition(".")[2]).title
    raise Refused(f"{title} changes a roll, and none fits {where}.", "Log the roll first.")


def without(details: Mapping[str, Value], *keys: str) -> dict[str, Value]:
    return {key: value for key, value in details.items() if key not in keys}


def new_amount(phrase: Phrase, intent: Intent) -> Intent:
    """For `loosen`: the amount may be given bare, or as `amount=`."""
    if "amount" in phrase.typed and not phrase.words:
        phrase.words = [phrase.typed.pop("amount")]
    return structs.replace(intent, amount=None) if phrase.words else intent


def handle_and_name(typed: str) -> tuple[str, dict[str, Value]]:
    """A new thing's handle, and its `name` as a detail unless the handle says as much."""
    name = short_text(typed, "That name")
    handle = slug(name)
    return handle, {} if name in (handle, handle.replace("-", " "), titled(handle)) else {"name": name}
