"""Which words of a line name a move, and how surely."""

from collections.abc import Mapping

from ledger.model.schema import Move
from ledger.speech import costs
from ledger.speech.matcher import Fill, fills_from
from ledger.speech.names import Found
from ledger.speech.said import Said
from ledger.speech.subjects import Subject

MOVE = "~move"


def rule_named(said: Said, word: str) -> Move:
    short = said.game.shorthands.get(word)
    return said.game.moves[short.move if short else word]


def named_moves(said: Said) -> dict[str, list[Fill]]:
    """By id or shorthand."""
    heads: dict[str, list[Fill]] = {}
    longer = [each for each in said.find(said.lexicon.passives) if each.is_whole and not each.guessed]
    for found in said.find(said.lexicon.moves):
        places = range(found.start, found.end)
        if any(each.start <= found.start < found.end <= each.end > each.start + len(places) for each in longer):
            continue  # "Breaking and Entering" breaks nothing
        # Hope by itself is the pool, and not the Hope Feature. Nor is "new" Bad News.
        tokens = said.tokens[found.start : found.end]
        is_taken = all(each.stem in said.lexicon.weighty or each.word in said.vocabulary.vague for each in tokens)
        if not (said.filler.issuperset(places) or (is_taken and not found.is_whole and len(tokens) == 1)):
            heads.setdefault(found.value, []).extend(fills_from([found._replace(cost=_cost(said, found))], MOVE))
    return heads


def _cost(said: Said, found: Found) -> int:
    name = found.name
    if found.guessed:
        return found.cost
    if found.is_whole:
        return found.cost - (costs.CLOSE if len(name.telling) > 1 and "+" not in found.value else 0)
    # Other words may come between its own: "figures the captain out".
    stems = {token.stem for token in said.tokens}
    is_spread = stems.issuperset(name.stems[place] for place in name.telling)
    is_counted = said.word(found.start - 1).isdigit() or said.word(found.start - 1) == "a"
    return costs.SLIGHT if is_spread and not is_counted else found.cost


def not_taken(said: Said, subject: Subject, word: str, heads: Mapping[str, list[Fill]]) -> list[Fill]:
    """Part of a newer move's name leaves a word to their move or thing that had it first: "trusts" is Trust Fate."""
    newer = said.game.newer("rule")
    if word not in newer:
        return heads[word]
    older = (each for each in heads if each not in newer)
    theirs = (each for each in older if said.game.has_move(said.table, subject.one, rule_named(said, each)))
    taken = {(fill.start, fill.end) for each in theirs for fill in heads[each] if not fill.guessed}
    taken |= {(each.start, each.end) for each in said.belongings if each.value.startswith(f"{subject.one}.")}
    return [fill for fill in heads[word] if fill.cost < costs.PART_OF_A_NAME or (fill.start, fill.end) not in taken]
