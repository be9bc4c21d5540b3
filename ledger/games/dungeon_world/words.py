"""The words that only Dungeon World's details and fields take: spells, moves, and who may step in."""

from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple, Self

from ledger.forms import Hint
from ledger.games.dungeon_world.schema import SECOND_SPELLINGS, DungeonMove, Spell, moves_owned
from ledger.model import Scope, Shape, Table, Thing, Word
from ledger.names import Spellings, choose, matches, slug


class SpellName(Word):
    """Any spell, though only some may be offered. Of several that start alike, it is the caster's own."""

    def __init__(self, among: Callable[[Scope], Collection[str]] | None = None) -> None:
        super().__init__(among=among or _own_list_first)

    def parse(self, text: str, scope: Scope, key: str) -> str | None:
        if slug(text) in ("", "none"):
            return None
        table, spells = scope.table, scope.table.game.rules("spell", Spell)
        found, rule = matches(text, spells), _move_of(scope)
        held = () if rule.prepares else (*table.words(f"{scope.who}.prepared"), *_maintained(scope))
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
    return scope.table.words(f"{scope.who}.maintained")


def own_cast(table: Table, who: str, move: str) -> list[DungeonMove]:
    """If `move` casts spells and isn't all that they have for it, their own moves that do: it first."""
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


class Protector(Thing):
    """Any character, but only those who can cancel another's blow are offered."""

    def __init__(self) -> None:
        super().__init__("pc")

    def choices(self, scope: Scope) -> Collection[str]:
        table = scope.table
        able = [pc for pc in table.things("pc") if any(move.protects for move in moves_owned(table, pc).values())]
        return Spellings({name: pc for name, pc in table.spellings(self.kinds).items() if pc in able})


class Casting(NamedTuple):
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
