"""What a playbook and its moves give a vagabond, and what happens when a track overflows."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from ledger.engine import ListCell, NumberCell, TrackCell
from ledger.events import Picked
from ledger.forms import Hint, Input
from ledger.games.root.schema import STATS, PlaybookMove, RootPlaybook
from ledger.games.root.sheets import BEST_STAT, Vagabond
from ledger.kit import hold
from ledger.model import Details, Move, Passive, Rule, Table
from ledger.model.rulebook import Rulebook
from ledger.values import counted, listed


def expect(table: Table, who: str, what: str) -> Vagabond:
    refusal = f"Only a player character {what}, and {{name}} isn't one."
    return Vagabond.named(table, who, refusal, Hint("See who is", "status"))


def abilities(table: Table, who: str) -> Iterator[tuple[Rule, Passive]]:
    pc = Vagabond(table, who)
    for name in dict.fromkeys(pc.playbook_moves + pc.connections_held):
        for rule in (table.game.catalogue["playbook-move"].get(name), table.game.moves.get(name)):
            if isinstance(rule, PlaybookMove | Move):
                yield from ((rule, passive) for passive in rule.passive)


def gifts(table: Table, moves: Iterable[str]) -> Counter[str]:
    """What these playbook moves add to a sheet, by field."""
    known, added = table.game.rules("playbook-move", PlaybookMove), Counter[str]()
    for move in (known[move] for move in dict.fromkeys(moves) if move in known):
        added.update({f"{name}.max": count for name, count in move.boxes.items()})
        if move.stat:
            added[move.stat] += 1
    return added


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
        for line in _still_to_choose(playbook, details):
            pc.play.hint(line)
        details.update({**dict(zip(STATS, playbook.stats, strict=True)), "feats": playbook.feats, **details})
    for name, amount in gifts(pc.table, (*details.words("moves"), *details.words("borrowed"))).items():
        if name in STATS:
            details[name] = max(details.number(name), min(BEST_STAT, details.number(name) + amount))
        elif isinstance(boxes := pc.game.kinds["pc"].fields[name].default, int):
            details.setdefault(name, boxes + amount)


def _still_to_choose(playbook: RootPlaybook, given: Details) -> Iterator[str]:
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


@Vagabond.injury.on_mark
def _mark_injury(pc: Vagabond, injury: TrackCell, amount: int) -> None:
    if injury.fill(amount):
        pc.state.put("dead", "injury overflowed")


@Vagabond.exhaustion.on_mark
def _mark_exhaustion(pc: Vagabond, exhaustion: TrackCell, amount: int) -> None:
    if exhaustion.fill(amount) and pc.in_play:
        pc.state.put("helpless", "exhaustion overflowed")


@Vagabond.hold.on_spend
def _spend_hold(pc: Vagabond, held: NumberCell, amount: int) -> None:
    if picks := hold.spend(pc, held, amount).details.words("pick"):
        pc.play.emit(Picked(pc.path, held.slot, picks))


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
