"""A check: its dice, its modifiers, and how it is read."""

from collections.abc import Callable, Iterator, Sequence

from ledger.engine import Check, MoveInPlay, rolls
from ledger.errors import Refused
from ledger.events import Face, Modifier, Rolled
from ledger.forms import Hint, Input
from ledger.games.ryuutama.belongings import Belonging
from ledger.games.ryuutama.schema import ANYWHERE, FAILED, PAIRS, PASSED, JourneyMove, Weapon, figure
from ledger.games.ryuutama.sheets import Traveller, TravelParty, character
from ledger.games.ryuutama.switches import JourneyRules
from ledger.kit import forward, items
from ledger.model import Reading, Rulebook
from ledger.values import counted

SPECIALITY = 2
ATTACK = "attack"


def _outcome(total: int, faces: Sequence[Face], target: int | None) -> str:
    if len(faces) == 2:
        if all(face.value == 1 for face in faces):
            return "fumble"
        if all(face.value == 6 for face in faces) or all(face.value == face.sides for face in faces):
            return "critical"
    return "" if target is None else "success" if total >= target else "failure"


CHECK = Reading("check", (*PASSED, *FAILED), _outcome)
# A check with no number to beat, which only a fumble fails.
SURE = Reading("sure", CHECK.outcomes, lambda total, faces, target: _outcome(total, faces, None) or "success")


def has_attack(game: Rulebook) -> bool:
    """Whether `attack` is the game's own move, and no homebrew with that id."""
    return game.move(ATTACK).code == ATTACK


def _names(game: Rulebook, rule: JourneyMove) -> tuple[str, ...]:
    """What a bonus may call the move. One for `attack` is for any weapon."""
    return (rule.id, ATTACK) if isinstance(rule, Weapon) and has_attack(game) else (rule.id,)


def dice(roller: Traveller, rule: JourneyMove, stats: str) -> list[Face]:
    return [Face(roller.die(stat, waking=rule.id == "condition"), stat.upper()) for stat in stats.split("+")]


def modifiers(move: MoveInPlay) -> list[Modifier]:
    """All that the sheets and the day bring to a check, before anything is paid."""
    roller, rule = Traveller(move.play, move.who), move.game.move_as(move.rule.id, JourneyMove)
    names = _names(move.game, rule)
    found = (
        Modifier(rule.id, rule.modifier),
        *(Modifier(talent.id, sum(talent.checks.get(name, 0) for name in names)) for talent in roller.talents),
        *(Modifier(item.name, item.accuracy.value) for item in roller.wielding(rule.id)),
        *_from_gear(roller, rule),
        *_from_the_road(roller, rule),
        *_burdens(roller),
        *(bonus.modifier(move.who) for bonus in forward.fitting(move, names=names)),
    )
    return [modifier for modifier in found if modifier.amount]


def _from_gear(roller: Traveller, rule: JourneyMove) -> Iterator[Modifier]:
    party, names = TravelParty(roller.table), _names(roller.game, rule)

    def helps(item: Belonging) -> bool:
        is_for_it = any(name in item.checks for name in names)
        return is_for_it and any(word in item.suits for word in (party.terrain.value, party.weather.value, ANYWHERE))

    yield from (Modifier(item.name, item.bonus.value) for item in roller.worn if helps(item) and not item.sleeps)
    # A tent shelters the camp whoever carried it, and a second adds nothing.
    if tents := [Modifier(item.name, item.bonus.value) for item in party.baggage if item.sleeps and helps(item)]:
        yield max(tents, key=lambda tent: tent.amount)
    if rule.armor_hinders:
        yield from (Modifier(name, -amount) for name, amount in items.amounts(roller.worn, lambda item: item.penalty))
    if rule.id == "condition":
        yield from (Modifier(f"cursed {item.name}", -1) for item in roller.worn if item.cursed)


def _from_the_road(roller: Traveller, rule: JourneyMove) -> Iterator[Modifier]:
    party = TravelParty(roller.table)
    if rule.against == "terrain":
        known = [word for word in roller.speciality.value if word in (party.terrain.value, party.weather.value)]
        yield from (Modifier(f"{word} speciality", SPECIALITY) for word in known)
    if rule.id == "condition":
        yield Modifier("camp", party.rest.value)
    if rule.id == "direction" and party.terrain and party.lost_yesterday.value == party.terrain.value:
        yield Modifier("familiar ground", 1)
    if rule.id == "camping" and not party.tents:
        yield Modifier("short of tents", -1)


def _burdens(roller: Traveller) -> Iterator[Modifier]:
    """The penalties on every check."""
    if (excess := roller.load.value - roller.load_max.value) > 0:
        yield Modifier("overloaded", -excess)
    if roller.hunger and JourneyRules(roller.table).upkeep:
        yield Modifier("hunger", -roller.hunger.value * figure(roller.table, "hunger-penalty"))


def gather(move: MoveInPlay, own_target: Callable[[MoveInPlay], int | None] = lambda move: None) -> Check:
    """Pay for concentration and roll any support. `own_target` decides if neither `vs=` nor the terrain gives one."""
    rule = move.game.move_as(move.rule.id, JourneyMove)
    if "vs" in move.details:
        target: int | None = move.details.number("vs")
    else:
        target = TravelParty(move.play).target.value if rule.against == "terrain" else own_target(move)
    stats = _stats(move, rule)
    own = dice(Traveller(move.play, move.who), rule, stats)
    found = [*move.modifiers(), *_concentrate(move, rule)]
    if (helper := _helper(move)) and _support(move, helper, own, dice(helper, rule, stats)).outcome in PASSED:
        # Naming the support makes a correction that changes its result work the modifiers out again.
        found.append(Modifier("support", figure(move.play, "support-bonus")))
        return Check(own, found, CHECK, target, under="support")
    return Check(own, found, CHECK, target)


def share_fumbles(move: MoveInPlay) -> None:
    """A traveller's fumble, as roller or as support, gives everyone present a fumble point."""
    if not move.is_rolled:
        return
    made = [event for event in move.play.events if isinstance(event, Rolled)]
    for roll in made[-2:] if _helper(move) else made[-1:]:
        if roll.outcome == "fumble" and Traveller(move.play, roll.who).exists:
            for traveller in Traveller.present(move.play):
                traveller.fumbles.fill(1, "fumble")


def _stats(move: MoveInPlay, rule: JourneyMove) -> str:
    in_combat = move.details.flag("combat") if "combat" in move.details else len(move.faces) == 1
    stats = "+".join(move.details.words("stats")) or (in_combat and rule.combat_stat) or rule.stat
    if stats not in PAIRS:
        which = Input("stats", {pair.replace("+", ","): pair.upper() for pair in PAIRS})
        hint = Hint("Name them", "roll", move.who, "str+dex")
        raise Refused(f"{rule.title} needs one stat or two.", hint, wants=[which])
    return stats


def _concentrate(move: MoveInPlay, rule: JourneyMove) -> Iterator[Modifier]:
    roller = Traveller(move.play, move.who)
    if not (prices := dict.fromkeys(move.details.words("concentrate"))):
        return
    move.play.require(rule.concentration, "concentration", f"Nobody can concentrate on {rule.title}.", "Leave it out.")
    for price in prices:
        pool, what = (roller.mp, "MP") if price == "mp" else (roller.fumbles, "fumble points")
        pool.require(pool.value, f"{move.name} has 0 {what}, and concentrating takes at least 1.")
        pool.drain((pool.value + 1) // 2 if price == "mp" else 1, "concentration")
    gifts = [(talent.id, talent.concentration) for talent in roller.talents]
    counted_gifts = gifts if JourneyRules(move.play).concentration_stacks else set(gifts)
    yield Modifier("concentration", len(prices) + sum(amount for _, amount in counted_gifts))


def _helper(move: MoveInPlay) -> Traveller | None:
    """Whoever rolls in support. A typed total already counts their help."""
    helpers, title = move.details.words("help"), move.rule.title
    if len(helpers) > 1:
        raise Refused(f"One person may support {title}, not {len(helpers)}.", "For more, give a bonus with mod=.")
    if move.who in helpers:
        raise Refused(f"{move.name} can't be their own support.", "Name someone else in help=.")
    return character(move.play, helpers[0]) if helpers and "total" not in move.details else None


def _support(move: MoveInPlay, helper: Traveller, own: Sequence[Face], theirs: Sequence[Face]) -> Rolled:
    """The supporter's faces come last, and are taken off the move's."""
    if len(move.faces) not in (0, wanted := len(own) + len(theirs)):
        order = f"{move.name}'s {rolls.describe(own)}, then {helper.name}'s {rolls.describe(theirs)}"
        raise Refused(f"With support this takes {counted(wanted, 'face')}, not {len(move.faces)}.", f"Give {order}.")
    move.faces, faces = move.faces[: len(own)], move.faces[len(own) :]
    check = Check(theirs, list(_burdens(helper)), CHECK, JourneyRules(move.play).support_target.value)
    return rolls.make(move.play, helper.path, move.rule.id, check, rolls.Thrown(faces), "support")
