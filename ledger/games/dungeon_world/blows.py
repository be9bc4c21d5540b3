"""Taking damage: halving, armor and piercing, and the moves that cancel a blow."""

from ledger.errors import Refused
from ledger.games.dungeon_world import gear, health
from ledger.games.dungeon_world.characters import Character, player
from ledger.games.dungeon_world.passives import Situation, remind
from ledger.games.dungeon_world.rolling import require_owned
from ledger.games.dungeon_world.words import note_strange
from ledger.rules import bonuses
from ledger.rules.move import MoveInPlay
from ledger.rules.play import Play


def harm(play: Play, who: str, amount: int | None) -> None:
    details = play.details
    require_creature(play, who)
    note_strange(play)
    if details.word("use"):
        _cancel(play, who)
        return
    if amount is None:
        raise Refused("How much damage?", f"Give it before armor: tally harm {who} N")
    if details.words("pick") or details.word("with"):
        raise Refused("with= and pick= belong to a move that cancels the blow.", "Name it too: use=MOVE")
    words, piercing = details.words("when"), None if details.word("piercing") == "all" else details.number("piercing")
    amount += max(0, details.number("attackers") - 1)
    land(play, who, amount, piercing, words, details.number("cover"))
    if play.kind(who) == "pc" and piercing is not None:
        remind(play, words, Situation(Character(play, who), words=words).reminders("armor"))


def land(play: Play, who: str, damage: int, piercing: int | None, words: tuple[str, ...] = (), cover: int = 0) -> None:
    """`damage` is before armor. A `piercing` of None ignores armor."""
    if "stun" in words:
        must = " and must Defy Danger to act" if play.kind(who) == "pc" else ""
        play.remark(f"{play.name(who)} loses no HP, but is stunned{must}.")
        return
    if damage <= 0:
        return
    sums = [f"{damage} damage"]
    if defender := _halver(play, who):
        play.put(f"{defender}.halving", False)
        damage //= 2
        sums.append(f"halved to {damage}")
    parts = [part for part in (*_armor(play, who, words), ("cover", cover)) if part[1]]
    worn = max(0, sum(amount for _, amount in parts))
    armor = 0 if piercing is None else max(0, worn - piercing)
    if worn:
        pierced = "armor ignored" if piercing is None else f"{worn} armor pierced to {armor}"
        sums.append(pierced if armor < worn else f"{armor} armor")
    if len(parts) > 1 and piercing is not None:
        play.hint("Armor: " + ", ".join(f"{name} {amount}" for name, amount in parts))
    if damage > armor:
        health.lose(play, who, damage - armor, ", ".join(sums) if sums[1:] else "")
    else:
        play.remark(f"No HP lost ({', '.join(sums)}).")
    bonuses.drop(play, who, lambda bonus: bonus.kind == "armor-forward")


def require_creature(play: Play, who: str) -> None:
    if play.kind(who) not in ("pc", "npc"):
        raise Refused(f"{play.name(who)} has no HP.", "Name a player character or an npc.")


def _armor(play: Play, who: str, words: tuple[str, ...]) -> list[tuple[str, int]]:
    if play.kind(who) != "pc":
        return [("armor", play.number(f"{who}.armor"))]
    worn = gear.armor(Situation(Character(play, who), words=words))
    return [*worn, ("armor forward", play.number(f"{who}.armor-forward"))]


def _halver(play: Play, who: str) -> str:
    """The defender whose `halve` waits for a blow to them or their ward."""
    defenders = (pc for pc in play.things("pc") if play.flag(f"{pc}.halving"))
    return next((pc for pc in defenders if who in (pc, play.word(f"{pc}.ward"))), "")


def _cancel(play: Play, who: str) -> None:
    player(play, who, "cancels a blow")
    given = {key: play.details[key] for key in ("with", "pick", "when") if key in play.details}
    move = MoveInPlay(play, who, play.game.move(play.details.word("use")), {**given, "on": play.details.words("by")})
    play.cause = move.rule.id
    require_owned(move)
    move.apply(move.rule.costs)
    move.use()
    play.remark("The blow is cancelled.")
    play.game.resolve(move)
