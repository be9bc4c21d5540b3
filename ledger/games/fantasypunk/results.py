"""What a result leaves to choose: the move's own options, and the shortcoming of a messy hit."""

from ledger.engine import Check, MoveInPlay, Owed, Stages, StoredDebt, debts
from ledger.events import Face
from ledger.games.fantasypunk.readings import ORACLE
from ledger.games.fantasypunk.schema import TaleMove, Trait, is_chance
from ledger.games.fantasypunk.sheets import (
    Bearer,
)
from ledger.kit import picks
from ledger.model import Effect, Move, Rule, Scope, Table
from ledger.model.shapes import OPTIONS
from ledger.values import counted

# One entry's debts are tried in the order of their steps' names. This must come first: the other also reads its words.
MESSY_HIT, OPTION = "messy-hit", "option"


def follow_outcome(move: MoveInPlay) -> None:
    """`pick=` may hold an option and a shortcoming together."""
    rule = move.game.move_as(move.rule.id, TaleMove)
    if move.outcome == "miss" and "miss" not in rule.bands:
        move.play.hint("Brace yourself for a GM move, or push back.")
    if move.outcome == "messy" and is_chance(rule) and rule.shortcoming:
        taking = MoveInPlay(move.play, move.who, move.game.move("take-a-shortcoming"), {"pick": _set_aside(move)})
        taking.attempt(MESSY_HIT)


def words_for(rule: Move, scope: Scope) -> list[str]:
    """A chance's options and the shortcomings, unless those can only be meant for some other, messy, roll."""
    if scope.details.get("messy") is False and _shortcomings_owed(scope.table, scope.who):
        return list(rule.options)
    return list(dict.fromkeys([*rule.options, *scope.table.game.ids("shortcoming")]))


def take_options(move: MoveInPlay) -> None:
    owed = [debt for debt in _shortcomings_owed(move.play, move.who) if debt.entry == move.entry]
    shortcomings, what = _set_aside(move) if owed else (), move.game.move_as(move.rule.id, TaleMove).owes
    try:
        picks.take(move, picks.from_band(move, matters=True, what=what))
    except Owed as waiting:
        move.details["pick"] = (*move.details.words("pick"), *shortcomings)
        move.details["messy"] = move.outcome == "messy"
        if not move.offer().chooser:
            waiting.text = f"an {what}" if (wanted := waiting.inputs[0].picks) == 1 else counted(wanted, what)
        raise
    if shortcomings:
        debts.cancel(move.play, owed[0])
        MoveInPlay.resumed(move.play, owed[0], {"pick": shortcomings}).attempt(MESSY_HIT)


def choose_shortcoming(move: MoveInPlay) -> None:
    for shortcoming in picks.choose(move, move.game.ids("shortcoming"), what="shortcoming", text="a shortcoming"):
        suffer(move, shortcoming)


def suffer(move: MoveInPlay, shortcoming: str, cause: str = "") -> None:
    move.play.hint(move.game.rule("shortcoming", shortcoming, Rule).text)
    for bearer in Bearer.among(move.play, [move.who]):
        bearer.shortcoming.put(shortcoming, cause)


def listen_to_intuition(move: MoveInPlay, effect: Effect) -> None:
    if approach := move.details.word("approach", move.rule.stat):
        move.play.hint(f"Ask another Player {move.game.rule('trait', approach, Trait).intuition}.")


def _pay_the_latest(move: MoveInPlay) -> None:
    for debt in _shortcomings_owed(move.play, move.who)[:1]:
        debts.cancel(move.play, debt)
    if move.is_rolled:
        picks.refuse_any(move)


def _shortcomings_owed(table: Table, who: str) -> list[StoredDebt]:
    return [debt for debt in debts.debts(table, who) if debt.step == MESSY_HIT]


def _set_aside(move: MoveInPlay) -> tuple[str, ...]:
    """Take the shortcomings out of `pick=`, leaving the move's own options."""
    picked, known = move.details.words("pick"), move.game.ids("shortcoming")
    shortcomings = tuple(pick for pick in picked if pick in known and pick not in move.rule.options)
    move.details["pick"] = tuple(pick for pick in picked if pick not in shortcomings)
    return shortcomings


# By the oracle die, or by choice.
TAKE_A_SHORTCOMING = Stages(
    needs=_pay_the_latest,
    dice=lambda move: Check([Face(6)], reading=ORACLE),
    questions=lambda move: suffer(move, move.outcome) if move.is_rolled else move.attempt(MESSY_HIT),
    details={"pick": OPTIONS},
)
