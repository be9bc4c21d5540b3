"""A moment as the players see it. Every read that is meant for them starts from one of these."""

from collections.abc import Iterator

from msgspec import structs

from ledger.entries import BOOKKEEPING, Record, Version
from ledger.errors import NotUnderstood
from ledger.events import Change
from ledger.history.moment import SECRET, Moment
from ledger.history.retelling import Retelling
from ledger.history.veil import Veil


class PlayersMoment(Moment):
    """What is secret now is secret at every moment, and what has been revealed was never secret."""

    def __init__(self, moment: Moment, veil: Veil | None = None) -> None:
        self._whole = moment.without_secrets()
        self.veil = Veil(moment.table) if veil is None else veil
        super().__init__(moment.log, moment.rulebooks, structs.replace(moment.head, state=self.veil.state()))

    def retelling(self) -> Retelling:
        return Retelling(self.veil, self.log.prose)

    def places(self) -> Iterator[Record]:
        return filter(None, map(self.retelling().place, self._whole.places()))

    def records(self) -> Iterator[Record]:
        """Without what was undone. Of an undo or a correction, only which entry it was for and what it changed."""
        retelling, present = self.retelling(), self.retelling()
        unread, told = self._whole.places(), dict[int, Record | None]()
        for record in self._whole.records():
            if record.intent.verb in BOOKKEEPING:
                events = tuple(present.plain_changes(record.events))
                entry = structs.replace(record.entry, events=events, versions=(), label="")
                yield structs.replace(record, events=events, entry=entry, prose=0)
            elif record.status != "undone":
                while record.number not in told:
                    place = next(unread)
                    told[place.number] = retelling.place(place)
                yield from filter(None, [told.pop(record.number)])

    def record(self, number: int) -> Record:
        for record in self.records():
            if record.number == number:
                return record
        raise NotUnderstood(f"There is no #{number} to see.")

    def hides(self, version: Version) -> bool:
        return self._whole.hides(version)

    def prose(self, version: Version, unstored: str | None = None) -> str:
        text = self._whole.prose(version, unstored)
        return SECRET if self.veil.is_spoken_of(text) else text

    def labelled(self, label: str) -> int | None:
        """A label is the GM's own word for an entry."""
        return None

    def labels(self) -> list[str]:
        return []

    def at(self, name: int | str) -> "PlayersMoment":
        text = str(name)
        then = self._whole.at(text if text[:1] in "sS" and text[1:].isdigit() else self.entry_named(text))
        retelling, revealed = self.retelling(), set[str]()
        for record in self._whole.places():
            if record.number <= then.number and not record.entry.before:
                break
            if not record.reverted:
                retelling.step(record)
                revealed.update(change.path for change in record.each(Change) if change.after is False)
        veil, later = Veil(then.table), retelling.veil
        for thing in [thing for thing in veil.hidden if f"{thing}.secret" in revealed]:
            veil.forget(thing)
            veil.rough.update({thing} & later.rough)
        veil.hidden |= {thing: name for thing, name in later.hidden.items() if then.table.kind(thing)}
        veil.rough = {thing for thing in veil.rough | later.rough if then.table.kind(thing)} - veil.hidden.keys()
        veil.open_names = self.veil.open_names
        return PlayersMoment(then, veil)


def for_players(moment: Moment) -> Moment:
    """With no secret note, nothing of a secret thing, and no number of a rough foe's."""
    return moment if isinstance(moment, PlayersMoment) else PlayersMoment(moment)
