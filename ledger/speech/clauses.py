"""A line that says several things: "pip takes 2 injury and marks 1 exhaustion"."""

from collections.abc import Iterator, Sequence

from ledger.errors import Refused
from ledger.kit.trade import TRADES
from ledger.speech.choosing import Chosen, choose
from ledger.speech.readings import Reading, steps_of
from ledger.speech.said import Said, scene_at
from ledger.speech.subjects import WHO
from ledger.speech.tokens import ARTICLES, Token
from ledger.speech.wares import known_ware

_BREAKS = frozenset([",", ";", "and", "then", "."])
_MOST_TRIES = 10


class Clauses:
    """Each clause has to have just one reading, on the table as the clauses before it leave it."""

    def __init__(self, force: bool) -> None:
        self._force, self._tries = force, _MOST_TRIES
        self.refusal: Refused | None = None  # of a trade among the clauses, which says more than a stray word would

    def read(self, said: Said) -> Reading | None:
        for place in _breaks(said):
            if (first := self._only(Said(said.scene, said.line, [*said.tokens[:place], *_payer(said, place)]))) is None:
                continue
            scene, rest = scene_at(first.rehearsals[-1].after), said.tokens[place:]
            while rest and rest[0].word in _BREAKS:
                rest = rest[1:]
            for tokens in _with_what_carries_over(Said(scene, said.line, rest), said, first):
                later = Said(scene, said.line, tokens)
                if (second := self._only(later) or self.read(later)) and not _needs_the_log(second):
                    return _joined(first, second)
        return None

    def _only(self, said: Said) -> Reading | None:
        self._tries -= 1
        readings, refusal, refused, _ = choose(said, self._force) if self._tries >= 0 else Chosen(())
        if refused and refused.commands[0].verb in TRADES and isinstance(refusal, Refused):
            self.refusal = self.refusal or Refused(str(refusal), *refusal.hints, "Nothing on that line was entered.")
        return (
            readings[0]
            if len(readings) == 1 and readings[0].rehearsals and not readings[0].rehearsals[0].rolls_dice
            else None
        )


def _payer(said: Said, place: int) -> Sequence[Token]:
    """A last "from the party purse" is for everything that is bought."""
    party = min((each.start for each in said.things if each.value == "party" and each.start > place), default=0)
    buys = said.verbs("buy")
    if not party or len(buys) != 1 or buys[0].start > place or any(each.is_number for each in said.tokens[party:]):
        return ()
    while party - 1 in said.filler:
        party -= 1
    return said.tokens[party:]


def _breaks(said: Said) -> Iterator[int]:
    """At a comma or an "and", and where a new count starts: "+1 injury +1 exhaustion"."""
    for place in range(2, len(said) - 1):
        token, before = said.tokens[place], said.tokens[place - 1]
        is_between_dice = (
            before.sort == "number" and said.tokens[place + 1].sort == "number" and said.word(place + 2) == ""
        )
        is_a_new_count = token.is_number and before.sort == "word" and said.tokens[place - 2].is_number
        is_a_new_count |= before.sort == "number" and any(each.start == place for each in said.things)
        if (token.word in _BREAKS and before.word not in _BREAKS and not is_between_dice) or is_a_new_count:
            yield place


def _with_what_carries_over(rest: Said, whole: Said, first: Reading) -> Iterator[Sequence[Token]]:
    """A later clause may leave out who, or what they do."""

    def tokens_of(*slots: str) -> list[Token]:
        fills = (fill for fill in (first.cover.fills if first.cover else ()) if fill.slot in slots)
        return [token for fill in fills for token in whole.tokens[fill.start : fill.end]]

    if not len(rest):
        return
    action = tokens_of("~verb", "~move")
    if named := [each.end for each in rest.things if rest.filler.issuperset(range(each.start))]:
        yield rest.tokens
        yield [*rest.tokens[: max(named)], *action, *rest.tokens[max(named) :]]
        return
    verb = tokens_of("~verb") or tokens_of("~kind")
    if rest.tokens[0].sort == "number" or rest.word(0) in ARTICLES:
        yield [*tokens_of(WHO), *verb, *rest.tokens]
    else:
        yield [*tokens_of(WHO), *rest.tokens]
    yield rest.tokens
    is_a_list = first.commands[0].verb == "buy" or known_ware(rest, "party", rest.text(0, len(rest)))
    if verb and rest.tokens[0].sort == "word" and is_a_list:
        yield [*tokens_of(WHO), *verb, *rest.tokens]


def _needs_the_log(reading: Reading) -> bool:
    """The clause before it isn't in the log yet, so it would find some other entry."""
    return any(each.draft.intent.verb == "amend" or each.draft.intent.changes_roll for each in reading.rehearsals)


def _joined(first: Reading, second: Reading) -> Reading:
    """What a roll has done already is only being told: "misses, and marks xp"."""
    is_a_move = first.commands[-1].verb in ("roll", "use", "fulfil")
    if is_a_move and (second.is_idle or (_steps(second) and _steps(second) <= _steps(first))):
        return first
    commands, rehearsals = [*first.commands, *second.commands], [*first.rehearsals, *second.rehearsals]
    return Reading(commands, rehearsals, first.cost + second.cost, first.cover)


def _steps(reading: Reading) -> set[tuple[str, int]]:
    return steps_of(event for each in reading.rehearsals for event in each.draft.events)
