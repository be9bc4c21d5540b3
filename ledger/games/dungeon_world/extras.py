"""`extra=`: a die of a move or a spell that is for neither damage nor healing."""

from msgspec.structs import replace

from ledger.engine import MoveInPlay
from ledger.games.dungeon_world.schema import DungeonMove, Spell
from ledger.games.dungeon_world.shares import Share, check_of
from ledger.games.dungeon_world.situations import maker_of, rule_of, spell_of

DETAILS = ("extra", "extra-total")


def refuse_stray(move: MoveInPlay) -> None:
    for key in DETAILS:
        if key in move.details and _source(move) is None:
            move.refuse_stray(key, f"Nothing here has a die for {key}=.")


def attempt(move: MoveInPlay) -> None:
    source = _source(move)
    if source is not None and not (isinstance(source, Spell) and move.outcome == "miss"):
        move.attempt("extra")


def throw(move: MoveInPlay) -> None:
    """Its total is the amount of each of its effects. One that has none is never owed."""
    if (source := _source(move)) is None or (extra := source.extra) is None:
        return
    move.picks = ()
    total = move.throw("extra", check_of([Share(source.title, extra.dice)]), optional=not extra.effects).total
    with move.play.because(source.id):
        move.apply(replace(effect, amount=total) for effect in extra.effects)
    if extra.text:
        move.play.remark(f"{source.title}: {total} {extra.text}.")


def _source(move: MoveInPlay) -> DungeonMove | Spell | None:
    rule = rule_of(move)
    if rule.casts and (spell := spell_of(move)) and spell.extra:
        return spell
    if rule.extra and not rule.extra.moves:
        return rule
    return next(
        (each for each in maker_of(move).all_moves.values() if each.extra and rule.id in each.extra.moves), None
    )
