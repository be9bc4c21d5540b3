"""Having a say: the core's proposal, with a die staked by everyone who backs it."""

from ledger.errors import Refused
from ledger.events import Answered, Face
from ledger.games.fantasypunk import pools
from ledger.games.fantasypunk.readings import ANY_SIX
from ledger.rules import proposals, rolls
from ledger.rules.asks import Owed
from ledger.rules.fields import Field, Kind
from ledger.rules.move import MoveInPlay
from ledger.rules.play import Play
from ledger.rules.shapes import Many, Word
from ledger.rules.table import Table
from ledger.values import counted, listed

HAVE_A_SAY = "have-a-say"
PROPOSAL = Kind(
    "proposal",
    (
        Field("dice", group="Proposal", pool=True, fixed=True),
        Field("staked", Many(Word()), fixed=True, quiet=True),
        Field("alternatives", Many(Word()), group="Proposal", fixed=True, quiet=True),
        Field("chosen", Word(), group="Proposal", fixed=True, quiet=True),
    ),
)


def is_open(table: Table) -> bool:
    return table.word("proposal.outcome") == "open"


def silent(table: Table) -> list[str]:
    """The Players who have yet to answer."""
    spoken = (table.word("proposal.by"), *table.words("proposal.agreed"), *table.words("proposal.declined"))
    return [player for player in pools.players(table) if player not in spoken]


def next_step(table: Table) -> str:
    if waiting := silent(table):
        return f"Waiting for {listed(map(table.name, waiting))} to agree or decline."
    if not (declined := table.words("proposal.declined")):
        return "All agree: tally settle"
    if not table.words("proposal.alternatives"):
        return f'It needs an Alternative: tally decline {declined[0]} "ALTERNATIVE"'
    return f"Roll {counted(pools.held(table, 'proposal'), 'die', 'dice')} for a 6: tally settle FACES"


def propose(play: Play, who: str) -> None:
    _expect_player(play, who)
    proposals.propose(play, who)
    play.put("proposal.alternatives", None)
    play.put("proposal.chosen", None)
    pools.require_die(play, who, "stake on a Proposal")
    _stake(play, who)
    play.hint(next_step(play))


def answer(play: Play, who: str, agrees: bool) -> None:
    proposals.expect_open(play)
    _expect_player(play, who)
    if who == play.word("proposal.by"):
        if agrees:
            raise Refused(f"The Proposal is {play.name(who)}'s own, so their die is on it already.", next_step(play))
        play.emit(Answered(who, agrees))
        withdraw(play)
        return
    offers = not agrees and play.intent.what == "alternative"
    _require_turn(play, who, offers)
    proposals.answer(play, who, agrees)
    (play.include if offers else play.exclude)("proposal.alternatives", [who])
    if who in play.words("proposal.staked"):
        if not agrees:
            _unstake(play, who)
    elif agrees and pools.held(play, who):
        _stake(play, who)
    if who == play.intent.who[-1]:
        play.hint(next_step(play))


def withdraw(play: Play) -> None:
    """Every die goes back to its owner."""
    if is_open(play):
        for who in play.words("proposal.staked"):
            _unstake(play, who)
        proposals.close(play, "withdrawn")


def settle(play: Play) -> None:
    proposals.expect_open(play)
    waiting, proposer = silent(play), play.word("proposal.by")
    play.require(
        not waiting,
        "unanswered",
        f"{listed(map(play.name, waiting))} {'has' if len(waiting) == 1 else 'have'} yet to answer.",
        "If the rest agree: tally agree all",
    )
    if play.words("proposal.declined"):
        outcome = _contest(play, proposer)
    elif play.intent.faces and not rolls.recorded(play, proposer):
        raise Refused("Nobody declined, so there is no roll.", "Just type: tally settle")
    else:
        outcome = "accepted"
    staked = pools.held(play, "proposal")
    play.drain("proposal.dice", staked)
    play.fill("party.dice", staked)
    play.put("proposal.staked", None)
    proposals.close(play, outcome, play.word("proposal.chosen"))


def choose_alternative(move: MoveInPlay) -> None:
    play, offered = move.play, move.details.words("alternatives")
    try:
        chosen = move.choose(offered, 1, least=int(len(offered) > 1), what="alternative") or offered
    except Owed as waiting:
        waiting.text, waiting.example = "whose Alternative it is", "WHO"
        raise
    # A newer Proposal may have been made while this pick was owed.
    if chosen and play.number("proposal.entry") == move.details.number("proposal"):
        play.put("proposal.chosen", chosen[0])


def _contest(play: Play, proposer: str) -> str:
    play.expect(proposer)
    offered = play.words("proposal.alternatives")
    play.require(offered, "no-alternative", "Nobody who declined has offered an Alternative.", next_step(play))
    details = {**play.details, "alternatives": offered, "proposal": play.number("proposal.entry")}
    move = MoveInPlay(play, proposer, play.game.move(HAVE_A_SAY), details, play.intent.faces)
    outcome = move.roll(rolls.Check([Face(6)] * pools.held(play, "proposal"), reading=ANY_SIX)).outcome
    if outcome == "alternative":
        move.attempt("alternative")
    return outcome


def _expect_player(play: Play, who: str) -> None:
    if pools.player_of(play, who) != who:
        raise Refused(f"{play.name(who)} is a GM character, and only Players have a say.", "Name gm instead.")


def _require_turn(play: Play, who: str, offers: bool) -> None:
    """Each Player answers once, but one who declined without an Alternative may still offer it."""
    name = play.name(who)
    if pools.require_present(play, who):
        adds = offers and who in play.words("proposal.declined") and who not in play.words("proposal.alternatives")
        hint = "To change the answer, undo or revert it first."
        play.require(adds or who in silent(play), f"once:{who}", f"{name} has already answered.", hint)


def _stake(play: Play, who: str) -> None:
    pools.pass_die(play, who, "proposal")
    play.include("proposal.staked", [who])


def _unstake(play: Play, who: str) -> None:
    play.drain("proposal.dice", 1, "returned")
    play.fill(f"{who if play.kind(who) in ('pc', 'gm') else 'party'}.dice", 1, "returned")
    play.exclude("proposal.staked", [who])
