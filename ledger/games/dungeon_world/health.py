"""Hit points, the states around Last Breath, and debilities."""

from ledger.engine import FlagCell, MoveInPlay, NumberCell, Stages, WordCell, picks_of
from ledger.engine.debts import debts
from ledger.engine.declaring import Parts
from ledger.events import Overruled
from ledger.forms import Hint
from ledger.games.dungeon_world.sheets import DEBILITIES, Adventurer, DungeonRules, Mortal
from ledger.games.dungeon_world.situations import DungeonSituation, maker_of, situation
from ledger.kit import passives, picks
from ledger.model import Table

LAST_BREATH = "last-breath"


@Adventurer.hp_max.parts
def _most_hp(pc: Adventurer) -> Parts:
    yield from (("constitution", pc.constitution.value), (pc.playbook.id or "base", pc.playbook.hp))
    if pc.hp_extra:
        yield "former class", pc.hp_extra.value
    yield from DungeonSituation(pc.table, pc.path).parts("hp")


def lose(who: Mortal, amount: int, cause: str = "") -> None:
    if amount > 0 and not who.hp_max:
        who.play.remark(f"{who.name} takes {amount}, and has no HP on record.")
    elif amount > 0:
        who.hp.drain(amount, cause)
        if not who.hp:
            fall(who)


def restore(who: Mortal, amount: int, cause: str = "") -> int:
    """Returns the HP really restored."""
    require_alive(who)
    restored = max(0, amount) - who.hp.fill(amount, cause)
    _wake(who)
    return restored


def require_alive(who: Mortal) -> None:
    if who.state.value == "dead":
        who.play.require(
            False, "dead", f"{who.name} is dead.", Hint("If they are brought back", "set", who.state, "up")
        )


def fall(who: Mortal) -> None:
    """At 0 HP. Nothing lifts a doom, so the doomed and the dead stay as they are."""
    if not isinstance(who, Adventurer):
        who.state.put("down")
    elif who.state.value in ("up", "stable", "dying"):
        who.state.put("dying")
        if who.play.intent.what != LAST_BREATH and not bargain_owed(who):
            who.play.hint(last_breath_due(who))


def last_breath_due(pc: Adventurer) -> Hint:
    return Hint("Last Breath is due", "roll", pc, LAST_BREATH)


def bargain_owed(pc: Adventurer) -> int:
    """The entry of a Last Breath whose terms they have yet to answer."""
    return next((debt.entry for debt in debts(pc.table, pc.path) if debt.move == LAST_BREATH), 0)


def takes_bonuses(table: Table, move_id: str) -> bool:
    return move_id != LAST_BREATH or DungeonRules(table).last_breath_bonuses.value


def _face_death(move: MoveInPlay) -> None:
    """The GM may call for Last Breath at any HP. One that a correction leaves without its blow is a conflict."""
    if entry := bargain_owed(maker_of(move)):
        answer = Hint("Answer them", "pick", move.who, picks_of(move.rule.options))
        move.play.require(
            False, "bargain", f"{move.name} took Last Breath at #{entry}, and Death has named terms.", answer
        )
    if hp := maker_of(move).hp.value:
        reason = f"Last Breath is for 0 HP, and {move.name} has {hp}."
        if move.play.terms.dice is None:
            move.play.require(False, "dying", reason)
        else:
            move.play.emit(Overruled("dying", reason))


def _wake(who: Mortal) -> None:
    if who.hp and who.state.value in ("dying", "stable", "down"):
        who.state.put("up")


@Mortal.hp.on_set
def _set_hp(who: Mortal, hp: NumberCell, value: int) -> None:
    before = hp.value
    if not (isinstance(who, Adventurer) or who.hp_max):
        who.hp_max.put(value)
    hp.put(value)
    if before and not hp:
        fall(who)
    _wake(who)


@Adventurer.state.on_set
def _set_state(pc: Adventurer, state: WordCell, value: str) -> None:
    """Stable means 0 HP, so someone who was healed before they answered Death is simply up."""
    state.put("up" if value == "stable" and pc.play.cause and pc.hp else value)


def _set_debility(pc: Adventurer, debility: FlagCell, value: bool) -> None:
    play, is_new = pc.play, value and not debility
    debility.put(value)
    # A homebrew move that answers a debility with another mustn't set itself off.
    is_answer = any(passive.changes == "debility" for passive in pc.game.move(play.cause).passive)
    if is_new and not is_answer:
        move = MoveInPlay(play, pc.path, pc.game.move(""), {"on": play.details.words("by")})
        passives.set_off(move, situation(move), "debility")


def bloody_aegis(move: MoveInPlay) -> None:
    pc = maker_of(move)
    left = [debility for debility in DEBILITIES.values() if not pc.flag_named(debility)]
    hints = ["Leave out use=."] if move.play.intent.verb == "harm" else []
    move.play.require(left, "debilities", f"{pc.name} already has all six debilities.", *hints)
    # A late pick is another entry, so the attacker is carried over from the blow.
    move.play.details.setdefault("by", move.targets)
    for debility in picks.choose(move, left):
        pc.flag_named(debility).mark()


Adventurer.hp.default(lambda pc: pc.hp_max.value)
Mortal.hp.on_mark(lambda who, hp, amount: restore(who, amount))
Mortal.hp.on_clear(lambda who, hp, amount: lose(who, hp.value if amount is None else amount))
for _hooks in (getattr(Adventurer, debility) for debility in DEBILITIES.values()):
    _hooks.on_set(_set_debility)
    _hooks.on_mark(lambda pc, debility, amount: _set_debility(pc, debility, True))

FACING_DEATH = Stages(needs=_face_death)
