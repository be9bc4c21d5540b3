"""Laying the words of an `amend` over the command that an old entry stands for."""

from msgspec import structs

from ledger.entries import Intent
from ledger.errors import NotUnderstood, Refused
from ledger.language.command import PROSE_VERBS, Command
from ledger.language.spelling import COUNTING, spell
from ledger.names import matches
from ledger.values import Value, is_number


def amended(intent: Intent, words: list[str], details: dict[str, str], has_prose: bool) -> Command:
    """An empty value, as in `mod=`, takes a detail away."""
    if not (words or details):
        raise NotUnderstood("Amend it how?", "Give new faces or text, who=, move=, amount= or any detail.")
    verb, details, typed = intent.verb, dict(details), list(words)
    if verb in ("new", "import"):
        raise Refused("An import can't be amended.", "Revert it, and import the corrected file.")
    if "who" in details:
        intent = structs.replace(intent, details=_unowned(intent), who=(details.pop("who"),))
    if what := details.pop("move" if verb in ("roll", "use") else "what", ""):
        intent = structs.replace(intent, what=what)
    if verb in ("roll", "settle") and (typed or details.get("total")):
        intent = structs.replace(intent, faces=())
        details = {"total": "", f"{intent.who[0]}" if intent.who else "total": "", **details}
    elif verb in (*COUNTING, "harm", "heal") and (typed or "amount" in details):
        intent, typed = structs.replace(intent, amount=None), typed or [details.pop("amount")]
    elif verb in ("set", "reconcile") and len(intent.details) == 1 and (typed or "amount" in details):
        details[next(iter(intent.details))], typed = " ".join(typed) or details.pop("amount"), []
    elif verb == "pick" and typed and not is_number(typed[0]):
        details.setdefault("pick", "")
    command = spell(intent)
    command.words += typed or (["…"] if has_prose and verb in PROSE_VERBS else [])
    for key, text in details.items():
        known = matches(key, command.details) if key not in command.details and "." not in key and text else []
        key = known[0] if len(known) == 1 and not known[0].startswith(f"{key}-") and "." not in known[0] else key
        command.details[key] = text
        if not text:
            del command.details[key]
        # Faces and their sum are two ways to say one thing.
        other = key.removesuffix("-total") if key.endswith("-total") else f"{key}-total"
        if text and other not in details:
            command.details.pop(other, None)
    return command


def _unowned(intent: Intent) -> dict[str, Value]:
    """With the old subject's name off its own things, so that they are looked for under the new one."""
    own = f"{intent.who[0]}." if intent.who else "\0"
    return {
        key: value.removeprefix(own)
        if isinstance(value, str)
        else tuple(item.removeprefix(own) for item in value)
        if isinstance(value, tuple)
        else value
        for key, value in intent.details.items()
    }
