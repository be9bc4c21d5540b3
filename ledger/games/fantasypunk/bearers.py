"""A Bearer's sheet, and how a Bearer rests, finds release and retires."""

from collections.abc import Iterator
from functools import partial

from ledger.events import Change
from ledger.games.fantasypunk import pools
from ledger.games.fantasypunk.burdens import Burden, load
from ledger.games.fantasypunk.schema import TRAITS, is_chance, tale_move
from ledger.rules.effects import recipients
from ledger.rules.fields import Field, Kind
from ledger.rules.move import MoveInPlay
from ledger.rules.play import Play
from ledger.rules.schema import Effect
from ledger.rules.shapes import Flag, Many, Scope, Text, Word, listed_as
from ledger.rules.table import Table
from ledger.values import counted

BACKGROUND = listed_as("background", free=True)


def _trait_dice(trait: str, table: Table, bearer: str) -> Iterator[tuple[str, int]]:
    yield "an ordinary Trait", 1
    for side, amount in (("striving", 1), ("struggling", -1)):
        if table.word(f"{bearer}.{side}") == trait:
            yield side, amount


def _cracks(table: Table, bearer: str) -> Iterator[tuple[str, int]]:
    return ((burden.name, 1) for burden in load(table, bearer) if burden.cracked)


def _remarkable_moves(scope: Scope) -> list[str]:
    return [move.id for move in scope.table.game.moves.values() if is_chance(move) and move.stat]


BEARER = Kind(
    "pc",
    (
        Field("pronouns", Text(), group="Bearer"),
        Field("background", BACKGROUND, group="Bearer"),
        Field("unique", Text(), label="Unique Trait", group="Bearer"),
        Field("moves", Many(Word(among=_remarkable_moves)), group="Bearer"),
        Field("striving", Word(*TRAITS)),
        Field("struggling", Word(*TRAITS)),
        *(Field(trait, parts=partial(_trait_dice, trait), group="Traits", always=True) for trait in TRAITS),
        Field("dice", group="Now", always=True, pool=True),
        Field("forward", Flag(), group="Now", status=True),
        Field("ongoing", Flag(), group="Now", status=True),
        Field("burdens", Many(Word()), derive=lambda table, who: tuple(each.handle for each in load(table, who))),
        Field("cracks", parts=_cracks, label="Cracks", group="Now", status=True, announce=True),
        Field("state", Word("ok", "falling-apart", "released", "retired"), "ok", group="Now", status=True),
        Field("retiring", Flag(), group="Now", status=True),
        Field("shortcoming", listed_as("shortcoming"), group="Now"),
    ),
)


def check_traits(play: Play) -> None:
    changes = (event for event in play.events if isinstance(event, Change))
    for bearer in dict.fromkeys(
        c.path.partition(".")[0] for c in changes if c.path.endswith(("striving", "struggling"))
    ):
        if (trait := play.word(f"{bearer}.striving")) and trait == play.word(f"{bearer}.struggling"):
            reason = f"{play.name(bearer)} can't both strive and struggle at being {trait}."
            play.require(False, "traits", reason, "Give two different Traits: striving=TRAIT struggling=TRAIT")


def check_needs(move: MoveInPlay) -> None:
    play, burdens = move.play, load(move.play, move.who)
    match tale_move(move.rule).needs:
        case "falling-apart":
            cracks = f"{play.number(f'{move.who}.cracks')} of {counted(len(burdens), 'Burden')} cracked"
            reason = f"{move.name} isn't falling apart: {cracks}."
            holds = play.word(f"{move.who}.state") == "falling-apart"
            play.require(holds, "falling-apart", reason, "It takes a Crack in every Burden.")
        case "no-burdens":
            reason = f"{move.name} still carries {counted(len(burdens), 'Burden')}."
            play.require(not burdens, "no-burdens", reason, "Release comes when the last is let go.")


def hold_bonus(move: MoveInPlay, effect: Effect) -> None:
    """Forward or ongoing. If it is meant for a target and no Bearer is one, it stays with whoever made the move."""
    play = move.play
    named = [who.partition(".")[0] for who in recipients(move, effect)]
    bearers = [who for who in named if play.kind(who) == "pc"]
    for who in bearers or ([move.who] if effect.to == "target" and play.kind(move.who) == "pc" else []):
        play.put(f"{who}.{effect.do}", True)


def small_rest(move: MoveInPlay) -> None:
    """Several may rest in one command, each mending the Burden of theirs that `with=` lists."""
    play, named = move.play, [Burden(move.play, path) for path in move.details.words("with")]
    pools.player_of(play, move.who)
    move.use()
    own = [each.path for each in named if each.bearer == move.who or each.bearer not in play.intent.who]
    play.require(len(own) < 2, "one-crack", f"A small rest mends one Crack, not {len(own)}.", "Name one Burden.")
    benefits = move.choose(tuple(move.rule.options), len(move.rule.options), least=0)
    if own and benefits:
        play.require("mend" in benefits, "mend-unpicked", "with= names a Burden to mend.", "Add mend to pick=.")
    if not benefits:
        benefits = tuple(benefit for benefit in move.rule.options if own or benefit != "mend")
        if not own and play.number(f"{move.who}.cracks"):
            play.hint(f"To mend a Crack of {move.name}'s too: tally amend {play.entry} with=BURDEN")
    move.passed_to(move.who, {"with": tuple(own)}).take(benefits)


def hand_over(move: MoveInPlay, effect: Effect) -> None:
    """The apprentice is the same Player's, so the Personal Pool goes along."""
    play = move.play
    apprentice = next((who for who in move.targets if play.kind(who) == "pc" and who != move.who), "")
    if not apprentice:
        play.hint("Bring in the apprentice, with an inherited Burden: tally add pc NAME")
        return
    dice = pools.held(play, move.who)
    play.drain(f"{move.who}.dice", dice)
    play.fill(f"{apprentice}.dice", dice)
    if not load(play, apprentice):
        play.hint(f"{play.name(apprentice)} inherits a Burden: tally add burden {apprentice}.NAME")


def begin_anew(move: MoveInPlay, effect: Effect) -> None:
    if background := move.details.word("background"):
        move.play.put(f"{move.who}.background", background)
    else:
        move.play.hint(f"Choose it: tally set {move.who}.background BACKGROUND")
    move.play.hint(f"Take a Burden from the old self: tally add burden {move.who}.NAME")


def retire_the_retiring(play: Play) -> None:
    for bearer in play.things("pc"):
        if play.flag(f"{bearer}.retiring"):
            play.put(f"{bearer}.retiring", False)
            play.put(f"{bearer}.state", "retired")
