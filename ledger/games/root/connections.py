"""Connections: making one, using one, and finding who is tied to whom. Each move applies those that bend it."""

from collections.abc import Mapping

from msgspec import structs

from ledger.engine import MoveInPlay, Owed, Play, Stages, WordCell, bonuses, debts, things
from ledger.errors import Refused
from ledger.forms import Hint, Input
from ledger.games.root.schema import Connection, Trait
from ledger.games.root.sheets import HouseRules, Tie, Vagabond, roller
from ledger.games.root.words import CONNECTION_NAMES
from ledger.kit import forward
from ledger.model import Details, Effect
from ledger.values import Value, listed

FILL_IN = "connection"  # the step's name


def between(pc: Vagabond, other: str) -> set[str]:
    """The connections that either of the two has to the other."""
    pairs = ((pc, other), (Vagabond(pc.table, other), pc.path))
    return {tie.handle for owner, them in pairs for tie in Tie.owned_by(owner) if tie.on.value == them}


def expect(pc: Vagabond, connection: str, other: str) -> None:
    reason = f"{pc.name} has no {pc.game.move(connection).title} connection to {pc.table.name(other)}."
    pc.play.require(pc.is_tied(connection, other), "connection", reason, Hint("See", "sheet", pc))


def seen_with_partner(pc: Vagabond, faction: str) -> bool:
    ties = Tie.among(pc.table, [f"{each}.partner" for each in pc.table.things("pc")])
    return any(
        tie.seen and pc.path in (tie.owner, tie.on.value) and faction in (tie.helped.value, tie.harmed.value)
        for tie in ties
    )


def add(pc: Vagabond, connection: str, given: Mapping[str, Value]) -> None:
    """Gain one by a swap or an advance."""
    wanted = pc.game.rule("connection", connection, Connection).needs
    things.add(pc.play, "connection", pc.tie(connection).path, {key: given[key] for key in wanted if given.get(key)})


def fill_in(move: MoveInPlay) -> None:
    """A step: once a new connection names everything, both characters get its marks."""
    play, pc, tie = move.play, roller(move), roller(move).tie(move.rule.id)
    rule = play.game.rule("connection", move.rule.id, Connection)
    for key in CONNECTION_NAMES:
        if move.details.word(key):
            _name(tie, tie.word_named(key), move.details.word(key))
    if missing := [key for key in rule.needs if not play.kind(tie.word_named(key).value)]:
        inputs = (Input(key, pc.others, "WHO") if key == "on" else Input(key, blank="FACTION") for key in missing)
        raise Owed(missing[0], f"{listed(f'{key}=' for key in missing)} for {rule.title}", *inputs)
    if move.details.flag("late") and not HouseRules(play).late_connection_marks:
        return
    for mark in rule.marks:
        for each in (pc, Vagabond(play, tie.on.value)):
            each.boxes(mark.side, tie.word_named(mark.names).value).mark(mark.amount, rule.id)


def forget_removed(play: Play) -> None:
    """A connection that is gone is owed nothing."""
    debts.cancel_where(play, lambda debt: debt.step == FILL_IN and not Vagabond(play, debt.who).tie(debt.move).exists)


def prepare_use(move: MoveInPlay) -> None:
    """`on=` may be left out, since the connection says who."""
    pc, tie = roller(move), roller(move).tie(move.rule.id)
    for target in move.targets:
        expect(pc, move.rule.id, target)
    if not move.targets:
        reason = f"{move.name} has no {move.rule.title} connection."
        move.play.require(tie.exists, "connection", reason, Hint("See", "sheet", pc))
        if move.play.kind(tie.on.value):
            move.details["on"] = (tie.on.value,)


def lesson(move: MoveInPlay) -> str:
    """What a Protégé was taught, if this roll draws on it."""
    return roller(move).tie("protege").lesson.value if "protege" in move.details.words("has") else ""


def _train(move: MoveInPlay) -> None:
    move.need("the lesson: feat, spar or outlook", Input("teach", blank="LESSON"))
    roller(move).hold["protege"].put(1)
    if (tie := roller(move).tie("protege")).exists:
        tie.lesson.put(move.details.word("teach"))


def _ongoing(move: MoveInPlay, effect: Effect) -> None:
    """Using a connection or a playbook move again renews its bonus rather than doubling it."""
    if isinstance(move.rule, Connection):
        for who in move.recipients(effect):
            bonuses.drop(move.play, who, lambda bonus: (bonus.kind, bonus.source) == ("ongoing", move.rule.id))
    elif isinstance(move.rule, Trait):
        same = ("ongoing", move.rule.id, move.details.word("on") if effect.versus else "")
        for who in move.recipients(effect):
            bonuses.drop(move.play, who, lambda bonus: (bonus.kind, bonus.source, bonus.on) == same)
    forward.grant(move, effect)


def _name(tie: Tie, named: WordCell, thing: str) -> None:
    if named.name == "on" and thing and (thing == tie.owner or tie.table.kind(thing) != "pc"):
        raise Refused("A connection names another player character.", "Say who with on=WHO.")
    named.put(thing)


@Tie.on.on_set
@Tie.faction.on_set
@Tie.helped.on_set
@Tie.harmed.on_set
def _set(tie: Tie, named: WordCell, thing: str) -> None:
    """Setting what a new connection still lacks answers its debt too."""
    _name(tie, named, thing)
    for debt in debts.debts(tie.table, tie.owner):
        if (debt.step, debt.move) == (FILL_IN, tie.handle):
            debts.cancel(tie.play, debt)
            MoveInPlay.resumed(tie.play, debt, {named.name: thing or None}).attempt(FILL_IN)


@Tie.after_adding
def _start(tie: Tie, details: Details) -> None:
    _name(tie, tie.on, details.word("on"))
    late = tie.play.intent.verb in ("swap", "advance")
    MoveInPlay(tie.play, tie.owner, tie.game.move(tie.handle), {"late": late}).attempt(FILL_IN)


EFFECTS = {"ongoing": structs.replace(forward.BONUS_EFFECT, apply=_ongoing)}
IRREGULAR = {"train": Stages(step=_train)}
