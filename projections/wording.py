"""Entries and events in the table's own words."""

from collections.abc import Iterable, Sequence

from msgspec import Struct, structs

from ledger.entries import Version
from ledger.events import (
    Added,
    Adjusted,
    Advanced,
    Change,
    Cleared,
    Face,
    Fulfilled,
    Happening,
    Lapsed,
    Marked,
    Overruled,
    Picked,
    Remarked,
    Rolled,
    SessionEnded,
    SessionStarted,
    Settled,
    Used,
)
from ledger.language.spelling import spell
from ledger.names import titled
from ledger.rules.notation import looks_like_dice
from ledger.rules.rolls import add_up, bonus_of
from ledger.rules.table import Table
from ledger.rules.things import DEFAULT
from ledger.state import PRIVATE
from ledger.values import Value, counted, listed, show, zero_like

_MOST_FACES = 40


class Step(Struct, frozen=True):
    """A value that changed. `lost` is what a cap or a floor kept out."""

    path: str
    who: str
    label: str
    before: Value
    after: Value
    cause: str = ""
    lost: int = 0

    @property
    def text(self) -> str:
        notes = [self.cause] * bool(self.cause) + [f"{self.lost} didn't fit"] * bool(self.lost)
        return f"{self.who} · {self.label} {self.arrow}" + (f" ({', '.join(notes)})" if notes else "")

    @property
    def arrow(self) -> str:
        return f"stays {show(self.after)}" if self.before == self.after else f"{show(self.before)} → {show(self.after)}"


def step(table: Table, change: Change, cause: str = "") -> Step:
    zero, lost = zero_like(change.before or change.after), 0
    if isinstance(change, Marked) and isinstance(change.before, int) and isinstance(change.after, int):
        lost = max(0, change.asked - (change.after - change.before))
    before, after = (zero if value is None else value for value in (change.before, change.after))
    return Step(change.path, *table.split_label(change.path), before, after, cause, lost)


def steps(table: Table, events: Iterable[Happening], obvious: Sequence[str] = ()) -> list[Step]:
    """The changes worth telling. A cause that is `obvious` from the headline is left out."""
    found: list[Step] = []
    for event in events:
        if not isinstance(event, Change) or event.path.startswith(PRIVATE) or event.cause == DEFAULT:
            continue
        field = table.locate(event.path)[1]
        idle = isinstance(event, Cleared) and event.before == event.after and event.cause
        if not (idle or (field and field.quiet)):
            new = step(table, event, "" if event.cause in obvious else cause_of(table, event))
            # One line will do for a value that moves again for the same reason.
            last = next((each for each in reversed(found) if each.path == new.path), None)
            if last and last.cause == new.cause and last.before != new.after:
                found.remove(last)
                new = structs.replace(new, before=last.before, lost=last.lost + new.lost)
            found.append(new)
    return found


def cause_of(table: Table, change: Change) -> str:
    return move.title if (move := table.game.moves.get(change.cause)) else change.cause


def move_title(table: Table, move: str) -> str:
    return move if move not in table.game.moves and looks_like_dice(move) else table.game.move(move).title


def arithmetic(roll: Rolled) -> str:
    """`Hope 7 + Fear 4, +1 Agility = 12 vs 13, failure-hope`."""
    known = [face for face in roll.faces if face.value is not None]
    bonuses = [f"{modifier.amount:+} {modifier.source}".strip() for modifier in roll.modifiers if modifier.amount]
    more = [f"and {len(known) - _MOST_FACES} more"] * (len(known) > _MOST_FACES)
    if not known:
        sum_ = f"total {roll.total}"
    elif add_up(roll.shown) + bonus_of(roll) != roll.total:
        # Where only some dice count, a plus between them would be a false sum.
        sum_ = f"{' '.join([', '.join(map(_face, known[:_MOST_FACES])), *more, *bonuses])} → {roll.total}"
    else:
        gap = " " if any(face.purpose for face in known) else ""
        dice = "".join(f"{gap}{'-' if face.negative else '+'}{gap}{_face(face)}" for face in known[:_MOST_FACES])
        sum_ = " ".join([dice.lstrip("+ "), *more, *bonuses]) + f" = {roll.total}" * (len(known) + len(bonuses) > 1)
    target = f" vs {roll.target}" if roll.target is not None else ""
    return sum_ + target + (f", {roll.outcome}" if roll.outcome else "") + ("" if roll.physical else " (tally rolled)")


def headline(table: Table, version: Version, prose: str = "") -> str:
    """One line for an entry."""
    intent = version.intent
    who, plural = listed(map(table.name, intent.who)), len(intent.who) > 1
    does, details = intent.verb if plural else intent.verb + "s", spell(intent).details
    said = f": “{prose}”" if prose else ""
    match intent.verb:
        case "roll" | "use":
            return _move(table, version, who, does)
        case "mark" | "gain" | "clear" | "spend":
            amount = "" if intent.amount is None else f"{show(intent.amount)} "
            label, field = table.split_label(path := f"{intent.who[0]}.{intent.what}")[1], table.locate(path)[1]
            if field and field.counts == "left" and intent.verb != "spend":
                does = ("lose" if intent.verb == "clear" else "regain") + "s" * (not plural)
            return _with(f"{who} {does} {amount}{label}", details)
        case "set" | "reconcile":
            values = (
                f"{table.split_label(f'{intent.who[0]}.{key}')[1]} {show(value)}"
                for key, value in intent.details.items()
            )
            return f"{'Set' if intent.verb == 'set' else 'From the paper sheet:'} {who}: {', '.join(values)}"
        case "add":
            owners = listed(dict.fromkeys(table.name(thing.partition(".")[0]) for thing in intent.who))
            added = f"{intent.what} {table.name(intent.who[0])}" + (f" to {owners}" if "." in intent.who[0] else "")
            return _with(f"Added {added}", {key: text for key, text in details.items() if key != "name"})
        case "remove":
            return f"Removed {who}" + (f"'s {titled(intent.what)}" if intent.what else "")
        case "pick":
            details.pop("for")
            picks = details.pop("pick", "").replace(",", ", ")
            text = _with(f"{who} {f'picks {picks} for' if picks else 'answers'} #{intent.follows}", details)
            return text if version.events else f"{text}, which no longer asks"
        case "harm" | "heal":
            amount = "" if intent.amount is None else f"{intent.amount} "
            return _with(
                f"{who} {'take' if plural else 'takes'} {amount}{'harm' if intent.verb == 'harm' else 'healing'}",
                details,
            )
        case "fulfil":
            return _with(f"{who} {does} {titled(intent.what)}", details)
        case "note":
            about = (
                f" on {listed(map(table.name, about))}"
                if isinstance(about := intent.details.get("about"), tuple) and about
                else ""
            )
            tags = "".join(f" #{tag}" for tag in details.get("tag", "").split(",") if tag)
            return f"{'Secret note' if version.secret else 'Note'}{about}: {prose}{tags}"
        case "start" if started := version.first(SessionStarted):
            return f"Session {started.session} starts" + (
                f" without {listed(map(table.name, started.absent))}" if started.absent else ""
            )
        case "end":
            return f"Session {ended.session} ends" if (ended := version.first(SessionEnded)) else "The scene ends"
        case "settle" if settled := version.first(Settled):
            chosen = f", {table.name(settled.chosen)}'s" if settled.chosen else ""
            return f"The proposal at #{settled.proposal} is settled: {settled.outcome}{chosen}"
        case "new":
            return f"New {table.game.name} campaign: {details['name']}"
        case "import" if intent.pack:
            return "Homebrew: " + listed(
                f"{section} {rule}" for section, rules in intent.pack.items() for rule in rules
            )
        case "import":
            return f"Imported {counted(len(intent.steps), 'character')}: " + listed(
                table.name(event.thing) for event in version.each(Added)
            )
        case "advance" | "swap" | "propose" | "agree" | "decline":
            return _with(f"{who} {does}{said}", details)
    return f"{intent.verb.capitalize()} #{intent.target}" if intent.target else str(spell(intent))


def results(table: Table, version: Version) -> list[str]:
    """What happened beyond the headline and the changed values."""
    lines, told = [], _headline_event(version)
    for event in version.events:
        name = table.name(getattr(event, "who", ""))
        match event:
            case Rolled() if event is not told:
                lines.append(f"{name}'s {event.purpose or move_title(table, event.move)}: {arithmetic(event)}")
            case Used() if event is not told and event.outcome:
                lines.append(f"{name}'s {move_title(table, event.move)}: {event.outcome}")
            case Picked() if version.intent.verb != "pick":
                lines.append(f"Picked: {', '.join(event.options)}")
            case Fulfilled() if (version.intent.verb, version.intent.what) != ("fulfil", event.what):
                lines.append(f"{name} fulfils {titled(event.what)}")
            case Advanced() if version.intent.verb != "advance":
                lines.append(f"{name} advances: {event.what}")
            case Added() if version.intent.verb not in ("add", "import"):
                lines.append(f"Added {event.kind} {table.name(event.thing)}")
            case Lapsed():
                lines.append(
                    f"Lapsed: the {event.what} that {name} owed for #{event.entry}, and any effect waiting on it"
                )
            case Remarked():
                lines.append(event.text)
            case Overruled():
                lines.append(f"Ruling: {event.reason}")
    return lines


def _move(table: Table, version: Version, who: str, does: str) -> str:
    intent, event = version.intent, _headline_event(version)
    shorthands = (
        word
        for word, short in table.game.shorthands.items()
        if short.move == intent.what
        and short.details
        and all(intent.details.get(key) == value for key, value in short.details.items())
    )
    form = next(shorthands, "")
    title = move_title(table, intent.what)
    title = f"{title} ({form})" if form else title
    on = intent.details.get("on")
    targets = f" on {listed(map(table.name, on if isinstance(on, tuple) else [str(on)]))}" if on else ""
    text = f"{who} {does} {title}{targets}"
    if intent.follows and not version.events:
        return f"{text}, for a roll that no longer stands"
    text += f" for #{intent.follows}" if version.first(Adjusted) else ""
    if isinstance(event, Rolled):
        return f"{text}: {arithmetic(event)}"
    if totals := [f"{roll.total} {roll.outcome}".strip() for roll in version.each(Rolled) if not roll.purpose]:
        return f"{text}: {', '.join(totals)}"
    return f"{text}: {event.outcome}" if event and event.outcome else text


def _headline_event(version: Version) -> Rolled | Used | None:
    if version.intent.verb not in ("roll", "use") or len(version.intent.who) > 1:
        return None
    return version.made()


def _with(text: str, details: dict[str, str]) -> str:
    return f"{text} ({' '.join(f'{key}={value or None}' for key, value in details.items())})" if details else text


def _face(face: Face) -> str:
    value = f"({face.value})" if face.dropped or (face.value or 0) < 0 else str(face.value)
    return f"{face.purpose} {value}".strip()
