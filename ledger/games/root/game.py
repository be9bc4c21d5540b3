"""Root's declarations, and which module answers for each command."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from ledger.engine import Play
from ledger.entries import Intent
from ledger.events import Removed, Rolled
from ledger.games.root import (
    advancement,
    basic_moves,
    connections,
    drives,
    equipment,
    fights,
    harm,
    moves,
    offers,
    reputation,
    results,
    ruins,
    travel,
    vagabonds,
    weapon_moves,
    weapons,
    words,
)
from ledger.games.root.schema import SECTIONS, STATS, Connection, Drive, RootMove
from ledger.games.root.sheets import SHEETS, Denizen
from ledger.inputs import Input
from ledger.kit.evidence import Evening
from ledger.kit.game import Game
from ledger.kit.review import Section
from ledger.model import Details, Field, Move, Rule, Scope, Shape, Shorthand, Table
from ledger.model.readings import TWO_D6
from ledger.values import Value


class Root(Game):
    id, name, folder = "root", "Root", Path(__file__).parent
    sheets = SHEETS
    sections = SECTIONS
    stats = (*STATS, *reputation.STATS)
    readings = (TWO_D6, ruins.FINDS)
    band_groups = {"hit": ("strong", "weak")}
    shorthands = {
        "help": Shorthand("help-or-interfere", {"form": "help"}),
        "interfere": Shorthand("help-or-interfere", {"form": "interfere"}),
        "forest": Shorthand("travel-through-the-forest"),
        "path": Shorthand("travel-along-the-path"),
        "camp": Shorthand("make-camp-in-the-ruins"),
    }
    verb_details = words.VERB_DETAILS
    move_details = words.MOVE_DETAILS

    regular = moves.REGULAR
    irregular = (
        basic_moves.IRREGULAR | weapon_moves.IRREGULAR | reputation.IRREGULAR | ruins.IRREGULAR | connections.IRREGULAR
    )
    steps = {
        "options": results.take_options,
        "weapon": results.resolve_with_weapon,
        "wear": harm.take_wear,
        "pace": travel.share_out,
        "preparation": ruins.pay_for_preparation,
        ruins.FIND: ruins.spend_dice,
        connections.FILL_IN: connections.fill_in,
    }
    effects = connections.EFFECTS | fights.EFFECTS | equipment.EFFECTS | reputation.EFFECTS | travel.EFFECTS
    vital, money, stat_blocks, takes_other_dice = "injury", "coin", "npc", True
    may_wait = (*Game.may_wait, *words.BLOW, *words.NEW_ITEM, *words.CONNECTION_NAMES, "kind")
    bonus_holders = ("pc", "npc", "faction", "gm", "party")  # only a vagabond rolls, but the GM may track any of them
    newer_words = {2: {"roll key": "stat dice", "heal key": "heal heal-total"}}
    once_ignored = [("forward", "word", ""), ("ongoing", "word", "")]

    has_move, abilities = staticmethod(moves.has_move), staticmethod(vagabonds.abilities)
    wound, restore = staticmethod(harm.wound), staticmethod(harm.restore)
    heal, harm = staticmethod(harm.heal), staticmethod(harm.harm)
    advance, swap = staticmethod(advancement.advance), staticmethod(advancement.swap)
    fulfil, offers = staticmethod(drives.fulfil), staticmethod(offers.offers)
    started, standings = staticmethod(ruins.offer_finds), staticmethod(reputation.standings)

    def fields_from_rules(self) -> Iterable[tuple[str, Field]]:
        """A drive that names someone gets a path of its own, such as `ash.revenge`."""
        naming = (drive for drive in self.rules("drive", Drive).values() if drive.subject)
        return [("pc", Field(drive.id, words.Subject(), group="Playbook")) for drive in naming]

    def details_of(self, verb: str, move: Move | None) -> Mapping[str, Shape]:
        """Any new connection may lack a name, and any blow may leave wear to place."""
        if verb != "pick":
            return super().details_of(verb, move)
        more = words.CONNECTION_NAMES if isinstance(move, Connection) else {"wear": words.BLOW["wear"]}
        return {**super().details_of(verb, move), **more}

    def implied(self, verb: str, move: Move) -> Iterator[str]:
        rule = self.move_as(move.id, RootMove)
        if rule.weapon:
            yield from ("with", "ally")
        if rule.weapon or rule.does(*fights.HARMFUL):
            yield from words.BLOW
        if rule.stat in STATS and rule.id != rule.stat and verb == "roll":
            yield "stat"
        if rule.kinds:
            yield "kind"
        if rule.gate or rule.stat in reputation.STATS or any(effect.to == "ally" for effect in rule.every_effect()):
            yield "ally"
        for pace in rule.paces.values():
            yield from ("pace", *pace.tracks)
        if rule.code == "improvise":
            yield from words.NEW_ITEM

    def group_of(self, rule: Move) -> str:
        move = self.move_as(rule.id, RootMove)
        if move.weapon:
            return "weapon skill" if move.is_skill else "weapon move"
        if move.gate or move.stat in reputation.STATS:
            return "reputation move"
        return "band move" if move.together else super().group_of(rule)

    def options(self, scope: Scope) -> Collection[str]:
        if scope.move and scope.move.code == "long-shot":
            return self.move(Details(scope.details).word("via", weapons.PLAIN_SHOT)).options
        return super().options(scope)

    def is_beaten(self, table: Table, npc: str) -> bool:
        return Denizen(table, npc).state.value in ("out", "routed")

    def stat_block(self, block: str) -> dict[str, Value]:
        return {"block": block}

    def goals(self, scope: Scope) -> Collection[str]:
        return ["nature", *self.ids("drive", "nature")]

    def follows(self, table: Table, intent: Intent) -> Callable[[Rolled], bool] | None:
        if self.move(intent.what).code != "help":
            return None
        on = Details(intent.details).words("on")
        return lambda roll: (
            roll.who in on
            if on
            else self.reading(roll.reading).outcomes == TWO_D6.outcomes and roll.who not in intent.who
        )

    def faults(self, rule: Rule) -> Iterable[tuple[str, str]]:
        from ledger.games.root.faults import faults  # only an import needs it

        return faults(self, rule)

    def decided(self, play: Play) -> None:
        if changes := play.changes():
            equipment.check_loads(play, changes)
            ruins.withdraw_spent_offers(play, changes)
        if any(isinstance(event, Removed) for event in play.events):
            connections.forget_removed(play)

    def creation(self, given: Mapping[str, str]) -> Iterator[tuple[str, Input]]:
        return vagabonds.creation(self, given)

    def review(self, evening: Evening) -> Sequence[Section]:
        from ledger.games.root.review import review  # no write needs it

        return review(evening)
