"""A traveller's maximum HP and MP, and the starting STR and SPI that they count."""

from functools import partial

from ledger.engine import NumberCell, WordCell, things
from ledger.engine.declaring import Parts
from ledger.errors import Refused
from ledger.games.ryuutama.sheets import SIZES, Traveller
from ledger.games.ryuutama.switches import JourneyRules
from ledger.model import Details

COUNTED = ("str", "spi")


def _kept(pc: Traveller, stat: str) -> NumberCell:
    """The starting size. It is stored only once it is typed, or a level is about to leave it behind."""
    return pc.number_named(f"{stat}.first")


def _start(stat: str, pc: Traveller) -> int:
    return _kept(pc, stat).value or pc.number_named(stat).value


def _twice(pc: Traveller, stat: str) -> tuple[str, int]:
    size = pc.number_named(stat).value
    if JourneyRules(pc.table).maxima.value == "starting" and _start(stat, pc) != size:
        return f"twice starting {stat.upper()}", 2 * _start(stat, pc)
    return f"twice {stat.upper()}", 2 * size


@Traveller.hp_max.parts
def _most_hp(pc: Traveller) -> Parts:
    yield _twice(pc, "str")
    yield from ((talent.id, talent.hp) for talent in pc.talents if talent.hp)
    yield "levels", pc.hp_extra.value
    yield from ((item.name, more) for item in pc.worn if (more := item.raises(item.hp)))


@Traveller.mp_max.parts
def _most_mp(pc: Traveller) -> Parts:
    yield _twice(pc, "spi")
    yield from ((talent.id, talent.mp) for talent in pc.talents if talent.mp)
    yield "levels", pc.mp_extra.value
    yield from ((item.name, more) for item in pc.worn if (more := item.raises(item.mp)))


def keep_the_start(pc: Traveller, stat: str) -> None:
    """Before a level raises a stat. A campaign that is older than the switch keeps no starts until it sets it."""
    if stat in COUNTED and JourneyRules(pc.table).chosen_maxima:
        _kept(pc, stat).put(_start(stat, pc))


def _refuse_a_fall(pc: Traveller, stat: str, start: int, size: int) -> None:
    if start > size:
        reason = f"{pc.name}'s {stat.upper()} is a d{size}, so it can't have started as a d{start}."
        raise Refused(reason, f"Give {stat}= with it.")


def _set_start(stat: str, pc: Traveller, start: NumberCell, value: int) -> None:
    _refuse_a_fall(pc, stat, value, pc.play.details.number(stat, pc.number_named(stat).value))
    if value != start.value or pc.play.intent.verb != "reconcile" or stat in pc.play.details:
        _kept(pc, stat).put(value)


def _set_stat(stat: str, pc: Traveller, size: NumberCell, value: int) -> None:
    """A size that is typed corrects the sheet, so the start moves by as much."""
    before, kept = size.value, _kept(pc, stat)
    size.put(value)
    if kept and f"{stat}.start" not in pc.play.details:
        kept.put(max(SIZES[0], kept.value + size.value - before))


for _stat, _size, _first in (("str", Traveller.str_, Traveller.str_start), ("spi", Traveller.spi, Traveller.spi_start)):
    _size.on_set(partial(_set_stat, _stat))
    _first.worked_out(partial(_start, _stat))
    _first.on_set(partial(_set_start, _stat))


@Traveller.before_adding
def _take_a_veterans_starts(pc: Traveller, details: Details) -> None:
    """They have to be there before HP and MP are filled."""
    for stat in COUNTED:
        if start := details.number(f"{stat}.start"):
            _refuse_a_fall(pc, stat, start, details.number(stat, 6))
            details[f"{stat}.first"] = details.pop(f"{stat}.start")


@JourneyRules.maxima.on_set
def _choose(rules: JourneyRules, maxima: WordCell, value: str) -> None:
    if not value:
        raise Refused("rules.maxima needs a value.", "It is starting or raised.")
    play, party = rules.play, Traveller.all(rules.table)
    before = [(pc.hp_max.value, pc.mp_max.value) for pc in party]
    rules.chosen_maxima.put(value)
    for pc, had in zip(party, before, strict=True):
        if had != (pc.hp_max.value, pc.mp_max.value):
            play.remark(f"{pc.name}'s maxima are now {pc.hp_max.value} HP and {pc.mp_max.value} MP.")
    things.refit(play, [pc.path for pc in party])
