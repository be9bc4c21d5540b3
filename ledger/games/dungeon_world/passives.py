"""The one mechanism behind every passive move: which of someone's apply now, and which wait for a `when=` word."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec import Struct

from ledger.games.dungeon_world.characters import Character
from ledger.games.dungeon_world.schema import Changes, GameMove, Passive, move_in
from ledger.rules.move import MoveInPlay
from ledger.rules.play import Play

_EXCEPTIONAL = 12


class Reminder(NamedTuple):
    """A bonus that would count if these words were added to `when=`. `dice` is the roll that it adds dice to."""

    words: tuple[str, ...]
    text: str
    dice: str = ""


class Boost(NamedTuple):
    """A passive that fits the situation, but for any `missing` words."""

    source: GameMove
    passive: Passive
    amount: int
    missing: tuple[str, ...]

    @property
    def title(self) -> str:
        return self.source.title

    @property
    def reminder(self) -> Reminder:
        passive = self.passive
        size = f"+{passive.dice}" if passive.dice else f"{self.amount:+}" if self.amount else passive.stat.upper()
        unit = "" if passive.changes in ("roll", "interference", "stat") else f" {passive.changes}"
        text = f"{self.title} ({size}{unit})" if size else self.title
        return Reminder(self.missing, text, passive.changes if passive.dice else "")


class Situation(Struct, frozen=True):
    """What a passive's conditions are tested against. A character alone is the situation of their sheet."""

    owner: Character
    move: str = ""
    words: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    targets: tuple[str, ...] = ()
    picks: tuple[str, ...] = ()
    outcome: str = ""
    total: int = 0

    def boosts(self, changes: Changes) -> list[Boost]:
        """By move id from A to Z, which is the order their dice are typed in."""
        return [boost for boost in self._fitting(changes) if not boost.missing]

    def amount(self, changes: Changes) -> int:
        return sum(boost.amount for boost in self.boosts(changes))

    def parts(self, changes: Changes) -> list[tuple[str, int]]:
        return [(boost.title, boost.amount) for boost in self.boosts(changes)]

    def reminders(self, *changes: Changes) -> list[Reminder]:
        return [boost.reminder for boost in self._fitting(*changes) if boost.missing]

    def reaches(self, passive: Passive, target: str) -> bool:
        sworn = self.owner.word("sworn")
        match passive.target:
            case "sworn":
                return target == sworn
            case "unsworn":
                return bool(sworn) and target != sworn
            case "ally":
                return target != self.owner.who
        return True

    def _fitting(self, *changes: Changes) -> Iterator[Boost]:
        for source in self.owner.moves.values():
            for passive in source.passive:
                if passive.changes in changes and self._holds(passive):
                    amount = passive.amount + self._lent(passive.companion)
                    if amount or not passive.companion:
                        yield Boost(source, passive, amount, self._missing(source, passive))

    def _lent(self, stat: str) -> int:
        companion = self.owner.companion if stat else ""
        return self.owner.table.number(f"{companion}.{stat}") if companion else 0

    def _holds(self, passive: Passive) -> bool:
        # Healing with nobody named is taken to be an ally's; a blow with nobody named could be anyone's.
        targets = self.targets or (("",) if passive.target in ("", "ally") else ())
        return (
            (not passive.moves or self.move in passive.moves)
            and self.move not in passive.unless
            and (not passive.weapon or any(tag in self.tags for tag in passive.weapon))
            and (not passive.during or self.owner.table.flag(f"{self.owner.who}.{passive.during}"))
            and (not passive.pick or passive.pick in self.picks)
            and self._in_band(passive.band)
            and any(self.reaches(passive, target) for target in targets)
        )

    def _in_band(self, band: str) -> bool:
        if band == "12+":
            return self.total >= _EXCEPTIONAL
        return band in ("", self.outcome) or (band == "hit" and self.outcome in ("strong", "weak"))

    def _missing(self, source: GameMove, passive: Passive) -> tuple[str, ...]:
        wanted = [passive.when] if passive.when else []
        if is_trick(self.owner, source.id):
            wanted.append(("companion",))
        return tuple(dict.fromkeys(words[0] for words in wanted if not any(word in self.words for word in words)))


def is_trick(owner: Character, move_id: str) -> bool:
    """Whether a move came by Special Trick, and so works only with the companion."""
    trick = owner.word("trick")
    return bool(trick) and move_id in (trick, *move_in(owner.table.game, trick).grants)


def rule_of(move: MoveInPlay) -> GameMove:
    return move_in(move.play.game, move.rule.id)


def situation(move: MoveInPlay) -> Situation:
    rule, item = rule_of(move), move.details.word("with")
    return Situation(
        Character(move.play, move.who),
        rule.id,
        (*move.details.words("when"), *rule.implies),
        move.play.words(f"{item}.tags") if item else (),
        move.targets,
        move.details.words("pick"),
        move.outcome,
        move.total,
    )


def trigger(move: MoveInPlay, changes: Changes) -> None:
    """Set off the passives that wait for this moment."""
    for boost in situation(move).boosts(changes):
        _set_off(move, boost.source, boost.passive)


def _set_off(move: MoveInPlay, source: GameMove, passive: Passive) -> None:
    play = move.play
    if passive.text:
        play.remark(f"{source.title}: {passive.text}")
    if any(effect.to == "ally" for effect in passive.effects) and not move.details.words("ally"):
        play.hint(f"{source.title} needs an ally: tally amend {play.entry} ally=ALLY")
    with play.because(source.id):
        move.apply(passive.effects)


def remind(play: Play, claimed: tuple[str, ...], reminders: Iterable[Reminder]) -> None:
    """One line for each `amend` that would bring something in. It repeats the words already `claimed`."""
    lines: dict[str, list[str]] = {}
    for words, text, dice in reminders:
        # A sum that was typed for fewer dice is taken away, so that the new dice are asked for.
        stale = f" {dice}-total=" if f"{dice}-total" in play.details else ""
        texts = lines.setdefault(f"when={','.join((*claimed, *words))}{stale}", [])
        if not any(other.startswith(text) for other in texts):
            texts.append(text)
    for details, texts in lines.items():
        play.hint(f"For {', '.join(texts)}: tally amend {play.entry} {details}")
