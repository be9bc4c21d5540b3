"""Casting a spell: its cost, whom it reaches, and what it does to them."""

from collections.abc import Sequence

from msgspec import structs

from ledger.engine import Check, MoveInPlay, Stages
from ledger.entries import Record
from ledger.errors import Refused
from ledger.events import Change, Modifier
from ledger.forms import Hint, Input, name_for
from ledger.games.ryuutama import checks, combat, statuses
from ledger.games.ryuutama.belongings import Spell
from ledger.games.ryuutama.schema import CHARACTERS, PASSED
from ledger.games.ryuutama.sheets import Being, Traveller, character
from ledger.games.ryuutama.sums import Sum
from ledger.kit import items
from ledger.model.readings import DAMAGE
from ledger.values import Value, listed

MAGIC = "magic"  # the type
_REACHED = "~reached"  # written and wiped at once, so that the entry holds whom the spell reached and the state doesn't


def _spell(move: MoveInPlay) -> Spell:
    return Spell(move.play, move.details.word("spell"))


def _prepare(move: MoveInPlay) -> None:
    caster, spell = character(move.play, move.who), _spell(move)
    if not (known := Spell.owned_by(caster)):
        raise Refused(f"{move.name} has no spells.", Hint("Add one", "add", "spell", name_for(caster), mp=2))
    if spell not in known:
        which = items.which(known, "spell", "SPELL")
        hint = Hint(f"Name {listed((each.handle for each in known), 'or')}", "roll", caster, move.rule.id, which)
        raise Refused(f"Which of {move.name}'s spells?", hint, wants=[which])
    reason = f"Only the magic type casts spells, and {move.name} is not of it."
    hint = Hint("If they are", "gain", caster.type_, MAGIC)
    move.play.require(MAGIC in caster.type_ or not caster.exists, "magic", reason, hint)
    if "vs" in move.details and move.details.get("resisted") is False:
        raise Refused("A spell that isn't resisted has no target number.", "Leave out vs= or resisted=.")


def _is_resisted(move: MoveInPlay) -> bool:
    if "resisted" in move.details:
        return move.details.flag("resisted")
    return "vs" in move.details or _spell(move).resisted.value


def _easiest_condition(move: MoveInPlay) -> int | None:
    """To reach one of them is a success."""
    if not _is_resisted(move):
        return None
    play, spell, targets = move.play, _spell(move), [character(move.play, who) for who in move.targets]
    if not targets:
        sides = (kind for kind in CHARACTERS if kind != play.kind(move.who))
        foes = [who for kind in sides for who in play.things(kind) if Being(play, who).condition]
        hint = "Name its target with on=, or give the number with vs=."
        wanted = Input("on", foes, "WHO") if foes else Input("vs")
        play.require(False, "resisted", f"{spell.name} is resisted, and has nothing to beat.", hint, wants=[wanted])
    for target in targets:
        reason = f"{target.name} has no Condition yet, and {spell.name} has to equal it."
        hints = Hint("Give it", "set", target.condition, Input("n")), "Or give the number with vs=."
        play.require(target.condition, "resisted", reason, *hints, wants=[Input("vs")])
    return min((target.condition.value for target in targets), default=None)


def _pay_and_gather(move: MoveInPlay) -> Check:
    """Concentration takes its half of the MP first."""
    check, spell, mp = checks.gather(move, _easiest_condition), _spell(move), Being(move.play, move.who).mp
    after = " after concentrating" if "mp" in move.details.words("concentrate") else ""
    reason = f"{move.name} has {mp.value} MP{after}, and {spell.name} costs {spell.mp.value}."
    mp.require(mp.value >= spell.mp.value, reason)
    mp.drain(spell.mp.value, spell.name)
    return structs.replace(check, reading=checks.SURE) if check.target is None else check


def _reached(move: MoveInPlay) -> tuple[str, ...]:
    """Of a spell that worked. Whatever was ruled or has been corrected since, that is at least the easiest target."""
    targets = [character(move.play, who) for who in dict.fromkeys(move.targets)]
    is_called = move.rolled is not None and move.rolled.is_called
    if move.outcome == "critical" or is_called or "vs" in move.details or not _is_resisted(move):
        return tuple(target.path for target in targets)
    enough = max([move.total_or_zero, *sorted(target.condition.value for target in targets)[:1]])
    return tuple(target.path for target in targets if target.condition.value <= enough)


def _take_effect(move: MoveInPlay) -> None:
    play, spell = move.play, _spell(move)
    if move.outcome not in PASSED:
        play.remark(f"{spell.name} does nothing.")
        return
    reached = _reached(move)
    patients = reached if move.targets else (move.who,)
    hits = patients if spell.heals else reached
    play.remark(f"{spell.name} reaches {listed(map(play.name, hits))}." if hits else f"{spell.name} works.")
    if spared := [who for who in move.targets if who not in reached]:
        play.remark(f"It falls short of {listed(map(play.name, spared))}.")
    play.write(_REACHED, hits)
    play.write(_REACHED, None)
    for key, dice, whom in (("damage", spell.damage.value, reached), ("heal", spell.heals.value, patients)):
        faces = [each for each in (key, f"{key}-total") if each in move.details]
        if dice:
            # The step holds the dice themselves, since the spell may change or go while they are owed.
            details = {"spell": spell.path, "sum": dice, "on": whom, **{each: move.details[each] for each in faces}}
            move.passed_to(move.who, details).attempt(f"spell-{key}")
        for each in () if dice else faces:
            move.refuse_stray(each, f"{spell.name} has no dice for {each}=.")
    for who in reached if spell.status else ():
        statuses.afflict(play, who, spell.status.value, spell.strength.value, spell.name)


def _throw(move: MoveInPlay, key: str) -> int:
    """One throw serves for everyone. Against a foe kept on paper, it changes no number here."""
    dice = Sum.of(move.details.word("sum"))
    added = [Modifier(_spell(move).name, dice.flat)] if dice.flat else []
    check = Check(dice.faces(Traveller(move.play, move.who).die), added, DAMAGE)
    return move.throw(key, check, optional=not move.targets).total


def _damage(move: MoveInPlay) -> None:
    amount = _throw(move, "damage")
    with move.play.because(_spell(move).name):
        for who in filter(move.play.kind, move.targets):
            combat.harm(move.play, who, amount, past_armor=True)


def _heal(move: MoveInPlay) -> None:
    amount = _throw(move, "heal")
    with move.play.because(_spell(move).name):
        for who in filter(move.play.kind, move.targets):
            combat.heal(move.play, who, amount)


def hits(records: Sequence[Record]) -> Value:
    """Whom a spell reached."""
    return next((change.after for change in records[0].each(Change) if change.path == _REACHED), ())


CAST = Stages(needs=_prepare, dice=_pay_and_gather, result=_take_effect)
STEPS = {"spell-damage": _damage, "spell-heal": _heal}
