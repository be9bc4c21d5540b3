"""Laying the words of an `amend` over the command that an old entry stands for."""

from msgspec import structs

from ledger.entries import Intent
from ledger.errors import NotUnderstood, Refused
from ledger.language.command import PROSE_VERBS, Command
from ledger.language.spelling import COUNTING, spell
from ledger.names import matches, slug
from ledger.values import is_number


def amended(intent: Intent, words: list[str], details: dict[str, str], has_prose: bool) -> Command:
    """An empty value, as in `mod=`, takes a detail away."""
    if not (words or details):
        raise NotUnderstood("Amend it how?", "Give new faces or text, who=, move=, amount= or any detail.")
    verb, details, typed = intent.verb, dict(details), list(words)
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
