"""A proposal to the table, in every game. A game with more to it wraps these."""

from ledger.errors import Refused
from ledger.events import Answered, Proposed, Settled
from ledger.rules.fields import Field
from ledger.rules.play import Play
from ledger.rules.shapes import Many, Word

FIELDS = (
    Field("outcome", Word(), fixed=True, group="Proposal"),
    Field("entry", fixed=True, quiet=True),
    Field("by", Word(), fixed=True, quiet=True, group="Proposal"),
    Field("agreed", Many(Word()), fixed=True, quiet=True, group="Proposal"),
    Field("declined", Many(Word()), fixed=True, quiet=True, group="Proposal"),
)


def propose(play: Play, who: str) -> None:
    if play.word("proposal.outcome") == "open":
        raise Refused(
            f"The proposal at #{play.number('proposal.entry')} is still open.", "Close it first: tally settle"
        )
    play.emit(Proposed(who))
    for name, value in (("outcome", "open"), ("entry", play.entry), ("by", who), ("agreed", None), ("declined", None)):
        play.put(f"proposal.{name}", value)


def expect_open(play: Play) -> None:
    if play.word("proposal.outcome") != "open":
        raise Refused("No proposal is open.", 'Make one: tally propose WHO "TEXT"')


def answer(play: Play, who: str, agrees: bool) -> None:
    """A later answer replaces an earlier one."""
    expect_open(play)
    play.emit(Answered(who, agrees))
    play.exclude("proposal.declined" if agrees else "proposal.agreed", [who])
    play.include("proposal.agreed" if agrees else "proposal.declined", [who])


def close(play: Play, outcome: str, chosen: str = "") -> None:
    play.emit(Settled(play.number("proposal.entry"), outcome, chosen))
    play.put("proposal.outcome", outcome)
