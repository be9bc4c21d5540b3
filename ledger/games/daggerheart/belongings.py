"""What a character has: Experiences, weapons, domain cards, and features with limited uses."""

from collections.abc import Collection, Iterable

from ledger.errors import Refused
from ledger.games.daggerheart.damage import DamageDice
from ledger.games.daggerheart.schema import TRAITS
from ledger.rules.details import Details
from ledger.rules.fields import Field, Kind
from ledger.rules.move import MoveInPlay
from ledger.rules.play import Play
from ledger.rules.shapes import Flag, Word
from ledger.rules.table import Table
from ledger.values import Value

_LOADOUT = 5


def owner_of(path: str) -> str:
    return path.partition(".")[0]


def refresh(play: Play, owners: Iterable[str], periods: Collection[str]) -> None:
    """Give back the uses of features that are limited to one of these periods."""
    for owner in owners:
        for feature in play.things("feature", owner):
            if play.word(f"{feature}.per") in periods:
                play.put(f"{feature}.left", play.number(f"{feature}.uses"))


def recall(move: MoveInPlay) -> None:
    """Bring a card out of the vault, and put another there if `vault=` names one."""
    play, card = move.play, move.details.word("card")
    if not card:
        raise Refused("Which card?", f"Name it: tally use {move.who} recall card=CARD")
    play.require(play.flag(f"{card}.vault"), "vault", f"{play.name(card)} is already active.")
    if stowed := move.details.word("vault"):
        play.put(f"{stowed}.vault", True)
    play.set(f"{card}.vault", False)
    cost = 0 if play.flag("party.resting") else play.number(f"{card}.recall")
    play.pay(f"{move.who}.stress", move.details.number("cost", cost))


def _active(table: Table, pc: str) -> int:
    return sum(not table.flag(f"{card}.vault") for card in table.things("card", pc))


def _set_vault(play: Play, path: str, value: Value) -> None:
    play.put(path, bool(value))
    pc = owner_of(path)
    play.require(
        value or _active(play, pc) <= _LOADOUT,
        "loadout",
        f"{play.name(pc)} already has {_LOADOUT} active cards.",
        f"Swap one out: tally use {pc} recall card={path.split('.')[1]} vault=CARD",
    )


def _card_added(play: Play, card: str, details: Details) -> None:
    pc, level = owner_of(card), play.number(f"{card}.level")
    most, what = play.number(f"{pc}.level"), "cards"
    if play.flag(f"{card}.multiclass"):
        most, what = (most + 1) // 2, "multiclass cards"
    play.require(level <= most, "card-level", f"{play.name(pc)}'s {what} go up to level {most}, not {level}.")
    if _active(play, pc) > _LOADOUT:
        play.put(f"{card}.vault", True)
        play.remark(f"{_LOADOUT} cards are active, so it goes in the vault.")


KINDS = (
    Kind(
        "experience",
        (Field("bonus", default=2, lo=-20, hi=20, group="Experience", signed=True, always=True),),
        owners=("pc", "npc"),
        main="bonus",
    ),
    Kind(
        "item",
        (Field("damage", DamageDice(), group="Weapon"), Field("trait", Word(*TRAITS), group="Weapon")),
        owners=("pc", "npc"),
    ),
    Kind(
        "card",
        (
            Field("level", default=1, lo=1, hi=10, group="Card"),
            Field("recall", hi=12, label="recall cost", group="Card"),
            Field("multiclass", Flag(), group="Card"),
            Field(
                "vault",
                Flag(),
                set=_set_vault,
                clear=lambda play, path, amount: _set_vault(play, path, False),
                label="in the vault",
                group="Card",
            ),
        ),
        owners=("pc",),
        added=_card_added,
    ),
    Kind(
        "feature",
        (
            Field("uses", default=1, lo=1, hi=100),
            Field(
                "left",
                default=lambda table, feature: table.number(f"{feature}.uses"),
                hi="uses",
                label="uses",
                group="Feature",
                boxes=True,
                counts="left",
                always=True,
            ),
            Field("per", Word("rest", "long-rest", "session"), "rest", group="Feature"),
        ),
        owners=("pc",),
        main="left",
    ),
)
