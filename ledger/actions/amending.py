"""What `amend` makes of an old intent: the parts that it names are replaced, and the rest are checked again."""

from msgspec import structs

from ledger.actions.verb import without
from ledger.actions.verbs import TYPED, finished, phrase_for
from ledger.command import PROSE_VERBS, Command, as_detail
from ledger.entries import Intent
from ledger.errors import NotUnderstood, Refused
from ledger.language import paths
from ledger.language.phrase import Past, Phrase
from ledger.model.table import Table
from ledger.names import matches
from ledger.spelling import spell


def amended(table: Table, old: Intent, had_prose: bool, change: Command, past: Past) -> tuple[Intent, str]:
    """The new intent, and any new prose. An empty value, as in `mod=`, takes a detail away."""
    if old.verb not in TYPED:
        raise Refused("An import can't be amended.", "Revert it, and import the corrected file.")
    phrase = phrase_for(table, Command(old.verb, change.words, change.details), past)
    phrase.is_amendment, phrase.had_prose = True, had_prose
    phrase.former_subject = old.who[0] if len(old.who) == 1 else ""
    if old.verb not in PROSE_VERBS:
        _find_spaced_details(phrase)
    intent = TYPED[old.verb].loosen(phrase, _with_new_heading(phrase, old))
    return finished(phrase, _without_replaced_details(phrase, intent))


def _find_spaced_details(phrase: Phrase) -> None:
    """The line was split before anyone knew the entry, so a value with a space in it was taken for new text."""
    for word in list(phrase.words):
        if " " in word and (detail := as_detail(word)):
            key, text = detail
            if key in phrase.typed:
                raise NotUnderstood(f"{key}= is given twice.", f"A list takes commas: {key}=one,two")
            phrase.typed[key] = text
            phrase.words.remove(word)


def _with_new_heading(phrase: Phrase, old: Intent) -> Intent:
    """With `who=`, and `move=` or `what=`, each read as the verb reads it at the start of a line."""
    verb = TYPED[old.verb]
    who = phrase.typed.pop("who", "")
    what = phrase.typed.pop("move" if old.verb in ("roll", "use") else "what", "") if "what" in verb.parts else ""
    if who and not old.who:
        raise Refused(f"A {old.verb} has no subject to change.", "For a note, amend about= instead.")
    if not (who or what):
        return old
    if old.verb in ("set", "reconcile"):
        return structs.replace(old, who=paths.subjects(phrase.table, who))
    heading = spell(Intent(old.verb, (who,) if who else old.who, what or old.what))
    reading = phrase_for(phrase.table, heading, phrase.past)
    if old.verb == "use":
        reading.typed = {**spell(old).details, **phrase.typed}  # they may be what lets a move go without its dice
    new = verb.begin(reading)
    phrase.words[:0] = reading.words
    return structs.replace(old, who=new.who, what=new.what, details=old.details | new.details)


def _without_replaced_details(phrase: Phrase, intent: Intent) -> Intent:
    kept, typed, phrase.typed = intent.details, phrase.typed, {}
    for key, text in typed.items():
        # A prefix means the detail that is there, unless it is a whole word of it: `injury` beside `injury.max`.
        known = [name for name in matches(key, kept) if not name.startswith((f"{key}-", f"{key}."))]
        key = known[0].removesuffix(".faces") if len(known) == 1 and "." not in key else key
        kept = without(kept, key, f"{key}.faces")
        if text:
            # Faces and their sum are two ways to say one thing.
            kept = without(kept, key.removesuffix("-total"), f"{key}-total")
            phrase.typed[key] = text
    return structs.replace(intent, details=kept)
