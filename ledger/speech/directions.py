"""Which way a verb moves a number. To "take" is up for a track of wounds, and down for the HP that are left."""

from ledger.model.fields import Field

UP, DOWN = 1, -1


def is_marked(field: Field) -> bool:
    """Whether its boxes fill as things get worse."""
    return field.boxes and not field.pool and field.counts != "left"


def ways_of(field: Field, verb: str, is_asset: bool) -> tuple[int, ...]:
    """Which way a verb moves a number. Where the table could mean either, it is both, and so a question."""
    if is_marked(field):
        by_verb = {"gain": (DOWN if is_asset else UP,), "lose": (UP,) if is_asset else (UP, DOWN)}
        return by_verb.get(verb, (DOWN,) if verb in ("clear", "restore") else (UP,))
    if field.counts == "left":
        return (UP,) if verb in ("gain", "restore") else (DOWN,)
    if verb == "restore":
        return (UP,) if field.pool else (DOWN,)
    return (DOWN,) if verb in ("spend", "lose", "clear") or (verb == "mark" and is_asset) else (UP,)


def exact_verb(field: Field, way: int, said: str = "") -> str:
    if way == UP:
        return "mark" if is_marked(field) or said == "mark" else "gain"
    is_a_cost = said == "spend" and not (field.signed or is_marked(field))
    return "spend" if field.pool or field.spend or is_a_cost else "clear"
