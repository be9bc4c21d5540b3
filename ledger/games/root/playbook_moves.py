"""Making a playbook move or using a tag: what any of them needs, their own effects, and the irregular ones."""

from collections.abc import Iterator

from ledger.engine import EffectKind, MoveInPlay, NumberCell, Play, Stages, bonuses, owner_of, things
from ledger.entries import Intent
from ledger.errors import Refused
from ledger.events import Change, Modifier, Picked
from ledger.forms import Hint, Input
from ledger.games.root import choices, claims, equipment, fights, lines, reputation, results, traits
from ledger.games.root.lines import Line
from ledger.games.root.schema import Tag, Trait
from ledger.games.root.sheets import Denizen, Equipment, Vagabond, roller
from ledger.games.root.words import ANYONES_ITEM, FACTION, NEW_ITEM, ROLE
from ledger.kit import hold, items
from ledger.model import Details, Effect, Number, Rulebook

_FAVORS = ("1", "2", "3")


def prepare(move: MoveInPlay, rule: Trait) -> None:
    claims.expect_held(move, rule)
    if isinstance(rule, Tag):
        _find_tagged(move, rule)
    elif rule.item and rule.does("wear") and "with" not in move.details:
        item = Equipment(move.play, f"{move.who}.{rule.item}")
        if not item.exists:
            hint = Hint("Name one with with=ITEM, or", "add", "item", item.path, boxes=4, load=0)
            raise Refused(f"{move.name} has no {rule.item}.", hint)
        move.details["with"] = item.path
    if rule.or_self:
        move.details.setdefault("on", (move.who,))
    if any(effect.to == "target" for effect in move.game.result(rule, "").effects):
        _expect_target(move)
    # Once tally has rolled, it is too late to ask.
    is_left_to_tally = move.is_rolled and not (move.faces or {"total", "outcome"} & move.details.keys())
    if is_left_to_tally and rule.does("prestige", "notoriety") and not rule.does("hold"):
        reputation.faction_of(move)


def _find_tagged(move: MoveInPlay, tag: Tag) -> None:
    tagged = [Equipment(move.play, item) for item in traits.items_with(move.play, move.who, tag.id)]
    named = [item for item in tagged if move.details.word("with") in ("", item.path)]
    if len(named) == 1:
        move.details["with"] = named[0].path
    elif tagged:
        reason = f"{move.name}'s {tag.title} is on {equipment.any_of(tagged)}."
        raise Refused(reason, "Say which with with=ITEM.", wants=[items.which(tagged)])


def _expect_target(move: MoveInPlay) -> None:
    if not move.targets:
        on = Input("on", [*move.play.things("pc"), *move.play.things("npc")])
        raise Refused(f"{move.rule.title} is for somebody.", "Say who with on=WHO.", wants=[on])


@Vagabond.hold.on_spend
def _spend_hold(pc: Vagabond, held: NumberCell, amount: int) -> None:
    move = hold.spend(pc, held, amount)
    if picked := move.details.words("pick"):
        pc.play.emit(Picked(pc.path, held.slot, picked))
    if not isinstance(rule := move.rule, Trait):
        for key in ("on", "kind", "with"):
            move.refuse_stray(key, f"Hold from {rule.title} changes no number, so it takes no {key}=.")
        return
    for passive in rule.passive:
        if passive.changes == "extra" and passive.pick in picked:
            raise Refused(f"{passive.pick} goes with the roll, and hold doesn't buy it.", Hint("See", "moves", rule.id))
    if item := move.details.word("with"):
        move.details.setdefault("on", (owner_of(item),))
    for thing in (*move.targets, *move.details.words("with")):
        pc.play.expect(thing)
    effects = [effect for pick in picked for effect in rule.effects_of(pick)]
    if any(effect.to == "target" or effect.versus or effect.do == "assist" for effect in effects):
        _expect_target(move)
    with pc.play.because(rule.id):
        move.picks = picked
        choices.take(move, picked)


def assists(game: Rulebook, intent: Intent) -> bool:
    """Whether it spends hold on somebody's roll."""
    if intent.verb != "spend" or (rule := traits.named(game, intent.what.removeprefix("hold."))) is None:
        return False
    picked = Details(intent.details).words("pick")
    return any(effect.do == "assist" for pick in picked for effect in rule.effects_of(pick))


def follow_through(play: Play, changes: list[Change]) -> None:
    """What comes of hold running out, or of an item being destroyed, however that happened."""
    for change in changes:
        who, _, rest = change.path.partition(".")
        if rest.startswith("hold.") and not change.after:
            rule = traits.named(play.game, rest.removeprefix("hold."))
            if rule and rule.while_held and play.kind(who):
                _end_bonuses(play, who, rule.id)
        elif change.after == "destroyed" and play.kind(who) == "pc":
            for boost in Line(play, who).active("destroyed"):
                if isinstance(source := boost.source, Trait) and rest == f"{source.item}.state":
                    with play.because(source.id):
                        MoveInPlay(play, who, source, {}).apply(boost.passive.effects)


def _end_bonuses(play: Play, who: str, source: str) -> None:
    bonuses.drop(play, who, lambda bonus: bonus.source == source)


def put_away_what_is_fleeting(play: Play) -> None:
    """At the end of a scene."""
    for pc in Vagabond.all(play):
        for rule in (traits.named(play.game, word) for word in pc.used_this_scene.value):
            if rule and rule.fleeting and play.kind(f"{pc.path}.{rule.item}") == "item":
                things.remove(play, f"{pc.path}.{rule.item}")


# Effects.


def _equip(move: MoveInPlay, effect: Effect) -> None:
    """The move's own item. One that they have already is kept, and made whole if it is destroyed or fleeting."""
    rule = move.rule
    if not isinstance(rule, Trait):
        return
    item = Equipment(move.play, f"{move.who}.{rule.item}")
    if not item.exists:
        things.add(move.play, "item", item.path, {"boxes": effect.amount, "load": 0, "armor": effect.word == "armor"})
    elif rule.fleeting or not item.is_whole:
        item.state.put("ok")
        item.wear.drain(None)
    if rule.fleeting:
        roller(move).used_this_scene.include(rule.id)


def _plunder(move: MoveInPlay, effect: Effect) -> None:
    move.details["with"] = equipment.create(move, "loot", {}).path


def _improve(move: MoveInPlay, effect: Effect) -> None:
    for item in Equipment.among(move.play, move.details.words("with")):
        quality = item.number_named(effect.path)
        quality.set(quality.value + effect.amount)


def _sell(move: MoveInPlay, effect: Effect) -> None:
    """A second sale of the same find pays the same again."""
    if "fetched" not in move.details:
        pc = roller(move)
        item = next((item for item in Equipment.owned_by(pc) if item.path == move.details.word("with")), None)
        if item is None:
            reason = f"{move.rule.title} sells an item of {move.name}'s."
            raise Refused(reason, "Name it with with=ITEM.", wants=[items.which(pc.gear)])
        move.details["fetched"] = item.value.value
        things.remove(move.play, item.path)
    roller(move).coin.mark(move.details.number("fetched"))


def _fell(move: MoveInPlay, effect: Effect) -> None:
    kind = move.details.word("kind", "exhaustion")
    for foe in Denizen.among(move.play, fights.foes(move)):
        track = foe.number_named(kind)
        track.fill(track.room)
        foe.state.put("out")


def _expose(move: MoveInPlay, effect: Effect) -> None:
    for pc in Vagabond.among(move.play, move.targets):
        bonuses.drop(move.play, pc.path, lambda bonus: (bonus.source, bonus.on) == (move.rule.id, move.who))
        bonuses.grant(move.play, pc.path, "ongoing", effect.amount, on=move.who)


def _assist(move: MoveInPlay, effect: Effect) -> None:
    if move.followed.rolled.who not in move.targets[:1]:
        raise Refused("An assist is for one character's roll.", "Name just them with on=WHO.")
    move.adjust([Modifier(f"{move.name}'s {move.rule.title}", effect.amount)])


def _fill(move: MoveInPlay, effect: Effect) -> None:
    track = roller(move).number_named(effect.path)
    track.fill(track.room)


def _pay(move: MoveInPlay, effect: Effect) -> None:
    """As in any game, unless a tag takes the exhaustion as wear."""
    for who in move.recipients(effect):
        instead = lines.boosts(move, "as-wear") if (who, effect.path) == (move.who, "exhaustion") else []
        if instead and (item := lines.of(move).item_of(instead[0].source)):
            lines.of(move).take_up(instead[0], "wear in place of exhaustion.")
            item.wear.mark(effect.amount, instead[0].source.id)
        else:
            Vagabond(move.play, who).number_named(effect.path).pay(effect.amount)


# Irregular moves.


def _swear(move: MoveInPlay) -> None:
    """A step. An oath is kept or broken with the faction that it was sworn to."""
    pc, picked = roller(move), results.chosen(move, matters=True)
    if "swear" in picked:
        reason = f"{pc.name} is already sworn to {move.play.name(pc.oath.value)}."
        move.play.require(not pc.oath, "oath", reason, Hint("End that first", "use", pc, "fealty", pick="keep"))
        pc.oath.put(reputation.faction_of(move))
    else:
        hint = Hint("To swear one", "use", pc, "fealty", Input("on", blank="FACTION"), pick="swear")
        if move.play.require(pc.oath, "oath", f"{pc.name} has sworn no oath.", hint):
            move.details["on"] = (pc.oath.value,)
        pc.oath.reset()
    results.finish(move, picked)


def _take_sides(move: MoveInPlay) -> None:
    pc = roller(move)
    if not {"just", "enemy", "role"} & move.details.keys():
        hint = "Give just=FACTION, enemy=FACTION and role=luminary, paladin or emissary."
        raise Refused(f"{move.rule.title} takes sides.", hint, wants=[Input("just"), Input("enemy"), Input("role")])
    move.refuse_stray("on", f"{move.rule.title} names its factions with just= and enemy=.")
    for side in (pc.just, pc.enemy, pc.role):
        old, new = side.value, move.details.word(side.name)
        if side.name in move.details and new != old:
            if move.play.kind(old) == "faction" and side.name != "role":
                pc.prestige[old].drain(None, "side dropped")
            side.put(new)
    if pc.just and pc.just.value == pc.enemy.value:
        raise Refused(f"{move.play.name(pc.just.value)} can't be both the just and the enemy.", "Name two factions.")


def _repair(move: MoveInPlay) -> None:
    pc, amount = roller(move), move.details.number("amount", 1)
    move.refuse_stray("on", "Repair names its item with with=WHO.ITEM.")
    worn = [
        item
        for each in Vagabond.present(move.play)
        for item in Equipment.owned_by(each)
        if item.wear or not item.is_whole
    ]
    named = Equipment.among(move.play, move.details.words("with")) or worn
    if len(named) != 1:
        which = Input("with", {item.path: item.name for item in worn}, "ITEM")
        reason = "Repair needs the item to mend." if worn else "Nothing needs mending."
        raise Refused(reason, "Name it with with=ITEM, or with=WHO.ITEM.", wants=[which] if worn else [])
    item = named[0]
    if not item.is_whole:
        item.state.put("ok")
        item.wear.drain(None)
        return
    move.play.require(item.wear, "unworn", f"{item.name} has no wear to mend.", Hint("If it has", "mark", item.wear, 1))
    if move.details.word("kind") == "coin":
        pc.coin.spend(amount)
    else:
        pc.depletion.pay(amount)
    item.wear.clear(amount)


def _call_on_an_ally(move: MoveInPlay) -> None:
    """No amount comes again until all three have."""
    pc = roller(move)
    left = [each for each in _FAVORS if each not in pc.favors]
    if "amount" not in move.details:
        raise Refused(f"{move.rule.title} adds 1, 2 or 3.", "Say which with amount=N.", wants=[Input("amount", left)])
    amount = str(move.details.number("amount"))
    reason = f"{pc.name} has used +{amount} since last using all three."
    move.play.require(amount in left, "once", reason, f"Left: {', '.join(left)}.")
    pc.favors.put(() if left == [amount] else (*pc.favors.value, amount))


def _owed_by_the_ally(move: MoveInPlay) -> Iterator[Modifier]:
    yield Modifier("old ally", move.details.number("amount"))


def _be_talked_of(move: MoveInPlay) -> None:
    if move.outcome != "strong":
        roller(move).notoriety[reputation.faction_of(move)].mark(move.details.number("amount"))


def _study(move: MoveInPlay) -> None:
    roller(move).studied.put(move.targets if move.outcome == "strong" else ())


EFFECTS = {
    "pay": EffectKind(_pay, ("to", "path", "amount")),
    "equip": EffectKind(_equip, ("amount", "word"), words=("armor",)),
    "plunder": EffectKind(_plunder, details=tuple(NEW_ITEM)),
    "improve": EffectKind(_improve, ("path", "amount"), details=("with",)),
    "sell": EffectKind(_sell, details=("with",)),
    "fell": EffectKind(_fell),
    "expose": EffectKind(_expose, ("amount",)),
    "assist": EffectKind(_assist, ("amount",)),
    "fill": EffectKind(_fill, ("path",)),
}
IRREGULAR = {
    "fealty": Stages(step=_swear),
    "call": Stages(result=_take_sides, details={"just": FACTION, "enemy": FACTION, "role": ROLE}),
    "repair": Stages(result=_repair, details={"amount": Number(1, 100), "with": ANYONES_ITEM}),
    "known-by-all": Stages(needs=_call_on_an_ally, modifiers=_owed_by_the_ally, result=_be_talked_of),
    "records": Stages(result=_study),
}
