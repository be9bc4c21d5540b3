"""Root's declarations, and which module answers for each command."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Self

from ledger.entries import Intent
from ledger.events import Removed, Rolled
from ledger.games.root import (
    advancement,
    connections,
    drives,
    equipment,
    fights,
    harm,
    moves,
    npcs,
    picks,
    reputation,
    ruins,
    schema,
    travel,
    vagabonds,
    weapons,
    words,
)
from ledger.games.root.schema import Connection, RootMove
from ledger.rules.details import Details
from ledger.rules.effects import HELD_EFFECT_FIELDS, HELD_EFFECTS
from ledger.rules.fields import Kind, switch
from ledger.rules.game import Game, Shorthand
from ledger.rules.move import MoveInPlay
from ledger.rules.play import Play
from ledger.rules.review import Evening, Section, Standing
from ledger.rules.rolls import Check
from ledger.rules.schema import Move, Rule
from ledger.rules.shapes import Scope, Shape
from ledger.rules.table import Table

_SWITCHES = {
    "auto-drives": True,
    "check-skills": True,
    "reputation-carry": True,
    "reputation-rebound": True,
    "reputation-bank": True,
    "exact-gates": False,
    "favor-needs-prestige": True,
    "modifier-cap": False,
    "cap-bonuses": False,
    "repeat-picks": False,
    "quick-shot-miss-costs": False,
    "mob-empty-tracks": True,
    "setup-pays": False,
    "swapped-drive-pays": False,
    "late-connection-marks": True,
}


class Root(Game):
    id, name, folder = "root", "Root", Path(__file__).parent
    declared = (
        vagabonds.PC,
        npcs.NPC,
        Kind("faction"),
        connections.CONNECTION,
        equipment.ITEM,
        ruins.PARTY,
        Kind("rules", (switch(name, default) for name, default in _SWITCHES.items())),
    )
    sections = {
        "move": RootMove,
        "stat": RootMove,
        "nature": schema.Nature,
        "drive": schema.Drive,
        "connection": Connection,
        "feat": schema.Feat,
        "risk": schema.Risk,
        "advance": schema.Advance,
        "playbook": schema.Playbook,
        "playbook-move": schema.PlaybookMove,
        "gm-move": schema.GmMove,
        "npc": schema.Block,
        "group": schema.Group,
        "faction": schema.Faction,
    }
    stats = (*schema.STATS, *reputation.STATS)
    readings = (moves.BANDS, ruins.FINDS)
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
    steps = {
        **{code: irregular.step or picks.take_options for code, irregular in moves.IRREGULAR.items()},
        "options": picks.take_options,
        "weapon": moves.resolve_with_weapon,
        "wear": harm.take_wear,
        "pace": travel.share_out,
        "preparation": ruins.pay_for_preparation,
        "find": ruins.spend_dice,
        "connection": connections.fill_in,
    }
    effects = {
        **HELD_EFFECTS,
        **connections.EFFECTS,
        **fights.EFFECTS,
        **equipment.EFFECTS,
        **reputation.EFFECTS,
        **travel.EFFECTS,
    }
    effect_fields = {
        **HELD_EFFECT_FIELDS,
        **dict.fromkeys((*reputation.EFFECTS, *equipment.EFFECTS, "wear", "extra", "guard"), "amount"),
        **dict.fromkeys(("reply", "turn", "dodge", "arrive"), ""),
        "deal": "to=target|first|last|groups|individuals path amount word=pierces",
        "strike": "word=pierces",
        "suffer": "to path amount",
    }

    def __init__(self) -> None:
        super().__init__()
        self._add_subjects()

    def with_pack(self, pack: Mapping[str, Any]) -> Self:
        game = super().with_pack(pack)
        game._add_subjects()
        return game

    def _add_subjects(self) -> None:
        """A drive that names someone gets a path of its own, such as `ash.revenge`."""
        pc = self.kinds["pc"]
        naming = (drive for drive in self.rules("drive", schema.Drive).values() if drive.subject)
        self.kinds["pc"] = pc.extended(drives.subject_field(drive) for drive in naming if drive.id not in pc.fields)

    def takes(self, verb: str, move: Move | None = None) -> Mapping[str, Shape]:
        shapes = dict(super().takes(verb, move))
        if isinstance(move, RootMove):
            shapes |= {key: self.move_details[key] for key in _implied_details(move)}
        if verb == "pick":
            # Any blow may leave wear to place, and any new connection may lack a name.
            shapes |= connections.NAMES if isinstance(move, Connection) else {"wear": self.move_details["wear"]}
        return shapes

    def options(self, scope: Scope) -> Collection[str]:
        if scope.move and scope.move.code == "long-shot":
            return self.move(Details(scope.details).word("via", weapons.PLAIN_SHOT)).options
        return super().options(scope)

    def goals(self, scope: Scope) -> Collection[str]:
        return ["nature", *self.ids("drive", "nature")]

    def in_play(self, table: Table, pc: str) -> bool:
        return table.word(f"{pc}.state") != "dead"

    def follows(self, table: Table, intent: Intent) -> Callable[[Rolled], bool] | None:
        if self.move(intent.what).code != "help":
            return None
        on = Details(intent.details).words("on")
        return lambda roll: roll.who in on if on else roll.reading == moves.BANDS.name and roll.who not in intent.who

    def faults(self, rule: Rule) -> Iterable[tuple[str, str]]:
        from ledger.games.root.faults import faults

        return faults(self, rule)

    def make(self, move: MoveInPlay) -> None:
        moves.make(move)

    def check(self, move: MoveInPlay) -> Check:
        return moves.check(move)

    def started(self, play: Play) -> None:
        ruins.offer_finds(play)

    def decided(self, play: Play) -> None:
        equipment.check_loads(play)
        if any(getattr(event, "path", "") == "party.dice" for event in play.events):
            ruins.withdraw_spent_offers(play)
        if any(isinstance(event, Removed) for event in play.events):
            connections.forget_removed(play)

    def harm(self, play: Play, who: str, amount: int | None) -> None:
        harm.harm(play, who, amount)

    def heal(self, play: Play, who: str, amount: int | None) -> None:
        harm.heal(play, who, amount)

    def fulfil(self, play: Play, who: str, goal: str) -> None:
        vagabonds.expect_pc(play, who, "has a nature and drives")
        drives.fulfil(play, who, goal)

    def advance(self, play: Play, who: str) -> None:
        vagabonds.expect_pc(play, who, "advances")
        advancement.advance(play, who)

    def swap(self, play: Play, who: str) -> None:
        vagabonds.expect_pc(play, who, "swaps")
        advancement.swap(play, who)

    def review(self, evening: Evening) -> Sequence[Section]:
        from ledger.games.root.review import review  # no write needs it

        return review(evening)

    def standings(self, table: Table) -> Sequence[Standing]:
        return reputation.standings(table)


def _implied_details(move: RootMove) -> list[str]:
    """Those that follow from the rest of a move's data, so that it needn't list them."""
    paces = move.paces.values()
    implied = {
        ("with", "ally"): move.weapon,
        ("with",): move.does(*weapons.ARMED, "mend"),
        ("absorb", "wear"): move.weapon or move.does(*fights.HARMFUL),
        ("kind",): move.kinds,
        ("ally",): move.gate
        or move.stat in reputation.STATS
        or any(effect.to == "ally" for effect in move.every_effect()),
        ("pace", *(track for pace in paces for track in pace.pool)): paces,
        ("injury", "wear"): any(pace.flight for pace in paces),
        tuple(words.NEW_ITEM): move.does("treasure") or move.code == "improvise",
    }
    return [key for keys, applies in implied.items() if applies for key in keys]
