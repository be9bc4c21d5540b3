"""What an `amend` makes of an old entry: its new command, and how much of its rolls stands."""

from contextlib import suppress

from msgspec import structs

from ledger.entries import Intent, Version
from ledger.errors import NotUnderstood, Refused
from ledger.events import Rolled
from ledger.history.draft import Steering
from ledger.history.line import Line, faces_only, rolls_of
from ledger.language.command import PROSE_VERBS, Command, as_detail
from ledger.language.spelling import COUNTING, spell
from ledger.names import matches, slug
from ledger.rules.play import Terms
from ledger.values import is_number


def amended(intent: Intent, words: list[str], details: dict[str, str], has_prose: bool) -> Command:
    """An empty value, as in `mod=`, takes a detail away."""
    verb, details, typed = intent.verb, dict(details), list(words)
    # The line was read before anyone knew the entry, so a value with a space in it was taken for new text.
    for word in () if verb in PROSE_VERBS else words:
        if " " in word and (detail := as_detail(word)):
            if detail[0] in details:
                raise NotUnderstood(f"{detail[0]}= is given twice.", f"A list takes commas: {detail[0]}=one,two")
            details[detail[0]] = detail[1]
            typed.remove(word)
    if verb == "import":
        raise Refused("An import can't be amended.", "Revert it, and import the corrected file.")
    # Spelled with the old subject, so that its own things lose its name and are looked for under the new one.
    kept = spell(intent).details
    if who := details.pop("who", ""):
        if not intent.who:
            raise Refused(f"A {verb} has no subject to change.", "For a note, amend about= instead.")
        gone = [each for each in intent.who if not any(each.startswith(slug(name)) for name in who.split(","))]
        kept = {key: text for key, text in kept.items() if key not in gone or who == "all"}
        intent = structs.replace(intent, who=(who,))
    what = details.pop("move" if verb in ("roll", "use") else "what", "")
    if verb in ("set", "reconcile") and len(kept) == 1:
        ((key, text),) = kept.items()
        kept, typed = {what or key: " ".join(typed) or details.pop("amount", text)}, []
    elif what:
        intent = structs.replace(intent, what=what)
    if verb in ("roll", "settle") and (typed or details.get("total") or details.keys() & set(intent.who)):
        intent = structs.replace(intent, faces=())
        for key in ("total", *(intent.who if len(intent.who) == 1 else ())):
            kept.pop(key, None)
    elif verb in (*COUNTING, "harm", "heal") and (typed or "amount" in details):
        intent, typed = structs.replace(intent, amount=None), typed or [details.pop("amount")]
    elif verb == "pick" and typed and not is_number(typed[0]):
        kept.pop("pick", None)
    elif verb == "add" and typed:
        details["name"], typed = " ".join(typed), []
    prose = ["…"] if has_prose and verb in PROSE_VERBS else []
    return Command(verb, [*spell(intent).words, *(typed or prose)], _overlaid(kept, details))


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
        return structs.replace(terms, keep="modifiers")
    if (own := _own_rolls(line, old.intent, terms)) and own == _own_rolls(line, intent, terms):
        further = tuple(faces_only(roll) if roll.purpose else roll for roll in recorded)
        return structs.replace(terms, keep="modifiers", recorded=further)
    return terms


def _own_rolls(line: Line, intent: Intent, terms: Terms) -> list[Rolled]:
    """The dice, modifiers and target that the move would have if it were made at this place today."""
    seen: list[Rolled] = []
    with suppress(Refused):
        line.decide(intent, structs.replace(terms, force=True, keep="rolls", probe=seen.append))
    return [roll for roll in seen if not roll.purpose]


def _overlaid(old: dict[str, str], new: dict[str, str]) -> dict[str, str]:
    details = dict(old)
    for key, text in new.items():
        # A prefix means the detail that is there, unless it is a whole word of it: `injury` beside `injury.max`.
        known = [name for name in matches(key, old) if not name.startswith((f"{key}-", f"{key}."))]
        key = known[0] if len(known) == 1 and "." not in key else key
        details.pop(key, None)
        if text:
            # Faces and their sum are two ways to say one thing.
            other = key.removesuffix("-total") if key.endswith("-total") else f"{key}-total"
            details = {name: value for name, value in details.items() if name != other or name in new} | {key: text}
    return details
