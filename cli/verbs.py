"""Every command, and the flags of those that write. Nothing here is slow to import, since every write reads it."""

from collections.abc import Mapping

from msgspec import Struct

from ledger import Campaign, NotUnderstood
from ledger.command import Command
from ledger.forms import Hint
from ledger.names import Spellings, choose, nearest
from ledger.newer_words import newer_words
from ledger.values import listed, quote


class Switch(Struct, frozen=True):
    """A flag with a `value` takes one."""

    help: str
    value: str = ""


EVERYWHERE = {
    "campaign": Switch("The campaign file. Otherwise $TALLY_CAMPAIGN, or the only *.tally in this folder.", "FILE"),
    "json": Switch("Print one JSON document."),
    "as": Switch("Who is typing.", "NAME"),
}
WRITE_FLAGS = {
    "dry-run": Switch("Show what would happen, and write nothing."),
    "force": Switch("Overrule a refusal, and record the entry as a ruling."),
    "cascade": Switch("Revert the later entries that would no longer work."),
    "keep": Switch("Let those later entries stand, as rulings."),
}
_REWORK = {"rework": Switch("Work a roll's modifiers out again, from the sheets as they have been corrected.")}

# A line is split before its command is known, so this lists every flag that takes a value.
VALUED = frozenset(
    ["campaign", "as", "at", "game", "session", "who", "kind", "tag", "text", "limit", "port", "salvage", "for"]
)

# The table's verbs have the ledger's one grammar. Typer runs the others, from these modules under `cli.commands`.
WRITES = {name: manner for name, manner in Campaign.verbs.items() if name != "reconcile"}
_MODULES = {
    "files": "new verify rebuild backup recover export import",
    "table": "play serve",
    "scripts": "demo run",
    "reads": "status sheet list actions reputation pools review get expect moves",
    "history": "log show why diff replay audit reconcile",
    "reports": "odds stats recap prep sql",
}
MODULE_OF = {verb: module for module, verbs in _MODULES.items() for verb in verbs.split()}

_TAKING_BACK = ["undo", "redo", "revert", "restore", "amend", "strike"]
GROUPS = {
    "Logging play": [verb for verb in WRITES if verb not in _TAKING_BACK],
    "Taking things back": [*_TAKING_BACK, "reconcile"],
    "Reading": _MODULES["reads"].split(),
    "Finding a mistake": [verb for verb in _MODULES["history"].split() if verb != "reconcile"],
    "Reports": _MODULES["reports"].split(),
    "Around the file": ["new", "play", "serve", "demo", "run", *_MODULES["files"].split()[1:]],
}
VERBS = [verb for verbs in GROUPS.values() for verb in verbs]
ALIASES = {"fulfill": "fulfil", "previously": "recap"}
SPELLINGS = Spellings({verb: verb for verb in VERBS} | ALIASES)


def verb_named(word: str) -> str:
    return SPELLINGS.get(word) or choose(
        word, SPELLINGS, "command", Hint("For a list", "help"), newer=newer_words("verb")
    )


def write_flags(verb: str) -> dict[str, Switch]:
    return WRITE_FLAGS | _REWORK if verb == "amend" else WRITE_FLAGS


def check_flags(command: Command, own: Mapping[str, Switch]) -> None:
    allowed = {**own, **EVERYWHERE}
    for name, value in command.flags.items():
        if name not in allowed:
            takes = f"{command.verb} takes {listed('--' + flag for flag in allowed)}."
            if name == "secret" and command.verb in ("note", "amend"):
                raise NotUnderstood("--secret is no flag.", "To hide a note, add secret=yes or end it with #secret.")
            if near := nearest(name, allowed):
                takes = f"Did you mean --{near[0]}?"
            raise NotUnderstood(f"{quote('--' + name)} doesn't go with {command.verb}.", takes)
        if bool(value) != bool(allowed[name].value):
            raise NotUnderstood(f"--{name} takes no value." if value else f"--{name} needs a value.")
