"""What a character may do beside making a move outright: meet a blow, cast a ready spell, spend what they hold."""

from collections.abc import Iterator

from ledger.forms import AMOUNT, Hint, Input
from ledger.games.dungeon_world import levels, spellbooks
from ledger.games.dungeon_world.review import open_goals
from ledger.games.dungeon_world.schema import spell_named
from ledger.games.dungeon_world.sheets import Adventurer


def offers(pc: Adventurer) -> Iterator[Hint]:
    yield from _against_a_blow(pc)
    yield from _of_spells(pc)
    if pc.balance.value:
        patients = Input("on", pc.table.present(), "WHO")
        yield Hint("Heal with balance", "spend", pc.balance, AMOUNT, patients)
    if pc.form.value:
        shifts = (move for move in pc.all_moves.values() if move.shifts)
        yield from (Hint("Leave the form", "clear", pc.hold[move.id], "all") for move in shifts)
    yield from (*open_goals(pc.table, pc.path), *levels.offers(pc))


def _against_a_blow(pc: Adventurer) -> Iterator[Hint]:
    for move in pc.all_moves.values():
        if move.cancels:
            yield Hint(move.title, "harm", pc, use=move.id)
        elif move.meets:
            yield Hint(move.title, "harm", pc, AMOUNT, use=move.id)
    for other in (other for other in Adventurer.present(pc.table) if other != pc):
        for move in (move for move in other.all_moves.values() if move.protects):
            yield Hint(f"{other.name}'s {move.title}", "harm", pc, use=move.id, ally=other)


def _of_spells(pc: Adventurer) -> Iterator[Hint]:
    for cast in (move for move in pc.all_moves.values() if move.casts):
        for spell in (spell_named(pc.game, each) for each in spellbooks.ready(pc, cast.casts)):
            yield Hint(f"Cast {spell.title}", "roll", pc, cast.id, spell=spell.id)
    for spell_id in dict.fromkeys(pc.maintained.value):
        yield Hint(f"End {spell_named(pc.game, spell_id).title}", "clear", pc.maintained, (spell_id,))
