"""How a Bearer takes a bonus, rests, finds release and retires."""

from msgspec import structs

from ledger.engine import EffectKind, FlagCell, MoveInPlay, Play, Stages, bonuses, owner_of
from ledger.forms import Hint, Input, name_for
from ledger.games.fantasypunk import naming, pools, weighing
from ledger.games.fantasypunk.schema import TaleMove
from ledger.games.fantasypunk.sheets import (
    Bearer,
)
from ledger.kit import forward, items, picks
from ledger.model import Effect, Many
from ledger.model.shapes import OPTIONS
from ledger.values import counted


def check_traits(play: Play) -> None:
    changed = (change.path for change in play.changes() if change.path.endswith((".striving", ".struggling")))
    for bearer in Bearer.among(play, dict.fromkeys(map(owner_of, changed))):
        if (trait := bearer.striving.value) and trait == bearer.struggling.value:
            reason = f"{bearer.name} can't both strive and struggle at being {trait}."
            play.require(False, "traits", reason, "Give two different Traits: striving=TRAIT struggling=TRAIT")


def check_needs(move: MoveInPlay) -> None:
    bearer = Bearer(move.play, move.who)
    match move.game.move_as(move.rule.id, TaleMove).needs:
        case "falling-apart":
            cracks = f"{bearer.cracks.value} of {counted(len(bearer.load), 'Burden')} cracked"
            reason, hint = f"{bearer.name} isn't falling apart: {cracks}.", "It takes a Crack in every Burden."
            move.play.require(bearer.state.value == "falling-apart", "falling-apart", reason, hint)
        case "no-burdens":
            reason = f"{bearer.name} still carries {counted(len(bearer.load), 'Burden')}."
            move.play.require(not bearer.load, "no-burdens", reason, "Release comes when the last is let go.")


def retire_the_retiring(play: Play) -> None:
    for bearer in Bearer.all(play):
        if bearer.retiring:
            bearer.retiring.put(False)
            bearer.state.put("retired")


def _hold_bonus(move: MoveInPlay, effect: Effect) -> None:
    """One more die. If it is meant for a target and no Bearer is one, it stays with whoever made the move."""
    named = Bearer.among(move.play, map(owner_of, move.recipients(effect)))
    for bearer in named or Bearer.among(move.play, [move.who] if effect.to == "target" else []):
        if effect.fits or effect.when or effect.versus:
            forward.grant(move, structs.replace(effect, to=bearer.path, amount=0), dice="d6")
        else:
            bearer.flag_named(effect.do).put(True)


@Bearer.forward.on_clear
@Bearer.ongoing.on_clear
def _end_bonus(bearer: Bearer, bonus: FlagCell, amount: int | None) -> None:
    bonus.put(False)
    bonuses.drop(bearer.play, bearer.path, lambda held: held.kind == bonus.name)


def _rest(move: MoveInPlay) -> None:
    """Several may rest in one command, each mending the Burden of theirs that `with=` lists."""
    play = move.play
    own = [
        path
        for path in move.details.words("with")
        if owner_of(path) == move.who or owner_of(path) not in play.intent.who
    ]
    play.require(len(own) < 2, "one-crack", f"A small rest mends one Crack, not {len(own)}.", "Name one Burden.")
    benefits = picks.choose(move, tuple(move.rule.options), len(move.rule.options), least=0)
    if own and benefits:
        play.require("mend" in benefits, "mend-unpicked", "with= names a Burden to mend.", "Add mend to pick=.")
    if not benefits:
        benefits = tuple(benefit for benefit in move.rule.options if own or benefit != "mend")
        if not own and (cracked := [burden for burden in Bearer(play, move.who).load if burden.cracked]):
            play.hint(
                Hint(f"To mend a Crack of {move.name}'s too", "amend", play.entry, items.which(cracked, blank="BURDEN"))
            )
    picks.take(move.passed_to(move.who, {"with": tuple(own)}), benefits)


def _hand_over(move: MoveInPlay, effect: Effect) -> None:
    """The apprentice is the same Player's, so the Personal Pool goes along."""
    play = move.play
    if not (heirs := Bearer.among(play, (who for who in move.targets if who != move.who))):
        play.hint(Hint("Bring in the apprentice, with an inherited Burden", "add", "pc", name_for()))
        return
    pools.pass_dice(play, move.who, heirs[0].path, pools.held(play, move.who))
    if not heirs[0].load:
        play.hint(Hint(f"{heirs[0].name} inherits a Burden", "add", "burden", name_for(heirs[0])))


def _begin_anew(move: MoveInPlay, effect: Effect) -> None:
    bearer = Bearer(move.play, move.who)
    if background := move.details.word("background"):
        bearer.background.put(background)
    else:
        move.play.hint(Hint("Choose it", "set", bearer.background, Input("background")))
    move.play.hint(Hint("Take a Burden from the old self", "add", "burden", name_for(bearer)))


SMALL_REST = Stages(
    needs=lambda move: pools.player_of(move.play, move.who),
    questions=_rest,
    details={"pick": OPTIONS, "with": Many(naming.BURDEN)},
)
_BONUS = EffectKind(_hold_bonus, ("to", "fits", "when", "versus", "word"), ("once",), weighing.RECIPIENTS)
EFFECTS = {
    "forward": _BONUS,
    "ongoing": _BONUS,
    "hand-over": EffectKind(_hand_over),
    "begin-anew": EffectKind(_begin_anew),
}
