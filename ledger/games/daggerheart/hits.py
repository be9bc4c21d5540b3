"""Who an attack has hit, and the damage that follows: dealt with the roll, or offered until it lapses.

An attack that the first release could make has to store just what it did then. Its offer is found in the story.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import islice

from msgspec import structs

from ledger import limits
from ledger.engine import MoveInPlay, Owed, Play, StoredDebt, debts, rolls
from ledger.engine.play import Followed, Terms
from ledger.entries import Record
from ledger.errors import Refused
from ledger.events import Change, Face, Rolled
from ledger.forms import WHO, Hint, Input
from ledger.games.daggerheart import adversaries, arms, belongings, checks, damage, dice, wounds
from ledger.games.daggerheart.damage import Source
from ledger.games.daggerheart.details import OF_DAMAGE
from ledger.games.daggerheart.schema import rule_of
from ledger.games.daggerheart.sheets import Adversary, Armament, Hero
from ledger.model import Details, Table
from ledger.model.details import ROLL
from ledger.model.readings import DAMAGE
from ledger.values import Value, listed

STEP = "damage"
_THROWN = frozenset(["damage", "damage-total"])
_CARRIED = ("with", "card", "feature", "partner", "when", *OF_DAMAGE)  # from the roll to its damage
_ONLY_THE_SIDE = ({"high": "hope"}, {"high": "fear"})  # answers that leave a hit as it was rolled
_HITS = "~hits"  # written and wiped at once, so that only the entry holds it


def judge(move: MoveInPlay) -> None:
    """From here on, the targets of a success are those that it has hit."""
    play, targets = move.play, move.targets
    if len(targets) < 2 or move.outcome not in dice.SUCCESSES:
        return
    total = _total_to_meet(move) if checks.printed_difficulty(move) is None else None
    hit = tuple(who for who in targets if total is None or total >= checks.difficulty_of(play, who)) or targets
    missed = [play.name(who) for who in targets if who not in hit]
    play.remark(f"Hits {listed(map(play.name, hit))}" + (f"; misses {listed(missed)}" if missed else ""))
    play.write(_HITS, hit)
    play.write(_HITS, None)
    move.details["on"] = hit


def facts(records: Sequence[Record]) -> Mapping[str, Value]:
    for change in (change for record in records for change in record.each(Change)):
        if change.path == _HITS:
            return {"hits": change.after}
    made, late = records[0].made(), {record.intent.details.get("high") for record in records[1:]}
    is_a_hit = isinstance(made, Rolled) and (made.outcome in dice.SUCCESSES or "critical" in late)
    return {"hits": Details(records[0].intent.details).words("on") if is_a_hit else ()}


def _total_to_meet(move: MoveInPlay) -> int | None:
    """None for a critical, and for an outcome that was only called."""
    return None if move.outcome == "critical" else move.total_or_zero or None


def check_details(move: MoveInPlay) -> None:
    """Before the roll: what goes with damage needs an attack. A move's own `harm` takes `armor=` too."""
    given = [key for key in OF_DAMAGE if key in move.details and not (key == "armor" and move.rule.does("harm"))]
    if not (given and move.is_rolled):
        return
    if not arms.is_attack(move):
        hint = "Make it an attack, or name a card that has damage."
        raise Refused(f"{given[0]}= goes with the damage of an attack, and this roll is none.", hint)
    for target in move.targets if move.details.get("armor") and "armor" in given else ():
        if not Hero(move.play, target).exists:
            raise Refused(f"{move.play.name(target)} has no armor slots.", "Leave out armor=.")


def follow(move: MoveInPlay) -> None:
    """After the roll."""
    if move.play.intent.verb == "use" or (blow := _blow(move)) is None:
        return
    play, is_thrown = move.play, not _THROWN.isdisjoint(move.details)
    if _is_stored(move) and (is_thrown or _has_dice(blow)):
        blow.attempt(STEP)
        return
    if move.is_rolled and arms.named_items(move) and _has_dice(blow):
        faces = _input(damage.check_of(_sources(blow), False).dice)
        play.hint(Hint("To roll its damage and deal it", "pick", move.who, faces))
    if move.outcome == "critical":
        play.hint("Roll its damage with critical=yes.")


def _blow(move: MoveInPlay) -> MoveInPlay | None:
    """The move as its damage needs it, unless it missed. With no Difficulty, the table judges that."""
    if not arms.is_attack(move) or move.outcome.startswith("failure"):
        return None
    details = {key: move.details[key] for key in _CARRIED if key in move.details}
    # They may have changed weapons by the time that it is rolled.
    weapons = [weapon.path for member in arms.team_of(move) for weapon in arms.weapons_of(move, member)]
    return move.passed_to(move.who, details | {"with": tuple(weapons), "on": move.targets, "hits": move.targets})


def _is_stored(move: MoveInPlay) -> bool:
    """Whether anything about it is newer than the first release."""
    items = (item for member in arms.team_of(move) for item in Armament.owned_by(member))
    return bool(
        not move.details.keys().isdisjoint(("card", "feature", "damage", "damage-total", "extra", "type", "spill"))
        or ("armor" in move.details and not move.rule.does("harm"))
        or isinstance(move.details.get("on"), tuple)
        or adversaries.damage_of(Adversary(move.play, move.who))
        or Hero(move.play, move.who).class_
        or any(item.equipped or item.tier for item in items)
    )


def _has_dice(move: MoveInPlay) -> bool:
    try:
        _sources(move)
    except Refused:
        return False
    return True


def _sources(move: MoveInPlay) -> list[Source]:
    """In a Tag Team both deal damage, the starter first."""
    ability, sources = belongings.named_in(move), list[Source | None]()
    for member in arms.team_of(move):
        weapons = arms.weapons_of(move, member)
        if (
            ability
            and ability.owner == member.path
            and (ability.damage or not arms.strikes_with_a_weapon(move, member))
        ):
            sources.append(damage.of_thing(ability))
        elif weapons:
            sources += map(damage.of_thing, weapons)
        elif member.exists:
            sources.append(damage.unarmed(member)._replace(note=f"{member.name} is unarmed"))
        else:
            sources.append(damage.of_adversary(Adversary(move.play, member.path)))
    return [*filter(None, sources)]


def _input(faces: Iterable[Face]) -> Input:
    sides = tuple(die.sides for die in faces)
    return Input("damage", dice=sides) if sides else Input("damage", (ROLL,), ROLL)


def deal(move: MoveInPlay) -> None:
    """The step."""
    play, details = move.play, move.details
    if not (sources := _sources(move)):
        play.remark("No damage: the Spellcast trait is 0 or less")
        return
    victims = [who for who in move.targets if play.kind(who)]
    for who in victims if details.words("hits") else ():
        play.require(who in details.words("hits"), "missed", f"That attack didn't hit {play.name(who)}.")
    damage.tell(play, sources)
    total = _throw(move, sources)
    if not victims:
        play.hint(Hint("To deal it", "harm", WHO, total))
        return
    hit = Details(type=sources[0].types, direct=all(source.direct for source in sources))
    hit.update({key: details[key] for key in ("type", "armor", "spill") if details.get(key)})
    wounds.deal(play, victims, total, hit, _total_to_meet(move))


def _throw(move: MoveInPlay, sources: Sequence[Source]) -> int:
    play, details = move.play, move.details
    check = damage.check_of(sources, move.outcome == "critical", details.word("extra"), DAMAGE)
    # Whatever counts on a damage roll that is made by itself counts here.
    held = MoveInPlay(play, move.who, move.game.move("damage"), details).modifiers()
    check = structs.replace(check, modifiers=[*check.modifiers, *held])
    if not _THROWN.isdisjoint(details):
        is_tallys = details.is_left_to_tally("damage")
        total = details.number("damage-total") - sum(each.amount for each in check.modifiers)
        faces = details.numbers("damage")
        thrown = rolls.Thrown(faces, total if "damage-total" in details else None, "damage", is_tallys)
        under = "critical" if move.outcome == "critical" else "hit"
        with suppress(rolls.NoFaces):
            return rolls.make(play, move.who, move.rule.id, check, thrown, "damage", under).total
        details.pop("damage", None)
    bonus = sum(each.amount for each in check.modifiers)
    text = f"{rolls.describe(check.dice)}{f' {bonus:+}' if bonus else ''}" if check.dice else f"a flat {bonus}"
    text += ", of which the best count" if any(term.keep > 0 for each in sources for term in each.terms) else ""
    raise Owed("damage", f"damage: {text}", _input(check.dice), optional=True)


# Offers.


def lapse(play: Play) -> None:
    """After any entry: an offer ends at its roller's next roll, or `harm by=`."""
    intent = play.intent
    for who in intent.who if intent.verb == "roll" else play.details.words("by") if intent.verb == "harm" else ():
        if f"~asks.{who}.offer.{STEP}" in play.state:
            debts.cancel_where(play, lambda debt: debt.step == STEP and debt.entry != play.entry, who)


def end_offers(play: Play) -> None:
    debts.cancel_where(play, lambda debt: debt.step == STEP)


def unstored_offers(table: Table, who: str, keys: Collection[str], standing: Iterable[Record]) -> list[StoredDebt]:
    for record in () if _THROWN.isdisjoint(keys) else islice(standing, limits.REACH):
        intent = record.intent
        if intent.verb == "roll" and who in intent.who:
            rolled = next((roll for roll in record.each(Rolled) if roll.who == who), None)
            offer = rolled and offer_of(table, Followed(record.number, intent, rolled, ()))
            return [offer] if offer else []
        is_answered = intent.verb == "pick" and who in intent.who and intent.details not in _ONLY_THE_SIDE
        if is_answered or intent.verb in ("start", "end") or who in Details(intent.details).words("by"):
            break
    return []


def offer_of(table: Table, roll: Followed) -> StoredDebt | None:
    number, intent, rolled, _ = roll
    rule = table.game.move(intent.what)
    if rule_of(rule).kind not in ("action", "tag-team") or not _THROWN.isdisjoint(intent.details):
        return None
    move = MoveInPlay(Play(table.game, table.state, intent, Terms(number)), rolled.who, rule, intent.details)
    move.outcome = rolled.outcome
    if _is_stored(move) or (blow := _blow(move)) is None:
        return None
    result = (rolled.outcome, rolled.total, not rolled.physical)
    return StoredDebt(rolled.who, number, STEP, rule.id, "damage", True, *result, {**blow.details})
