"""A new character: the questions that make one, and what follows once they are added."""

from collections.abc import Iterable, Iterator, Mapping

from ledger.entries import Intent
from ledger.forms import Form, Hint
from ledger.games.dungeon_world import health, spellbooks, wares
from ledger.games.dungeon_world.schema import CharacterClass, DungeonMove, Spell, is_open_to, moves_of
from ledger.games.dungeon_world.sheets import SCORES, Adventurer
from ledger.inputs import Input
from ledger.kit.creation import shared_out
from ledger.model import Details, Rulebook
from ledger.values import counted, listed

_SCORES = (16, 15, 13, 12, 9, 8)
_APPETITES = 2


def questions(game: Rulebook, given: Mapping[str, str]) -> Iterator[tuple[str, Input]]:
    yield "Class?", Input("class")
    yield "Race?", Input("race")
    own = game.rules("class", CharacterClass).get(given.get("class", ""))
    yield "Alignment?", Input("alignment", list(own.goals) if own else ())
    yield from shared_out(given, list(SCORES.values()), _SCORES)
    if own:
        yield from _of_the_class(game, own, given.get("race", ""))


def _of_the_class(game: Rulebook, own: CharacterClass, race: str) -> Iterator[tuple[str, Input]]:
    moves = moves_of(game, own.id, race).values()
    if either := [move.id for move in game.moves_as(DungeonMove) if move.either and is_open_to(game, move, own.id)]:
        yield "Which starting move?", Input("moves", either)
    if any(passive.changes == "appetite" for move in moves for passive in move.passive):
        yield "Two appetites?", Input("appetites", picks=_APPETITES)
    if any(move.shifts for move in moves):
        yield "Land?", Input("land")
    for spells in _first_spells(game, moves):
        yield f"{spells.picks} spells for the book?", spells
    if own.choices:
        count = sum(choice.picks for choice in own.choices)
        yield f"Gear, one of each: {wares.describe(own.choices)}?", Input("gear", own.gear_options, picks=count)


def _first_spells(game: Rulebook, moves: Iterable[DungeonMove]) -> Iterator[Input]:
    """For each of these moves that keeps a book."""
    for book in (move for move in moves if move.book):
        spells = game.rules("spell", Spell).values()
        if first := [spell.id for spell in spells if (spell.playbook, spell.level) == (book.prepares, 1)]:
            yield Input("spells", first, picks=min(len(first), spellbooks.FIRST_SPELLS))


@Adventurer.after_adding
def _settle_in(pc: Adventurer, details: Details) -> None:
    pc.moves.set(pc.moves.value)
    if isinstance(gear := details.get("gear"), tuple):
        wares.outfit(pc, gear)
    if not pc.hp and "state" not in details:
        health.fall(pc)
    for spells in () if "spells" in details else _first_spells(pc.game, pc.all_moves.values()):
        text = f"{pc.name}'s book starts with {counted(spells.picks, 'spell')} from {listed(spells.choices)}"
        pc.play.hint(Hint(text, Form(Intent("set", (pc.path,)), (spells,))))
