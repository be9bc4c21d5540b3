"""A proposal to the table, in every game. A game with more to it wraps these."""

from ledger.engine.play import Play
from ledger.errors import Refused
from ledger.events import Answered, Proposed, Settled
from ledger.forms import TEXT, WHO, Hint
from ledger.kit.fixtures import Proposal


def propose(play: Play, who: str) -> None:
    proposal = Proposal(play)
    if proposal.is_open:
        raise Refused(f"The proposal at #{proposal.entry.value} is still open.", Hint("Close it first", "settle"))
    play.emit(Proposed(who))
    proposal.outcome.put("open")
    proposal.entry.put(play.entry)
    proposal.by.put(who)
    proposal.agreed.reset()
    proposal.declined.reset()


def expect_open(play: Play) -> None:
    if not Proposal(play).is_open:
        raise Refused("No proposal is open.", Hint("Make one", "propose", WHO, TEXT))


def answer(play: Play, who: str, agrees: bool) -> None:
    """A later answer replaces an earlier one."""
    expect_open(play)
    play.emit(Answered(who, agrees))
    proposal = Proposal(play)
    (proposal.declined if agrees else proposal.agreed).exclude(who)
    (proposal.agreed if agrees else proposal.declined).include(who)


def settle(play: Play) -> None:
    expect_open(play)
    if play.intent.faces:
        raise Refused(f"A proposal takes no dice in {play.game.name}.", Hint("Just type", "settle"))
    close(play, "declined" if Proposal(play).declined else "accepted")


def close(play: Play, outcome: str, chosen: str = "") -> None:
    proposal = Proposal(play)
    play.emit(Settled(proposal.entry.value, outcome, chosen))
    proposal.outcome.put(outcome)
