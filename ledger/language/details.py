"""Reading the `key=value` details of a command against the shapes that it takes."""

from collections.abc import Callable, Mapping

from ledger.errors import Refused
from ledger.names import choose, matches
from ledger.rules.shapes import ENTRY, Scope, Shape
from ledger.values import Value, listed


def read_details(
    typed: Mapping[str, str], shapes: Mapping[str, Shape], scope: Scope, verb: str, entry: Callable[[str], int]
) -> dict[str, Value]:
    if not typed:
        return {}
    keyed = {key if key in shapes else _key(key, shapes, scope, verb): text for key, text in typed.items()}
    details: dict[str, Value] = {}
    # Which options there are may depend on the other details.
    for key in sorted(keyed, key=lambda key: key == "pick"):
        if shapes[key] is ENTRY:
            details[key] = entry(keyed[key])
        else:
            details[key] = shapes[key].parse(keyed[key], scope._replace(details={**scope.details, **details}), key)
    return details


def _key(key: str, shapes: Mapping[str, Shape], scope: Scope, verb: str) -> str:
    game, what = scope.table.game, scope.move.title if scope.move else verb
    takes = f"It takes {listed(f'{name}=' for name in shapes)}." if shapes else "It takes no details."
    known = {"pick", *game.move_details, *(name for shapes in game.verb_details.values() for name in shapes)}
    if key in known and not matches(key, shapes):
        raise Refused(f"{what} doesn't take {key}=.", takes)
    return choose(key, shapes, f"detail of {what}", takes)
