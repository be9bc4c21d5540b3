"""The effects by which a move changes Burdens. A Burden that has to be named, and wasn't, is owed."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ledger.games.fantasypunk import burdens
from ledger.games.fantasypunk.burdens import Burden, load
from ledger.rules.asks import Owed
from ledger.rules.effects import recipients
from ledger.rules.move import MoveInPlay
from ledger.rules.play import Play
from ledger.rules.schema import Effect


class Weighing(NamedTuple):
    """One way to change a Burden. As a `cost` it takes a whole one; one that `mends` takes a cracked one."""

    words: str
    change: Callable[[Play, Burden, int], None]
    cost: bool = False
    mends: bool = False

    def step(self, move: MoveInPlay) -> None:
        play, others = move.play, move.details.words("others")
        path = move.details.word("burden") or move.details.word("with")
        if not path:
            return self._ask(move, others)
        play.expect(path)
        burden = Burden(play, path)
        if others:
            play.require(burden.bearer != move.who, "other", f"{move.rule.title} is for someone else's Burden.")
        else:
            burdens.require_own(play, burden, move.who)
            if self.cost:
                burdens.require_whole(play, burden)
        if self.mends and not burden.cracked:
            play.hint(f"{burden.title} has no Crack to mend.")
        return self.change(play, burden, move.details.number("amount"))

    def _ask(self, move: MoveInPlay, others: Sequence[str]) -> None:
        play = move.play
        if others:
            options = [burden.path for other in others for burden in load(play, other)]
        else:
            own = load(play, move.who)
            options = [each.handle for each in own if not (self.cost or self.mends) or each.cracked == self.mends]
        if options:
            raise Owed("burden", f"a Burden to {self.words}", "BURDEN", options, 1)
        if self.cost and not others:
            reason = f"{move.name} has no uncracked Burden to {self.words}."
            play.require(False, "no-burden", reason, f"See: tally sheet {move.who}")


WEIGHINGS = {
    "heighten": Weighing("heighten", burdens.heighten, cost=True),
    "alleviate": Weighing("alleviate", burdens.alleviate),
    "crack": Weighing("crack", lambda play, burden, _: burdens.crack(play, burden), cost=True),
    "mend": Weighing("mend", lambda play, burden, _: burdens.mend(play, burden), mends=True),
    "make-permanent": Weighing("hold on to", burdens.make_permanent),
    "erase": Weighing("let go", lambda play, burden, _: burdens.erase(play, burden)),
}


def weigh(move: MoveInPlay, bearer: str, how: str, burden: str = "", amount: int = 1) -> None:
    """Change one of the Bearer's own Burdens, now or when they have named it."""
    move.passed_to(bearer, {"burden": burden, "amount": amount}).attempt(how)


def apply(move: MoveInPlay, effect: Effect) -> None:
    """On the Burden in `with=`, on those in `on=` if it is done to the target, or with `word = "all"` on a Load."""
    if effect.word == "all":
        for who in recipients(move, effect):
            for burden in load(move.play, who):
                WEIGHINGS[effect.do].change(move.play, burden, effect.amount)
    elif effect.to == "target":
        _on_targets(move, effect)
    else:
        for who in recipients(move, effect):
            weigh(move, who, effect.do, move.details.word("with") if who == move.who else "", effect.amount)


def _on_targets(move: MoveInPlay, effect: Effect) -> None:
    play = move.play
    targets = tuple(dict.fromkeys(move.targets)) or tuple(pc for pc in play.present() if pc != move.who)
    for burden in (target for target in targets if play.kind(target) == "burden"):
        move.passed_to(move.who, {"burden": burden, "others": targets, "amount": effect.amount}).attempt(effect.do)
    if bearers := tuple(target for target in targets if play.kind(target) == "pc"):
        move.passed_to(move.who, {"others": bearers, "amount": effect.amount}).attempt(effect.do)
