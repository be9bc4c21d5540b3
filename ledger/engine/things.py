"""Bringing things into play, taking them out, and keeping their values in range."""

from collections.abc import Callable, Iterable, Mapping

from ledger import limits
from ledger.engine.play import Play
from ledger.errors import Refused
from ledger.events import Added, Change, Removed
from ledger.forms import Hint, name_for
from ledger.model.details import Details
from ledger.model.fields import Field
from ledger.model.table import FIXTURES, Table
from ledger.names import slug
from ledger.state import PINS
from ledger.values import Value, is_number, listed, quote

# Causes, which are stored.
DEFAULT = "default"  # of a value that nobody typed
NEW_LIMIT = "new limit"  # of a value whose range has shrunk
LAPSED = "lapsed"
_RESERVED = {*FIXTURES, "all", "last", "none"}


def add(play: Play, kind_name: str, thing: str, given: Mapping[str, Value]) -> None:
    """`thing` is the whole path, such as `ash.sword`. `given` holds fields and the kind's own details."""
    kind, details = play.game.kinds[kind_name], Details(given)
    _enter(play, kind_name, thing)
    if kind.prepare:
        kind.prepare(play, thing, details)
    furnish(play, thing, kind.fields.values(), details)
    for name, value in details.items():
        if name not in kind.details and (name not in kind.fields or kind.fields[name].derived):
            play.set(f"{thing}.{name}", value)
    if kind.added:
        kind.added(play, thing, details)


def with_only_added(table: Table, kind_name: str, added: Iterable[str]) -> Table:
    """A scratch table on which these things can be named, though they have no values yet."""
    scratch = Table(table.game, dict(table.state))
    for thing in added:
        scratch.state[_roster(thing, kind_name)] = (*scratch.things(kind_name, thing.rpartition(".")[0]), thing)
        scratch.state[f"~kind.{thing}"] = kind_name
    return scratch


def furnish(play: Play, thing: str, fields: Iterable[Field], given: Mapping[str, Value]) -> None:
    """Write the given values and the defaults. Those that depend on others come last."""
    stored = [field for field in fields if not (field.derived or field.slot)]
    for field in sorted(
        stored, key=lambda field: (field.floating, callable(field.default) and field.name not in given)
    ):
        path = f"{thing}.{field.name}"
        if field.name in given:
            play.put(path, given[field.name])
        elif field.default is not None:
            play.put(path, default_of(play, thing, field), DEFAULT)


def default_of(table: Table, thing: str, field: Field) -> Value:
    return field.default(table, thing) if callable(field.default) else field.default


def rename(play: Play, path: str, name: Value) -> None:
    thing = path.removesuffix(".name")
    if handle := slug(str(name or "")):
        _check_name(play, thing.rpartition(".")[0], handle, its_own=thing)
    play.put(path, name)


def remove(play: Play, thing: str) -> None:
    """Take a thing out of play, with what it owns and every number that others hold under its name."""
    play.expect(thing)
    if thing in FIXTURES:
        raise Refused(f"{play.name(thing)} is always in play.")
    for owned in play.belongings(thing):
        remove(play, owned)
    kind, owner = play.kind(thing), thing.rpartition(".")[0]
    play.emit(Removed(thing))
    doomed = [path for path in play.state if f".{thing}" in path and _is_about(play, path, thing)]
    for path in (*sorted(doomed), *play.under(thing), *play.under(f"~asks.{thing}"), f"~bonuses.{thing}", PINS + thing):
        play.write(path, None)
    play.write(_roster(thing, kind), tuple(other for other in play.things(kind, owner) if other != thing))
    play.write(f"~kind.{thing}", None)


def hand_over(play: Play, thing: str, owner: str) -> str:
    """Move an owned thing to another owner, with all its values. Returns its new path."""
    kind, handle = play.kind(thing), thing.rpartition(".")[2]
    moved = free_paths(play, f"{owner}.{handle}")[0]
    values = {path.removeprefix(thing): play.state[path] for path in play.under(thing)}
    remove(play, thing)
    _enter(play, kind, moved)
    if (name := values.get(".name")) and not moved.endswith(f".{handle}"):
        values[".name"] = numbered(str(name), moved)
    for rest, value in values.items():
        play.write(moved + rest, value)
    lapse(play, "given", only=moved)
    return moved


def free_paths(table: Table, thing: str, count: int = 1, always_numbered: bool = False) -> list[str]:
    """Paths for that many new things of one name, numbered on from any that are in play: `rat-4`, `rat-5`."""
    owner, _, handle = thing.rpartition(".")
    names = table.spellings(owner=owner)
    endings = (name.removeprefix(f"{handle}-") for name in names if name.startswith(f"{handle}-"))
    last = max([handle in names, *(int(ending) for ending in endings if is_number(ending))])
    if count == 1 and not (last or always_numbered):
        return [thing]
    return [f"{thing}-{last + step}" for step in range(1, count + 1)]


def numbered(name: str, thing: str) -> str:
    """`McRat 2`, for `mcrat-2`."""
    return f"{name} {thing.rpartition('-')[2]}"


def lapse(play: Play, moment: str, only: str = "", lasts: Callable[[str], bool] = lambda path: False) -> None:
    """Put back to its default each path that lapses at this moment, unless it `lasts`: on all things, or `only` one."""
    things = [only] if only else list(play.everything())
    for kind in play.game.kinds.values():
        if not (fields := [field for field in kind.fields.values() if field.lapses == moment]):
            continue
        has_slots = any(field.slot for field in fields)
        for thing in [thing for thing in things if play.kind(thing) == kind.name]:
            stored = [(path, play.locate(path)[1]) for path in play.under(thing)] if has_slots else []
            for field in fields:
                for path in [path for path, its in stored if its is field] if field.slot else [f"{thing}.{field.name}"]:
                    if not lasts(path):
                        play.put(path, default_of(play, thing, field), LAPSED)


def refit(play: Play, things: Iterable[str]) -> None:
    """Bring values back into ranges that have shrunk."""
    for thing in things:
        if kind := play.kind(thing):
            for field in play.game.kinds[kind].floating:
                clamp(play, thing, field)


def clamp(play: Play, thing: str, field: Field) -> None:
    value = play.number(path := f"{thing}.{field.name}")
    if value == field.lo:
        return
    lo, hi = play.bounds(thing, field)
    if not lo <= value <= hi:
        play.put(path, max(lo, min(hi, value)), NEW_LIMIT)


def touched(play: Play) -> list[str]:
    """The things whose values this entry changed, each with its owner."""
    found: dict[str, None] = {}
    for event in play.events:
        if isinstance(event, Change) and event.path[0] != "~":
            found[play.locate(event.path)[0]] = found[event.path.partition(".")[0]] = None
        elif isinstance(event, Removed):
            found[event.thing.partition(".")[0]] = None
    return list(found)


def _enter(play: Play, kind: str, thing: str) -> None:
    _check_handle(play, kind, thing)
    play.emit(Added(thing, kind))
    play.write(f"~kind.{thing}", kind)
    play.write(_roster(thing, kind), (*play.things(kind, thing.rpartition(".")[0]), thing))


def _roster(thing: str, kind: str) -> str:
    owner = thing.rpartition(".")[0]
    return f"~roster.{owner}.{kind}" if owner else f"~roster.{kind}"


def _is_about(table: Table, path: str, thing: str) -> bool:
    holder, field = table.locate(path)
    return bool(field and field.slot and thing in field.slot.things(field.slot_in(path[len(holder) + 1 :])))


def _check_handle(table: Table, kind_name: str, thing: str) -> None:
    kind, (owner, _, handle) = table.game.kinds[kind_name], thing.rpartition(".")
    if kind.owners:
        table.expect(owner)
        if table.kind(owner) not in kind.owners:
            raise Refused(
                f"Only a {listed(kind.owners, 'or')} can have a {kind_name}, and {table.name(owner)} isn't one."
            )
    _check_name(table, owner, handle)
    if len(table.things(kind_name, owner)) >= limits.THINGS:
        raise Refused(
            f"{limits.THINGS:,} of that kind is the limit.", Hint("Take some out of play with", "remove", name_for())
        )
    if not kind.handles and handle in _neighbours(table, kind_name, owner):
        raise Refused(f"{quote(handle)} already means something on a sheet.", "Choose another name.")


def _check_name(table: Table, owner: str, handle: str, its_own: str = "") -> None:
    if not handle or handle != slug(handle):
        raise Refused(
            "A name needs a letter in it, to be typed by.",
            "Add it under a plain name, and then set its name.",
        )
    if is_number(handle) or (not owner and handle in _RESERVED):
        raise Refused(f"{quote(handle)} can't be a name: it already means something in a command.", "Choose another.")
    if (taken := table.spellings(owner=owner).get(handle, its_own)) != its_own:
        raise Refused(f"{table.name(taken)} is already in play.", Hint("Choose another name, or see", "sheet", taken))


def _neighbours(table: Table, kind_name: str, owner: str) -> set[str]:
    """The words that a new thing would share a step of a path with: `ash.eyrie`, `ash.sword`, `ash.injury`."""
    words: set[str] = set()
    for kind in table.game.kinds.values():
        slots = [getattr(field.slot, "kinds", ()) for field in kind.fields.values() if field.name.startswith("*")]
        slot_kinds = {name for names in slots for name in names}
        if table.kind(owner) == kind.name:
            words.update(thing for name in slot_kinds for thing in table.things(name))
        elif kind_name in slot_kinds:
            words.update(word for holder in table.things(kind.name) for word in table.spellings(owner=holder))
        else:
            continue
        words.update(name.partition(".")[0] for name, field in kind.fields.items() if not field.since)
    return words
