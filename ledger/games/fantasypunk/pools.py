"""The Personal Pools and the Party Pool. Dice are dealt at `start`, and from then on only change hands."""

from ledger.engine import MoveInPlay, Play
from ledger.errors import Refused
from ledger.forms import Hint
from ledger.games.fantasypunk.sheets import (
    Holder,
    Party,
    Rules,
    TaleSession,
)
from ledger.model import Effect, Table


def players(table: Table) -> tuple[str, ...]:
    """Everyone at the table, which includes the GM."""
    return (*table.present(), "gm")


def player_of(table: Table, who: str) -> str:
    """Who speaks and pays for a character: the GM does for theirs."""
    if table.kind(who) not in ("pc", "npc", "gm"):
        raise Refused(f"That takes a Player, and {table.name(who)} isn't one.", "Name a Bearer, or gm.")
    return who if table.kind(who) == "pc" else "gm"


def dealt_in(table: Table) -> tuple[str, ...]:
    """The Players who have a Personal Pool."""
    return players(table) if Rules(table).gm_dice else table.present()


def held(table: Table, holder: str) -> int:
    return Holder(table, holder).dice.value


def deal(play: Play) -> None:
    dealt, party = dealt_in(play), Party(play)
    TaleSession(play).pool_size.put(len(dealt))
    for player in (*play.things("pc"), "gm"):
        Holder(play, player).dice.put(len(dealt) if player in dealt else 0)
    party.spent.put(0)
    if not Rules(play).keep_party_dice:
        party.dice.put(0)


def require_present(play: Play, player: str) -> bool:
    return play.require(player in players(play), f"absent:{player}", f"{play.name(player)} isn't at the table.")


def require_die(play: Play, player: str, purpose: str) -> None:
    holder = Holder(play, player)
    hint = f"{holder.name} was dealt none this session."
    if not TaleSession(play).open:
        hint = Hint("Dice are dealt when a session opens", "start")
    elif player in dealt_in(play):
        hint = Hint("A rest refills it from the Party Pool", "use", player, "small-rest")
    holder.dice.require(holder.dice, f"{holder.name} has no die to {purpose}.", hint)


def pass_dice(play: Play, giver: str, taker: str, count: int = 1, cause: str = "") -> None:
    """A GM who holds no pool leaves them to the party. If the giver has none, a ruling has made one."""
    if taker == "gm" and taker not in dealt_in(play):
        taker = "party"
    Holder(play, giver).dice.drain(count, cause)
    Holder(play, taker).dice.fill(count, cause)


def refill(move: MoveInPlay, effect: Effect) -> None:
    """Out of the Party Pool, up to the size that was dealt."""
    play = move.play
    for player in move.recipients(effect):
        if player in dealt_in(play):
            missing = TaleSession(play).pool_size.value - held(play, player)
            pass_dice(play, "party", player, min(missing, held(play, "party")))
