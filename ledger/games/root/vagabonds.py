"""What a playbook and its moves give a vagabond, and what happens when a track overflows."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping

from ledger.engine import ListCell, NumberCell, TrackCell
from ledger.engine.declaring import Parts
from ledger.forms import Hint, Input
from ledger.games.root import lines
from ledger.games.root.schema import STATS, PlaybookMove, RootPlaybook
from ledger.games.root.sheets import BEST_STAT, Vagabond
from ledger.model import Details, Table
from ledger.model.rulebook import Rulebook
from ledger.values import counted, listed

_STARTING_MOVES = 3


def expect(table: Table, who: str, what: str) -> Vagabond:
    refusal = f"Only a player character {what}, and {{name}} isn't one."
    return Vagabond.named(table, who, refusal, Hint("See who is", "status"))


def gifts(table: Table, moves: Iterable[str]) -> Counter[str]:
    """What these playbook moves add to a sheet, by field."""
    added = Counter[str]()
    for move in map(table.game.catalogue["playbook-move"].get, dict.fromkeys(moves)):
        if isinstance(move, PlaybookMove):
            added.update({f"{name}.max": count for name, count in move.boxes.items()})
            added.update([move.raises] if move.raises else [])
    return added


def moves_of(game: Rulebook, playbook: str) -> list[str]:
    return [
        move.id for move in game.rules("playbook-move", PlaybookMove).values() if playbook and move.playbook == playbook
    ]


@Vagabond.moves.on_set
@Vagabond.borrowed.on_set
def _set_moves(pc: Vagabond, listing: ListCell, moves: tuple[str, ...]) -> None:
    before = gifts(pc.table, pc.playbook_moves)
    listing.put(moves)
    # A paper sheet's numbers already count its moves.
    if pc.play.intent.verb != "reconcile":
        after = gifts(pc.table, pc.playbook_moves)
        for name in {**before, **after}:
            pc.number_named(name).shift(after[name] - before[name], "playbook move")


@Vagabond.moves.on_clear
@Vagabond.borrowed.on_clear
def _clear_moves(pc: Vagabond, listing: ListCell, amount: int | None) -> None:
    _set_moves(pc, listing, ())


@Vagabond.before_adding
def _follow_playbook(pc: Vagabond, details: Details) -> None:
    if details.word("playbook"):
        playbook = pc.game.rule("playbook", details.word("playbook"), RootPlaybook)
        for line in _still_to_choose(playbook, moves_of(pc.game, playbook.id), details):
            pc.play.hint(line)
        details.update({**dict(zip(STATS, playbook.stats, strict=True)), "feats": playbook.feats, **details})
    for name, amount in gifts(pc.table, (*details.words("moves"), *details.words("borrowed"))).items():
        if name in STATS:
            details[name] = max(details.number(name), min(BEST_STAT, details.number(name) + amount))
        elif isinstance(boxes := pc.game.kinds["pc"].fields[name].default, int):
            details.setdefault(name, boxes + amount)


def _still_to_choose(playbook: RootPlaybook, moves: list[str], given: Details) -> Iterator[str]:
    choices = {"nature": (1, playbook.natures), "drives": (2, playbook.drives), "skills": (1, playbook.skills)}
    for key, (count, among) in {**choices, "moves": (min(_STARTING_MOVES, len(moves)), moves)}.items():
        if among and key not in given:
            yield f"Choose {count} for {key}=: {', '.join(among)}."
    if playbook.free_feats and "feats" not in given:
        yield f"Choose {counted(playbook.free_feats, 'feat')} freely."
    raised = "" if given.keys() & set(STATS) else "+1 to one stat, to +2 at most. "
    yield f"{raised}Gear: {playbook.value} Value. Connections: {listed(playbook.connections)}."
    if playbook.standing:
        yield playbook.standing


@Vagabond.injury.on_mark
def _mark_injury(pc: Vagabond, injury: TrackCell, amount: int) -> None:
    if injury.fill(amount):
        pc.state.put("dead", "injury overflowed")


@Vagabond.exhaustion.on_mark
def _mark_exhaustion(pc: Vagabond, exhaustion: TrackCell, amount: int) -> None:
    amount -= _spill(pc, amount, pc.injury.mark)
    if exhaustion.fill(amount) and pc.in_play:
        pc.state.put("helpless", "exhaustion overflowed")


@Vagabond.exhaustion.on_pay
def _pay_exhaustion(pc: Vagabond, exhaustion: TrackCell, amount: int) -> None:
    amount -= _spill(pc, amount, pc.injury.pay)
    pc.play.expect_room(exhaustion.path, amount)
    exhaustion.mark(amount)


def _spill(pc: Vagabond, amount: int, onto_injury: Callable[[int, str], None]) -> int:
    """How much of this exhaustion, being past the end of the track, was taken as injury."""
    if (over := amount - pc.exhaustion.room) > 0 and (boosts := lines.marking(pc).boosts("spill")):
        onto_injury(over, boosts[0].source.id)
        return over
    return 0


@Vagabond.diplomat.worked_out
def _diplomat(pc: Vagabond) -> int:
    """It starts at 1 with the move. Only the change from that is stored, so gaining the move writes nothing."""
    return max(0, min(BEST_STAT, pc.diplomat_shift.value + ("diplomat" in pc.playbook_moves)))


@Vagabond.diplomat.parts
def _diplomat_parts(pc: Vagabond) -> Parts:
    return [("the move", int("diplomat" in pc.playbook_moves)), ("changes since", pc.diplomat_shift.value)]


@Vagabond.diplomat.on_set
def _set_diplomat(pc: Vagabond, diplomat: NumberCell, value: int) -> None:
    fits = max(0, min(BEST_STAT, value))
    pc.play.require(value == fits, f"range:{diplomat.path}", f"{diplomat.label} runs from 0 to {BEST_STAT}.")
    pc.diplomat_shift.put(fits - ("diplomat" in pc.playbook_moves))


@Vagabond.diplomat.on_mark
def _raise_diplomat(pc: Vagabond, diplomat: NumberCell, amount: int) -> None:
    diplomat.set(max(0, min(BEST_STAT, diplomat.value + amount)))


@Vagabond.diplomat.on_clear
def _lower_diplomat(pc: Vagabond, diplomat: NumberCell, amount: int | None) -> None:
    diplomat.mark(-diplomat.value if amount is None else -amount)


def creation(game: Rulebook, given: Mapping[str, str]) -> Iterator[tuple[str, Input]]:
    yield "Playbook?", Input("playbook")
    playbook = game.rules("playbook", RootPlaybook).get(given.get("playbook", ""))
    if playbook is None:
        yield from ((f"{stat.title()}?", Input(stat)) for stat in STATS)
        playbook = RootPlaybook()
    else:
        stats = ((stat, value + 1) for stat, value in zip(STATS, playbook.stats, strict=True) if value < 2)
        yield (
            "Which stat gets +1?",
            Input("", {f"{stat}={value}": f"{stat.title()} (to {value:+})" for stat, value in stats}),
        )
    yield "Nature?", Input("nature", playbook.natures)
    yield "Two drives?", Input("drives", playbook.drives, picks=2)
    if playbook.skills:
        yield "A weapon skill?", Input("skills", playbook.skills)
    if playbook.free_feats and not playbook.feats:
        yield f"{counted(playbook.free_feats, 'roguish feat')}?", Input("feats", picks=playbook.free_feats)
    if moves := moves_of(game, playbook.id):
        count = min(_STARTING_MOVES, len(moves))
        yield f"{counted(count, 'playbook move')}?", Input("moves", moves, picks=count)
