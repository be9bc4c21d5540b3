"""What playbook moves and tags do to a move's picks: more, fewer or all of them, and extras beside them."""

from collections.abc import Collection, Iterable

from ledger.engine import MoveInPlay, Owed, picks_of
from ledger.events import Picked
from ledger.games.root import lines, traits
from ledger.games.root.schema import RootMove, Trait
from ledger.kit import picks
from ledger.model import Scope

EXTRAS = "extras"  # the step, and the detail that holds those picked


def chosen(move: MoveInPlay, matters: bool, repeatable: Collection[str]) -> tuple[str, ...]:
    band = move.offer()
    if isinstance(move.rule, Trait):
        matters = matters or any(each.changes == "option" and each.pick in band.options for each in move.rule.passive)
    line = lines.of(move) if lines.could_change(move) else None
    if not (line and (boosts := [*line.boosts("picks"), *line.boosts("bar"), *line.boosts("every")])):
        return picks.from_band(move, matters=matters, repeatable=repeatable)
    barred = [boost.passive.word for boost in boosts if boost.passive.changes == "bar"]
    offered = band.options if band.picks else move.game.result(move.rule, "weak").offer.options
    options = [option for option in offered if option not in barred]
    matters = matters or any(option.changes_a_number for option in picks.named(move.rule, options))
    if any(boost.passive.changes == "every" for boost in boosts):
        move.picks = (*options, *picks.choose(move, options, text="every option applies; pick 1 to double"))
    else:
        count = max(0, band.picks + sum(boost.amount for boost in boosts))
        picks.choose(move, options, count, repeatable=repeatable, optional=not matters, chooser=band.chooser)
    for boost in boosts:
        line.take_up(boost, f"{boost.amount:+} to the picks." if boost.amount else "")
    return move.picks


def take(move: MoveInPlay, picked: Iterable[str]) -> None:
    """The options' own effects, and then those that depend on the outcome or on `kind=`."""
    for pick in picked:
        picks.take(move, [pick])
        line = lines.of(move)
        for boost in (boost for boost in line.boosts("option") if boost.passive.pick == pick):
            line.set_off(move, boost)


def extras_for(scope: Scope) -> list[str]:
    """Those that the subject's other traits may add to this move."""
    game, move = scope.table.game, scope.move
    if not (isinstance(move, RootMove) and scope.who):
        return []
    own = (passive for rule in traits.held(scope.table, scope.who) for passive in rule.passive)
    return [each.pick for each in own if each.changes == "extra" and each.by and traits.could_name(game, each, move)]


def set_extras_aside(move: MoveInPlay) -> None:
    """They are outside the count of picks."""
    if typed := move.details.words("pick"):
        line = lines.of(move)
        fitting = (boost for boost in line.candidates("extra") if line.suits(boost.source, boost.passive))
        names = {boost.passive.pick for boost in fitting if line.applies(boost)}
        if extras := tuple(pick for pick in typed if pick in names):
            move.details[EXTRAS] = extras
            move.details["pick"] = tuple(pick for pick in typed if pick not in names)


def offer_extras(move: MoveInPlay) -> None:
    """They are never owed. One that only changes the blow can't be taken after it has landed."""
    typed, on_offer = move.details.words(EXTRAS), lines.active(move, "extra")
    if typed or (on_offer and any(boost.passive.effects for boost in on_offer)):
        kept = {key: value for key, value in move.details.items() if key not in ("pick", EXTRAS)}
        move.passed_to(move.who, {**kept, "pick": typed} if typed else kept).attempt(EXTRAS)


def take_extras(move: MoveInPlay) -> None:
    """A step."""
    line = lines.of(move)
    on_offer = {boost.passive.pick: boost for boost in line.active("extra")}
    if not (typed := move.details.words("pick")):
        later = [name for name, boost in on_offer.items() if boost.passive.effects]
        raise Owed("pick", "an extra", picks_of(later), optional=True)
    for name in dict.fromkeys(typed):
        if name in on_offer:
            move.play.emit(Picked(move.who, move.rule.id, (name,)))
            line.take_up(on_offer[name])
            line.apply(on_offer[name].source, on_offer[name].passive.effects)
        elif not move.rolled_by_tally:
            move.play.objects("pick", "option", f"This {move.rule.title} doesn't offer {name}.", "Leave out the pick.")
