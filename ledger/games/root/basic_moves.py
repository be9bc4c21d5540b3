"""The irregular basic moves, with the connections that bend them."""

from ledger.errors import Refused
from ledger.events import Modifier
from ledger.games.root import connections, picks, weapons
from ledger.games.root.schema import Feat, Irregular, Risk
from ledger.games.root.words import objects
from ledger.rules import bonuses
from ledger.rules.move import MoveInPlay
from ledger.values import listed

_FREE_QUESTION = "most-valuable"


def _check_feat(move: MoveInPlay) -> None:
    play, feat = move.play, move.details.word("feat")
    if feat and play.flag("rules.check-skills") and connections.lesson(move) not in ("feat", feat):
        reason = f"{move.name} lacks the feat {play.game.rule('feat', feat, Feat).title}."
        hint = f"Leave it to luck: tally roll {move.who} trust-fate feat={feat}"
        play.require(weapons.knows(play, move.who, feat), "feat", reason, hint)


def _list_risks(move: MoveInPlay) -> None:
    if move.details.word("feat") and move.outcome != "strong":
        feat = move.play.game.rule("feat", move.details.word("feat"), Feat)
        move.play.hint(f"Usual risks of {feat.title}: {listed(feat.risks, 'or')}.")


def _pay_for_feat(move: MoveInPlay) -> None:
    picks.take_options(move)
    if "risk" in move.picks and move.details.word("risk"):
        move.play.remark(f"Risk: {move.play.game.rule('risk', move.details.word('risk'), Risk).text}")


def _watch(move: MoveInPlay) -> None:
    if move.outcome == "miss" and any(connections.ties(move.play, move.who, "watcher", on) for on in move.targets):
        move.play.put(f"{move.who}.hold.{move.rule.id}", 1, "watcher")


def _share_the_read(move: MoveInPlay) -> None:
    play = move.play
    if play.kind(f"{move.who}.accomplice"):
        play.remark(f"Accomplice: {move.name} also learns the best prize here.")
    for connection in ("accomplice", "professional") if move.outcome != "miss" else ("accomplice",):
        if them := play.word(f"{move.who}.{connection}.on"):
            play.hint(f"{play.name(them)} gets the mod=1 for the answers too.")


def _ask_questions(move: MoveInPlay) -> None:
    asked = move.details.words("pick")
    if _FREE_QUESTION in asked and move.play.kind(f"{move.who}.accomplice"):
        move.details["pick"] = tuple(question for question in asked if question != _FREE_QUESTION)
    picks.take_options(move)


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
    play, roll, form = move.play, move.followed.rolled, move.details.word("form", "help")
    amount, helps = move.details.number("amount", 1), form == "help"
    if amount > 1:
        play.require(helps and amount == 2, "amount", "amount= is 1, or 2 for a Friend's help.")
        connections.expect(play, move.who, "friend", roll.who)
        play.pay(f"{move.who}.exhaustion", amount - 1, "friend")
    move.adjust([Modifier(f"{move.name}'s {'help' if helps else 'interference'}", amount if helps else -2)])
    extras = move.choose(tuple(move.rule.options), 1, least=0)
    if helps and roll.move == "attempt-a-roguish-feat" and connections.ties(play, move.who, "professional", roll.who):
        play.hint("Professional: conceal or opening comes free.")
    elif extras:
        play.require(amount == 1, "most", "Help costs 2 exhaustion at most: take the +2 or the option.")
        move.take(extras)


def _check_plea(move: MoveInPlay) -> None:
    play, them = move.play, move.details.word("on")
    if len(move.targets) != 1 or them == move.who or play.kind(them) != "pc":
        raise Refused("A plea goes to one other player character.", "Say who with on=WHO.")


def _plead(move: MoveInPlay) -> None:
    play, them, amount = move.play, move.details.word("on"), move.details.number("amount", 1)
    reckless = "enabler" in move.details.words("has")
    if amount > 1:
        play.require(amount == 2, "amount", "amount= is 1, or 2 for a Watcher's plea.")
        connections.expect(play, move.who, "watcher", them)
    if reckless:
        connections.expect(play, move.who, "enabler", them)
    if stray := [word for word in move.details.words("has") if word != "enabler"]:
        objects(play, "has", "claim", f"has={stray[0]} does nothing for a plea.")
    if "accepted" in picks.chosen(move, matters=True):
        play.clear(f"{them}.exhaustion", amount)
        if reckless:
            bonuses.drop(play, them, lambda bonus: (bonus.kind, bonus.move) == ("ongoing", "enabler"))
            bonuses.grant(play, them, "ongoing", 1, move="enabler")


IRREGULAR = {
    "feat": Irregular(prepare=_check_feat, result=_list_risks, step=_pay_for_feat),
    "figure": Irregular(result=_watch),
    "read": Irregular(result=_share_the_read, step=_ask_questions),
    "help": Irregular(prepare=_check_help, step=_help),
    "plead": Irregular(prepare=_check_plea, step=_plead),
}
