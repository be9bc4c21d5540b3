"""Having a say: the kit's proposal, with a die staked by everyone who backs it."""

from ledger.engine import Check, MoveInPlay, Play, rolls
from ledger.errors import Refused
from ledger.events import Answered, Face
from ledger.forms import DICE, Hint, Input
from ledger.games.fantasypunk import pools
from ledger.games.fantasypunk.readings import ANY_SIX
from ledger.games.fantasypunk.sheets import (
    Holder,
    StakedProposal,
)
from ledger.kit import picks, proposals
from ledger.model import Table
from ledger.values import counted, listed

HAVE_A_SAY = "have-a-say"


def silent(table: Table) -> list[str]:
    """The Players who have yet to answer."""
    return [player for player in pools.players(table) if player not in StakedProposal(table).spoken]


def next_step(table: Table) -> str:
    proposal = StakedProposal(table)
    if waiting := silent(table):
        return f"Waiting for {listed(map(table.name, waiting))} to agree or decline."
    if not proposal.declined:
        return Hint("All agree", "settle")
    if not proposal.alternatives:
        alternative = Input("text", blank="ALTERNATIVE", bare=True)
        return Hint("It needs an Alternative", "decline", proposal.declined.value[0], alternative)
    return Hint(f"Roll {counted(proposal.dice.value, 'die', 'dice')} for a 6", "settle", DICE)


def propose(play: Play, who: str) -> None:
    _expect_player(play, who)
    proposals.propose(play, who)
    StakedProposal(play).alternatives.reset()
    StakedProposal(play).chosen.reset()
    pools.require_die(play, who, "stake on a Proposal")
    _stake(play, who)
    play.hint(next_step(play))


def answer(play: Play, who: str, agrees: bool) -> None:
    proposal = StakedProposal(play)
    proposals.expect_open(play)
    _expect_player(play, who)
    if who == proposal.by.value:
        if agrees:
            raise Refused(f"The Proposal is {play.name(who)}'s own, so their die is on it already.", next_step(play))
        play.emit(Answered(who, agrees))
        withdraw(play)
        return
    offers = not agrees and play.intent.what == "alternative"
    _require_turn(play, who, offers)
    proposals.answer(play, who, agrees)
    (proposal.alternatives.include if offers else proposal.alternatives.exclude)(who)
    if who in proposal.staked:
        if not agrees:
            _unstake(play, who)
    elif agrees and pools.held(play, who):
        _stake(play, who)
    if who == play.intent.who[-1]:
        play.hint(next_step(play))


def withdraw(play: Play) -> None:
    """Every die goes back to its owner."""
    if (proposal := StakedProposal(play)).is_open:
        for who in proposal.staked.value:
            _unstake(play, who)
        proposals.close(play, "withdrawn")


def settle(play: Play) -> None:
    proposal, waiting = StakedProposal(play), silent(play)
    proposals.expect_open(play)
    reason = f"{listed(map(play.name, waiting))} {'has' if len(waiting) == 1 else 'have'} yet to answer."
    play.require(not waiting, "unanswered", reason, Hint("If the rest agree", "agree", "all"))
    if not proposal.declined and play.intent.faces and not rolls.recorded(play, proposal.by.value):
        raise Refused("Nobody declined, so there is no roll.", Hint("Just type", "settle"))
    outcome = _contest(proposal) if proposal.declined else "accepted"
    pools.pass_dice(play, "proposal", "party", proposal.dice.value)
    proposal.staked.reset()
    proposals.close(play, outcome, proposal.chosen.value)


def choose_alternative(move: MoveInPlay) -> None:
    proposal, offered = StakedProposal(move.play), move.details.words("alternatives")
    least, text = int(len(offered) > 1), "whose Alternative it is"
    chosen = picks.choose(move, offered, least=least, what="alternative", text=text, blank="WHO") or offered
    # A newer Proposal may have been made while this pick was owed.
    if chosen and proposal.entry.value == move.details.number("proposal"):
        proposal.chosen.put(chosen[0])


def _contest(proposal: StakedProposal) -> str:
    play, proposer, offered = proposal.play, proposal.by.value, proposal.alternatives.value
    play.expect(proposer)
    play.require(offered, "no-alternative", "Nobody who declined has offered an Alternative.", next_step(play))
    details = {**play.details, "alternatives": offered, "proposal": proposal.entry.value}
    move = MoveInPlay(play, proposer, play.game.move(HAVE_A_SAY), details, play.intent.faces)
    if move.roll(Check([Face(6)] * proposal.dice.value, reading=ANY_SIX)).outcome == "alternative":
        move.attempt("alternative")
    return move.outcome


def _expect_player(play: Play, who: str) -> None:
    if pools.player_of(play, who) != who:
        raise Refused(f"{play.name(who)} is a GM character, and only Players have a say.", "Name gm instead.")


def _require_turn(play: Play, who: str, offers: bool) -> None:
    """Each Player answers once, but one who declined without an Alternative may still offer it."""
    if pools.require_present(play, who):
        proposal, hint = StakedProposal(play), "To change the answer, undo or revert it first."
        adds = offers and who in proposal.declined and who not in proposal.alternatives
        play.require(adds or who in silent(play), f"once:{who}", f"{play.name(who)} has already answered.", hint)


def _stake(play: Play, who: str) -> None:
    pools.pass_dice(play, who, "proposal")
    StakedProposal(play).staked.include(who)


def _unstake(play: Play, who: str) -> None:
    proposal = StakedProposal(play)
    proposal.dice.drain(1, "returned")
    Holder(play, who if play.kind(who) in ("pc", "gm") else "party").dice.fill(1, "returned")
    proposal.staked.exclude(who)
