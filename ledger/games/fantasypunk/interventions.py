"""The moves that pass dice around the table: seeking answers, help, interference and group efforts."""

from collections.abc import Callable

from ledger.engine import Check, MoveInPlay, Stages
from ledger.entries import Intent
from ledger.errors import Refused
from ledger.events import Face, Rolled
from ledger.forms import DICE, Hint, Input
from ledger.games.fantasypunk import burdens, chances, naming, pools, weighing
from ledger.games.fantasypunk.readings import best_two
from ledger.games.fantasypunk.schema import is_chance
from ledger.games.fantasypunk.sheets import (
    Bearer,
    Burden,
    Party,
)
from ledger.kit import picks
from ledger.model import Details, Many, Number, Table, Thing
from ledger.model.shapes import ENTRY, OPTIONS
from ledger.values import counted


def _offer_a_die(move: MoveInPlay) -> None:
    pools.require_die(move.play, pools.player_of(move.play, move.who), "offer for an answer")


def _pay_for_the_answer(move: MoveInPlay) -> None:
    play, asker, answerer = move.play, pools.player_of(move.play, move.who), move.details.word("by")
    picks.choose(move, play.game.ids("question"), least=0)
    if not answerer:
        play.hint(Hint("No answer, no cost. If one comes", "amend", play.entry, Input("by", blank="WHO")))
        return
    play.require(answerer != asker, "self", f"{move.name} can't answer their own question.", "Name another in by=.")
    pools.require_present(play, answerer)
    pools.pass_dice(play, asker, answerer)


def roll_to_help(table: Table, intent: Intent) -> Callable[[Rolled], bool]:
    """A chance taken by the ally in `on=`, or by anyone if none is named."""
    ally = Details(intent.details).word("on")
    return lambda roll: is_chance(table.game.move(roll.move)) and ally in ("", roll.who)


def _lend_a_die(move: MoveInPlay) -> Check:
    play, chance, helper = move.play, move.followed, pools.player_of(move.play, move.who)
    if any(face.value is None for face in chance.rolled.faces):
        hint = Hint("Give its faces first", "amend", chance.number, DICE)
        raise Refused(f"#{chance.number} has only a total, so its best two can't be found again.", hint)
    helpers = (*Details(chance.intent.details).words("help"), *(earlier.who for earlier in chance.earlier))
    reason = f"{move.name} has already helped with #{chance.number}."
    play.require(move.who not in helpers, "once", reason, "Each ally adds one die to a roll.")
    chances.lend_die(play, helper, pools.player_of(play, chance.rolled.who))
    return Check([Face(6)])


def _require_someone_to_block(move: MoveInPlay) -> None:
    pools.player_of(move.play, move.who)
    if not (target := move.details.word("on")):
        raise Refused(f"In whose way does {move.name} get?", "Add on=WHO.", wants=[Input("on")])
    move.play.require(target != move.who, "self", f"{move.name} can't get in their own way.", "Name another in on=.")
    pools.require_present(move.play, pools.player_of(move.play, target))


def interfere(move: MoveInPlay) -> None:
    play, target = move.play, move.details.word("on")
    play.expect(target)
    match picks.choose(move, tuple(move.rule.options), what="option")[0]:
        case "yes":
            _pay(move, move.who, pools.player_of(play, target))
            play.hint(f"{play.name(target)} narrates.")
        case "no":
            _pay(move, target, "party")
        case _:
            if play.kind(move.who) == "pc" or move.details.word("with"):
                weighing.weigh(move, move.who, "crack", _burden_of(move, move.who))
            play.hint(f"{move.name} narrates.")


def _pay(move: MoveInPlay, payer: str, taker: str) -> None:
    """The die or a Burden, never both. The GM has no Burdens, so with no die they only narrate."""
    play, burden = move.play, _burden_of(move, payer)
    player = pools.player_of(play, payer)
    if burden or (player != "gm" and not pools.held(play, player)):
        weighing.weigh(move, payer, "heighten", burden)
    elif pools.held(play, player) and player != taker:
        pools.pass_dice(play, player, taker)


def _burden_of(move: MoveInPlay, payer: str) -> str:
    """`with=` is read before it is known who pays, so a name that both Bearers carry means the payer's."""
    named = Burden(move.play, move.details.word("with"))
    theirs = (burden.path for burden in Bearer(move.play, payer).load if burden.handle == named.handle)
    return next(theirs, named.path) if move.details.word("with") else ""


def _join_in(move: MoveInPlay) -> Check:
    play = move.play
    if len(play.intent.who) > 1:
        hint = Hint("Type it as", "roll", "party", "group-effort", DICE, Input("by", blank="WHO,WHO"))
        raise Refused("A group effort is one roll.", hint)
    bearers = dict.fromkeys(move.details.words("by") or play.present())
    for bearer in bearers:
        pools.require_present(play, bearer)
    play.require(len(bearers) > 1, "group", f"A group effort takes two or more Bearers, not {len(bearers)}.")
    return Check([Face(6)] * len(bearers), reading=best_two(play, move.rule))


def _supply(move: MoveInPlay) -> None:
    """The Party Pool pays as far as it goes, and donors make up the rest. Every die leaves play."""
    play, party, needed = move.play, Party(move.play), len(move.rolled.faces) if move.rolled else 0
    donated, shared = [Burden(play, path) for path in move.details.words("with")], min(needed, party.dice.value)
    is_one_each = len({burden.owner for burden in donated}) == len(donated)
    play.require(is_one_each, "once", "Each donor gives one die.", "List Burdens of different Bearers.")
    play.require(
        len(donated) == needed - shared,
        "supply",
        f"The effort takes {counted(needed, 'die', 'dice')} and the Party Pool has {party.dice.value}, "
        f"so it needs {counted(needed - shared, 'donor')}, not {len(donated)}.",
        "Each donor gives a die and heightens a Burden: with=WHO.BURDEN" if needed > shared else "Leave out with=.",
        wants=[Input("with", _whole_burdens(play), picks=needed - shared)] if 0 < needed - shared <= 2 else [],
    )
    party.dice.drain(shared)
    for burden in donated:
        burdens.require_whole(burden)
        pools.require_die(play, burden.owner, "donate")
        burden.bearer.dice.drain(1, "donated")
        burden.weight.fill(1, "donated")
    party.spent.fill(shared + len(donated))


def _whole_burdens(table: Table) -> dict[str, str]:
    return {each.path: each.title for bearer in Bearer.present(table) for each in bearer.load if not each.cracked}


IRREGULAR = {
    "seek-answers": Stages(
        needs=_offer_a_die, questions=_pay_for_the_answer, details={"pick": OPTIONS, "by": naming.PLAYER}
    ),
    "offer-help": Stages(
        dice=_lend_a_die,
        fallen=lambda move: move.adjust(faces=[Face(6, "help", move.total)]),
        details={"on": naming.CHARACTER, "after": ENTRY},
    ),
    "get-in-the-way": Stages(
        needs=_require_someone_to_block,
        questions=lambda move: move.attempt("interference"),
        details={"on": naming.CHARACTER, "pick": OPTIONS, "with": naming.BURDEN},
    ),
    "group-effort": Stages(
        dice=_join_in,
        fallen=_supply,
        details={"by": Many(Thing("pc")), "with": Many(naming.BURDEN), "mod": Number(), "total": Number()},
    ),
}
