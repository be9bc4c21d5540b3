"""The shapes of Dungeon World's own details."""

from collections.abc import Collection

from ledger.games.dungeon_world.characters import SCORES
from ledger.games.dungeon_world.schema import moves_in
from ledger.names import Spellings, matches, nearest, slug
from ledger.rules import bonuses
from ledger.rules.play import Play
from ledger.rules.shapes import Many, Number, Owned, Scope, Shape, Thing, Word
from ledger.rules.table import Table
from ledger.values import Value

_RULE_WORDS = ("fed", "sleepless", "healer", "prepared", "stun")
_STATS = Spellings({stat: stat for stat in SCORES} | {score: stat for stat, score in SCORES.items()})


class Loose(Word):
    """Any word, though the start of a known one is taken to mean it."""

    def parse(self, text: str, scope: Scope, key: str) -> str | None:
        found = matches(text, self.choices(scope))
        return found[0] if len(found) == 1 else Word().parse(text, scope, key)


class Piercing(Shape):
    """A number, or `all`."""

    def parse(self, text: str, scope: Scope, key: str) -> Value:
        return "all" if slug(text) == "all" else Number(0).parse(text, scope, key)

    def choices(self, scope: Scope) -> Collection[str]:
        return ("all", "1", "2")


def circumstances(table: Table) -> list[str]:
    """Every `when=` word that some rule or held bonus waits for."""
    words = set(_RULE_WORDS)
    for move in moves_in(table.game):
        words.update(word for passive in move.passive for word in passive.when)
        words.update(effect.when for effect in move.every_effect())
    words.update(bonus.when for pc in table.things("pc") for bonus in bonuses.held(table, pc))
    return sorted(words - {""})


def note_strange(play: Play) -> None:
    """Any `when=` word is accepted, so a slip of the finger would otherwise pass unseen."""
    if claimed := play.details.words("when"):
        known = circumstances(play)
        for word in [word for word in claimed if word not in known]:
            near = nearest(word, known)
            play.hint(f"Nothing waits for when={word}." + (f" Did you mean {near[0]}?" if near else ""))


CIRCUMSTANCE = Loose(among=lambda scope: circumstances(scope.table))
WHEN = Many(CIRCUMSTANCE, ordered=True)
STAT = Word(among=lambda scope: _STATS)
PC = Thing("pc")
CREATURE = Thing("npc", "pc")
TARGETS = Many(CREATURE, ordered=True)
ITEM = Owned("item")
