"""A move being made. It has two halves: the roll, and steps that resolve it now or when their answer comes."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence

from msgspec import json, structs

from ledger.errors import Refused
from ledger.events import Adjusted, Face, Modifier, Overruled, Picked, Rolled, Used
from ledger.rules import rolls
from ledger.rules.asks import Ask, Owed
from ledger.rules.details import Details
from ledger.rules.play import Followed, Play
from ledger.rules.rolls import Check, NoFaces, Thrown
from ledger.rules.schema import Band, Effect, Move
from ledger.values import Value, counted, listed


class MoveInPlay:
    def __init__(
        self, play: Play, who: str, rule: Move, details: Mapping[str, Value], faces: Sequence[int] = ()
    ) -> None:
        self.play, self.who, self.rule = play, who, rule
        self.details = Details(details)
        self.faces = tuple(faces)
        self.entry = play.entry
        self.outcome, self.total = "", 0
        self.rolled_by_tally = False
        self.picks: tuple[str, ...] = ()
        self.rolled: Rolled | None = None  # only in the entry that rolled: a later step has `outcome` and `total`

    @classmethod
    def resumed(cls, play: Play, ask: Ask, answer: Mapping[str, Value]) -> MoveInPlay:
        picks = Details(ask.details).words("pick") + Details(answer).words("pick")
        details = {**ask.details, **answer, **({"pick": picks} if picks else {})}
        return cls(play, ask.who, play.game.move(ask.move), details)._with_result_of(ask)

    @property
    def name(self) -> str:
        return self.play.name(self.who)

    @property
    def targets(self) -> tuple[str, ...]:
        return self.details.words("on")

    @property
    def followed(self) -> Followed:
        """For a follow-up: the roll that `Game.follows` picked out."""
        if self.play.terms.followed is None:
            raise Refused(f"{self.rule.title} follows a roll, and there is none.")
        return self.play.terms.followed

    def roll(self, check: Check, under: str = "") -> Rolled:
        """The move's own roll, with `mod=` added. Work from the result alone: decided again, it is the recorded one.

        `under` names an earlier result in this entry that the modifiers rest on. If that changes, so do they.
        """
        if mod := self.details.number("mod"):
            check = structs.replace(check, modifiers=(*check.modifiers, Modifier("mod", mod)))
        total = self.details.number("total") if "total" in self.details else None
        rolled = self.rolled = rolls.make(
            self.play, self.who, self.rule.id, check, Thrown(self.faces, total), under=under
        )
        self.outcome, self.total, self.rolled_by_tally = rolled.outcome, rolled.total, not rolled.physical
        return rolled

    def throw(self, purpose: str, check: Check) -> Rolled:
        """Further dice, typed as `PURPOSE=FACES` or `PURPOSE-total=N`. Inside a step they are owed if not given."""
        total = self.details.number(f"{purpose}-total") if f"{purpose}-total" in self.details else None
        thrown = Thrown(self.details.numbers(purpose), total, purpose, self.rolled_by_tally)
        under = " ".join((self.outcome, *sorted(self.picks))).strip()
        try:
            return rolls.make(self.play, self.who, self.rule.id, check, thrown, purpose, under)
        except NoFaces:
            self.details.pop(purpose, None)
            example = f"{purpose}={','.join('N' * len(check.dice))}"
            raise Owed(purpose, f"{purpose}: {rolls.describe(check.dice)}", example) from None

    def use(self, outcome: str = "") -> None:
        """Record the move as made without dice."""
        self.outcome = outcome
        self.play.emit(Used(self.who, self.rule.id, outcome))

    def adjust(self, modifiers: Iterable[Modifier] = (), faces: Iterable[Face] = (), replaces: bool = False) -> None:
        """For a follow-up: change the roll it follows, whose results are then worked out again."""
        number, _, rolled, _ = self.followed
        self.play.emit(Adjusted(self.who, number, rolled.who, rolled.purpose, tuple(modifiers), tuple(faces), replaces))

    def bands(self) -> Sequence[Band]:
        return self.play.game.result(self.rule, self.outcome).bands

    def offer(self) -> Band:
        return self.play.game.result(self.rule, self.outcome).offer

    def apply(self, effects: Iterable[Effect]) -> None:
        for effect in effects:
            self.play.game.effects[effect.do](self, effect)

    def choose(
        self,
        options: Sequence[str],
        count: int,
        *,
        least: int | None = None,
        repeatable: Collection[str] = (),
        optional: bool = False,
        what: str = "pick",
        chooser: str = "",
    ) -> tuple[str, ...]:
        """The picks in `pick=`. Too few are owed, so call it inside a step. Decided again, stale picks are dropped."""
        picks: list[str] = []
        for pick in self.details.words("pick"):
            if pick not in options or not count:
                check, reason = "option", f"{self._result()} doesn't offer {pick}."
            elif pick in picks and pick not in repeatable:
                check, reason = "repeat", f"{pick} can be picked only once."
            elif len(picks) >= count:
                check, reason = (
                    "picks",
                    f"{self._result()} gives {counted(count, 'pick')}, not {len(self.details.words('pick'))}.",
                )
            else:
                picks.append(pick)
                continue
            if self.play.typed("pick") or check in self.play.terms.waived:
                hint = f"Pick {count} of {listed(options)}." if count else "Leave out the pick."
                self.play.require(False, check, reason, hint)
                picks.append(pick)
        least = count if least is None else least
        if len(picks) < (least if repeatable else min(least, len(options))):
            self.details["pick"] = tuple(picks)
            left = [option for option in options if option not in picks or option in repeatable]
            text = f"{f'{chooser} picks' if chooser else 'pick'} {least - len(picks)}{' more' if picks else ''}"
            raise Owed(what, text, options=left, wanted=least - len(picks), optional=optional)
        self.picks = tuple(picks)
        if picks:
            self.play.emit(Picked(self.who, self.rule.id, self.picks))
        return self.picks

    def band_picks(self, optional: bool = False, repeatable: Collection[str] = ()) -> tuple[str, ...]:
        """The picks that the band offers, as the rule's data has it."""
        band = self.offer()
        if band.every:
            self.picks = band.options
            return self.picks
        repeatable = [*repeatable, *(name for name, option in self.rule.options.items() if option.repeatable)]
        return self.choose(band.options, band.picks, repeatable=repeatable, optional=optional, chooser=band.chooser)

    def take(self, picks: Iterable[str]) -> None:
        """Pay for these options and apply them."""
        for pick in picks:
            if option := self.rule.options.get(pick):
                self.apply((*option.costs, *option.effects))

    def need(self, key: str, text: str, example: str = "") -> None:
        """Inside a step: wait for a detail."""
        if key not in self.details:
            raise Owed(key, text, example or f"{key}={key.upper()}")

    def attempt(self, step: str) -> bool:
        """Run one of the game's steps. If it is owed something, none of it happens until `pick` brings the answer."""
        play, events, hints = self.play, len(self.play.events), len(self.play.hints)
        try:
            play.game.steps[step](self)
        except Owed as owed:
            # The answer so far is kept, so a ruling that allowed it must be too.
            rulings = [event for event in play.events[events:] if isinstance(event, Overruled)]
            play.take_back(events)
            play.events += rulings
            del play.hints[hints:]
            ask = Ask(
                self.who,
                self.entry,
                step,
                self.rule.id,
                owed.what,
                owed.optional,
                self.outcome,
                self.total,
                self.rolled_by_tally,
                dict(self.details),
            )
            play.keep(ask.path, json.encode(ask).decode())
            return False
        return True

    def passed_to(self, who: str, details: Mapping[str, Value] | None = None) -> MoveInPlay:
        """The same move and result, for a step that is someone else's to answer or that starts with other details."""
        return MoveInPlay(self.play, who, self.rule, details or {})._with_result_of(self)

    def _with_result_of(self, made: MoveInPlay | Ask) -> MoveInPlay:
        self.entry, self.outcome, self.total = made.entry, made.outcome, made.total
        self.rolled_by_tally = made.rolled_by_tally
        return self

    def _result(self) -> str:
        return f"{self.rule.title} on {self.total} ({self.outcome})" if self.outcome and self.total else self.rule.title
