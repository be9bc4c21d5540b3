"""The read side of tally. Each function takes a `Moment` and returns the document that `--json` prints.

What this module exports is the public interface; docs/library.md describes it.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from projections.audits import audit
    from projections.catalogue import moves
    from projections.chances import odds
    from projections.comparison import diff, reconcile
    from projections.completion import complete
    from projections.debts import debts_of
    from projections.explanations import why
    from projections.exports import export_rows, export_tables
    from projections.history import log, show
    from projections.letters import discord_parts, markdown, plain_text
    from projections.listings import in_play
    from projections.lookup import expect, get, is_a_sequence
    from projections.playback import replay
    from projections.possibilities import actions
    from projections.preparation import prep
    from projections.queries import sql
    from projections.recaps import chronicle, recap
    from projections.replies import reply
    from projections.reviews import review
    from projections.sheets import at_a_glance, party_sheets, pools, reputation, sheet, status
    from projections.statistics import stats

__all__ = [
    "actions",
    "at_a_glance",
    "audit",
    "chronicle",
    "complete",
    "debts_of",
    "diff",
    "discord_parts",
    "expect",
    "export_rows",
    "export_tables",
    "get",
    "in_play",
    "is_a_sequence",
    "log",
    "markdown",
    "moves",
    "odds",
    "party_sheets",
    "plain_text",
    "pools",
    "prep",
    "recap",
    "reconcile",
    "replay",
    "reply",
    "reputation",
    "review",
    "sheet",
    "show",
    "sql",
    "stats",
    "status",
    "why",
]  # fmt: skip

_MODULES = {
    "audits": "audit",
    "catalogue": "moves",
    "chances": "odds",
    "comparison": "diff reconcile",
    "completion": "complete",
    "debts": "debts_of",
    "explanations": "why",
    "exports": "export_rows export_tables",
    "history": "log show",
    "letters": "discord_parts markdown plain_text",
    "listings": "in_play",
    "lookup": "expect get is_a_sequence",
    "playback": "replay",
    "possibilities": "actions",
    "preparation": "prep",
    "queries": "sql",
    "recaps": "chronicle recap",
    "replies": "reply",
    "reviews": "review",
    "sheets": "at_a_glance party_sheets pools reputation sheet status",
    "statistics": "stats",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Imported on first use, so that a write pays for none of them."""
        for module, names in _MODULES.items():
            if name in names.split():
                return getattr(import_module(f"{__name__}.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
