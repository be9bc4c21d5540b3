"""Levelling up and writing a new bond, one question at a time."""

from collections.abc import Iterable, Iterator
from functools import partial

from ledger.forms import Form, form
from ledger.games.dungeon_world import levels, spellbooks
from ledger.games.dungeon_world.schema import DungeonMove, spell_named
from ledger.games.dungeon_world.sheets import SCORES, TOP_LEVEL, Adventurer
from ledger.inputs import Choice
from ledger.kit.interviews import Asking, Interview, choices_of
from ledger.names import slug, titled
from ledger.values import listed

_ROADS = (
    Choice("retire", "Retire", "Leave the party, in safety"),
    Choice("apprentice", "Take an apprentice", "Play both, and earn no more XP"),
    Choice("class", "Change class", "Start again at level 1"),
)


def interviews(pc: Adventurer, lacks_a_bond: bool) -> Iterator[Interview]:
    if lacks_a_bond and _others(pc):
        yield Interview("bond", "Write a new bond", partial(_new_bond, pc))
    if any(levels.offers(pc)) and pc.state.value != "dying":
        is_at_the_top = pc.level.value >= TOP_LEVEL
        yield Interview("advance", "Level up", partial(_move_on if is_at_the_top else _level_up, pc))


def _others(pc: Adventurer) -> list[Adventurer]:
    return [other for other in Adventurer.all(pc.table) if other != pc and other.in_play]


def names(text: str, other: Adventurer) -> bool:
    """Whether a bond's wording has their name in it."""
    return any(f"-{name}-" in f"-{slug(text)}-" for name in (other.path, slug(other.name)))


def _new_bond(pc: Adventurer, ask: Asking) -> list[Form]:
    text = ask.words(f"What is {pc.name}'s new bond? Say it in a sentence, with the other's name.")
    meant = [other for other in _others(pc) if names(text, other)] or _others(pc)
    other = ask.one("With whom?", (Choice(each.path, each.name) for each in meant))
    wording = form("note", text, about=pc, tag=f"bond,bond-{other}", pin=True)
    return [form("mark", pc.bonds[other]), wording]


def _level_up(pc: Adventurer, ask: Asking) -> list[Form]:
    """The first question says what the level costs."""
    start = f"{pc.name} can reach level {pc.level.value + 1} for {pc.level_cost} XP. "
    details, taken = dict[str, str](), list[DungeonMove]()
    if moves := levels.open_moves(pc):
        taken.append(pc.game.move_as(ask.one(f"{start}Which new move?", choices_of(moves)), DungeonMove))
        if taken[0].borrows is not None:
            taken.append(_borrowed(pc, taken[0], ask))
        details["move"], start = ",".join(move.id for move in taken), ""
    if stats := levels.open_stats(pc):
        details["stat"] = ask.one(f"{start}Which score goes up?", (_score(pc, stat) for stat in stats))
    elif start:
        ask.one(f"{start}Take it?", [Choice("yes", "Level up")])
    if spells := _new_spells(pc, taken, ask):
        details["spell"] = ",".join(spells)
    return [form("advance", pc, **details)]


def _borrowed(pc: Adventurer, lender: DungeonMove, ask: Asking) -> DungeonMove:
    by_class: dict[str, list[DungeonMove]] = {}
    for move in levels.open_moves(pc, lender):
        by_class.setdefault(move.playbook, []).append(move)
    classes = (
        Choice(each, titled(each), listed((move.title for move in moves), "or")) for each, moves in by_class.items()
    )
    moves = by_class[ask.one("From which class?", classes)]
    return pc.game.move_as(ask.one("Which of its moves?", choices_of(moves)), DungeonMove)


def _score(pc: Adventurer, stat: str) -> Choice:
    score = pc.number_named(SCORES[stat]).value
    return Choice(stat, titled(SCORES[stat]), f"From {score} to {score + 1}")


def _new_spells(pc: Adventurer, taken: Iterable[DungeonMove], ask: Asking) -> list[str]:
    """A new book starts with several, and an old one gains one."""
    if keeper := next((move for move in spellbooks.preparers(pc).values() if move.book), None):
        count, level = 1, spellbooks.caster_level(pc, keeper.prepares) + 1
    elif keeper := next((move for move in taken if move.book), None):
        count, level = spellbooks.FIRST_SPELLS, 1
    else:
        return []
    spells = [spell_named(pc.game, each) for each in spellbooks.learnable(pc, keeper.prepares, level)]
    count = min(count, len(spells))
    question = "Which new spell goes in the book?" if count == 1 else f"Which {count} spells start the book?"
    return ask.some(question, choices_of(spells), count, count)


def _move_on(pc: Adventurer, ask: Asking) -> list[Form]:
    road = ask.one(f"There is no level {TOP_LEVEL + 1}. What becomes of {pc.name}?", _ROADS)
    if road != "class":
        return [form("advance", pc, instead=road)]
    others = (rule for rule in pc.game.catalogue["class"].values() if rule.id != pc.class_.value)
    return [form("advance", pc, class_=ask.one("To which?", choices_of(others)))]
