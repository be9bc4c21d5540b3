"""What a character or the party owns: items, among them containers and animals, and spells."""

from ledger.engine import NumberCell, Sheet, WordCell
from ledger.engine.declaring import Parts, flag, number, word, words
from ledger.events import Added
from ledger.forms import Hint
from ledger.games.ryuutama.schema import ANYWHERE, CHARACTERS, STATUSES
from ledger.games.ryuutama.sums import StatDice
from ledger.games.ryuutama.switches import JourneyRules
from ledger.kit import items
from ledger.model import Details, Scope, Table, Word, listed_as
from ledger.model.shapes import Owned
from ledger.names import Spellings, matches

OWNERS = (*CHARACTERS, "party")
MOST = 1000  # of one item
MOVE = Word(among=lambda scope: scope.table.game.moves)
_SUITS = Word(among=lambda scope: [*scope.table.game.ids("terrain", "weather"), ANYWHERE])


class Container(Owned):
    """An item of the subject's, or anyone's container. Theirs needs its owner only if two have that name."""

    def __init__(self) -> None:
        super().__init__("item")

    def choices(self, scope: Scope) -> Spellings:
        found = [each for each in Belonging.everyones(scope.table) if each.capacity]
        handles = [each.handle for each in found]
        own = {each.handle: each.path for each in found if each.owner == scope.who or handles.count(each.handle) == 1}
        return Spellings({each.path: each.path for each in found} | own)

    def parse(self, text: str, scope: Scope, key: str) -> str | None:
        own = Owned("item")
        if "." in text or matches(text, own.choices(scope)):
            return own.parse(text, scope, key)
        plain = Spellings({name: path for name, path in self.choices(scope).items() if "." not in name})
        return found[0] if len(found := matches(text, plain)) == 1 else own.parse(text, scope, key)


class Belonging(Sheet, kind="item", owners=OWNERS, details={"gear": listed_as("gear")}):
    size = number(default=1, hi=1000, group="Item")
    equipped = flag(group="Item", lapses="given")
    suits = words(_SUITS, group="Item")
    bonus = number(default=1, lo=-1000, hi=1000, signed=True)
    checks = words(MOVE, default=("travel",))
    gives = word(group="Item")
    armor, penalty, dodge, sleeps, holds = (number(hi=1000, group="Item") for _ in range(5))
    cursed = flag(group="Item")

    # An item that stores nothing is one item, so what is stored is how many there are besides.
    others = number(lo=-1, hi=MOST - 1, quiet=True, since=2)
    count = number(since=2)
    quantity = word(label="count", group="Item", since=2)
    price = number(label="paid", group="Item", since=2)

    weapon = word(listed_as("weapon"), group="Item", since=2)
    accuracy, damage = (number(lo=-1000, hi=1000, signed=True, group="Item", since=2) for _ in range(2))
    hp = number(hi=1000, label="max HP", signed=True, group="Item", since=2)
    mp = number(hi=1000, label="max MP", signed=True, group="Item", since=2)

    animal = flag(group="Item", since=2)
    riders, capacity = (number(hi=1000, group="Item", since=2) for _ in range(2))
    in_ = word(Container(), group="Item", lapses="given", since=2)

    @number(group="Item", since=2).summing
    def load(self) -> Parts:
        return [(item.name, item.bulk) for item in self.contents]

    @classmethod
    def everyones(cls, table: Table) -> list["Belonging"]:
        owners = (owner for kind in OWNERS for owner in table.things(kind))
        return [cls(table, item) for owner in owners for item in table.things("item", owner)]

    @property
    def contents(self) -> list["Belonging"]:
        return [item for item in Belonging.everyones(self.table) if item.in_.value == self.path]

    @property
    def how_many(self) -> int:
        """The rules go by this, since a pack's own pool may have taken the name `count`."""
        return self.others.value + 1

    def raises(self, maximum: NumberCell) -> int:
        """Its `hp` or `mp`, unless a pack's own track has taken that name."""
        return maximum.value if maximum and self.table.field(maximum.path)[1].since else 0

    @property
    def bulk(self) -> int:
        """What it adds to a load. What it holds adds nothing more."""
        return 0 if self.animal else self.size.value * self.how_many

    @property
    def room(self) -> int:
        """When it is empty."""
        return self.capacity.value * self.how_many


Belonging.count.worked_out(lambda item: item.how_many)
Belonging.quantity.worked_out(lambda item: str(item.how_many) if item.others else "")


@Belonging.count.on_set
def _recount(item: Belonging, count: NumberCell, value: int) -> None:
    fits = f"{count.label} goes from 0 to {MOST:,}, so {value} doesn't fit."
    item.play.require(0 <= value <= MOST, f"range:{count.path}", fits)
    before = count.value
    item.others.put(max(0, min(MOST, value)) - 1)
    is_new = any(isinstance(event, Added) and event.thing == item.path for event in item.play.events)
    if count.value != before and not is_new:
        item.play.remark(f"{count.label} is now {count.value}.")


Belonging.count.on_mark(lambda item, count, amount: count.set(count.value + amount))
Belonging.count.on_clear(lambda item, count, amount: count.set(0 if amount is None else max(0, count.value - amount)))


@Belonging.gives.worked_out
def _gives(item: Belonging) -> str:
    """Every item has a bonus, but only one that suits something has a use for it."""
    return f"{item.bonus.value:+} {', '.join(item.checks.value)}" if item.suits else ""


@Belonging.before_adding
def _stock(item: Belonging, details: Details) -> None:
    listed = details.word("gear", item.handle)
    typed = set(details)
    items.stock(item, details, rule_id=listed)
    if not (JourneyRules(item.table).gear_sizes or listed in item.game.homebrew):
        for key in {"size", "capacity"} - typed:
            details.pop(key, None)
    if details.flag("animal"):
        details.setdefault("size", 0)
    works_worn = any(details.get(name) for name in ("armor", "suits", "cursed", "weapon", "hp", "mp"))
    if works_worn and not details.get("sleeps") and {"equipped", "in"}.isdisjoint(details) and item.owner != "party":
        text = f"It does nothing until it is {'equipped' if details.get('weapon') else 'worn'}"
        item.play.hint(Hint(text, "set", item.equipped, True))


class Spell(Sheet, kind="spell", owners=CHARACTERS):
    mp = number(hi=1000, label="MP", group="Spell", always=True)
    damage, heals = (word(StatDice(), group="Spell") for _ in range(2))
    status = word(Word(*STATUSES))
    strength = number(default=4, lo=1, hi=1000)

    @word(group="Spell")
    def inflicts(self) -> str:
        return f"{self.status.value} {self.strength.value}" if self.status else ""

    resisted = flag(group="Spell")

    @property
    def is_harmful(self) -> bool:
        return bool(self.damage or self.status)


Spell.before_adding(lambda spell, details: items.stock(spell, details, "spell"))
Spell.resisted.default(lambda spell: spell.is_harmful)


@Spell.damage.on_set
@Spell.status.on_set
def _turn_harmful(spell: Spell, effect: WordCell, value: str) -> None:
    """It becomes resisted, or stops being so, as if it had been added that way."""
    was_harmful = spell.is_harmful
    effect.put(value)
    if spell.is_harmful != was_harmful and f"{spell.handle}.resisted" not in spell.play.details:
        spell.resisted.put(spell.is_harmful)
