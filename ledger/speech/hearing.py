"""Reading a line as it is said. What the exact language understands comes first, and keeps its meaning."""

import re
from collections.abc import Collection
from contextlib import suppress

from msgspec import structs

from ledger import limits
from ledger.command import Command, parse, split
from ledger.errors import Overrulable, Refused, TallyError
from ledger.history.moment import Moment
from ledger.names import Spellings, matches
from ledger.newer_words import newer_words
from ledger.speech import advice, released, surprises, wordings
from ledger.speech.brevity import shorter_lines
from ledger.speech.choosing import Chosen, choose, completions
from ledger.speech.clauses import Clauses
from ledger.speech.complaints import NoReading, complaint, suggestions
from ledger.speech.heard import Heard
from ledger.speech.notes import note_in, said_in_secret
from ledger.speech.passives import in_the_active
from ledger.speech.readings import Reading, rehearse
from ledger.speech.said import Said, scene_at
from ledger.speech.shorthand import spelled_out

_NEW_AND_SECRET = re.compile(r"((?:add|new) (?!pc ).*\S) #secret", re.IGNORECASE)
_FLAG = re.compile(r"""\s--(force|dry-run|json|cascade|keep|as[ =](?:"[^"]*"|\S+))(?=\s|$)""")


class Listener:
    """Reads lines at one moment, and never writes.

    `verbs` are a front end's commands, such as `Campaign.verbs`, and `valued` its flags that take a value.
    """

    def __init__(self, moment: Moment, verbs: Collection[str], valued: Collection[str] = ("as",)) -> None:
        self._scene, self._valued = scene_at(moment), valued
        self._verbs = verbs if isinstance(verbs, Spellings) else Spellings({verb: verb for verb in verbs})

    def hear(self, line: str) -> Heard:
        """A line from the prompt."""
        if (rest := said_in_secret(line)) and not matches(line.split()[0], self._scene.table.spellings()):
            return self._in_secret(rest)
        if new := _NEW_AND_SECRET.fullmatch(line):
            return self._in_secret(new[1])
        command = None
        try:
            command = self._exact(line)
            exact = Reading([command], rehearse(self._scene.moment, [command], "force" in command.flags))
        except TallyError as problem:
            return self._in_its_own_words(line) or self._read_again(line, command, problem)
        said = self._said(line)
        if released.is_doubtful(said, exact):
            heard = self.hear_spoken(line)
            is_a_list_at_stake = command.verb == "set" and isinstance(heard.problem, Refused)
            # "no, make that a hit" is no note, even if the rules refuse it.
            is_a_correction = command.verb == "note" and (heard.refused or line.split()[0].endswith(","))
            if (
                heard.readings
                or is_a_list_at_stake
                or is_a_correction
                or (command.verb == "new" and not heard.is_blank)
            ):
                return heard
        return released.kept(said, exact)

    def _in_secret(self, line: str) -> Heard:
        """A secret thing, or else a secret note. If the line could also be done, in the open, that is a question."""
        if said_in_secret(line) or len(line) > limits.LINE:
            return self.hear(f"n {line} #secret")
        openly = [each for each in self.hear(line).readings if each.rehearsals]
        if any(each.commands[0].verb == "note" for each in openly):
            return self.hear(f"{line} secret=yes")
        is_new = any(each.commands[0].verb == "add" for each in openly)
        if is_new and (hidden := self.hear_spoken(f"{line}, secret")).readings:
            return hidden
        noted = self.hear(f"n {line} #secret")
        return noted._replace(readings=[*noted.readings, *openly]) if noted.readings else noted

    def _in_its_own_words(self, line: str) -> Heard | None:
        commands = wordings.commands_for(self._scene, line) if len(line) <= limits.LINE else []
        try:
            return Heard([Reading(commands, rehearse(self._scene.moment, commands))]) if commands else None
        except TallyError as problem:
            return Heard(problem=problem, refused=Reading(commands))

    def _read_again(self, line: str, command: Command | None, problem: TallyError) -> Heard:
        """The exact language had a `problem` with it. That stands, unless the spoken reader has more to say."""
        as_it_stands = Heard(problem=problem, refused=Reading([command]) if command else None)
        is_verb_first = command is not None and released.opens_with_a_verb(line, command)
        if len(line) > limits.LINE or (isinstance(problem, Overrulable) and is_verb_first):
            return as_it_stands
        heard = self.hear_spoken(line)
        if isinstance(problem, Overrulable):
            is_far_fetched = any(each.guessed or "remark" in each.commands[0].details for each in heard.readings)
            return heard if heard.readings and not is_far_fetched else as_it_stands
        if heard.readings:
            return heard
        if command and isinstance(problem, Refused) and (whole := completions(self._said(line), command, problem)):
            return Heard(whole)
        _, *rest = line.split()
        if not isinstance(heard.problem, NoReading) or (command is None and (rest or heard.problem.understood)):
            return heard
        looks_exact = is_verb_first and not (rest and rest[0].isdigit())
        return as_it_stands if looks_exact or not heard.problem.understood else heard

    def hear_spoken(self, line: str) -> Heard:
        """A line that the exact language has no use for."""
        said, flags = self._said(line), self._flags(line)
        if problem := advice.objection(said):
            return Heard(problem=problem)
        chosen = _chosen(said, "force" in flags)
        clauses = Clauses("force" in flags)
        several = clauses.read(said) if _is_loose(said, chosen) and not said.runs_on else None
        if several and not (chosen.readings and chosen.readings[0].cost <= several.cost):
            chosen = Chosen([several])
        if chosen.readings:
            return Heard([reading.with_flags(flags) for reading in chosen.readings])
        problem = chosen.refusal or clauses.refusal or advice.explanation(said) or complaint(said, chosen.frames)
        return Heard((), problem, (), chosen.refused)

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


def _chosen(said: Said, force: bool) -> Chosen:
    """Whoever has a thing done to them doesn't make the move, so such a line is turned round."""
    if not (active := in_the_active(said)):
        return choose(said, force)
    if (turned := choose(active, force)).readings or turned.refusal:
        return turned
    chosen = choose(said, force)
    return chosen._replace(readings=[each for each in chosen.readings if each.commands[0].verb not in ("roll", "use")])


def _is_loose(said: Said, chosen: Chosen) -> bool:
    """Whether the line might be better read as several. Armor that can't be used on a blow is no separate mark."""
    refused = chosen.refused.commands[0] if chosen.refused and isinstance(chosen.refusal, Refused) else None
    if refused and refused.verb == "harm" and not said.vocabulary.afterthoughts.isdisjoint(refused.details):
        return False
    return not chosen.readings or any("remark" in each.commands[0].details for each in chosen.readings)
