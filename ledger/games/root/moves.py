"""How any move goes: checks and costs, the roll with its modifiers, and then the result."""

from collections.abc import Iterator

from msgspec import structs

from ledger import limits
from ledger.errors import Refused
from ledger.events import Face, Modifier
from ledger.games.root import basic_moves, connections, fights, picks, reputation, ruins, travel, weapon_moves, weapons
from ledger.games.root.schema import STATS, Connection, GmMove, Irregular, rule_of
from ledger.games.root.words import objects
from ledger.rules import bonuses
from ledger.rules.asks import Owed
from ledger.rules.move import MoveInPlay
from ledger.rules.rolls import Check, Reading
from ledger.values import listed

BANDS = Reading(
    "2d6",
    ("strong", "weak", "miss"),
    lambda total, faces, target: "strong" if total >= 10 else "weak" if total >= 7 else "miss",
)
IRREGULAR: dict[str, Irregular] = {
    code: irregular
    for module in (basic_moves, weapon_moves, reputation, ruins, connections)
    for code, irregular in module.IRREGULAR.items()
}
_REGULAR = Irregular()
_MODIFIER_CAP = (-3, 4)


def make(move: MoveInPlay) -> None:
    rule = rule_of(move)
    _check_subject(move)
    _prepare(move)
    move.apply(rule.costs)
    if move.play.intent.verb == "roll":
        move.roll(check(move))
    else:
        move.use(rule.unrolled)
    _resolve(move)


def check(move: MoveInPlay) -> Check:
    if dice := _irregular(move).dice:
        return dice(move)
    play = move.play
    own = [modifier for modifier in _own_modifiers(move) if modifier.amount or modifier.source.lower() in STATS]
    caps = [_MODIFIER_CAP] if play.flag("rules.modifier-cap") else []
    if (cap := _own_cap(move)) and play.flag("rules.cap-bonuses"):
        caps.append(cap)
    elif cap and (excess := sum(modifier.amount for modifier in own) - cap[1]) > 0:
        own.append(Modifier(f"over {cap[1]:+}", -excess))
    limit = (max(lo for lo, _ in caps), min(hi for _, hi in caps)) if caps else None
    return Check([Face(6), Face(6)], [*own, *_bonuses(move)], BANDS, limit=limit)


def resolve_with_weapon(move: MoveInPlay) -> None:
    """A step: the weapon, and whatever waited for it. The reply to the roll lists any options along with it."""
    inner = _inner(move)
    if not weapons.decides_result(inner):
        weapons.ask(move)
        return
    if "with" not in move.details:
        try:
            picks.chosen(inner, matters=bool(inner.rule.code))
        except Owed as owed:
            if not owed.optional:
                example = f"{'OPTION ' * owed.wanted}with=ITEM"
                raise Owed(owed.what, f"{owed.text}, and the weapon", example, owed.options, owed.wanted) from None
    weapons.ask(move)
    inner.apply(effect for effect in fights.before_picks(inner) if effect.do in weapons.ARMED)
    _offer_picks(inner)


def _irregular(move: MoveInPlay) -> Irregular:
    return IRREGULAR.get(move.rule.code, _REGULAR)


def _inner(move: MoveInPlay) -> MoveInPlay:
    """A Long Shot has the results of the move that it wraps."""
    if (wrapped := weapons.wrapped(move)) is None:
        return move
    inner = move.passed_to(move.who, move.details)
    inner.rule = wrapped
    return inner


def _check_subject(move: MoveInPlay) -> None:
    play, who, rule = move.play, move.who, rule_of(move)
    if isinstance(rule, GmMove):
        if who != "gm":
            raise Refused(f"{rule.title} is the GM's move.", f"Type: tally use gm {rule.id} on={who}")
    elif play.kind(who) != "pc":
        hint = f"For an NPC's blow: tally harm WHO by={who if play.kind(who) == 'npc' else 'NPC'}"
        raise Refused(f"Only player characters make moves, and {move.name} isn't one.", hint)
    elif rule.together:
        play.require(who in play.present(), f"band:{who}", f"{move.name} isn't with the band.")
    elif (state := play.word(f"{who}.state")) in ("helpless", "dead"):
        play.hint(f"{move.name} is down as {state}. If that is over: tally set {who}.state ok")


def _prepare(move: MoveInPlay) -> None:
    play, rule = move.play, rule_of(move)
    if isinstance(rule, Connection):
        connections.prepare_use(move)
    if rule.gate:
        reputation.check_gate(move)
    if rule.weapon or rule.does(*weapons.ARMED):
        weapons.arm(move)
    if prepare := _irregular(move).prepare:
        prepare(move)
    if rule.once:
        used = rule.id in play.words(f"{move.who}.session.used")
        play.require(not used, "once", f"{move.name} has already used {rule.title} this session.")
        play.include(f"{move.who}.session.used", [rule.id])
    if rule.paces:
        travel.set_out(move)
    if play.intent.verb == "roll":
        _check_claims(move)


def _claims(move: MoveInPlay) -> list[str]:
    return [word for word in move.details.words("has") if word in move.play.game.catalogue["connection"]]


def _check_claims(move: MoveInPlay) -> None:
    if not (claims := _claims(move)):
        return
    play, held = move.play, {bonus.move for bonus in bonuses.held(move.play, move.who)}
    for claim in claims:
        if claim == "protege":
            play.spend(f"{move.who}.hold.protege")
        elif claim not in held:
            reason = f"{move.name} holds no bonus from {play.game.move(claim).title}."
            objects(play, "has", "claim", reason, f"See how it is earned: tally moves {claim}")


def _own_modifiers(move: MoveInPlay) -> Iterator[Modifier]:
    """Those that a move's own cap covers."""
    rule, has = rule_of(move), move.details.words("has")
    if rule.stat in STATS:
        yield Modifier(rule.stat.title(), move.play.number(f"{move.who}.{rule.stat}"))
    elif rule.stat in reputation.STATS:
        yield from reputation.modifiers(move)
    yield Modifier("reputation" if rule.gate else "move", rule.bonus)
    if rule.paces:
        yield from travel.modifiers(move)
    yield from (Modifier(fact, amount) for fact, amount in rule.facts.items() if fact in has)
    yield from (Modifier(f"no {fact}", amount) for fact, amount in rule.lacking.items() if fact not in has)
    if modifiers := _irregular(move).modifiers:
        yield from modifiers(move)


def _own_cap(move: MoveInPlay) -> tuple[int, int] | None:
    rule = rule_of(move)
    if rule.stat in reputation.STATS and move.details.words("ally"):
        return reputation.JOINT_RANGE
    return None if rule.cap is None else (-limits.NUMBER, rule.cap)


def _bonuses(move: MoveInPlay) -> Iterator[Modifier]:
    play, rule, allies = move.play, rule_of(move), move.details.words("ally")
    held = bonuses.held(play, move.who)
    names = [rule.id, _inner(move).rule.id, rule.stat, *_claims(move), *["weapon"] * bool(rule.weapon)] if held else []
    for bonus in held:
        if bonus.fits(move.targets, names):
            source = play.game.moves.get(bonus.source)
            yield structs.replace(bonus, source=source.title if source else "").modifier(move.who)
    if rule.weapon and any(connections.ties(play, move.who, "battle-sibling", ally) for ally in allies):
        yield Modifier("Battle-Sibling", 1)
    if connections.lesson(move) == "outlook":
        yield Modifier("Protégé", 1)


def _tell(move: MoveInPlay) -> None:
    """Say what the result means, with the options that no question will list."""
    play, band, options = move.play, move.offer(), move.rule.options
    texts = [each.text for each in move.bands() if each.text]
    if (texts or move.outcome == "miss") and len(play.intent.who) == 1:
        play.hint(" ".join(texts) or "The GM makes a move.")
    if band.every:
        for name in band.options:
            play.hint(f"{name}: {options[name].text}")
    elif options and _holds(move) and not band.picks:
        play.hint(f"Each hold buys one of {listed(options, 'or')}.")
        play.hint(f"To spend it: tally spend {move.who}.hold.{move.rule.id} pick=OPTION")


def _holds(move: MoveInPlay) -> bool:
    return any(effect.do == "hold" for band in move.bands() for effect in band.effects)


def _resolve(move: MoveInPlay) -> None:
    """Only what depends on a weapon that is still owed waits for it."""
    inner, owed = _inner(move), weapons.is_owed(move)
    _tell(inner)
    if inner.outcome and rule_of(inner).does("hold") and not _holds(inner):
        move.play.put(f"{move.who}.hold.{inner.rule.id}", 0)
    inner.apply(effect for effect in fights.before_picks(inner) if not (owed and effect.do in weapons.ARMED))
    if result := _irregular(inner).result:
        result(inner)
    if not (owed and weapons.decides_result(inner)):
        _offer_picks(inner)
    if owed:
        move.passed_to(move.who, inner.details).attempt("weapon")


def _offer_picks(move: MoveInPlay) -> None:
    is_settled = move.attempt(move.rule.code if _irregular(move).step else "options")
    if not is_settled and fights.after_picks(move):
        move.play.hint("The harm lands once the picks are in.")
