"""What a result leaves to choose: the move's own options, and the shortcoming of a messy hit."""

from ledger.events import Face
from ledger.games.fantasypunk.readings import ORACLE
from ledger.games.fantasypunk.schema import Trait, is_chance, tale_move
from ledger.rules.asks import Ask, Owed, debts
from ledger.rules.move import MoveInPlay
from ledger.rules.play import Play
from ledger.rules.rolls import Check
from ledger.rules.schema import Effect, Move, Rule
from ledger.rules.shapes import Scope
from ledger.rules.table import Table
from ledger.values import counted

# One entry's debts are tried in the order of their steps' names. This must come first: the other also reads its words.
MESSY_HIT, OPTION = "messy-hit", "option"


def resolve(move: MoveInPlay) -> None:
    """Apply the bands, then take or owe each pick. `pick=` may hold an option and a shortcoming together."""
    play, rule = move.play, tale_move(move.rule)
    for band in move.bands():
        if band.text:
            play.hint(band.text)
        move.apply(band.effects)
    if move.outcome == "miss" and "miss" not in rule.bands:
        play.hint("Brace yourself for a GM move, or push back.")
    if move.outcome == "messy" and is_chance(rule) and rule.shortcoming:
        taking = MoveInPlay(play, move.who, play.game.move("take-a-shortcoming"), {"pick": _set_aside(move)})
        taking.attempt(MESSY_HIT)
    move.attempt(OPTION)


def words_for(rule: Move, scope: Scope) -> list[str]:
    """A chance's options and the shortcomings, unless those can only be meant for some other, messy, roll."""
    if scope.details.get("messy") is False and _shortcomings_owed(scope.table, scope.who):
        return list(rule.options)
    return list(dict.fromkeys([*rule.options, *scope.table.game.ids("shortcoming")]))


def take_options(move: MoveInPlay) -> None:
    play = move.play
    owed = [ask for ask in _shortcomings_owed(play, move.who) if ask.entry == move.entry]
    shortcomings = _set_aside(move) if owed else ()
    try:
        move.take(move.band_picks())
    except Owed as waiting:
        move.details["pick"] = (*move.details.words("pick"), *shortcomings)
        move.details["messy"] = move.outcome == "messy"
        waiting.what = tale_move(move.rule).owes
        if not move.offer().chooser:
            waiting.text = f"an {waiting.what}" if waiting.wanted == 1 else counted(waiting.wanted, waiting.what)
        raise
    if shortcomings:
        play.keep(owed[0].path, None)
        MoveInPlay.resumed(play, owed[0], {"pick": shortcomings}).attempt(MESSY_HIT)


def choose_shortcoming(move: MoveInPlay) -> None:
    try:
        chosen = move.choose(move.play.game.ids("shortcoming"), 1, what="shortcoming")
    except Owed as waiting:
        waiting.text = "a shortcoming"
        raise
    for shortcoming in chosen:
        suffer(move.play, move.who, shortcoming)


def take_a_shortcoming(move: MoveInPlay) -> None:
    """By the oracle die or by choice. It pays the latest that is owed, if any is."""
    play = move.play
    for ask in _shortcomings_owed(play, move.who)[:1]:
        play.keep(ask.path, None)
    if play.intent.verb == "roll":
        move.choose((), 0)
        suffer(play, move.who, move.roll(Check([Face(6)], reading=ORACLE)).outcome)
    else:
        move.use()
        move.attempt(MESSY_HIT)


def suffer(play: Play, who: str, shortcoming: str, cause: str = "") -> None:
    play.hint(play.game.rule("shortcoming", shortcoming, Rule).text)
    if play.kind(who) == "pc":
        play.put(f"{who}.shortcoming", shortcoming, cause)


def listen_to_intuition(move: MoveInPlay, effect: Effect) -> None:
    if approach := move.details.word("approach", move.rule.stat):
        move.play.hint(f"Ask another Player {move.play.game.rule('trait', approach, Trait).intuition}.")


def _shortcomings_owed(table: Table, who: str) -> list[Ask]:
    return [ask for ask in debts(table, who) if ask.step == MESSY_HIT]


def _set_aside(move: MoveInPlay) -> tuple[str, ...]:
    """Take the shortcomings out of `pick=`, leaving the move's own options."""
    picks, known = move.details.words("pick"), move.play.game.ids("shortcoming")
    shortcomings = tuple(pick for pick in picks if pick in known and pick not in move.rule.options)
    move.details["pick"] = tuple(pick for pick in picks if pick not in shortcomings)
    return shortcomings
