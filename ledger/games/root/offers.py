"""The goals, advances and swaps that are open to a vagabond, for `actions` and for the review."""

from collections.abc import Iterator

from ledger.forms import Hint, Input
from ledger.games.root import drives, traits, vagabonds, words
from ledger.games.root.advancement import counted_against_cap, list_for
from ledger.games.root.schema import ADVANCES, STATS, TRACKS, Advance, Nature, RootPlaybook
from ledger.games.root.sheets import Vagabond
from ledger.model import Table
from ledger.values import listed

LABELS = {
    "stat": "A stat",
    "move": "A playbook move",
    "borrow": "A move of another playbook",
    "skills": "Weapon skills",
    "feats": "Roguish feats",
    "track": "A harm box",
    "connection": "Connections",
}
_ATTEMPT = "attempt-a-roguish-feat"
_SHORT_LIST = 14  # every feat fits


def offers(table: Table, who: str) -> Iterator[Hint]:
    pc = Vagabond(table, who)
    if not (pc.exists and pc.in_play):
        return
    yield from (Hint(f"Fulfil {drive.title}", "fulfil", pc, drive.id) for drive in drives.unpaid(pc))
    if nature := pc.game.rules("nature", Nature).get(pc.nature.value):
        yield Hint(f"Fulfil {nature.title} (nature)", "fulfil", pc, "nature")
    yield from _without_dice(pc)
    yield from (Hint(f"Advance: {LABELS[kind].lower()}", hint.form) for kind, hint in advances(pc))
    yield from (Hint(f"Swap a {kind}", hint.form) for kind, hint in swaps(pc).items())


def _without_dice(pc: Vagabond) -> Iterator[Hint]:
    """The rolled moves that a claim of theirs makes with no dice."""
    game = pc.game
    for rule in traits.held(pc.table, pc.path):
        for names in (passive.moves for passive in rule.passive if passive.changes == "no-dice"):
            feats = [name for name in names if name in game.catalogue["feat"]]
            for move in dict.fromkeys(_ATTEMPT if name in feats else name for name in names):
                feat = [Input("feat", feats)] if move == _ATTEMPT else []
                yield Hint(f"{rule.title}: {game.move(move).title}", "use", pc, move, *feat, has=rule.id)


def advances(pc: Vagabond) -> Iterator[tuple[str, Hint]]:
    """With its kind, each that is under its cap, if there is an advance to spend."""
    rules = (pc.game.rule("advance", kind, Advance) for kind in ADVANCES if pc.advances)
    return ((rule.id, hint) for rule in rules if (hint := _advance(pc, rule)))


def swaps(pc: Vagabond) -> dict[str, Hint]:
    """By kind, unless this session's is used."""
    if pc.swapped:
        return {}
    found = {"nature": Hint("any other nature", "swap", pc, Input("nature", lacking(pc, "nature", pc.nature.value)))}
    for kind, held in (("drive", pc.drives.value), ("connection", pc.connections.value)):
        on = [Input("on", pc.others, "WHO")] if kind == "connection" else []
        if held and (kind == "drive" or pc.others):
            inputs = (Input("drop", held, "OLD"), Input(kind), *on)
            found[kind] = Hint(f"OLD: {listed(held, 'or')}", "swap", pc, *inputs)
    return found


def lacking(pc: Vagabond, section: str, *held: str) -> list[str]:
    every = words.skills(pc.table) if section == "skill" else pc.game.ids(section)
    return [each for each in every if each not in held]


def _advance(pc: Vagabond, rule: Advance) -> Hint | None:
    kind = rule.id
    if among := {"stat": STATS, "track": TRACKS}.get(kind):
        below = [each for each in among if counted_against_cap(pc, kind, each) < rule.cap]
        return Hint(listed(below, "or"), "advance", pc, Input(kind, below)) if below else None
    now = counted_against_cap(pc, kind)
    if now >= rule.cap or (kind == "connection" and not pc.others):
        return None
    most = min(rule.most, rule.cap - now)
    room = f"has {now} of {rule.cap}; " + (f"up to {most}: " if most > 1 else "")
    if kind in ("move", "borrow"):
        whose = "their own" if kind == "move" else "another"
        but = f" but {listed(pc.playbook_moves)}" if pc.playbook_moves else ""
        own = vagabonds.moves_of(pc.game, pc.playbook.value) if kind == "move" else []
        if left := [move for move in own if move not in pc.playbook_moves]:
            return Hint(room + listed(left, "or"), "advance", pc, Input(kind, left, "MOVE"))
        return Hint(f"{room}any from {whose} playbook{but}", "advance", pc, Input(kind, blank="MOVE"))
    section, held = kind.removesuffix("s"), list_for(pc, kind)
    free = lacking(pc, section, *held.value, *pc.granted.value)
    on = [Input("on", pc.others, "WHO")] if kind == "connection" else []
    text = room + _in_brief(pc, held.name, lacking(pc, section), free)
    return Hint(text, "advance", pc, Input(kind, free, section.upper()), *on)


def _in_brief(pc: Vagabond, field: str, every: list[str], free: list[str]) -> str:
    """The whole list if it is short. Otherwise what the playbook suggests, or else what is ruled out."""
    if len(free) <= _SHORT_LIST:
        return listed(free, "or")
    playbook = pc.game.rules("playbook", RootPlaybook).get(pc.playbook.value)
    if suggested := [each for each in getattr(playbook, field, ()) if each in free]:
        return listed([*suggested, "any other"], "or")
    taken = [each for each in every if each not in free]
    return f"any but {listed(taken)}" if taken else "any"
