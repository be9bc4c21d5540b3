"""Domain cards, active or in the vault, and features: what they cost, and their limited uses."""

from collections.abc import Collection, Iterable, Iterator

from msgspec import structs

from ledger.engine import FlagCell, MoveInPlay, NumberCell, Stages
from ledger.errors import Refused
from ledger.forms import Hint, Input, name_for
from ledger.games.daggerheart.schema import DaggerheartMove
from ledger.games.daggerheart.sheets import Ability, DomainCard, Feature, Hero, HeroParty
from ledger.kit import items
from ledger.model import Details, Passive, Rule, Shorthand, Table
from ledger.names import titled
from ledger.values import listed

_LOADOUT = 5

ACTIVATE = "activate"

Feature.left.default(lambda feature: feature.uses.value)
DomainCard.left.default(lambda card: card.uses.value)


def of(hero: Hero) -> list[Ability]:
    return [*DomainCard.owned_by(hero), *Feature.owned_by(hero)]


def named_in(move: MoveInPlay) -> Ability | None:
    """The card or the feature that a move is made with."""
    card, feature = move.details.word("card"), move.details.word("feature")
    if card and feature:
        raise Refused(
            "A move is made with one card or one feature.",
            Hint("Pay for the other", "use", move.who, ACTIVATE, feature=feature),
        )
    return DomainCard(move.play, card) if card else Feature(move.play, feature) if feature else None


def as_moves(hero: Hero, verb: str) -> dict[str, Shorthand]:
    """`roll ash bolt` and `use ash ward`."""
    move = "action" if verb == "roll" else ACTIVATE
    return {each.path: Shorthand(move, {each.kind_name: each.path}) for each in of(hero)}


def is_rolled(ability: Ability) -> bool:
    return bool(ability.roll or ability.vs)


def offers(hero: Hero) -> Iterator[Hint]:
    for each in of(hero):
        if not each.flag_named("vault"):
            verb, move = ("roll", "action") if is_rolled(each) else ("use", ACTIVATE)
            yield Hint(each.name, verb, hero, move, **{each.kind_name: each})


def pay_for(ability: Ability, users: Collection[str]) -> None:
    play, hero = ability.play, Hero(ability.table, ability.owner)
    if hero.path not in users:
        raise Refused(f"{ability.name} is {hero.name}'s.", f"Only {hero.name} can use it.")
    recall = Hint("Recall it", "use", hero, "recall", card=ability)
    play.require(not ability.flag_named("vault"), "vaulted", f"{ability.name} is in the vault.", recall)
    with play.because(ability.name):
        if ability.uses:
            ability.left.require(
                ability.left, f"{ability.name} has no uses left until the next {_period(ability).replace('-', ' ')}."
            )
            ability.left.drain()
        if ability.hope:
            hero.hope.spend(ability.hope.value)
        if ability.stress:
            hero.stress.pay(ability.stress.value)


def _activate(move: MoveInPlay) -> None:
    if (ability := named_in(move)) is None:
        hero = Hero(move.play, move.who)
        if not (theirs := _active(hero) or Feature.owned_by(hero)):
            raise Refused(
                f"{hero.name} has no active card and no feature.", Hint("Add one", "add", "card", name_for(hero))
            )
        which = items.which(theirs, theirs[0].kind_name, "NAME")
        raise Refused("Which one?", Hint("Name it", "use", hero, ACTIVATE, which), wants=[which])
    pay_for(ability, [move.who])
    move.use()


def _period(ability: Ability) -> str:
    return ability.per.value or "rest"


def refresh(heroes: Iterable[Hero], periods: Collection[str]) -> None:
    """Give back the uses of cards and features that are limited to one of these periods."""
    for hero in heroes:
        for each in of(hero):
            if (each.per.value if isinstance(each, Feature) else _period(each)) in periods:
                each.left.put(each.uses.value)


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


def _keep_the_cost(ability: Ability, cost: NumberCell, amount: int | None) -> None:
    """Paying it is the owner's affair, and must never be taken for changing it."""
    change = Hint("To change it", "set", cost, Input("value", blank="N"))
    raise Refused(
        f"That is what {ability.name} costs.", Hint("To pay it", "use", ability.owner, ability.handle), change
    )


for _cost in (Ability.hope, Ability.stress):
    _cost.on_mark(_keep_the_cost)
    _cost.on_clear(_keep_the_cost)
    _cost.on_spend(_keep_the_cost)


@DomainCard.uses.on_set
def _limit_card(card: DomainCard, uses: NumberCell, value: int) -> None:
    """One that had no limit starts with all its uses."""
    was_free = not uses
    uses.put(value)
    if was_free:
        card.left.put(value)


@DomainCard.before_adding
def _stock_card(card: DomainCard, details: Details) -> None:
    items.stock(card, details, "card")
    if (listing := card.game.catalogue["card"].get(card.handle)) and listing.title != titled(listing.id):
        details.setdefault("name", listing.title)
    if details.get("uses"):
        details.setdefault("per", "rest")
    _spell_out_the_type(card, details)


def _spell_out_the_type(ability: Ability, details: Details) -> None:
    if details.get("damage") and details.get("roll") != "attack":
        details.setdefault("type", ("magic" if details.get("roll") == "spellcast" else "physical",))


Feature.before_adding(_spell_out_the_type)


@DomainCard.after_adding
def _check_card(card: DomainCard, details: Details) -> None:
    hero, level = Hero(card.table, card.owner), card.level.value
    most, what = ((hero.level.value + 1) // 2, "multiclass cards") if card.multiclass else (hero.level.value, "cards")
    card.play.require(level <= most, "card-level", f"{hero.name}'s {what} go up to level {most}, not {level}.")
    if card.domain and hero.domains and not card.multiclass:
        reason = f"{card.name} is of the {card.domain.value} domain, and {hero.name} has {listed(hero.domains.value)}."
        card.play.require(
            card.domain.value in hero.domains, "domain", reason, "For a multiclass card, add multiclass=yes."
        )
    if len(_active(hero)) <= _LOADOUT:
        return
    if details.get("vault") is False and (card.play.terms.force or "loadout" in card.play.terms.waived):
        card.vault.set(False)  # which records the ruling
    else:
        card.vault.put(True)
        card.play.remark(f"{_LOADOUT} cards are active, so it goes in the vault.")


RECALL = Stages(step=_recall)
ACTIVATION = Stages(use=_activate)
