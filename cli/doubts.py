"""Offering the other readings of a line."""

from cli.context import Context
from cli.verbs import SPELLINGS, VALUED
from ledger.command import Command
from ledger.forms import Form, Hint
from ledger.speech import Listener, Reading
from projections.previews import told


def listener_for(context: Context) -> Listener:
    return Listener(context.campaign.now(), SPELLINGS, VALUED)


def about(context: Context, command: Command) -> list[str]:
    """For an exact command, which is run as it stands."""
    return [hint for each in listener_for(context).otherwise(command) for hint in instead(each)]


def instead(other: Reading) -> list[Hint]:
    first = other.commands[0]
    way_back = f"type redo {first.words[0]} at once, and then" if first.verb == "revert" else "undo and type"
    return as_hints(f"If you meant “{told(other, briefly=True)}”, {way_back}", other)


def as_hints(text: str, reading: Reading) -> list[Hint]:
    plain = (Command(each.verb, each.words, each.details) for each in reading.commands)
    return [Hint("and" if index else text, Form.of(command)) for index, command in enumerate(plain)]
