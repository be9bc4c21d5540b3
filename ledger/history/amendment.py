"""How much of an amended entry's rolls stands."""

from contextlib import suppress

from msgspec import structs

from ledger.engine.play import Terms
from ledger.entries import Intent, Version
from ledger.errors import Refused
from ledger.events import Rolled
from ledger.history.draft import Steering
from ledger.history.line import Line, faces_only, rolls_of


def terms_for(line: Line, old: Version, intent: Intent, steering: Steering) -> Terms:
    """A roll keeps the modifiers that the table heard, unless the amendment bears on them."""
    recorded = rolls_of(old)
    if len(intent.who) == len(old.intent.who) == 1:
        roller = old.intent.who[0]
        recorded = tuple(structs.replace(roll, who=intent.who[0]) if roll.who == roller else roll for roll in recorded)
    was, now = old.intent.details, intent.details
    changed = {key for key in (*was, *now) if was.get(key) != now.get(key)}
    terms = Terms(old.number, None, steering.force, old.waived, recorded, "faces", frozenset(changed & now.keys()))
    if steering.rework or (intent.who, intent.what) != (old.intent.who, old.intent.what):
        return terms
    if all(key == "total" or key.endswith(".faces") for key in changed):
        return structs.replace(terms, stands="modifiers")
    if (own := _own_rolls(line, old.intent, terms)) and own == _own_rolls(line, intent, terms):
        further = tuple(faces_only(roll) if roll.purpose else roll for roll in recorded)
        return structs.replace(terms, stands="modifiers", recorded=further)
    return terms


def _own_rolls(line: Line, intent: Intent, terms: Terms) -> list[Rolled]:
    """The dice, modifiers and target that the move would have if it were made at this place today."""
    seen: list[Rolled] = []
    with suppress(Refused):
        line.decide(intent, structs.replace(terms, force=True, stands="rolls", probe=seen.append))
    return [roll for roll in seen if not roll.purpose]
