"""A player character's sheet, and what a playbook and its moves put on it."""

from collections.abc import Iterable, Iterator

from ledger.errors import Refused
from ledger.events import Picked
from ledger.games.root import connections, equipment, reputation, words
from ledger.games.root.schema import STATS, TRACKS, Playbook, PlaybookMove
from ledger.rules import bonuses
from ledger.rules.details import Details
from ledger.rules.fields import Field, Kind, track
from ledger.rules.play import Play
from ledger.rules.shapes import OPTIONS, Flag, Many, Word, listed_as
from ledger.rules.table import Table
from ledger.values import Value, counted, listed

_BEST_STAT = 3


def expect_pc(table: Table, who: str, what: str) -> None:
    if table.kind(who) != "pc":
        raise Refused(f"Only a player character {what}, and {table.name(who)} isn't one.", "See who is: tally status")


def playbook_moves(table: Table, who: str) -> tuple[str, ...]:
    return (*table.words(f"{who}.moves"), *table.words(f"{who}.borrowed"))


def gifts(table: Table, moves: Iterable[str]) -> dict[str, int]:
    """What these playbook moves add to a sheet, by field."""
    listed_moves, added = table.game.rules("playbook-move", PlaybookMove), dict[str, int]()
    for move in (listed_moves[move] for move in dict.fromkeys(moves) if move in listed_moves):
        boxes = {f"{name}.max": count for name, count in move.boxes.items()}
        for name, amount in (boxes | ({move.stat: 1} if move.stat else {})).items():
            added[name] = added.get(name, 0) + amount
    return added


def _set_moves(play: Play, path: str, moves: Value) -> None:
    who = path.partition(".")[0]
    before = gifts(play, playbook_moves(play, who))
    play.put(path, moves)
    # A paper sheet's numbers already count its moves.
    if play.intent.verb != "reconcile":
        after = gifts(play, playbook_moves(play, who))
        for name in before | after:
            gained = after.get(name, 0) - before.get(name, 0)
            (play.fill if gained > 0 else play.drain)(f"{who}.{name}", abs(gained), "playbook move")


def _prepare(play: Play, who: str, details: Details) -> None:
    if details.word("playbook"):
        playbook = play.game.rule("playbook", details.word("playbook"), Playbook)
        for line in _still_to_choose(playbook, details):
            play.hint(line)
        details.update({**dict(zip(STATS, playbook.stats, strict=True)), "feats": playbook.feats, **details})
    for name, amount in gifts(play, (*details.words("moves"), *details.words("borrowed"))).items():
        if name in STATS:
            details[name] = max(details.number(name), min(_BEST_STAT, details.number(name) + amount))
        elif isinstance(boxes := play.game.kinds["pc"].fields[name].default, int):
            details.setdefault(name, boxes + amount)


def _still_to_choose(playbook: Playbook, given: Details) -> Iterator[str]:
    choices = {"nature": (1, playbook.natures), "drives": (2, playbook.drives), "skills": (1, playbook.skills)}
    for key, (count, among) in choices.items():
        if among and key not in given:
            yield f"Choose {count} for {key}=: {', '.join(among)}."
    if playbook.free_feats and "feats" not in given:
        yield f"Choose {counted(playbook.free_feats, 'feat')} freely."
    raised = "" if given.keys() & set(STATS) else "+1 to one stat, to +2 at most. "
    yield f"{raised}Gear: {playbook.value} Value. Connections: {listed(playbook.connections)}."
    if playbook.standing:
        yield playbook.standing


def _mark_injury(play: Play, path: str, amount: int) -> None:
    if play.fill(path, amount):
        play.put(f"{path.partition('.')[0]}.state", "dead", "injury overflowed")


def _mark_exhaustion(play: Play, path: str, amount: int) -> None:
    state = f"{path.partition('.')[0]}.state"
    if play.fill(path, amount) and play.word(state) != "dead":
        play.put(state, "helpless", "exhaustion overflowed")


def _spend_hold(play: Play, path: str, amount: int) -> None:
    """Each option named in `pick=` takes a point."""
    picks = play.details.words("pick") if play.intent.verb == "spend" else ()
    amount = max(amount, len(picks))
    play.cover(path, amount)
    play.drain(path, amount)
    if picks:
        play.emit(Picked(path.partition(".")[0], path.rpartition(".")[2], picks))


def _moves_field(name: str) -> Field:
    return Field(
        name,
        Many(words.PLAYBOOK_MOVE),
        set=_set_moves,
        clear=lambda play, path, _: _set_moves(play, path, ()),
        group="Training",
    )


_OVERFLOWS = {"injury": _mark_injury, "exhaustion": _mark_exhaustion}
PC = Kind(
    "pc",
    (
        *(Field(stat, lo=-9, hi=_BEST_STAT, group="Stats", signed=True, always=True) for stat in STATS),
        *(field for name in TRACKS for field in track(Field(name, counts="marked", mark=_OVERFLOWS.get(name)), 4)),
        Field("state", Word("ok", "helpless", "dead"), "ok", group="Tracks", status=True),
        Field("playbook", listed_as("playbook"), group="Playbook"),
        Field("nature", words.NATURE, group="Playbook"),
        Field("drives", Many(words.DRIVE), group="Playbook"),
        Field("fulfilled", Many(words.DRIVE), lapses="start", quiet=True, group="Playbook"),
        Field("advances", group="Playbook", status=True, pool=True),
        Field("connections", Many(words.CONNECTION), derive=connections.owned),
        Field("feats", Many(words.FEAT), group="Training"),
        Field("skills", Many(words.SKILL), group="Training"),
        Field("granted", Many(words.TRAINING), group="Training"),
        _moves_field("moves"),
        _moves_field("borrowed"),
        *equipment.LOAD,
        Field("coin", group="Load"),
        Field(
            "hold.*",
            slot=Word(among=lambda scope: scope.table.game.moves),
            lapses="scene",
            spend=_spend_hold,
            details={"pick": OPTIONS},
            group="Hold",
            status=True,
            pool=True,
        ),
        bonuses.bonus_field("forward", words.BONUS_CONDITIONS),
        bonuses.bonus_field("ongoing", words.BONUS_CONDITIONS),
        *reputation.FIELDS,
        # What a session allows once. These last until the next one starts, so a review after `end` is right.
        # They share one step so that they don't get in the way of prefixes: `ash.sw` is the sword.
        Field("session.used", Many(Word()), lapses="start", quiet=True),
        Field("session.swapped", Flag(), lapses="start", quiet=True),
        Field("session.swapped-in", Many(words.DRIVE), lapses="start", quiet=True),
    ),
    prepare=_prepare,
)
