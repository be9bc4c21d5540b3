"""Connections: making one, using one, and asking who is tied to whom. Each move applies those that bend it."""

from collections.abc import Mapping

from ledger.errors import Refused
from ledger.games.root import words
from ledger.games.root.schema import Connection, Irregular
from ledger.rules import bonuses, things
from ledger.rules.asks import Owed, debts
from ledger.rules.details import Details
from ledger.rules.effects import HELD_EFFECTS, recipients
from ledger.rules.fields import Field, Kind
from ledger.rules.move import MoveInPlay
from ledger.rules.play import Play
from ledger.rules.schema import Effect
from ledger.rules.shapes import Flag
from ledger.rules.table import Table
from ledger.values import Value, listed

NAMES = {"on": words.PC, **words.NAMED_FACTIONS}


def owned(table: Table, who: str) -> tuple[str, ...]:
    return tuple(sorted(tie.partition(".")[2] for tie in table.things("connection", who)))


def ties(table: Table, who: str, connection: str, other: str) -> bool:
    """Whether `who` owns this connection, and it names `other`."""
    return bool(other) and table.word(f"{who}.{connection}.on") == other


def are_tied(table: Table, one: str, other: str) -> bool:
    pairs = ((one, other), (other, one))
    return any(ties(table, who, connection, them) for who, them in pairs for connection in owned(table, who))


def expect(play: Play, who: str, connection: str, other: str) -> bool:
    reason = f"{play.name(who)} has no {play.game.move(connection).title} connection to {play.name(other)}."
    return play.require(ties(play, who, connection, other), "connection", reason, f"See: tally sheet {who}")


def seen_with_partner(table: Table, who: str, faction: str) -> bool:
    return any(
        table.flag(f"{pc}.partner.seen")
        and who in (pc, table.word(f"{pc}.partner.on"))
        and faction in (table.word(f"{pc}.partner.helped"), table.word(f"{pc}.partner.harmed"))
        for pc in table.things("pc")
    )


def needs(rule: Connection) -> list[str]:
    """The details that a connection has to name."""
    return list(dict.fromkeys(["on", *(mark.names for mark in rule.marks)]))


def add(play: Play, who: str, connection: str, given: Mapping[str, Value]) -> None:
    """Gain one by a swap or an advance."""
    wanted = needs(play.game.rule("connection", connection, Connection))
    things.add(play, "connection", f"{who}.{connection}", {key: given[key] for key in wanted if given.get(key)})


def fill_in(move: MoveInPlay) -> None:
    """A step: once a new connection names everything, both characters get its marks."""
    play, tie = move.play, f"{move.who}.{move.rule.id}"
    rule = play.game.rule("connection", move.rule.id, Connection)
    for key in NAMES:
        if move.details.word(key):
            _name(play, f"{tie}.{key}", move.details.word(key))
    if missing := [key for key in needs(rule) if not play.kind(play.word(f"{tie}.{key}"))]:
        example = " ".join(f"{key}={'WHO' if key == 'on' else 'FACTION'}" for key in missing)
        raise Owed(missing[0], f"{listed(f'{key}=' for key in missing)} for {rule.title}", example)
    if move.details.flag("late") and not play.flag("rules.late-connection-marks"):
        return
    for mark in rule.marks:
        for pc in (move.who, play.word(f"{tie}.on")):
            play.mark(f"{pc}.{play.word(f'{tie}.{mark.names}')}.{mark.side}", mark.amount, rule.id)


def forget_removed(play: Play) -> None:
    """A connection that is gone asks for nothing."""
    for ask in debts(play):
        if ask.step == "connection" and not play.kind(f"{ask.who}.{ask.move}"):
            play.keep(ask.path, None)


def prepare_use(move: MoveInPlay) -> None:
    """`on=` may be left out, since the connection says who."""
    play, who, rule = move.play, move.who, move.rule
    if move.targets:
        for target in move.targets:
            expect(play, who, rule.id, target)
        return
    reason = f"{move.name} has no {rule.title} connection."
    play.require(rule.id in owned(play, who), "connection", reason, f"See: tally sheet {who}")
    if play.kind(them := play.word(f"{who}.{rule.id}.on")):
        move.details["on"] = (them,)


def lesson(move: MoveInPlay) -> str:
    """What a Protégé was taught, if this roll draws on it."""
    return move.play.word(f"{move.who}.protege.lesson") if "protege" in move.details.words("has") else ""


def _train(move: MoveInPlay) -> None:
    move.need("teach", "the lesson: feat, spar or outlook", "teach=LESSON")
    move.play.put(f"{move.who}.hold.protege", 1)
    if move.play.kind(f"{move.who}.protege"):
        move.play.put(f"{move.who}.protege.lesson", move.details.word("teach"))


def _ongoing(move: MoveInPlay, effect: Effect) -> None:
    """Using a connection again renews its bonus rather than doubling it."""
    if isinstance(move.rule, Connection):
        for who in recipients(move, effect):
            bonuses.drop(move.play, who, lambda bonus: (bonus.kind, bonus.source) == ("ongoing", move.rule.id))
    HELD_EFFECTS["ongoing"](move, effect)


def _name(play: Play, path: str, value: Value) -> None:
    who, _, key = path.split(".")
    if key == "on" and value and (value == who or play.kind(str(value)) != "pc"):
        raise Refused("A connection names another player character.", "Say who with on=WHO.")
    play.put(path, value)


def _set(play: Play, path: str, value: Value) -> None:
    """Setting what a new connection still lacks answers its question too."""
    who, connection, _ = path.split(".")
    _name(play, path, value)
    for ask in debts(play, who):
        if (ask.step, ask.move) == ("connection", connection):
            play.keep(ask.path, None)
            MoveInPlay.resumed(play, ask, {path.rpartition(".")[2]: value}).attempt(ask.step)


def _added(play: Play, tie: str, details: Details) -> None:
    who, _, connection = tie.partition(".")
    _name(play, f"{tie}.on", details.word("on"))
    late = play.intent.verb in ("swap", "advance")
    MoveInPlay(play, who, play.game.move(connection), {"late": late}).attempt("connection")


CONNECTION = Kind(
    "connection",
    (
        *(Field(key, shape, set=_set, group="Connection") for key, shape in NAMES.items()),
        Field("seen", Flag(), label="seen together", group="Connection"),
        Field("lesson", words.LESSON, group="Connection"),
    ),
    owners=("pc",),
    handles=words.CONNECTION,
    main="on",
    added=_added,
)
EFFECTS = {"ongoing": _ongoing}
IRREGULAR = {"train": Irregular(step=_train)}
