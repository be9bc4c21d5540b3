"""From all that a line could mean to what it does mean: the cheapest readings that the rules allow."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec import structs

from ledger.command import Command
from ledger.errors import NotUnderstood, Overrulable, Refused, TallyError
from ledger.model.shapes import Scope, Word
from ledger.speech import costs
from ledger.speech.frames import frames_for
from ledger.speech.matcher import Cover, Frame, Meaning, covers
from ledger.speech.readings import NotSo, Reading, check_claims, rehearse
from ledger.speech.said import Said

_MOST_REHEARSALS = 24
_MOST_CHOICES = 8
_STILL_IN_MIND = 3  # entries since a question was asked


class Candidate(NamedTuple):
    cost: int
    meant: Meaning
    cover: Cover


class Chosen(NamedTuple):
    """With no `readings`, `refusal` is what the rules said of the likeliest, and `refused` is that reading."""

    readings: Sequence[Reading]
    refusal: TallyError | None = None
    refused: Reading | None = None
    frames: Sequence[Frame] = ()


def choose(said: Said, force: bool = False) -> Chosen:
    frames = list(frames_for(said)) if len(said) else []
    readings: list[Reading] = []
    refusals: list[tuple[TallyError, Reading]] = []
    limit = costs.STRAY * 100
    for count, candidate in enumerate(_candidates(said, frames)):
        is_answer = candidate.meant.commands[0].verb == "pick"
        if count == _MOST_REHEARSALS or candidate.cost >= limit + costs.WITHIN_REACH:
            break
        if candidate.cost >= limit and not is_answer:
            continue
        try:
            found = _tried(said, candidate, force, may_ask=not readings)
        except TallyError as problem:
            refusals.append((problem, Reading(candidate.meant.commands, (), candidate.cost, candidate.cover)))
            # A likely reading that the rules refuse must not hand the line to a far-fetched one.
            is_firm = isinstance(problem, Overrulable | NotSo) or candidate.meant.commands[0].verb == "add"
            if is_firm and not (is_answer or _has_one_face(candidate)):
                limit = min(limit, candidate.cost + costs.CLOSE)
            elif isinstance(problem, Refused) and not is_answer:
                limit = min(limit, candidate.cost + costs.WITHIN_REACH)
            continue
        if candidate.cost < limit or any(_includes(each, other) for each in found for other in readings):
            readings += found
            limit = min(limit, candidate.cost + (costs.WITHIN_REACH if found[0].is_idle else costs.CLOSE))
    if readings := _likeliest(readings):
        return Chosen(readings[:_MOST_CHOICES], frames=frames)
    if not refusals:
        return Chosen((), frames=frames)
    # Of a lone number tried as a die and then as a total, it is the total's refusal that says something.
    refusal, reading = min(
        refusals, key=lambda each: (isinstance(each[0], NotUnderstood), not _is_telling(*each), each[1].cost)
    )
    return Chosen((), refusal, reading, frames)


def _has_one_face(candidate: Candidate) -> bool:
    """If that is too few dice, it is a total."""
    command = candidate.meant.commands[0]
    return command.verb == "roll" and len(command.words) == 3


def _is_telling(problem: TallyError, reading: Reading) -> bool:
    return isinstance(problem, Overrulable | NotSo) or "total" in reading.commands[0].details


def _candidates(said: Said, frames: Sequence[Frame]) -> list[Candidate]:
    found: dict[tuple[str, ...], Candidate] = {}
    for frame in frames:
        for cost, cover in covers(said, frame):
            for meant in frame.means(cover):
                key = (*map(repr, meant.commands), *meant.claims)
                if key not in found or cost + meant.cost < found[key].cost:
                    found[key] = Candidate(cost + meant.cost, meant, cover)
    return sorted(found.values(), key=lambda candidate: candidate.cost)


def _tried(said: Said, candidate: Candidate, force: bool, may_ask: bool) -> list[Reading]:
    """Where the rules want one more choice, there is a reading for each that fits."""
    moment, commands = said.scene.moment, candidate.meant.commands
    try:
        rehearsals = rehearse(moment, commands, force)
    except Refused as refusal:
        if len(commands) > 1 or not may_ask or not (found := completions(said, commands[0], refusal)):
            raise
        for each in found:
            check_claims(each.rehearsals[0], candidate.meant.claims)
        return [each._replace(cost=candidate.cost, cover=candidate.cover) for each in found]
    if rehearsals:
        check_claims(rehearsals[0], candidate.meant.claims)
    return [Reading(commands, rehearsals, candidate.cost, candidate.cover)]


def completions(said: Said, command: Command, refusal: Refused) -> list[Reading]:
    """The command with each choice of the one detail that it lacks."""
    return _distinct(_with_each_choice(said, command, refusal))


def _with_each_choice(said: Said, command: Command, refusal: Refused) -> Iterator[Reading]:
    if isinstance(refusal, Overrulable) or command.verb not in ("roll", "use") or len(refusal.wants) != 1:
        return
    wanted = refusal.wants[0]
    if wanted.key in said.game.kinds and "remark" in command.details:
        return  # the scenery may be the name of one that they lack: "casts fireball"
    choices = list(dict.fromkeys(wanted.choices or _usual_choices(said, command, wanted.key)))
    for choice in choices if wanted.key not in command.details and len(choices) <= 2 * _MOST_CHOICES else ():
        fuller = structs.replace(command, details={**command.details, wanted.key: wanted.lead + choice})
        try:
            yield Reading([fuller], rehearse(said.scene.moment, [fuller]))
        except TallyError:
            continue


def _usual_choices(said: Said, command: Command, key: str) -> Collection[str]:
    rule = said.game.moves.get(next(iter(command.words[1:]), ""))
    shape = said.game.takes(command.verb, rule).get(key)
    scope = Scope(said.table, command.words[0], rule)
    return [str(shape.parse(word, scope, key)) for word in shape.choices(scope)] if isinstance(shape, Word) else ()


def _distinct(readings: Iterable[Reading]) -> list[Reading]:
    """The first of those that come to the same."""
    kept: list[tuple[object, Reading]] = []
    for effect, reading in ((each.effect, each) for each in readings):
        if all(effect != other for other, _ in kept):
            kept.append((effect, reading))
    return [reading for _, reading in kept]


def _includes(answer: Reading, other: Reading) -> bool:
    """Whether an answer does what the other reading would: "marks exhaustion", when that is an option on offer."""
    if answer.commands[0].verb != "pick" or other.commands[0].verb == "pick":
        return False
    asked, changes = answer.rehearsals[0], other.changes
    is_recent = asked.before.number - asked.draft.intent.follows < _STILL_IN_MIND
    return is_recent and bool(changes) and changes.items() <= answer.changes.items()


def _likeliest(readings: list[Reading]) -> list[Reading]:
    readings = [each for each in readings if not each.is_idle] or readings
    readings = [each for each in readings if not any(_includes(answer, each) for answer in readings)]
    cheapest = min((each.cost for each in readings), default=0)
    return _distinct(each for each in readings if each.cost < cheapest + costs.CLOSE)
