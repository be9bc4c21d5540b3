"""Root's declarations, and which module answers for each command."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from ledger.engine import MoveInPlay, Play
from ledger.entries import Intent
from ledger.events import Removed, Rolled
from ledger.games.root import (
    advancement,
    basic_moves,
    choices,
    claims,
    connections,
    drives,
    equipment,
    fights,
    harm,
    lines,
    loans,
    moves,
    offers,
    playbook_moves,
    reputation,
    results,
    ruins,
    travel,
    vagabonds,
    weapon_moves,
    words,
)
from ledger.games.root.schema import (
    CHANGES,
    PLAIN_SHOT,
    REPUTATIONS,
    SECTIONS,
    STATS,
    Connection,
    Drive,
    GmMove,
    RootMove,
    Tag,
    Trait,
)
from ledger.games.root.sheets import SHEETS, Denizen
from ledger.inputs import Input
from ledger.kit.evidence import Evening
from ledger.kit.game import Game
from ledger.kit.review import Outlook, Section
from ledger.model import Details, Field, Move, Rule, Scope, Shape, Shorthand, Table
from ledger.model.readings import TWO_D6
from ledger.spelling import COUNTING
from ledger.values import Value

_STEPS = {
    "options": results.take_options,
    "weapon": results.resolve_with_weapon,
    "wear": harm.take_wear,
    "pace": travel.share_out,
    "preparation": ruins.pay_for_preparation,
    choices.EXTRAS: choices.take_extras,
    ruins.FIND: ruins.spend_dice,
    connections.FILL_IN: connections.fill_in,
}


class Root(Game):
    id, name, folder = "root", "Root", Path(__file__).parent
    sheets = SHEETS
    sections = SECTIONS
    stats = (*STATS, *REPUTATIONS)
    readings = (TWO_D6, ruins.FINDS, claims.LIFTED, claims.FULLY_LIFTED)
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
    irregular = {
        code: stages._replace(step=stages.step and claims.still_claiming(stages.step))
        for module in (basic_moves, weapon_moves, reputation, ruins, connections, playbook_moves)
        for code, stages in module.IRREGULAR.items()
    }
    steps = {name: claims.still_claiming(step) for name, step in _STEPS.items()}
    effects = {
        name: kind
        for module in (connections, fights, equipment, reputation, travel, playbook_moves)
        for name, kind in module.EFFECTS.items()
    }
    passive_changes = CHANGES
    vital, money, stat_blocks, takes_other_dice = "injury", "coin", "npc", True
    may_wait = (*Game.may_wait, *words.BLOW, *words.NEW_ITEM, *words.CONNECTION_NAMES, "kind")
    bonus_holders = ("pc", "npc", "faction", "gm", "party")  # only a vagabond rolls, but the GM may track any of them
    newer_words = {
        2: {
            "rule": "guardian",  # the move; the drive is older
            "roll key": "stat dice waive",
            "use key": "has waive",
            "harm key": "has with",
            "heal key": "heal heal-total",
        }
    }
    once_ignored = [("forward", "word", ""), ("ongoing", "word", "")]

    has_move = staticmethod(moves.has_move)
    wound, restore = staticmethod(harm.wound), staticmethod(harm.restore)
    heal, harm = staticmethod(harm.heal), staticmethod(harm.harm)
    advance, swap = staticmethod(advancement.advance), staticmethod(advancement.swap)
    fulfil, offers = staticmethod(drives.fulfil), staticmethod(offers.offers)
    started, standings = staticmethod(ruins.offer_finds), staticmethod(reputation.standings)

    def _load(self, pack: Mapping[str, Any]) -> None:
        """A playbook move or a tag gives way to any other move of its id, whichever of the two is homebrew."""
        super()._load(pack)
        for rule_id in (each for each in self.homebrew if isinstance(self.moves.get(each), Trait)):
            for rule in (rules.get(rule_id) for rules in self.catalogue.values()):
                if isinstance(rule, Move) and not isinstance(rule, Trait):
                    self.moves[rule_id] = rule
                    self.words_for = {verb: self._words_for(verb) for verb in self.words_for}

    def situation(self, move: MoveInPlay) -> lines.Line:
        return lines.of(move)

    def can_skip_dice(self, rule: Move, details: Mapping[str, Value]) -> bool:
        return claims.can_skip_dice(self, rule, details)

    def fields_from_rules(self) -> Iterable[tuple[str, Field]]:
        """A drive that names someone gets a path of its own, such as `ash.revenge`."""
        naming = (drive for drive in self.rules("drive", Drive).values() if drive.subject)
        return [("pc", Field(drive.id, words.Subject(), group="Playbook")) for drive in naming]

    def details_of(self, verb: str, move: Move | None) -> Mapping[str, Shape]:
        """Any new connection may lack a name, and any blow may leave wear to place."""
        shapes = super().details_of(verb, move)
        if verb == "pick":
            more = words.CONNECTION_NAMES if isinstance(move, Connection) else {"wear": words.BLOW["wear"]}
            return {**shapes, **more, **({"on": words.SPENDING_HOLD["on"]} if isinstance(move, Trait) else {})}
        # Any tag may be on two items. `with=` says which, unless it would take a prefix from an older detail.
        is_free = (
            move is not None
            and not isinstance(move, GmMove)
            and not any(key[0] == "w" and key != "waive" for key in shapes)
        )
        return {**shapes, "with": words.TIED_ITEM} if is_free else shapes

    def implied(self, verb: str, move: Move) -> Iterator[str]:
        rule = self.move_as(move.id, RootMove)
        if rule.weapon:
            yield from ("with", "ally")
        if rule.weapon or rule.does(*fights.HARMFUL):
            yield from words.BLOW
        if rule.stat in STATS and rule.id != rule.stat and verb == "roll":
            yield "stat"
        if isinstance(rule, Tag):
            yield "with"
        if verb != "pick" and (rule.weapon or rule.id == "meet-someone-important"):
            yield "waive"
        if rule.kinds:
            yield "kind"
        if rule.gate or rule.stat in REPUTATIONS or any(effect.to == "ally" for effect in rule.every_effect()):
            yield "ally"
        for pace in rule.paces.values():
            yield from ("pace", *pace.tracks)
        if rule.code == "improvise":
            yield from words.NEW_ITEM

    def group_of(self, rule: Move) -> str:
        move = self.move_as(rule.id, RootMove)
        if move.weapon:
            return "weapon skill" if move.is_skill else "weapon move"
        if move.gate or move.stat in REPUTATIONS:
            return "reputation move"
        return "band move" if move.together else super().group_of(rule)

    def options(self, scope: Scope) -> Collection[str]:
        if scope.move and scope.move.code == "long-shot":
            scope = scope._replace(move=self.move(Details(scope.details).word("via", PLAIN_SHOT)))
        return [*super().options(scope), *choices.extras_for(scope)]

    def is_beaten(self, table: Table, npc: str) -> bool:
        return Denizen(table, npc).state.value in ("out", "routed")

    def stat_block(self, block: str) -> dict[str, Value]:
        return {"block": block}

    def goals(self, scope: Scope) -> Collection[str]:
        return ["nature", *self.ids("drive", "nature")]

    def follows(self, table: Table, intent: Intent) -> Callable[[Rolled], bool] | None:
        if self.move(intent.what).code != "help" and not playbook_moves.assists(self, intent):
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

    def end_scene(self, play: Play) -> None:
        playbook_moves.put_away_what_is_fleeting(play)
        super().end_scene(play)

    def decided(self, play: Play) -> None:
        if "has" in play.details and play.intent.verb in COUNTING:
            claims.check_mark(play)
        if changes := play.changes():
            playbook_moves.follow_through(play, changes)
            loans.settle(play, changes)
            equipment.check_loads(play, changes)
            equipment.mention_idle_tags(play, changes)
            ruins.withdraw_spent_offers(play, changes)
        if any(isinstance(event, Removed) for event in play.events):
            connections.forget_removed(play)

    def creation(self, given: Mapping[str, str]) -> Iterator[tuple[str, Input]]:
        return vagabonds.creation(self, given)

    def review(self, evening: Evening) -> Sequence[Section]:
        from ledger.games.root.review import review  # no write needs it

        return review(evening)

    def outlook(self, table: Table, pc: str) -> Outlook:
        from ledger.games.root.review import outlook

        return outlook(table, pc)
