"""What every move goes through, whatever its kind: who may make it, what it costs, and the bonuses held for it."""

from collections.abc import Sequence

from msgspec import structs

from ledger.command import parse
from ledger.engine import MoveInPlay, Play, Sheet, Stages, bonuses
from ledger.errors import Refused
from ledger.events import Modifier
from ledger.forms import Form, Hint
from ledger.games.daggerheart import death
from ledger.games.daggerheart.schema import DaggerheartMove, rule_of
from ledger.games.daggerheart.sheets import Feature, Hero
from ledger.kit import forward
from ledger.values import listed

MAKERS = {"pc": "a player character", "npc": "an adversary", "gm": "the GM", "party": "the party"}
_ROLLERS = {"tag-team": ("pc",), "rest": ("party", "gm")}


def makers(rule: DaggerheartMove, verb: str) -> list[str]:
    """The kinds of thing that may make it with this verb."""
    if rule.kind in ("death", "downtime"):
        usual: tuple[str, ...] = ("pc",)
    else:
        usual = tuple(MAKERS) if verb == "use" else _ROLLERS.get(rule.kind, ("pc", "npc", "gm"))
    return [kind for kind in usual if kind in rule.by or not rule.by]


def pay_costs(move: MoveInPlay) -> None:
    """`cost=` replaces the amount of the first."""
    costs = list(move.rule.costs)
    if costs and "cost" in move.details:
        costs[0] = structs.replace(costs[0], amount=move.details.number("cost"))
    move.apply(costs)


def charge(move: MoveInPlay, payer: Sheet, move_id: str) -> None:
    """The costs of a move that is made through a detail of this one."""
    with move.play.because(move_id):
        move.passed_to(payer.path).apply(move.game.move(move_id).costs)


def require_once(things: Sequence[Sheet], check: str, does: str) -> None:
    for thing in dict.fromkeys(things):
        thing.play.require(things.count(thing) == 1, check, f"{thing.name} {does} only once on a roll.")


def end_given_bonuses(play: Play) -> None:
    """Those that a move gave to anyone but a player character. One that was typed stays until it is cleared."""
    for holder in (*play.things("npc"), "gm", "party"):
        bonuses.drop(play, holder, lambda held: held.source in play.game.moves)


def _check_maker(move: MoveInPlay) -> None:
    rule = rule_of(move.rule)
    kinds = makers(rule, move.play.intent.verb)
    if move.play.kind(move.who) not in kinds:
        hints = [Hint("For example", Form.of(parse(rule.example)))] if rule.example else []
        raise Refused(f"{rule.title} is for {listed((MAKERS[kind] for kind in kinds), 'or')}, not {move.name}.", *hints)
    # The fallen still roll the damage of their last blow.
    if rule.kind not in ("death", "damage"):
        death.require_able(Hero(move.play, move.who))


def _held_bonuses(move: MoveInPlay) -> list[Modifier]:
    """A roll that is no action or reaction gets only those that were given for that very move."""
    rule, claimed = rule_of(move.rule), move.details.words("when")
    if rule.is_check:
        fitting = forward.fitting(move, names=["reaction" if rule.kind == "reaction" else "action"])
    else:
        held = bonuses.held(move.play, move.who)
        fitting = [bonus for bonus in held if bonus.move and bonus.fits(move.targets, [rule.id], claimed)]
    return [bonus.modifier(move.who) for bonus in fitting]


def _use(move: MoveInPlay) -> None:
    if feature := move.details.word("feature"):
        Feature(move.play, feature).left.spend()
    move.use()


EVERY_MOVE = Stages(needs=_check_maker, costs=pay_costs, modifiers=_held_bonuses, use=_use)
