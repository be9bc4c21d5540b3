"""A line in the exact language, or a released short form. It keeps its meaning, unless that would mislead."""

from contextlib import suppress

from msgspec import structs

from ledger.command import Command
from ledger.errors import Refused, TallyError
from ledger.names import slug
from ledger.speech import surprises
from ledger.speech.choosing import choose
from ledger.speech.complaints import NoReading
from ledger.speech.frames.dice import taken_for_granted
from ledger.speech.heard import Heard
from ledger.speech.new_names import NAME
from ledger.speech.readings import Reading, rehearse
from ledger.speech.said import MOST_TOKENS, Said

_NOT_AT_A_TABLE = ("new", "play", "serve", "demo", "run")
_HOW_TO_ADD = "Give each as KEY=VALUE to see which, or put the name in quotes if it is all a name."
_COMMON_WORDS = ("i", "no", "she", "we", "it", "a", "do", "so")  # which a command may happen to start with


def opens_with_a_verb(line: str, command: Command) -> bool:
    return command.verb.startswith(line.split()[0].lower()) or line.lower().startswith(command.verb)


def is_doubtful(said: Said, exact: Reading) -> bool:
    """Whether a spoken reading, if there is one, is to be preferred: "i spend a fear" is no import."""
    command, first = exact.commands[0], said.line.split()[0].lower().rstrip(",")
    if command.verb in _NOT_AT_A_TABLE or (first in _COMMON_WORDS and command.words):
        return True
    return not opens_with_a_verb(said.line, command) and _would_mislead(said, exact)


def kept(said: Said, exact: Reading) -> Heard:
    """With what else it is often meant to do."""
    command = exact.commands[0]
    if command.verb == "add" and exact.rehearsals:
        return _added(said, exact)
    if command.verb == "roll" and exact.rehearsals and not opens_with_a_verb(said.line, command):
        exact = _as_a_follow_up(said, exact)
    others = surprises.otherwise(said, exact)
    return Heard([exact], otherwise=[each.with_flags(command.flags) for each in others])


def _would_mislead(said: Said, exact: Reading) -> bool:
    """A short form that would replace a list, pass over a waiting question, or take a "no" for a care move."""
    debts = said.scene.debts
    if not exact.rehearsals:
        return exact.commands[0].verb == "get" and any(not debt.optional for debt in debts) and _is_an_answer(said)
    intent = exact.rehearsals[0].draft.intent
    if intent.verb == "set" and "=" not in said.line:
        replaces = any(said.table.words(f"{who}.{key}") for who in intent.who for key in intent.details)
        return replaces or exact.is_idle or "+" in said.line or _is_an_answer(said)
    if intent.verb == "use" and said.game.move(intent.what).anonymous:
        return said.line.lower() == intent.what and _is_an_answer(said)
    if intent.verb == "roll" and intent.what in said.game.newer("rule") and len(intent.who) == 1:
        # The word may have meant another move before this one had it: "attack", for the weapon that they know.
        rule = said.game.move(intent.what)
        if any(intent.what in words for words in said.vocabulary.also.values()) and not said.game.has_move(
            said.table, intent.who[0], rule
        ):
            return True
    is_awaited = any(debt.what == intent.what and debt.who in intent.who for debt in debts)
    return intent.verb == "roll" and is_awaited and _is_an_answer(said)


def _is_an_answer(said: Said) -> bool:
    readings = choose(said).readings if said.scene.debts else ()
    return [each.commands[0].verb for each in readings] == ["pick"]


def _as_a_follow_up(said: Said, exact: Reading) -> Reading:
    """`ash damage 6` after a hit knows the weapon and the target."""
    command, intent = exact.commands[0], exact.rehearsals[0].draft.intent
    if intent.what in said.vocabulary.follows:
        more, *others = taken_for_granted(said, said.game.move(intent.what), intent.who[0], intent.details)
        if more and not others:
            fuller = structs.replace(command, details=command.details | more)
            with suppress(TallyError):
                return Reading([fuller], rehearse(said.scene.moment, [fuller]))
    return exact


def _added(said: Said, exact: Reading) -> Heard:
    """At the prompt the words after a name may be its details, even if the rules then refuse those."""
    flags = exact.commands[0].flags
    chosen = choose(said, "force" in flags)
    if chosen.refused and isinstance(chosen.refusal, Refused) and _ends_the_name(said, chosen.refused, exact):
        return Heard(problem=chosen.refusal, refused=chosen.refused)
    others = [each.with_flags(flags) for each in surprises.other_additions(chosen.readings, exact)]
    if not others and (problem := _with_details_astray(said, exact)):
        return Heard(problem=problem)
    return (
        Heard(others)
        if len(others) == 1 and _ends_the_name(said, others[0], exact)
        else Heard([exact], otherwise=others)
    )


def _with_details_astray(said: Said, exact: Reading) -> NoReading | None:
    """A name that has a detail and its number in it is a line gone wrong: "Bear injury 5 bite 2"."""
    kind, *words = exact.commands[0].words
    name = Said(said.scene, " ".join(word for word in words if " " not in word))
    keys = name.find(said.lexicon.fields(exact.rehearsals[0].draft.intent.what))
    numbers = {place for place, token in enumerate(name.tokens) if token.is_number}
    if not any(key.start and not key.guessed and key.end in numbers for key in keys):
        return None
    message = f"A new {kind}: not all of its details were understood."
    return NoReading(message, _HOW_TO_ADD, understood=f"A new {kind}")


def _ends_the_name(said: Said, spoken: Reading, exact: Reading) -> bool:
    """In `add`, a name ends at a detail that comes with its key, or at a last number that sizes the thing."""
    name = exact.rehearsals[0].draft.intent.who[0].rpartition(".")[2]
    if spoken.cover is None or spoken.commands[0].verb != "add" or slug(spoken.cover.value(NAME)) == name:
        return False
    typed = exact.rehearsals[0].draft.intent.details
    loose = (
        fill for fill in spoken.cover.fills if fill.slot == "~pair" or (fill.slot[0] != "~" and fill.slot not in typed)
    )
    first_key = min((fill.start for fill in spoken.cover.fills if fill.slot in typed), default=MOST_TOKENS)
    is_a_pc, end = spoken.commands[0].words[0] == "pc", spoken.cover[NAME].end
    is_titled = is_a_pc and said.word(end) == "the"  # Ash the ranger
    return any(not fill.bare or fill.start > first_key or (is_titled and fill.start == end + 1) for fill in loose)
