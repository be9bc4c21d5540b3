"""A player character's scores, class and moves."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from ledger.errors import Refused
from ledger.games.dungeon_world.schema import GameMove, Playbook, move_in, moves_in
from ledger.rules.game import Game
from ledger.rules.table import Table

SCORES = {
    "str": "strength",
    "dex": "dexterity",
    "con": "constitution",
    "int": "intelligence",
    "wis": "wisdom",
    "cha": "charisma",
}
DEBILITIES = {"str": "weak", "dex": "shaky", "con": "sick", "int": "stunned", "wis": "confused", "cha": "scarred"}
TOP_SCORE, TOP_LEVEL = 18, 10
_STEPS_UP_AT = (4, 6, 9, 13, 16, 18)
_CLASSLESS = Playbook()


class Character(NamedTuple):
    table: Table
    who: str

    @property
    def name(self) -> str:
        return self.table.name(self.who)

    @property
    def playbook(self) -> Playbook:
        found = self.table.game.catalogue["class"].get(self.word("class"))
        return found if isinstance(found, Playbook) else _CLASSLESS

    @property
    def moves(self) -> Mapping[str, GameMove]:
        """Every move owned, by id from A to Z."""
        return _owned(self.table.game, self.word("class"), self.word("race"), self.advanced)

    @property
    def advanced(self) -> tuple[str, ...]:
        return self.table.private(f"{self.who}.moves")

    @property
    def innate(self) -> Mapping[str, GameMove]:
        return _owned(self.table.game, self.word("class"), self.word("race"), ())

    @property
    def debilities(self) -> tuple[str, ...]:
        return tuple(debility for debility in DEBILITIES.values() if self.table.flag(f"{self.who}.{debility}"))

    @property
    def companion(self) -> str:
        return next(iter(self.table.things("companion", self.who)), "")

    @property
    def items(self) -> list[str]:
        return [item for item in self.table.things("item", self.who) if self.table.flag(f"{item}.carried")]

    @property
    def bonds(self) -> dict[str, int]:
        return {pc: count for pc in self.table.things("pc") if (count := self.number(f"bonds.{pc}"))}

    @property
    def level_cost(self) -> int:
        return self.number("level") + 7

    def modifier(self, stat: str) -> Iterator[tuple[str, int]]:
        """What the score gives, then any debility."""
        score = self.number(SCORES[stat])
        yield f"{SCORES[stat]} {score}", sum(score >= step for step in _STEPS_UP_AT) - 3
        if self.table.flag(f"{self.who}.{DEBILITIES[stat]}"):
            yield DEBILITIES[stat], -1

    def number(self, name: str) -> int:
        return self.table.number(f"{self.who}.{name}")

    def word(self, name: str) -> str:
        return self.table.word(f"{self.who}.{name}")


def player(table: Table, who: str, does: str) -> Character:
    if table.kind(who) != "pc":
        raise Refused(f"Only a player character {does}, and {table.name(who)} isn't one.", "See them: tally status")
    return Character(table, who)


def replaced_by(game: Game, moves: Iterable[str]) -> set[str]:
    """Everything that these moves have taken the place of, at any remove."""
    gone: set[str] = set()
    for move in moves:
        while (move := move_in(game, move).replaces) and move not in gone:
            gone.add(move)
    return gone


@lru_cache(maxsize=256)
def _owned(game: Game, playbook: str, race: str, advanced: tuple[str, ...]) -> Mapping[str, GameMove]:
    ids = {
        move.id
        for move in moves_in(game)
        if move.level == 1 and move.playbook in ("", playbook) and move.race in ("", race)
    }
    ids.update(advanced)
    ids.update([granted for move in ids for granted in move_in(game, move).grants])
    return {move: move_in(game, move) for move in sorted(ids - replaced_by(game, ids))}
