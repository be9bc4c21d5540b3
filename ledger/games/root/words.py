"""The shapes of Root's own words, and the details that its commands take."""

from collections.abc import Callable, Collection, Iterable

from ledger.engine import bonuses
from ledger.errors import Refused
from ledger.games.root import traits
from ledger.games.root.schema import (
    BLOW_CHANGES,
    MARK_CHANGES,
    ROLES,
    SHEET_CHANGES,
    STATS,
    TRACKS,
    RootMove,
    RootPassive,
    Tag,
    Trait,
)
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
        fitting, word, game = self.choices(scope), slug(text), scope.table.game
        if not matches(text, fitting) and any(word in self.words_of(move) for move in game.moves_as(RootMove)):
            raise Refused(f"{key}={word} belongs to another move.", f"Here it can be {listed(fitting, 'or')}.")
        return super().parse(text, scope, key)


class Claim(OfTheMove):
    """A fact, a connection, or a playbook move or tag. Their own that could fit are offered, and any is understood."""

    def __init__(self, *changes: str) -> None:
        """With `changes`, it is for a line that is no move, and takes only the traits that change those."""
        super().__init__(lambda move: [*move.facts, *move.lacking], *(() if changes else ("connection",)))
        self.changes = changes

    def choices(self, scope: Scope) -> Collection[str]:
        table, who = scope.table, scope.who.partition(".")[0]
        rules = (rule for each in traits.claimants(table, who, scope.move) for rule in traits.held(table, each))
        own = (each.role or rule.id for rule in rules for each in rule.passive if self._could_fit(scope, each))
        given = (each.move for each in bonuses.held(table, who) if scope.move and each.move == each.source)
        return list(
            dict.fromkeys([*self._fitting(scope), *own, *(word for word in given if traits.named(table.game, word))])
        )

    def _could_fit(self, scope: Scope, passive: RootPassive) -> bool:
        if not passive.by or passive.role not in ("", traits.role_of(scope.table, scope.who)):
            return False
        if self.changes or scope.move is None:
            return passive.changes in self.changes
        game = scope.table.game
        moves = filter(None, (scope.move, game.moves.get(str(scope.details.get("via")))))
        is_a_claim = passive.changes not in (*SHEET_CHANGES, "bonus")
        return is_a_claim and any(traits.could_name(game, passive, move) for move in moves)

    def parse(self, text: str, scope: Scope, key: str) -> str | None:
        game, word = scope.table.game, slug(text)
        if len(older := matches(text, self._fitting(scope))) == 1:
            return older[0]
        if traits.named(game, word):
            return word
        theirs = [rule.id for rule in traits.held(scope.table, scope.who)]
        if not matches(text, self.choices(scope)) and len(found := matches(text, theirs)) == 1:
            return found[0]
        return super().parse(text, scope, key)


class Waivable(Word):
    """A flaw. Their own that could be waived are offered, and any is understood."""

    is_rare = True

    def choices(self, scope: Scope) -> Collection[str]:
        return [rule.id for rule in traits.held(scope.table, scope.who) if isinstance(rule, Tag) and rule.waiver]

    def parse(self, text: str, scope: Scope, key: str) -> str | None:
        if traits.named(scope.table.game, slug(text)):
            return slug(text)
        return Word(among=self.choices).parse(text, scope, key)


class TiedItem(Owned):
    """For a move with no weapon: which of two items with the same tag is meant."""

    is_rare = True

    def choices(self, scope: Scope) -> Collection[str]:
        table = scope.table
        if len(table.things("item", scope.who)) < 2:
            return Spellings()
        tags = (rule for rule in traits.held(table, scope.who) if isinstance(rule, Tag) and not rule.on_weapon)
        tied = {item for tag in tags if len(its := traits.items_with(table, scope.who, tag.id)) > 1 for item in its}
        return Spellings({name: item for name, item in table.spellings(self.kinds, scope.who).items() if item in tied})

    def parse(self, text: str, scope: Scope, key: str) -> str | None:
        return Owned("item").parse(text, scope, key)


class AnyonesItem(Owned):
    """Their own by its name, or another vagabond's by its whole path."""

    def choices(self, scope: Scope) -> Collection[str]:
        table = scope.table
        others = (item for pc in table.things("pc") if pc != scope.who for item in table.things("item", pc))
        return Spellings({**table.spellings(self.kinds, scope.who), **{item: item for item in others}})

    def parse(self, text: str, scope: Scope, key: str) -> str | None:
        return Owned("item").parse(text, scope, key)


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


def marked_with(boxes: str) -> dict[str, Shape]:
    """The details of a `mark` on these boxes."""
    return {"has": Many(Claim(*(changes for changes, fits in MARK_CHANGES.items() if boxes in fits), "none"))}


def _connections(scope: Scope) -> Spellings:
    """Some playbooks print Professional as Peer."""
    return Spellings({"peer": "professional", **{each: each for each in scope.table.game.ids("connection")}})


def _conditions(scope: Scope) -> Spellings:
    game = scope.table.game
    short = {word: shorthand.move for word, shorthand in game.shorthands.items()}
    made = (move.id for move in game.moves.values() if move.verbs or not isinstance(move, Trait))
    return Spellings({"weapon": "weapon", **short, **{move: move for move in made}})


PC, FACTION = Thing("pc"), Thing("faction")
FEAT, NATURE, DRIVE = map(listed_as, ("feat", "nature", "drive"))
CONNECTION = Word(among=_connections)
SKILL = Word(among=lambda scope: skills(scope.table))
TRAINING = Word(among=lambda scope: [*scope.table.game.ids("feat"), *skills(scope.table)])
PLAYBOOK_MOVE = listed_as("playbook-move", free=True)
ROLE = Word(*ROLES)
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
    "has": Many(Claim()),
    "waive": Many(Waivable()),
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
TIED_ITEM, ANYONES_ITEM = TiedItem("item"), AnyonesItem("item")
SPENDING_HOLD = {"on": _TARGETS, "kind": MOVE_DETAILS["kind"], "with": ANYONES_ITEM}
VERB_DETAILS: dict[str, dict[str, Shape]] = {
    "roll": {"on": _TARGETS, "has": MOVE_DETAILS["has"]},
    "use": {"on": _TARGETS, "has": MOVE_DETAILS["has"]},
    "harm": {"by": Thing("npc"), **BLOW, "has": Many(Claim(*BLOW_CHANGES)), "with": TIED_ITEM},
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
