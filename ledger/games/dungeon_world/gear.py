"""Items: the armor they give, what they weigh, and the moves that change them."""

from collections.abc import Iterator

from ledger.errors import Refused
from ledger.games.dungeon_world.characters import Character
from ledger.games.dungeon_world.passives import Situation, rule_of, situation
from ledger.games.dungeon_world.schema import Gear
from ledger.rules.details import Details
from ledger.rules.move import MoveInPlay
from ledger.rules.play import Play
from ledger.rules.schema import Band, Effect
from ledger.rules.table import Table
from ledger.values import listed

_MELEE, _MISSILE = ("hand", "close", "reach"), ("near", "far")
_ENHANCEMENTS = 2  # where homebrew has replaced Signature Weapon
_AMMO_A_BUNDLE, _RATIONS_A_PACK, _COINS_A_WEIGHT = 3, 5, 100


def stock(play: Play, item: str, details: Details) -> None:
    """A known name brings its numbers, under any that were typed."""
    if gear := play.game.rules("gear", Gear).get(item.rpartition(".")[2]):
        for name in ("armor", "damage", "piercing", "weight", "uses", "tags"):
            details.setdefault(name, getattr(gear, name))


def tagged(table: Table, item: str, *tags: str) -> bool:
    return any(tag in table.words(f"{item}.tags") for tag in tags)


def armor(now: Situation) -> Iterator[tuple[str, int]]:
    """The best suit, every shield, and moves."""
    table = now.owner.table
    worn = [item for item in now.owner.items if table.number(f"{item}.armor")]
    shields = [item for item in worn if tagged(table, item, "shield")]
    suits = sorted((item for item in worn if item not in shields), key=lambda item: -table.number(f"{item}.armor"))
    yield from ((table.name(item), table.number(f"{item}.armor")) for item in (*suits[:1], *shields))
    yield from now.parts("armor")


def weight(table: Table, who: str) -> Iterator[tuple[str, int]]:
    pc = Character(table, who)
    parts = [(table.name(item), table.number(f"{item}.weight")) for item in pc.items]
    parts += [
        ("ammo", -(-pc.number("ammo") // _AMMO_A_BUNDLE)),
        ("rations", -(-pc.number("rations") // _RATIONS_A_PACK)),
        ("coins", pc.number("coins") // _COINS_A_WEIGHT),
    ]
    return (part for part in parts if part[1])


def load(table: Table, who: str) -> list[tuple[str, int]]:
    pc = Character(table, who)
    return [(pc.playbook.id or "base", pc.playbook.load), *pc.modifier("str"), *Situation(pc).parts("load")]


def overload(table: Table, who: str) -> int:
    return max(0, table.number(f"{who}.weight") - table.number(f"{who}.load"))


def clumsy(now: Situation) -> list[str]:
    """The items that cost -1 each. Armored excuses armor alone."""
    table, excused = now.owner.table, bool(now.boosts("no-clumsy"))
    return [
        item
        for item in now.owner.items
        if tagged(table, item, "clumsy") and not (excused and table.number(f"{item}.armor"))
    ]


def is_thrown(move: MoveInPlay) -> bool:
    """Whether a ranged move is made by letting go of the weapon."""
    play, item = move.play, move.details.word("with")
    if not item or "ranged" not in rule_of(move).implies:
        return False
    return tagged(play, item, "thrown") or (tagged(play, item, *_MELEE) and not tagged(play, item, *_MISSILE))


def aim(move: MoveInPlay) -> None:
    """Check that a ranged move has a weapon fit for it, and pay for its extra targets."""
    play, now, item = move.play, situation(move), move.details.word("with")
    if is_thrown(move) and not tagged(play, item, "thrown"):
        reason = f"{play.name(item)} is a melee weapon, and {move.name} lacks Strong Arm, True Aim."
        play.require(now.boosts("throw-anything"), "throw", reason, f"If it flies: tally mark {item}.tags thrown")
    if (extra := len(move.targets) - 1) > 0:
        reason = f"{move.rule.title} has one target, not {extra + 1}; only Blot Out the Sun adds more, to Volley."
        play.require(now.boosts("many-targets"), "targets", reason, "Name one with on=.")
        play.spend(f"{move.who}.ammo", extra, "blot-out-the-sun")


def enhance(move: MoveInPlay) -> None:
    """Signature Weapon and Improved Weapon."""
    play, item = move.play, _item(move)
    had, forging = play.words(f"{item}.enhancements"), move.rule.id == "signature-weapon"
    first = play.game.move("signature-weapon").bands.get("any", Band(picks=_ENHANCEMENTS)).picks
    most = first + Situation(Character(play, move.who), "signature-weapon").amount("picks")
    play.require(len(had) < (first if forging else most), "enhanced", f"{play.name(item)} already has {listed(had)}.")
    wanted = move.offer().picks
    left = [option for option in move.rule.options if option not in had]
    picks = move.choose(left, max(wanted, most - len(had)) if forging else wanted, least=wanted)
    play.include(f"{item}.enhancements", picks)
    move.take(picks)


def reforge(move: MoveInPlay) -> None:
    """Blacksmith: `with=` is the magic weapon that is given up."""
    play, magic = move.play, _item(move)
    signatures = [item for item in play.things("item", move.who) if play.words(f"{item}.enhancements")]
    if magic in signatures:
        play.hint(f"To move the numbers, name the weapon given up: tally amend {play.entry} with=ITEM")
        return
    if not signatures:
        raise Refused(
            f"{move.name} has no signature weapon to take {play.name(magic)}'s powers.",
            f"Name it by its enhancements: tally set {move.who}.ITEM.enhancements sharp,serrated",
        )
    for power in ("damage", "piercing"):
        play.fill(f"{signatures[0]}.{power}", play.number(f"{magic}.{power}"))
    shape = (*_MELEE, *_MISSILE, "thrown", "clumsy", "two-handed")
    play.include(f"{signatures[0]}.tags", (tag for tag in play.words(f"{magic}.tags") if tag not in shape))
    play.put(f"{magic}.carried", False)


def _item(move: MoveInPlay) -> str:
    if not (item := move.details.word("with")):
        raise Refused(f"{move.rule.title} acts on an item.", "Name it: with=ITEM")
    return item


def _change_item(move: MoveInPlay, effect: Effect) -> None:
    path = f"{_item(move)}.{effect.path}"
    if effect.word == "set":
        move.play.put(path, effect.amount)
    elif effect.amount > 0:
        move.play.fill(path, effect.amount)
    else:
        move.play.drain(path, -effect.amount)


def _require_safe(move: MoveInPlay, effect: Effect) -> None:
    play, item = move.play, _item(move)
    play.require(not tagged(play, item, "dangerous"), "dangerous", f"{play.name(item)} is dangerous to {move.name}.")


def _dent(move: MoveInPlay, effect: Effect) -> None:
    play = move.play
    worn = [item for item in Character(play, move.who).items if play.number(f"{item}.armor")]
    item = move.details.word("with") or (worn[0] if len(worn) == 1 else "")
    choices = listed((f"with={each.rpartition('.')[2]}" for each in worn), "or")
    reason = f"{move.rule.title} costs 1 armor from a suit or shield that {move.name} carries."
    if play.require(item in worn, "armor", reason, f"Add {choices}." if worn else f"{move.name} has none."):
        play.drain(f"{item}.armor", effect.amount)
        if not play.number(f"{item}.armor"):
            play.put(f"{item}.carried", False, "destroyed")


EFFECTS = {
    "item": _change_item,
    "tag": lambda move, effect: move.play.include(f"{_item(move)}.tags", (effect.word,)),
    "untag": lambda move, effect: move.play.exclude(f"{_item(move)}.tags", (effect.word,)),
    "safe": _require_safe,
    "dent": _dent,
}
