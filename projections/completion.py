"""Which of the table's words could come next in a command."""

from collections.abc import Iterable, Mapping
from contextlib import suppress

from ledger import Moment, TallyError
from ledger.actions.monsters import MONSTER
from ledger.actions.moves import move_named
from ledger.actions.things import addable, kind_words
from ledger.command import Command
from ledger.engine.answers import still_owed
from ledger.engine.debts import debts
from ledger.kit.game import Game
from ledger.language import paths
from ledger.model import Scope, Shape, Table
from ledger.names import matches
from ledger.spelling import COUNTING
from projections.possibilities import open_moves, usable

_PATH_VERBS = (*COUNTING, "set", "get", "expect", "why", "remove", "give", "sell")
_ENTRY_VERBS = ("show", "revert", "restore", "amend", "strike", "diff")
_WHO_VERBS = (
    "roll",
    "use",
    "odds",
    "pick",
    "harm",
    "heal",
    "fulfil",
    "advance",
    "swap",
    "propose",
    "agree",
    "decline",
    "buy",
    "retire",
)


def complete(moment: Moment, command: Command, partial: str = "") -> list[str]:
    """Whole words that start with `partial` and could follow the command so far. Only open moves are offered."""
    with suppress(TallyError):
        return [
            word for word in dict.fromkeys(_candidates(moment, command, partial)) if word.startswith(partial.lower())
        ]
    return []


def _candidates(moment: Moment, command: Command, partial: str) -> Iterable[str]:
    table, verb, words = moment.table, command.verb, command.words
    if verb in _ENTRY_VERBS and (not words or verb == "diff"):
        labels = moment.labels()
        return [f"@{label.lstrip('@')}" for label in labels] if partial.startswith("@") else ["last", *labels]
    if verb == "moves":
        return [*table.game.ids(*table.game.catalogue), *table.things("pc")]
    if verb in (*_WHO_VERBS, "sheet", "log", "reconcile", "actions") and not words:
        return _names(table)
    if verb == "list":
        return [] if words else addable(table.game)
    if verb == "give" and words and ("." in words[0] or words[1:]):
        return _names(table)
    if verb in _PATH_VERBS and "=" not in partial:
        return _path(table, verb, words, partial)
    if verb in ("roll", "use", "odds") and len(words) == 1:
        return _moves(moment, paths.subjects(table, words[0])[0], "use" if verb == "use" else "roll")
    following, shapes, scope = _after_subject(table, verb, command)
    key, equals, value = partial.partition("=")
    if equals:
        done = value[: value.rfind(",") + 1]
        return (f"{key}={done}{choice}" for choice in (shapes[key].choices(scope) if key in shapes else ()))
    return following or [f"{key}=" for key in shapes if key not in command.details]


def _moves(moment: Moment, who: str, verb: str) -> list[str]:
    found = open_moves(moment, who, verb)
    others = (str(hint.form.intent.what) for hint in usable(moment.table, who)) if verb == "use" else ()
    shorthands = (word for word, short in moment.table.game.shorthands.items() if short.move in found)
    return [*found, *shorthands, *(what.rpartition(".")[2] for what in others)]


def _after_subject(table: Table, verb: str, command: Command) -> tuple[list[str], Mapping[str, Shape], Scope]:
    """The bare words that may come next, the details, and the scope that their choices depend on."""
    game, words = Game.of(table), command.words
    if verb == "add":
        kinds = kind_words(game)
        if not words or len(found := matches(words[0], kinds)) != 1:
            return list(kinds), {}, Scope(table)
        if found == [MONSTER] and len(words) == 1:
            return game.ids(game.stat_blocks), {}, Scope(table)
        kind = game.kinds[kinds[found[0]]]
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
        word = move_named(game, verb := "use" if verb == "use" else "roll", words[1])
        move = game.moves[game.shorthands[word].move if word in game.shorthands else word]
        return [], game.takes(verb, move), Scope(table, who, move)
    if verb == "pick" and (waiting := debts(table, who, optional=True)):
        move, options = (
            game.move(waiting[0].move),
            (option for debt in waiting for option in still_owed(table, debt).options),
        )
        return (
            [option for option in options if option not in words],
            game.takes(verb, move),
            Scope(table, who, move, waiting[0].details),
        )
    goals = list(game.goals(Scope(table, who))) if verb == "fulfil" and len(words) == 1 else []
    goals += game.ids("gear") if verb == "buy" and len(words) == 1 else ()
    return ["scene", "fight"] if verb == "end" else goals, game.takes(verb), Scope(table, who)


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
