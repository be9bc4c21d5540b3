"""Forms as a front end draws them: the line so far, and each input with its choices."""

from collections.abc import Iterator, Mapping

from msgspec import Struct, structs

from ledger.engine.debts import debts
from ledger.forms import Form, Hint
from ledger.inputs import Choice as Choice
from ledger.inputs import Input
from ledger.kit.game import Game
from ledger.model.fields import Shape
from ledger.model.shapes import Faces, Number, Scope
from ledger.model.table import Table
from ledger.names import Spellings
from ledger.spelling import COUNTING
from projections.naming import label_of

_KINDS = {int: "number", bool: "flag", str: "word", tuple: "list"}


class Control(Struct, frozen=True):
    """One input, given as `key=value`, or with no key if it is `bare`. `kind` is number, flag, word, list or faces.

    A list takes `picks` of its choices, with commas. `dice` has the sides of each die whose face is wanted. Every value
    starts with `lead`. With no choices, `example` is a value that would do.
    """

    key: str
    required: bool
    choices: list[Choice]
    kind: str = "word"
    picks: int = 1
    dice: tuple[int, ...] = ()
    lead: str = ""
    bare: bool = False
    example: str = ""


class Offer(Struct, frozen=True):
    """Something that may be taken now. `command` is `line`, with a word in CAPITALS for each of the `inputs`."""

    text: str
    command: str
    line: str = ""
    inputs: list[Control] = []


def offer(table: Table, hint: Hint) -> Offer:
    return Offer(hint.text, str(hint.form), line_of(hint.form), controls(table, hint.form))


def line_of(form: Form) -> str:
    """The command without its inputs."""
    return str(structs.replace(form, inputs=()))


def controls(table: Table, form: Form) -> list[Control]:
    scope, shapes = scope_of(table, form)
    return [control(each, shapes.get(each.key), scope) for each in form.inputs]


def scope_of(table: Table, form: Form) -> tuple[Scope, Mapping[str, Shape]]:
    """Where its inputs are typed, and the details that its command takes."""
    intent, game = form.intent, Game.of(table)
    who = intent.who[0] if intent.who else ""
    if intent.verb == "pick":
        theirs = (debt for debt in debts(table, who, optional=True) if debt.step == intent.what)
        debt = next((debt for debt in theirs if intent.follows in (0, debt.entry)), None)
        move = game.move(debt.move if debt else "")
        return Scope(table, who, move, debt.details if debt else {}), game.takes("pick", move)
    if intent.verb in COUNTING and (field := table.locate(f"{who}.{intent.what}")[1]):
        return Scope(table, who, game.moves.get(intent.what.rpartition(".")[2])), field.details
    if intent.verb == "use" and "." in intent.what:
        return Scope(table, who), game.item_details
    rule = game.moves.get(intent.what) if intent.verb in ("roll", "use") else None
    return Scope(table, who, rule, intent.details), game.takes(intent.verb, rule)


def control(wanted: Input, shape: Shape | None, scope: Scope, required: bool = True) -> Control:
    is_number = wanted.key == "amount" or (shape is not None and shape.holds is int)
    kind = (
        "faces"
        if wanted.dice or isinstance(shape, Faces)
        else "number"
        if is_number
        else _KINDS[shape.holds if shape else str]
    )
    choices = list(_choices(wanted, shape, scope))
    if wanted.dice:
        example = ",".join("1" for _ in wanted.dice)
    elif is_number:
        example = str(max(1, shape.lo) if isinstance(shape, Number) else 1)
    else:
        example = "" if kind == "faces" else "something"
    # Any other input may be typed with its key, even if a printed line leaves that out.
    is_bare = wanted.bare and wanted.key in ("who", "what", "faces", "text")
    example = example if required and not choices else ""
    return Control(wanted.key, required, choices, kind, wanted.picks, wanted.dice, wanted.lead, is_bare, example)


def _choices(wanted: Input, shape: Shape | None, scope: Scope) -> Iterator[Choice]:
    given = wanted.choices or (shape.choices(scope) if shape else ())
    for value in dict.fromkeys(given.values() if isinstance(given, Spellings) else given):
        label = given[value] if isinstance(given, Mapping) and not isinstance(given, Spellings) else ""
        option = scope.move.options.get(value) if scope.move and wanted.key == "pick" else None
        told = option or (scope.table.game.moves.get(value) if wanted.key == "move" else None)
        yield Choice(wanted.lead + value, label or label_of(scope.table, value), told.text if told else "")
