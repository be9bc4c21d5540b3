"""The session-end review: the game asks the questions, and this sets the evening's evidence beside them."""

from collections.abc import Sequence
from functools import cached_property
from itertools import takewhile

from msgspec import Struct

from ledger import Moment, NotUnderstood
from ledger.engine.debts import debts
from ledger.entries import Record
from ledger.events import Noted
from ledger.forms import Hint
from ledger.history.audience import PlayersMoment
from ledger.kit.evidence import Evening
from ledger.kit.game import Game
from ledger.kit.interviews import Decision as Decision
from ledger.kit.interviews import Interview as Interview
from ledger.kit.review import Question, Section
from projections import wording
from projections.debts import Debt, debt
from projections.evening import evening
from projections.history import involved
from projections.inputs import Offer, offer
from projections.notes import is_a_claim
from projections.sentences import Teller
from projections.turns import Turn, told, turns_of


class Evidence(Struct, frozen=True):
    """`text` is the entry's line in the log, and `told` is the same to read aloud, unless it is only the payment."""

    entry: int
    text: str
    told: str = ""


class Point(Struct, frozen=True):
    """A drive, bond or question. `state` is `open` (a yes runs `command`), `met` or `noted`.

    An open one `asks` the table, and `pays` says what a yes would do. It runs any commands in `then` too. `quotes` give
    it in the table's own words. `claim` is the latest note in which a player, from their seat, said that it was met.
    Where just one of several can be met, they share the question that they are `one_of`.
    """

    id: str
    title: str
    text: str
    state: str
    evidence: list[Evidence]
    command: str
    claim: int = 0
    asks: str = ""
    pays: str = ""
    quotes: list[str] = []
    then: list[str] = []
    one_of: str = ""


class Opening(Struct, frozen=True):
    """Something to choose in several steps, such as an advance, with the `first` of its questions."""

    id: str
    title: str
    first: Decision
    seldom: bool
    the_gms: bool


class Part(Struct, frozen=True):
    """One character's review. `notes` are those about them that no point has claimed.

    `pinned` are the others that stay on their sheet, from whichever evening. `advice` is for what their sheet lacks.
    `openings` are the `advances` and `swaps` as people are asked them.
    """

    who: str
    name: str
    facts: list[str]
    points: list[Point]
    notes: list[Evidence]
    advances: list[Offer]
    swaps: list[Offer]
    pinned: list[Evidence] = []
    openings: list[Opening] = []
    advice: list[Offer] = []

    @property
    def has_something(self) -> bool:
        return bool(self.facts or self.points or self.notes or self.pinned or self.advice or self.openings)


class Review(Struct, frozen=True):
    """`next` is the command to type when the rest is done. An earlier session's review offers no commands.

    `owed` would lapse at the end. `hidden` counts the secret notes that are left out, though never for players.
    """

    session: int
    open: bool
    entries: int
    parts: list[Part]
    next: str
    owed: list[Debt] = []
    hidden: int = 0

    @property
    def claims(self) -> list[tuple[Part, Point]]:
        """Those that the GM has yet to answer."""
        return [(part, point) for part in self.parts for point in part.points if point.claim]


def review(moment: Moment, session: int | str | None = None) -> Review:
    night = evening(moment, session)
    is_latest = night.session == moment.session
    is_open, reviewer = is_latest and moment.is_open, _Reviewer(moment, night, is_latest)
    parts = [reviewer.part(section) for section in _sections(night)]
    owed = [debt(moment.table, each) for each in reversed(debts(moment.table)) if is_open]
    following = "end" if is_open else "start" if is_latest else ""
    return Review(night.session, is_open, len(night.records), parts, following, owed, _hidden(moment, night))


def interview(moment: Moment, who: str, opening: str) -> Interview:
    """The whole of one of a part's `openings`."""
    theirs = (each for section in _sections(evening(moment)) if section.who == who for each in section.interviews)
    if found := next((each for each in theirs if each.id == opening), None):
        return found
    raise NotUnderstood("That has been done, or can't be any more.", Hint("See", "review"))


def _sections(night: Evening) -> list[Section]:
    everyone = Game.of(night.table).review(night)
    sections = [each for each in everyone if night.table.kind(each.who) != "pc" or night.has_seen(each.who)]
    if all(section.who != "party" for section in sections) and (night.pinned_to("party") or _notes_on(night, "party")):
        sections.append(Section("party"))
    return sections


def _hidden(moment: Moment, night: Evening) -> int:
    if moment.secrets or isinstance(moment, PlayersMoment) or not night.session:
        return 0
    since = takewhile(lambda record: record.session >= night.session, moment.places())
    return sum(record.session == night.session and not record.reverted and moment.hides(record) for record in since)


def _notes_on(night: Evening, who: str) -> list[int]:
    notes = (record for record in night.records if record.intent.verb == "note")
    return [record.number for record in notes if any(who in note.about for note in record.each(Noted))]


class _Reviewer:
    def __init__(self, moment: Moment, night: Evening, is_latest: bool) -> None:
        self.moment, self.night, self.is_latest = moment, night, is_latest
        self.records = {record.number: record for record in night.records}
        self.teller = Teller(moment, night)

    def part(self, section: Section) -> Part:
        night, who = self.night, section.who
        pinned = {note.entry: note.text for note in night.pinned_to(who)}
        points = [self._point(who, question, pinned) for question in section.questions]
        quoted = {number for question in section.questions for number in question.quotes}
        shown = {*pinned, *(each.entry for point in points for each in point.evidence)}
        advances, swaps = (
            [offer(night.table, hint) for hint in hints if self.is_latest]
            for hints in (section.advances, section.swaps)
        )
        taken = self.teller.grown(who, [each for each in night.records if each.intent.verb in ("advance", "swap")])
        return Part(
            who,
            night.table.name(who),
            [fact for fact in (*section.facts, taken) if fact and not isinstance(fact, Hint)],
            points,
            self._evidence([number for number in _notes_on(night, who) if number not in shown]),
            advances,
            swaps,
            [Evidence(number, text, text) for number, text in pinned.items() if number not in quoted],
            [_opening(each) for each in section.interviews if self.is_latest],
            [offer(night.table, fact) for fact in section.facts if isinstance(fact, Hint)],
        )

    def _point(self, who: str, question: Question, pinned: dict[int, str]) -> Point:
        is_asked = bool(question.form and self.is_latest and question.state == "open")
        claims = [record for record in self.night.records if self._is_about_a_claim(record, who, question.id)]
        is_claimed = is_asked and bool(claims) and claims[-1].entry.by != "gm"
        return Point(
            question.id,
            question.title,
            question.text,
            question.state,
            self._evidence([*{*question.evidence} - {*question.quotes}, *(each.number for each in claims)]),
            str(question.form) if is_asked else "",
            claims[-1].number if is_claimed else 0,
            (question.asks or f"{question.title}?") if is_asked else "",
            question.pays if is_asked else "",
            [pinned[number] for number in question.quotes],
            [str(each) for each in question.then if is_asked],
            question.one_of,
        )

    def _is_about_a_claim(self, record: Record, who: str, point: str) -> bool:
        """A note of theirs with the point's tag, or the GM's that turns one down."""
        by, note = record.entry.by, record.first(Noted)
        if not (by and note and point in note.tags):
            return False
        if by == "gm":
            return is_a_claim(record) and who in note.about
        return by == who or (who == "party" and self.night.table.kind(by) == "pc")

    @cached_property
    def _turns(self) -> dict[int, list[Turn]]:
        return turns_of(self.teller)

    def _evidence(self, numbers: Sequence[int]) -> list[Evidence]:
        found = []
        for record in (self.records[number] for number in sorted({*numbers} & self.records.keys())):
            line = wording.headline(self.night.table, record, self.moment.prose(record))
            found.append(Evidence(record.number, line, self._aloud(record)))
        return found

    def _aloud(self, record: Record) -> str:
        if record.intent.verb == "fulfil":
            return ""
        if is_a_claim(record):
            return f"{self.night.table.name(record.entry.by or 'gm')}: {self.teller.entry(record)}"
        turns = told(self.teller, [turn for turn in self._turns[record.number] if not turn.ends_a_scene])
        speaks_for_itself = bool(turns) and record.intent.verb not in ("roll", "use")
        text = " ".join(turns if speaks_for_itself else [self.teller.entry(record), *turns])
        is_secret = self.moment.is_secret(record) or any(map(self.night.table.is_secret, involved(record)))
        return f"Secret: {text}" if is_secret else text


def _opening(whole: Interview) -> Opening:
    first = whole.after([])
    assert isinstance(first, Decision)  # the first question is always asked
    return Opening(whole.id, whole.title, first, whole.seldom, whole.the_gms)
