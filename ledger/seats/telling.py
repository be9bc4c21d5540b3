"""A receipt or a refusal, as a player may hear it."""

from collections.abc import Iterable

from msgspec import structs

from ledger.entries import Intent, Version
from ledger.errors import Refused, TallyError
from ledger.forms import Hint
from ledger.history.retelling import UNSEEN, Retelling
from ledger.history.veil import Veil
from ledger.model.table import Table
from ledger.names import slug
from ledger.receipt import ForTheGM, Receipt, Written
from ledger.seats.rights import may_type


def told(receipt: Receipt) -> Receipt:
    """With no notices, which are about the GM's file."""
    return Receipt([_told(written) for written in receipt.written], receipt.dry_run)


def refusal_for(table: Table, seat: str, problem: TallyError) -> TallyError:
    veil = Veil(table)
    if _gives_away(veil, problem.message):
        return Refused("The rules refuse that, for a reason that only the GM can see.", "Ask them.")
    problem.hints = tuple(hint for hint in _hints(veil, problem.hints) if not _is_anothers(table, seat, hint))
    return problem


def _is_anothers(table: Table, seat: str, hint: str) -> bool:
    subjects = hint.form.intent.who if isinstance(hint, Hint) else ()
    return any(table.kind(who) == "npc" or (table.kind(who) == "pc" and who != seat) for who in subjects)


def _told(written: Written) -> Written:
    veil, entry = Veil(written.after), written.entry

    def retold(version: Version) -> Version:
        retelling = Retelling(veil, lambda entry: "")
        return retelling.step(version) or Version(version.number, Intent(UNSEEN))

    whole = retold(Version(entry.number, entry.intent, entry.events))
    entry = structs.replace(
        entry, intent=whole.intent, events=whole.events, versions=tuple(map(retold, entry.versions))
    )
    before, after = (Table(table.game, Veil(table).state()) for table in (written.before, written.after))
    prose = "" if veil.is_named_in(written.prose) and entry.intent.verb == "revert" else written.prose
    return Written(entry, retold(written.subject), prose, before, after, tuple(_hints(veil, written.hints)))


def _hints(veil: Veil, hints: Iterable[str]) -> Iterable[str]:
    """Less those that give something away, and those whose command is the GM's."""
    for hint in hints:
        is_the_gms = isinstance(hint, ForTheGM) or (isinstance(hint, Hint) and not may_type(hint.form.intent.verb))
        if not (is_the_gms or _gives_away(veil, hint)):
            yield hint


def _gives_away(veil: Veil, text: str) -> bool:
    words = f"-{slug(text)}-"
    is_rough = any(f"-{slug(veil.table.name(foe))}" in words or f"-{foe}-" in words for foe in veil.rough)
    return veil.is_named_in(text) or (is_rough and any(map(str.isdigit, text)))
