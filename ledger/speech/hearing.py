"""Reading a line as it is said. What the exact language understands comes first, and keeps its meaning."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec import structs

from ledger.command import Command, parse, split
from ledger.errors import NotUnderstood, Overrulable, Refused, TallyError
from ledger.history.moment import Moment
from ledger.names import Spellings, matches, slug
from ledger.newer_words import newer_words
from ledger.speech import surprises
from ledger.speech.brevity import shorter_lines
from ledger.speech.choosing import Chosen, choose, completions, distinct
from ledger.speech.clauses import Clauses
from ledger.speech.complaints import NoReading, complaint, suggestions
from ledger.speech.frames.adding import NAME
from ledger.speech.frames.dice import taken_for_granted
from ledger.speech.notes import note_in
from ledger.speech.readings import Reading, rehearse
from ledger.speech.said import MOST_TOKENS, Said, Scene
from ledger.speech.shorthand import spelled_out

_FLAG = re.compile(r"""\s--(force|dry-run|json|cascade|keep|as[ =](?:"[^"]*"|\S+))(?=\s|$)""")
_NOT_AT_A_TABLE = ("new", "play", "serve", "demo", "run")


class Heard(NamedTuple):
    """One reading is what the line means, and several are a question. With none, `problem` says why.

    `otherwise` is what a released line is often meant to do instead. `refused` is the reading that the rules refused.
    """

    readings: Sequence[Reading] = ()
    problem: TallyError | None = None
    otherwise: Sequence[Reading] = ()
    refused: Reading | None = None

    @property
    def is_blank(self) -> bool:
        """Whether no part of it was understood."""
        problem = self.problem
        is_partly_understood = isinstance(problem, NoReading) and problem.understood
        return isinstance(problem, NotUnderstood) and not (self.refused or is_partly_understood)


class Listener:
    """Reads lines at one moment, and never writes.

    `verbs` are a front end's commands, such as `Campaign.verbs`, and `valued` its flags that take a value.
    """

    def __init__(self, moment: Moment, verbs: Collection[str], valued: Collection[str] = ("as",)) -> None:
        self._scene, self._valued = Scene(moment), valued
        self._verbs = verbs if isinstance(verbs, Spellings) else Spellings({verb: verb for verb in verbs})

    def hear(self, line: str) -> Heard:
        """A line from the prompt."""
        exact, problem = None, None
        try:
            exact = self._exact(line)
            reading = Reading([exact], rehearse(self._scene.moment, [exact], "force" in exact.flags))
        except TallyError as error:
            problem = error
        if exact and not problem:
            return self._kept_or_reread(line, reading)
        assert problem is not None
        refused = Reading([exact]) if exact else None
        opens_with_a_verb = bool(exact and self._opens_with_a_verb(line, exact))
        if isinstance(problem, Overrulable) and opens_with_a_verb:
            return Heard((), problem, (), refused)
        heard = self.hear_spoken(line)
        if heard.readings and not (isinstance(problem, Overrulable) and self._is_far_fetched(heard)):
            return heard
        if (
            exact
            and isinstance(problem, Refused)
            and (found := distinct(completions(self._said(line), exact, problem)))
        ):
            return Heard(found)
        looks_exact = opens_with_a_verb and not (line.split()[1:2] or [""])[0].isdigit()
        is_vague = isinstance(heard.problem, NoReading) and (looks_exact or not heard.problem.understood)
        is_one_word = heard.is_blank and len(line.split()) == 1  # more likely a slip for a command
        if (
            (exact and is_vague)
            or is_one_word
            or isinstance(problem, Overrulable)
            or heard.readings
            or len(line) > 2000
        ):
            return Heard((), problem, (), refused)
        return heard

    def hear_spoken(self, line: str) -> Heard:
        """A line that the exact language has no use for."""
        said, flags = self._said(line), self._flags(line)
        chosen = choose(said, "force" in flags)
        several = Clauses("force" in flags).read(said) if _is_loose(chosen) and not said.runs_on else None
        if several and not (chosen.readings and chosen.readings[0].cost <= several.cost):
            chosen = Chosen([several])
        if chosen.readings:
            return Heard([_flagged(reading, flags) for reading in chosen.readings])
        return Heard((), chosen.refusal or complaint(said, chosen.frames), (), chosen.refused)

    def briefest(self, command: Command) -> str:
        """The shortest line found that does just what an exact command does. It may be that command itself."""
        with suppress(TallyError):
            exact = Reading([command], rehearse(self._scene.moment, [command], "force" in command.flags))
            for line in sorted(shorter_lines(self._scene, exact), key=len) if exact.rehearsals else ():
                heard = self.hear(line)
                if [each.effect for each in heard.readings] == [exact.effect] and not heard.otherwise:
                    return line
        return str(command)

    def suggestions(self, line: str, problem: TallyError) -> list[str]:
        """Lines close to one that had no reading, each of which has. It takes too long for every keystroke."""
        return list(suggestions(self._said(line), problem))[:2] if isinstance(problem, NoReading) else []

    def otherwise(self, command: Command) -> list[Reading]:
        """For an exact command from a shell: what it is often meant to do instead."""
        try:
            said = self._said(str(structs.replace(command, flags={})))
            return surprises.otherwise(said, Reading([command], rehearse(self._scene.moment, [command])))
        except TallyError:
            return []

    def _said(self, line: str) -> Said:
        return Said(self._scene, _FLAG.sub("", line))

    def _flags(self, line: str) -> dict[str, str]:
        return parse("".join(found[0] for found in _FLAG.finditer(line)), self._valued).flags

    def _exact(self, line: str) -> Command:
        if note := note_in(self._scene, line):
            return note
        command = parse(spelled_out(self._scene.moment, split(line), self._verbs), self._valued)
        if len(found := matches(command.verb, self._verbs, newer_words("verb"))) == 1:
            command.verb = found[0]
        return command

    def _opens_with_a_verb(self, line: str, exact: Command) -> bool:
        return exact.verb.startswith(line.split()[0].lower()) or line.lower().startswith(exact.verb)

    def _is_far_fetched(self, heard: Heard) -> bool:
        return any(each.guessed or "remark" in each.commands[0].details for each in heard.readings)

    def _kept_or_reread(self, line: str, exact: Reading) -> Heard:
        command, flags = exact.commands[0], exact.commands[0].flags
        is_short = not self._opens_with_a_verb(line, command)
        # "i spend a fear" is no import, and "no, that was bo" no note.
        first = line.split()[0].lower().rstrip(",")
        is_a_stray_prefix = first in ("i", "no", "she", "we", "it", "a", "do", "so") and bool(command.words)
        if command.verb in _NOT_AT_A_TABLE or is_a_stray_prefix or (is_short and self._would_mislead(line, exact)):
            heard = self.hear_spoken(line)
            is_telling = (
                isinstance(heard.problem, Refused)
                if command.verb == "set"
                else command.verb == "new" and not heard.is_blank
            )
            if heard.readings or is_telling:
                return heard
        if is_short and command.verb == "roll" and exact.rehearsals:
            exact = self._as_a_follow_up(line, exact)
        if command.verb == "add" and exact.rehearsals:
            return self._added(line, exact)
        others = surprises.otherwise(self._said(line), exact) if surprises.may_surprise(command) else []
        return Heard([exact], None, [_flagged(each, flags) for each in others])

    def _added(self, line: str, exact: Reading) -> Heard:
        """At the prompt the words after a name may be its details, even if the rules then refuse those."""
        chosen, flags = choose(self._said(line), "force" in exact.commands[0].flags), exact.commands[0].flags
        if chosen.refused and isinstance(chosen.refusal, Refused) and _ends_the_name(chosen.refused, exact):
            return Heard((), chosen.refusal, (), chosen.refused)
        others = [_flagged(each, flags) for each in surprises.other_additions(chosen.readings, exact)]
        return Heard(others) if len(others) == 1 and _ends_the_name(others[0], exact) else Heard([exact], None, others)

    def _would_mislead(self, line: str, exact: Reading) -> bool:
        """A short form that would replace a list, pass over a waiting question, or take a "no" for a care move."""
        command, scene = exact.commands[0], self._scene
        if not exact.rehearsals:
            return command.verb == "get" and any(not debt.optional for debt in scene.debts) and self._answers(line)
        intent = exact.rehearsals[0].draft.intent
        if intent.verb == "set" and "=" not in line:
            replaces = any(scene.table.words(f"{who}.{key}") for who in intent.who for key in intent.details)
            return replaces or exact.is_idle or "+" in line or self._answers(line)
        if intent.verb == "use" and scene.game.move(intent.what).anonymous:
            return line.lower() == intent.what and self._answers(line)
        is_awaited = any(debt.what == intent.what and debt.who in intent.who for debt in scene.debts)
        return intent.verb == "roll" and is_awaited and self._answers(line)

    def _answers(self, line: str) -> bool:
        return bool(self._scene.debts) and [each.commands[0].verb for each in choose(self._said(line)).readings] == [
            "pick"
        ]

    def _as_a_follow_up(self, line: str, exact: Reading) -> Reading:
        """`ash damage 6` after a hit knows the weapon and the target."""
        command, intent = exact.commands[0], exact.rehearsals[0].draft.intent
        rule = self._scene.game.move(intent.what)
        if rule.id not in self._scene.vocabulary.follows:
            return exact
        more, *others = taken_for_granted(self._said(line), rule, intent.who[0], intent.details)
        if others or not more:
            return exact
        fuller = structs.replace(command, details=command.details | more)
        try:
            return Reading([fuller], rehearse(self._scene.moment, [fuller]))
        except (Refused, NotUnderstood):
            return exact


def _is_loose(chosen: Chosen) -> bool:
    """Whether the line might be better read as several."""
    return not chosen.readings or any("remark" in each.commands[0].details for each in chosen.readings)


def _ends_the_name(spoken: Reading, exact: Reading) -> bool:
    """In `add`, a name ends at a detail that comes with its key, or at a last number that sizes the thing."""
    name = exact.rehearsals[0].draft.intent.who[0].rpartition(".")[2]
    if spoken.cover is None or spoken.commands[0].verb != "add" or slug(spoken.cover.value(NAME)) == name:
        return False
    typed = exact.rehearsals[0].draft.intent.details
    loose = (
        fill for fill in spoken.cover.fills if fill.slot == "~pair" or (fill.slot[0] != "~" and fill.slot not in typed)
    )
    first_key = min((fill.start for fill in spoken.cover.fills if fill.slot in typed), default=MOST_TOKENS)
    return any(not fill.bare or fill.start > first_key for fill in loose)


def _flagged(reading: Reading, flags: dict[str, str]) -> Reading:
    return reading._replace(commands=[structs.replace(command, flags=dict(flags)) for command in reading.commands])
