"""A check: its dice, its modifiers, and how it is read."""

from collections.abc import Iterator, Sequence

from ledger.errors import Refused
from ledger.events import Face, Modifier, Rolled
from ledger.games.ryuutama import land
from ledger.games.ryuutama.schema import STATS, Action, figure
from ledger.games.ryuutama.traveller import Traveller
from ledger.rules import bonuses, rolls
from ledger.rules.move import MoveInPlay
from ledger.rules.play import Play
from ledger.rules.rolls import Check, Reading, Thrown
from ledger.values import counted

PASSED = ("critical", "success")
FAILED = ("failure", "fumble")
PAIRS = (*STATS, *(f"{first}+{second}" for first in STATS for second in STATS))
SPECIALITY = 2


def _outcome(total: int, faces: Sequence[Face], target: int | None) -> str:
    if len(faces) == 2:
        if all(face.value == 1 for face in faces):
            return "fumble"
        if all(face.value == 6 for face in faces) or all(face.value == face.sides for face in faces):
            return "critical"
    return "" if target is None else "success" if total >= target else "failure"


CHECK = Reading("check", (*PASSED, *FAILED), _outcome)


def dice(traveller: Traveller, rule: Action, stats: str = "") -> list[Face]:
    waking = rule.id == "condition"
    return [Face(traveller.die(stat, waking), stat.upper()) for stat in (stats or rule.stat).split("+")]


def modifiers(traveller: Traveller, rule: Action) -> list[Modifier]:
    """All that the sheets and the day bring to a check, before anything is typed or paid."""
    held = bonuses.held(traveller.table, traveller.who)
    found = (
        Modifier(rule.id, rule.modifier),
        *(Modifier(trait.id, trait.checks.get(rule.id, 0)) for trait in traveller.traits()),
        *_from_gear(traveller, rule),
        *_from_the_road(traveller, rule),
        *_burdens(traveller),
        *(bonus.modifier(traveller.who) for bonus in held if bonus.fits((), [rule.id])),
    )
    return [modifier for modifier in found if modifier.amount]


def _from_gear(traveller: Traveller, rule: Action) -> Iterator[Modifier]:
    table = traveller.table

    def helps(item: str) -> bool:
        suited = any(word in table.words(f"{item}.suits") for word in land.surroundings(table))
        return suited and rule.id in table.words(f"{item}.checks")

    def bonus(item: str) -> Modifier:
        return Modifier(table.name(item), table.number(f"{item}.bonus"))

    yield from (bonus(item) for item in traveller.equipped() if helps(item) and not table.number(f"{item}.sleeps"))
    # A tent shelters the camp whoever carried it, and a second adds nothing.
    packed = (item for owner in (*table.present(), "party") for item in table.things("item", owner))
    tents = [bonus(item) for item in packed if table.number(f"{item}.sleeps") and helps(item)]
    if tents:
        yield max(tents, key=lambda tent: tent.amount)
    if rule.armor_hinders:
        yield from (Modifier(name, -penalty) for name, penalty in traveller.worn("penalty"))
    if rule.id == "condition":
        yield from (Modifier(f"cursed {name}", -1) for name, _ in traveller.worn("cursed"))


def _from_the_road(traveller: Traveller, rule: Action) -> Iterator[Modifier]:
    table = traveller.table
    if rule.against == "terrain":
        known = [word for word in traveller.words("speciality") if word in land.surroundings(table)]
        yield from (Modifier(f"{word} speciality", SPECIALITY) for word in known)
    if rule.id == "condition":
        yield Modifier("camp", table.number("party.rest"))
    if rule.id == "direction" and table.word("party.lost.yesterday") == table.word("party.terrain") != "":
        yield Modifier("familiar ground", 1)
    if rule.id == "camping" and not table.flag("party.tents"):
        yield Modifier("short of tents", -1)


def _burdens(traveller: Traveller) -> Iterator[Modifier]:
    """The penalties on every check."""
    if (excess := traveller.number("load") - traveller.number("load.max")) > 0:
        yield Modifier("overloaded", -excess)
    if (days := traveller.number("hunger")) and traveller.table.flag("rules.upkeep"):
        yield Modifier("hunger", -days * figure(traveller.table, "hunger-penalty"))


def roll(move: MoveInPlay, rule: Action, target: int | None) -> None:
    """Pay for concentration, roll any support, then roll the check itself."""
    traveller, stats = Traveller(move.play, move.who), _stats(move, rule)
    own = dice(traveller, rule, stats)
    found = [*modifiers(traveller, rule), *_concentrate(move, rule)]
    support = _support(move, rule, stats, own)
    supported = support is not None and support.outcome in PASSED
    if support and supported:
        found.append(Modifier("support", figure(move.play, "support-bonus")))
    # Naming the support makes a correction that changes its result work the modifiers out again.
    rolled = move.roll(Check(own, found, CHECK, target), under="support" if supported else "")
    for each in (support, rolled):
        if each and each.outcome == "fumble":
            _share_fumble(move.play, each.who)


def _stats(move: MoveInPlay, rule: Action) -> str:
    in_combat = move.details.flag("combat") if "combat" in move.details else len(move.faces) == 1
    stats = "+".join(move.details.words("stats")) or (in_combat and rule.combat_stat) or rule.stat
    if stats not in PAIRS:
        raise Refused(f"{rule.title} needs one stat or two.", f"Name them: tally roll {move.who} str+dex")
    return stats


def _share_fumble(play: Play, fumbler: str) -> None:
    if play.kind(fumbler) == "pc":
        for pc in play.present():
            play.fill(f"{pc}.fumbles", 1, "fumble")


def _concentrate(move: MoveInPlay, rule: Action) -> Iterator[Modifier]:
    play, traveller = move.play, Traveller(move.play, move.who)
    if not (prices := dict.fromkeys(move.details.words("concentrate"))):
        return
    play.require(rule.concentration, "concentration", f"Nobody can concentrate on {rule.title}.", "Leave it out.")
    for price in prices:
        path, what = traveller.path("mp" if price == "mp" else "fumbles"), "MP" if price == "mp" else "fumble points"
        held = play.number(path)
        play.require(held, f"cost:{path}", f"{move.name} has 0 {what}, and concentrating takes at least 1.")
        play.drain(path, (held + 1) // 2 if price == "mp" else 1, "concentration")
    yield Modifier("concentration", len(prices) + sum(trait.concentration for trait in traveller.traits()))


def _support(move: MoveInPlay, rule: Action, stats: str, own: Sequence[Face]) -> Rolled | None:
    """The supporter's faces come last, and are taken off the move's. A typed total already counts their help."""
    play, helpers = move.play, move.details.words("help")
    if len(helpers) > 1:
        raise Refused(f"One person may support {rule.title}, not {len(helpers)}.", "For more, give a bonus with mod=.")
    if move.who in helpers:
        raise Refused(f"{move.name} can't be their own support.", "Name someone else in help=.")
    if not helpers or "total" in move.details:
        return None
    helper = Traveller.named(play, helpers[0])
    theirs = dice(helper, rule, stats)
    if len(move.faces) not in (0, wanted := len(own) + len(theirs)):
        order = f"{move.name}'s {rolls.describe(own)}, then {helper.name}'s {rolls.describe(theirs)}"
        raise Refused(f"With support this takes {counted(wanted, 'face')}, not {len(move.faces)}.", f"Give {order}.")
    move.faces, faces = move.faces[: len(own)], move.faces[len(own) :]
    check = Check(theirs, list(_burdens(helper)), CHECK, play.number("rules.support-target"))
    return rolls.make(play, helper.who, rule.id, check, Thrown(faces), "support")
