"""What could be typed next, from the live campaign. The shell and the prompt both use it."""

import sys
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing, suppress

from cli.context import Context
from cli.dispatch import verb_named
from cli.screen import Screen
from cli.specs import EVERYWHERE, FLAGS, SPECS, VALUED
from ledger import Moment, TallyError
from ledger.games import GAMES
from ledger.language import paths
from ledger.language.command import Command, parse
from ledger.language.sheet_verbs import addable
from ledger.language.spelling import COUNTING
from ledger.names import matches
from ledger.rules.answers import question
from ledger.rules.asks import asks
from ledger.rules.schema import Move
from ledger.rules.shapes import Scope, Shape
from ledger.rules.table import Table
from ledger.storage.places import backups_of, campaigns_in

_PATH_VERBS = (*COUNTING, "set", "get", "expect", "why", "remove")
_ENTRY_VERBS = ("show", "revert", "restore", "amend", "strike", "diff")
_WHO_VERBS = ("roll", "use", "odds", "pick", "harm", "heal", "fulfil", "advance", "swap", "propose", "agree", "decline")


def complete(moment: Moment, words: Sequence[str], partial: str) -> list[str]:
    """Whole words that could stand where `partial` does, after `words`."""
    with suppress(TallyError):
        found = _candidates(moment, parse(words, VALUED), partial) if words else SPECS
        return [word for word in dict.fromkeys(found) if word.startswith(partial.lower())]
    return []


def in_shell(words: Sequence[str], partial: str) -> list[str]:
    """Nothing where a file's name goes, which leaves that to the shell."""
    with suppress(TallyError):
        command = parse(words, VALUED)
        if not command.verb:
            return [verb for verb in SPECS if verb.startswith(partial)]
        verb = verb_named(command.verb)
        if partial.startswith("-"):
            flags = (f"--{flag}" for flag in (*SPECS[verb].flags, *EVERYWHERE, "help"))
            return [flag for flag in flags if flag.startswith(partial)]
        if verb == "demo":
            return [game for game in GAMES if game.startswith(partial)]
        with closing(Context(Screen(sys.stdout), command.flags.get("campaign", ""))) as context:
            return complete(context.campaign.now(), words, partial)
    return []


def _candidates(moment: Moment, command: Command, partial: str) -> Iterable[str]:
    table, verb, words = moment.table, verb_named(command.verb), command.words
    if partial.startswith("--"):
        return (f"--{flag}" for flag in FLAGS if flag in (*SPECS[verb].flags, "json"))
    if verb in _ENTRY_VERBS and (not words or verb == "diff"):
        labels = moment.labels()
        return [f"@{label.lstrip('@')}" for label in labels] if partial.startswith("@") else ["last", *labels]
    if verb == "recover":
        return [file.stem for file in campaigns_in(backups_of(path))] if (path := moment.log.store.path) else []
    if verb == "moves":
        return table.game.ids(*table.game.catalogue)
    if verb in (*_WHO_VERBS, "sheet", "log", "reconcile") and not words:
        return _names(table)
    if verb in _PATH_VERBS and "=" not in partial:
        return _path(table, verb, words, partial)
    following, shapes, scope = _after_subject(table, verb, command)
    key, equals, value = partial.partition("=")
    if equals:
        done = value[: value.rfind(",") + 1]
        return (f"{key}={done}{choice}" for choice in (shapes[key].choices(scope) if key in shapes else ()))
    return following or [f"{key}=" for key in shapes if key not in command.details]


def _after_subject(table: Table, verb: str, command: Command) -> tuple[list[str], Mapping[str, Shape], Scope]:
    """The bare words that may come next, the details, and the scope that their choices depend on."""
    game, words = table.game, command.words
    if verb == "add":
        kinds = addable(game)
        if not words or len(found := matches(words[0], kinds)) != 1:
            return kinds, {}, Scope(table)
        kind = game.kinds[found[0]]
        if len(words) == 1:
            return [f"{pc}." for owner in kind.owners for pc in table.things(owner)], {}, Scope(table)
        return [], {**_stored(table, kind.name), **kind.details}, Scope(table, words[1].partition(".")[0])
    if verb in _PATH_VERBS and words:
        walked = paths.walk(table, words)
        return (
            [],
            walked.field.details if walked.field else _stored(table, table.kind(walked.path)),
            Scope(table, walked.who[0]),
        )
    who = paths.subjects(table, words[0])[0] if words and verb in (*_WHO_VERBS, "reconcile") else ""
    if verb == "reconcile":
        return [], _stored(table, table.kind(who)), Scope(table, who)
    if verb in ("roll", "use", "odds"):
        fitting = game.words_for[verb := "use" if verb == "use" else "roll"]
        if len(words) == 1 or len(found := matches(words[1], fitting)) != 1:
            return list(fitting), {}, Scope(table)
        move: Move = game.moves[game.shorthands[found[0]].move if found[0] in game.shorthands else found[0]]
        return [], game.takes(verb, move), Scope(table, who, move)
    if verb == "pick" and (waiting := asks(table, who)):
        move, options = (
            game.move(waiting[0].move),
            (option for ask in waiting for option in question(table, ask).options),
        )
        return (
            [option for option in options if option not in words],
            game.takes(verb, move),
            Scope(table, who, move, waiting[0].details),
        )
    goals = list(game.goals(Scope(table, who))) if verb == "fulfil" and len(words) == 1 else []
    return ["scene"] if verb == "end" else goals, game.takes(verb), Scope(table, who)


def _names(table: Table) -> list[str]:
    return [
        *table.things("pc"),
        "all",
        *(thing for thing in table.spellings().values() if thing not in ("session", "proposal")),
    ]


def _stored(table: Table, kind: str) -> dict[str, Shape]:
    fields = table.game.kinds[kind].fields.values() if kind else ()
    return {field.name: field.shape for field in fields if not (field.derived or field.fixed or field.slot)}


def _path(table: Table, verb: str, words: list[str], partial: str) -> list[str]:
    stem = partial[: partial.rfind(".") + 1]
    if not (words := [*words, stem[:-1]] if stem else words):
        return _names(table)
    found = paths.walk(table, [*words, "="])  # a word that fits nothing, so that the walk reports what would
    onward = [stem + word for word in found.onward] if found.rest == ["="] else []
    if not found.field or stem:
        return onward
    values = (
        found.field.shape.choices(Scope(table, found.who[0]))
        if verb in ("set", "expect") or found.field.shape.holds is tuple
        else ()
    )
    return [*onward, *values, *(f"{key}=" for key in found.field.details if verb in COUNTING)]
