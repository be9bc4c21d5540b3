"""Finding the evening's entries that a hint points to. They prove nothing: the table decides."""

from collections.abc import Callable, Iterator

from ledger.entries import Record
from ledger.events import Added, Change, Cleared, Fulfilled, Marked, Removed
from ledger.games.root import npcs
from ledger.games.root.equipment import owner
from ledger.games.root.schema import Block, Drive, Hint, Nature, RootMove
from ledger.rules.details import Details
from ledger.rules.review import Evening
from ledger.rules.table import Table


class Evidence:
    """For one character."""

    def __init__(self, evening: Evening, who: str) -> None:
        self.evening, self.who = evening, who
        # A beaten foe has often left play by the review, and what it was still matters.
        gone = {
            change.path: change.before
            for record in evening.records
            if record.first(Removed)
            for change in record.each(Change)
            if change.before and not change.after
        }
        self.table = Table(evening.table.game, gone | evening.table.state)
        self.subject = ""

    def of(self, goal: Nature) -> list[int]:
        """Tagged notes, what the hints find, and where it paid."""
        is_drive = isinstance(goal, Drive)
        self.subject = self.table.word(f"{self.who}.{goal.id}") if is_drive else ""
        names = (goal.id,) if is_drive else (goal.id, "nature")
        hinted = (record.number for hint in goal.hints for record in _SIGNS[hint.sign](self, hint))
        return sorted({*self.evening.notes(self.who, *names), *hinted, *self.payments(*names)})

    def payments(self, *goals: str) -> list[int]:
        records = self.evening.records
        return [r.number for r in records for met in r.each(Fulfilled) if met.who == self.who and met.what in goals]

    def move(self, hint: Hint) -> Iterator[Record]:
        """One of `moves`, made by the character, beside them or for the band."""
        for record, made in self.evening.moves():
            rule, details = self.table.game.moves.get(made.move), Details(record.intent.details)
            if not isinstance(rule, RootMove):
                continue
            names = (rule.id, details.word("via"), "weapon" if rule.weapon else "")
            targets = details.words("on") or (self.table.word(f"{made.who}.{rule.id}.on"),)
            if (
                any(name in hint.moves for name in names)
                and (rule.together or self.who in (made.who, *details.words("ally")))
                and not (hint.hit and made.outcome == "miss")
                and (not hint.using or details.word("feat") in hint.using or details.word("pace") in hint.using)
                and any(self._fits(target, hint) for target in targets)
            ):
                yield record

    def rise(self, hint: Hint) -> Iterator[Record]:
        return self._standing(hint, "reputation", 1)

    def fall(self, hint: Hint) -> Iterator[Record]:
        return self._standing(hint, "reputation", -1)

    def prestige(self, hint: Hint) -> Iterator[Record]:
        return self._standing(hint, "prestige", 1)

    def harm(self, hint: Hint) -> Iterator[Record]:
        """Marks on someone's tracks, whoever dealt them."""
        for record, change in self.evening.changes():
            whose, _, name = change.path.partition(".")
            hurts = isinstance(change, Marked) and name in ("injury", "exhaustion", "wear", "morale")
            if (hurts or (name == "state" and change.after not in (None, "ok"))) and self._fits(whose, hint):
                yield record

    def defeat(self, hint: Hint) -> Iterator[Record]:
        return self._beaten(hint, "out", "routed")

    def rout(self, hint: Hint) -> Iterator[Record]:
        return self._beaten(hint, "routed")

    def thrift(self, hint: Hint) -> Iterator[Record]:
        """An NPC put out, in a scene that had cost the character no depletion or wear."""
        wins, spent = {record.number for record in self._beaten(hint, "out")}, False
        for record in self.evening.records:
            marks = (mark.path for mark in record.each(Marked) if owner(mark.path) == self.who)
            spent = record.intent.verb != "end" and (spent or any(p.endswith((".depletion", ".wear")) for p in marks))
            if record.number in wins and not spent:
                yield record

    def rally(self, hint: Hint) -> Iterator[Record]:
        """Morale cleared."""
        for record, change in self.evening.changes(end=".morale"):
            if _growth(change) < 0 and not record.first(Removed) and self._fits(owner(change.path), hint):
                yield record

    def ruin(self, hint: Hint) -> Iterator[Record]:
        """The band went in, or deeper."""
        return (record for record, change in self.evening.changes("party.level") if _growth(change) > 0)

    def gift(self, hint: Hint) -> Iterator[Record]:
        """An item or coin parted with."""
        yield from (record for record, _ in self._items(Removed))
        yield from (record for record, change in self._coin() if isinstance(change, Cleared))

    def alms(self, hint: Hint) -> Iterator[Record]:
        """Depletion marked by hand, which no move asked for."""
        marks = self.evening.changes(f"{self.who}.depletion", ".depletion")
        return (record for record, change in marks if isinstance(change, Marked) and not change.cause)

    def windfall(self, hint: Hint) -> Iterator[Record]:
        """Items and coin gained, if they come to `amount` Value."""
        gains = [(record, self.table.number(f"{item}.value")) for record, item in self._items(Added)]
        gains += [(record, _growth(change)) for record, change in self._coin() if _growth(change) > 0]
        return (record for record, _ in gains if sum(value for _, value in gains) >= hint.amount)

    def trade(self, hint: Hint) -> Iterator[Record]:
        """Items lost and gained, if there were both."""
        lost, gained = list(self._items(Removed)), list(self._items(Added))
        return (record for record, _ in (*lost, *gained) if lost and gained)

    def _standing(self, hint: Hint, name: str, direction: int) -> Iterator[Record]:
        for record, change in self.evening.changes(f"{self.who}.", f".{name}"):
            moved = change.asked if isinstance(change, Marked) else _growth(change)
            if moved * direction > 0 and not record.first(Removed) and self._fits(change.path.split(".")[1], hint):
                yield record

    def _beaten(self, hint: Hint, *states: str) -> Iterator[Record]:
        """By this character, or by hand, which names nobody."""
        for record, change in self.evening.changes(end=".state"):
            actors = [who for who in record.intent.who if self.table.kind(who) == "pc"]
            took_part = not actors or self.who in (*actors, *Details(record.intent.details).words("ally"))
            if change.after in states and (took_part or hint.on in _SHARED) and self._fits(owner(change.path), hint):
                yield record

    def _items(self, kind: type[Added | Removed]) -> Iterator[tuple[Record, str]]:
        for record in self.evening.records:
            for event in record.events:
                if (
                    isinstance(event, kind)
                    and owner(event.thing) == self.who
                    and self.table.kind(event.thing) == "item"
                ):
                    yield record, event.thing

    def _coin(self) -> Iterator[tuple[Record, Change]]:
        return self.evening.changes(f"{self.who}.coin", ".coin")

    def _fits(self, thing: str, hint: Hint) -> bool:
        table = self.table
        match hint.on:
            case "":
                return True
            case "npc":
                return table.kind(thing) == "npc"
            case "group":
                return npcs.is_group(table, thing)
            case "beast":
                block = table.game.rules("npc", Block).get(table.word(f"{thing}.block"))
                return bool(block and block.beast)
            case "subject":
                return bool(thing) and thing == self.subject
        return thing == hint.on


def _growth(change: Change) -> int:
    before, after = (value if isinstance(value, int) else 0 for value in (change.before, change.after))
    return after - before


_SHARED = ("group", "beast")  # beating one of these is the whole band's doing
_SIGNS: dict[str, Callable[[Evidence, Hint], Iterator[Record]]] = {
    "move": Evidence.move,
    "rise": Evidence.rise,
    "fall": Evidence.fall,
    "prestige": Evidence.prestige,
    "harm": Evidence.harm,
    "defeat": Evidence.defeat,
    "rout": Evidence.rout,
    "thrift": Evidence.thrift,
    "rally": Evidence.rally,
    "ruin": Evidence.ruin,
    "gift": Evidence.gift,
    "alms": Evidence.alms,
    "windfall": Evidence.windfall,
    "trade": Evidence.trade,
}
