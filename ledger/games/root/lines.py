"""The passives that bear on one line: which of them fit, whose they are, and taking one up."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache

from ledger.engine import MoveInPlay, Play
from ledger.forms import Hint
from ledger.games.root import npcs, traits
from ledger.games.root.schema import DICE_CHANGES, PLAIN_SHOT, PlaybookMove, RootMove, RootPassive, Tag, Trait, rule_of
from ledger.games.root.sheets import Delve, Denizen, Equipment, HouseRules, Vagabond
from ledger.kit import passives
from ledger.kit.passives import Situation
from ledger.model import Details, Effect, Rule, Rulebook, Table

Boost = passives.Boost[RootPassive]
_Words = tuple[str, ...]
_ByChange = Mapping[str, Sequence[Boost]]

_TAKEN = "taken-up"  # a detail, so that a step which is answered later doesn't charge a price again
SWITCHED_ON = "switched-on"  # likewise a detail
_FAMOUS = 2


class Line(Situation[RootPassive], frozen=True):
    """A move being made; or with none, boxes being marked, perhaps with a `faction`; or just someone's sheet."""

    making: MoveInPlay | None = None
    claims: tuple[str, ...] = ()
    faction: str = ""

    @property
    def pc(self) -> Vagabond:
        return Vagabond(self.table, self.who)

    @property
    def details(self) -> Details:
        return self.making.details if self.making else Details()

    @property
    def is_rolled(self) -> bool:
        return bool(self.making and self.making.is_rolled)

    @property
    def is_switched_on(self) -> bool:
        """A move that is answered later goes by the switch as it was when the move was made."""
        if self.making and self.making.play.intent.verb == "pick":
            return self.details.flag(SWITCHED_ON)
        return HouseRules(self.table).playbook_moves.value

    @property
    def names(self) -> set[str]:
        """Every word that a passive's `moves` may call this line."""
        if self.making is None:
            return set()
        rule, word = rule_of(self.making), self.details.word
        within = {"feat": word("feat"), "help": word("form", "help"), "long-shot": word("via", PLAIN_SHOT)}
        return {*rule.names, word("pace"), within.get(rule.code, "")} - {""}

    def candidates(self, changes: str = "") -> Sequence[Boost]:
        """The passives of all that they have or claim, and of the move being made. With `changes`, just those."""
        move, together = (self.making.rule.id, self.making.rule.together) if self.making else ("", False)
        return self.table.remembered(_gathered, self.who, self.claims, move, together).get(changes, ())

    def fitting(self, *changes: str) -> Iterator[Boost]:
        """Those that apply. The reply names any that would, with the switch on."""
        for boost in self.possible(*changes):
            if self.applies(boost):
                yield boost
            elif boost.passive.by == "auto" and not ("total" in self.details and "roll" in changes):
                self.mention(boost)

    def active(self, *changes: str) -> list[Boost]:
        """As `boosts`, with nothing said of the others."""
        return [boost for boost in self.possible(*changes) if self.applies(boost) and not boost.missing]

    def possible(self, *changes: str) -> Iterator[Boost]:
        """Those whose conditions hold, whether or not they are claimed or switched on."""
        for each in changes:
            for boost in self.candidates(each):
                source, passive = boost.source, boost.passive
                holds = self.suits(source, passive) and self.came_up(passive)
                if holds and source.id not in self.details.words("waive"):
                    is_met = not passive.when or not set(passive.when).isdisjoint(self.words)
                    yield boost if is_met else boost._replace(missing=passive.when[:1])

    def applies(self, boost: Boost) -> bool:
        passive = boost.passive
        if not passive.by:
            return self.owner_of(boost.source) == self.who
        is_claimed = (passive.role or boost.source.id) in self.claims
        return is_claimed or (passive.by == "auto" and self.is_switched_on)

    def suits(self, source: Rule, passive: RootPassive) -> bool:
        """The conditions that are known before the dice."""
        if passive.moves or passive.unless:
            names = self.names if passive.by or isinstance(source, Tag) else {self.move}
            if (passive.moves and names.isdisjoint(passive.moves)) or not names.isdisjoint(passive.unless):
                return False
        return (
            bool(owner := self.owner_of(source))
            and (not passive.by or self._suits_the_dice(passive))
            and (not passive.during or Vagabond(self.table, owner).flag_named(passive.during).value)
            and passive.role in ("", traits.role_of(self.table, owner))
            and (not passive.kind or passive.kind == self._kind)
            and (not isinstance(source, Tag) or not source.on_weapon or self._is_in_hand(source))
            and all(_CONDITIONS[condition](self, source) for condition in passive.only)
        )

    def came_up(self, passive: RootPassive) -> bool:
        """Those that rest on the result, and on the foe."""
        return (
            (not passive.pick or passive.changes == "extra" or passive.pick in self.picks)
            and self.is_in(passive.band)
            and (not passive.total or (self.making is not None and self.making.total_or_zero >= passive.total))
            and (not passive.against or any(self._is(foe, passive.against) for foe in self.targets))
        )

    def owner_of(self, source: Rule) -> str:
        """On a band move it may be any member. It is nobody, if only someone who is away has it."""
        if not (isinstance(source, Trait) and self.making and self.making.rule.together):
            return self.who
        members = traits.claimants(self.table, self.who, self.making.rule)
        owners = (each for each in members if traits.has(self.table, each, source, whole=False))
        return next(owners, self.who if source.id in (*self.claims, self.move) else "")

    def item_of(self, source: Rule) -> Equipment | None:
        """The item that has a tag. One that this very line has destroyed still gives its last use."""
        if not isinstance(source, Tag):
            return None
        owner, named = self.owner_of(source), self.details.word("with")
        every = traits.items_with(self.table, owner, source.id, whole=False)
        items = [named] if named in every else traits.items_with(self.table, owner, source.id) or every
        return Equipment(self.table, items[0]) if items else None

    def mention(self, boost: Boost) -> None:
        if not isinstance(self.table, Play):
            return
        entry = self.making.entry if self.making else self.table.entry
        if self.table.intent.verb in ("roll", "use", "harm", "mark", "gain") or entry != self.table.entry:
            typed = (self.making or self.table).details.words("has")
            self.table.hint(
                Hint(f"For {boost.title}", "amend", entry, has=(*typed, boost.passive.role or boost.source.id))
            )
        else:
            self.table.hint(switch_hint(boost.source))

    def take_up(self, boost: Boost, text: str = "") -> None:
        """Its effect has come up: pay its price and say so, once in a move."""
        if self.making is None:
            return
        move, passive, taken = self.making, boost.passive, self.details.words(_TAKEN)
        if (key := f"{boost.source.id}:{passive.changes}:{passive.pick}") in taken:
            return
        move.details[_TAKEN] = (*taken, key)
        if text := passive.text or text:
            move.play.remark(f"{boost.title}: {text}")
        if not passive.costs:
            self.use_up(boost)
        self.apply(boost.source, passive.price)

    def was_taken_up(self, boost: Boost) -> bool:
        return f"{boost.source.id}:{boost.passive.changes}:{boost.passive.pick}" in self.details.words(_TAKEN)

    def use_up(self, boost: Boost) -> None:
        """For one that works once a session or a scene: for each item, if it is a tag."""
        if once := boost.passive.once:
            holder = self.item_of(boost.source) or Vagabond(self.table, self.owner_of(boost.source))
            used = holder.used if once == "session" else holder.used_this_scene
            reason = f"{holder.name} has already used {boost.title} this {once}."
            holder.play.require(boost.source.id not in used, "once", reason)
            used.include(boost.source.id)

    def set_off(self, move: MoveInPlay, boost: Boost) -> None:
        if not (boost.passive.by or boost.passive.price or boost.passive.once or isinstance(boost.source, Tag)):
            super().set_off(move, boost)
            return
        self.take_up(boost)
        self.apply(boost.source, boost.passive.effects)

    def apply(self, source: Rule, effects: tuple[Effect, ...]) -> None:
        """As the trait's own, so that the options of the move being made don't bend them. A tag wears its own item."""
        if not effects or self.making is None:
            return
        own, item = self.making.passed_to(self.owner_of(source)), self.item_of(source)
        own.details, own.rule = self.making.details, source if isinstance(source, RootMove) else own.rule
        with own.play.because(source.id):
            for effect in effects:
                if effect.do == "wear" and item:
                    item.wear.mark(effect.amount)
                else:
                    own.apply([effect])

    @property
    def _kind(self) -> str:
        return self.details.word("kind", next(iter(rule_of(self.making).kinds), "")) if self.making else ""

    def _suits_the_dice(self, passive: RootPassive) -> bool:
        if passive.changes in DICE_CHANGES:
            return self.is_rolled
        return passive.changes != "no-dice" or not self.is_rolled

    def _is_in_hand(self, tag: Tag) -> bool:
        """Unclaimed, a sword's tags stay out of a grapple."""
        if self.making is None or not (weapon := self.details.word("with")) or not weapon.startswith(f"{self.who}."):
            return False
        rule = rule_of(self.making)
        is_wielded = rule.uses_weapon or tag.id in self.claims or isinstance(rule, Tag)
        return is_wielded and any(each is tag for each in traits.tags_of(self.table, weapon))

    def _is(self, foe: str, sort: str) -> bool:
        npc = Denizen(self.table, foe)
        if sort == "enemy":
            return bool(npc.exists and npc.faction and npc.faction.value == self.pc.enemy.value)
        return npcs.is_group(self.table, foe) if sort == "group" else npc.exists


def _gathered(table: Table, who: str, claims: _Words, move: str, together: bool) -> _ByChange:
    theirs: _Words = ()
    for other in table.things("pc") if together else ():
        if other != who:
            theirs += traits.learned(table, other) + traits.tag_words(table, other)
    own = traits.learned(table, who) + Vagabond(table, who).connections_held
    return _by_change(table.game, own, traits.tag_words(table, who), theirs, claims, move)


@lru_cache(maxsize=256)
def _by_change(game: Rulebook, own: _Words, tags: _Words, of_the_band: _Words, claims: _Words, made: str) -> _ByChange:
    """Remembered, since they seldom differ from one roll to the next. All of them are under the empty word."""
    found: list[Rule | None] = []
    for name in own:
        learned, move = game.catalogue["playbook-move"].get(name), game.moves.get(name)
        found.append(learned if isinstance(learned, Trait) and learned.is_plain else None)
        found.append(None if isinstance(move, Tag) else move)
    found += (rule for word in tags if isinstance(rule := game.moves.get(word), Tag))
    found += (rule for word in of_the_band if (rule := traits.named(game, word)) and not rule.is_plain)
    found += (traits.named(game, word) for word in (*claims, made))
    index = defaultdict[str, list[Boost]](list)
    for source in {id(each): each for each in found if isinstance(each, RootMove)}.values():
        for passive in source.passive:
            for changes in ("", passive.changes):
                index[changes].append(Boost(source, passive, passive.amount, ()))
    return dict(index)


def of(move: MoveInPlay, who: str = "", foe: str = "", faction: str = "") -> Line:
    """For the roller, or for someone else whom the move touches. Only those who typed the line have its claims."""
    who, details = who or move.who, move.details
    picks = (move.picks or details.words("pick")) + details.words("extras")
    targets = (foe,) if foe else move.targets
    claimed = claims_of(move, who)
    return Line(
        move.play, who, move.rule.id, details.words("when"), targets, picks, move.outcome, move, claimed, faction
    )


def could_change(move: MoveInPlay, changes: str = "") -> bool:
    """Whether the roller has any candidates. At most points of most rolls there are none, and so no need of a line."""
    claims = claims_of(move, move.who) if "has" in move.details else ()
    return changes in move.play.remembered(_gathered, move.who, claims, move.rule.id, move.rule.together)


def boosts(move: MoveInPlay, changes: str) -> list[Boost]:
    return of(move).boosts(changes) if could_change(move, changes) else []


def active(move: MoveInPlay, changes: str) -> list[Boost]:
    return of(move).active(changes) if could_change(move, changes) else []


def claims_of(move: MoveInPlay, who: str) -> _Words:
    return claims_in(move.play, move.details, move.rule) if who in move.play.intent.who else ()


def marking(pc: Vagabond, faction: str = "") -> Line:
    """For boxes being marked on their sheet, by whatever line."""
    play, claimed = pc.play, []
    for word in claims_in(play, play.details, play.game.moves.get(play.intent.what)):
        rule = traits.named(play.game, word)
        owners = [each for each in play.things("pc") if rule and traits.has(play, each, rule, whole=False)]
        if pc.path in (owners or play.intent.who):
            claimed.append(word)
    return Line(play, pc.path, claims=tuple(claimed), faction=faction)


def claims_in(table: Table, details: Details, rule: Rule | None = None) -> tuple[str, ...]:
    """The words of `has=` that are traits. A homebrew move's own fact keeps its meaning."""
    if "has" not in details:
        return ()
    facts = (*rule.facts, *rule.lacking) if isinstance(rule, RootMove) else ()
    return tuple(
        dict.fromkeys(word for word in details.words("has") if word not in facts and traits.named(table.game, word))
    )


def switch_hint(source: Rule) -> Hint:
    return Hint(f"For {source.title} to count", "set", "rules.playbook-moves", True)


def _knows_the_feat(line: Line, source: Rule) -> bool:
    return line.pc.knows(line.details.word("feat"))


def _is_own_playbook(line: Line, source: Rule) -> bool:
    """Whether the line makes or claims a move of the playbook that this passive comes from."""
    rules = (traits.named(line.table.game, word) for word in (line.move, *line.claims))
    return isinstance(source, PlaybookMove) and any(
        isinstance(rule, PlaybookMove) and rule.playbook == source.playbook for rule in rules
    )


def _is_improvised(line: Line, source: Rule) -> bool:
    weapon = Equipment(line.table, line.details.word("with") or "none")
    return weapon.exists and not weapon.wear.max and line.making is not None and rule_of(line.making).uses_weapon


def _is_its_faction(line: Line, source: Rule) -> bool:
    item = line.item_of(source)
    return item is not None and line.faction in ("", item.faction.value)


def _is_famous(line: Line, source: Rule) -> bool:
    return any(abs(line.pc.reputation[faction].value) >= _FAMOUS for faction in line.table.things("faction"))


_CONDITIONS: Mapping[str, Callable[[Line, Rule], object]] = {
    "rolled": lambda line, source: line.is_rolled,
    "unrolled": lambda line, source: not line.is_rolled,
    "in-a-ruin": lambda line, source: Delve(line.table).level.value,
    "known-feat": _knows_the_feat,
    "unknown-feat": lambda line, source: not _knows_the_feat(line, source),
    "own-playbook": _is_own_playbook,
    "improvised": _is_improvised,
    "famous": _is_famous,
    "studied": lambda line, source: line.targets == line.pc.studied.value or not line.pc.studied,
    "with": lambda line, source: line.details.word("with"),
    "without": lambda line, source: not line.details.word("with"),
    # Until the faction is known, these hold.
    "just": lambda line, source: line.faction in ("", line.pc.just.value),
    "enemy": lambda line, source: line.faction in ("", line.pc.enemy.value),
    "its-faction": _is_its_faction,
    "other-faction": lambda line, source: not (line.faction and _is_its_faction(line, source)),
}
