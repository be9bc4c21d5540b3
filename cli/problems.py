"""Reporting what went wrong, as text or as JSON."""

from cli.context import as_json
from cli.screen import Screen
from cli.views import reply
from ledger import Conflict, Damaged, TallyError
from ledger.forms import Hint

BUG = 70  # the exit status


def unexpected(bug: Exception) -> TallyError:
    """A write is one transaction, so even this leaves the ledger whole."""
    problem = TallyError(
        f"tally has a bug here ({type(bug).__name__}: {bug}).",
        Hint("The ledger is unharmed; see what was entered with", "log"),
        "For a report, run it again with TALLY_DEBUG=1.",
    )
    problem.status = BUG
    return problem


def report(problem: TallyError, screen: Screen, json: bool = False) -> None:
    if not json:
        reply.error(screen, problem)
        return
    screen.stream.write(as_json(document_of(problem)) + "\n")


def document_of(problem: TallyError) -> dict[str, object]:
    document: dict[str, object] = {"error": problem.message, "hints": problem.hints, "status": problem.status}
    if isinstance(problem, Conflict):
        document["conflicts"] = [clash._asdict() for clash in problem.clashes]
    if isinstance(problem, Damaged):
        document["entry"] = problem.entry
    return document
