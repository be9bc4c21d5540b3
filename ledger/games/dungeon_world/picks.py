"""Picking from a move's lists, and spending hold on them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec import structs

from ledger.games.dungeon_world import gear
from ledger.games.dungeon_world.passives import rule_of, situation
from ledger.rules.move import MoveInPlay
from ledger.rules.play import Play
from ledger.rules.schema import Choice, Effect
from ledger.values import counted, listed

DAMAGING = ("damage", "fixed-damage")


class Menu(NamedTuple):
    options: tuple[str, ...]
    picks: int


def menus(move: MoveInPlay) -> dict[str, Menu]:
    """The lists on offer, as passive moves leave them. The band's own has no name."""
    band = move.offer()
    found = {"": Menu(tuple(name for name in band.options if not _barred(move, name)), band.picks)}
    found |= {name: Menu(each.options, each.picks) for name, each in rule_of(move).lists.items()}
    for boost in situation(move).boosts("picks"):
        passive = boost.passive
        if passive.options and boost.amount:
            found[boost.title] = Menu(passive.options, boost.amount)
        elif (menu := found.get(passive.among)) and menu.picks:
            found[passive.among] = Menu(menu.options + passive.options, menu.picks + boost.amount)
    return {name: menu for name, menu in found.items() if menu.picks > 0}


def is_story_only(move: MoveInPlay) -> bool:
    """Whether there is a list, and nothing on it can change a number."""
    options = [_option(move, name) for name in _offered(menus(move).values())]
    return bool(options) and not any(option.costs or option.effects for option in options)


def choose(move: MoveInPlay) -> tuple[str, ...]:
    rule, found = rule_of(move), menus(move)
    if move.offer().every:
        picks = move.band_picks()
    else:
        picks = move.choose(
            _offered(found.values()),
            sum(menu.picks for menu in found.values()),
            least=0 if rule.optional or _wasted(move) else None,
            repeatable=[name for name, option in rule.options.items() if option.repeatable],
            optional=is_story_only(move),
            chooser=move.offer().chooser,
        )
    for name, menu in found.items() if len(found) > 1 else ():
        taken = [pick for pick in picks if pick in menu.options]
        reason = (
            f"{rule.title} gives {counted(menu.picks, 'pick')} of {name or listed(menu.options)}, not {len(taken)}."
        )
        if move.play.typed("pick") or "picks" in move.play.terms.waived:
            move.play.require(len(taken) <= menu.picks, "picks", reason, f"Leave out {listed(taken, 'or')}.")
    move.details["pick"] = picks
    return picks


def take(move: MoveInPlay) -> None:
    """The `options` step. A list that can change a number holds up the dice that depend on it."""
    picks = choose(move)
    if _wasted(move):
        return
    _check_double(move, picks)
    _apply(move, picks)
    if not is_story_only(move):
        throw_dice(move)


def set_aside(move: MoveInPlay) -> None:
    """Take the picks for the outcome's aside out of `pick=`, and ask for them apart."""
    if aside := rule_of(move).asides.get(move.outcome):
        typed = move.details.words("pick")
        move.details["pick"] = tuple(pick for pick in typed if pick not in aside.options)
        move.passed_to(move.who, {"pick": tuple(pick for pick in typed if pick in aside.options)}).attempt("aside")


def take_aside(move: MoveInPlay) -> None:
    if aside := rule_of(move).asides.get(move.outcome):
        move.choose(aside.options, aside.picks, optional=True, chooser=aside.chooser)


def take_late(move: MoveInPlay) -> None:
    """A pick that was never owed, such as `press`, may still come with the dice."""
    late = move.play.details.words("pick") if move.play.intent.what in ("damage", "heal") else ()
    if late and move.play.intent.verb == "pick":
        had = move.details.words("pick")[: -len(late)]
        _apply(move, choose(move)[len(had) :])
    # Only a pick that brings dice makes this another roll than the one on record.
    move.picks = tuple(pick for pick, _ in due(move, *DAMAGING, "heal") if pick)


def throw_dice(move: MoveInPlay) -> None:
    if due(move, *DAMAGING):
        move.attempt("damage")
    if due(move, "heal"):
        move.attempt("heal")


def due(move: MoveInPlay, *kinds: str) -> list[tuple[str, Effect]]:
    """Effects of these kinds from the band and the picks, each beside the pick that brought it."""
    bands = () if "hold" in move.details else move.bands()
    effects = [("", effect) for band in bands for effect in band.effects]
    if not _wasted(move):
        effects += [(pick, effect) for pick in move.details.words("pick") for effect in _effects(move, pick)]
    return [(pick, effect) for pick, effect in effects if effect.do in kinds]


def may_deal_damage(move: MoveInPlay) -> bool:
    waiting = () if move.details.words("pick") or _wasted(move) else _offered(menus(move).values())
    return bool(due(move, *DAMAGING)) or any(
        effect.do in DAMAGING for name in waiting for effect in _option(move, name).effects
    )


def fit_to_result(move: MoveInPlay) -> None:
    """When tally rolls, picks are typed before the result is known. Refusing them would be a free reroll."""
    found, typed = menus(move).values(), move.details.words("pick")
    kept = tuple(pick for pick in typed if pick in _offered(found))[: sum(menu.picks for menu in found)]
    if kept != typed and not move.offer().every:
        move.details["pick"] = kept
        move.play.hint(f"That result leaves out {listed(pick for pick in typed if pick not in kept)}.")


def spend_hold(play: Play, path: str, amount: int) -> None:
    """One hold for each option, all or nothing."""
    who, _, move_id = path.partition(".hold.")
    typed = play.details if play.intent.verb == "spend" else {}
    move = MoveInPlay(play, who, play.game.move(move_id), {**typed, "hold": True})
    wanted = len(move.details.words("pick"))
    repeatable = [name for name, option in move.rule.options.items() if option.repeatable]
    with play.because(move_id):
        play.cover(path, max(wanted, amount))
        play.drain(path, max(wanted, amount))
        move.details["pick"] = move.choose(tuple(move.rule.options), wanted, least=0, repeatable=repeatable)
        _apply(move, move.picks)
        throw_dice(move)


def _apply(move: MoveInPlay, picks: Sequence[str]) -> None:
    effects = [effect for pick in picks for effect in (*_option(move, pick).costs, *_effects(move, pick))]
    if not move.targets and any(effect.to == "target" for effect in effects):
        move.play.hint(f"Nobody was named for it: tally amend {move.entry} on=WHO")
    if any(effect.to == "ally" for effect in effects):
        move.details.setdefault("ally", (move.who,))
    move.apply(effects)


def _check_double(move: MoveInPlay, picks: Sequence[str]) -> None:
    play, double, may = move.play, move.details.word("double"), situation(move).boosts("double")
    if may and picks:
        move.need("double", f"the effect to double, {listed(picks, 'or')}", "double=OPTION")
    if double:
        play.require(may, "double", f"{move.name} has no move that doubles an effect.", "Leave out double=.")
        play.require(double in picks, "double", f"{double} wasn't picked.", f"Double {listed(picks, 'or')}.")
        play.remark(f"Doubled: {double}")


def _effects(move: MoveInPlay, pick: str) -> Sequence[Effect]:
    effects = _option(move, pick).effects
    if pick == move.details.word("double"):
        return [structs.replace(effect, amount=effect.amount * 2) for effect in effects]
    return effects


def _option(move: MoveInPlay, name: str) -> Choice:
    return move.rule.options.get(name) or Choice()


def _offered(found: Iterable[Menu]) -> list[str]:
    return [option for menu in found for option in menu.options]


def _wasted(move: MoveInPlay) -> bool:
    return move.outcome == "miss" and rule_of(move).declared


def _barred(move: MoveInPlay, name: str) -> bool:
    """A thrown weapon has no ammo to spend."""
    return any(cost.path == "ammo" for cost in _option(move, name).costs) and gear.is_thrown(move)
