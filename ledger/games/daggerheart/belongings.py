"""Domain cards, active or in the vault, and features with limited uses."""

from collections.abc import Collection, Iterable, Iterator

from msgspec import structs

from ledger.engine import FlagCell, MoveInPlay, Stages
from ledger.errors import Refused
from ledger.forms import Hint
from ledger.games.daggerheart.schema import DaggerheartMove
from ledger.games.daggerheart.sheets import Armament, DomainCard, Feature, Hero, HeroParty
from ledger.kit import items
from ledger.model import Details, Passive, Rule, Table

_LOADOUT = 5

Armament.before_adding(items.stock)
Feature.left.default(lambda feature: feature.uses.value)


def refresh(heroes: Iterable[Hero], periods: Collection[str]) -> None:
    """Give back the uses of features that are limited to one of these periods."""
    for hero in heroes:
        for feature in Feature.owned_by(hero):
            if feature.per.value in periods:
                feature.left.put(feature.uses.value)


def abilities(table: Table, who: str) -> Iterator[tuple[Rule, Passive]]:
    """Those of the moves that share an id with one of their features or active cards."""
    hero, game = Hero(table, who), table.game
    for handle in dict.fromkeys(each.handle for each in (*Feature.owned_by(hero), *_active(hero))):
        for passive in game.move(handle).passive:
            # Like a forward, it adds to damage and the like only if it names that move.
            if passive.changes == "roll" and not passive.moves:
                others = (move.id for move in game.moves_as(DaggerheartMove) if not move.is_check)
                passive = structs.replace(passive, unless=(*passive.unless, *others))
            yield game.move(handle), passive


def _active(hero: Hero) -> list[DomainCard]:
    return [card for card in DomainCard.owned_by(hero) if not card.vault]


def _recall(move: MoveInPlay) -> None:
    """Bring a card out of the vault, and put another there if `vault=` names one."""
    play, hero = move.play, Hero(move.play, move.who)
    if not move.details.word("card"):
        if not (vaulted := [card for card in DomainCard.owned_by(hero) if card.vault]):
            raise Refused(f"{hero.name} has no card in the vault.")
        which = items.which(vaulted, "card", "CARD")
        raise Refused("Which card?", Hint("Name it", "use", hero, "recall", which), wants=[which])
    card = DomainCard(play, move.details.word("card"))
    play.require(card.vault, "vault", f"{card.name} is already active.")
    if stowed := move.details.word("vault"):
        DomainCard(play, stowed).vault.put(True)
    card.vault.set(False)
    hero.stress.pay(move.details.number("cost", 0 if HeroParty(play).resting else card.recall.value))


@DomainCard.vault.on_set
def _set_vault(card: DomainCard, vault: FlagCell, value: bool) -> None:
    vault.put(bool(value))
    hero = Hero(card.table, card.owner)
    if not value and len(_active(hero)) > _LOADOUT:
        which = items.which((other for other in _active(hero) if other != card), "vault", "CARD")
        hint = Hint("Swap one out", "use", hero, "recall", which, card=card)
        card.play.require(False, "loadout", f"{hero.name} already has {_LOADOUT} active cards.", hint, wants=[which])


DomainCard.vault.on_clear(lambda card, vault, amount: vault.set(False))


@DomainCard.after_adding
def _check_card(card: DomainCard, details: Details) -> None:
    hero, level = Hero(card.table, card.owner), card.level.value
    most, what = ((hero.level.value + 1) // 2, "multiclass cards") if card.multiclass else (hero.level.value, "cards")
    card.play.require(level <= most, "card-level", f"{hero.name}'s {what} go up to level {most}, not {level}.")
    if len(_active(hero)) > _LOADOUT:
        card.vault.put(True)
        card.play.remark(f"{_LOADOUT} cards are active, so it goes in the vault.")


RECALL = Stages(step=_recall)
