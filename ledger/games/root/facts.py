"""The facts that change a roll, typed as `has=`. Few can be read off the sheets, so the reply names the others."""

from ledger.engine import MoveInPlay, bonuses
from ledger.forms import Hint
from ledger.games.root import claims
from ledger.games.root.schema import rule_of
from ledger.games.root.sheets import Denizen

_A_PAIR = 2


def known(move: MoveInPlay) -> tuple[str, ...]:
    """Those that were typed, and that a pair is outnumbered if the foes named are more than two."""
    has = move.details.words("has")
    if "outnumbered" not in rule_of(move).facts:
        return has
    heads = sum(max(1, foe.count.value) for foe in Denizen.among(move.play, move.targets))
    return (*has, "outnumbered") if heads > _A_PAIR else has


def mention_the_rest(move: MoveInPlay) -> None:
    if "total" in move.details or "outcome" in move.details:
        return
    rule, held = rule_of(move), bonuses.held(move.play, move.who)
    if not (rule.facts or rule.lacking or held):
        return
    has = known(move)
    worth = {**rule.facts, **{fact: -amount for fact, amount in rule.lacking.items()}}
    worth |= {bonus.move: bonus.amount for bonus in held if bonus.move in move.game.catalogue["connection"]}
    for trait in (trait for trait, by_claim in claims.bonuses_that_fit(move).items() if by_claim):
        worth[trait] = sum(bonus.amount for bonus in held if bonus.move == bonus.source == trait)
    for fact, amount in worth.items():
        if fact not in has and amount:
            claimed = (*move.details.words("has"), fact)
            move.play.hint(Hint(f"For {fact} ({amount:+})", "amend", move.play.entry, has=claimed))
