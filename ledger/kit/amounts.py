"""An amount of harm or healing that is written as dice."""

from ledger.engine import Check, Play, rolls
from ledger.errors import Refused
from ledger.forms import Hint
from ledger.inputs import Input
from ledger.model.readings import DAMAGE
from ledger.values import is_number

_PURPOSES = {"damage": "damage", "heal": "healing"}  # a healer's own dice are stored as "heal"


def thrown(play: Play, who: str, written: str, key: str, under: str = "") -> int:
    """What dice or a flat number come to. The faces are in the detail `key`, which this takes out of the play's."""
    details, total_key = play.details, f"{key}-total"
    given = rolls.Thrown(details.numbers(key), details.number(total_key) if total_key in details else None, key)
    details.pop(key, None)
    details.pop(total_key, None)
    if is_number(written):
        if given.faces or given.total is not None:
            raise Refused(f"That is a flat {written}, with no dice.", f"Leave out {key}=.")
        return int(written)
    check = Check((), reading=DAMAGE).on_dice(written)
    try:
        return rolls.make(play, who, written, check, given, _PURPOSES[key], under).total
    except rolls.NoFaces as refusal:
        faces = Input(key, dice=tuple(die.sides for die in check.dice))
        raise Refused(refusal.message, Hint("Give the faces", "amend", play.entry, faces)) from None
