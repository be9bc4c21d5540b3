"""From an intent back to the command that means it: for the log, and for the lines that tally offers."""

from ledger.command import Command
from ledger.entries import Intent
from ledger.values import Value

COUNTING = frozenset({"mark", "gain", "clear", "spend"})


def spell(intent: Intent) -> Command:
    who = ",".join(intent.who)
    own = who if len(intent.who) == 1 else ""
    details = {key.removesuffix(".faces"): text_of(value, own) for key, value in intent.details.items()}
    words = [who, intent.what]
    if intent.verb == "add" and intent.who:
        owners = ",".join(thing.rpartition(".")[0] for thing in intent.who)
        handle = intent.who[0].rpartition(".")[2]
        handle = handle.rpartition("-")[0] if "copies" in details and "-" in handle else handle
        words = [intent.what, f"{owners}.{handle}" if "." in intent.who[0] else handle]
    elif intent.verb in (*COUNTING, "remove", "give", "sell") and intent.what:
        words = [f"{who}.{intent.what}"]
    elif intent.verb == "pick":
        words = [who]
        if intent.follows:
            details["for"] = str(intent.follows)
    elif intent.verb == "import":
        details = {}
    elif intent.verb == "decline":
        words = [who]
    elif intent.target:
        words = [str(intent.target)]
    amount = [] if intent.amount is None else [text_of(intent.amount, own)]
    return Command(intent.verb, [*filter(None, words), *amount, *map(str, intent.faces)], details)


def text_of(value: Value, owner: str = "") -> str:
    """A value as it is typed. The things of an `owner` go without that name."""
    own = f"{owner}." if owner else ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple):
        return ",".join(item.removeprefix(own).removeprefix(":") for item in value)
    return "" if value is None else str(value).removeprefix(own)
