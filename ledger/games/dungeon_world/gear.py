"""Items: the armor they give, what they weigh, and the moves that change them."""

from math import ceil

from ledger.engine import EffectKind, MoveInPlay, Stages
from ledger.engine.declaring import Parts
from ledger.errors import Refused
from ledger.forms import Hint, Input
from ledger.games.dungeon_world.sheets import Adventurer, Possession, stat_parts
from ledger.games.dungeon_world.situations import DungeonSituation, item_of, maker_of, rule_of, situation
from ledger.kit import items, picks
from ledger.model import Effect
from ledger.model.schema import Band
from ledger.values import listed

_MELEE, _MISSILE = ("hand", "close", "reach"), ("near", "far")
_SIGNATURE_WEAPON = "signature-weapon"
_ENHANCEMENTS = 2  # where homebrew has replaced Signature Weapon
_AMMO_A_BUNDLE, _RATIONS_A_PACK, _COINS_A_WEIGHT = 3, 5, 100


def armor(pc: Adventurer, words: tuple[str, ...] = ()) -> list[tuple[str, int]]:
    """The best suit, every shield, and moves."""
    shields = [item for item in pc.carried if item.is_any("shield")]
    suits = sorted((item for item in pc.carried if item not in shields), key=lambda item: -item.armor.value)
    worn = items.amounts([*suits[:1], *shields], lambda item: item.armor)
    return worn + DungeonSituation(pc.table, pc.path, words=words).parts("armor")


Adventurer.armor.parts(armor)


@Adventurer.weight.parts
def _weight(pc: Adventurer) -> Parts:
    supplies = [
        ("ammo", ceil(pc.ammo.value / _AMMO_A_BUNDLE)),
        ("rations", ceil(pc.rations.value / _RATIONS_A_PACK)),
        ("coins", pc.coins.value // _COINS_A_WEIGHT),
    ]
    return items.amounts(pc.carried, lambda item: item.weight) + [part for part in supplies if part[1]]


@Adventurer.load.parts
def _load(pc: Adventurer) -> Parts:
    base = (pc.playbook.id or "base", pc.playbook.load)
    return [base, *stat_parts("str", pc), *DungeonSituation(pc.table, pc.path).parts("load")]


def wants(among: list[Possession], key: str = "with") -> list[Input]:
    """For a refusal that naming one of these items would mend."""
    return [items.which(among, key)] if among else []


def is_thrown(move: MoveInPlay) -> bool:
    """Whether a ranged move is made by letting go of the weapon."""
    if (item := item_of(move)) is None or "ranged" not in rule_of(move).implies:
        return False
    return item.is_any("thrown") or (item.is_any(*_MELEE) and not item.is_any(*_MISSILE))


def _aim(move: MoveInPlay) -> None:
    """Check that a ranged move has a weapon fit for it, and pay for its extra targets."""
    play, now, item = move.play, situation(move), item_of(move)
    if item and is_thrown(move) and not item.is_any("thrown"):
        reason = f"{item.name} is a melee weapon, and {move.name} lacks Strong Arm, True Aim."
        play.require(now.boosts("throw-anything"), "throw", reason, Hint("If it flies", "mark", item.tags, "thrown"))
    if (extra := len(move.targets) - 1) > 0:
        reason = f"{move.rule.title} has one target, not {extra + 1}; only Blot Out the Sun adds more, to Volley."
        play.require(now.boosts("many-targets"), "targets", reason, "Name one with on=.")
        now.pc.ammo.spend(extra, "blot-out-the-sun")


def _enhance(move: MoveInPlay) -> None:
    """Signature Weapon and Improved Weapon."""
    item, is_forging, wanted = _item(move), move.rule.id == _SIGNATURE_WEAPON, move.offer().picks
    had = item.enhancements.value
    first = move.game.move(_SIGNATURE_WEAPON).bands.get("any", Band(picks=_ENHANCEMENTS)).picks
    most = first + DungeonSituation(move.play, move.who, _SIGNATURE_WEAPON).amount("picks")
    move.play.require(len(had) < (first if is_forging else most), "enhanced", f"{item.name} already has {listed(had)}.")
    left = [option for option in move.rule.options if option not in had]
    picked = picks.choose(move, left, max(wanted, most - len(had)) if is_forging else wanted, least=wanted)
    item.enhancements.include(*picked)
    picks.take(move, picked)


def _reforge(move: MoveInPlay) -> None:
    """Blacksmith: `with=` is the magic weapon that is given up."""
    magic, signatures = _item(move), [item for item in Possession.owned_by(maker_of(move)) if item.enhancements]
    if magic in signatures:
        text = "To move the numbers, name the weapon given up"
        move.play.hint(Hint(text, "amend", move.play.entry, items.which(maker_of(move).carried)))
        return
    if not signatures:
        hint = Hint("Name it by its enhancements", "set", f"{move.who}.ITEM.enhancements", ("sharp", "serrated"))
        raise Refused(f"{move.name} has no signature weapon to take {magic.name}'s powers.", hint)
    signatures[0].damage.fill(magic.damage.value)
    signatures[0].piercing.fill(magic.piercing.value)
    shape = (*_MELEE, *_MISSILE, "thrown", "clumsy", "two-handed")
    signatures[0].tags.include(*(tag for tag in magic.tags.value if tag not in shape))
    magic.carried.put(False)


def _item(move: MoveInPlay) -> Possession:
    if item := item_of(move):
        return item
    raise Refused(f"{move.rule.title} acts on an item.", "Name it: with=ITEM", wants=wants(maker_of(move).carried))


def _change_item(move: MoveInPlay, effect: Effect) -> None:
    quality = _item(move).number_named(effect.path)
    (quality.put if effect.word == "set" else quality.shift)(effect.amount)


def _require_safe(move: MoveInPlay, effect: Effect) -> None:
    item = _item(move)
    move.play.require(not item.is_any("dangerous"), "dangerous", f"{item.name} is dangerous to {move.name}.")


def _dent(move: MoveInPlay, effect: Effect) -> None:
    worn = [item for item in maker_of(move).carried if item.armor]
    item = item_of(move) or (worn[0] if len(worn) == 1 else None)
    hint = f"Add {listed((f'with={each.handle}' for each in worn), 'or')}." if worn else f"{move.name} has none."
    reason = f"{move.rule.title} costs 1 armor from a suit or shield that {move.name} carries."
    if move.play.require(item in worn, "armor", reason, hint, wants=wants(worn)) and item:
        item.armor.drain(effect.amount)
        if not item.armor:
            item.carried.put(False, "destroyed")


RANGED = Stages(needs=_aim)
IRREGULAR = {"enhance": Stages(step=_enhance), "reforge": Stages(step=_reforge)}
EFFECTS = {
    "item": EffectKind(_change_item, ("path", "amount", "word"), words=("set",)),
    "tag": EffectKind(lambda move, effect: _item(move).tags.include(effect.word), ("word",)),
    "untag": EffectKind(lambda move, effect: _item(move).tags.exclude(effect.word), ("word",)),
    "safe": EffectKind(_require_safe),
    "dent": EffectKind(_dent, ("amount",)),
}
