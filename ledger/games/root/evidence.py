"""The signs that a drive or a nature was met, beyond those that the kit can find in any game."""

from collections.abc import Collection, Iterator

from ledger.engine import owner_of
from ledger.entries import Record
from ledger.events import Added, Cleared, Marked, Removed, Rolled, Used
from ledger.games.root import npcs
from ledger.games.root.schema import Nature, NpcBlock, RootMove
from ledger.games.root.sheets import Delve, Denizen, Equipment, Vagabond
from ledger.kit.evidence import ClueFinder, Evening, growth
from ledger.kit.trade import TRADES
from ledger.model import Details
from ledger.model.schema import Clue


class RootClues(ClueFinder):
    """For one vagabond. `subject` is whom their drive names."""

    beaten_states = ("out", "routed")

    def __init__(self, evening: Evening, who: str, subject: str = "") -> None:
        super().__init__(evening, who)
        self.pc, self.subject = Vagabond(self.table, who), subject

    def bearing_on(self, goal: Nature, *other_names: str) -> list[int]:
        """Tagged notes, what its clues find, and where it paid."""
        names, evening = (goal.id, *other_names), self.evening
        return sorted({*evening.notes(self.who, *names), *self.of(goal.hints), *evening.payments(self.who, *names)})

    def standing(self, clue: Clue) -> Iterator[Record]:
        """Reputation that took a `rise` or a `fall`, or `prestige` marked."""
        end = ".prestige" if clue.sign == "prestige" else ".reputation"
        for record, change in self.evening.changes(f"{self.who}.", end):
            moved = change.asked if isinstance(change, Marked) else growth(change)
            is_sign = moved < 0 if clue.sign == "fall" else moved > 0
            if is_sign and not record.first(Removed) and self.fits(change.path.split(".")[1], clue):
                yield record

    def harm(self, clue: Clue) -> Iterator[Record]:
        """Marks on someone's tracks, whoever dealt them."""
        for record, change in self.evening.changes():
            whose, _, name = change.path.partition(".")
            hurts = isinstance(change, Marked) and name in ("injury", "exhaustion", "wear", "morale")
            if (hurts or (name == "state" and change.after not in (None, "ok"))) and self.fits(whose, clue):
                yield record

    def rout(self, clue: Clue) -> Iterator[Record]:
        return self.beaten(clue, ["routed"])

    def thrift(self, clue: Clue) -> Iterator[Record]:
        """An NPC put out, in a scene that had cost the character no depletion or wear."""
        wins, spent = {record.number for record in self.beaten(clue, ["out"])}, False
        for record in self.evening.records:
            marks = (mark.path for mark in record.each(Marked) if owner_of(mark.path) == self.who)
            spent = record.intent.verb != "end" and (spent or any(p.endswith((".depletion", ".wear")) for p in marks))
            if record.number in wins and not spent:
                yield record

    def rally(self, clue: Clue) -> Iterator[Record]:
        """Morale cleared."""
        for record, change in self.evening.changes(end=".morale"):
            if growth(change) < 0 and not record.first(Removed) and self.fits(owner_of(change.path), clue):
                yield record

    def ruin(self, clue: Clue) -> Iterator[Record]:
        """The band went in, or deeper."""
        return (record for record, change in self.evening.changes_to(Delve(self.table).level) if growth(change) > 0)

    def gift(self, clue: Clue) -> Iterator[Record]:
        """An item or coin parted with."""
        paid = (record for record, change in self.evening.changes_to(self.pc.coin) if isinstance(change, Cleared))
        parted = (*(record for record, _ in self.items(Removed)), *paid)
        return (record for record in parted if record.intent.verb not in ("buy", "sell"))

    def alms(self, clue: Clue) -> Iterator[Record]:
        """Depletion marked by hand, which no move asked for."""
        marks = self.evening.changes_to(self.pc.depletion)
        return (record for record, change in marks if isinstance(change, Marked) and not change.cause)

    def windfall(self, clue: Clue) -> Iterator[Record]:
        """Items and coin gained, if they come to `amount` Value. What is bought, sold or shared out is no gain."""
        gains = [(record, Equipment(self.table, item).value.value) for record, item in self.items(Added)]
        coin = self.evening.changes_to(self.pc.coin)
        gains += [(record, growth(change)) for record, change in coin if growth(change) > 0]
        gains = [(record, value) for record, value in gains if record.intent.verb not in TRADES]
        return (record for record, _ in gains if sum(value for _, value in gains) >= clue.amount)

    signs = {
        **ClueFinder.signs,
        **dict.fromkeys(("rise", "fall", "prestige"), standing),
        **{sign.__name__: sign for sign in (harm, rout, thrift, rally, ruin, gift, alms, windfall)},
    }

    def beaten(self, clue: Clue, states: Collection[str], by_anyone: bool = False) -> Iterator[Record]:
        """Beating a group or a beast is the whole band's doing."""
        return super().beaten(clue, states, by_anyone or clue.on in ("group", "beast"))

    def names_of(self, made: Rolled | Used, details: Details) -> Collection[str]:
        is_weapon_move = self.table.game.move_as(made.move, RootMove).weapon
        return (made.move, details.word("via"), "weapon") if is_weapon_move else (made.move,)

    def targets_of(self, made: Rolled | Used, details: Details) -> Collection[str]:
        return details.words("on") or (Vagabond(self.table, made.who).tie(made.move).on.value,)

    def fits(self, thing: str, clue: Clue) -> bool:
        match clue.on:
            case "group":
                return npcs.is_group(self.table, thing)
            case "beast":
                block = self.table.game.rules("npc", NpcBlock).get(Denizen(self.table, thing).block.value)
                return bool(block and block.beast)
            case "subject":
                return bool(thing) and thing == self.subject
        return super().fits(thing, clue)
