"""From an intent back to the command that means it: for the log, and as the starting point of `amend`."""

from ledger.entries import Intent
from ledger.language.command import Command
from ledger.values import Value

COUNTING = frozenset({"mark", "gain", "clear", "spend"})


def spell(intent: Intent) -> Command:
    who = ",".join(intent.who)
    own = f"{who}." if len(intent.who) == 1 else "\0"
    details = {key.removesuffix(".faces"): _text(value, own) for key, value in intent.details.items()}
    words = [who, intent.what]
    if intent.verb == "add":
        owners = ",".join(thing.rpartition(".")[0] for thing in intent.who)
        words = [intent.what, f"{owners}.{intent.who[0].rpartition('.')[2]}".lstrip(".")]
    elif intent.verb in (*COUNTING, "remove") and intent.what:
        words = [f"{who}.{intent.what}"]
    elif intent.verb == "pick":
        words, details = [who], {**details, "for": str(intent.follows)}
    elif intent.verb == "decline":
        words = [who]
    elif intent.target:
        words = [str(intent.target)]
    amount = [] if intent.amount is None else [_text(intent.amount, own)]
    return Command(intent.verb, [*filter(None, words), *amount, *map(str, intent.faces)], details)


def _text(value: Value, own: str) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple):
        return ",".join(item.removeprefix(own).removeprefix(":") for item in value)
    return "" if value is None else str(value).removeprefix(own)
