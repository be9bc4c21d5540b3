"""XP, levelling up, and which moves a character has or may take."""

from collections.abc import Iterator, Mapping

from ledger.engine import EffectKind, ListCell, MoveInPlay, NumberCell, Play, bonuses
from ledger.errors import Refused
from ledger.events import Advanced
from ledger.forms import Hint, Input
from ledger.games.dungeon_world import companions, spellbooks
from ledger.games.dungeon_world.schema import DungeonMove, is_open_to, moves_of, replaced_by
from ledger.games.dungeon_world.sheets import SCORES, TOP_LEVEL, TOP_SCORE, Adventurer, AnimalCompanion, player
from ledger.games.dungeon_world.situations import maker_of, rule_of
from ledger.model import Effect
from ledger.names import titled
from ledger.values import listed

MISS = "miss"  # stored as the cause of the XP for one


def earn(pc: Adventurer, amount: int, cause: str) -> None:
    if not pc.mentor:
        pc.xp.mark(amount, cause)


@Adventurer.xp.on_mark
def _mark_xp(pc: Adventurer, xp: NumberCell, amount: int) -> None:
    before = xp.value
    xp.fill(amount)
    if before < pc.level_cost <= xp.value:
        pc.play.hint(Hint(f"{pc.name} has the XP to level up; for the choices", "review"))


def require_owned(pc: Adventurer, move: MoveInPlay) -> None:
    rule, owned = move.rule, pc.all_moves
    if rule.id not in owned:
        better = next((other for other in owned.values() if other.replaces == rule.id), None)
        hint = f"It gave way to {better.id}." if better else Hint("If they should", "mark", pc.moves, rule.id)
        if (theirs := pc.class_.value) and rule_of(move).playbook not in ("", theirs):
            plain = Input("what", pc.game.ids("roll"), "STAT", bare=True)
            whose = f"That is the {titled(rule_of(move).playbook)}'s, not the {titled(theirs)}'s"
            hint = Hint(f"{whose}. For a plain roll", "roll", pc, plain)
        pc.play.require(False, "owned", f"{pc.name} doesn't have {rule.title}.", hint)
    if pc.is_trick(rule.id) and "companion" not in move.details.words("when"):
        reason = f"{rule.title} is {pc.name}'s Special Trick, which needs the companion."
        pc.play.require(
            False, "trick", reason, "If it helps, add when=companion.", wants=[Input("when", ["companion"])]
        )
    _count_once(pc, rule_of(move))


def _count_once(pc: Adventurer, rule: DungeonMove) -> None:
    if rule.once == "at-a-time":
        is_held = any(bonus.source == rule.id for bonus in bonuses.held(pc.table, pc.path))
        hints = [Hint("It ends with", "use", pc, rule.until)] if rule.until in pc.game.moves else []
        pc.play.require(not is_held, "once", f"{pc.name} is still paying for the last {rule.title}.", *hints)
    elif rule.once:
        made, span = (pc.met, " this session") if rule.once == "session" else (pc.set_up, "")
        reason = f"{pc.name} has used {rule.title}{span} already."
        pc.play.require(rule.id not in made, "once", reason, "To change what it did, amend that entry.")
        made.include(rule.id)


def obstacle(pc: Adventurer, move: DungeonMove, lender: DungeonMove | None = None) -> str:
    """Why the next level can't bring this move, itself or by way of a multiclass `lender`. Empty if it can."""
    playbook, owned = pc.class_.value, pc.all_moves
    level = pc.level.value + 1 - ((lender.borrows or 0) if lender else 0)
    outgrown = replaced_by(pc.game, owned)
    if move.id in owned or move.id in outgrown:
        return f"{pc.name} already has {move.title}{', or better' if move.id in outgrown else ''}."
    if move.race:
        return f"{move.title} is a race move."
    if move.either:
        return f"{move.title} is chosen by a new character."
    if lender and lender.lenders and move.playbook not in lender.lenders:
        return f"{lender.title} takes a {listed(map(titled, lender.lenders), 'or')} move."
    if lender and (move.playbook in ("", playbook) or move.borrows is not None):
        return f"{lender.title} takes a move of another class, and no multiclass move."
    if not lender and move.playbook not in ("", playbook):
        return f"{move.title} is a {move.playbook} move, and {pc.name}'s class is {playbook or 'none'}."
    if move.playbook in pc.game.homebrew and not is_open_to(pc.game, move, move.playbook):
        return f"{move.title} isn't among the moves of this table's own {move.playbook}."
    if move.level > level:
        return f"{move.title} opens at level {move.level}, and {pc.name} is choosing as level {level}."
    if move.first and pc.level.value > 1:
        return f"{move.title} can only be the first advance."
    if move.requires and move.requires not in (*owned, *outgrown):
        return f"{move.title} requires {pc.game.move(move.requires).title}."
    if move.replaces and move.replaces not in owned:
        return f"{move.title} replaces {pc.game.move(move.replaces).title}, which {pc.name} doesn't have."
    return ""


def open_moves(pc: Adventurer, lender: DungeonMove | None = None) -> list[DungeonMove]:
    theirs = ("", pc.class_.value)  # most moves are another class's, and need no reason worded
    moves = (move for move in pc.game.moves_as(DungeonMove) if (move.playbook in theirs) != bool(lender))
    return [move for move in moves if not obstacle(pc, move, lender)]


def open_stats(pc: Adventurer) -> list[str]:
    return [stat for stat, score in SCORES.items() if pc.number_named(score).value < TOP_SCORE]


def offers(pc: Adventurer) -> Iterator[Hint]:
    """Each way to spend their XP, if they have enough."""
    if pc.mentor or pc.xp.value < pc.level_cost:
        return
    if pc.level.value >= TOP_LEVEL:
        yield Hint("Retire", "advance", pc, instead="retire")
        yield Hint("Take an apprentice, and earn no more XP", "advance", pc, instead="apprentice")
        yield Hint("Change class.", "advance", pc, Input("class", pc.game.ids("class")))
        return
    moves, stat = open_moves(pc), [Input("stat", open_stats(pc))] if open_stats(pc) else []
    price = f"Level {pc.level.value + 1} for {pc.level_cost} XP."
    if own := [move.id for move in moves if move.borrows is None]:
        yield Hint(price, "advance", pc, Input("move", own), *stat)
    elif not moves:
        yield Hint(price, "advance", pc, *stat)
    for lender in [move for move in moves if move.borrows is not None]:
        lent = Input("move", [move.id for move in open_moves(pc, lender)], lead=f"{lender.id},")
        yield Hint("From another class.", "advance", pc, lent, *stat)


def advance(play: Play, who: str) -> None:
    pc, stat = player(play, who, "levels up"), play.details.word("stat")
    reason = f"{pc.name} has {pc.xp.value} XP, and leaving level {pc.level.value} costs {pc.level_cost}."
    pc.xp.require(pc.xp.value >= pc.level_cost, reason, "XP comes from misses and from End of Session.")
    if pc.level.value >= TOP_LEVEL or "instead" in play.details or "class" in play.details:
        _move_on(play, pc)
        return
    moves, stats = _chosen_moves(play, pc), open_stats(pc)
    hint = f"Add stat={listed(stats, 'or')}."
    if stat:
        play.require(stat in stats, "score", f"{pc.name}'s {SCORES[stat]} is already {TOP_SCORE}.", hint)
    else:
        play.require(not stats, "stat", "A level also raises one score.", hint, wants=[Input("stat", stats)])
    preparers = spellbooks.preparers(pc)
    play.emit(Advanced(who, f"level {pc.level.value + 1}"))
    pc.xp.drain(pc.level_cost)
    pc.level.fill()
    if pc.cleric_level:
        pc.cleric_level.fill()
    if len(moves) > 1 and moves[0].trick:
        pc.trick.put(moves[1].id)
    pc.moves.set((*pc.moves.value, *(move.id for move in moves)))
    if stat and not pc.number_named(SCORES[stat]).fill() and stat == "con":
        pc.hp.mark(0 if pc.state.value == "dead" else 1)
    spellbooks.learn_on_advancing(pc, preparers)
    for move in (move for move in moves if move.once == "ever" and "spell" in move.needs):
        play.hint(Hint(f"{move.title} has a spell to be chosen", "use", pc, move.id, Input("spell")))


@Adventurer.moves.on_set
def _set_moves(pc: Adventurer, moves: ListCell, wanted: tuple[str, ...]) -> None:
    """The list holds advanced and borrowed moves alone, and never one beside its replacement."""
    had, gone, innate = pc.all_moves, replaced_by(pc.game, wanted), moves_of(pc.game, pc.class_.value, pc.race.value)
    moves.put(move for move in wanted if move not in gone and move not in innate)
    has = pc.all_moves
    if pc.trick.value not in has:
        pc.trick.put(_evident_trick(pc))
    if _prays(had) and not _prays(has):
        pc.cleric_level.reset()
    elif _prays(has) and not pc.cleric_level:
        pc.cleric_level.put(pc.level.value if pc.class_.value == "cleric" else 1)
    spellbooks.follow_moves(pc)
    for companion in AnimalCompanion.owned_by(pc):
        companions.reshape(companion, (move for move in had.values() if move.id not in has), -1)
        companions.reshape(companion, (move for move in has.values() if move.id not in had))


def _prays(moves: Mapping[str, DungeonMove]) -> bool:
    return any(move.playbook == "cleric" for move in moves.values())


def _evident_trick(pc: Adventurer) -> str:
    """Where Special Trick came without `advance`, a lone move of another class can only be the trick."""
    moves = [pc.game.move_as(move, DungeonMove) for move in pc.moves.value]
    lender = next((move for move in moves if move.trick), None)
    foreign = [move.id for move in moves if lender and move.playbook not in ("", lender.playbook, pc.class_.value)]
    return foreign[0] if len(foreign) == 1 else ""


def _chosen_moves(play: Play, pc: Adventurer) -> list[DungeonMove]:
    moves = [play.game.move_as(move, DungeonMove) for move in play.details.words("move")]
    lender = moves[0] if moves and moves[0].borrows is not None else None

    def require(problem: str, lent_by: DungeonMove | None = None) -> None:
        if problem:
            ids = [move.id for move in open_moves(pc, lent_by)]
            play.require(False, "move", problem, f"Open: {listed(ids)}.", wants=[] if moves else [Input("move", ids)])

    if moves:
        require(obstacle(pc, moves[0]))
    elif _must_choose(pc):
        require("A level brings a new move: add move=MOVE.")
    elif open_moves(pc):
        play.hint(Hint("A level also brings a new move", "amend", play.entry, Input("move")))
    if lender and len(moves) == 1:
        require(f"{lender.title} is followed by the move it borrows: move={lender.id},MOVE", lender)
    elif lender:
        require(obstacle(pc, moves[1], lender), lender)
    if len(moves) > (2 if lender else 1):
        require("A level brings one move, or a multiclass move and then the one it borrows.")
    return moves


def _must_choose(pc: Adventurer) -> bool:
    """A class that had no advanced moves in the first release may still level up without one."""
    newer = pc.game.newer("rule")
    return any(move.id not in newer or pc.class_.value in newer for move in open_moves(pc))


def _move_on(play: Play, pc: Adventurer) -> None:
    """There is no level 11."""
    instead, playbook, kept = play.details.word("instead"), play.details.word("class"), play.details.words("move")
    if bool(instead) == bool(playbook):
        raise Refused(
            f"There is no level {TOP_LEVEL + 1}: a character takes one of three other roads.",
            Hint("Retire", "advance", pc, instead="retire"),
            Hint("Take an apprentice", "advance", pc, instead="apprentice"),
            Hint("Change class, keeping any agreed moves", "advance", pc, Input("class"), Input("move")),
        )
    reason = f"That is for level {TOP_LEVEL}, and {pc.name} is level {pc.level.value}."
    play.require(pc.level.value >= TOP_LEVEL, "level", reason)
    play.emit(Advanced(pc.path, instead or playbook))
    pc.xp.drain(pc.level_cost)
    if instead:
        (pc.retired if instead == "retire" else pc.mentor).put(True)
        return
    strange = [move for move in kept if move not in pc.all_moves]
    play.require(not strange, "move", f"{pc.name} can't keep {listed(strange)} without having it.")
    extra = pc.hp_extra.value + pc.playbook.hp
    pc.class_.put(playbook)
    pc.hp_extra.put(extra - pc.playbook.hp)
    pc.level.put(1)
    pc.cleric_level.reset()
    pc.wizard_since.reset()
    pc.moves.set(kept)


def _advise(move: MoveInPlay, effect: Effect) -> None:
    """A forward that pays its giver 1 XP when it is spent."""
    play = move.play
    for pc in (player(play, target, "takes advice") for target in move.targets):
        bonuses.grant(play, pc.path, "forward", effect.amount, when=effect.when)
        ids = [bonus.id for bonus in bonuses.held(play, pc.path)]
        waiting = (each for each in pc.advisers.value if each.partition(":")[0] in ids)
        pc.advisers.put((*waiting, f"{ids[-1]}:{move.who}"))


def pay_advisers(move: MoveInPlay) -> None:
    pc = maker_of(move)
    for advice in pc.advisers.value:
        bonus, _, adviser = advice.partition(":")
        if move.rolled and any(modifier.spends == f"{pc.path}#{bonus}" for modifier in move.rolled.modifiers):
            pc.advisers.exclude(advice)
            for giver in Adventurer.among(move.play, [adviser]):
                earn(giver, 1, "advice followed")


EFFECTS = {
    "xp": EffectKind(lambda move, effect: earn(maker_of(move), effect.amount, ""), ("amount",)),
    "advise": EffectKind(_advise, ("amount", "when")),
}
