"""Dungeon World's declarations."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from itertools import chain
from pathlib import Path

from ledger.entries import Intent
from ledger.events import Rolled
from ledger.games.dungeon_world import (
    aid,
    blows,
    companions,
    damage,
    downtime,
    gear,
    health,
    held,
    journeys,
    levels,
    making,
    picks,
    rolling,
    session,
    sheets,
    words,
)
from ledger.games.dungeon_world.characters import SCORES
from ledger.games.dungeon_world.schema import GameMove, Gear, GroupQuestion, Playbook, move_in, moves_in
from ledger.rules import things
from ledger.rules.game import Game, Shorthand
from ledger.rules.move import MoveInPlay
from ledger.rules.play import Play
from ledger.rules.review import Evening, Section
from ledger.rules.schema import Move, Rule
from ledger.rules.shapes import ENTRY, FACES, OPTIONS, Many, Number, Option, Scope, Shape, Word, listed_as
from ledger.rules.table import Table

_MOVE_DETAILS = {"on": words.TARGETS, "with": words.ITEM, "when": words.WHEN, "ally": words.PC}
_CANCELLING = Word(among=lambda scope: [move.id for move in moves_in(scope.table.game) if move.cancels])
_DICE_FOR = {"damage": "damage", "fixed-damage": "damage", "heal": "heal"}


class DungeonWorld(Game):
    id, name, folder = "dungeon-world", "Dungeon World", Path(__file__).parent
    declared = sheets.KINDS
    # A `roll` is made like a move without being one of the game's: a bare stat, or plain damage.
    sections = {"move": GameMove, "roll": GameMove, "class": Playbook, "gear": Gear, "question": GroupQuestion}
    stats = (*SCORES, *rolling.OTHER_STATS)
    readings = (rolling.BANDS, rolling.TWICE, damage.READING)
    band_groups = {"hit": ("strong", "weak")}
    shorthands = {
        **{stat: Shorthand(score) for stat, score in SCORES.items()},
        "interfere": Shorthand(aid.MOVE, {"pick": ("interfere",)}),
        "journey": Shorthand("undertake-a-perilous-journey"),
        "camp": Shorthand("make-camp"),
    }
    verb_details = {
        "roll": {**_MOVE_DETAILS, "stat": words.STAT, "drop": words.ITEM},
        "use": _MOVE_DETAILS,
        "pick": _MOVE_DETAILS,
        "harm": {
            "piercing": words.Piercing(),
            "attackers": Number(1, 1000),
            "cover": Number(0, 1000),
            "by": words.CREATURE,
            "when": words.WHEN,
            "use": _CANCELLING,
            "with": words.ITEM,
            "pick": OPTIONS,
        },
        "heal": {"by": words.CREATURE, "heal": FACES, "heal-total": Number(0), "when": words.WHEN},
        "fulfil": {"on": words.PC, "new": words.PC},
        "advance": {
            "move": Many(listed_as("move"), ordered=True),
            "stat": words.STAT,
            "instead": Word("retire", "apprentice"),
            "class": listed_as("class"),
        },
    }
    move_details = {
        "damage": FACES,
        "damage-total": Number(),
        "heal": FACES,
        "heal-total": Number(0),
        "days": Number(1, 10_000),
        "coins": Number(0),
        "double": Option(),
        "after": ENTRY,
    }
    steps = {
        "options": picks.take,
        "aside": picks.take_aside,
        "damage": damage.deal,
        "heal": damage.mend,
        "tend": damage.tend,
        "reroll": damage.reroll,
        "aegis": health.bloody_aegis,
        "enhance": gear.enhance,
        "reforge": gear.reforge,
        "encumbrance": making.fail_encumbered,
        "camp": downtime.make_camp,
        "recover": downtime.recover,
        "convalesce": downtime.convalesce,
        "bolster": downtime.bolster,
        "journey": journeys.undertake,
        "journey-role": journeys.name_role,
        "commune": downtime.commune,
        "quest": downtime.quest,
    }
    effects = {**held.EFFECTS, **damage.EFFECTS, **gear.EFFECTS, **companions.EFFECTS, "aid": aid.lend}
    effect_fields = {
        **dict.fromkeys(("forward", "ongoing"), "to amount fits when versus word=once"),
        "armor-forward": "to amount word=once",
        **dict.fromkeys(("take-wounds", "safe", "tire"), ""),
        **dict.fromkeys(("tag", "untag"), "word"),
        "damage-forward": "to amount dice versus",
        "hold": "to amount",
        "name-target": "path",
        "damage": "dice",
        "fixed-damage": "path amount dice path/amount dice/amount",
        "heal": "to amount dice",
        "harm": "to amount word=all",
        "item": "path amount word=set",
        "dent": "amount",
        "aid": "to=target amount",
    }

    def takes(self, verb: str, move: Move | None = None) -> Mapping[str, Shape]:
        """A move that deals damage or heals takes the dice for it, without having to say so."""
        shapes = dict(super().takes(verb, move))
        if move:
            kinds = ["heal"] if move.id == "heal" else [effect.do for effect in move_in(self, move.id).every_effect()]
            for dice in [_DICE_FOR[kind] for kind in kinds if kind in _DICE_FOR]:
                shapes |= {key: self.move_details[key] for key in (dice, f"{dice}-total")}
        return shapes

    def options(self, scope: Scope) -> Collection[str]:
        move = scope.move or self.move(str(scope.details.get("use", "")))
        passives = (passive for other in moves_in(self) for passive in other.passive if move.id in passive.moves)
        lists = [each.options for each in passives] + [each.options for each in move_in(self, move.id).asides.values()]
        return [*dict.fromkeys(chain(move.options, *lists))]

    def goals(self, scope: Scope) -> Collection[str]:
        return [*session.OWN_GOALS, *self.ids("question")]

    def in_play(self, table: Table, pc: str) -> bool:
        return table.word(f"{pc}.state") != "dead" and not table.flag(f"{pc}.retired")

    def follows(self, table: Table, intent: Intent) -> Callable[[Rolled], bool] | None:
        if intent.what == damage.REROLL:
            return damage.can_reroll
        return aid.follows(intent) if intent.what == aid.MOVE else None

    def faults(self, rule: Rule) -> Iterable[tuple[str, str]]:
        from ledger.games.dungeon_world.homebrew import faults

        return faults(self, rule)

    def make(self, move: MoveInPlay) -> None:
        making.make(move)

    def resolve(self, move: MoveInPlay) -> None:
        making.resolve(move)

    def ending(self, play: Play) -> None:
        session.pay(play)

    def end_scene(self, play: Play) -> None:
        things.lapse(play, "scene")
        held.end_scene(play)

    def decided(self, play: Play) -> None:
        for pc in play.things("pc"):
            sworn = play.state.get(f"{pc}.sworn")
            if sworn and play.word(f"{sworn}.state") in ("", "down", "dead"):
                play.put(f"{pc}.sworn", None, "the foe is beaten")
            if f"{pc}.quest-terms" in play.state and not play.flag(f"{pc}.quest"):
                play.put(f"{pc}.quest-terms", None)

    def harm(self, play: Play, who: str, amount: int | None) -> None:
        blows.harm(play, who, amount)

    def heal(self, play: Play, who: str, amount: int | None) -> None:
        damage.heal(play, who, amount)

    def fulfil(self, play: Play, who: str, goal: str) -> None:
        session.fulfil(play, who, goal)

    def advance(self, play: Play, who: str) -> None:
        levels.advance(play, who)

    def review(self, evening: Evening) -> Sequence[Section]:
        from ledger.games.dungeon_world.review import review

        return review(evening)

    def status(self, table: Table) -> Sequence[str]:
        dying = (pc for pc in table.things("pc") if table.word(f"{pc}.state") == "dying")
        return [f"Last Breath is due: roll {pc} last-breath" for pc in dying]
