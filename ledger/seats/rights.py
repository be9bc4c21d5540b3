"""What a seat may do: its own character's play, and the party's moves. All the rest is the GM's."""

from msgspec import structs

from ledger.command import Command
from ledger.engine.answers import choosers
from ledger.engine.debts import debts
from ledger.engine.sheets import owner_of
from ledger.entries import Intent
from ledger.errors import Refused
from ledger.kit.game import Game
from ledger.model.details import Details
from ledger.model.table import Table

VERBS = (
    *("roll", "use", "pick", "mark", "clear", "gain", "spend", "harm", "heal", "give", "buy", "sell"),
    *("advance", "swap", "note", "propose", "agree", "decline", "undo"),
)
_FLAGS = ("dry-run", "json")


class NotYours(Refused):
    """It is for the GM to enter, or for another seat."""

    def __init__(self, what: str, where: str = "") -> None:
        super().__init__(
            f"{what} is for the GM to enter{f' {where}' if where else ''}.", *([] if where else ["Ask them."])
        )


def may_type(verb: str) -> bool:
    """Whether a seat could ever enter a command with this verb."""
    return verb in VERBS


def check_command(command: Command) -> None:
    """All that can be told before its words are read."""
    if command.verb not in (*VERBS, "set"):
        raise NotYours(command.verb.capitalize())
    if flag := next((flag for flag in command.flags if flag not in _FLAGS), None):
        raise NotYours(f"--{flag}")
    if key := next((key for key in ("before", "label") if key in command.details), None):
        raise NotYours(f"{key}=")


def as_theirs(table: Table, seat: str, intent: Intent) -> Intent:
    """The intent, which is the seat's own roll if it was the band's or nobody's. Refused if it is someone else's."""
    game, details = Game.of(table), Details(intent.details)
    rule = game.moves.get(intent.what) if intent.verb in ("roll", "use") else None
    if intent.verb == "note":
        return structs.replace(intent, details={"about": (seat,), **intent.details})
    if rule and (rule.anonymous or (intent.who == ("party",) and game.has_move(table, "party", rule))):
        return intent
    if (rule and rule.together and table.present()[:1] == intent.who) or (
        intent.verb == "roll" and not rule and intent.who == ("gm",)
    ):
        intent = structs.replace(intent, who=(seat,))
    if intent.verb == "pick" and _is_asked(table, seat, intent):
        return intent
    others = [who for who in intent.who if who != seat]
    others += [owner_of(intent.what)] if intent.verb == "use" and "." in intent.what else []
    others += [details.word("by", seat)] if intent.verb == "buy" else []
    if other := next((who for who in others if who != seat), None):
        raise NotYours(f"Anything of {'the ' * (other in ('gm', 'party'))}{table.name(other)}'s")
    if intent.what == "retired" or (
        intent.verb == "set" and not all(_is_equipping(table, f"{seat}.{key}") for key in intent.details)
    ):
        raise NotYours("Setting a value outright" if intent.verb == "set" else "Retiring")
    return intent


def _is_equipping(table: Table, path: str) -> bool:
    """How an item is worn or stowed is just what doesn't go with it when it is given away."""
    field = table.locate(path)[1]
    return field is not None and field.lapses == "given"


def _is_asked(table: Table, seat: str, intent: Intent) -> bool:
    """The party's question is anyone's. So is a move's that leaves the choice to this seat, as its target."""
    waiting = (debt for debt in debts(table, intent.who[0], optional=True) if debt.entry == intent.follows)
    return any(debt.who == "party" or seat in choosers(table, debt) for debt in waiting)
