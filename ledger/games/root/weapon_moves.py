"""The irregular weapon moves, in the order of their names."""

from collections.abc import Iterator

from ledger.engine import MoveInPlay, Owed, Sheet, Stages
from ledger.errors import Refused
from ledger.events import Modifier
from ledger.forms import Hint, Input
from ledger.games.root import connections, equipment, fights, harm, lines, results, travel, weapons
from ledger.games.root.sheets import Vagabond, roller
from ledger.kit import picks
from ledger.values import Value

_MOST_STAKED = 2  # wear, and as much exhaustion, on a Point-Blank Shot


def _battle_fury(move: MoveInPlay) -> None:
    if move.outcome != "miss":
        boxes = roller(move).exhaustion.room
        roller(move).exhaustion.mark(boxes)
        fights.deal(move, {"injury": 2 * boxes})


def _disarm(move: MoveInPlay) -> None:
    if "hold-on" in results.chosen(move, matters=True):
        fights.deal(move, {"exhaustion": 3 if move.outcome == "strong" else 2})
    results.finish(move, move.picks)


def _grapple(move: MoveInPlay) -> None:
    """The roll starts it. Each `use` after that is a round in which both sides pick."""
    if move.outcome or not move.rule.code:  # homebrew may have replaced it while a round was owed
        results.take_options(move)
        return
    if not fights.foes(move):
        on = Input("on", [*move.play.things("npc"), *roller(move).others])
        raise Refused("A round of grappling needs the foe.", "Say who with on=WHO.", wants=[on])
    options, foe = tuple(move.rule.options), fights.foes(move)[0]
    try:
        own, theirs, *_ = picks.choose(move, options, 2, repeatable=options)
    except Owed as owed:
        owed.text += f" ({move.name}'s, then {move.play.name(foe)}'s)"
        raise
    picks.take(move, [own])
    # A bare number in what is left of `absorb=` is pinned to the roller's armor before the foe acts.
    worn = next((piece.path for piece in roller(move).armor), "")
    absorb = tuple(f"{piece}:{count}" for piece, count in move.details.boxes("absorb", worn).items())
    line = lines.of(move)
    terms: dict[str, Value] = {"has": line.claims, lines.SWITCHED_ON: line.is_switched_on}
    answer = move.passed_to(foe, {"on": (move.who,), "absorb": absorb, **terms})
    if slips := line.boosts("slip"):
        line.take_up(slips[0], f"the foe's {theirs} does nothing.")
    else:
        picks.take(answer, [theirs])
    harm.refuse_leftovers(answer)


def _improvise(move: MoveInPlay) -> None:
    if move.outcome == "miss":
        return
    move.need("the new weapon's name, range and tags", Input("name"), Input("range"), Input("tags", blank="TAG"))
    if move.outcome == "strong":
        move.refuse_stray("flaws", "On 10+ the weapon has no flaw.")
    weapon = equipment.create(move, "weapon", {"boxes": 0, "range": ("close",)})
    if move.outcome == "weak" and not move.details.words("flaws"):
        move.play.hint(Hint("Name its flaw", "gain", weapon.flaws, Input("amount", blank="FLAW", bare=True)))


def _long_shot(move: MoveInPlay) -> None:
    inner = weapons.wrapped(move)
    if inner is None or inner.code:
        raise Refused("Long Shot wraps a far weapon move.", "Name one, as in via=target-someone")
    move.play.require(inner.far, "far", f"{inner.title} isn't a far move, so Long Shot can't wrap it.")
    move.apply(inner.costs)


def _unwrap(move: MoveInPlay) -> None:
    """A Long Shot has the results of the move that it wraps."""
    move.rule = weapons.wrapped(move) or move.rule


def _lunge(move: MoveInPlay) -> None:
    if move.outcome == "miss":
        return
    depth, foe = move.details.number("amount", 1), fights.foes(move)[:1]
    reply = depth + 1 if move.outcome == "weak" else depth
    fights.deal(move, {"injury": depth}, foe, pierces=True)
    if foe and Sheet(move.play, foe[0]).word_named("state").value == "ok":
        harm.land(move, move.who, {"injury": reply})
    else:
        move.play.hint(Hint("If anyone strikes back", "harm", move.who, reply))


def _pair_up(move: MoveInPlay) -> None:
    allies = move.details.words("ally")
    if len(allies) != 1 or move.who in allies:
        ally = Input("ally", roller(move).others)
        raise Refused("Paired Fighting takes one other player character.", "Say who with ally=WHO.", wants=[ally])
    weapons.check_training(move, Vagabond(move.play, allies[0]))
    weapons.check_tags(move, Vagabond(move.play, allies[0]))
    extra = move.details.boxes("exhaustion", move.who)
    fair = sum(extra.values()) % 2 == 0 and all(pc in (move.who, *allies) for pc in extra)
    move.play.require(fair, "boxes:exhaustion", "The two of them pool extra exhaustion, 2 for each +1.")
    travel.pay(move, exhaustion=extra)


def _teamwork(move: MoveInPlay) -> Iterator[Modifier]:
    if connections.between(roller(move), move.details.word("ally")):
        yield Modifier("connection", 1)
    yield Modifier("exhaustion", sum(move.details.boxes("exhaustion").values()) // 2)


def _parry(move: MoveInPlay) -> None:
    if "harass" in results.chosen(move) and weapons.beside_shieldmate(move):
        picks.take(move, ["harass"])
    results.finish(move, move.picks)


def _stake_point_blank(move: MoveInPlay) -> None:
    undecided = "with" not in move.details
    wear = move.details.boxes("wear") if undecided else harm.wear_boxes(move)
    if undecided and len(wear) == 1 and "" not in wear:
        move.details["with"] = next(iter(wear))
        weapons.arm(move)
    exhaustion = move.details.boxes("exhaustion", move.who)
    for kind, boxes, payer in (("wear", wear, weapons.in_hand(move)), ("exhaustion", exhaustion, roller(move))):
        fair = sum(boxes.values()) <= _MOST_STAKED and (payer is None or set(boxes) <= {payer.path})
        reason = f"Point-Blank Shot takes 0 to {_MOST_STAKED} {kind}, from the shooter and the weapon used."
        move.play.require(fair, f"boxes:{kind}", reason)
        travel.pay(move, **{kind: {holder: count for holder, count in boxes.items() if holder}})
    if "" in wear:
        move.details["staked"] = wear[""]
    move.details.pop("wear", None)
    move.details["amount"] = sum(wear.values()) + sum(exhaustion.values())


def _point_blank(move: MoveInPlay) -> None:
    if move.outcome != "miss":
        fights.deal(move, {"injury": move.details.number("amount")})


def _quick_shot(move: MoveInPlay) -> None:
    waived = results.chosen(move, matters=True)
    if weapons.decides_result(move):
        weapons.wear(move, 0 if "no-wear" in waived else 1)
        roller(move).exhaustion.mark(0 if "no-exh" in waived else 1)
    results.finish(move, waived)


IRREGULAR = {
    "battle-fury": Stages(result=_battle_fury),
    "disarm": Stages(step=_disarm),
    "grapple": Stages(step=_grapple),
    "improvise": Stages(step=_improvise),
    "long-shot": Stages(needs=_long_shot, fallen=_unwrap),
    "lunge": Stages(result=_lunge),
    "paired": Stages(needs=_pair_up, modifiers=_teamwork),
    "parry": Stages(step=_parry),
    "point-blank": Stages(needs=_stake_point_blank, result=_point_blank),
    "quick-shot": Stages(step=_quick_shot),
}
