"""What a character can do beside their moves: give, buy, sell, write a note, make a proposal; or a foe, hit."""

from collections.abc import Iterator, Mapping

from msgspec import structs

from ledger.actions.trading import OF_A_PURCHASE
from ledger.forms import TEXT, Form, Hint, form
from ledger.inputs import Input
from ledger.kit.fixtures import Proposal
from ledger.kit.game import Game
from ledger.model.fields import Shape
from ledger.model.notation import looks_like_dice
from ledger.model.readings import dice_of
from ledger.model.table import Table
from projections.cards import layout_of
from projections.inputs import Control, control, scope_of

_HOW_MUCH = Input("amount", bare=True)
_SECRET = Input("secret", ("yes",))


def errands(table: Table, who: str) -> Iterator[Hint]:
    if table.kind(who) == "pc":
        money = Game.of(table).money
        for field in table.game.kinds["pc"].fields.values():
            if field.name in (money, *layout_of(table).goods) and table.number(f"{who}.{field.name}"):
                takers = _takers(table, who, table.has(f"party.{field.name}"))
                yield Hint(f"Give {field.label or field.name}", _with(form("give", who, field.name), _HOW_MUCH, takers))
        if money:
            yield Hint("Buy", "buy", who, Input("what", bare=True), Input("price"))
    if table.kind(who) == "npc" and table.has(f"{who}.looks"):
        victim, dice = Input("who", table.present(), bare=True), table.word(f"{who}.damage")
        faces = [Input("damage", dice=tuple(die.sides for die in dice_of(dice)))] if looks_like_dice(dice) else []
        yield Hint("Hit someone", _with(form("harm", by=who), victim, *faces, *map(Input, layout_of(table).blow)))
    if who == "gm":
        kind = "monster" if table.game.catalogue.get("monster") else "npc"  # so that a name may bring its numbers
        asked = map(Input, (*layout_of(table).foe, "copies"))
        yield Hint("Add a foe", _with(form("add", kind), Input("what", bare=True), *asked, _SECRET))
        yield Hint("Write a note", "note", TEXT, _SECRET)
    else:
        yield Hint("Write a note", "note", TEXT, about=who)
    if table.kind(who) in ("pc", "gm"):
        yield (
            Hint("Decline", "decline", who, TEXT)
            if Proposal(table).is_open
            else Hint("Make a proposal", "propose", who, TEXT)
        )
    for item in table.things("item", who):
        yield from with_an_item(table, item)


def with_an_item(table: Table, item: str) -> Iterator[Hint]:
    who, _, handle = item.partition(".")
    yield Hint(f"Give {table.name(item)}", _with(form("give", who, handle), _takers(table, who, False)))
    if Game.of(table).money:
        yield Hint(f"Sell {table.name(item)}", _with(form("sell", who, handle), Input("price")))


def controls_of(table: Table, errand: Form) -> list[Control]:
    """An errand needs its bare inputs and whoever it is for. The rest may be left blank."""
    scope, shapes = scope_of(table, errand)
    shapes = {**shapes, **_of_a_new_thing(table, errand.intent.verb)}
    found = []
    for each in errand.inputs:
        made = control(each, shapes.get(each.key), scope, required=each.bare or each.key == "to")
        found.append(structs.replace(made, bare=each.bare))
    return found


def _of_a_new_thing(table: Table, verb: str) -> Mapping[str, Shape]:
    """These verbs take the details of what they bring into play, and so declare none of their own."""
    if verb == "add":
        foe = table.game.kinds["npc"]
        return {name: field.shape for name, field in foe.fields.items()} | dict(foe.details)
    return OF_A_PURCHASE if verb == "buy" else {}


def _takers(table: Table, who: str, party_too: bool) -> Input:
    return Input("to", [*(pc for pc in table.present() if pc != who), *(["party"] if party_too else [])])


def _with(made: Form, *inputs: Input) -> Form:
    return Form(made.intent, inputs)
