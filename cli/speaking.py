"""Running a line as it was said, for the prompt and the shell."""

import sys
from collections.abc import Sequence

from cli import writes
from cli.context import Context
from cli.dispatch import dispatch
from cli.doubts import as_hints, instead, listener_for
from cli.screen import Screen, dim
from cli.verbs import EVERYWHERE, VALUED, WRITES
from cli.views.reply import offered
from ledger import NotUnderstood, TallyError
from ledger.command import Command
from ledger.forms import Hint
from ledger.speech import Heard, Listener, Reading
from ledger.values import listed, quote
from projections.previews import told


def only_reading(listener: Listener, line: str, heard: Heard) -> Reading:
    """With nobody to ask, a line that has several is refused."""
    if len(heard.readings) == 1:
        return heard.readings[0]
    if heard.readings:
        ways = (hint for each in heard.readings for hint in as_hints(told(each, briefly=True), each))
        raise NotUnderstood(f"{quote(line)} could mean {len(heard.readings)} things.", *ways)
    problem = heard.problem
    assert problem is not None
    if close := listener.suggestions(line, problem):
        problem.hints = (*(Hint.spoken("Did you mean", each) for each in close), *problem.hints)
    elif heard.refused and heard.refused.cover:
        problem.hints = (f"It was read as: {heard.refused}", *problem.hints)
    elif not problem.hints:
        problem.hints = (Hint("For examples", "help"),)
    raise problem


def run_reading(context: Context, reading: Reading, otherwise: Sequence[Reading] = ()) -> None:
    first = reading.commands[0]
    if first.verb not in WRITES:
        dispatch(context, first)
        aside = context.screen if context.screen.is_terminal else Screen(sys.stderr, context.screen.prefix)
        for hint in (hint for each in otherwise for hint in as_hints(f"To enter “{told(each, briefly=True)}”", each)):
            aside.line(dim(offered(aside, hint)))
        return
    notes = [f"Took {listed(map(quote, reading.guessed))} for the nearest name."] if reading.guessed else []
    if entry := reading.repeats:
        notes.append(Hint(f"#{entry} had already done that. If this is the same one", "undo"))
    notes += (hint for each in otherwise for hint in instead(each))
    outer, context.command = context.command, first
    try:
        writes.check(first)
        receipt = writes.together(context, reading.commands) if reading.commands[1:] else writes.entered(context, first)
        receipt.notices = [*notes, *receipt.notices]
        writes.answer(context, receipt)
    finally:
        context.command = outer


def speak_in_shell(
    context: Context, words: Sequence[str], command: Command, problem: NotUnderstood, is_verb: bool
) -> None:
    """For a line that the exact language didn't understand. If it is no spoken one either, that `problem` stands."""
    line = _line_from(words)
    try:
        listener = listener_for(context)
    except TallyError:
        raise problem from None
    heard = listener.hear_spoken(line) if is_verb else listener.hear(line)
    if is_verb and (not heard.readings or any(each.guessed for each in heard.readings)):
        raise problem
    if heard.is_blank and not listener.suggestions(line, heard.problem or problem):
        raise problem
    reading = only_reading(listener, line, heard)
    for each in reading.commands:
        each.flags |= {name: value for name, value in command.flags.items() if name != "campaign"}
    run_reading(context, reading, heard.otherwise)


def _line_from(words: Sequence[str]) -> str:
    """The shell has taken the quotes off, and the flags are dealt with already. One word alone is the whole line."""
    kept, rest = [], iter(words)
    for word in rest:
        name = "campaign" if word == "-c" else word.removeprefix("--") if word.startswith("--") else ""
        if name in EVERYWHERE and name in VALUED:
            next(rest, None)
        elif name.partition("=")[0] not in EVERYWHERE:
            kept.append(word)
    return kept[0] if len(kept) == 1 else " ".join(map(_quoted, kept))


def _quoted(word: str) -> str:
    key, equals, value = word.partition("=")
    if " " not in word:
        return word
    return f'{key}="{value}"' if equals and " " not in key else f'"{word}"'
