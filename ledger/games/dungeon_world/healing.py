"""Healing: from a move, the `heal` command, an item, a Druid's balance, or a Halfling's songs in camp."""

from collections.abc import Sequence

from msgspec.structs import replace

from ledger.engine import EffectKind, MoveInPlay, NumberCell, Play
from ledger.errors import Refused
from ledger.events import Marked
from ledger.forms import AMOUNT, Hint
from ledger.games.dungeon_world import health, menus
from ledger.games.dungeon_world.schema import DungeonMove
from ledger.games.dungeon_world.shares import HEALING_DICE, Share, check_of, from_passives, total_for
from ledger.games.dungeon_world.sheets import Adventurer, Possession, mortal, mortals
from ledger.games.dungeon_world.situations import DungeonSituation, situation
from ledger.kit import passives
from ledger.model import Effect
from ledger.values import is_number

BY_HAND = "heal"  # the blank move under which a healer's dice are owed
_BALANCE, _A_POINT_OF_BALANCE = "balance", "d4"


def mend(move: MoveInPlay) -> None:
    """The healing of a move. With `take-wounds`, what was really restored comes off the healer."""
    menus.take_late(move)
    due = [effect for _, effect in menus.due(move, "heal")]
    patients = mortals(move.play, dict.fromkeys(who for effect in due for who in move.recipients(effect)))
    now = replace(situation(move), targets=tuple(patient.path for patient in patients))
    shares = [Share("", effect.dice, 0 if effect.dice else effect.amount) for effect in due]
    times = max((effect.amount for effect in due if effect.dice), default=1)
    total = move.throw("heal", check_of([*shares, *from_passives(now, "heal")] * times)).total
    restored = sum(health.restore(patient, total) for patient in patients)
    _follow_up(move, now.targets)
    if menus.due(move, "take-wounds"):
        health.lose(now.pc, restored, "wounds taken on")


def with_bonuses(move: MoveInPlay, own: Sequence[Share], patients: Sequence[str]) -> None:
    """One roll of these shares and of the healer's own, for all the patients."""
    now = replace(situation(move), targets=tuple(patients))
    shares = [*own, *from_passives(now, "heal")]
    rolled = move.throw("heal", check_of(shares))
    for patient in mortals(move.play, patients):
        health.restore(patient, total_for(move.play, rolled, shares, patient.path))
    _follow_up(move, patients)
    move.reminders += now.reminders("heal")


def heal(play: Play, who: str, amount: int | None) -> None:
    """The `heal` command. A healer's own dice follow, and may be owed."""
    patient, healer = mortal(play, who), play.details.word("by")
    if amount is None:
        raise Refused("How much healing?", Hint("Give the HP", "heal", who, AMOUNT), wants=[AMOUNT])
    health.restore(patient, amount)
    if play.kind(healer) == "pc":
        _tending(play, healer, who).attempt("tend")
    elif any(key in play.details for key in HEALING_DICE):
        raise Refused("Those dice come from a healer's moves.", "Name the healer: by=WHO")


def tend(move: MoveInPlay) -> None:
    now = situation(move)
    if (shares := list(from_passives(now, "heal"))) or move.details.words("heal"):
        total = move.throw("heal", check_of(shares)).total
        for patient in mortals(move.play, move.targets):
            health.restore(patient, total, shares[0].name if shares else "")
    _follow_up(move, move.targets)
    passives.remind(move.play, now.words, now.reminders("heal"))


def by_item(play: Play, who: str, item: Possession) -> bool:
    """A cure in place of healing, or healing that the user's moves add to. Returns whether it was either."""
    patient = play.details.word("on", who)
    if debility := play.details.word("pick"):
        _cure(item, patient, debility)
        return True
    heals, move = item.word_named("heals").value, _tending(play, who, patient)
    if not (heals and any(situation(move).fitting("heal", "healed"))):
        return False
    if is_number(heals):
        health.restore(mortal(play, patient), int(heals))
        move.attempt("tend")
    else:
        _heal_now(move, heals, patient)
    return True


def camp_singer(play: Play) -> DungeonSituation | None:
    """One of the campers whose move adds to everyone's healing."""
    campers = (DungeonSituation(play, who) for who in play.intent.who if play.kind(who) == "pc")
    return next((camper for camper in campers if camper.boosts("camp")), None)


def close_camp(move: MoveInPlay) -> None:
    """Once all have slept, so that one die serves everyone who healed."""
    play = move.play
    if (singer := camp_singer(play)) is None:
        if any(key in move.details and play.typed(key) for key in HEALING_DICE):
            raise Refused("Nobody in this camp adds a die to its healing.", "That takes a Halfling Druid with a land.")
        return
    gains = (event for event in play.events if isinstance(event, Marked) and event.path.endswith(".hp"))
    if healed := tuple(dict.fromkeys(event.path.removesuffix(".hp") for event in gains)):
        move.passed_to(singer.who, {**move.details, "on": healed}).attempt("camp-song")


def sing(move: MoveInPlay) -> None:
    if shares := list(from_passives(DungeonSituation(move.play, move.who), "camp")):
        total = move.throw("heal", check_of(shares)).total
        for patient in mortals(move.play, move.targets):
            health.restore(patient, total, shares[0].name)


@Adventurer.balance.on_spend
def _spend_balance(pc: Adventurer, balance: NumberCell, amount: int) -> None:
    play = pc.play
    with play.because(_BALANCE):
        balance.cover(amount)
        balance.drain(amount)
        if amount:
            patient = play.details.word("on", pc.path)
            move = MoveInPlay(play, pc.path, pc.game.move(_BALANCE), play.details)
            _heal_now(move, f"{amount}{_A_POINT_OF_BALANCE}", patient)


def _tending(play: Play, healer: str, patient: str) -> MoveInPlay:
    return MoveInPlay(play, healer, play.game.move(BY_HAND), {**play.details, "on": (patient,)})


def _heal_now(move: MoveInPlay, dice: str, patient: str) -> None:
    """With no move roll to follow, tally rolls what wasn't typed."""
    move.rolled_by_tally, move.details["dice"], move.details["on"] = True, dice, (patient,)
    move.attempt("dose")


def dose(move: MoveInPlay) -> None:
    with_bonuses(move, [Share("", move.details.word("dice"))], move.targets)


def _cure(item: Possession, patient: str, debility: str) -> None:
    play = item.play
    if not item.cures:
        raise Refused(f"{item.name} cures no debility.", Hint("If it does", "set", item.cures, True))
    if any(key in play.details for key in HEALING_DICE):
        raise Refused(f"{item.name} heals or cures, not both.", "Leave out heal= or pick=.")
    marked = Adventurer(play, patient).flag_named(debility)
    if not marked:
        raise Refused(f"{play.name(patient)} isn't {debility}.", Hint("See", "sheet", patient))
    marked.clear()


def _follow_up(move: MoveInPlay, patients: Sequence[str]) -> None:
    """What the healer's moves give to those who were healed."""
    if patients:
        done = move.passed_to(move.who, {**move.details, "on": tuple(patients)})
        passives.set_off(done, situation(done), "healed")


def _heal_outright(move: MoveInPlay, effect: Effect) -> None:
    """As a cost or from a passive, healing has no roll to wait for."""
    if any(effect is each for each in move.game.move_as(move.play.cause, DungeonMove).side_effects()):
        for patient in mortals(move.play, move.recipients(effect)):
            health.restore(patient, effect.amount)


EFFECTS = {"heal": EffectKind(_heal_outright, ("to", "amount", "dice"), details=HEALING_DICE)}
