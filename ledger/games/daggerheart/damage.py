"""Rolling damage: whose dice they are, how many, and what a critical adds."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec import structs

from ledger.engine import Check, MoveInPlay, Play, Stages
from ledger.errors import Refused
from ledger.events import Modifier
from ledger.forms import WHO, Hint, Input
from ledger.games.daggerheart import adversaries, belongings, dice
from ledger.games.daggerheart.sheets import Adversary, Armament, Harmful, Hero
from ledger.kit import items
from ledger.kit.foes import Blow
from ledger.model import Details
from ledger.model.notation import Term, die_name
from ledger.model.readings import SUM, Reading, dice_of, on_dice

_UNARMED = "d4"
_ANY_DIE = Input("dice", ("d4", "d6", "d8", "d10", "d12", "d20"))
_PHYSICAL = ("physical",)


class Source(NamedTuple):
    """One share of a damage roll. `note` says which rule has changed its dice."""

    name: str
    terms: tuple[Term, ...]
    flat: int
    types: tuple[str, ...] = _PHYSICAL
    direct: bool = False
    note: str = ""


def written(text: str, times: int = 1, name: str = "") -> Source:
    """A die with no number before it is rolled that many `times`."""
    return Source(name, *dice.parsed(re.sub(r"(?<![0-9])d(?![hl])", f"{max(1, times)}d", text)))


def unarmed(hero: Hero) -> Source:
    return written(_UNARMED, hero.proficiency.value)


def of_thing(thing: Harmful) -> Source | None:
    """A weapon's, a card's or a feature's. None if it is rolled Spellcast times, and that is 0 or less."""
    owner = Hero(thing.table, thing.owner)
    if not thing.damage:
        hint = Hint("Give them", "set", thing.damage, "d8+1") if thing.exists else "Name a weapon."
        raise Refused(f"{thing.name} has no damage dice.", hint)
    times = owner.proficiency.value
    if thing.word_named("times").value == "spellcast":
        times = owner.number_named(owner.spellcast.value).value if owner.spellcast else 0
        if times <= 0:
            return None
    usual = ("magic",) if thing.word_named("roll").value == "spellcast" else _PHYSICAL
    types = _PHYSICAL if "either" in thing.type else thing.type.value or usual
    source = written(thing.damage.value, times, thing.name)._replace(types=types)
    if not (thing.powerful and source.terms):
        return source
    first, *rest = source.terms
    more = structs.replace(first, number=first.number + 1, keep=first.keep or first.number)
    return source._replace(
        terms=(more, *rest), note=f"{thing.name} is Powerful: one more die, and the lowest is dropped"
    )


def of_adversary(foe: Adversary) -> Source:
    if not (text := adversaries.damage_of(foe)):
        hint = Hint("Give them first", "set", foe.damage, "d6") if foe.exists else Hint.usage("harm", "WHO DICE")
        raise Refused(f"{foe.name} has no damage dice.", hint)
    note = f"{foe.name} is a horde at half its HP or worse" if adversaries.is_thinned(foe) else ""
    return Source("", *dice.parsed(text), foe.type.value or _PHYSICAL, foe.direct.value, note)


def check_of(sources: Sequence[Source], is_critical: bool, extra: str = "", reading: Reading = SUM) -> Check:
    """One total from them all. The faces of `extra` dice come last."""
    sources = [*sources, written(extra, name="extra")] if extra else sources
    terms = [term for source in sources for term in source.terms]
    modifiers = [Modifier(source.name, source.flat) for source in sources if source.flat]
    if is_critical and terms:
        modifiers.append(Modifier("critical", _most(terms)))
    text = _notation(terms)
    return Check(dice_of(text), modifiers, on_dice(reading, text)) if terms else Check((), modifiers, reading)


def tell(play: Play, sources: Iterable[Source]) -> None:
    for source in sources:
        if source.note:
            play.remark(source.note)


def _most(terms: Iterable[Term]) -> int:
    """What the dice that are kept could show."""
    return sum(term.each[place] for term in terms if not term.negative for place in term.kept(term.each))


def _notation(terms: Iterable[Term]) -> str:
    text = ""
    for term in terms:
        pool = f"{{{','.join(map(die_name, term.mixed))}}}" if term.mixed else f"{term.number}{die_name(term.sides)}"
        keep = f"k{'h' if term.keep > 0 else 'l'}{abs(term.keep)}" if term.keep else ""
        text += f"{'-' if term.negative else '+'}{pool}{keep}"
    return text.removeprefix("+")


def blow(play: Play) -> Blow | None:
    """For `harm WHO by=`. Several adversaries make one hit, which is direct only if each of theirs is."""
    foes = [Adversary(play, npc) for npc in play.details.words("by")]
    if len(foes) == 1 and not adversaries.damage_of(foes[0]):
        return None
    sources = [of_adversary(foe) for foe in foes]
    tell(play, sources)
    hit = Details(type=tuple(sorted({each for source in sources for each in source.types})))
    hit["direct"] = all(source.direct for source in sources)
    terms = [term for source in sources for term in source.terms]
    added = _most(terms) if play.details.flag("critical") else 0
    if len(foes) == 1 and not added:
        return Blow(adversaries.damage_of(foes[0]), hit)
    flat = added + sum(source.flat for source in sources)
    if added:
        play.remark(f"A critical adds {added}")
    elif not terms:
        play.remark(f"As one hit: {flat} damage")
    return Blow(f"{_notation(terms)}{flat:+}" if terms else str(flat), hit)


# `roll WHO damage`.


def _gather_dice(move: MoveInPlay) -> Check:
    """Several weapons make one total, as in a Tag Team. Each uses its owner's Proficiency."""
    sources = _sources(move)
    tell(move.play, sources)
    check = check_of(sources, move.details.flag("critical"), move.details.word("extra"))
    return Check(check.dice, [*check.modifiers, *move.modifiers()], check.reading)


def _sources(move: MoveInPlay) -> list[Source]:
    roller, foe = Hero(move.play, move.who), Adversary(move.play, move.who)
    things: list[Harmful] = [Armament(move.play, path) for path in move.details.words("with")]
    things += filter(None, [belongings.named_in(move)])
    sources = [*filter(None, map(of_thing, things))]
    if text := move.details.word("dice"):
        sources.append(written(text, roller.proficiency.value))
    if things or sources:
        return sources
    if foe.exists and adversaries.damage_of(foe):
        return [of_adversary(foe)]
    if "total" not in move.details:
        if not roller.exists:
            weapons = [weapon for weapon in Armament.owned_by(roller) if weapon.damage]
            hint, wanted = "Give them, as in dice=2d8+4, or a weapon in with=.", items.which(weapons)
            raise Refused(f"Which dice does {move.name} deal?", hint, wants=[wanted if weapons else _ANY_DIE])
        move.play.hint("Unarmed, as there is no with= or dice=.")
    return [unarmed(roller)]


def _offer_to_deal(move: MoveInPlay) -> None:
    if move.is_rolled:
        move.play.hint(Hint("To deal it", "harm", ",".join(move.targets) or WHO, max(0, move.total)))


DAMAGE_ROLL = Stages(dice=_gather_dice, fallen=_offer_to_deal)
