"""Picking from a move's lists, as passives leave them, and spending hold on them."""

from collections.abc import Sequence

from msgspec import Struct, structs

from ledger.engine import MoveInPlay, NumberCell
from ledger.forms import Hint, Input
from ledger.games.dungeon_world import gear
from ledger.games.dungeon_world.schema import spell_named
from ledger.games.dungeon_world.sheets import Adventurer
from ledger.games.dungeon_world.situations import rule_of, situation
from ledger.kit import hold, picks
from ledger.model import Effect
from ledger.model.schema import Option
from ledger.values import counted, listed

_DAMAGING = ("damage", "fixed-damage")


class Menu(Struct, frozen=True):
    """One list of options, and how many may be picked from it."""

    options: tuple[str, ...]
    picks: int


def _on_offer(move: MoveInPlay) -> dict[str, Menu]:
    """Each list by its name. The band's own has none."""
    band = move.offer()
    menus = {"": Menu(tuple(name for name in band.options if not _is_barred(move, name)), band.picks)}
    menus |= {name: Menu(each.options, each.picks) for name, each in rule_of(move).lists.items()}
    for source, passive, amount, _ in situation(move).boosts("picks"):
        if passive.options and amount:
            menus[source.title] = Menu(passive.options, amount)
        elif (menu := menus.get(passive.among)) and menu.picks:
            menus[passive.among] = Menu(menu.options + passive.options, menu.picks + amount)
    return {name: menu for name, menu in menus.items() if menu.picks > 0}


def attempt_steps(move: MoveInPlay) -> None:
    """Whatever may be owed: the outcome's aside, then the move's own step or its options, and then the dice."""
    if aside := rule_of(move).asides.get(move.outcome):
        typed = move.details.words("pick")
        move.details["pick"] = tuple(pick for pick in typed if pick not in aside.options)
        move.passed_to(move.who, {"pick": tuple(pick for pick in typed if pick in aside.options)}).attempt("aside")
    if move.rolled_by_tally:
        _fit_to_result(move)
    move.attempt(move.rule.code or "options")
    if not move.rule.code and _is_story_only(move):
        _throw_dice(move)


def choose(move: MoveInPlay) -> tuple[str, ...]:
    rule, menus, whole = rule_of(move), _on_offer(move), as_one(move)
    if move.offer().every:
        picked = picks.from_band(move)
    else:
        picked = picks.choose(
            move,
            whole.options,
            whole.picks,
            least=0 if rule.optional or _is_wasted(move) else None,
            repeatable=picks.repeatable_in(rule),
            optional=_is_story_only(move),
            chooser=move.offer().chooser,
        )
    for name, menu in menus.items() if len(menus) > 1 else ():
        if len(taken := [pick for pick in picked if pick in menu.options]) > menu.picks:
            gives = f"{rule.title} gives {counted(menu.picks, 'pick')} of {name or listed(menu.options)}"
            move.play.objects("pick", "picks", f"{gives}, not {len(taken)}.", f"Leave out {listed(taken, 'or')}.")
    move.details["pick"] = picked
    return picked


def take(move: MoveInPlay) -> None:
    """The `options` step. A list that can change a number holds up the dice that depend on it."""
    picked = choose(move)
    if _is_wasted(move):
        return
    _check_double(move, picked)
    _apply(move, picked)
    if not _is_story_only(move):
        _throw_dice(move)


def take_aside(move: MoveInPlay) -> None:
    if aside := rule_of(move).asides.get(move.outcome):
        picks.choose(move, aside.options, aside.picks, optional=True, chooser=aside.chooser)


def take_late(move: MoveInPlay) -> None:
    """A pick that was never owed, such as `press`, may still come with the dice."""
    intent, late = move.play.intent, move.play.details.words("pick")
    if late and intent.verb == "pick" and intent.what in ("damage", "heal"):
        had = move.details.words("pick")[: -len(late)]
        _apply(move, choose(move)[len(had) :])
    # Only a pick that brings dice makes this another roll than the one on record.
    move.picks = tuple(pick for pick, _ in due(move, *_DAMAGING, "heal") if pick)


def due(move: MoveInPlay, *kinds: str) -> list[tuple[str, Effect]]:
    """Effects of these kinds from the band and the picks, each beside the pick that brought it."""
    effects = [] if "hold" in move.details else [("", effect) for effect in move.band_effects()]
    if not _is_wasted(move):
        effects += [(pick, effect) for pick in move.details.words("pick") for effect in _effects(move, pick)]
    return [(pick, effect) for pick, effect in effects if effect.do in kinds]


def may_deal_damage(move: MoveInPlay) -> bool:
    waiting = () if move.details.words("pick") or _is_wasted(move) else as_one(move).options
    effects = (effect for option in picks.named(move.rule, waiting) for effect in option.effects)
    return bool(due(move, *_DAMAGING)) or any(effect.do in _DAMAGING for effect in effects)


@Adventurer.hold.on_spend
def _spend_hold(pc: Adventurer, held: NumberCell, amount: int) -> None:
    with pc.play.because(held.slot):
        move = hold.spend(pc, held, amount)
        move.details["hold"] = True
        count, repeatable = len(move.details.words("pick")), tuple(picks.repeatable_in(move.rule))
        options = tuple(move.rule.options)
        if held.slot not in pc.game.moves:
            options = repeatable = spell_named(pc.game, held.slot).options
        move.details["pick"] = picks.choose(move, options, count, least=0, repeatable=repeatable)
        _apply(move, move.picks)
        _throw_dice(move)


def _throw_dice(move: MoveInPlay) -> None:
    if due(move, *_DAMAGING):
        move.attempt("damage")
    if due(move, "heal"):
        move.attempt("heal")


def _fit_to_result(move: MoveInPlay) -> None:
    """When tally rolls, picks are typed before the result is known. Refusing them would be a free reroll."""
    whole, typed = as_one(move), move.details.words("pick")
    kept = tuple(pick for pick in typed if pick in whole.options)[: whole.picks]
    if kept != typed and not move.offer().every:
        move.details["pick"] = kept
        move.play.hint(f"That result leaves out {listed(pick for pick in typed if pick not in kept)}.")


def _apply(move: MoveInPlay, picked: Sequence[str]) -> None:
    effects = [effect for pick in picked for effect in (*_option(move, pick).costs, *_effects(move, pick))]
    if not move.targets and any(effect.to == "target" for effect in effects):
        move.play.hint(Hint("Nobody was named for it", "amend", move.entry, Input("on", blank="WHO")))
    if any(effect.to == "ally" for effect in effects):
        move.details.setdefault("ally", (move.who,))
    move.apply(effects)


def _check_double(move: MoveInPlay, picked: Sequence[str]) -> None:
    play, double, may = move.play, move.details.word("double"), situation(move).boosts("double")
    if may and picked:
        move.need(f"the effect to double, {listed(picked, 'or')}", Input("double", picked, "OPTION"))
    if double:
        play.require(may, "double", f"{move.name} has no move that doubles an effect.", "Leave out double=.")
        play.require(double in picked, "double", f"{double} wasn't picked.", f"Double {listed(picked, 'or')}.")
        play.remark(f"Doubled: {double}")


def _effects(move: MoveInPlay, pick: str) -> Sequence[Effect]:
    effects = _option(move, pick).effects
    if pick == move.details.word("double"):
        return [structs.replace(effect, amount=effect.amount * 2) for effect in effects]
    return effects


def _option(move: MoveInPlay, name: str) -> Option:
    """The move's own, or one that comes with a passive."""
    if name in move.rule.options:
        return move.rule.options[name]
    lenders = (
        move.game.move(boost.source.id) for boost in situation(move).boosts("picks") if name in boost.passive.options
    )
    return next((lender.options[name] for lender in lenders if name in lender.options), Option())


def as_one(move: MoveInPlay) -> Menu:
    """Every option on offer, and all the picks."""
    menus = _on_offer(move).values()
    return Menu(tuple(option for menu in menus for option in menu.options), sum(menu.picks for menu in menus))


def _is_story_only(move: MoveInPlay) -> bool:
    """Whether there is a list, and nothing on it can change a number."""
    options = as_one(move).options
    return bool(options) and not any(_option(move, name).changes_a_number for name in options)


def _is_wasted(move: MoveInPlay) -> bool:
    return move.outcome == "miss" and rule_of(move).declared


def _is_barred(move: MoveInPlay, name: str) -> bool:
    """A thrown weapon has no ammo to spend."""
    return any(cost.path == "ammo" for cost in _option(move, name).costs) and gear.is_thrown(move)
