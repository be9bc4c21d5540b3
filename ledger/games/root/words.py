"""The shapes of Root's own words, and the details that its commands take."""

from collections.abc import Callable, Collection, Iterable

from ledger.errors import Refused
from ledger.games.root.schema import STATS, TRACKS, RootMove
from ledger.model import Flag, Many, Number, Owned, Scope, Shape, Table, Text, Thing, Word, listed_as
from ledger.model.shapes import ENTRY, Boxes
from ledger.names import Spellings, matches, slug
from ledger.values import listed


class OfTheMove(Word):
    """A word from a list in the move's own data. One from another move's list is known, so it is refused."""

    def __init__(self, words_of: Callable[[RootMove], Iterable[str]], *sections: str) -> None:
        super().__init__(among=self._fitting)
        self.words_of, self.sections = words_of, sections

    def _fitting(self, scope: Scope) -> list[str]:
        game = scope.table.game
        moves = (scope.move, game.moves.get(str(scope.details.get("via"))))
        own = (word for move in moves if isinstance(move, RootMove) for word in self.words_of(move))
        return [*own, *game.ids(*self.sections)]

    def parse(self, text: str, scope: Scope, key: str) -> str | None:
        fitting, word, moves = self._fitting(scope), slug(text), scope.table.game.moves_as(RootMove)
        if not matches(text, fitting) and any(word in self.words_of(move) for move in moves):
            raise Refused(f"{key}={word} belongs to another move.", f"Here it can be {listed(fitting, 'or')}.")
        return super().parse(text, scope, key)


class Armor(Owned):
    """An item, or an NPC: one wear track stands for all of its gear."""

    def choices(self, scope: Scope) -> Collection[str]:
        return Spellings({**scope.table.spellings(("npc",)), **scope.table.spellings(self.kinds, scope.who)})


class Subject(Text):
    """What a drive names: someone in play, or else any few words."""

    def choices(self, scope: Scope) -> Collection[str]:
        return scope.table.spellings(("pc", "npc", "faction"))

    def parse(self, text: str, scope: Scope, key: str) -> str | None:
        if slug(text) == "none":
            return None
        found = matches(text, self.choices(scope))
        return found[0] if len(found) == 1 else super().parse(text, scope, key)


def skills(table: Table) -> list[str]:
    return [move.id for move in table.game.moves_as(RootMove) if move.is_skill]


def _connections(scope: Scope) -> Spellings:
    """Some playbooks print Professional as Peer."""
    return Spellings({"peer": "professional", **{each: each for each in scope.table.game.ids("connection")}})


def _conditions(scope: Scope) -> Spellings:
    game = scope.table.game
    short = {word: shorthand.move for word, shorthand in game.shorthands.items()}
    return Spellings({"weapon": "weapon", **short, **{move: move for move in game.moves}})


PC, FACTION = Thing("pc"), Thing("faction")
FEAT, NATURE, DRIVE = map(listed_as, ("feat", "nature", "drive"))
CONNECTION = Word(among=_connections)
SKILL = Word(among=lambda scope: skills(scope.table))
TRAINING = Word(among=lambda scope: [*scope.table.game.ids("feat"), *skills(scope.table)])
PLAYBOOK_MOVE = listed_as("playbook-move", free=True)
RANGES = Many(Word("intimate", "close", "far"))
LESSON = Word("feat", "spar", "outlook", among=TRAINING.choices)
BONUS_CONDITIONS = {"on": Thing(), "for": Word(among=_conditions)}

NAMED_FACTIONS: dict[str, Shape] = dict.fromkeys(("faction", "helped", "harmed"), FACTION)
CONNECTION_NAMES = {"on": PC, **NAMED_FACTIONS}
BLOW: dict[str, Shape] = {"absorb": Boxes(Armor("item")), "wear": Boxes(Owned("item"))}
NEW_ITEM: dict[str, Shape] = {
    "name": Text(),
    "boxes": Number(0, 100),
    "load": Number(0),
    "value": Number(0),
    "tags": Many(Word()),
    "flaws": Many(Word()),
    "range": RANGES,
    "deals": Number(0, 1000),
    "armor": Flag(),
}
MOVE_DETAILS: dict[str, Shape] = {
    **BLOW,
    **NEW_ITEM,
    **dict.fromkeys(TRACKS, Boxes(PC)),
    "with": Owned("item"),
    "ally": Many(PC),
    "has": Many(OfTheMove(lambda move: [*move.facts, *move.lacking], "connection")),
    "amount": Number(1, 3),
    "kind": OfTheMove(lambda move: move.kinds),
    "feat": FEAT,
    "stat": Word(*STATS),
    "risk": listed_as("risk"),
    "via": Word(among=lambda scope: [move.id for move in scope.table.game.moves_as(RootMove) if move.weapon]),
    "pace": OfTheMove(lambda move: move.paces),
    "watch": PC,
    "safe": Number(0, 50),
    "teach": LESSON,
    "form": Word("help", "interfere"),
    "after": ENTRY,
}

_TARGETS = Many(Thing("pc", "npc", "faction"))
VERB_DETAILS: dict[str, dict[str, Shape]] = {
    "roll": {"on": _TARGETS, "has": MOVE_DETAILS["has"]},
    "use": {"on": _TARGETS},
    "harm": {"by": Thing("npc"), **BLOW},
    "fulfil": {"ally": Many(PC)},
    "advance": {
        "stat": Word(*STATS),
        "move": PLAYBOOK_MOVE,
        "borrow": PLAYBOOK_MOVE,
        "skills": Many(SKILL),
        "feats": Many(FEAT),
        "track": Word(*TRACKS),
        "connection": Many(CONNECTION),
        "on": Many(PC),
        **NAMED_FACTIONS,
    },
    "swap": {
        "nature": NATURE,
        "drop": listed_as("drive", "connection"),
        "drive": DRIVE,
        "connection": CONNECTION,
        "on": Thing("pc", "npc", "faction"),
        **NAMED_FACTIONS,
    },
}
