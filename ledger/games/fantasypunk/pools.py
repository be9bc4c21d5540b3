"""The Personal Pools and the Party Pool. Dice are dealt at `start`, and from then on only change hands."""

from ledger.errors import Refused
from ledger.rules.effects import recipients
from ledger.rules.move import MoveInPlay
from ledger.rules.play import Play
from ledger.rules.schema import Effect
from ledger.rules.table import Table


def players(table: Table) -> tuple[str, ...]:
    """Everyone at the table, which includes the GM."""
    return (*table.present(), "gm")


def player_of(table: Table, who: str) -> str:
    """Who speaks and pays for a character: the GM does for theirs."""
    if table.kind(who) not in ("pc", "npc", "gm"):
        raise Refused(f"That takes a Player, and {table.name(who)} isn't one.", "Name a Bearer, or gm.")
    return who if table.kind(who) == "pc" else "gm"


def holders(table: Table) -> tuple[str, ...]:
    """The Players who are dealt a Personal Pool."""
    return players(table) if table.flag("rules.gm-dice") else table.present()


def held(table: Table, holder: str) -> int:
    return table.number(f"{holder}.dice")


def deal(play: Play) -> None:
    dealt = holders(play)
    play.put("session.pool-size", len(dealt))
    for player in (*play.things("pc"), "gm"):
        play.put(f"{player}.dice", len(dealt) if player in dealt else 0)
    play.put("party.spent", 0)
    if not play.flag("rules.keep-party-dice"):
        play.put("party.dice", 0)


def require_present(play: Play, player: str) -> bool:
    return play.require(player in players(play), f"absent:{player}", f"{play.name(player)} isn't at the table.")


def require_die(play: Play, player: str, purpose: str) -> None:
    if not play.flag("session.open"):
        hint = "Dice are dealt when a session opens: tally start"
    elif player in holders(play):
        hint = f"A rest refills it from the Party Pool: tally use {player} small-rest"
    else:
        hint = f"{play.name(player)} was dealt none this session."
    play.require(held(play, player), f"cost:{player}.dice", f"{play.name(player)} has no die to {purpose}.", hint)


def pass_die(play: Play, giver: str, taker: str, cause: str = "") -> None:
    """A GM who holds no pool leaves the die to the party. If the giver has none, a ruling has made one."""
    if taker == "gm" and taker not in holders(play):
        taker = "party"
    play.drain(f"{giver}.dice", 1, cause)
    play.fill(f"{taker}.dice", 1, cause)


def refill(move: MoveInPlay, effect: Effect) -> None:
    """Out of the Party Pool, up to the size that was dealt."""
    play = move.play
    for player in recipients(move, effect):
        if player in holders(play):
            count = min(play.number("session.pool-size") - held(play, player), held(play, "party"))
            play.drain("party.dice", count)
            play.fill(f"{player}.dice", count)
