"""Entries and rolls in the table's own words."""

from ledger.command import REMARKED_VERBS
from ledger.engine.rolls import bonus_of
from ledger.entries import Intent, Version
from ledger.events import (
    Added,
    Adjusted,
    Advanced,
    Changed,
    Face,
    Fulfilled,
    Lapsed,
    Overruled,
    Picked,
    Remarked,
    Removed,
    Rolled,
    SessionEnded,
    SessionStarted,
    Settled,
    Used,
)
from ledger.kit.fixtures import TIME_PASSES
from ledger.kit.game import Game
from ledger.model.details import Details
from ledger.model.notation import looks_like_dice
from ledger.model.readings import add_up
from ledger.model.table import Table
from ledger.names import titled
from ledger.spelling import spell
from ledger.values import counted, listed, show

_MOST_FACES = 40
_MOST_RULES = 12
_OF_A_TRADE = ("count", "name", "to", "total", "price", "by")


def move_title(table: Table, move: str) -> str:
    if move not in table.game.moves and (looks_like_dice(move) or "." in move):
        return table.name(move) if "." in move else move
    return table.game.move(move).title


def arithmetic(roll: Rolled) -> str:
    """`Hope 7 + Fear 4, +1 Agility = 12 vs 13, failure-hope`."""
    if roll.is_called:
        return f"called {roll.outcome}"
    known = [face for face in roll.faces if face.value is not None]
    bonuses = [f"{modifier.amount:+} {modifier.source}".strip() for modifier in roll.modifiers if modifier.amount]
    more = [f"and {len(known) - _MOST_FACES} more"] if len(known) > _MOST_FACES else []
    if not known:
        sum_ = f"total {roll.total}"
    elif add_up(roll.shown) + bonus_of(roll) != roll.total:
        # Where only some dice count, a plus between them would be a false sum.
        sum_ = f"{' '.join([', '.join(map(_face, known[:_MOST_FACES])), *more, *bonuses])} → {roll.total}"
    else:
        gap = " " if any(face.purpose for face in known) else ""
        dice = "".join(f"{gap}{'-' if face.negative else '+'}{gap}{_face(face)}" for face in known[:_MOST_FACES])
        sum_ = " ".join([dice.lstrip("+ "), *more, *bonuses])
        if len(known) + len(bonuses) > 1:
            sum_ += f" = {roll.total}"
    target = f" vs {roll.target}" if roll.target is not None else ""
    return sum_ + target + (f", {roll.outcome}" if roll.outcome else "") + ("" if roll.physical else " (tally rolled)")


def headline(table: Table, version: Version, prose: str = "", with_details: bool = True) -> str:
    """One line for an entry."""
    text, details = _plain_headline(table, version, prose)
    if details and with_details:
        text += f" ({' '.join(f'{key}={value or None}' for key, value in details.items())})"
    return f"{text} · “{prose}”" if prose and version.intent.verb in REMARKED_VERBS else text


def _plain_headline(table: Table, version: Version, prose: str) -> tuple[str, dict[str, str]]:
    """Its words, and the details that they leave unsaid."""
    intent = version.intent
    who, details = listed(map(table.name, intent.who)), spell(intent).details
    match intent.verb:
        case "mark" | "gain" | "clear" | "spend":
            return f"{who} {_count(table, intent)}", details
        case "add":
            details.pop("name", None)
            details.pop("copies", None)
            return _added(table, intent), {"size" if key == "filled.max" else key: details[key] for key in details}
        case "give" | "buy" | "sell":
            unsaid = {key: text for key, text in details.items() if key not in _OF_A_TRADE}
            return f"{who} {_does(intent)} {goods(table, intent)}", unsaid
        case "pick":
            return _pick(version, who, details), details
        case "harm" | "heal":
            what = "harm" if intent.verb == "harm" else "healing"
            what += f" from {listed(map(table.name, by.split(',')))}" if (by := details.pop("by", "")) else ""
            return f"{who} {_does(intent, 'take')} {_amount(intent)}{what}", _beside_the_dice(version, details)
        case "fulfil":
            return f"{who} {_does(intent)} {titled(intent.what)}", details
        case "advance" | "swap" | "propose" | "agree" | "decline":
            return f"{who} {_does(intent)}" + (f": “{prose}”" if prose else ""), details
    return _whole_headline(table, version, prose), {}


def _whole_headline(table: Table, version: Version, prose: str) -> str:
    intent = version.intent
    who = listed(map(table.name, intent.who))
    match intent.verb:
        case "roll" | "use":
            return _move(table, version)
        case "set":
            return f"Set {who}: {_values(table, intent)}" if intent.details else _unseen_change(version, who)
        case "reconcile":
            return f"From {who}'s paper sheet: {_values(table, intent)}"
        case "remove":
            return f"Removed {who}'s {titled(intent.what)}" if intent.what else f"Removed {who}"
        case "retire":
            return f"{who} {_does(intent)}"
        case "note":
            return _note(table, version, prose)
        case "unseen":
            return "Something unseen is at work"
        case "new":
            return f"New {table.game.name} campaign: {spell(intent).details['name']}"
        case "import":
            return _import(table, version)
        case "start" | "end" | "settle":
            return _milestone(table, version)
    return f"{intent.verb.capitalize()} #{intent.target}"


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
            case Added() if version.intent.verb not in ("add", "import", "give", "buy"):
                lines.append(f"Added {event.kind} {table.name(event.thing)}")
            case Lapsed():
                lines.append(
                    f"Lapsed: the {event.what} that {name} owed for #{event.entry}, and any effect waiting on it"
                )
            case Remarked():
                lines.append(event.text)
            case Overruled():
                lines.append(f"Ruling: {event.reason}")
    if version.intent.verb == "end" and (
        gone := [titled(each.thing) for each in version.each(Removed) if "." not in each.thing]
    ):
        lines.append(f"Out of play: {listed(gone)}")
    return lines


def _does(intent: Intent, verb: str = "") -> str:
    verb = verb or intent.verb
    return verb if len(intent.who) > 1 else f"{verb}s"


def _amount(intent: Intent) -> str:
    return "" if intent.amount is None else f"{show(intent.amount)} "


def _count(table: Table, intent: Intent) -> str:
    path, verb = f"{intent.who[0]}.{intent.what}", intent.verb
    if table.kind(intent.who[0]) == "clock" and intent.what == "filled":
        return _clock_moves(intent)
    field = table.locate(path)[1]
    if field and field.shape.holds is tuple and isinstance(intent.amount, str | tuple) and intent.amount != "all":
        words, label = listed(show(intent.amount).split(",")), table.split_label(path)[1]
        does, way = ("add", "to") if verb in ("mark", "gain") else ("remove", "from")
        return f"{_does(intent, does)} {words} {way} {label}"
    if field and field.counts == "left":
        verb = {"clear": "lose", "mark": "regain", "gain": "regain"}.get(verb, verb)
    return f"{_does(intent, verb)} {_amount(intent)}{table.split_label(path)[1]}"


def _clock_moves(intent: Intent) -> str:
    is_onward = intent.verb in ("mark", "gain")
    if intent.amount == "all":
        return _does(intent, "fill" if is_onward else "reset")
    moves = _does(intent, "advance") if is_onward else f"{_does(intent, 'move')} back"
    return f"{moves} {counted(intent.amount if isinstance(intent.amount, int) else 1, 'step')}"


def _unseen_change(version: Version, who: str) -> str:
    """The players don't see what was set on a rough foe, but they see how it looks."""
    looks = [change.after for change in version.each(Changed) if change.path.endswith(".looks")]
    return f"{who} {'is' if len(version.intent.who) == 1 else 'are'} {looks[0]}" if looks else f"{who} changes"


def _values(table: Table, intent: Intent) -> str:
    labels = {key: table.split_label(f"{intent.who[0]}.{key}")[1] for key in intent.details}
    return ", ".join(f"{labels[key]} {show(value, in_order=True)}" for key, value in intent.details.items())


def _added(table: Table, intent: Intent) -> str:
    owners = [table.name(thing.partition(".")[0]) for thing in intent.who if "." in thing]
    names = listed(dict.fromkeys(map(table.name, intent.who)))
    return f"Added {intent.what} {names}" + (f" to {listed(owners)}" if owners else "")


def goods(table: Table, intent: Intent) -> str:
    """What a trade was of: `2 Rope for 6 coin`."""
    details, money = spell(intent).details, Game.of(table).money
    count = int(details.pop("count", 0)) or intent.amount
    is_an_item = intent.amount is None or not table.has(f"{intent.who[0]}.{intent.what}")
    what = details.pop("name", "") or (titled(intent.what) if is_an_item else intent.what)
    text = f"{f'{show(count)} ' if count else ''}{what}"
    if to := details.pop("to", ""):
        text += f" to {table.name(to)}"
    if total := details.pop("total", ""):
        text += f" for {total} {money}"
    if price := details.pop("price", ""):
        text += (
            f" for {int(price) * count} {money}"
            if isinstance(count, int)
            else f" for {price} {money}{' each' if count else ''}"
        )
    if payer := details.pop("by", ""):
        text += ", from the party's purse" if payer == "party" else f", paid by {table.name(payer)}"
    return text


def _beside_the_dice(version: Version, details: dict[str, str]) -> dict[str, str]:
    """The faces have a line of their own."""
    is_thrown = any(looks_like_dice(roll.move) for roll in version.each(Rolled))
    return {key: text for key, text in details.items() if not (is_thrown and key.startswith(("damage", "heal")))}


def _pick(version: Version, who: str, details: dict[str, str]) -> str:
    entry, picks = details.pop("for"), details.pop("pick", "").replace(",", ", ")
    text = f"{who} picks {picks} for #{entry}" if picks else f"{who} answers #{entry}"
    return text if version.events else f"{text}, which no longer asks"


def _note(table: Table, version: Version, prose: str) -> str:
    details = Details(version.intent.details)
    about = f" on {listed(map(table.name, details.words('about')))}" if details.words("about") else ""
    tags = "".join(f" #{tag}" for tag in details.words("tag"))
    return (
        f"{'Secret note' if version.secret else 'Pinned note' if details.flag('pin') else 'Note'}{about}: {prose}{tags}"
    )


def _import(table: Table, version: Version) -> str:
    if pack := version.intent.pack:
        named = [f"{section} {rule}" for section, rules in pack.items() for rule in rules]
        counts = (f"{section} ({len(rules):,})" for section, rules in pack.items())
        return f"Homebrew: {listed(named)}" if len(named) <= _MOST_RULES else f"Imported rules: {listed(counts)}"
    names = [table.name(step.who[0]) for step in version.intent.steps]
    return f"Imported {counted(len(names), 'character')}: {listed(names)}"


def _milestone(table: Table, version: Version) -> str:
    if started := version.first(SessionStarted):
        without = f" without {listed(map(table.name, started.absent))}" if started.absent else ""
        title = Details(version.intent.details).word("title")
        return f"Session {started.session} starts{without}" + (f": {title}" if title else "")
    if ended := version.first(SessionEnded):
        return f"Session {ended.session} ends"
    if version.intent.verb == "end":
        return f"The {version.intent.what} ends"
    if settled := version.first(Settled):
        chosen = f", {table.name(settled.chosen)}'s" if settled.chosen else ""
        return f"The proposal at #{settled.proposal} is settled: {settled.outcome}{chosen}"
    return str(spell(version.intent))


def thing_used(table: Table, intent: Intent) -> str:
    """The card or the like that a move was made by, if any."""
    shorthands = Game.of(table).things_as_moves(table, intent.who[0], intent.verb).items()
    return next((thing for thing, short in shorthands if short.details.items() <= intent.details.items()), "")


def _title(table: Table, intent: Intent) -> str:
    """With the thing or the short word that the move was made by, if that says more than its title."""
    title = move_title(table, intent.what)
    if thing := thing_used(table, intent):
        is_its_own = Game.of(table).things_as_moves(table, intent.who[0], intent.verb)[thing].move == intent.what
        return table.name(thing) if is_its_own else f"{title} ({table.name(thing)})"
    for word, short in table.game.shorthands.items():
        if short.move == intent.what and short.details and short.details.items() <= intent.details.items():
            return f"{title} ({word})"
    return title


def before_the_dice(table: Table, intent: Intent) -> str:
    """Who does what, to whom and with what."""
    who, details = listed(map(table.name, intent.who)), Details(intent.details)
    if intent.verb not in ("roll", "use"):
        return str(spell(intent))
    if intent.what == TIME_PASSES and TIME_PASSES not in table.game.moves:
        return "Time passes"
    text = f"{who} {_does(intent)} {_title(table, intent)}"
    if place := details.word("to"):
        text += f" to {table.name(place)}"
    if targets := details.words("on"):
        text += f" on {listed(map(table.name, targets))}"
    if used := [thing for thing in details.words("with") if "." in thing]:
        text += f" with {listed(map(table.name, used))}"
    return text


def _move(table: Table, version: Version) -> str:
    intent, event = version.intent, _headline_event(version)
    text = before_the_dice(table, intent)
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


def _face(face: Face) -> str:
    value = f"({face.value})" if face.dropped or (face.value or 0) < 0 else str(face.value)
    return f"{face.purpose} {value}".strip()
