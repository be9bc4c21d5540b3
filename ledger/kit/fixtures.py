"""The sheets that every game has. A game derives its own from one to add fields."""

from ledger.engine.declaring import flag, number, word, words
from ledger.engine.sheets import Sheet
from ledger.model.shapes import Text, Thing

# Causes, which are stored.
NEW_SESSION, END_OF_SESSION, END_OF_SCENE = "new session", "end of session", "end of scene"
TIME_PASSES = "time-passes"  # stored as a move of the GM's, though it is no game's own


class Session(Sheet, kind="session"):
    number_ = number(fixed=True, quiet=True, group="Session")
    open = flag(fixed=True, quiet=True, group="Session")
    absent = words(Thing("pc"), group="Session")
    title = word(Text(), lapses="start", group="Session", quiet=True, since=2)


class Proposal(Sheet, kind="proposal"):
    outcome = word(fixed=True, group="Proposal")
    entry = number(fixed=True, quiet=True)
    by = word(fixed=True, quiet=True, group="Proposal")
    agreed = words(fixed=True, quiet=True, group="Proposal")
    declined = words(fixed=True, quiet=True, group="Proposal")

    @property
    def is_open(self) -> bool:
        return self.outcome.value == "open"

    @property
    def spoken(self) -> tuple[str, ...]:
        """Whoever has proposed it, agreed or declined."""
        return (self.by.value, *self.agreed.value, *self.declined.value)
