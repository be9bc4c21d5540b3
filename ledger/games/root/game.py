"""Root's declarations."""

from collections.abc import Callable, Collection, Sequence
from pathlib import Path

from ledger.entries import Intent
from ledger.events import Advanced, Face, Modifier, Rolled
from ledger.games.root import drives, reputation
from ledger.rules import bonuses
from ledger.rules.effects import HELD_EFFECTS
from ledger.rules.fields import Field, Kind, switch, track
from ledger.rules.game import Game, Shorthand
from ledger.rules.move import MoveInPlay
from ledger.rules.play import Play
from ledger.rules.review import Evening, Offer, Question, Section, Standing
from ledger.rules.rolls import Check, Reading
from ledger.rules.schema import Move, Rule
from ledger.rules.shapes import Flag, Many, Scope, Thing, Word, listed_as
from ledger.rules.table import Table

STATS = ("charm", "cunning", "finesse", "luck", "might")
BANDS = Reading(
    "2d6",
    ("strong", "weak", "miss"),
    lambda total, faces, target: "strong" if total >= 10 else "weak" if total >= 7 else "miss",
)
_TARGETS = Many(Thing("pc", "npc", "faction"))


def _mark_exhaustion(play: Play, path: str, amount: int) -> None:
    if play.fill(path, amount):
        play.put(path.replace("exhaustion", "state"), "helpless", "overflow")


def _help(move: MoveInPlay) -> None:
    play, roll = move.play, move.followed
    play.require(roll.rolled.who != move.who, "self", "Nobody helps or hinders their own roll.")
    play.require(
        all(each.who != move.who for each in roll.earlier),
        "once",
        f"{move.name} has already had a hand in #{roll.number}.",
    )
    form = move.details.word("form", "help")
    move.adjust([Modifier(f"{move.name}'s {form}", 1 if form == "help" else -2)])
    move.take(move.choose(tuple(move.rule.options), 1, least=0))


def _plead(move: MoveInPlay) -> None:
    move.play.require(
        not move.play.flag(f"{move.who}.pleaded"), "once", f"{move.name} has already pleaded this session."
    )
    move.play.put(f"{move.who}.pleaded", True)
    move.take(move.band_picks())


_CONDITIONS = {"on": Thing(), "for": Word(among=lambda scope: scope.table.game.moves)}
PC = Kind(
    "pc",
    (
        *(Field(stat, lo=-3, hi=3, group="Stats", signed=True, always=True) for stat in STATS),
        *track(Field("injury", counts="marked"), 4),
        *track(Field("exhaustion", counts="marked", mark=_mark_exhaustion), 4),
        *track(Field("depletion", counts="marked"), 4),
        Field("state", Word("ok", "helpless", "dead"), "ok", status=True),
        Field("nature", listed_as("nature", free=True), group="Playbook"),
        Field("drives", Many(listed_as("drive")), group="Playbook"),
        Field("feats", Many(Word()), group="Playbook"),
        Field("fulfilled", Many(listed_as("drive")), lapses="start", quiet=True),
        Field("advances", group="Playbook", status=True),
        Field("pleaded", Flag(), lapses="start", quiet=True),
        Field("hold.*", slot=listed_as("move"), lapses="scene", group="Hold", status=True),
        bonuses.bonus_field("forward", _CONDITIONS),
        bonuses.bonus_field("ongoing", _CONDITIONS),
        *reputation.FIELDS,
    ),
)
_SWITCHES = ("auto-drives", "reputation-carry", "reputation-rebound", "reputation-bank")


class Root(Game):
    id, name, folder = "root", "Root", Path(__file__).parent
    declared = (
        PC,
        Kind("npc", details={"block": Word()}),
        Kind("faction"),
        Kind("rules", (*(switch(name, True) for name in _SWITCHES), switch("setup-pays", False))),
    )
    sections = {"move": Move, "nature": Rule, "drive": Rule}
    stats = STATS
    readings = (BANDS,)
    band_groups = {"hit": ("strong", "weak")}
    shorthands = {form: Shorthand("help-or-interfere", {"form": form}) for form in ("help", "interfere")}
    verb_details = {
        "roll": {"on": _TARGETS},
        "use": {"on": _TARGETS},
        "advance": {"stat": Word(*STATS)},
        "swap": {"drop": listed_as("drive"), "drive": listed_as("drive")},
    }
    move_details = {"feat": Word(), "form": Word("help", "interfere")}
    steps = {"help": _help, "plead": _plead}
    effects = HELD_EFFECTS

    def follows(self, table: Table, intent: Intent) -> Callable[[Rolled], bool] | None:
        on = intent.details.get("on")
        return (
            (lambda roll: roll.reading == BANDS.name and (not on or (roll.who,) == on))
            if intent.what == "help-or-interfere"
            else None
        )

    def prepare(self, move: MoveInPlay) -> None:
        if feat := move.details.word("feat"):
            move.play.require(
                feat in move.play.words(f"{move.who}.feats"), "feat", f"{move.name} lacks the feat {feat}."
            )

    def check(self, move: MoveInPlay) -> Check:
        play, stat = move.play, move.rule.stat
        path = f"{move.who}.{move.details.word('on')}.{stat}" if stat == "reputation" else f"{move.who}.{stat}"
        held = [bonus for bonus in bonuses.held(play, move.who) if bonus.fits(move.targets, [move.rule.id])]
        return Check(
            [Face(6), Face(6)],
            [Modifier(stat, play.number(path)), *(bonus.modifier(move.who) for bonus in held)],
            BANDS,
        )

    def goals(self, scope: Scope) -> Collection[str]:
        return ["nature", *self.ids("drive")]

    def fulfil(self, play: Play, who: str, goal: str) -> None:
        drives.fulfil(play, who, goal)

    def advance(self, play: Play, who: str) -> None:
        play.spend(f"{who}.advances")
        play.emit(Advanced(who, "stat"))
        play.fill(f"{who}.{play.details.word('stat')}", 1)

    def swap(self, play: Play, who: str) -> None:
        play.exclude(f"{who}.drives", play.details.words("drop"))
        play.include(f"{who}.drives", play.details.words("drive"))

    def standings(self, table: Table) -> Sequence[Standing]:
        return reputation.standings(table)

    def review(self, evening: Evening) -> Sequence[Section]:
        table = evening.table
        return [
            Section(
                pc,
                questions=[
                    Question(
                        drive,
                        drive,
                        "",
                        "met" if drive in table.words(f"{pc}.fulfilled") else "open",
                        evening.notes(pc, drive),
                        f"fulfil {pc} {drive}",
                    )
                    for drive in table.words(f"{pc}.drives")
                ],
                advances=[Offer("+1 to a stat", f"advance {pc} stat=STAT")] * bool(table.number(f"{pc}.advances")),
            )
            for pc in table.things("pc")
        ]
