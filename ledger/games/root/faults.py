"""What can be wrong with a homebrew rule in Root's own fields."""

from collections.abc import Collection, Iterable, Iterator
from typing import get_args

from ledger.games.root.advancement import KINDS
from ledger.games.root.schema import Advance, Drive, Feat, Harm, Nature, Playbook, RootMove
from ledger.games.root.words import Subject
from ledger.rules.faults import Fault
from ledger.rules.game import Game
from ledger.rules.schema import Rule


def faults(game: Game, rule: Rule) -> Iterator[Fault]:
    match rule:
        case RootMove():
            yield from _move_faults(game, rule)
        case Nature():
            paces = [pace for move in game.moves.values() if isinstance(move, RootMove) for pace in move.paces]
            for hint in rule.hints:
                yield from _unknown("hints", hint.moves, [*game.moves, "weapon"], "move")
                yield from _unknown("hints", hint.using, [*game.ids("feat"), *paces], "feat or pace")
                if hint.sign == "move" and not hint.moves:
                    yield "hints", "a hint needs moves or a sign"
            field = game.kinds["pc"].fields.get(rule.id)
            if isinstance(rule, Drive) and rule.subject and field and not isinstance(field.shape, Subject):
                yield "subject", f"{rule.id} already means something on a sheet"
        case Feat():
            yield from _unknown("risks", rule.risks, game.ids("risk"), "risk")
        case Playbook():
            for kind in ("feat", "nature", "drive", "connection"):
                yield from _unknown(f"{kind}s", getattr(rule, f"{kind}s"), game.ids(kind), kind)
            yield from _unknown("skills", rule.skills, game.moves, "weapon skill")
        case Advance():
            yield from _unknown("id", [rule.id], KINDS, "kind of advance")


def _move_faults(game: Game, rule: RootMove) -> Iterator[Fault]:
    harms = (effect.path for effect in rule.every_effect() if effect.do in ("deal", "suffer") and effect.path)
    yield from _unknown("effects", harms, get_args(Harm), "kind of harm")
    paid = (effect.do for pace in rule.paces.values() for effect in pace.effects)
    yield from _unknown("paces", paid, ("mark", "clear", "pay", "gain"), "effect for a pace")
    yield from _unknown("unrolled", filter(None, [rule.unrolled]), ("strong", "weak", "miss"), "outcome")
    early = (*rule.costs, *(effect for band in rule.bands.values() for effect in band.effects))
    if any(effect.do == "mend" for effect in early):
        yield "effects", "mend may have to ask which item, so it belongs in an option"
    if abs(rule.gate) > 3:
        yield "gate", "reputation runs from -3 to +3"


def _unknown(field: str, words: Iterable[str], known: Collection[str], what: str) -> Iterator[Fault]:
    return ((field, f"there is no {what} called {word}") for word in words if word not in known)
