"""What can be wrong with a homebrew rule in Root's own fields."""

from collections.abc import Iterator
from typing import get_args

from ledger.games.root.schema import Drive, Harm, Nature, RootMove
from ledger.games.root.words import Subject
from ledger.kit.faults import Fault, unknown
from ledger.kit.fixtures import TIME_PASSES
from ledger.model import Effect, Rule, Rulebook
from ledger.model.schema import found_in


def faults(game: Rulebook, rule: Rule) -> Iterator[Fault]:
    for where, effect in found_in(rule, Effect):
        if effect.do in ("deal", "suffer"):
            yield from unknown(f"{where}.path", [effect.path], get_args(Harm))
        if where.startswith("paces."):
            yield from unknown(f"{where}.do", [effect.do], ("mark", "clear", "pay", "gain"))
        elif effect.do == "mend" and not where.startswith("options."):
            yield where, "mend may have to ask which item, so it belongs in an option"
    if isinstance(rule, RootMove) and abs(rule.gate) > 3:
        yield "gate", "reputation runs from -3 to +3"
    if isinstance(rule, Nature):
        paces = [pace for move in game.moves_as(RootMove) for pace in move.paces]
        for clue in rule.hints:
            yield from unknown("hints", clue.moves, [*game.moves, "weapon", TIME_PASSES])
            yield from unknown("hints", clue.using, [*game.ids("feat"), *paces])
            if clue.sign == "move" and not clue.moves:
                yield "hints", "a hint needs moves or a sign"
    if isinstance(rule, Drive) and rule.subject and not isinstance(game.kinds["pc"].fields[rule.id].shape, Subject):
        yield "subject", f"{rule.id} already means something on a sheet"
