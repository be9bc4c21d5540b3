"""Answering a debt, and finding out what it wants."""

from collections.abc import Mapping
from contextlib import suppress

from ledger.engine.debts import Owed, StoredDebt, debts, picks_of
from ledger.engine.move import MoveInPlay
from ledger.engine.play import Play, Terms
from ledger.entries import Intent
from ledger.errors import TallyError
from ledger.forms import Form
from ledger.model.details import Details
from ledger.model.table import Table
from ledger.values import Value


def still_owed(table: Table, debt: StoredDebt) -> Owed:
    """What a debt wants, found by trying its step on a scratch table. So no wording is ever stored."""
    with suppress(TallyError):
        if owed := _tried(table, debt, {}, Terms(debt.entry, force=True)):
            return owed
    return Owed(debt.what, debt.what, picks_of(()), optional=debt.optional)


def form_for(table: Table, debt: StoredDebt, owed: Owed) -> Form:
    """The `pick` that answers it. It names the entry unless that is the latest which they have to answer."""
    is_latest = debts(table, debt.who, optional=True)[0].entry == debt.entry
    return Form(Intent("pick", (debt.who,), debt.step, follows=0 if is_latest else debt.entry), owed.inputs)


def choosers(table: Table, debt: StoredDebt) -> tuple[str, ...]:
    """The move's targets, if it leaves the choice to someone other than the roller."""
    offer = table.game.result(table.game.move(debt.move), debt.outcome).offer
    return Details(debt.details).words("on") if offer.chooser else ()


def is_answered(table: Table, debt: StoredDebt, details: Mapping[str, Value]) -> bool:
    """Whether these details take the step any further."""
    try:
        after = _tried(table, debt, details, Terms(debt.entry, retyped=frozenset(details)))
    except TallyError:
        return False
    before = still_owed(table, debt)
    return after is None or (after.what, after.inputs) != (before.what, before.inputs)


def is_idle(table: Table, debt: StoredDebt, details: Mapping[str, Value], key: str) -> bool:
    """Whether an answer comes to just the same without one of its details."""

    def result(given: Mapping[str, Value]) -> object:
        play = _scratch(table, debt, given, Terms(debt.entry, retyped=frozenset(given)))
        owed = _step(play, debt, given)
        return (owed.what, owed.inputs) if owed else play.events

    try:
        return result(details) == result({other: value for other, value in details.items() if other != key})
    except TallyError:
        return False


def _tried(table: Table, debt: StoredDebt, details: Mapping[str, Value], terms: Terms) -> Owed | None:
    return _step(_scratch(table, debt, details, terms), debt, details)


def _scratch(table: Table, debt: StoredDebt, details: Mapping[str, Value], terms: Terms) -> Play:
    return Play(table.game, table.state, Intent("pick", (debt.who,), details=dict(details)), terms)


def _step(play: Play, debt: StoredDebt, details: Mapping[str, Value]) -> Owed | None:
    move = MoveInPlay.resumed(play, debt, details)
    try:
        move.game.steps[debt.step](move)
    except Owed as owed:
        return owed
    return None
