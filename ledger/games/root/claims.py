"""Claiming a playbook move or a tag with `has=`: whether it may be, what it costs, and what it does to the dice."""

from collections.abc import Iterator, Mapping

from msgspec import structs

from ledger.engine import MoveInPlay, Play, bonuses
from ledger.engine.bonuses import Bonus
from ledger.engine.move import Step
from ledger.errors import Refused
from ledger.forms import Hint, Input
from ledger.games.root import lines, traits
from ledger.games.root.lines import Boost, Line
from ledger.games.root.schema import BLOW_CHANGES, MARK_CHANGES, SHEET_CHANGES, RootPassive, Tag, Trait, rule_of
from ledger.games.root.sheets import Equipment, HouseRules, Vagabond
from ledger.kit import items
from ledger.kit.game import Game
from ledger.model import Details, Move, Reading, Rulebook
from ledger.model.readings import TWO_D6
from ledger.names import matches
from ledger.spelling import text_of
from ledger.values import Value, listed

# A lift is a way of reading the dice, so that odds, help and corrections all see it.
LIFTED = Reading("2d6 lifted", TWO_D6.outcomes, lambda total, faces, target: "strong" if total >= 10 else "weak")
FULLY_LIFTED = Reading(
    "2d6 fully lifted", TWO_D6.outcomes, lambda total, faces, target: "strong" if total >= 7 else "weak"
)
_RESULTS = {"weak": "7-9", "strong": "10+"}


def begin(move: MoveInPlay) -> None:
    """Note the switch, refuse a claim that isn't theirs, and settle `with=` where a tag does."""
    if HouseRules(move.play).playbook_moves:
        move.details[lines.SWITCHED_ON] = True
    for _, rule in _own_claims(move):
        _expect_held(move.play, traits.claimants(move.play, move.who, move.rule), rule)
        _settle_item(move, rule)
    for flaw in move.details.words("waive"):
        if waived := traits.named(move.game, flaw):
            _settle_item(move, waived)


def check_fit(move: MoveInPlay) -> None:
    """Once the weapon is known, if it is going to be."""
    _settle_weapon(move)
    for word, rule in _own_claims(move):
        _expect_to_fit(lines.of(move), word, rule)
    if (swaps := lines.active(move, "stat")) and len(titles := dict.fromkeys(boost.title for boost in swaps)) > 1:
        raise Refused(f"{listed(titles)} each change the stat.", "Claim one of them.")


def check_mark(play: Play) -> None:
    """For `mark … has=`."""
    side = play.intent.what.rpartition(".")[2]
    for word in play.details.words("has"):
        rule = traits.named(play.game, word)
        fits = rule and any(side in MARK_CHANGES.get(passive.changes, ()) for passive in _claimed(rule, word))
        if not (rule and fits and play.intent.verb in ("mark", "gain")):
            raise Refused(f"has={word} does nothing for this {play.intent.verb}.", Hint("See", "moves", word))
        for who in play.intent.who:
            _expect_held(play, [who], rule, whole=False)
            if word != rule.id and Vagabond(play, who).role.value != word:
                raise Refused(f"{play.name(who)} is no {word}.", Hint("If they are", "set", f"{who}.role", word))


def pay(move: MoveInPlay) -> None:
    """What is paid before the dice, and stays paid on a miss."""
    if not (lines.could_change(move) or "waive" in move.details):
        return
    line = lines.of(move)
    for flaw in move.details.words("waive"):
        _waive(line, move, flaw)
    for boost in line.candidates():
        if boost.passive.costs and line.suits(boost.source, boost.passive) and line.applies(boost):
            line.use_up(boost)
            line.apply(boost.source, boost.passive.costs)
    # These come up whatever the dice.
    for boost in line.active("roll", "help"):
        if boost.passive.price or boost.passive.once:
            line.take_up(boost)
    for boost in line.boosts("cost"):
        line.take_up(boost)
        line.apply(boost.source, boost.passive.effects)


def swap_stat(move: MoveInPlay) -> None:
    """A stat that was typed wins."""
    for boost in lines.boosts(move, "stat")[:1] if "stat" not in move.details else ():
        move.details["stat"] = boost.passive.word
        lines.of(move).take_up(boost, f"with {boost.passive.word.title()}.")


def reading(move: MoveInPlay) -> Reading:
    lift = _best_lift(move)
    return TWO_D6 if lift is None else FULLY_LIFTED if lift.passive.word == "full" else LIFTED


def pay_for_lift(move: MoveInPlay) -> None:
    if (rolled := move.rolled) is None or (lift := _best_lift(move)) is None:
        return
    if rolled.is_called:
        natural, lowest = rolled.outcome, {"miss": 0, "weak": 7, "strong": 10}[rolled.outcome]
        move.outcome = reading(move).outcome(lowest, (), None)
        move.rolled = move.play.events[move.play.events.index(rolled)] = structs.replace(rolled, outcome=move.outcome)
    else:
        natural = TWO_D6.outcome(rolled.total, (), None)
    if move.outcome != natural and move.outcome in _RESULTS:
        lines.of(move).take_up(lift, f"it counts as a {_RESULTS[move.outcome]}.")


def use(move: MoveInPlay) -> None:
    """A rolled move that a claim makes without dice comes out strong."""
    line, rule = lines.of(move), rule_of(move)
    if sure := line.boosts("no-dice"):
        move.use("strong")
        line.take_up(sure[0], "no dice are needed.")
    elif "use" in rule.verbs:
        move.use(rule.unrolled)
    else:
        again = Hint("Type", "roll", move.who, rule.id, **move.play.intent.details)
        raise Refused(f"{rule.title} is rolled: nothing claimed here does away with the dice.", again)


def can_skip_dice(game: Rulebook, rule: Move, details: Mapping[str, Value]) -> bool:
    words = text_of(details.get("has")).split(",") if details.get("has") else ()
    named = (traits.named(game, each) for word in words for each in matches(word, game.moves))
    sure = (passive for trait in named if trait for passive in trait.passive if passive.changes == "no-dice")
    return any(traits.could_name(game, passive, rule) for passive in sure)


def is_by_claim(game: Rulebook, bonus: Bonus) -> bool:
    """Whether a trait gave it for rolls of its own choosing."""
    return bonus.move == bonus.source and traits.named(game, bonus.source) is not None


def bonuses_that_fit(move: MoveInPlay) -> dict[str, bool]:
    """The traits whose held bonuses could count for this roll, each with whether it has to be claimed."""
    found = {}
    for bonus in bonuses.held(move.play, move.who) if move.is_rolled else ():
        if is_by_claim(move.game, bonus) and (rule := traits.named(move.game, bonus.source)):
            terms = [passive for passive in rule.passive if passive.changes == "bonus"]
            for passive in terms or [RootPassive(changes="bonus", by="claim")]:
                if _names(lines.of(move), passive):
                    found[rule.id] = passive.by == "claim"
    return found


def still_claiming(step: Step) -> Step:
    """A step that is answered later marks its boxes under the claims of the line that began it."""

    def run(move: MoveInPlay) -> object:
        play, typed = move.play, move.play.details
        if "has" in move.details and "has" not in typed:
            play.details = Details({**typed, "has": move.details["has"]})
        try:
            return step(move)
        finally:
            play.details = typed

    return run


def _own_claims(move: MoveInPlay) -> list[tuple[str, Trait]]:
    """Each word with its trait, less those that call on a bonus, whose holder needn't have the move."""
    if "has" not in move.details:
        return []
    words = [word for word in lines.claims_of(move, move.who) if word not in bonuses_that_fit(move)]
    return [(word, rule) for word in words if (rule := traits.named(move.game, word))]


def _best_lift(move: MoveInPlay) -> Boost | None:
    lifts = lines.boosts(move, "lift")
    return max(lifts, key=lambda boost: boost.passive.word == "full") if lifts else None


def _names(line: Line, passive: RootPassive) -> bool:
    names = line.names
    return (not passive.moves or not names.isdisjoint(passive.moves)) and names.isdisjoint(passive.unless)


def _claimed(rule: Trait, word: str) -> Iterator[RootPassive]:
    return (each for each in rule.passive if each.by and (each.role or rule.id) == word and each.changes != "bonus")


def expect_held(move: MoveInPlay, rule: Trait) -> None:
    _expect_held(move.play, [move.who], rule)


def _expect_held(play: Play, members: list[str], rule: Trait, whole: bool = True) -> None:
    if any(traits.has(play, member, rule, whole) for member in members):
        return
    pc = Vagabond(play, members[0])
    if isinstance(rule, Tag):
        reason = f"{pc.name} has no whole item that is tagged {rule.id}."
        play.require(False, f"tag:{pc.path}", reason, Hint("See", "sheet", pc))
    else:
        reason = f"{pc.name} doesn't have the move {rule.title}."
        play.require(False, f"move:{pc.path}", reason, Hint("If the sheet is behind", "gain", pc.moves, rule.id))


def _settle_item(move: MoveInPlay, rule: Trait) -> None:
    """A tag on just one weapon says which was used. Between two other items, `with=` has to."""
    if not isinstance(rule, Tag) or "with" in move.details:
        return
    owner = lines.of(move).owner_of(rule)
    tagged = [Equipment(move.play, item) for item in traits.items_with(move.play, owner, rule.id)]
    if rule_of(move).weapon:
        tagged = [item for item in tagged if item.range or rule.on_weapon]
        if len(tagged) == 1:
            move.details["with"] = tagged[0].path
    if len(tagged) > 1 and "with" in Game.of(move.play).takes(
        move.play.intent.verb, move.play.game.moves.get(move.play.intent.what)
    ):
        raise _which(f"More than one item is tagged {rule.id}.", tagged)


def _settle_weapon(move: MoveInPlay) -> None:
    """The weapon can't be left owing if the dice, a cost or the harm would depend on it."""
    rule = rule_of(move)
    if not rule.weapon or "with" in move.details or len((pc := Vagabond(move.play, move.who)).weapons) < 2:
        return
    line = lines.of(move)
    for boost in (boost for boost in line.candidates() if boost.passive.by and _names(line, boost.passive)):
        source, passive = boost.source, boost.passive
        if isinstance(source, Tag):
            depends = source.on_weapon and rule.uses_weapon
        else:
            depends = "improvised" in passive.only or any(cost.do == "wear" for cost in passive.costs)
        if depends and line.applies(boost):
            raise _which(f"{source.title} depends on the weapon.", pc.weapons)


def _which(reason: str, among: list[Equipment]) -> Refused:
    hint = f"Say which: {listed((f'with={item.handle}' for item in among), 'or')}."
    return Refused(reason, hint, wants=[items.which(among)])


def _expect_to_fit(line: Line, word: str, rule: Trait) -> None:
    is_harm = line.table.game.move(line.move).id == "inflict-harm"
    own = [each for each in _claimed(rule, word) if each.changes not in SHEET_CHANGES]
    own = [each for each in own if not is_harm or each.changes in BLOW_CHANGES]
    if any(line.suits(rule, passive) for passive in own):
        return
    title, see = line.table.game.move(line.move).title, Hint("See", "moves", rule.id)
    named = [passive for passive in own if _names(line, passive)]
    if line.is_rolled and named and all(passive.changes == "no-dice" for passive in named):
        given = {key: value for key, value in line.details.items() if key in ("feat", "on", "has") and value}
        raise Refused(f"With {rule.title}, {title} takes no dice.", Hint("Type", "use", line.who, line.move, **given))
    if named and isinstance(rule, Tag) and rule.on_weapon:
        raise Refused(f"{rule.title} counts only on the weapon that is used.", "Name it with with=ITEM.")
    if named:
        raise Refused(f"{rule.title} doesn't apply just now. {rule.text}", see)
    feats = [word for passive in own for word in passive.moves if word in line.table.game.catalogue["feat"]]
    wants = [Input("feat", feats)] if feats and line.move == "attempt-a-roguish-feat" else []
    what = "harm" if is_harm else f"this {title}" if wants or line.details.word("pace") else title
    raise Refused(f"{rule.title} can't be claimed on {what}. {rule.text}", see, wants=wants)


def _waive(line: Line, move: MoveInPlay, flaw: str) -> None:
    rule = traits.named(move.game, flaw)
    if not (isinstance(rule, Tag) and rule.waiver):
        raise Refused(f"{flaw} can't be waived.", Hint("See", "moves", flaw))
    expect_held(move, rule)
    if not any(line.suits(rule, passive) for passive in rule.passive):
        raise Refused(f"{rule.title} has no bearing on this {move.rule.title}.", "Leave out waive=.")
    move.play.remark(f"{rule.title}: waived.")
    line.apply(rule, rule.waiver)
