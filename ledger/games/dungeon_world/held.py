"""What a character holds for later, and when it ends: forward and ongoing, damage and armor forward, and hold."""

from collections.abc import Callable
from functools import partial
from itertools import product

from ledger.engine import EffectKind, ListCell, MoveInPlay, Play, bonuses, things
from ledger.engine.bonuses import Bonus
from ledger.forms import Hint, Input
from ledger.games.dungeon_world.aid import AID
from ledger.games.dungeon_world.schema import DungeonMove, spell_named
from ledger.games.dungeon_world.sheets import Adventurer, Mortal
from ledger.games.dungeon_world.situations import maker_of, rule_of, situation
from ledger.kit import forward, hold
from ledger.model import Effect, Table, notation
from ledger.values import is_number

DAMAGE_FORWARD, DAMAGE_ONGOING = "damage-forward", "damage-ongoing"


def giver(table: Table, bonus: Bonus) -> str:
    """The title of the move or the spell that gave it, if one did."""
    if bonus.source in table.game.moves:
        return table.game.moves[bonus.source].title
    return spell_named(table.game, bonus.source).title if _is_from_a_spell(table, bonus) else ""


def _is_from_a_spell(table: Table, bonus: Bonus) -> bool:
    """`harm` and `heal` are commands as well as spells, and as either they give no bonus."""
    is_no_spell = bonus.source in ("", "harm", "heal") or bonus.source in table.game.moves
    return not is_no_spell and bonus.source in table.game.catalogue["spell"]


def drop(pc: Adventurer, ends: Callable[[Bonus], object]) -> None:
    bonuses.drop(pc.play, pc.path, ends)
    list_damage_forward(pc)


def list_damage_forward(pc: Adventurer) -> None:
    """The sheet's list follows the bonuses behind it."""
    pc.damage_forward.put(bonus.size for bonus in bonuses.held(pc.table, pc.path, DAMAGE_FORWARD))


@Adventurer.damage_forward.on_set
def _set_damage_forward(pc: Adventurer, cell: ListCell, sizes: tuple[str, ...]) -> None:
    """Dice that stay in the list keep their conditions."""
    play, new, kept = pc.play, list(sizes), []
    for bonus in bonuses.held(play, pc.path, DAMAGE_FORWARD):
        if bonus.size in new:
            new.remove(bonus.size)
            kept.append(bonus)
    bonuses.drop(play, pc.path, lambda bonus: bonus.kind == DAMAGE_FORWARD and bonus not in kept)
    for size in new:
        amount, dice = (int(size), "") if is_number(size) else (0, size)
        bonuses.grant(play, pc.path, DAMAGE_FORWARD, amount, on=play.details.word("on"), dice=dice)
    list_damage_forward(pc)


Adventurer.damage_forward.on_clear(lambda pc, cell, amount: cell.set(()))


def expire(move: MoveInPlay) -> None:
    """End what lasted until this move."""
    for source in dict.fromkeys(bonus.source for bonus in bonuses.held(move.play, move.who)):
        rule = move.game.move_as(source, DungeonMove)
        if rule.until == move.rule.id or (rule.until and rule.until == rule_of(move).counts_as):
            with move.play.because(source):
                drop(maker_of(move), lambda bonus: bonus.source == move.play.cause)
                move.apply(rule.then)


def end_scene(play: Play) -> None:
    """A bonus waits for its roll, however long that takes, unless it is aid, or was for this battle or a beaten foe."""

    def ends(bonus: Bonus) -> bool:
        is_for_the_scene = play.game.move_as(bonus.source, DungeonMove).until == "scene"
        is_beaten = bool(bonus.on) and Mortal(play, bonus.on).is_beaten
        # A soul is trapped as its body falls.
        is_trapped = is_beaten and play.kind(bonus.on) and _is_from_a_spell(play, bonus)
        return is_for_the_scene or bonus.kind == AID or (is_beaten and not is_trapped)

    things.lapse(play, "scene", lasts=partial(_is_lasting_hold, play))
    for pc in Adventurer.all(play):
        drop(pc, ends)


def stand_down(pc: Adventurer) -> None:
    """For a night's rest. Aid was for the roll at hand, and hold lasts only while they keep at it."""
    things.lapse(pc.play, "scene", only=pc.path, lasts=partial(_is_lasting_hold, pc.table))
    drop(pc, lambda bonus: bonus.kind == AID)


def _is_lasting_hold(table: Table, path: str) -> bool:
    """A spell's hold ends only with the spell."""
    _, is_hold, source = path.partition(".hold.")
    return bool(is_hold) and (source not in table.game.moves or table.game.move_as(source, DungeonMove).lasting)


def end_vows(play: Play) -> None:
    """Exterminatus ends with its foe, and a quest's terms with the quest."""
    for pc in Adventurer.all(play):
        if pc.sworn and Mortal(play, pc.sworn.value).is_beaten:
            pc.sworn.reset("the foe is beaten")
        if pc.quest_terms and not pc.quest:
            pc.quest_terms.reset()


def _grant_damage(move: MoveInPlay, effect: Effect) -> None:
    """With `dice`, the amount is how many times over."""
    play, foes = move.play, move.targets if effect.versus else ()
    sizes = [effect.dice, *(boost.passive.dice for boost in situation(move).boosts(DAMAGE_FORWARD))]
    dice = [f"d{die.sides}" for size in sizes if size for die in notation.parse(size).dice()]
    for pc, on in product(Adventurer.among(play, move.recipients(effect)), foes or ("",)):
        for die in dice * (effect.amount if effect.dice else 1):
            bonuses.grant(play, pc.path, DAMAGE_FORWARD, 0, on=on, dice=die)
        if not effect.dice:
            bonuses.grant(play, pc.path, DAMAGE_FORWARD, effect.amount, on=on)
        list_damage_forward(pc)


def _grant_damage_ongoing(move: MoveInPlay, effect: Effect) -> None:
    """Against each target. It doesn't add up."""
    play = move.play
    if not move.targets:
        play.hint(Hint("Nobody was named for it", "amend", move.entry, Input("on", blank="WHO")))
        return
    its_own = (DAMAGE_ONGOING, play.cause)
    bonuses.drop(play, move.who, lambda bonus: (bonus.kind, bonus.source) == its_own and bonus.on in move.targets)
    for target in move.targets:
        bonuses.grant(play, move.who, DAMAGE_ONGOING, effect.amount, on=target)
    play.remark(f"{move.name} deals them {effect.amount:+} damage.")


def _give_hold(move: MoveInPlay, effect: Effect) -> None:
    """The kit's hold, as passives leave it."""
    boosts = situation(move).boosts("hold")
    amount = effect.amount + sum(boost.amount for boost in boosts)
    amount = next((boost.passive.becomes for boost in boosts if boost.passive.becomes is not None), amount)
    for who in move.recipients(effect):
        hold.give(move, who, amount, boosts[-1].source.id if boosts else "")


def _name_target(move: MoveInPlay, effect: Effect) -> None:
    maker_of(move).word_named(effect.path).put(move.details.word("on"))


EFFECTS = {
    "armor-forward": EffectKind(forward.grant, ("to", "amount", "word"), words=("once",)),
    DAMAGE_FORWARD: EffectKind(_grant_damage, ("to", "amount", "dice", "versus")),
    DAMAGE_ONGOING: EffectKind(_grant_damage_ongoing, ("amount",)),
    "hold": EffectKind(_give_hold, ("to", "amount")),
    "name-target": EffectKind(_name_target, ("path",)),
}
