"""Released lines that often mean something else. They keep their meaning, and the other is offered beside it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from msgspec import structs

from ledger.command import Command
from ledger.errors import TallyError
from ledger.model.details import Details
from ledger.speech.choosing import choose
from ledger.speech.frames.dice import taken_for_granted
from ledger.speech.readings import Reading, rehearse
from ledger.speech.said import Said
from ledger.spelling import spell

_FEW_STEPS = 4


def otherwise(said: Said, exact: Reading) -> list[Reading]:
    """What else the line is often meant to do, if that would come out differently."""
    if entry := _entry_for_a_count(said, exact.commands[0]):
        return [Reading([Command("revert", [entry])])]
    found = [each for each in _others(said, exact) if each.rehearsals and not each.is_idle]
    return [each for each in found if each.effect != exact.effect][:2]


def _entry_for_a_count(said: Said, command: Command) -> str:
    """`undo 36` takes back a whole evening, when #36 is on the screen."""
    count = command.words[0] if command.verb == "undo" and len(command.words) == 1 else ""
    return count if count.isdecimal() and len(count) < 8 and _FEW_STEPS < int(count) <= said.scene.moment.number else ""


def other_additions(readings: Sequence[Reading], exact: Reading) -> list[Reading]:
    """The same kind of thing, with some of its words taken as details or a note. A name alone is only ever a name."""
    kind = exact.rehearsals[0].draft.intent.what
    alike = (each for each in readings if (each.commands[0].details or _is_described(each)))
    alike = (each for each in alike if each.commands[0].words[0] == kind)
    return [each for each in alike if each.effect != exact.effect]


def _is_described(reading: Reading) -> bool:
    return reading.commands[-1].verb == "note"


def _others(said: Said, exact: Reading) -> Iterator[Reading]:
    command, is_spoken = exact.commands[0], said.word(0) != exact.commands[0].verb
    if command.verb == "get" and is_spoken:
        yield from choose(said).readings
    if command.verb == "add" and exact.rehearsals:
        yield from other_additions(choose(said).readings, exact)
    if not exact.rehearsals:
        return
    intent = exact.rehearsals[0].draft.intent
    path = f"{','.join(intent.who)}.{intent.what}"
    if intent.verb == "clear" and command.words[0].lower() == "all" and intent.amount is None:
        yield from _tried(said, Command("clear", [path, "all"]))
    # A move may have the very name: Clear Stress, during a rest.
    if (move := f"{intent.verb}-{intent.what}") in said.game.moves and isinstance(intent.amount, int) and not is_spoken:
        yield from _tried(said, Command("roll", [",".join(intent.who), move, str(intent.amount)]))
    # Where HP counts wounds, "hp -2" heals.
    if intent.verb == "clear" and is_spoken and intent.what in said.vocabulary.assets:
        yield from _tried(said, Command("mark", [path, str(intent.amount)]))
    if intent.verb == "roll" and is_spoken and intent.what in said.vocabulary.armed:
        for more in taken_for_granted(said, said.game.move(intent.what), intent.who[0], intent.details):
            yield from _tried(said, structs.replace(command, details=command.details | more))
    if intent.verb == "roll" and "on" not in intent.details:
        # A word that is both an option and a foe.
        for pick in Details(intent.details).words("pick"):
            for foe in (each.value for each in said.things if said.word(each.start) == pick):
                other = spell(intent)
                picks = [each for each in other.details.pop("pick").split(",") if each != pick]
                other.details |= {"on": foe, "pick": ",".join(picks)} if picks else {"on": foe}
                yield from _tried(said, other)


def _tried(said: Said, command: Command) -> Iterator[Reading]:
    with suppress(TallyError):
        yield Reading([command], rehearse(said.scene.moment, [command]))
