"""The words that only Dungeon World's details and fields take: spells, moves, and who may step in."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Self

from msgspec import Struct

from ledger.engine import Sheet
from ledger.forms import Hint
from ledger.games.dungeon_world.schema import SECOND_SPELLINGS, DungeonMove, Spell, moves_of
from ledger.model import Scope, Shape, Table, Thing, Word
from ledger.names import Spellings, choose, matches, slug


def moves_owned(table: Table, who: str) -> Mapping[str, DungeonMove]:
    """An adventurer's sheet is made of these shapes, so they read it by name."""
    pc = Sheet(table, who)
    return moves_of(table.game, pc.word_named("class").value, pc.word_named("race").value, pc.list_named("moves").value)


class SpellName(Word):
    """Any spell, though only some may be offered. Of several that start alike, it is the caster's own."""

    def __init__(self, among: Callable[[Scope], Collection[str]] | None = None) -> None:
        super().__init__(among=among or _own_list_first)

    def parse(self, text: str, scope: Scope, key: str) -> str | None:
        if slug(text) in ("", "none"):
            return None
        table, spells = scope.table, scope.table.game.rules("spell", Spell)
        found, rule = matches(text, spells), _move_of(scope)
        held = () if rule.prepares else (*Sheet(table, scope.who).list_named("prepared").value, *_maintained(scope))
        own = [spell for spell in found if spells[spell].playbook in _classes(scope)]
        for likelier in (held, own):
            found = [spell for spell in found if spell in likelier] or found
        return found[0] if len(found) == 1 else choose(text, spells, "spell", Hint("For a list", "moves", "spells"))


def _move_of(scope: Scope) -> DungeonMove:
    return scope.table.game.move_as(scope.move.id if scope.move else "", DungeonMove)


def _classes(scope: Scope) -> Collection[str]:
    """Those whose spells the move is for, or else those that the character casts."""
    rule = _move_of(scope)
    if rule.casts or rule.prepares:
        return (rule.casts or rule.prepares,)
    return [move.casts for move in moves_owned(scope.table, scope.who).values() if move.casts]


def _own_list_first(scope: Scope) -> list[str]:
    spells, own = scope.table.game.rules("spell", Spell), _classes(scope)
    return sorted(spells, key=lambda spell: spells[spell].playbook not in own)


def _maintained(scope: Scope) -> tuple[str, ...]:
    return Sheet(scope.table, scope.who).list_named("maintained").value


def own_cast(table: Table, who: str, move: str) -> list[DungeonMove]:
    """If `move` casts spells, their own moves that do, with it first if it is one."""
    if not table.game.move_as(move, DungeonMove).casts:
        return []
    casts = (each for each in moves_owned(table, who).values() if each.casts)
    return sorted(casts, key=lambda each: each.id != move)


class RolledMove(Word):
    """For `for=`, where `cast` is the holder's own Cast a Spell."""

    def __init__(self) -> None:
        super().__init__(among=lambda scope: scope.table.game.words_for["roll"])

    def parse(self, text: str, scope: Scope, key: str) -> str | None:
        move = super().parse(text, scope, key)
        own = own_cast(scope.table, scope.who, move) if move and move != slug(text) else []
        return own[0].id if own else move


class AnswerToABlow(Word):
    """Any move for `harm use=`, but only those of the one who is hit, and of a protector, are offered."""

    def __init__(self) -> None:
        super().__init__(among=_answers_at_hand)

    def parse(self, text: str, scope: Scope, key: str) -> str | None:
        every = [move.id for move in scope.table.game.moves_as(DungeonMove) if move.answers_a_blow]
        return Word(among=lambda scope: every).parse(text, scope, key)


def _answers_at_hand(scope: Scope) -> list[str]:
    moves = ((pc, move) for pc in scope.table.things("pc") for move in moves_owned(scope.table, pc).values())
    return [*dict.fromkeys(move.id for pc, move in moves if move.protects or (move.answers_a_blow and pc == scope.who))]


class Protector(Thing):
    """Any character, but only those who can cancel another's blow are offered."""

    def __init__(self) -> None:
        super().__init__("pc")

    def choices(self, scope: Scope) -> Collection[str]:
        table = scope.table
        able = [pc for pc in table.things("pc") if any(move.protects for move in moves_owned(table, pc).values())]
        return Spellings({name: pc for name, pc in table.spellings(self.kinds).items() if pc in able})


class Casting(Struct, frozen=True):
    """An ongoing spell in force, and whom or what it is `on`. `times` is 2 if its effect was doubled."""

    spell: str
    entry: int
    times: int
    on: tuple[str, ...]

    @classmethod
    def read(cls, stored: str) -> Self:
        spell, entry, times, *on = stored.split()
        return cls(spell, int(entry), int(times), tuple(on))

    def __str__(self) -> str:
        return " ".join((self.spell, str(self.entry), str(self.times), *self.on))


class StoredCasting(Shape):
    """It names its targets, so that a secret one is kept from the players."""

    def things(self, value: object) -> Iterable[str]:
        return Casting.read(value).on if isinstance(value, str) else ()


def _move_ids(scope: Scope) -> Spellings:
    return Spellings({move: move for move in scope.table.game.catalogue["move"]} | SECOND_SPELLINGS)


def _hold_givers(scope: Scope) -> list[str]:
    game = scope.table.game
    return [*game.moves, *(spell.id for spell in game.rules("spell", Spell).values() if spell.until == "hold")]


SPELL, MAINTAINED_SPELL = SpellName(), SpellName(_maintained)
MOVE, HOLD_GIVER = Word(among=_move_ids), Word(among=_hold_givers)
