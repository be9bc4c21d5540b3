"""How each command that writes is typed, for help and completion."""

from typing import NamedTuple

from ledger.actions.verbs import TYPED


class Manner(NamedTuple):
    usage: str
    summary: str
    example: str


MANNERS = {
    **{name: Manner(verb.usage, verb.summary, verb.example) for name, verb in TYPED.items()},
    "undo": Manner("[COUNT]", "Take back the last entry, or the last few. For one by its number, use revert.", "undo"),
    "redo": Manner("[COUNT]", "Bring back what undo took.", "redo"),
    "revert": Manner("ENTRY", "Take an old entry out, and put right all that followed.", "revert 17 --dry-run"),
    "restore": Manner("ENTRY", "Bring a reverted entry back.", "restore 17"),
    "amend": Manner(
        "ENTRY [FACES] [DETAILS]", "Change an old entry: faces, who=, move=, amount= or any detail.", "amend 17 who=bo"
    ),
    "strike": Manner("ENTRY", "Erase an entry's words for good.", "strike 17"),
}
