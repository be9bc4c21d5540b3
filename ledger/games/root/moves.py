"""What any move needs and costs, and its roll with the modifiers. `results.py` takes it from there."""

from collections.abc import Iterator

from ledger import limits
from ledger.engine import Check, MoveInPlay, Stages, bonuses
from ledger.errors import Refused
from ledger.events import Face, Modifier
from ledger.forms import WHO, Hint, Input, form
from ledger.games.root import (
    choices,
    claims,
    connections,
    facts,
    lines,
    playbook_moves,
    reputation,
    results,
    traits,
    travel,
    weapons,
)
from ledger.games.root.schema import ARMED, REPUTATIONS, Connection, GmMove, RootMove, Trait, rule_of
from ledger.games.root.sheets import HouseRules, Vagabond, roller
from ledger.kit import forward
from ledger.model import Move, Table

_MODIFIER_CAP = (-3, 4)


def has_move(table: Table, who: str, rule: Move) -> bool:
    pc = Vagabond(table, who)
    if isinstance(rule, GmMove) or not pc.exists:
        return isinstance(rule, GmMove) and who == "gm"
    if isinstance(rule, Connection):
        return pc.tie(rule.id).exists
    if isinstance(rule, Trait):
        return traits.has(table, who, rule)
    if isinstance(rule, RootMove) and rule.is_skill and HouseRules(table).check_skills:
        return pc.knows(rule.id) or bool(weapons.without_training(pc, rule.id))
    return True


def _check_needs(move: MoveInPlay) -> None:
    rule = rule_of(move)
    _check_subject(move)
    if isinstance(rule, Connection):
        connections.prepare_use(move)
    if isinstance(rule, Trait):
        playbook_moves.prepare(move, rule)
    claims.begin(move)
    if rule.gate:
        reputation.check_gate(move)
    if rule.weapon or rule.does(*ARMED):
        weapons.arm(move)
    claims.check_fit(move)
    claims.swap_stat(move)
    choices.set_extras_aside(move)


def _check_subject(move: MoveInPlay) -> None:
    play, pc, rule = move.play, roller(move), move.rule
    if isinstance(rule, GmMove):
        if move.who != "gm":
            raise Refused(f"{rule.title} is the GM's move.", Hint("Type", "use", "gm", rule.id, on=move.who))
    elif not pc.exists:
        is_npc = play.kind(move.who) == "npc"
        blow = form("harm", WHO, by=move.who) if is_npc else form("harm", WHO, Input("by", blank="NPC"))
        raise Refused(f"Only player characters make moves, and {move.name} isn't one.", Hint("For an NPC's blow", blow))
    elif rule.together:
        travel.expect_present(play, move.who)
    elif pc.state.value in ("helpless", "dead"):
        play.hint(Hint(f"{move.name} is down as {pc.state.value}. If that is over", "set", pc.state, "ok"))


def _pay_costs(move: MoveInPlay) -> None:
    rule = rule_of(move)
    if rule.once:
        pc = roller(move)
        if rule.id in pc.used and (again := lines.boosts(move, "again")):
            lines.of(move).take_up(again[0], "once more this session.")
        else:
            move.play.require(
                rule.id not in pc.used, "once", f"{move.name} has already used {rule.title} this session."
            )
        pc.used.include(rule.id)
    claims.pay(move)
    if rule.paces:
        travel.set_out(move)
    for claim in _ties(move) if move.is_rolled and "has" in move.details else ():
        if claim == "protege":
            roller(move).hold[claim].spend()
        elif all(bonus.move != claim for bonus in bonuses.held(move.play, move.who)):
            reason = f"{move.name} holds no bonus from {move.game.move(claim).title}."
            move.play.objects("has", "claim", reason, Hint("See how it is earned", "moves", claim))
    move.apply(rule.costs)


def _ties(move: MoveInPlay) -> list[str]:
    """The connections whose bonus `has=` calls on."""
    return [word for word in move.details.words("has") if word in move.game.catalogue["connection"]]


def _gather_dice(move: MoveInPlay) -> Check:
    rules, stat = HouseRules(move.play), move.stat
    own = [modifier for modifier in move.modifiers() if modifier.amount]
    if stat and stat not in REPUTATIONS:
        own.insert(0, Modifier(stat.title(), roller(move).number_named(stat).value))
    caps = [_MODIFIER_CAP] if rules.modifier_cap else []
    if (cap := _own_cap(move)) and rules.cap_bonuses:
        caps.append(cap)
    elif cap and (excess := sum(modifier.amount for modifier in own) - cap[1]) > 0:
        own.append(Modifier(f"over {cap[1]:+}", -excess))
    limit = (max(lo for lo, _ in caps), min(hi for _, hi in caps)) if caps else None
    return Check([Face(6), Face(6)], [*own, *_bonuses(move)], claims.reading(move), limit=limit)


def _own_modifiers(move: MoveInPlay) -> Iterator[Modifier]:
    rule, has = rule_of(move), facts.known(move)
    facts.mention_the_rest(move)
    is_feared = bool(rule.gate) and reputation.is_feared(move)
    if move.stat in REPUTATIONS or is_feared:
        yield reputation.modifier(move)
    if not is_feared:
        yield Modifier("reputation" if rule.gate else "move", rule.bonus)
    if rule.paces:
        yield Modifier(move.details.word("pace"), travel.pace_of(move).bonus)
    for fact, amount in rule.facts.items():
        if fact in has:
            yield Modifier(fact, amount)
    for fact, amount in rule.lacking.items():
        if fact not in has:
            yield Modifier(f"no {fact}", amount)


def _own_cap(move: MoveInPlay) -> tuple[int, int] | None:
    rule = rule_of(move)
    if rule.stat in REPUTATIONS and move.details.words("ally"):
        return reputation.JOINT_RANGE
    return None if rule.cap is None else (-limits.NUMBER, rule.cap)


def _bonuses(move: MoveInPlay) -> Iterator[Modifier]:
    """What a move's own cap doesn't cover."""
    if bonuses.held(move.play, move.who):
        yield from _held_bonuses(move)
    allies = move.details.words("ally")
    if allies and rule_of(move).weapon and any(roller(move).is_tied("battle-sibling", ally) for ally in allies):
        yield Modifier("Battle-Sibling", 1)
    if connections.lesson(move) == "outlook":
        yield Modifier("Protégé", 1)


def _held_bonuses(move: MoveInPlay) -> Iterator[Modifier]:
    rule = rule_of(move)
    names = [(weapons.wrapped(move) or rule).id, move.stat, *_ties(move)]
    has = move.details.words("has")
    called = [trait for trait, by_claim in claims.bonuses_that_fit(move).items() if trait in has or not by_claim]
    for bonus in forward.fitting(move, names=[*names, *called, *(["weapon"] if rule.weapon else [])]):
        source = move.game.moves.get(bonus.source)
        if bonus.move in called or not claims.is_by_claim(move.game, bonus):
            yield bonus.modifier(move.who, source.title if source else "")


REGULAR = Stages(
    needs=_check_needs,
    costs=_pay_costs,
    dice=_gather_dice,
    modifiers=_own_modifiers,
    use=claims.use,
    fallen=claims.pay_for_lift,
    bands=results.apply_bands,
    result=travel.pay_on_arrival,
    questions=results.attempt_steps,
)
