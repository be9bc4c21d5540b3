"""One run of the story, going forward from some place in it. A correction compares two: the old and the new."""

from collections.abc import Iterable
from typing import Literal

from msgspec import structs

from ledger.actions.decide import decide
from ledger.engine.play import Followed, Play, Terms
from ledger.entries import Intent, Version
from ledger.events import Adjusted, Overruled, Rolled
from ledger.history.rulebooks import Rulebooks
from ledger.kit.game import Game
from ledger.state import State, apply

Adjustments = dict[int, tuple[tuple[int, Adjusted], ...]]
"""For each roll's entry: the follow-ups that change it, by their entries."""


def adjustments_in(versions: Iterable[Version]) -> Adjustments:
    found: Adjustments = {}
    for version in versions:
        if version.intent.follows and not version.reverted:
            for change in version.each(Adjusted):
                found[change.roll] = (*found.get(change.roll, ()), (version.number, change))
    return found


def rolls_of(version: Version) -> tuple[Rolled, ...]:
    return (*version.each(Rolled), *version.dormant)


def version_from(play: Play, prose: int = 0) -> Version:
    """A check stays waived even when it passes, so that no later correction raises it again."""
    terms, checks = play.terms, [event.check for event in play.events if isinstance(event, Overruled)]
    waived = tuple(dict.fromkeys((*terms.waived, *checks))) if terms.waived or checks else ()
    return Version(terms.number, play.intent, tuple(play.events), waived, terms.recorded and _dormant(play), prose)


def _dormant(play: Play) -> tuple[Rolled, ...]:
    made = {(event.who, event.purpose) for event in play.events if isinstance(event, Rolled)}
    dormant = tuple(roll for roll in play.terms.recorded if (roll.who, roll.purpose) not in made)
    return tuple(map(faces_only, dormant)) if play.terms.stands == "faces" else dormant


def faces_only(roll: Rolled) -> Rolled:
    """For a roll that was made for what its entry said before: if it is needed again, the rest is worked out anew."""
    return structs.replace(roll, under="~amended")


class Line:
    def __init__(self, rulebooks: Rulebooks, state: State, adjustments: Adjustments) -> None:
        self.rulebooks, self.state, self.adjustments = rulebooks, state.copy(), adjustments
        self.reworded: set[int] = set()  # rolls whose details were amended, so their late dice are worked out again
        self._passed: dict[int, Version] = {}

    def advance(self, version: Version) -> None:
        if not version.reverted:
            apply(self.state, version.events)
            self._passed[version.number] = version

    def decide(self, intent: Intent, terms: Terms) -> Play:
        adjustments = self.adjustments.get(terms.number, ())
        terms = structs.replace(terms, adjustments=adjustments, followed=self._followed(intent, terms.number))
        return decide(self.rulebooks.game(self.state), self.state, intent, terms)

    def decide_again(self, version: Version, force: bool = False) -> Play:
        answers_anew = version.intent.verb == "pick" and version.intent.follows in self.reworded
        stands: Literal["faces", "rolls"] = "faces" if answers_anew else "rolls"
        terms = Terms(version.number, None, force, version.waived, rolls_of(version), stands, prose=version.prose)
        return self.decide(version.intent, terms)

    def _followed(self, intent: Intent, number: int) -> Followed | None:
        if not (roll := self._passed.get(intent.changes_roll)):
            return None
        table = self.rulebooks.table(self.state)
        if not (is_the_roll := Game.of(table).follows(table, intent)):
            return None
        if not (fitting := [*filter(is_the_roll, roll.each(Rolled))]):
            return None
        earlier = (
            change
            for entry, change in self.adjustments.get(roll.number, ())
            if entry in self._passed and entry != number
        )
        return Followed(roll.number, roll.intent, fitting[-1], tuple(earlier))
