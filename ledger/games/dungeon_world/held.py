"""What a character holds for later, and when it ends: forward and ongoing, damage and armor forward, and hold."""

from collections.abc import Callable
from itertools import product

from ledger.engine import EffectKind, ListCell, MoveInPlay, Play, bonuses, things
from ledger.engine.bonuses import Bonus
from ledger.games.dungeon_world.aid import AID
from ledger.games.dungeon_world.schema import DungeonMove
from ledger.games.dungeon_world.sheets import Adventurer, Mortal
from ledger.games.dungeon_world.situations import maker_of, situation
from ledger.kit import forward, hold
from ledger.model import Effect, Table, notation
from ledger.values import is_number

DAMAGE_FORWARD = "damage-forward"


def giver(table: Table, bonus: Bonus) -> str:
    """The title of the move that gave it, if one did."""
    return table.game.moves[bonus.source].title if bonus.source in table.game.moves else ""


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
        if (rule := move.game.move_as(source, DungeonMove)).until == move.rule.id:
            with move.play.because(source):
                drop(maker_of(move), lambda bonus: bonus.source == move.play.cause)
                move.apply(rule.then)


def end_scene(play: Play) -> None:
    """A bonus waits for its roll, however long that takes, unless it is aid, or was for this battle or a beaten foe."""

    def ends(bonus: Bonus) -> bool:
        is_for_the_scene = play.game.move_as(bonus.source, DungeonMove).until == "scene"
        return is_for_the_scene or bonus.kind == AID or (bool(bonus.on) and Mortal(play, bonus.on).is_beaten)

    things.lapse(play, "scene")
    for pc in Adventurer.all(play):
        drop(pc, ends)


def stand_down(pc: Adventurer) -> None:
    """For a night's rest. Aid was for the roll at hand, and hold lasts only while they keep at it."""
    things.lapse(pc.play, "scene", only=pc.path)
    drop(pc, lambda bonus: bonus.kind == AID)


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
    "hold": EffectKind(_give_hold, ("to", "amount")),
    "name-target": EffectKind(_name_target, ("path",)),
}
