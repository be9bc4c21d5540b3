"""What could be typed next, for the shell and the prompt. The words of the table come from `projections.complete`."""

import sys
from collections.abc import Iterable, Sequence
from contextlib import closing, suppress
from pathlib import Path

import projections
from cli.context import Context
from cli.running import describe
from cli.screen import Screen
from cli.verbs import EVERYWHERE, SPELLINGS, VALUED, VERBS, verb_named
from ledger import Moment, TallyError, speech
from ledger.command import parse
from ledger.games import GAMES
from ledger.places import backups_of, campaigns_in


def complete(moment: Moment, words: Sequence[str], partial: str) -> list[str]:
    """Whole words that could stand where `partial` does, after `words`."""
    if not words:
        return _starting(partial, VERBS)
    with suppress(TallyError):
        command = parse(words, VALUED)
        command.verb = verb_named(command.verb)
        if partial.startswith("--"):
            return _starting(partial, (f"--{flag}" for flag in (*describe(command.verb).flags, "json")))
        return projections.complete(moment, command, partial)
    return []


def in_shell(words: Sequence[str], partial: str) -> list[str]:
    """Nothing where a file's name goes, which leaves that to the shell."""
    with suppress(TallyError):
        command = parse(words, VALUED)
        if not command.verb:
            return _starting(partial, VERBS)
        verb = verb_named(command.verb)
        if partial.startswith("-"):
            return _starting(partial, (f"--{flag}" for flag in (*describe(verb).flags, *EVERYWHERE, "help")))
        if verb == "demo":
            return _starting(partial, GAMES)
        with closing(Context(Screen(sys.stdout), command.flags.get("campaign", ""))) as context:
            if verb == "recover":
                return _backups(context.find(), partial)
            return complete(context.campaign.now(), words, partial)
    return []


def at_the_prompt(moment: Moment, words: list[str], partial: str, path: Path | None = None) -> list[str]:
    """For the short forms too. `path` is the campaign's."""
    found: list[str] = []
    if not words:
        options = (option for debt in projections.debts_of(moment)[:1] for option in debt.options)
        found = [*options, *complete(moment, ["get"], partial), *VERBS, "help", "quit"]
    elif words[0] in ("n", "note") and partial.startswith("#"):
        found = [f"#{tag}" for tag in (*complete(moment, ["fulfil", *words[1:2]], ""), "secret") if "=" not in tag]
    elif words == ["recover"] and path:
        found = _backups(path, partial)
    elif speech.opens_with_a_name(moment, words, SPELLINGS):
        verbs = ("pick", "roll", "use", "get") if len(words) == 1 else ("get",)
        found = [
            word for verb in verbs for word in complete(moment, [verb, *words], partial) if words[1:] or "=" not in word
        ]
        with suppress(TallyError):
            found += complete(moment, speech.spelled_out(moment, words, SPELLINGS), partial) if words[1:] else ()
    else:
        found = complete(moment, speech.spelled_out(moment, words, SPELLINGS), partial)
    return _starting(partial, found)


def _backups(path: Path, partial: str) -> list[str]:
    return _starting(partial, (file.stem for file in campaigns_in(backups_of(path))))


def _starting(partial: str, words: Iterable[str]) -> list[str]:
    return [word for word in dict.fromkeys(words) if word.startswith(partial.lower())]
