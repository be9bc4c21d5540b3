"""The effects by which a move changes Burdens. A Burden that has to be named, and wasn't, is owed."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ledger.engine import EffectKind, MoveInPlay, Owed
from ledger.forms import Hint, Input
from ledger.games.fantasypunk import burdens
from ledger.games.fantasypunk.sheets import (
    Bearer,
    Burden,
)
from ledger.model import Effect


class Weighing(NamedTuple):
    """One way to change a Burden. As a `cost` it takes a whole one; one that `mends` takes a cracked one."""

    words: str
    change: Callable[[Burden, int], object]
    by_amount: bool = False
    cost: bool = False
    mends: bool = False

    def step(self, move: MoveInPlay) -> None:
        play, others = move.play, move.details.words("others")
        if not (path := move.details.word("burden") or move.details.word("with")):
            self._ask(move, others)
            return
        play.expect(path)
        burden = Burden(play, path)
        if others:
            play.require(burden.owner != move.who, "other", f"{move.rule.title} is for someone else's Burden.")
        else:
            burdens.require_own(burden, Bearer(play, move.who))
            if self.cost:
                burdens.require_whole(burden)
        if self.mends and not burden.cracked:
            play.hint(f"{burden.title} has no Crack to mend.")
        self.change(burden, move.details.number("amount"))

    def _ask(self, move: MoveInPlay, others: Sequence[str]) -> None:
        if others:
            options = [burden.path for other in others for burden in Bearer(move.play, other).load]
        else:
            own = Bearer(move.play, move.who).load
            options = [each.handle for each in own if not (self.cost or self.mends) or each.cracked.value == self.mends]
        if options:
            raise Owed("burden", f"a Burden to {self.words}", Input("burden", options, bare=True))
        if self.cost and not others:
            reason = f"{move.name} has no uncracked Burden to {self.words}."
            move.play.require(False, "no-burden", reason, Hint("See", "sheet", move.who))


WEIGHINGS = {
    "heighten": Weighing("heighten", lambda burden, amount: burden.weight.fill(amount), by_amount=True, cost=True),
    "alleviate": Weighing("alleviate", lambda burden, amount: burden.weight.drain(amount), by_amount=True),
    "crack": Weighing("crack", lambda burden, _: burdens.crack(burden), cost=True),
    "mend": Weighing("mend", lambda burden, _: burden.cracked.put(False), mends=True),
    "make-permanent": Weighing("hold on to", burdens.make_permanent, by_amount=True),
    "erase": Weighing("let go", lambda burden, _: burdens.erase(burden)),
}


def weigh(move: MoveInPlay, bearer: str, how: str, burden: str = "", amount: int = 1) -> None:
    """Change one of the Bearer's own Burdens, now or when they have named it."""
    move.passed_to(bearer, {"burden": burden, "amount": amount}).attempt(how)


def _apply(move: MoveInPlay, effect: Effect) -> None:
    """On the Burden in `with=`, on those in `on=` if it is done to the target, or with `word = "all"` on a Load."""
    if effect.word == "all":
        for burden in [burden for who in move.recipients(effect) for burden in Bearer(move.play, who).load]:
            WEIGHINGS[effect.do].change(burden, effect.amount)
    elif effect.to == "target":
        _on_targets(move, effect)
    else:
        for who in move.recipients(effect):
            weigh(move, who, effect.do, move.details.word("with") if who == move.who else "", effect.amount)


def _on_targets(move: MoveInPlay, effect: Effect) -> None:
    play, amount = move.play, effect.amount
    targets = tuple(dict.fromkeys(move.targets)) or tuple(pc for pc in play.present() if pc != move.who)
    for burden in Burden.among(play, targets):
        move.passed_to(move.who, {"burden": burden.path, "others": targets, "amount": amount}).attempt(effect.do)
    if bearers := tuple(bearer.path for bearer in Bearer.among(play, targets)):
        move.passed_to(move.who, {"others": bearers, "amount": amount}).attempt(effect.do)


RECIPIENTS = ("self", "target", "all", "others", "gm")
EFFECTS = {
    name: EffectKind(_apply, ("to", "word", "amount") if way.by_amount else ("to", "word"), ("all",), RECIPIENTS)
    for name, way in WEIGHINGS.items()
}
