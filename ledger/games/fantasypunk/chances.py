"""Giving it a try and taking a chance: building the pool, paying for it, and reading the Burden Die."""

from typing import NamedTuple

from ledger import limits
from ledger.engine import Check, MoveInPlay, Play, Stages
from ledger.errors import Refused
from ledger.events import Face, Modifier
from ledger.forms import Hint, Input
from ledger.games.fantasypunk import burdens, naming, pools, results
from ledger.games.fantasypunk.readings import best_two
from ledger.games.fantasypunk.schema import TRAITS
from ledger.games.fantasypunk.sheets import (
    Bearer,
    Burden,
)
from ledger.kit import forward
from ledger.model import Many, Number, Shape, listed_as
from ledger.values import counted, listed

BURDEN_DIE = "Burden"
_BY_STATEMENTS = ("reconsider", "chance", "bonus", "automatic")
_HIGHEST_MISS = 5

DETAILS: dict[str, Shape] = {
    "true": Number(among=(0, 1, 2, 3)),
    "with": naming.BURDEN,
    "uneven": listed_as("shortcoming"),
    "help": Many(naming.PLAYER),
    "on": Many(naming.Target()),
}
GIVE_IT_A_TRY = Stages(
    use=lambda move: move.use(_BY_STATEMENTS[move.details.number("true", 1)]), details={"true": DETAILS["true"]}
)


class Source(NamedTuple):
    name: str
    dice: int = 1

    def __str__(self) -> str:
        return f"{self.dice} {self.name}"


def gather_dice(move: MoveInPlay) -> Check:
    """Each extra die is paid for as it joins the pool."""
    play, bearer = move.play, Bearer(move.play, move.who)
    player = pools.player_of(play, move.who)
    _weigh_statements(move)
    if move.rule.stat and bearer.moves and move.rule.id not in bearer.moves:
        play.hint(f"{move.rule.title} isn't among {move.name}'s Remarkable Moves.")
    if relied_on := move.details.word("with"):
        burdens.require_own(Burden(play, relied_on), bearer)
        burdens.require_whole(Burden(play, relied_on))
    for helper in _helpers(move):
        lend_die(play, helper, player)
    if shortcoming := move.details.word("uneven"):
        results.suffer(move, shortcoming, "start-uneven")
    return _check(move, bearer)


def read_burden_die(move: MoveInPlay) -> None:
    if move.rolled and (relied_on := move.details.word("with")):
        for face in move.rolled.values(BURDEN_DIE):
            burdens.rely(Burden(move.play, relied_on), face)


def lend_die(play: Play, helper: str, helped: str) -> None:
    play.require(helper != helped, "self", f"{play.name(helper)} can't help their own roll.", "Name an ally.")
    pools.require_die(play, helper, "help with")
    pools.pass_dice(play, helper, "party", cause="offer-help")


def _helpers(move: MoveInPlay) -> list[str]:
    return list(dict.fromkeys(move.details.words("help")))


def _weigh_statements(move: MoveInPlay) -> None:
    true, instead = move.details.number("true", 1), Hint("Log it with", "use", move.who, "give-it-a-try", true=3)
    move.play.require(true < 3, "automatic", "With all three statements true it succeeds, with no roll.", instead)
    if not true:
        move.play.hint("No statement is true: can this be tried at all?")


def _sources(move: MoveInPlay, bearer: Bearer, bonus: str) -> list[Source]:
    """Where the dice come from, with the Burden Die last."""
    if not (approach := move.stat or move.details.word("approach")):
        hint = f"Add approach={listed(TRAITS, 'or')}."
        raise Refused(f"{move.rule.title} needs an Approach.", hint, wants=[Input("approach")])
    # The GM and their characters have no sheet, so all their Traits are ordinary.
    sources = [Source(approach, bearer.number_named(approach).value if bearer.exists else 1)]
    if move.details.number("true") >= 2:
        sources.append(Source("for true=2"))
    if bonus:
        sources.append(Source(bonus))
    if move.details.word("uneven"):
        sources.append(Source("uneven"))
    sources += (Source(f"from {move.play.name(helper)}") for helper in _helpers(move))
    if burden := move.details.word("with"):
        sources.append(Source(move.play.name(burden)))
    return sources


def _check(move: MoveInPlay, bearer: Bearer) -> Check:
    """However many bonuses fit, they give one die."""
    play, held = move.play, forward.fitting(move)
    own = [
        bonus
        for bonus in (bearer.forward, bearer.ongoing)
        if bonus and not (bonus.name == "forward" and move.keeps_forward)
    ]
    kinds = [*(bonus.name for bonus in own), *(bonus.kind for bonus in held)]
    sources = _sources(move, bearer, next(iter(kinds), ""))
    count, is_relying = _dice_thrown(move, sources), bool(move.details.word("with"))
    if "total" in move.details and (is_relying or (count < 2 and play.typed("total"))):
        why = "The Burden Die is read on its own" if is_relying else "Fewer than two dice always miss"
        raise Refused(f"{why}, so a total won't do.", "Give the faces instead.")
    if len(sources) > 1 and not move.faces:
        play.hint(f"Dice: {' + '.join(map(str, sources))}.")
    modifiers = [Modifier("forward", spends=bearer.forward.path)] if bearer.forward and not move.keeps_forward else []
    modifiers += (*(bonus.modifier(move.who) for bonus in held), *move.modifiers())
    dice = [Face(6)] * (count - 1) + [Face(6, BURDEN_DIE)] if is_relying else [Face(6)] * count
    # A reading can't tell an empty pool from a typed total, so `mod=` must not lift one into a hit.
    return Check(dice, modifiers, best_two(play, move.rule), limit=None if count else (-limits.NUMBER, _HIGHEST_MISS))


def _dice_thrown(move: MoveInPlay, sources: list[Source]) -> int:
    """As many as the pool holds, unless the GM rules that the faces given stand."""
    count, given = sum(source.dice for source in sources), len(move.faces)
    if given in (0, count):
        return count
    reason = f"{move.name} rolls {counted(count, 'die', 'dice')} ({' + '.join(map(str, sources))}), not {given}."
    hint = "Give a face for every die, with any Burden Die last."
    if given > count:
        hint = "One more each for true=2, with=BURDEN, uneven=SHORTCOMING and help=WHO."
    return given if move.play.objects("faces", "pool", reason, hint) else count
