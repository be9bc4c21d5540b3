"""The one mechanism behind every passive: which of someone's apply now, and which wait for a `when=` word."""

from collections.abc import Iterable, Iterator
from typing import Any, Generic, NamedTuple, TypeVar

from msgspec import Struct

from ledger.engine import bonuses
from ledger.engine.move import MoveInPlay, Reminder
from ledger.engine.play import Play
from ledger.events import Modifier
from ledger.forms import Hint
from ledger.inputs import Input
from ledger.model.schema import Passive, Rule
from ledger.model.shapes import Loose, Many
from ledger.model.table import Table
from ledger.names import nearest

_P = TypeVar("_P", bound=Passive)


class Boost(NamedTuple, Generic[_P]):
    """A passive of the rule `source` that fits the situation, but for any `missing` words."""

    source: Rule
    passive: _P
    amount: int
    missing: tuple[str, ...]

    @property
    def title(self) -> str:
        return self.source.title


class Situation(Struct, Generic[_P], frozen=True):
    """What a passive's conditions are tested against. A character alone is the situation of their sheet.

    A game says whose the passives are by overriding `passives`, and adds conditions by overriding `holds`.
    """

    table: Table
    who: str
    move: str = ""
    words: tuple[str, ...] = ()
    targets: tuple[str, ...] = ()
    picks: tuple[str, ...] = ()
    outcome: str = ""

    def passives(self) -> Iterable[tuple[Rule, _P]]:
        """Each that the character has, with the rule that it belongs to."""
        return ()

    def boosts(self, changes: str) -> list[Boost[_P]]:
        return [boost for boost in self.fitting(changes) if not boost.missing]

    def amount(self, changes: str) -> int:
        return sum(boost.amount for boost in self.boosts(changes))

    def parts(self, changes: str) -> list[tuple[str, int]]:
        return [(boost.title, boost.amount) for boost in self.boosts(changes)]

    def reminders(self, *changes: str) -> list[Reminder]:
        return [self.reminder(boost) for boost in self.fitting(*changes) if boost.missing]

    def holds(self, passive: _P) -> bool:
        return (
            (not passive.moves or self.move in passive.moves)
            and self.move not in passive.unless
            and (not passive.during or self.table.flag(f"{self.who}.{passive.during}"))
            and (not passive.pick or passive.pick in self.picks)
            and self.is_in(passive.band)
        )

    def is_in(self, band: str) -> bool:
        return not band or band in self.table.game.bands_of(self.outcome)

    def worth(self, passive: _P) -> int:
        return passive.amount

    def wanted(self, source: Rule, passive: _P) -> list[tuple[str, ...]]:
        """Lists of `when=` words, of each of which one has to be claimed."""
        return [passive.when] if passive.when else []

    def reminder(self, boost: Boost[_P]) -> Reminder:
        return Reminder(boost.missing, f"{boost.title} ({boost.amount:+})" if boost.amount else boost.title)

    def set_off(self, move: MoveInPlay, boost: Boost[_P]) -> None:
        """Apply its effects."""
        play, source, passive = move.play, boost.source, boost.passive
        if passive.text:
            play.remark(f"{source.title}: {passive.text}")
        if any(effect.to == "ally" for effect in passive.effects) and not move.details.words("ally"):
            play.hint(Hint(f"{source.title} needs an ally", "amend", play.entry, Input("ally")))
        with play.because(source.id):
            move.apply(passive.effects)

    def fitting(self, *changes: str) -> Iterator[Boost[_P]]:
        """Those whose conditions hold, and those that only lack words."""
        for source, passive in self.passives():
            if passive.changes in changes and self.holds(passive):
                missing = (words[0] for words in self.wanted(source, passive) if set(words).isdisjoint(self.words))
                yield Boost(source, passive, self.worth(passive), tuple(dict.fromkeys(missing)))


def add_to_roll(move: MoveInPlay, now: Situation[Any]) -> list[Modifier]:
    if not (fitting := list(now.fitting("roll"))):
        return []
    if "total" not in move.details:
        move.reminders += [now.reminder(boost) for boost in fitting if boost.missing]
    return [Modifier(boost.title, boost.amount) for boost in fitting if not boost.missing]


def set_off(move: MoveInPlay, now: Situation[Any], changes: str) -> None:
    """Apply the effects of the passives that wait for this moment."""
    if not (fitting := list(now.fitting(changes))):
        return
    for boost in (boost for boost in fitting if not boost.missing):
        now.set_off(move, boost)
    move.reminders += [now.reminder(boost) for boost in fitting if boost.missing]


def remind(play: Play, claimed: tuple[str, ...], reminders: Iterable[Reminder]) -> None:
    """One line for each `amend` that would bring something in. It repeats the words already `claimed`."""
    lines: dict[tuple[tuple[str, ...], str], list[str]] = {}
    for reminder in reminders:
        words, text, dice = reminder.words, reminder.text, reminder.dice
        # A sum that was typed for fewer dice is taken away, so that the new dice are asked for.
        stale = f"{dice}-total" if f"{dice}-total" in play.details else ""
        texts = lines.setdefault((words, stale), [])
        if not any(other.startswith(text) for other in texts):
            texts.append(text)
    for (words, stale), texts in lines.items():
        emptied = {stale: ""} if stale else {}
        play.hint(Hint(f"For {', '.join(texts)}", "amend", play.entry, when=(*claimed, *words), **emptied))


def circumstances(table: Table) -> list[str]:
    """Every `when=` word that some rule or held bonus waits for."""
    held = (bonus.when for pc in table.things("pc") for bonus in bonuses.held(table, pc))
    return sorted(table.game.circumstances.union(held) - {""})


def note_strange(play: Play) -> None:
    """Any `when=` word is accepted, so a slip of the finger would otherwise pass unseen."""
    if claimed := play.details.words("when"):
        known = circumstances(play)
        for word in [word for word in claimed if word not in known]:
            near = nearest(word, known)
            play.hint(f"Nothing waits for when={word}." + (f" Did you mean {near[0]}?" if near else ""))


CIRCUMSTANCE = Loose(among=lambda scope: circumstances(scope.table))
WHEN = Many(CIRCUMSTANCE, ordered=True)
