"""Attacks, damage, and how near death they leave someone."""

from ledger.errors import Refused
from ledger.events import Added, Change, Face, Modifier
from ledger.games.ryuutama.checks import PASSED
from ledger.games.ryuutama.schema import Weapon
from ledger.games.ryuutama.traveller import CHARACTERS, Traveller
from ledger.rules.asks import Owed
from ledger.rules.move import MoveInPlay
from ledger.rules.play import Play
from ledger.rules.rolls import Check, Reading
from ledger.rules.things import DEFAULT

DAMAGE = Reading("damage", floor=0)


def harm(play: Play, who: str, amount: int, direct: bool = False) -> None:
    victim = Traveller.named(play, who)
    stopped = 0 if direct else min(amount, victim.number("armor"))
    if stopped:
        play.remark(f"{victim.name}'s armor stops {stopped} of {amount}.")
    play.drain(victim.path("hp"), amount - stopped)


def heal(play: Play, who: str, amount: int) -> None:
    patient = Traveller.named(play, who)
    hint = f"If they aren't: tally set {who}.state ok"
    play.require(not patient.is_dead, "dead", f"{patient.name} is dead, and past healing.", hint)
    play.fill(patient.path("hp"), amount)


def defense(move: MoveInPlay) -> int | None:
    """The number to hit. With no foe named, the GM judges the roll."""
    if not move.targets:
        return None
    foe = Traveller.named(move.play, move.targets[0])
    reason = f"{foe.name} has no initiative yet, and that is the number to hit."
    hints = (f"Roll it first: tally roll {foe.who} initiative", "Or give the number with vs=.")
    move.play.require(foe.defense(), "initiative", reason, *hints)
    return foe.defense() or None


def attack(move: MoveInPlay, weapon: Weapon) -> None:
    play, attacker = move.play, Traveller(move.play, move.who)
    if len(move.targets) > 1:
        raise Refused("An attack has one target.", "Roll once for each.")
    mastered = attacker.words("mastered")
    if mastered and weapon.id not in mastered:
        play.drain(attacker.path("hp"), 1, "unmastered weapon")
    elif attacker.is_pc and not mastered:
        play.hint(f"Taken as mastered, until you say: tally set {move.who}.mastered WEAPON")
    judged_a_hit = not move.outcome and ("damage" in move.details or "damage-total" in move.details)
    if move.outcome in PASSED or judged_a_hit:
        move.attempt("damage")


def damage(move: MoveInPlay) -> None:
    attacker, weapon = Traveller(move.play, move.who), move.play.game.rule("weapon", move.rule.id, Weapon)
    dice = [Face(attacker.die(weapon.damage), weapon.damage.upper())] * (2 if move.outcome == "critical" else 1)
    extras = [(weapon.id, weapon.damage_modifier), *((trait.id, trait.damage) for trait in attacker.traits())]
    try:
        rolled = move.throw("damage", Check(dice, [Modifier(*extra) for extra in extras if extra[1]], DAMAGE))
    except Owed as owed:
        owed.optional = not move.targets  # against a foe kept on paper, it changes no number here
        raise
    for foe in move.targets:
        # The foe may have left play while the dice were owed.
        if move.play.kind(foe):
            harm(move.play, foe, rolled.total)


def victory(move: MoveInPlay) -> None:
    """Nothing changes: the review reads the level from the entry."""
    if "level" not in move.details:
        raise Refused("A victory is worth the monster's level.", "Give it: tally use party victory level=N")


def take_stock(play: Play) -> None:
    """Bring `state` into line with HP and MP wherever this entry moved them, unless it set the state itself."""
    moved, ruled = {event.thing: None for event in play.events if isinstance(event, Added)}, set()
    for event in play.events:
        if isinstance(event, Change):
            who, _, name = event.path.partition(".")
            if name in ("hp", "mp", "condition"):
                moved[who] = None
            elif name == "state" and event.cause != DEFAULT:
                ruled.add(who)
    for who in moved:
        if play.kind(who) in CHARACTERS and who not in ruled and not Traveller(play, who).is_dead:
            play.put(f"{who}.state", _state(Traveller(play, who)), play.intent.what or play.intent.verb)


def _state(traveller: Traveller) -> str:
    hp = traveller.number("hp")
    if hp < 0 and hp <= -traveller.number("condition"):
        return "dying"
    return "fainted" if hp <= 0 or (traveller.number("mp") == 0 < traveller.number("mp.max")) else "ok"
