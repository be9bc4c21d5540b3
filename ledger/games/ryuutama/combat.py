"""HP and MP, armor and harm, and how near death they leave someone."""

from ledger.engine import MoveInPlay, NumberCell, Play, things
from ledger.errors import Refused
from ledger.events import Added
from ledger.forms import AMOUNT, Hint, Input
from ledger.games.ryuutama.schema import CHARACTERS
from ledger.games.ryuutama.sheets import Being, Stranger, Traveller, character
from ledger.kit import items
from ledger.model import Details

Being.hp.default(lambda being: being.hp_max.value)
Being.mp.default(lambda being: being.mp_max.value)
Stranger.hp_max.default(lambda npc: 2 * npc.str_.value)
Stranger.mp_max.default(lambda npc: 2 * npc.spi.value)


@Stranger.before_adding
def _take_the_block(npc: Stranger, details: Details) -> None:
    """A monster's block gives its HP and MP outright, whatever its stats."""
    for name, stat in (("hp", "str"), ("mp", "spi")):
        if details.number(name) > 2 * details.number(stat, 6):
            details.setdefault(f"{name}.max", details[name])


@Stranger.after_adding
def _own_up_to_defaults(npc: Stranger, details: Details) -> None:
    if details.keys() <= {"name", "copies", "secret"} and npc.path == npc.play.intent.who[0]:
        text = f"No numbers were given, so these are defaults: d6 stats and {npc.hp.value} HP. To fight it"
        npc.play.hint(Hint(text, "amend", npc.play.entry, Input("hp", blank="N"), Input("initiative", blank="N")))


@Being.hp.lowest
def _floor(being: Being) -> int:
    """A worse Condition stops a further fall sooner, but gives back no HP that is already lost."""
    return min(0, -being.condition.value, being.hp.value)


@Being.defense.worked_out
def _defense(being: Being) -> int:
    """The number to hit them, and 0 if it isn't known yet."""
    return max(0, being.initiative.value, *(item.dodge.value for item in being.worn))


@Being.armor.parts
def _armor(being: Being) -> list[tuple[str, int]]:
    hide, worn = Stranger(being.table, being.path).hide, items.amounts(being.worn, lambda item: item.armor)
    return [("hide", hide.value), *worn] if hide else worn


@Stranger.armor.on_set
def _set_armor(npc: Stranger, armor: NumberCell, value: int) -> None:
    npc.hide.put(value - sum(item.armor.value for item in npc.worn))


def harm(play: Play, who: str, amount: int, past_armor: bool = False) -> None:
    victim = character(play, who)
    stopped = 0 if past_armor else min(amount, victim.armor.value)
    if stopped:
        play.remark(f"{victim.name}'s armor stops {stopped} of {amount}.")
    victim.hp.drain(amount - stopped)


def heal(play: Play, who: str, amount: int) -> None:
    living(play, who, "past healing").hp.fill(amount)


def living(play: Play, who: str, otherwise: str) -> Traveller:
    """The character, who is refused if dead."""
    being = character(play, who)
    hint = Hint("If they aren't", "set", being.state, "ok")
    play.require(being.in_play, "dead", f"{being.name} is dead, and {otherwise}.", hint)
    return being


def typed_amount(play: Play, who: str, amount: int | None) -> int:
    if amount is None:
        raise Refused("How many HP?", Hint("Give a number", play.intent.verb, who, AMOUNT), wants=[AMOUNT])
    return amount


def typed_harm(play: Play, who: str, amount: int | None) -> None:
    if play.details.flag("critical") and play.intent.amount is not None:
        raise Refused(
            "critical= doubles a foe's own dice, and this has an amount.", "Give the amount, or by= and critical=."
        )
    harm(play, who, typed_amount(play, who, amount), play.details.flag("direct"))


def victory(move: MoveInPlay) -> None:
    """Nothing changes: the review reads the level from the entry."""
    if "level" not in move.details:
        level = Input("level", blank="N")
        hint = Hint("Give it", "use", "party", "victory", level)
        raise Refused("A victory is worth the monster's level.", hint, wants=[level])


def take_stock(play: Play) -> None:
    """Bring `state` into line with HP and MP wherever this entry moved them, unless it set the state itself."""
    moved, ruled = [event.thing for event in play.events if isinstance(event, Added)], set()
    for change in play.changes():
        who, _, name = change.path.partition(".")
        if name in (Being.hp.name, Being.mp.name, Being.condition.name):
            moved.append(who)
        elif name == Being.state.name and change.cause != things.DEFAULT:
            ruled.add(who)
    for being in (Being(play, who) for who in dict.fromkeys(moved) if play.kind(who) in CHARACTERS):
        if being.path not in ruled and being.in_play:
            being.state.put(_state(being), play.intent.what or play.intent.verb)


def _state(being: Being) -> str:
    if being.hp.value < 0 and being.hp.value <= -being.condition.value:
        return "dying"
    return "fainted" if being.hp.value <= 0 or (being.mp_max and not being.mp) else "ok"
