"""Giving it a try and taking a chance: building the pool, paying for it, and reading the Burden Die."""

from typing import NamedTuple

from ledger import limits
from ledger.errors import Refused
from ledger.events import Face, Modifier
from ledger.games.fantasypunk import burdens, picks, pools
from ledger.games.fantasypunk.burdens import Burden
from ledger.games.fantasypunk.readings import best_two
from ledger.games.fantasypunk.schema import TRAITS
from ledger.rules.move import MoveInPlay
from ledger.rules.play import Play
from ledger.rules.rolls import Check
from ledger.values import counted, listed

BURDEN_DIE = "Burden"
_BY_STATEMENTS = ("reconsider", "chance", "bonus", "automatic")
_HIGHEST_MISS = 5


class Source(NamedTuple):
    name: str
    dice: int = 1

    def __str__(self) -> str:
        return f"{self.dice} {self.name}"


def give_it_a_try(move: MoveInPlay) -> None:
    move.use(_BY_STATEMENTS[move.details.number("true", 1)])
    picks.resolve(move)


def take_a_chance(move: MoveInPlay) -> None:
    play, relied_on = move.play, move.details.word("with")
    player = pools.player_of(play, move.who)
    _weigh_statements(move)
    _note_if_unlearned(move)
    if relied_on:
        burdens.require_own(play, Burden(play, relied_on), move.who)
        burdens.require_whole(play, Burden(play, relied_on))
    for helper in _helpers(move):
        lend_die(play, helper, player)
    if shortcoming := move.details.word("uneven"):
        picks.suffer(play, move.who, shortcoming, "start-uneven")
    rolled = move.roll(_check(move))
    for face in rolled.values(BURDEN_DIE) if relied_on else ():
        burdens.rely(play, Burden(play, relied_on), face)
    picks.resolve(move)


def lend_die(play: Play, helper: str, helped: str) -> None:
    play.require(helper != helped, "self", f"{play.name(helper)} can't help their own roll.", "Name an ally.")
    pools.require_die(play, helper, "help with")
    pools.pass_die(play, helper, "party", "offer-help")


def _helpers(move: MoveInPlay) -> list[str]:
    return list(dict.fromkeys(move.details.words("help")))


def _weigh_statements(move: MoveInPlay) -> None:
    true, instead = move.details.number("true", 1), f"Log it with: tally use {move.who} give-it-a-try true=3"
    move.play.require(true < 3, "automatic", "With all three statements true it succeeds, with no roll.", instead)
    if not true:
        move.play.hint("No statement is true: can this be tried at all?")


def _note_if_unlearned(move: MoveInPlay) -> None:
    known = move.play.words(f"{move.who}.moves")
    if move.rule.stat and known and move.rule.id not in known:
        move.play.hint(f"{move.rule.title} isn't among {move.name}'s Remarkable Moves.")


def _sources(move: MoveInPlay) -> list[Source]:
    """Where the dice come from, with the Burden Die last."""
    play, details = move.play, move.details
    if not (approach := move.rule.stat or details.word("approach")):
        raise Refused(f"{move.rule.title} needs an Approach.", f"Add approach={listed(TRAITS, 'or')}.")
    # The GM and their characters have no sheet, so all their Traits are ordinary.
    sources = [Source(approach, play.number(f"{move.who}.{approach}") if play.kind(move.who) == "pc" else 1)]
    if details.number("true") >= 2:
        sources.append(Source("for true=2"))
    sources += [Source(bonus) for bonus in ("forward", "ongoing") if play.flag(f"{move.who}.{bonus}")][:1]
    if details.word("uneven"):
        sources.append(Source("uneven"))
    sources += (Source(f"from {play.name(helper)}") for helper in _helpers(move))
    if burden := details.word("with"):
        sources.append(Source(play.name(burden)))
    return sources


def _check(move: MoveInPlay) -> Check:
    play, sources = move.play, _sources(move)
    count, relying = _dice_thrown(move, sources), bool(move.details.word("with"))
    if "total" in move.details and (relying or (count < 2 and play.typed("total"))):
        why = "The Burden Die is read on its own" if relying else "Fewer than two dice always miss"
        raise Refused(f"{why}, so a total won't do.", "Give the faces instead.")
    if len(sources) > 1 and not move.faces:
        play.hint(f"Dice: {' + '.join(map(str, sources))}.")
    forward = f"{move.who}.forward"
    return Check(
        [Face(6)] * (count - relying) + [Face(6, BURDEN_DIE)] * relying,
        [Modifier("forward", spends=forward)] if play.flag(forward) else [],
        best_two(play, move.rule),
        # A reading can't tell an empty pool from a typed total, so `mod=` must not lift one into a hit.
        limit=None if count else (-limits.NUMBER, _HIGHEST_MISS),
    )


def _dice_thrown(move: MoveInPlay, sources: list[Source]) -> int:
    """As many as the pool holds, unless the GM rules that the faces given stand."""
    play, count, given = move.play, sum(source.dice for source in sources), len(move.faces)
    if given in (0, count) or not (play.typed("faces") or "pool" in play.terms.waived):
        return count
    play.require(
        False,
        "pool",
        f"{move.name} rolls {counted(count, 'die', 'dice')} ({' + '.join(map(str, sources))}), not {given}.",
        "One more each for true=2, with=BURDEN, uneven=SHORTCOMING and help=WHO."
        if given > count
        else "Give a face for every die, with any Burden Die last.",
    )
    return given
