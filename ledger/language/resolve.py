"""From a typed command to an intent, with every prefix, label and `all` pinned down."""

from collections.abc import Callable

from ledger import secrecy
from ledger.entries import Intent
from ledger.errors import Refused
from ledger.language import move_verbs, sheet_verbs
from ledger.language.command import Command
from ledger.language.phrase import Past, Phrase
from ledger.names import choose, slug
from ledger.rules.shapes import Scope
from ledger.rules.table import Table
from ledger.values import quote, to_number


def resolve(table: Table, command: Command, past: Past) -> tuple[Intent, str]:
    """The intent, and the command's prose."""
    read, usage = _GRAMMAR[command.verb]
    intent = read(phrase := Phrase(table, command, past, usage))
    if phrase.words:
        raise phrase.misuse(f"{quote(phrase.words[0])} is one word too many.")
    return intent, phrase.prose


def _wound(phrase: Phrase) -> Intent:
    who = phrase.who()
    amount = to_number(phrase.words.pop(0), phrase.verb) if phrase.words else None
    if amount is not None and amount < 0:
        raise Refused(f"{phrase.verb} takes 0 or more, not {amount}.")
    return Intent(phrase.verb, who, amount=amount, details=phrase.details(who[0]))


def _fulfil(phrase: Phrase) -> Intent:
    who = phrase.who()
    goal = choose(
        phrase.take("what was met"), phrase.game.goals(Scope(phrase.table, who[0])), "goal", "See: tally review"
    )
    return Intent("fulfil", who, goal, details=phrase.details(who[0]))


def _plain(phrase: Phrase) -> Intent:
    who = phrase.who()
    return Intent(phrase.verb, who, details=phrase.details(who[0]))


def _speak(phrase: Phrase) -> Intent:
    everyone = phrase.verb == "agree" and phrase.words and slug(phrase.words[0]) == "all"
    who = phrase.who()
    if everyone:
        spoken = (
            phrase.table.word("proposal.by"),
            *phrase.table.words("proposal.agreed"),
            *phrase.table.words("proposal.declined"),
        )
        who = tuple(each for each in (*who, "gm") if each not in spoken) or who
    if phrase.verb != "agree":
        phrase.text(needed=phrase.verb == "propose")
    what = "alternative" if phrase.verb == "decline" and phrase.prose else ""
    return Intent(phrase.verb, who, what, details=phrase.details(who[0]))


def _note(phrase: Phrase) -> Intent:
    phrase.text(needed=True)
    details = phrase.details()
    if secrecy.is_marked(phrase.prose, details):
        phrase.prose, details = secrecy.unmarked(phrase.prose), secrecy.as_secret(details)
    return Intent("note", details=details)


def _start(phrase: Phrase) -> Intent:
    return Intent("start", details=phrase.details())


def _end(phrase: Phrase) -> Intent:
    what = choose(phrase.words.pop(0), ("scene", "session"), "thing to end") if phrase.words else ""
    return Intent("end", what="scene" if what == "scene" else "", details=phrase.details())


def _settle(phrase: Phrase) -> Intent:
    return Intent("settle", faces=phrase.faces(), details=phrase.details())


_GRAMMAR: dict[str, tuple[Callable[[Phrase], Intent], str]] = {
    "add": (sheet_verbs.add, "KIND NAME [DETAILS]"),
    "remove": (sheet_verbs.remove, "PATH"),
    "set": (sheet_verbs.assign, "PATH VALUE"),
    "reconcile": (sheet_verbs.assign, "WHO KEY=VALUE…"),
    "start": (_start, "[absent=WHO]"),
    "end": (_end, "[scene]"),
    "roll": (move_verbs.move, "WHO MOVE [FACES] [DETAILS]"),
    "use": (move_verbs.move, "WHO MOVE [DETAILS]"),
    "pick": (move_verbs.pick, "WHO [OPTION…] [DETAILS]"),
    "mark": (sheet_verbs.count, "PATH [N]"),
    "gain": (sheet_verbs.count, "PATH [N]"),
    "clear": (sheet_verbs.count, "PATH [N|all]"),
    "spend": (sheet_verbs.count, "PATH [N]"),
    "harm": (_wound, "WHO [N] [DETAILS]"),
    "heal": (_wound, "WHO N"),
    "fulfil": (_fulfil, "WHO WHAT"),
    "advance": (_plain, "WHO [DETAILS]"),
    "swap": (_plain, "WHO [DETAILS]"),
    "propose": (_speak, 'WHO "TEXT"'),
    "agree": (_speak, "WHO"),
    "decline": (_speak, 'WHO ["ALTERNATIVE"]'),
    "settle": (_settle, "[FACES]"),
    "note": (_note, '"TEXT" [about=WHO] [tag=X] [secret=yes]'),
}
USAGE = {verb: usage for verb, (_, usage) in _GRAMMAR.items()}
