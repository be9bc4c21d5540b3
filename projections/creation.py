"""The choices that make a new character, one at a time."""

from collections.abc import Collection, Mapping

from msgspec import Struct

from ledger import Moment
from ledger.kit.game import Game
from ledger.model.shapes import Scope
from projections.inputs import Choice, control


class NextChoice(Struct, frozen=True):
    """The answer is a value for the detail `key`. With no key, each choice is a whole `key=value`."""

    key: str
    question: str
    choices: list[Choice]
    picks: int


def next_choice(moment: Moment, given: Mapping[str, str], asked: Collection[str]) -> NextChoice | None:
    """What is offered may depend on the details `given` so far. None when all have been `asked`."""
    table = moment.table
    game = Game.of(table)
    for question, wanted in game.creation(given):
        if wanted.key not in asked:
            field = game.kinds["pc"].fields.get(wanted.key)
            choices = control(wanted, field.shape if field else None, Scope(table)).choices
            return NextChoice(wanted.key, question, choices, wanted.picks)
    return None
