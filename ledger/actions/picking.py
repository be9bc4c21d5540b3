"""`pick`: answering a debt."""

from msgspec import structs

from ledger.actions.verb import Verb, for_each_subject, without
from ledger.engine.answers import form_for, is_answered, is_idle, still_owed
from ledger.engine.debts import StoredDebt, cancel, debts
from ledger.engine.move import MoveInPlay
from ledger.engine.play import Play
from ledger.entries import Intent
from ledger.errors import Refused, TallyError
from ledger.forms import Hint
from ledger.inputs import Input
from ledger.kit.game import Game
from ledger.language.phrase import Phrase
from ledger.model.details import Details
from ledger.model.shapes import FACES, Scope
from ledger.names import slug
from ledger.values import Value, is_number

_OPTION = Input("pick", blank="OPTION")


def _with_answer(phrase: Phrase, intent: Intent) -> Intent:
    waiting = _waiting(phrase, intent)
    if not (phrase.words or phrase.typed or intent.details):
        raise phrase.misuse(f"#{waiting[0].entry} wants {still_owed(phrase.table, waiting[0]).text}.")
    if both := _for_two_debts(phrase, intent, [debt for debt in waiting if debt.entry == waiting[0].entry]):
        return both
    # The latest debt that the words answer; failing that, the latest that knows them, which will say why not.
    understood, problems = [], []
    for debt in waiting:
        try:
            understood.append((debt, _read_for(phrase, intent, debt)))
        except TallyError as problem:
            problems.append(problem)
    if not understood:
        raise problems[0]
    debt, details = next((each for each in understood if is_answered(phrase.table, *each)), understood[0])
    _refuse_what_comes_too_late(phrase, [each for each in waiting if each.entry == debt.entry], details)
    phrase.words = []
    step = debt.step if debt.path in phrase.table.state else ""
    return Intent("pick", (debt.who,), step, details=details, follows=debt.entry)


def _refuse_what_comes_too_late(phrase: Phrase, waiting: list[StoredDebt], details: dict[str, Value]) -> None:
    """A detail that was the roll's to take would be swallowed here, and change nothing."""
    table, debt = phrase.table, waiting[0]
    keys = [key for key in details if key != "pick" and key not in phrase.game.may_wait]
    wanted = {each.key for debt in waiting for each in still_owed(table, debt).inputs} if keys else set()
    for key in (key for key in keys if key not in wanted and details[key] != debt.details.get(key)):
        if all(is_idle(table, each, details, key) for each in waiting):
            amend = Hint("To change the roll", "amend", debt.entry, **{key: details[key]})
            raise Refused(f"{key}= goes with the roll at #{debt.entry}, so here it would change nothing.", amend)


def _waiting(phrase: Phrase, intent: Intent) -> list[StoredDebt]:
    """The debts that it could answer, latest first."""
    table, who = phrase.table, intent.who[0]
    entry = phrase.past.entry(phrase.typed.pop("for")) if "for" in phrase.typed else intent.follows
    if len(intent.who) > 1:
        option = structs.replace(_OPTION, bare=True)
        raise Refused("Each character picks for themselves.", Hint("Start with", "pick", who, option))
    # Where it is the target who chooses, their name will do as well as the roller's.
    theirs = (
        debts(table, who, optional=True)
        or phrase.game.unstored_offers(table, who, {*phrase.typed, *intent.details}, phrase.past.standing())
        or [debt for debt in debts(table, optional=True) if who in Details(debt.details).words("on")]
    )
    if waiting := [debt for debt in theirs if entry in (0, debt.entry) and intent.what in ("", debt.step)]:
        return waiting
    late = Hint("To add a pick to an old roll", "amend", entry or Input("who", blank="ENTRY", bare=True), _OPTION)
    raise Refused(f"Nothing{f' at #{entry}' if entry else ''} is waiting for {table.name(who)}.", late)


def _for_two_debts(phrase: Phrase, intent: Intent, waiting: list[StoredDebt]) -> Intent | None:
    """Options given in full that belong to different debts of one entry."""
    picks = tuple(slug(pick) for word in phrase.words for pick in word.split(","))
    if len(waiting) < 2 or len(picks) < 2 or phrase.typed or intent.details:
        return None
    owners = [
        next((debt for debt in waiting if pick in still_owed(phrase.table, debt).options), None) for pick in picks
    ]
    if (first := owners[0]) is None or None in owners or all(debt is first for debt in owners):
        return None
    phrase.words = []
    return Intent("pick", (first.who,), first.step, details={"pick": picks}, follows=first.entry)


def _read_for(phrase: Phrase, intent: Intent, debt: StoredDebt) -> dict[str, Value]:
    """Bare words are the detail that the debt is named for, or else options."""
    move, typed = phrase.game.move(debt.move), phrase.typed
    shapes = phrase.game.takes("pick", move)
    if phrase.words:
        fits = shapes.get(debt.what) is not FACES or is_number(phrase.words[0].partition(",")[0])
        key = debt.what if debt.what in shapes and fits else "pick"
        phrase.typed = {**typed, key: ",".join([*phrase.words, typed.get(key, "")]).rstrip(",")}
    try:
        return phrase.details(intent.details, Scope(phrase.table, debt.who, move, debt.details), shapes)
    finally:
        phrase.typed = typed


def _new_picks(phrase: Phrase, intent: Intent) -> Intent:
    replaced = ["pick"] if phrase.words and not is_number(phrase.words[0]) else []
    return structs.replace(intent, what="", details=without(intent.details, *replaced))


def _answer(game: Game, play: Play, who: str) -> None:
    """The intent names the entry and the step. If nothing is owed there any more, the answer does nothing."""
    waiting = [debt for debt in debts(play, who, optional=True) if debt.entry == play.intent.follows]
    if (followed := play.terms.followed) and (offer := game.offer_of(play, followed)):
        play.cause = offer.move
        MoveInPlay.resumed(play, offer, play.details).attempt(offer.step)
        return
    # A move may leave two debts at once, and one line may answer both.
    shares = [(debt, _share(play, debt, waiting)) for debt in waiting]
    for debt, details in sorted(shares, key=lambda share: share[0].step != play.intent.what):
        is_split = details != play.details or len(details) > 1
        # A correction may since have stored the offer that a pick with no step took up.
        if play.intent.what in (debt.step, "" if debt.optional else None) or (
            is_split and is_answered(play, debt, details)
        ):
            play.cause = debt.move
            cancel(play, debt)
            is_settled = MoveInPlay.resumed(play, debt, details).attempt(debt.step)
            if not is_settled and play.typed("pick") and debt in debts(play, who, optional=True):
                again = form_for(play, debt, still_owed(play, debt))
                raise Refused(f"That doesn't answer #{debt.entry}.", Hint("Try", again))


def _share(play: Play, debt: StoredDebt, waiting: list[StoredDebt]) -> dict[str, Value]:
    """The answer, less the picks that only another of the entry's debts offers."""
    if len(picks := play.details.words("pick")) < 2 or len(waiting) < 2:
        return play.details
    own = still_owed(play, debt).options
    theirs = {option for each in waiting for option in still_owed(play, each).options}.difference(own)
    mine = tuple(pick for pick in picks if pick not in theirs)
    # A debt may want its option as a detail, such as `stat=`.
    is_keyed = own and mine != picks and debt.what in Game.of(play).takes("pick", play.game.move(debt.move))
    return {**play.details, "pick": (), debt.what if is_keyed else "pick": mine}


PICK = Verb(
    "pick",
    "WHO [OPTION…] [DETAILS]",
    "Answer the latest move that asks WHO something.",
    "pick ash strain",
    for_each_subject(_answer),
    ("who", "what", "follows"),
    finish=_with_answer,
    loosen=_new_picks,
)
