"""Hit points, the states around Last Breath, and debilities."""

from ledger.events import Overruled
from ledger.games.dungeon_world.characters import DEBILITIES, Character
from ledger.games.dungeon_world.passives import Situation, trigger
from ledger.games.dungeon_world.schema import move_in
from ledger.rules.move import MoveInPlay
from ledger.rules.play import Play
from ledger.rules.table import Table
from ledger.values import Value


def most_hp(table: Table, who: str) -> list[tuple[str, int]]:
    pc = Character(table, who)
    kept = [("former class", extra)] if (extra := pc.number("hp.extra")) else []
    base = (pc.playbook.id or "base", pc.playbook.hp)
    return [("constitution", pc.number("constitution")), base, *kept, *Situation(pc).parts("hp")]


def lose(play: Play, who: str, amount: int, cause: str = "") -> None:
    if amount <= 0:
        return
    if not play.number(f"{who}.hp.max"):
        play.remark(f"{play.name(who)} takes {amount}, and has no HP on record.")
        return
    play.drain(f"{who}.hp", amount, cause)
    if not play.number(f"{who}.hp"):
        fall(play, who)


def restore(play: Play, who: str, amount: int, cause: str = "") -> int:
    """Returns the HP really restored."""
    hint = f"If they are brought back: tally set {who} state up"
    play.require(play.word(f"{who}.state") != "dead", "dead", f"{play.name(who)} is dead.", hint)
    restored = max(0, amount) - play.fill(f"{who}.hp", amount, cause)
    _wake(play, who)
    return restored


def fall(play: Play, who: str) -> None:
    """At 0 HP. Nothing lifts a doom, so the doomed and the dead stay as they are."""
    if play.kind(who) == "npc":
        play.put(f"{who}.state", "down")
    elif play.word(f"{who}.state") in ("up", "stable", "dying"):
        play.put(f"{who}.state", "dying")
        if play.intent.what != "last-breath":
            play.hint(f"Last Breath is due: tally roll {who} last-breath")


def face_death(play: Play, who: str) -> None:
    """The GM may call for Last Breath at any HP. One that a correction leaves without its blow is a conflict."""
    if not (hp := play.number(f"{who}.hp")):
        return
    reason = f"Last Breath is for 0 HP, and {play.name(who)} has {hp}."
    if play.terms.dice is None:
        play.require(False, "dying", reason)
    else:
        play.emit(Overruled("dying", reason))


def _wake(play: Play, who: str) -> None:
    if play.number(f"{who}.hp") and play.word(f"{who}.state") in ("dying", "stable", "down"):
        play.put(f"{who}.state", "up")


def gain_hp(play: Play, path: str, amount: int) -> None:
    restore(play, path.partition(".")[0], amount)


def clear_hp(play: Play, path: str, amount: int | None) -> None:
    lose(play, path.partition(".")[0], play.number(path) if amount is None else amount)


def set_hp(play: Play, path: str, value: Value) -> None:
    who, before = path.partition(".")[0], play.number(path)
    if play.kind(who) == "npc" and not play.number(f"{path}.max"):
        play.put(f"{path}.max", value)
    play.put(path, value)
    if before and not play.number(path):
        fall(play, who)
    _wake(play, who)


def set_state(play: Play, path: str, value: Value) -> None:
    """Stable means 0 HP, so someone who was healed before they answered Death is simply up."""
    healed = value == "stable" and play.cause and play.number(path.replace(".state", ".hp"))
    play.put(path, "up" if healed else value)


def set_debility(play: Play, path: str, value: Value) -> None:
    is_new = value and not play.flag(path)
    play.put(path, bool(value))
    # A homebrew move that answers a debility with another mustn't set itself off.
    is_answer = any(passive.changes == "debility" for passive in move_in(play.game, play.cause).passive)
    if is_new and not is_answer:
        cause = {"on": play.details.words("by")}
        trigger(MoveInPlay(play, path.partition(".")[0], play.game.move(""), cause), "debility")


def bloody_aegis(move: MoveInPlay) -> None:
    play, marked = move.play, Character(move.play, move.who).debilities
    left = [debility for debility in DEBILITIES.values() if debility not in marked]
    play.require(left, "debilities", f"{move.name} already has all six debilities.", "Leave out use=.")
    # A late pick is another entry, so the attacker is carried over from the blow.
    play.details.setdefault("by", move.targets)
    for debility in move.choose(left, 1):
        play.mark(f"{move.who}.{debility}")
