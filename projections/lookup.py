"""One value by its path, on a sheet or of a roll."""

from collections.abc import Sequence

from ledger import Moment, NotUnderstood, Refused
from ledger.entries import Record
from ledger.events import Rolled
from ledger.forms import Hint, flagged, form
from ledger.kit.game import Game
from ledger.language import paths
from ledger.model.shapes import Many, Scope
from ledger.names import choose, matches, slug
from ledger.values import Value, is_number, quote, show, to_number


def get(moment: Moment, path: str | Sequence[str]) -> Value:
    """`ash.injury`, `ash eyrie prestige`, `last.total` or `LABEL.outcome`."""
    (_, value), *others = _read(moment, words_of(path))
    if others:
        raise NotUnderstood("get gives one value.", Hint("Name one character, or see everyone with", "status"))
    return value


def is_a_sequence(moment: Moment, path: str | Sequence[str]) -> bool:
    """Whether `get` gives it in its own order. The first release gave every list sorted, and those stay so."""
    (name, _), *_ = _read(moment, words_of(path))
    thing, field = moment.table.locate(name)
    is_newer = field is not None and (field.since or moment.table.kind(thing) in moment.table.game.newer("kind"))
    return bool(is_newer and field and isinstance(field.shape, Many) and field.shape.ordered)


def expect(moment: Moment, path: str | Sequence[str], wanted: str) -> None:
    """Refuses unless the path holds that value; under `all`, for everyone."""
    for name, value in _read(moment, words_of(path)):
        if not _agrees(moment, name, value, wanted):
            gap = f", off by {value - to_number(wanted):+}" if type(value) is int and is_number(wanted) else ""
            further = form("show", name.partition(".")[0]) if is_roll(moment, name) else form("why", name)
            raise Refused(f"{name} is {show(value)}, not {quote(wanted)[1:-1]}{gap}.", Hint("Look further", further))


def words_of(path: str | Sequence[str]) -> list[str]:
    if not (words := path.split() if isinstance(path, str) else list(path)):
        raise NotUnderstood("Which path?", "Give one such as ash.injury or last.total.")
    return words


def whole_path(moment: Moment, words: Sequence[str]) -> paths.Walk:
    found = paths.field_path(moment.table, words)[0]
    if found.rest:
        choose(found.rest[0], found.onward, f"value under {found.path}", "Leave it out.")
    return found


def is_roll(moment: Moment, word: str) -> bool:
    """Whether a path starts with an entry. A bare label does, unless the word could mean someone."""
    first = word.partition(".")[0]
    if first[:1] in ("@", "#") or slug(first) == "last" or is_number(first):
        return True
    is_someone = (
        "," in first or moment.table.kind(first) or slug(first) == "all" or matches(first, moment.table.spellings())
    )
    return not is_someone and moment.labelled(first) is not None


def _read(moment: Moment, words: list[str]) -> list[tuple[str, Value]]:
    if not is_roll(moment, words[0]):
        found = whole_path(moment, words)
        return [(path := f"{who}.{found.name}", moment.table.get(path)) for who in found.who]
    entry, _, key = ".".join(words).partition(".")
    facts = _facts(moment, entry)
    key = choose(key, facts, f"value under {entry}")
    return [(f"{entry}.{key}", facts[key])]


def _facts(moment: Moment, name: str) -> dict[str, Value]:
    """A move as amended, with any dice that a late pick brought."""
    number, later = None if name[:1] != "@" and slug(name) == "last" else moment.entry_named(name), list[Record]()
    if number:
        # A correction's label reads the roll that it corrected.
        number = moment.log.entry(number).intent.target or number
    for record in moment.standing():
        made = record.made()
        own = record.intent.verb != "pick" and made and (made.outcome or not record.intent.changes_roll)
        if record.number == number or (number is None and own):
            break
        if record.intent.verb == "pick":
            later.append(record)
    else:
        raise Refused(
            f"#{number} doesn't stand." if number else "No move has been made yet.", Hint("See", flagged("log", all=""))
        )
    if not made:
        raise Refused(f"#{number} is not a move, so it has no total or outcome.", Hint("See", "show", number))
    records = [record, *(each for each in reversed(later) if each.intent.follows == record.number)]
    rolls = [roll for each in records for roll in each.each(Rolled)]
    purposes = [key.removesuffix("-total") for key in moment.table.game.move_details if key.endswith("-total")]
    return {
        "total": made.total if isinstance(made, Rolled) else rolls[0].total if rolls else None,
        "outcome": made.outcome or None,
        "who": made.who,
        "move": made.move,
        "entry": record.number,
        **dict.fromkeys(purposes, 0),
        **{roll.purpose: roll.total for roll in rolls if roll.purpose},
        **Game.of(moment.table).facts(records),
    }


def _agrees(moment: Moment, path: str, value: Value, wanted: str) -> bool:
    if type(value) is int:
        return is_number(wanted) and to_number(wanted) == value
    if show(value) == wanted or sorted(map(slug, show(value).split(","))) == sorted(map(slug, wanted.split(","))):
        return True
    field = moment.table.locate(path)[1]
    if field is None or field.shape.holds is not bool:
        return False
    return field.shape.parse(wanted, Scope(moment.table), path) == value
