"""XP, levelling up, and which moves a character may take."""

from collections.abc import Mapping

from ledger.errors import Refused
from ledger.events import Advanced
from ledger.games.dungeon_world import companions
from ledger.games.dungeon_world.characters import SCORES, TOP_LEVEL, TOP_SCORE, Character, player, replaced_by
from ledger.games.dungeon_world.schema import GameMove, move_in, moves_in
from ledger.rules.play import Play
from ledger.values import Value, listed


def earn(play: Play, who: str, amount: int, cause: str) -> None:
    if not play.flag(f"{who}.mentor"):
        play.mark(f"{who}.xp", amount, cause)


def mark_xp(play: Play, path: str, amount: int) -> None:
    pc, before = Character(play, path.partition(".")[0]), play.number(path)
    play.fill(path, amount)
    if before < pc.level_cost <= play.number(path):
        play.hint(f"{pc.name} has the XP to level up; for the choices: tally review")


def obstacle(pc: Character, move: GameMove, lender: GameMove | None = None) -> str:
    """Why the next level can't bring this move, itself or by way of a multiclass `lender`. Empty if it can."""
    game, playbook = pc.table.game, pc.word("class")
    level = pc.number("level") + 1 - ((lender.borrows or 0) if lender else 0)
    outgrown = replaced_by(game, pc.moves)
    if move.id in pc.moves or move.id in outgrown:
        return f"{pc.name} already has {move.title}{', or better' * (move.id in outgrown)}."
    if move.race:
        return f"{move.title} is a race move."
    if lender and (move.playbook in ("", playbook) or move.borrows is not None):
        return f"{lender.title} takes a move of another class, and no multiclass move."
    if not lender and move.playbook not in ("", playbook):
        return f"{move.title} is a {move.playbook} move, and {pc.name}'s class is {playbook or 'none'}."
    if move.level > level:
        return f"{move.title} opens at level {move.level}, and {pc.name} is choosing as level {level}."
    if move.first and pc.number("level") > 1:
        return f"{move.title} can only be the first advance."
    if move.requires and move.requires not in (*pc.moves, *outgrown):
        return f"{move.title} requires {game.move(move.requires).title}."
    if move.replaces and move.replaces not in pc.moves:
        return f"{move.title} replaces {game.move(move.replaces).title}, which {pc.name} doesn't have."
    return ""


def open_moves(pc: Character, lender: GameMove | None = None) -> list[GameMove]:
    return [move for move in moves_in(pc.table.game) if move.id not in pc.moves and not obstacle(pc, move, lender)]


def open_stats(pc: Character) -> list[str]:
    return [stat for stat, score in SCORES.items() if pc.number(score) < TOP_SCORE]


def advance(play: Play, who: str) -> None:
    pc, details = player(play, who, "levels up"), play.details
    level, cost, xp = pc.number("level"), pc.level_cost, pc.number("xp")
    reason = f"{pc.name} has {xp} XP, and leaving level {level} costs {cost}."
    play.require(xp >= cost, f"cost:{who}.xp", reason, "XP comes from misses and from End of Session.")
    if level >= TOP_LEVEL or "instead" in details or "class" in details:
        _move_on(play, pc)
        return
    moves, stat = _chosen_moves(play, pc), details.word("stat")
    hint = f"Add stat={listed(open_stats(pc), 'or')}."
    play.require(stat or not open_stats(pc), "stat", "A level also raises one score.", hint)
    if stat:
        reason = f"{pc.name}'s {SCORES[stat]} is already {TOP_SCORE}."
        play.require(stat in open_stats(pc), "score", reason, hint)
    play.emit(Advanced(who, f"level {level + 1}"))
    play.drain(f"{who}.xp", cost)
    play.fill(f"{who}.level", 1)
    if pc.number("cleric-level"):
        play.fill(f"{who}.cleric-level", 1)
    if len(moves) > 1 and moves[0].trick:
        play.put(f"{who}.trick", moves[1].id)
    set_moves(play, f"{who}.moves", (*pc.advanced, *(move.id for move in moves)))
    if stat and not play.fill(f"{who}.{SCORES[stat]}", 1) and stat == "con":
        play.mark(f"{who}.hp", int(pc.word("state") != "dead"))
    if pc.word("class") == "wizard":
        play.hint("A wizard also learns a new spell.")


def set_moves(play: Play, path: str, value: Value) -> None:
    """The list holds advanced and borrowed moves alone, and never one beside its replacement."""
    pc, wanted = Character(play, path.partition(".")[0]), value if isinstance(value, tuple) else ()
    had, gone = pc.moves, replaced_by(play.game, wanted)
    play.put(path, tuple(move for move in wanted if move not in gone and move not in pc.innate))
    if pc.word("trick") not in pc.moves:
        play.put(f"{pc.who}.trick", _evident_trick(pc))
    if not _prays(pc.moves):
        if _prays(had):
            play.put(f"{pc.who}.cleric-level", 0)
    elif not pc.number("cleric-level"):
        play.put(f"{pc.who}.cleric-level", pc.number("level") if pc.word("class") == "cleric" else 1)
    for companion in play.things("companion", pc.who):
        companions.reshape(play, companion, (move for move in had.values() if move.id not in pc.moves), -1)
        companions.reshape(play, companion, (move for move in pc.moves.values() if move.id not in had))


def _prays(moves: Mapping[str, GameMove]) -> bool:
    return any(move.playbook == "cleric" for move in moves.values())


def _evident_trick(pc: Character) -> str | None:
    """Where Special Trick came without `advance`, a lone move of another class can only be the trick."""
    moves = [move_in(pc.table.game, move) for move in pc.advanced]
    lender = next((move for move in moves if move.trick), None)
    foreign = [move.id for move in moves if lender and move.playbook not in ("", lender.playbook, pc.word("class"))]
    return foreign[0] if len(foreign) == 1 else None


def _chosen_moves(play: Play, pc: Character) -> list[GameMove]:
    moves = [move_in(play.game, move) for move in play.details.words("move")]
    lender = moves[0] if moves and moves[0].borrows is not None else None

    def require(problem: str, lent_by: GameMove | None = None) -> None:
        if problem:
            play.require(False, "move", problem, f"Open: {listed(move.id for move in open_moves(pc, lent_by))}.")

    if moves:
        require(obstacle(pc, moves[0]))
    elif open_moves(pc):
        require("A level brings a new move: add move=MOVE.")
    if lender and len(moves) == 1:
        require(f"{lender.title} is followed by the move it borrows: move={lender.id},MOVE", lender)
    elif lender:
        require(obstacle(pc, moves[1], lender), lender)
    if len(moves) > (2 if lender else 1):
        require("A level brings one move, or a multiclass move and then the one it borrows.")
    return moves


def _move_on(play: Play, pc: Character) -> None:
    """There is no level 11."""
    who, instead, playbook = pc.who, play.details.word("instead"), play.details.word("class")
    if bool(instead) == bool(playbook):
        raise Refused(
            f"There is no level {TOP_LEVEL + 1}: a character takes one of three other roads.",
            f"Retire: tally advance {who} instead=retire",
            f"Take an apprentice: tally advance {who} instead=apprentice",
            f"Change class, keeping any agreed moves: tally advance {who} class=CLASS move=MOVE",
        )
    reason = f"That is for level {TOP_LEVEL}, and {pc.name} is level {pc.number('level')}."
    play.require(pc.number("level") >= TOP_LEVEL, "level", reason)
    play.emit(Advanced(who, instead or playbook))
    play.drain(f"{who}.xp", pc.level_cost)
    if instead:
        play.put(f"{who}.{'retired' if instead == 'retire' else 'mentor'}", True)
        return
    kept = play.details.words("move")
    strange = [move for move in kept if move not in pc.moves]
    play.require(not strange, "move", f"{pc.name} can't keep {listed(strange)} without having it.")
    extra = pc.number("hp.extra") + pc.playbook.hp
    play.put(f"{who}.class", playbook)
    play.put(f"{who}.hp.extra", extra - pc.playbook.hp)
    play.put(f"{who}.level", 1)
    play.put(f"{who}.cleric-level", 0)
    set_moves(play, f"{who}.moves", kept)
