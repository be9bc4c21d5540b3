"""One action as a form to fill in by touch: what to ask, the dice to give faces for, and the odds."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress

from msgspec import Struct, structs

from ledger import Moment, NotUnderstood, TallyError
from ledger.command import Command, parse
from ledger.engine.stand_ins import HEIGHTS, StandInDice
from ledger.events import Face, Modifier, Rolled
from ledger.forms import Hint
from ledger.history.draft import Steering
from ledger.history.writing import Writer
from ledger.model.table import Table
from ledger.spelling import text_of
from ledger.state import ROUGH
from projections.cards import layout_of
from projections.chances import Chance, odds
from projections.errands import errands
from projections.inputs import Control, offer
from projections.naming import label_of
from projections.possibilities import Action, tried
from projections.sheets import row_of

# The pad has its own controls for some of these. The rest are rulings, or answers that come after the roll.
_NEVER_ASKED = ("total", "outcome", "after", "high", "damage-total", "heal-total")
_MOST_IN_SIGHT = 16  # choices, of an input that can be left out


class Pad(Struct, frozen=True):
    """`asked` are the inputs that are needed or usual, and `more` the others. `values` are those given so far.

    `dice` take faces after the line, in this order. `blocked` is why the rules would refuse it.
    """

    line: str
    title: str
    text: str
    blocked: str
    asked: list[Control]
    more: list[Control]
    values: dict[str, list[str]]
    is_rolled: bool = False
    dice: Sequence[Face] = ()
    modifiers: Sequence[Modifier] = ()
    target: int | None = None
    chances: Sequence[Chance] = ()


def pad_for(moment: Moment, who: str, line: str, title: str, given: Mapping[str, list[str]]) -> Pad:
    """`line` is a possibility's or an errand's. It may be a shorthand's too, as in `roll ash agility`."""
    table, command = moment.table, parse(line)
    values = {key: [text] for key, text in command.details.items() if command.verb in ("roll", "use")} | dict(given)
    if command.verb == "roll" and (short := table.game.shorthands.get("".join(command.words[1:]))):
        title = label_of(table, command.words[1]) if short.details else ""
        values = {key: [text_of(value)] for key, value in short.details.items()} | values
        actions = tried(moment, who, line := f"roll {who} {short.move}")
    else:
        actions = tried(moment, who, line, title)
    if not actions or command.verb == "decline":
        return _errand(moment, who, line, values)
    first, controls = actions[0], [_still_standing(table, each) for each in _merged(actions, values)]
    if first.verb in ("advance", "swap", "fulfil"):
        controls = [each for each in controls if each.required]
    elif first.verb == "roll":
        controls = [each for each in controls if each.required or (each.key != "pick" and each.kind != "faces")]
    # A stat is usual only for a move that has none of its own.
    usual = [key for key in layout_of(table).details if key != "stat" or not table.game.move(first.move).stat]
    usual += ["pick", "heal"] if first.verb != "roll" else ["mod"]
    asked = [each for each in controls if each.required] + [
        each for key in usual for each in controls if each.key == key and _is_an_extra(each)
    ]
    more = [each for each in controls if each not in asked]
    values = {each.key: values[each.key] for each in controls if each.key in values}
    values |= {each.key: [each.choices[0].value] for each in asked if each.required and len(each.choices) == 1}
    pad = Pad(line, title or first.title, first.text, first.blocked, asked, more, values, first.verb == "roll")
    return _with_its_dice(moment, pad) if pad.is_rolled and not pad.blocked else pad


def _is_an_extra(control: Control) -> bool:
    return not control.required and len(control.choices) <= _MOST_IN_SIGHT


def _still_standing(table: Table, control: Control) -> Control:
    """A beaten foe would only be in the way."""
    beaten = [foe for foe in table.things("npc") if row_of(table, foe).beaten] if control.key == "on" else []
    left = [choice for choice in control.choices if choice.value not in beaten]
    return structs.replace(control, choices=left or control.choices)


def _errand(moment: Moment, who: str, line: str, values: dict[str, list[str]]) -> Pad:
    for hint in errands(moment.table, who):
        if (made := offer(moment.table, hint)).line == line:
            return Pad(line, made.text, "", "", [_as_typed(hint, each) for each in made.inputs], [], values)
    raise NotUnderstood("That can't be done any more.", "Close this, and choose again.")


def _as_typed(hint: Hint, control: Control) -> Control:
    is_bare = any(each.bare for each in hint.form.inputs if each.key == control.key)
    kind = "number" if control.key == "price" else control.kind
    return structs.replace(control, bare=is_bare, kind=kind, required=kind != "faces")


def _merged(actions: Sequence[Action], values: Mapping[str, list[str]]) -> list[Control]:
    """Where one choice depends on another, a control has those that go with what has been chosen for the others."""

    def fitting(but: str) -> Iterable[Action]:
        for action in actions:
            needed = (each for each in action.inputs if each.required and each.choices and each.key != but)
            if all({*values.get(each.key, ())} <= {choice.value for choice in each.choices} for each in needed):
                yield action

    controls: dict[str, Control] = {}
    for each in sorted((each for action in actions for each in action.inputs), key=lambda each: not each.required):
        if each.key not in (*controls, *_NEVER_ASKED):
            alike = (
                other
                for action in fitting(each.key)
                for other in action.inputs
                if other.key == each.key and other.required == each.required
            )
            choices = {choice.value: choice for other in alike for choice in other.choices}
            controls[each.key] = structs.replace(each, choices=[*choices.values()])
    # A choice of nothing, such as a weapon for someone who has none, isn't worth asking.
    return [
        each
        for each in controls.values()
        if each.choices or each.required or each.kind in ("number", "faces") or each.key == "dice"
    ]


def _with_its_dice(moment: Moment, pad: Pad) -> Pad:
    """Until all that is needed has been chosen, the dice are those of the first choices, and there are no odds."""
    given = {key: ",".join(values) for key, values in pad.values.items() if any(values)}
    lacking = {
        each.key: each.choices[0].value if each.choices else each.example
        for each in pad.asked
        if each.required and each.key not in given
    }
    words = parse(pad.line)
    command = Command("roll", words.words, {**words.details, **lacking, **given})
    try:
        draft = Writer(moment, command, Steering(force=True), StandInDice(HEIGHTS[0])).enter()
    except TallyError as problem:
        return structs.replace(pad, blocked="" if lacking else problem.message)
    if not (rolls := list(draft.subject.each(Rolled))):
        return structs.replace(pad, is_rolled=False)
    own = next((roll for roll in rolls if not roll.purpose), rolls[0])
    # A supporter rolls first, and their faces are typed last.
    dice = [
        *own.faces,
        *(structs.replace(face, purpose=roll.purpose) for roll in rolls[: rolls.index(own)] for face in roll.faces),
    ]
    pad = structs.replace(pad, dice=dice, modifiers=[] if lacking else [each for each in own.modifiers if each.amount])
    targets = given.get("on", "").split(",")
    if lacking or (
        "vs" not in given
        and any(foe in moment.table.private(ROUGH) for foe in targets)
        and "vs" in [each.key for each in (*pad.asked, *pad.more)]
    ):
        return pad  # the odds against a rough foe would give its number away
    with suppress(TallyError):
        chances = odds(moment, command).chances if own.outcome else []
        return structs.replace(pad, chances=chances, target=own.target)
    return pad
