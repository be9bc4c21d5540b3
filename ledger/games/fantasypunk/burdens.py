"""Burdens: their Weight, their Cracks, and what a Load that is all cracked does to its Bearer."""

from collections.abc import Iterator

from ledger.engine import Play, owner_of, things
from ledger.events import Added, Removed
from ledger.forms import TEXT, Hint, Input
from ledger.games.fantasypunk.sheets import (
    Bearer,
    Burden,
)
from ledger.kit import items
from ledger.values import listed


def require_own(burden: Burden, bearer: Bearer) -> None:
    burden.play.expect(burden.path)
    hint = f"{bearer.name} carries {listed(bearer.burdens.value) if bearer.load else 'nothing'}."
    burden.play.require(burden.bearer == bearer, "own-burden", f"{burden.title} isn't {bearer.name}'s to use.", hint)


def require_whole(burden: Burden) -> None:
    whole = [each.handle for each in burden.bearer.load if not each.cracked]
    hints = [f"Still whole: {listed(whole)}."] if whole else []
    hints.append(Hint("To mend it", "use", burden.bearer, "small-rest", with_=burden))
    burden.play.require(not burden.cracked, f"cracked:{burden.path}", f"{burden.title} is cracked.", *hints)


def crack(burden: Burden, cause: str = "") -> None:
    burden.cracked.put(True, cause)
    burden.play.hint(Hint("Give the Crack a sentence", "note", TEXT, about=burden.owner, tag="crack"))


def make_permanent(burden: Burden, amount: int) -> None:
    burden.permanent.fill(amount)
    burden.weight.fill(burden.permanent.value - burden.weight.value)
    burden.cracked.put(False)


def erase(burden: Burden) -> None:
    play, bearer = burden.play, burden.bearer
    things.remove(play, burden.path)
    play.remark(f"{burden.title} is gone for good.")
    if not bearer.load and bearer.in_play:
        bearer.state.put("released")
        play.hint(Hint("No Burden remains", "use", bearer, "find-release"))


def rely(burden: Burden, face: int) -> None:
    """The Burden Die is read whether or not it was among the best two."""
    if face < burden.weight.value:
        crack(burden, f"{face} is under Weight {burden.weight.value}")
    else:
        burden.weight.fill(1, "relied on")


def take_stock(play: Play) -> None:
    """A Bearer falls apart or recovers when their Cracks change, however that came about."""
    changed = [change.path for change in play.changes() if change.path.endswith(".cracked")]
    changed += (event.thing for event in play.events if isinstance(event, Added | Removed) and "." in event.thing)
    for bearer in Bearer.among(play, dict.fromkeys(map(owner_of, changed))):
        load, state = bearer.load, bearer.state.value
        if state == "retired" or (state == "released" and not load):
            continue
        if not (load and all(burden.cracked for burden in load)):
            bearer.state.put("ok")
        elif state != "falling-apart":
            bearer.state.put("falling-apart", "every Burden is cracked")
            for text, way in zip(("Either", "Or"), ways_on(bearer), strict=True):
                play.hint(Hint(text, way.form))


def ways_on(bearer: Bearer) -> Iterator[Hint]:
    """For one who is falling apart, or has found release."""

    def options(move: str) -> Input:
        return Input("pick", tuple(bearer.game.move(move).options), "OPTION")

    burden, carried = items.which(bearer.load, blank="BURDEN"), listed(bearer.burdens.value, "or")
    if bearer.state.value == "falling-apart" and bearer.load:
        yield Hint(f"Let go of {carried}", "use", bearer, "let-go", burden)
        then = options("hold-on-to-it")
        yield Hint(
            f"Hold on to {carried}, then {listed(then.choices, 'or')}", "use", bearer, "hold-on-to-it", burden, then
        )
    elif bearer.state.value == "released" and not bearer.load:
        how = options("find-release")
        yield Hint(f"Find release: {listed(how.choices, 'or')}", "use", bearer, "find-release", how)
