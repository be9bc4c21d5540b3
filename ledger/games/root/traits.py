"""Whose playbook moves and tags are whose. The sheets' shapes use this, so it reads their fields by name."""

from collections.abc import Iterator

from ledger.engine import Sheet
from ledger.games.root.schema import ROLES, PlaybookMove, RootMove, RootPassive, Tag, Trait
from ledger.model import Move, Rulebook, Table

_CALL = "take-up-the-call"  # the move that has roles


def named(game: Rulebook, word: str) -> Trait | None:
    """By its id, or by that of one of its roles. A homebrew move that has taken the id is no trait."""
    rule = game.moves.get(word) or (game.moves.get(_CALL) if word in ROLES else None)
    return rule if isinstance(rule, Trait) else None


def learned(table: Table, who: str) -> tuple[str, ...]:
    pc = Sheet(table, who)
    return pc.list_named("moves").value + pc.list_named("borrowed").value


def role_of(table: Table, who: str) -> str:
    return Sheet(table, who).word_named("role").value


def _words_on(table: Table, item: str) -> tuple[str, ...]:
    sheet = Sheet(table, item)
    return sheet.list_named("tags").value + sheet.list_named("flaws").value


def _is_whole(table: Table, item: str) -> bool:
    return Sheet(table, item).word_named("state").value != "destroyed"


def tags_of(table: Table, item: str) -> Iterator[Tag]:
    """Its tags and flaws, less the words that no rule knows."""
    for word in _words_on(table, item):
        if isinstance(rule := table.game.moves.get(word), Tag):
            yield rule


def items_with(table: Table, who: str, tag: str, whole: bool = True) -> list[str]:
    return [
        item
        for item in table.things("item", who)
        if tag in _words_on(table, item) and (not whole or _is_whole(table, item))
    ]


def has(table: Table, who: str, rule: Trait, whole: bool = True) -> bool:
    return bool(items_with(table, who, rule.id, whole)) if isinstance(rule, Tag) else rule.id in learned(table, who)


def tag_words(table: Table, who: str) -> tuple[str, ...]:
    """The tags and flaws of their whole items."""
    words: tuple[str, ...] = ()
    for item in table.things("item", who):
        if (its := _words_on(table, item)) and _is_whole(table, item):
            words += its
    return words


def held(table: Table, who: str) -> list[Trait]:
    """Their playbook moves, and then their tags."""
    moves = (rule for word in learned(table, who) if isinstance(rule := table.game.moves.get(word), PlaybookMove))
    tags = (rule for word in tag_words(table, who) if isinstance(rule := table.game.moves.get(word), Tag))
    return list({rule.id: rule for rule in (*moves, *tags)}.values())


def claimants(table: Table, who: str, move: Move | None) -> list[str]:
    """Whose traits a move may draw on."""
    return list(dict.fromkeys([who, *table.present()])) if move and move.together else [who]


def could_name(game: Rulebook, passive: RootPassive, move: Move) -> bool:
    """Whether it names this move, or some feat or pace of it."""
    if not isinstance(move, RootMove) or move.id in passive.unless:
        return False
    feats = game.ids("feat") if move.code == "feat" else ()
    forms = ("help", "interfere") if move.code == "help" else ()
    return not passive.moves or not {*move.names, *move.paces, *feats, *forms}.isdisjoint(passive.moves)
