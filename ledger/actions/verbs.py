"""Every verb that makes an entry of play, and how a typed line or a submitted intent becomes one to decide."""

from msgspec import ValidationError, convert, structs, to_builtins

from ledger import limits, secrecy
from ledger.actions import (
    counting,
    growth,
    importing,
    moves,
    notes,
    picking,
    proposing,
    sessions,
    setting,
    things,
    trading,
    wounds,
)
from ledger.command import REMARKED_VERBS, Command
from ledger.entries import Intent
from ledger.errors import NotUnderstood, Refused
from ledger.language.phrase import Past, Phrase
from ledger.model.table import Table
from ledger.names import unknown
from ledger.values import quote

TYPED = {
    verb.name: verb
    for verb in (
        *(things.ADD, setting.SET, things.REMOVE, things.RETIRE, sessions.START, sessions.END),
        *(moves.ROLL, moves.USE, picking.PICK),
        *(counting.MARK, counting.GAIN, counting.CLEAR, counting.SPEND, wounds.HARM, wounds.HEAL),
        *(trading.GIVE, trading.BUY, trading.SELL),
        *(growth.FULFIL, growth.ADVANCE, growth.SWAP),
        *(proposing.PROPOSE, proposing.AGREE, proposing.DECLINE, proposing.SETTLE),
        *(notes.NOTE, setting.RECONCILE),
    )
}
VERBS = TYPED | {"import": importing.IMPORT}
_BLANK = Intent("")


def read(table: Table, command: Command, past: Past) -> tuple[Intent, str]:
    """A typed command's intent, with every prefix, label and `all` pinned down; and its prose."""
    phrase = phrase_for(table, command, past)
    return finished(phrase, TYPED[command.verb].begin(phrase))


def check(table: Table, intent: Intent, prose: str, past: Past) -> tuple[Intent, str]:
    """A submitted intent and its prose, as a typed line would have left them."""
    intent = well_formed(intent)
    if (verb := VERBS.get(intent.verb)) is None:
        raise unknown(intent.verb, VERBS, "verb")
    given = [name for name, value in structs.asdict(intent).items() if value != getattr(_BLANK, name)]
    is_remark = verb.name in REMARKED_VERBS
    for part in (*given, "text") if prose and not is_remark else given:
        if part not in ("verb", "details", *verb.parts):
            raise NotUnderstood(f"{verb.name} has no {part}.", f"It has {', '.join((*verb.parts, 'details'))}.")
    if "who" in verb.parts and not 1 <= len(set(intent.who)) == len(intent.who) <= limits.WORDS:
        raise NotUnderstood(f"{verb.name} needs to know who, and each only once.")
    for who in intent.who if verb is not things.ADD else ():
        if "." in who or not table.kind(who):
            raise unknown(who, table.spellings(), "one")
    words = Command(verb.name, [], {"remark": prose}) if is_remark else Command(verb.name, [prose])
    return finished(phrase_for(table, words if prose else Command(verb.name), past), intent)


def well_formed(intent: Intent) -> Intent:
    """Nothing checks a struct's types when it is made. Lists become tuples, and faces in a detail become words."""
    if not isinstance(intent, Intent):
        raise NotUnderstood(f"That is a {type(intent).__name__}, not an Intent.", "For a typed line, use run.")
    try:
        fields = to_builtins(intent)
        for key, value in dict(fields.get("details", {})).items():
            if isinstance(value, list | tuple):
                fields["details"][key] = [str(item) if type(item) is int else item for item in value]
        return convert(fields, Intent)
    except (ValidationError, TypeError, ValueError, RecursionError) as error:
        raise NotUnderstood(f"That intent is malformed: {error}.") from None


def phrase_for(table: Table, command: Command, past: Past) -> Phrase:
    return Phrase(table, command, past, VERBS[command.verb].usage)


def finished(phrase: Phrase, intent: Intent) -> tuple[Intent, str]:
    if phrase.verb in REMARKED_VERBS and "remark" in phrase.typed and "remark" not in intent.who:
        phrase.keep(phrase.typed.pop("remark"))
        if secrecy.is_marked(phrase.prose, {}):
            raise Refused("A remark can't be secret.", "Leave it out, and put those words in a note with #secret.")
    intent = VERBS[phrase.verb].finish(phrase, intent)
    if phrase.words:
        raise phrase.misuse(f"{quote(phrase.words[0])} is one word too many.")
    return intent, phrase.prose
