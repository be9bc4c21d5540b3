"""The irregular basic moves, with the connections that bend them."""

from ledger.engine import MoveInPlay, Stages, bonuses
from ledger.errors import Refused
from ledger.events import Modifier
from ledger.forms import Hint, Input
from ledger.games.root import connections, lines, results, weapons
from ledger.games.root.schema import Risk, RoguishFeat
from ledger.games.root.sheets import HouseRules, Vagabond, roller
from ledger.kit import hold, picks
from ledger.model import Effect
from ledger.values import listed

_FREE_QUESTION = "most-valuable"


def _check_feat(move: MoveInPlay) -> None:
    feat = move.details.word("feat")
    if feat and HouseRules(move.play).check_skills and connections.lesson(move) not in ("feat", feat):
        reason = f"{move.name} lacks the feat {move.game.rule('feat', feat, RoguishFeat).title}."
        hint = Hint("Leave it to luck", "roll", move.who, "trust-fate", feat=feat)
        is_known = roller(move).knows(feat) or weapons.is_excused(move, feat, "grant", "untrained")
        move.play.require(is_known, "feat", reason, *(() if is_known else weapons.claim_hints(move, feat)), hint)


def _list_risks(move: MoveInPlay) -> None:
    if move.details.word("feat") and move.outcome != "strong":
        feat = move.game.rule("feat", move.details.word("feat"), RoguishFeat)
        move.play.hint(f"Usual risks of {feat.title}: {listed(feat.risks, 'or')}.")


def _pay_for_feat(move: MoveInPlay) -> None:
    results.take_options(move)
    if "risk" in move.picks and move.details.word("risk"):
        move.play.remark(f"Risk: {move.game.rule('risk', move.details.word('risk'), Risk).text}")


def _watch(move: MoveInPlay) -> None:
    if move.outcome == "miss" and any(roller(move).is_tied("watcher", on) for on in move.targets):
        hold.give(move, move.who, 1, "watcher")


def _share_the_read(move: MoveInPlay) -> None:
    play, pc = move.play, roller(move)
    if pc.tie("accomplice").exists:
        play.remark(f"Accomplice: {move.name} also learns the best prize here.")
    for connection in ("accomplice", "professional") if move.outcome != "miss" else ("accomplice",):
        if them := pc.tie(connection).on.value:
            play.hint(f"{play.name(them)} gets the mod=1 for the answers too.")


def _put_questions(move: MoveInPlay) -> None:
    asked = move.details.words("pick")
    if _FREE_QUESTION in asked and roller(move).tie("accomplice").exists:
        move.details["pick"] = tuple(question for question in asked if question != _FREE_QUESTION)
    results.take_options(move)


def _check_help(move: MoveInPlay) -> None:
    play, roll = move.play, move.followed
    if not roll.rolled.outcome:
        hint = "For an earlier roll, add after=ENTRY."
        raise Refused(f"#{roll.number} isn't a roll that hits or misses, so it can't be helped or hindered.", hint)
    play.require(roll.rolled.who != move.who, "self", "Nobody helps or hinders their own roll.")
    again = any(earlier.who == move.who for earlier in roll.earlier)
    play.require(not again, "once", f"{move.name} has already had a hand in #{roll.number}.")


def _help(move: MoveInPlay) -> None:
    """One exhaustion is paid already. A second buys an option, or a Friend's second +1."""
    play, pc, roll = move.play, roller(move), move.followed.rolled
    amount, helps = move.details.number("amount", 1), move.details.word("form", "help") == "help"
    if amount > 1:
        play.require(helps and amount == 2, "amount", "amount= is 1, or 2 for a Friend's help.")
        connections.expect(pc, "friend", roll.who)
        with play.because("friend"):
            move.apply([Effect(do="pay", path="exhaustion", amount=amount - 1)])
    more = [Modifier(boost.title, boost.amount) for boost in lines.boosts(move, "help")]
    move.adjust([Modifier(f"{move.name}'s {'help' if helps else 'interference'}", amount if helps else -2), *more])
    extras = picks.choose(move, tuple(move.rule.options), least=0)
    if helps and roll.move == "attempt-a-roguish-feat" and pc.is_tied("professional", roll.who):
        play.hint("Professional: conceal or opening comes free.")
    elif extras:
        play.require(amount == 1, "most", "Help costs 2 exhaustion at most: take the +2 or the option.")
        picks.take(move, extras)


def _check_plea(move: MoveInPlay) -> None:
    others = roller(move).others
    if len(move.targets) != 1 or move.targets[0] not in others:
        raise Refused("A plea goes to one other player character.", "Say who with on=WHO.", wants=[Input("on", others)])


def _plead(move: MoveInPlay) -> None:
    play, them, amount = move.play, move.details.word("on"), move.details.number("amount", 1)
    reckless = "enabler" in move.details.words("has")
    if amount > 1:
        play.require(amount == 2, "amount", "amount= is 1, or 2 for a Watcher's plea.")
        connections.expect(roller(move), "watcher", them)
    if reckless:
        connections.expect(roller(move), "enabler", them)
    if stray := [word for word in move.details.words("has") if word not in ("enabler", *lines.of(move).claims)]:
        play.objects("has", "claim", f"has={stray[0]} does nothing for a plea.")
    if "accepted" in results.chosen(move, matters=True):
        Vagabond(play, them).exhaustion.clear(amount)
        if reckless:
            bonuses.drop(play, them, lambda bonus: (bonus.kind, bonus.move) == ("ongoing", "enabler"))
            bonuses.grant(play, them, "ongoing", 1, move="enabler")


IRREGULAR = {
    "feat": Stages(needs=_check_feat, result=_list_risks, step=_pay_for_feat),
    "figure": Stages(result=_watch),
    "read": Stages(result=_share_the_read, step=_put_questions),
    "help": Stages(needs=_check_help, step=_help),
    "plead": Stages(needs=_check_plea, step=_plead),
}
