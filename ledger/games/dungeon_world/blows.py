"""Taking damage: halving, armor and piercing, and the moves that cancel a blow."""

from ledger.engine import MoveInPlay, Play, bonuses, pipeline
from ledger.errors import Refused
from ledger.forms import AMOUNT, Hint
from ledger.games.dungeon_world import gear, health, levels
from ledger.games.dungeon_world.sheets import Adventurer, MonsterOrHireling, Mortal, mortal, player
from ledger.games.dungeon_world.situations import DungeonSituation
from ledger.kit import passives
from ledger.kit.foes import Blow


def blow_of(play: Play, npc: str) -> Blow | None:
    """A blow that a move cancels needs no dice."""
    foe = MonsterOrHireling(play, npc)
    if not foe.damage or play.details.word("use"):
        return None
    piercing = foe.piercing.value
    return Blow(foe.damage.value, {"piercing": int(piercing) if piercing.isdigit() else piercing} if piercing else {})


def harm(play: Play, who: str, amount: int | None) -> None:
    victim, details = mortal(play, who), play.details
    passives.note_strange(play)
    if details.word("use"):
        _cancel(player(play, who, "cancels a blow"))
        return
    if amount is None:
        raise Refused("How much damage?", Hint("Give it before armor", "harm", who, AMOUNT), wants=[AMOUNT])
    if details.words("pick") or details.word("with"):
        raise Refused("with= and pick= belong to a move that cancels the blow.", "Name it too: use=MOVE")
    words, piercing = details.words("when"), None if details.word("piercing") == "all" else details.number("piercing")
    land(victim, amount + max(0, details.number("attackers") - 1), piercing, words, details.number("cover"))
    if isinstance(victim, Adventurer) and piercing is not None:
        passives.remind(play, words, DungeonSituation(play, who, words=words).reminders("armor"))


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
    if len(parts) > 1 and piercing is not None:
        play.hint("Armor: " + ", ".join(f"{name} {amount}" for name, amount in parts))
    if damage > armor:
        health.lose(victim, damage - armor, ", ".join(sums) if sums[1:] else "")
    else:
        play.remark(f"No HP lost ({', '.join(sums)}).")
    bonuses.drop(play, victim.path, lambda bonus: bonus.kind == "armor-forward")


def _armor(victim: Mortal, words: tuple[str, ...]) -> list[tuple[str, int]]:
    if isinstance(victim, Adventurer):
        return [*gear.armor(victim, words), ("armor forward", victim.armor_forward.value)]
    return [("armor", victim.armor.value)]


def _cancel(pc: Adventurer) -> None:
    play, details = pc.play, pc.play.details
    given = {key: details[key] for key in ("with", "pick", "when") if key in details}
    move = MoveInPlay(play, pc.path, pc.game.move(details.word("use")), {**given, "on": details.words("by")})
    play.cause = move.rule.id
    levels.require_owned(pc, move)
    move.apply(move.rule.costs)
    move.use()
    play.remark("The blow is cancelled.")
    pipeline.resolve(move)
