"""Reading the `key=value` details of a command against the shapes that it takes."""

from collections.abc import Mapping

from ledger.errors import NotUnderstood, Refused
from ledger.model.fields import Shape
from ledger.model.shapes import Many, Scope
from ledger.names import choose, matches
from ledger.spelling import text_of
from ledger.values import Value, listed, quote

_HOLDS = {int: "a whole number", bool: "true or false", str: "a word", tuple: "a list"}


def read_value(text: str, shape: Shape, scope: Scope, key: str) -> Value:
    """Where the rules take only one, a list of words that they know is understood, and refused."""
    try:
        return shape.parse(text, scope, key)
    except NotUnderstood:
        if "," not in text or shape.holds is not str or len(named := Many(shape).parse(text, scope, key)) < 2:
            raise
        raise Refused(f"{key}= takes one, not {len(named)}.", f"Choose {listed(named, 'or')}.") from None


def checked_value(value: Value, shape: Shape, scope: Scope, key: str, owner: str = "") -> Value:
    """A value that wasn't typed has to pass as if it were. The things of a former `owner` become the subject's."""
    is_listed = shape.holds is tuple and isinstance(value, str)
    if value is not None and shape.holds is not str and type(value) is not shape.holds and not is_listed:
        raise NotUnderstood(f"{key} takes {_HOLDS[shape.holds]}, not {quote(repr(value))}.")
    return read_value(text_of(value, owner), shape, scope, key)


def key_named(key: str, shapes: Mapping[str, Shape], scope: Scope, verb: str) -> str:
    game, what = scope.table.game, scope.move.title if scope.move else verb
    takes = f"It takes {listed(f'{name}=' for name in shapes)}." if shapes else "It takes no details."
    known = {"pick", *game.move_details, *(name for shapes in game.verb_details.values() for name in shapes)}
    if key in known and not matches(key, shapes):
        raise Refused(f"{what} doesn't take {key}=.", takes)
    return choose(key, shapes, f"detail of {what}", takes, newer=game.newer(f"{verb} key"))
