"""Reading the `key=value` details of a command against the shapes that it takes."""

from collections.abc import Callable, Mapping

from ledger.errors import NotUnderstood, Refused
from ledger.names import choose, matches
from ledger.rules.shapes import ENTRY, Many, Scope, Shape
from ledger.values import Value, listed


def read_details(
    typed: Mapping[str, str], shapes: Mapping[str, Shape], scope: Scope, verb: str, entry: Callable[[str], int]
) -> dict[str, Value]:
    if not typed:
        return {}
    keyed = {key if key in shapes else key_named(key, shapes, scope, verb): text for key, text in typed.items()}
    details: dict[str, Value] = {}
    # Which options there are may depend on the other details.
    for key in sorted(keyed, key=lambda key: key == "pick"):
        if shapes[key] is ENTRY:
            details[key] = entry(keyed[key])
        else:
            details[key] = _value(keyed[key], shapes[key], scope._replace(details={**scope.details, **details}), key)
    return details


def _value(text: str, shape: Shape, scope: Scope, key: str) -> Value:
    """Where the rules take only one, a list of words that they know is understood, and refused."""
    try:
        return shape.parse(text, scope, key)
    except NotUnderstood:
        if "," not in text or shape.holds is not str or len(named := Many(shape).parse(text, scope, key)) < 2:
            raise
        raise Refused(f"{key}= takes one, not {len(named)}.", f"Choose {listed(named, 'or')}.") from None


def key_named(key: str, shapes: Mapping[str, Shape], scope: Scope, verb: str) -> str:
    game, what = scope.table.game, scope.move.title if scope.move else verb
    takes = f"It takes {listed(f'{name}=' for name in shapes)}." if shapes else "It takes no details."
    known = {"pick", *game.move_details, *(name for shapes in game.verb_details.values() for name in shapes)}
    if key in known and not matches(key, shapes):
        raise Refused(f"{what} doesn't take {key}=.", takes)
    return choose(key, shapes, f"detail of {what}", takes, newer=game.newer("key"))
