"""The sheets: player characters and what they have, adversaries, countdowns, the GM and the party."""

from ledger.engine import FlagCell, ListCell, Sheet
from ledger.engine.declaring import Declared, Parts, flag, number, switch, track, word, words
from ledger.games.daggerheart.schema import TRAITS
from ledger.games.daggerheart.shapes import DAMAGE, DAMAGE_TYPES, DamageDice, Rated, Thresholds
from ledger.kit.forward import bonus
from ledger.kit.shared_sheets import Concealable
from ledger.model import Many, Number, Owned, Table, Thing, Word, listed_as
from ledger.model.shapes import Dice, Text

TOP_LEVEL, LONGEST_COUNTDOWN = 10, 1000
_HOPE_SLOTS, _MOST_SLOTS = 6, 12
_BONUS_CONDITIONS = {"on": Thing("pc", "npc"), "for": listed_as("move")}
_PERIODS = Word("rest", "long-rest", "session")


def _feature_names(group: str) -> Declared[ListCell, tuple[str, ...]]:
    return words(Text(), ordered=True, group=group, since=2)


def condition(name: str) -> Declared[FlagCell, bool]:
    return flag(name=name, label=name.title(), group="Conditions", status=True)


class Combatant(Sheet):
    """What player characters and adversaries share, in an adversary's sizes."""

    hp = track(6, least=1, label="HP", size_label="HP slots")
    stress = track(6, label="Stress", size_label="Stress slots")
    major = number(hi=1000, label="Major", group="Defense")
    severe = number(hi=1000, label="Severe", group="Defense")
    resist = words(DAMAGE_TYPES.item, label="resists", group="Defense")
    immune = words(DAMAGE_TYPES.item, label="immune to", group="Defense")
    hidden, restrained = condition("hidden"), condition("restrained")
    # Vulnerable has two causes that end separately. Only the applied one is stored.
    vulnerable = flag(label="Vulnerable", group="Conditions", status=True, announce=True)
    applied = flag(name="vulnerable.applied", label="applied Vulnerable", quiet=True)
    conditions = words()
    forward, ongoing = bonus(_BONUS_CONDITIONS, "forward"), bonus(_BONUS_CONDITIONS, "ongoing")


class Purse(Sheet):
    gold = number(hi=199, label="gold in handfuls")  # one chest, nine bags and nine handfuls
    chests, bags, handfuls = number(group="Gold"), number(group="Gold"), number(group="Gold")


class Hero(Combatant, Purse, kind="pc"):
    class_ = words(listed_as("class", free=True), ordered=True, group="About", since=2)
    subclass, community = (words(ordered=True, group="About", since=2) for _ in range(2))
    ancestry = words(ordered=True, since=2)  # another way to say `species`
    domains = words(ordered=True, group="About", since=2)
    level = number(lo=1, hi=TOP_LEVEL, group="Level", always=True)
    tier = number(group="Level", always=True, announce=True)
    proficiency = number(lo=1, hi=12, label="Proficiency", group="Level", always=True)
    agility, strength, finesse, instinct, presence, knowledge = (
        number(lo=-20, hi=20, group="Traits", signed=True, always=True) for _ in TRAITS
    )
    spellcast = word(Word(*TRAITS), label="Spellcast", group="Traits", since=3)  # `sp` is `species`
    hope = number(hi="hope.max", label="Hope", group="Tracks", boxes=True, pool=True, always=True)

    @number(name="hope.max", label="Hope slots", announce=True).summing
    def hope_slots(self) -> Parts:
        return [("slots", _HOPE_SLOTS), ("scars", -self.scars.value)]

    hp = track(6, least=1, most=_MOST_SLOTS, label="HP", size_label="HP slots")
    stress = track(6, least=1, most=_MOST_SLOTS, label="Stress", size_label="Stress slots")
    armor = number(hi="armor.max", label="armor", group="Tracks", boxes=True, counts="marked", always=True)
    armor_score = number(name="armor.max", hi=_MOST_SLOTS, label="Armor Score", group="Defense", always=True)
    evasion = number(default=10, hi=100, label="Evasion", group="Defense", always=True)

    # Said aloud, "major" is the base. So that comes first, and the final value is quiet.
    base_major = number(name="major.base", hi=1000, label="base Major")
    base_severe = number(name="severe.base", hi=1000, label="base Severe")
    major = number(label="Major", group="Defense", always=True, announce=True, quiet=True)
    severe = number(label="Severe", group="Defense", always=True, announce=True, quiet=True)
    major_mod = number(name="major.mod", lo=-1000, hi=1000, quiet=True, since=2)
    severe_mod = number(name="severe.mod", lo=-1000, hi=1000, quiet=True, since=2)
    primary = word(Owned("item"), label="primary weapon", since=2)
    counted = words(ordered=True, name="equipment-parts", fixed=True, quiet=True, since=2)  # see equipment.py
    resist, immune = Combatant.resist.again(), Combatant.immune.again()
    hidden, restrained = Combatant.hidden.again(), Combatant.restrained.again()
    vulnerable, applied = Combatant.vulnerable.again(), Combatant.applied.again()
    conditions, forward, ongoing = Combatant.conditions.again(), Combatant.forward.again(), Combatant.ongoing.again()
    state = word(Word("ok", "dying", "unconscious", "dead", "retired"), default="ok", group="Now", status=True)
    scars = number(hi=_HOPE_SLOTS, group="Now")
    downtime = number(hi=10, label="downtime moves left", group="Now")
    helpers = words(Thing("pc"), ordered=True, lapses="scene", label="helped by", group="Now", status=True, since=2)
    tag_teamed = flag(lapses="start", label="Tag Team started", group="Now", quiet=True)
    marked_traits = words(Word(*TRAITS), label="marked traits", group="Advances")
    advancements = words(ordered=True, label="slots taken", group="Advances", quiet=True)
    features = _feature_names("About")
    gold, chests, bags, handfuls = Purse.gold.again(), Purse.chests.again(), Purse.bags.again(), Purse.handfuls.again()

    @flag(since=2)
    def retired(self) -> bool:
        return self.state.value == "retired"

    @property
    def in_play(self) -> bool:
        return self.state.value not in ("dead", "retired")


@Hero.hope.default
def _starting_hope(hero: Hero) -> int:
    return min(2, hero.hope_slots.value)


@Hero.retired.on_set
def _retire(hero: Hero, retired: FlagCell, value: bool) -> None:
    if value != retired.value:
        hero.state.put("retired" if value else "ok")


def living(table: Table) -> list[Hero]:
    """The player characters who are still in the story, present or not."""
    return [hero for hero in Hero.all(table) if hero.in_play]


class Adversary(Combatant, kind="npc", details={"experiences": Many(Rated(), ordered=True)}):
    tier = number(hi=4, group="About", since=2)
    role = word(group="About", since=2)
    difficulty = number(default=10, hi=100, label="Difficulty", group="Defense", always=True)
    attack = word(DamageDice(flat=Number(-100, 100)), group="Attack", since=2)
    range = word(group="Attack", since=2)
    damage = word(Dice(or_flat=True), group="Attack", since=2)
    type = words(DAMAGE_TYPES.item, group="Attack", since=2)
    direct = flag(group="Attack", since=2)
    critical = number(hi=20, label="critical from", group="Attack", since=2)
    horde = word(Dice(or_flat=True), label="horde damage", group="Attack", since=2)
    minion = number(hi=1000, group="Defense", since=2)
    thresholds = word(Thresholds(), since=2)
    major, severe = Combatant.major.again(), Combatant.severe.again()
    resist, immune = Combatant.resist.again(), Combatant.immune.again()
    hidden, restrained = Combatant.hidden.again(), Combatant.restrained.again()
    vulnerable, applied = Combatant.vulnerable.again(), Combatant.applied.again()
    conditions, forward, ongoing = Combatant.conditions.again(), Combatant.forward.again(), Combatant.ongoing.again()
    features = _feature_names("About")

    @flag(group="Conditions", status=True, announce=True)
    def defeated(self) -> bool:
        return not self.hp.room


class GameMaster(Sheet, kind="gm"):
    fear = number(hi=12, label="Fear", group="Pools", boxes=True, pool=True, always=True)


class HeroParty(Purse, kind="party"):
    @number(group="Level", always=True)
    def level(self) -> int:
        return max([1, *(hero.level.value for hero in Hero.all(self.table))])

    milestone = number(hi=TOP_LEVEL, label="milestone level", group="Level")
    short_rests = number(label="short rests", group="Rests", status=True)
    rest = word(Word("short", "long"), label="latest rest", group="Rests", quiet=True)
    resting = flag(group="Rests", quiet=True)
    gold, chests = Purse.gold.again(since=2, status=True), Purse.chests.again(since=2)
    bags, handfuls = Purse.bags.again(since=2), Purse.handfuls.again(since=2)


class Countdown(Sheet, kind="countdown", details={"random": DamageDice()}, main="left"):
    left = number(hi="size", label="countdown", group="Countdown", boxes=True, counts="left", always=True, status=True)
    size = number(default=4, lo=1, hi=LONGEST_COUNTDOWN)
    type = word(Word("standard", "progress", "consequence", "long-term"), default="standard", group="Kind", status=True)
    loop = flag(label="loops", group="Kind", status=True)
    step = number(lo=-LONGEST_COUNTDOWN, hi=LONGEST_COUNTDOWN, group="Kind", signed=True)
    link = word(Thing("countdown"), label="linked to", group="Kind")
    secret = Concealable.secret.again(since=2)

    @property
    def pace(self) -> str:
        """Its type, which is standard if that has been emptied."""
        return self.type.value or "standard"


class Experience(Sheet, kind="experience", owners=("pc", "npc"), main="bonus"):
    bonus = number(default=2, lo=-20, hi=20, group="Experience", signed=True, always=True)


class Harmful(Sheet):
    """What a weapon, a card and a feature may say of their damage."""

    damage = word(DAMAGE, group="Damage", since=2)
    type = words(Word("physical", "magic", "either"), group="Damage", since=2)
    powerful = flag(group="Damage", since=2)


class Armament(Harmful, kind="item", owners=("pc", "npc"), details={"gear": listed_as("gear")}):
    equipped = flag(lapses="given", group="Item", since=2)
    tier = number(hi=4, group="Item", since=2)
    damage = word(DAMAGE, group="Weapon")
    trait = word(Word(*TRAITS), group="Weapon")
    type, powerful = Harmful.type.again(group="Weapon"), Harmful.powerful.again(group="Weapon")
    range = word(group="Weapon", since=2)
    hands = number(hi=2, group="Weapon", since=3)  # `h` is `heals`
    slot = word(Word("primary", "secondary"), group="Weapon", since=2)
    thresholds = word(Thresholds(), group="Armor", since=2)
    score = number(lo=-20, hi=20, label="Armor Score", group="Armor", since=2)
    marked = number(hi=_MOST_SLOTS, label="slots marked", group="Armor", quiet=True, since=2)
    agility, strength, finesse, instinct, presence, knowledge = (
        number(lo=-20, hi=20, group="Bonuses", signed=True, since=2) for _ in TRAITS
    )
    evasion = number(lo=-20, hi=20, label="Evasion", group="Bonuses", signed=True, since=2)
    major = number(lo=-1000, hi=1000, label="Major", group="Bonuses", signed=True, since=2)
    severe = number(lo=-1000, hi=1000, label="Severe", group="Bonuses", signed=True, since=2)
    attack = number(lo=-20, hi=20, group="Bonuses", signed=True, since=2)
    spellcast = number(lo=-20, hi=20, label="Spellcast", group="Bonuses", signed=True, since=2)
    features = _feature_names("Item")

    @property
    def is_armor(self) -> bool:
        return bool(self.thresholds)

    @property
    def is_weapon(self) -> bool:
        return bool(self.damage or self.trait or self.slot)


class Ability(Harmful):
    """What cards and features share."""

    domain = word(group="Use", since=2)
    hope = number(hi=12, label="Hope cost", group="Use", since=2)
    stress = number(hi=12, label="Stress cost", group="Use", since=2)
    roll = word(Word("spellcast", "attack", *TRAITS), group="Use", since=2)
    vs = number(hi=100, label="Difficulty", group="Use", since=2)
    times = word(Word("proficiency", "spellcast"), group="Damage", since=2)
    uses = number(hi=100, label="most uses", group="Use", since=2)
    left = number(hi="uses", label="uses", group="Use", counts="left", since=2)
    per = word(_PERIODS, group="Use", since=2)


class DomainCard(Ability, kind="card", owners=("pc",)):
    level = number(default=1, lo=1, hi=TOP_LEVEL, group="Card")
    recall = number(hi=12, label="recall cost", group="Card")
    multiclass = flag(group="Card")
    vault = flag(label="in the vault", group="Card")


class Feature(Ability, kind="feature", owners=("pc",), main="left"):
    uses = number(default=1, lo=1, hi=100)
    left = number(hi="uses", label="uses", group="Feature", boxes=True, counts="left", always=True)
    per = word(_PERIODS, default="rest", group="Feature")


class HouseRules(Sheet, kind="rules"):
    help_stacks = switch(False)
    stress_overflow = word(Word("once", "each"), default="once", group="Switches", always=True)
    massive_damage = switch(False)
    reaction_resources = switch(False)


SHEETS = (Hero, GameMaster, HeroParty, Adversary, Countdown, Experience, Armament, DomainCard, Feature, HouseRules)
