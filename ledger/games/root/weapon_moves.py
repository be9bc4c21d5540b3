"""The irregular weapon moves, in the order of their names."""

from collections.abc import Iterator

from ledger.errors import Refused
from ledger.events import Modifier
from ledger.games.root import connections, equipment, fights, harm, picks, weapons
from ledger.games.root.schema import Irregular
from ledger.games.root.words import refuse_stray
from ledger.rules.asks import Owed
from ledger.rules.move import MoveInPlay

_MOST_STAKED = 2  # wear, and as much exhaustion, on a Point-Blank Shot


def _battle_fury(move: MoveInPlay) -> None:
    if move.outcome != "miss":
        boxes = move.play.room(exhaustion := f"{move.who}.exhaustion")
        move.play.mark(exhaustion, boxes)
        fights.deal(move, {"injury": 2 * boxes})


def _disarm(move: MoveInPlay) -> None:
    if "hold-on" in picks.chosen(move, matters=True):
        fights.deal(move, {"exhaustion": 3 if move.outcome == "strong" else 2})
    picks.finish(move, move.picks)


def _grapple(move: MoveInPlay) -> None:
    """The roll starts it. Each `use` after that is a round in which both sides pick."""
    if move.outcome or not move.rule.code:  # homebrew may have replaced it while a round was owed
        picks.take_options(move)
        return
    if not fights.foes(move):
        raise Refused("A round of grappling needs the foe.", "Say who with on=WHO.")
    options, foe = tuple(move.rule.options), fights.foes(move)[0]
    try:
        own, theirs, *_ = move.choose(options, 2, repeatable=options)
    except Owed as owed:
        owed.text += f" ({move.name}'s, then {move.play.name(foe)}'s)"
        raise
    move.take([own])
    answer = move.passed_to(foe, {"on": (move.who,), "absorb": _own_armor(move)})
    answer.take([theirs])
    harm.refuse_leftovers(answer)


def _own_armor(move: MoveInPlay) -> tuple[str, ...]:
    """What is left of `absorb=`, with a bare number pinned to the roller before the foe acts."""
    worn = next(iter(equipment.armor(move.play, move.who)), "")
    return tuple(f"{piece}:{count}" for piece, count in move.details.boxes("absorb", worn).items())


def _improvise(move: MoveInPlay) -> None:
    if move.outcome == "miss":
        return
    move.need("name", "the new weapon's name, range and tags", "name=NAME range=RANGE tags=TAG")
    if move.outcome == "strong":
        refuse_stray(move, "flaws", "On 10+ the weapon has no flaw.")
    item = equipment.create(move, "weapon", {"boxes": 0, "range": ("close",)})
    if move.outcome == "weak" and not move.details.words("flaws"):
        move.play.hint(f"Name its flaw: tally gain {item}.flaws FLAW")


def _long_shot(move: MoveInPlay) -> None:
    inner = weapons.wrapped(move)
    if inner is None or inner.code:
        raise Refused("Long Shot wraps a far weapon move.", "Name one, as in via=target-someone")
    move.play.require(inner.far, "far", f"{inner.title} isn't a far move, so Long Shot can't wrap it.")
    move.apply(inner.costs)


def _lunge(move: MoveInPlay) -> None:
    if move.outcome == "miss":
        return
    depth, foe = move.details.number("amount", 1), fights.foes(move)[:1]
    reply = depth + (move.outcome == "weak")
    fights.deal(move, {"injury": depth}, foe, pierces=True)
    if foe and move.play.word(f"{foe[0]}.state") == "ok":
        harm.land(move, move.who, {"injury": reply})
    else:
        move.play.hint(f"If anyone strikes back: tally harm {move.who} {reply}")


def _pair_up(move: MoveInPlay) -> None:
    play, allies = move.play, move.details.words("ally")
    if len(allies) != 1 or move.who in allies:
        raise Refused("Paired Fighting takes one other player character.", "Say who with ally=WHO.")
    weapons.check_training(move, allies[0])
    weapons.check_tags(move, allies[0])
    extra = move.details.boxes("exhaustion", move.who)
    fair = sum(extra.values()) % 2 == 0 and all(pc in (move.who, *allies) for pc in extra)
    play.require(fair, "boxes:exhaustion", "The two of them pool extra exhaustion, 2 for each +1.")
    for pc, count in extra.items():
        play.pay(f"{pc}.exhaustion", count)


def _teamwork(move: MoveInPlay) -> Iterator[Modifier]:
    yield Modifier("connection", int(connections.are_tied(move.play, move.who, move.details.word("ally"))))
    yield Modifier("exhaustion", sum(move.details.boxes("exhaustion").values()) // 2)


def _parry(move: MoveInPlay) -> None:
    if "harass" in picks.chosen(move) and weapons.beside_shieldmate(move):
        move.take(["harass"])
    picks.finish(move, move.picks)


def _stake_point_blank(move: MoveInPlay) -> None:
    play, undecided = move.play, "with" not in move.details
    wear = move.details.boxes("wear") if undecided else harm.wear_boxes(move)
    if undecided and len(wear) == 1 and "" not in wear:
        move.details["with"] = next(iter(wear))
        weapons.arm(move)
    exhaustion = move.details.boxes("exhaustion", move.who)
    for kind, boxes, payer in (("wear", wear, weapons.in_hand(move)), ("exhaustion", exhaustion, move.who)):
        fair = sum(boxes.values()) <= _MOST_STAKED and all(holder == payer for holder in boxes if payer)
        reason = f"Point-Blank Shot takes 0 to {_MOST_STAKED} {kind}, from the shooter and the weapon used."
        play.require(fair, f"boxes:{kind}", reason)
        for holder, count in boxes.items():
            if holder:
                play.pay(f"{holder}.{kind}", count)
            else:
                move.details["staked"] = count
    move.details.pop("wear", None)
    move.details["amount"] = sum(wear.values()) + sum(exhaustion.values())


def _point_blank(move: MoveInPlay) -> None:
    if move.outcome != "miss":
        fights.deal(move, {"injury": move.details.number("amount")})


def _quick_shot(move: MoveInPlay) -> None:
    waived = picks.chosen(move, matters=True)
    if weapons.decides_result(move):
        weapons.wear(move, int("no-wear" not in waived))
        move.play.mark(f"{move.who}.exhaustion", int("no-exh" not in waived))
    picks.finish(move, waived)


IRREGULAR = {
    "battle-fury": Irregular(result=_battle_fury),
    "disarm": Irregular(step=_disarm),
    "grapple": Irregular(step=_grapple),
    "improvise": Irregular(step=_improvise),
    "long-shot": Irregular(prepare=_long_shot),
    "lunge": Irregular(result=_lunge),
    "paired": Irregular(prepare=_pair_up, modifiers=_teamwork),
    "parry": Irregular(step=_parry),
    "point-blank": Irregular(prepare=_stake_point_blank, result=_point_blank),
    "quick-shot": Irregular(step=_quick_shot),
}
