"""Taking damage: halving, armor and piercing, and the moves that cancel or meet a blow."""

from ledger.engine import MoveInPlay, Play, bonuses, pipeline
from ledger.errors import Refused
from ledger.events import Rolled
from ledger.forms import AMOUNT, Hint
from ledger.games.dungeon_world import castings, extras, gear, health, levels
from ledger.games.dungeon_world.schema import DungeonMove
from ledger.games.dungeon_world.sheets import Adventurer, MonsterOrHireling, Mortal, mortal, player
from ledger.games.dungeon_world.situations import DungeonSituation, rule_of
from ledger.kit import passives
from ledger.kit.foes import Blow

_OF_A_MOVE = ("with", "pick", "spell", "ally", *extras.DETAILS)


def blow_of(play: Play, npc: str) -> Blow | None:
    """A blow that a move cancels needs no dice."""
    foe = MonsterOrHireling(play, npc)
    is_cancelled = play.game.move_as(play.details.word("use"), DungeonMove).cancels
    if not foe.damage or (is_cancelled and not play.details.keys() & {"damage", "damage-total"}):
        return None
    piercing = foe.piercing.value
    return Blow(foe.damage.value, {"piercing": int(piercing) if piercing.isdigit() else piercing} if piercing else {})


def harm(play: Play, who: str, amount: int | None) -> None:
    victim, details = mortal(play, who), play.details
    passives.note_strange(play)
    if details.word("use"):
        _answer(victim, amount)
    elif stray := [key for key in _OF_A_MOVE if details.get(key)]:
        raise Refused(f"{stray[0]}= belongs to a move that answers the blow.", "Name it too: use=MOVE")
    else:
        _take(victim, amount)


def _take(victim: Mortal, amount: int | None, deflected: int = 0) -> None:
    play, details = victim.play, victim.play.details
    if amount is None:
        raise Refused("How much damage?", Hint("Give it before armor", "harm", victim, AMOUNT), wants=[AMOUNT])
    words, piercing = details.words("when"), None if details.word("piercing") == "all" else details.number("piercing")
    damage = amount + max(0, details.number("attackers") - 1)
    if deflected:
        play.remark(f"{play.game.move(play.cause).title} takes {deflected} off the {damage}.")
    land(victim, damage - deflected, piercing, words, details.number("cover"))
    if isinstance(victim, Adventurer) and piercing is not None:
        passives.remind(play, words, DungeonSituation(play, victim.path, words=words).reminders("armor"))


def wound(move: MoveInPlay, who: str, amount: int, past_armor: bool) -> None:
    land(mortal(move.play, who), amount, None if past_armor else 0)


def land(victim: Mortal, damage: int, piercing: int | None, words: tuple[str, ...] = (), cover: int = 0) -> None:
    """`damage` is before armor. A `piercing` of None ignores armor."""
    play = victim.play
    if "stun" in words:
        must = " and must Defy Danger to act" if isinstance(victim, Adventurer) else ""
        play.remark(f"{victim.name} loses no HP, but is stunned{must}.")
        return
    if damage <= 0:
        return
    sums = [f"{damage} damage"]
    if defenders := [pc for pc in Adventurer.all(play) if pc.halving and victim.path in (pc.path, pc.ward.value)]:
        defenders[0].halving.put(False)
        damage //= 2
        sums.append(f"halved to {damage}")
    parts = [part for part in (*_armor(victim, words), ("cover", cover)) if part[1]]
    worn = max(0, sum(amount for _, amount in parts))
    armor = 0 if piercing is None else max(0, worn - piercing)
    if worn:
        pierced = "armor ignored" if piercing is None else f"{worn} armor pierced to {armor}"
        sums.append(pierced if armor < worn else f"{armor} armor")
    if piercing is not None and (len(parts) > 1 or (parts and _has_armor_from_a_move(victim, words))):
        play.hint("Armor: " + ", ".join(f"{name} {amount}" for name, amount in parts))
    if damage > armor:
        health.lose(victim, damage - armor, ", ".join(sums) if sums[1:] else "")
    else:
        play.remark(f"No HP lost ({', '.join(sums)}).")
    bonuses.drop(play, victim.path, lambda bonus: bonus.kind == "armor-forward")


def _has_armor_from_a_move(victim: Mortal, words: tuple[str, ...]) -> bool:
    return isinstance(victim, Adventurer) and bool(
        DungeonSituation(victim.table, victim.path, words=words).boosts("armor")
    )


def _armor(victim: Mortal, words: tuple[str, ...]) -> list[tuple[str, int]]:
    if isinstance(victim, Adventurer):
        return [*gear.armor(victim, words), ("armor forward", victim.armor_forward.value)]
    return [("armor", victim.armor.value)]


def _answer(victim: Mortal, amount: int | None) -> None:
    """With the move in `use=`."""
    play, details = victim.play, victim.play.details
    rule, maker = play.game.move_as(details.word("use"), DungeonMove), details.word("ally", victim.path)
    if maker != victim.path and not rule.protects:
        raise Refused(f"{rule.title} is only for a blow to oneself.", "Leave out ally=.")
    pc = player(play, maker, "answers a blow")
    given = {key: details[key] for key in ("with", "pick", "when", "spell", *extras.DETAILS) if key in details}
    move = MoveInPlay(play, maker, rule, {**given, "on": details.words("by")})
    move.rolled_by_tally = any(isinstance(event, Rolled) and not event.physical for event in play.events)
    play.cause = rule.id
    _require_a_maker(pc, move)
    levels.require_owned(pc, move)
    castings.require_unbarred(move)
    extras.refuse_stray(move)
    if not rule.does("deflect"):
        move.refuse_stray("spell", f"{rule.title} takes no spell.")
    move.apply(rule.costs)
    move.use()
    if rule.cancels:
        play.remark("The blow is cancelled.")
    else:
        _take(victim, amount, move.details.number("deflected"))
    pipeline.resolve(move)


def _require_a_maker(pc: Adventurer, move: MoveInPlay) -> None:
    """Where it is somebody else who could step in, say how to name them."""
    if rule_of(move).protects and move.rule.id not in pc.all_moves and "ally" not in pc.play.details:
        for other in (other for other in Adventurer.present(pc.table) if move.rule.id in other.all_moves):
            raise Refused(f"{move.rule.title} is {other.name}'s.", f"Add ally={other.path}.")
