"""The moves that pass dice around the table: seeking answers, help, interference and group efforts."""

from collections.abc import Callable

from ledger.entries import Intent
from ledger.errors import Refused
from ledger.events import Face, Rolled
from ledger.games.fantasypunk import burdens, picks, pools
from ledger.games.fantasypunk.burdens import Burden
from ledger.games.fantasypunk.chances import lend_die
from ledger.games.fantasypunk.readings import best_two
from ledger.games.fantasypunk.schema import is_chance
from ledger.games.fantasypunk.weighing import weigh
from ledger.rules.details import Details
from ledger.rules.move import MoveInPlay
from ledger.rules.play import Play
from ledger.rules.rolls import Check
from ledger.rules.table import Table
from ledger.values import counted


def seek_answers(move: MoveInPlay) -> None:
    play, asker, answerer = move.play, pools.player_of(move.play, move.who), move.details.word("by")
    pools.require_die(play, asker, "offer for an answer")
    move.use()
    move.choose(play.game.ids("question"), 1, least=0)
    if not answerer:
        play.hint(f"No answer, no cost. If one comes: tally amend {play.entry} by=WHO")
        return
    play.require(answerer != asker, "self", f"{move.name} can't answer their own question.", "Name another in by=.")
    pools.require_present(play, answerer)
    pools.pass_die(play, asker, answerer)


def roll_to_help(table: Table, intent: Intent) -> Callable[[Rolled], bool]:
    """A chance taken by the ally in `on=`, or by anyone if none is named."""
    ally = Details(intent.details).word("on")
    return lambda roll: is_chance(table.game.move(roll.move)) and ally in ("", roll.who)


def offer_help(move: MoveInPlay) -> None:
    play, chance, helper = move.play, move.followed, pools.player_of(move.play, move.who)
    if any(face.value is None for face in chance.rolled.faces):
        raise Refused(
            f"#{chance.number} has only a total, so its best two can't be found again.",
            f"Give its faces first: tally amend {chance.number} FACES",
        )
    helpers = (*Details(chance.intent.details).words("help"), *(earlier.who for earlier in chance.earlier))
    reason = f"{move.name} has already helped with #{chance.number}."
    play.require(move.who not in helpers, "once", reason, "Each ally adds one die to a roll.")
    lend_die(play, helper, pools.player_of(play, chance.rolled.who))
    move.adjust(faces=[Face(6, "help", move.roll(Check([Face(6)])).total)])


def get_in_the_way(move: MoveInPlay) -> None:
    pools.player_of(move.play, move.who)
    if not (target := move.details.word("on")):
        raise Refused(f"In whose way does {move.name} get?", "Add on=WHO.")
    move.play.require(target != move.who, "self", f"{move.name} can't get in their own way.", "Name another in on=.")
    pools.require_present(move.play, pools.player_of(move.play, target))
    move.use()
    move.attempt("interference")


def interfere(move: MoveInPlay) -> None:
    play, target = move.play, move.details.word("on")
    play.expect(target)
    match move.choose(tuple(move.rule.options), 1, what="option")[0]:
        case "yes":
            _pay(move, move.who, pools.player_of(play, target))
            play.hint(f"{play.name(target)} narrates.")
        case "no":
            _pay(move, target, "party")
        case _:
            if play.kind(move.who) == "pc" or move.details.word("with"):
                weigh(move, move.who, "crack", _burden_of(move, move.who))
            play.hint(f"{move.name} narrates.")


def _pay(move: MoveInPlay, payer: str, taker: str) -> None:
    """The die or a Burden, never both. The GM has no Burdens, so with no die they only narrate."""
    play, burden = move.play, _burden_of(move, payer)
    player = pools.player_of(play, payer)
    if burden or (player != "gm" and not pools.held(play, player)):
        weigh(move, payer, "heighten", burden)
    elif pools.held(play, player) and player != taker:
        pools.pass_die(play, player, taker)


def _burden_of(move: MoveInPlay, payer: str) -> str:
    """`with=` is read before it is known who pays, so a name that both Bearers carry means the payer's."""
    named = move.details.word("with")
    theirs = f"{payer}.{named.partition('.')[2]}"
    return theirs if move.play.kind(theirs) else named


def group_effort(move: MoveInPlay) -> None:
    play = move.play
    if len(play.intent.who) > 1:
        raise Refused("A group effort is one roll.", "Type it as: tally roll party group-effort FACES by=WHO,WHO")
    bearers = dict.fromkeys(move.details.words("by") or play.present())
    for bearer in bearers:
        pools.require_present(play, bearer)
    play.require(len(bearers) > 1, "group", f"A group effort takes two or more Bearers, not {len(bearers)}.")
    rolled = move.roll(Check([Face(6)] * len(bearers), reading=best_two(play, move.rule)))
    _supply(play, len(rolled.faces), [Burden(play, path) for path in move.details.words("with")])
    picks.resolve(move)


def _supply(play: Play, needed: int, donated: list[Burden]) -> None:
    """The Party Pool pays as far as it goes, and donors make up the rest. Every die leaves play."""
    shared = min(needed, pools.held(play, "party"))
    donors = [burden.bearer for burden in donated]
    play.require(
        len({*donors}) == len(donors), "once", "Each donor gives one die.", "List Burdens of different Bearers."
    )
    play.require(
        len(donors) == needed - shared,
        "supply",
        f"The effort takes {counted(needed, 'die', 'dice')} and the Party Pool has {pools.held(play, 'party')}, "
        f"so it needs {counted(needed - shared, 'donor')}, not {len(donors)}.",
        "Each donor gives a die and heightens a Burden: with=WHO.BURDEN" if needed > shared else "Leave out with=.",
    )
    play.drain("party.dice", shared)
    for burden in donated:
        burdens.require_whole(play, burden)
        pools.require_die(play, burden.bearer, "donate")
        play.drain(f"{burden.bearer}.dice", 1, "donated")
        burdens.heighten(play, burden, cause="donated")
    play.fill("party.spent", shared + len(donated))
