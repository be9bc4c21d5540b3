"""Taking a level, one question at a time, and XP that only some have had."""

from collections.abc import Iterator, Sequence
from functools import partial

from ledger.forms import Form, form
from ledger.games.ryuutama import levels
from ledger.games.ryuutama.sheets import Traveller, stepped
from ledger.inputs import Choice
from ledger.kit.interviews import Asking, Interview
from ledger.model import Table
from ledger.names import titled
from ledger.values import listed

_STATS = {"str": "Strength", "dex": "Dexterity", "int": "Intelligence", "spi": "Spirit"}
_PICKS = {
    "speciality": "Which terrain or weather do they get +2 against?",
    "immunity": "Which status can no longer take hold?",
    "class": "Which second class?",
    "type": "Which second type?",
    "season": "Which season's dragon favours them?",
}


def interviews(pc: Traveller) -> Iterator[Interview]:
    if levels.offers(pc.table, pc.path):
        yield Interview("advance", "Level up", partial(_level_up, pc))


def the_rest_of_the_award(table: Table, unpaid: Sequence[str], xp: int) -> Interview:
    names = listed(map(table.name, unpaid))

    def script(ask: Asking) -> list[Form]:
        ask.one(f"Does the evening's XP go to {names} too?", [Choice("yes", "Yes", f"{xp} XP for {names}")])
        return [form("gain", f"{','.join(unpaid)}.xp", xp)]

    return Interview("award", "Award the rest", script, the_gms=True)


def _level_up(pc: Traveller, ask: Asking) -> list[Form]:
    level = pc.taken.value + 2
    rung = levels.ladder(pc.table)[level - 1]
    shares = (_share(pc, hp, rung.points - hp) for hp in range(min(rung.points, levels.MOST_POINTS), -1, -1))
    hp = int(ask.one(f"{pc.name} reaches level {level}. How are its {rung.points} points shared?", shares))
    details: dict[str, int | str] = {"hp": hp, "mp": rung.points - hp}
    if rung.stat and (stats := levels.can_rise(pc)):
        details["stat"] = ask.one("Which stat goes up a die?", (_die(pc, stat) for stat in stats))
    if rung.pick and (words := levels.open_picks(pc, rung.pick)):
        details["pick"] = ask.one(_PICKS[rung.pick], (_word(pc, rung.pick, word) for word in words))
    return [form("advance", pc, **details)]


def _share(pc: Traveller, hp: int, mp: int) -> Choice:
    label = " and ".join(f"{points} {name}" for points, name in ((hp, "HP"), (mp, "MP")) if points) or "Nothing"
    return Choice(
        str(hp), label, f"Up to {pc.number_named('hp.max').value + hp} HP and {pc.number_named('mp.max').value + mp} MP"
    )


def _die(pc: Traveller, stat: str) -> Choice:
    size = pc.number_named(stat).value
    return Choice(stat, f"{_STATS[stat]} ({stat.upper()})", f"From a d{size} to a d{stepped(size, 1)}")


def _word(pc: Traveller, section: str, word: str) -> Choice:
    rule = pc.game.catalogue[section].get(word) if section in ("class", "type") else None
    return Choice(word, rule.title, rule.text) if rule else Choice(word, titled(word))
