"""What someone can do now: their debts, moves and advances, each with its inputs, or with why it is blocked."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct, structs

from ledger import Moment, NotUnderstood
from ledger.engine.answers import still_owed
from ledger.engine.debts import debts
from ledger.entries import Intent
from ledger.forms import AMOUNT, Form, Hint, form
from ledger.inputs import Input
from ledger.kit.fixtures import TIME_PASSES, Proposal
from ledger.kit.game import Game
from ledger.language import paths
from ledger.model.schema import Move
from ledger.model.table import Table
from projections.inputs import Choice, Control, control, line_of, scope_of
from projections.naming import question_for
from projections.trials import Answers, Trial

NO_DICE = ", with no dice"  # after the title of a move that can be rolled too


class Action(Struct, frozen=True):
    """`line` runs once each required input is added as `key=value`, with any of its choices.

    `blocked` is why the rules would refuse it now, or empty. `dice` has the sides of each die that it rolls: their
    faces may follow the line, or tally rolls them. Where one choice depends on another, each pairing is an action.
    """

    line: str
    title: str
    blocked: str
    inputs: list[Control]
    verb: str
    move: str
    group: str
    text: str
    dice: tuple[int, ...]


class Actions(Struct, frozen=True):
    who: str
    name: str
    actions: list[Action]


class _Candidate(NamedTuple):
    form: Form
    title: str
    group: str
    text: str = ""


class Possibility(Struct, frozen=True):
    """An action that hasn't been tried, and so is quick to list. Its `line` and `title` tell it from others."""

    line: str
    title: str
    group: str
    text: str
    verb: str
    who: str
    is_instant: bool = False  # a care move asks nothing, and waits for nothing


def possibilities(table: Table, who: str) -> list[Possibility]:
    return [
        Possibility(
            line_of(each.form),
            each.title,
            each.group,
            each.text,
            each.form.intent.verb,
            who,
            table.game.move(each.form.intent.what).anonymous,
        )
        for each in _candidates(table, who)
    ]


def tried(moment: Moment, who: str, line: str, title: str = "") -> list[Action]:
    """The actions that one possibility comes to, if it is one of theirs."""
    found = (each for each in _candidates(moment.table, who) if line_of(each.form) == line)
    found = (each for each in found if title.removesuffix(NO_DICE) in ("", each.title))
    return [action for candidate in found for action in _tried(moment, candidate)]


def actions(moment: Moment, who: str) -> Actions:
    """Moves that they don't have are left out."""
    table, (thing, *others) = moment.table, paths.subjects(moment.table, who)
    if others:
        raise NotUnderstood("actions is for one at a time.", f"Start with {thing}.")
    found = [action for candidate in _candidates(table, thing) for action in _tried(moment, candidate)]
    return Actions(thing, table.name(thing), found)


def own_moves(table: Table, who: str) -> list[Move]:
    game = Game.of(table)
    return [move for move in game.moves.values() if move.verbs and (move.anonymous or game.has_move(table, who, move))]


def open_moves(moment: Moment, who: str, verb: str) -> list[str]:
    """The ids of the moves that they could make now with `roll`, or with `use`."""
    moves = (move.id for move in own_moves(moment.table, who) if verb in move.verbs)
    return [move for move in moves if next(Trial(moment, form(verb, who, move)).ways(thorough=False), None) is not None]


def usable(table: Table, who: str) -> list[Hint]:
    """What `use` takes beside their moves."""
    items = (item for item in table.things("item", who) if table.number(f"{item}.uses"))
    found = [Hint(f"Use {table.name(item)}", "use", who, item) for item in items]
    return (
        [*found, Hint("Time passes", "use", who, TIME_PASSES)]
        if who == "gm" and TIME_PASSES not in table.game.moves
        else found
    )


def _candidates(table: Table, who: str) -> Iterator[_Candidate]:
    game = Game.of(table)
    for debt in debts(table, who, optional=True):
        owed, answer = still_owed(table, debt), Intent("pick", (who,), debt.step, follows=debt.entry)
        yield _Candidate(Form(answer, owed.inputs), f"Answer {game.move(debt.move).title}", "owed", owed.text)
    for path in table.under(f"{who}.hold"):
        move = game.move(path.rpartition(".")[2])
        picks = [Input("pick", move.options.keys())] if move.options else []
        yield _Candidate(form("spend", path, None, *picks), f"Spend hold from {move.title}", "hold")
    for move in own_moves(table, who):
        yield from (
            _Candidate(form(verb, who, move.id), move.title, game.group_of(move), move.text) for verb in move.verbs
        )
    for hint in usable(table, who):
        yield _Candidate(hint.form, hint.text, "table" if who == "gm" else "item")
    for hint in game.offers(table, who):
        yield _Candidate(hint.form, _title_of(hint), hint.form.intent.verb)
    if "harm" in game.effects and table.kind(who) in ("pc", "npc"):
        yield _Candidate(form("harm", who, AMOUNT), "Take harm", "harm")
        yield _Candidate(form("heal", who, AMOUNT), "Heal", "harm")
    if Proposal(table).is_open:
        yield _Candidate(form("agree", who), "Agree", "proposal")
        yield _Candidate(form("decline", who), "Decline", "proposal")
        yield _Candidate(form("settle"), "Settle it", "proposal")


def _title_of(hint: Hint) -> str:
    """Without the clauses that explain its blanks, which a form's controls do better."""
    blanks = {each.placeholder for each in hint.form.inputs if each.choices and each.placeholder not in ("HP", "MP")}
    clauses = [each for each in re.split(r"[.;] ", hint.text) if blanks.isdisjoint(re.findall("[A-Z]+", each)[:1])]
    return ". ".join(clauses).rstrip(".") or question_for(hint.form.inputs[-1].key)


def _tried(moment: Moment, candidate: _Candidate) -> Iterator[Action]:
    trial, intent = Trial(moment, candidate.form), candidate.form.intent
    ways = list(trial.ways())
    scope, shapes = scope_of(moment.table, candidate.form)
    for allowed in _pairings(ways) if ways else [dict.fromkeys(trial.inputs, ())]:
        required = [_narrowed(trial.control(key), values) for key, values in allowed.items()]
        left = [key for key in shapes if key not in allowed and key not in intent.details]
        left = [key for key in left if not shapes[key].is_rare or shapes[key].choices(scope)]
        optional = [control(Input(key), shapes[key], scope, required=False) for key in left]
        yield Action(
            line_of(candidate.form),
            candidate.title,
            "" if ways else trial.refusals.most_common(1)[0][0],
            required + optional,
            intent.verb,
            scope.move.id if scope.move else "",
            candidate.group,
            candidate.text,
            trial.dice,
        )


def _pairings(ways: Sequence[Answers]) -> list[dict[str, Sequence[str]]]:
    """The answers that run, in groups within which any value of one input goes with any value of another."""
    rests: dict[tuple[str, str], list[Answers]] = {}
    for way in filter(None, ways):
        (key, value), *rest = way.items()
        rests.setdefault((key, value), []).append(dict(rest))
    groups: dict[object, tuple[str, list[str], dict[str, Sequence[str]]]] = {}
    for (key, value), some in rests.items():
        for tail in _pairings(some):
            likeness = (key, *((name, tuple(values)) for name, values in tail.items()))
            groups.setdefault(likeness, (key, [], tail))[1].append(value)
    return [{key: values, **tail} for key, values, tail in groups.values()] or [{}]


def _narrowed(wanted: Control, values: Sequence[str]) -> Control:
    """With just the choices that run. Several picks that have to come together are one choice."""
    if not (wanted.choices and values):
        return wanted
    known = {choice.value.removeprefix(wanted.lead): choice for choice in wanted.choices}
    if all(value in known for value in values):
        return structs.replace(wanted, choices=[known[value] for value in values])
    labels = (" and ".join(known[pick].label for pick in value.split(",")) for value in values)
    together = [Choice(wanted.lead + value, label) for value, label in zip(values, labels, strict=True)]
    return structs.replace(wanted, choices=together, picks=1)
