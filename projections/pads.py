"""One action as a form to fill in by touch: what to ask, the dice to give faces for, and the odds."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import islice

from msgspec import Struct, structs

from ledger import Moment, NotUnderstood, TallyError
from ledger.command import Command, parse
from ledger.events import Face, Modifier
from ledger.model.table import Table
from ledger.spelling import text_of
from ledger.state import ROUGH
from projections import history
from projections.cards import layout_of
from projections.chances import Chance, has_odds, outlook
from projections.errands import controls_of, errands
from projections.inputs import Choice, Control, line_of
from projections.naming import label_of
from projections.possibilities import Action, tried
from projections.relevance import weighed
from projections.trials import attempt

# The pad has its own controls for some of these. The rest are rulings, or answers that come after the roll.
_NEVER_ASKED = ("total", "outcome", "high", "damage-total", "heal-total")
_RECENT = 6  # entries
_OF_AN_ANSWER = ("on", "with")  # a move's other details went with its roll
_WITH_NO_ROLL = ("pick", "heal", "kind")  # which would otherwise be asked for after the dice


class Pad(Struct, frozen=True):
    """`asked` are the inputs that come before the dice, `later` those after them, and `more` those out of sight.

    `values` are those given so far. `dice` take faces after the line, in this order. `blocked` is why it is refused.
    """

    line: str
    title: str
    text: str
    blocked: str
    asked: list[Control]
    more: list[Control]
    values: dict[str, list[str]]
    is_rolled: bool = False
    later: Sequence[Control] = ()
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
    first, controls = actions[0], _merged(actions, values)
    if first.verb in ("advance", "swap", "fulfil"):
        controls = [each for each in controls if each.required]
    elif first.verb == "roll":
        controls = [each for each in controls if each.required or (each.key != "pick" and each.kind != "faces")]
    needed = [each for each in controls if each.required]
    values = {each.key: values[each.key] for each in controls if each.key in values}
    values |= {each.key: [each.choices[0].value] for each in needed if len(each.choices) == 1}
    pad = Pad(line, title or first.title, first.text, first.blocked, needed, [], values, first.verb == "roll")
    pad = _with_its_extras(moment, pad, first, [each for each in controls if not each.required])
    return _with_its_dice(moment, pad) if pad.is_rolled and not pad.blocked else pad


def _with_its_extras(moment: Moment, pad: Pad, action: Action, extras: list[Control]) -> Pad:
    """The usual ones are in sight if they make a difference."""
    command = _command(pad)
    by_key = {each.key: each for each in extras}
    if "after" in by_key:
        by_key["after"] = _with_recent_rolls(moment, command, by_key["after"])
        if not by_key["after"].choices:
            del by_key["after"]
    early, late = _usual_keys(moment.table, action)
    asked, later = list(pad.asked), list[Control]()
    more = [each for each in by_key.values() if each.key not in (*early, *late)]
    for keys, place in ((early, asked), (late, later)):
        for control, tells in (weighed(moment, command, by_key[key]) for key in keys if key in by_key):
            (place if tells else more).append(control)
    more.sort(key=lambda each: each.key != "mod")
    return structs.replace(pad, asked=asked, later=later, more=more)


def _usual_keys(table: Table, action: Action) -> tuple[list[str], list[str]]:
    """Those that come before the dice, which in the layout go up to `on`, and those that come after."""
    # A stat is usual only for a move that has none of its own.
    keys = [key for key in layout_of(table).details if key != "stat" or not table.game.move(action.move).stat]
    if action.verb != "roll":
        return ["after", *(_OF_AN_ANSWER if action.verb == "pick" else keys), *_WITH_NO_ROLL], []
    dice = keys.index("on") + 1 if "on" in keys else 0
    return ["after", *keys[:dice]], keys[dice:]


def _with_recent_rolls(moment: Moment, command: Command, after: Control) -> Control:
    """Other people's, which a move such as aid may come after."""
    recent = (record for record in islice(moment.standing(), _RECENT) if record.intent.verb == "roll")
    theirs = (record for record in recent if command.words[0] not in record.intent.who)
    choices = [Choice(str(record.number), history.describe(moment, record)) for record in islice(theirs, 2)]
    return structs.replace(after, kind="word", choices=choices)


def _lacking(pad: Pad) -> dict[str, str]:
    """A stand-in for each needed value that has yet to be chosen."""
    needed = (each for each in pad.asked if each.required and not any(pad.values.get(each.key, ())))
    return {each.key: each.choices[0].value if each.choices else each.example for each in needed}


def _command(pad: Pad) -> Command:
    command = parse(pad.line)
    given = {key: ",".join(values) for key, values in pad.values.items() if any(values)}
    return Command(command.verb, command.words, {**command.details, **_lacking(pad), **given})


def _errand(moment: Moment, who: str, line: str, values: dict[str, list[str]]) -> Pad:
    for hint in errands(moment.table, who):
        if line_of(hint.form) == line:
            return Pad(line, hint.text, "", "", controls_of(moment.table, hint.form), [], values)
    raise NotUnderstood("That can't be done any more.", "Close this, and choose again.")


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
    command, lacking = _command(pad), _lacking(pad)
    try:
        draft, rolls, own = attempt(moment, command, force=True)
    except TallyError as problem:
        return structs.replace(pad, blocked="" if lacking else problem.message)
    if own is None:
        return structs.replace(pad, is_rolled=False)
    # A supporter rolls first, and their faces are typed last.
    dice = [
        *own.faces,
        *(structs.replace(face, purpose=roll.purpose) for roll in rolls[: rolls.index(own)] for face in roll.faces),
    ]
    pad = structs.replace(pad, dice=dice, modifiers=[] if lacking else [each for each in own.modifiers if each.amount])
    is_rough = any(foe in moment.table.private(ROUGH) for foe in command.details.get("on", "").split(","))
    takes_a_number = any(each.key == "vs" for each in (*pad.asked, *pad.later, *pad.more))
    if lacking or (is_rough and takes_a_number and "vs" not in command.details):
        return pad  # the odds against a rough foe would give its number away
    if own.outcome and not has_odds(draft.intent):
        return pad
    with suppress(TallyError):
        chances = outlook(moment, draft.intent, own.purpose)[1] if own.outcome else []
        return structs.replace(pad, chances=chances, target=own.target)
    return pad
