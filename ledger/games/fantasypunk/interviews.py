"""The way on for a Bearer who is falling apart or has found release, one question at a time."""

from collections.abc import Iterator
from functools import partial

from ledger.forms import Form, form
from ledger.games.fantasypunk import burdens
from ledger.games.fantasypunk.sheets import Bearer
from ledger.inputs import Choice
from ledger.kit.interviews import Asking, Interview, choices_of
from ledger.model.schema import Rule


def interviews(bearer: Bearer) -> Iterator[Interview]:
    if moves := [hint.form.intent.what for hint in burdens.ways_on(bearer)]:
        yield Interview("advance", "Find a way on", partial(_way_on, bearer, moves))


def _way_on(bearer: Bearer, moves: list[str], ask: Asking) -> list[Form]:
    if not bearer.load:
        how = ask.one(f"{bearer.name} has no Burden left. What becomes of them?", _options(bearer, moves[0]))
        return [form("use", bearer, moves[0], pick=how)]
    move = ask.one(f"{bearer.name} is falling apart. What do they do?", choices_of(map(bearer.game.move, moves)))
    burden = ask.one("With which Burden?", (Choice(each.handle, each.name) for each in bearer.load))
    if options := _options(bearer, move):
        return [form("use", bearer, move, with_=burden, pick=ask.one("And then?", options))]
    return [form("use", bearer, move, with_=burden)]


def _options(bearer: Bearer, move: str) -> list[Choice]:
    return choices_of(Rule(id=name, text=option.text) for name, option in bearer.game.move(move).options.items())
