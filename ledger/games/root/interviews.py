"""Spending an advance and making a swap, one question at a time."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from ledger.errors import Refused
from ledger.forms import Form, form
from ledger.games.root import offers, vagabonds
from ledger.games.root.advancement import counted_against_cap, list_for
from ledger.games.root.reputation import signed
from ledger.games.root.schema import STATS, TRACKS, Advance, Connection, Drive, PlaybookMove
from ledger.games.root.sheets import Vagabond
from ledger.inputs import Choice
from ledger.kit.interviews import Asking, Interview, choices_of
from ledger.names import slug, titled
from ledger.values import counted, listed

_FACTIONS = {
    "faction": "With which faction?",
    "helped": "Which faction did they help?",
    "harmed": "Which faction did they harm?",
}
_UNLISTED = Choice("~unlisted", "Some other", "One whose moves tally doesn't list")
_BEFORE_A_SUBJECT = re.compile(
    r"^((its|thats|(it|that|(my|his|her|their|the)-\w+)-(is|would-be)|(i|s?he|they)-(name|pick|choose)s?|against)-)+"
)
_FEW = 6  # choices that are worth naming before their kind has been chosen


def interviews(pc: Vagabond, may_swap: bool = True) -> Iterator[Interview]:
    if any(_open_kinds(pc)):
        yield Interview("advance", "Spend an advance", partial(_advance, pc))
    for drive in (each for each in pc.game.rules("drive", Drive).values() if each.id in pc.swapped_in):
        if drive.subject and drive.id in pc.drives and not pc.word_named(drive.id):
            yield Interview("subject", f"Name {drive.subject}", partial(_subject, pc, drive), the_gms=True)
    if may_swap and not pc.swapped:
        yield Interview("swap", "Swap a drive, a nature or a connection", partial(_swap, pc), seldom=True)


def _advance(pc: Vagabond, ask: Asking) -> list[Form]:
    held = "an advance" if pc.advances.value == 1 else counted(pc.advances.value, "advance")
    kind = ask.one(f"{pc.name} has {held} to spend. On what?", _kinds(pc))
    choices = _open(pc, kind)
    if kind == "borrow":
        playbook = ask.one("From which playbook?", [*_lenders(pc, choices), _UNLISTED])
        choices = [each for each in choices if each.value in vagabonds.moves_of(pc.game, playbook)]
    if not choices:
        return [form("advance", pc, **{kind: slug(ask.name("What is the move called?"))})]
    most = _most(pc, kind)
    chosen = ask.some("Which?" if most == 1 else f"Which, up to {most}?", choices, 1, most)
    named = _ties(pc, chosen, ask) if kind == "connection" else {}
    return [form("advance", pc, **{kind: ",".join(chosen)}, **named)]


def _most(pc: Vagabond, kind: str) -> int:
    rule = pc.game.rule("advance", kind, Advance)
    return 1 if kind in ("stat", "track") else min(rule.most, rule.cap - counted_against_cap(pc, kind))


def _open_kinds(pc: Vagabond) -> Iterator[tuple[str, list[Choice]]]:
    """One at a time, since listing them all is slow and a review only needs to know that there is one."""
    for kind, _ in offers.advances(pc):
        # tally lists no moves for some playbooks, so a move can always be had, by its name.
        if (choices := _open(pc, kind)) or kind in ("move", "borrow"):
            yield kind, choices


def _kinds(pc: Vagabond) -> list[Choice]:
    return [
        Choice(kind, offers.LABELS[kind], _in_brief(pc, kind, choices) if choices else "")
        for kind, choices in _open_kinds(pc)
    ]


def _in_brief(pc: Vagabond, kind: str, choices: Sequence[Choice]) -> str:
    names = listed((choice.label for choice in choices), "or")
    if kind in ("stat", "track"):
        return f"+1 to {names}" if kind == "stat" else f"One more box of {names}"
    count = "One" if _most(pc, kind) == 1 else f"Up to {_most(pc, kind)}"
    return f"{count} of {names}" if len(choices) <= _FEW else f"{count} of the {len(choices)} that they lack"


def _open(pc: Vagabond, kind: str) -> list[Choice]:
    if kind in ("stat", "track"):
        cap = pc.game.rule("advance", kind, Advance).cap
        below = (each for each in (STATS if kind == "stat" else TRACKS) if counted_against_cap(pc, kind, each) < cap)
        return [Choice(each, titled(each), _step(pc, kind, each)) for each in below]
    if kind in ("move", "borrow"):
        own = pc.playbook.value
        moves = (move for move in pc.game.rules("playbook-move", PlaybookMove).values() if move.playbook)
        # With no playbook on the sheet, any move may be their own.
        fitting = (move for move in moves if not own or (move.playbook == own) == (kind == "move"))
        return choices_of(move for move in fitting if move.id not in pc.playbook_moves)
    return _lacking(pc, kind.removesuffix("s"), *list_for(pc, kind).value, *pc.granted.value)


def _step(pc: Vagabond, kind: str, which: str) -> str:
    if kind == "stat":
        now = pc.number_named(which).value
        return f"From {signed(now)} to {signed(now + 1)}"
    boxes = pc.number_named(f"{which}.max").value
    return f"From {boxes} boxes to {boxes + 1}"


def _lacking(pc: Vagabond, section: str, *held: str) -> list[Choice]:
    rules = pc.game.moves if section == "skill" else pc.game.catalogue[section]
    return choices_of(rules[each] for each in offers.lacking(pc, section, *held))


def _lenders(pc: Vagabond, moves: Sequence[Choice]) -> Iterator[Choice]:
    rules = pc.game.rules("playbook-move", PlaybookMove)
    for playbook in dict.fromkeys(rules[move.value].playbook for move in moves):
        theirs = (move.label for move in moves if rules[move.value].playbook == playbook)
        yield Choice(playbook, titled(playbook), listed(theirs, "or"))


def _things(pc: Vagabond, things: Sequence[str]) -> list[Choice]:
    return [Choice(thing, pc.table.name(thing)) for thing in things]


def _ties(pc: Vagabond, connections: Sequence[str], ask: Asking) -> dict[str, str]:
    """Whom and what they name. With no faction in play yet, that is left owing, which only one at a time can be."""
    rules = [pc.game.rule("connection", each, Connection) for each in connections]
    named = {"on": ",".join(ask.one(f"{rule.title} with whom?", _things(pc, pc.others)) for rule in rules)}
    for key in dict.fromkeys(key for rule in rules for key in rule.needs if key in _FACTIONS):
        if factions := [each for each in pc.table.things("faction") if each != named.get("helped") or key != "harmed"]:
            named[key] = ask.one(_FACTIONS[key], _things(pc, factions))
        elif rules[1:]:
            raise Refused("One of those names a faction that isn't in play yet.", "Take it alone, or add the faction.")
    return named


def _subject(pc: Vagabond, drive: Drive, ask: Asking) -> list[Form]:
    name = _BEFORE_A_SUBJECT.sub("", slug(ask.name(f"{pc.name}'s {drive.title} names {drive.subject}. Which?")))
    return [form("set", pc.word_named(drive.id), _known_as(pc, name) or name)]


def _known_as(pc: Vagabond, name: str) -> str:
    """Whoever in play goes by that name or a part of it, so that the review finds what is done to them."""
    table, part = pc.table, f"-{name.removeprefix('the-')}-"
    cast = (each for kind in ("pc", "npc", "faction") for each in table.things(kind) if not table.is_secret(each))
    found = [each for each in cast if part in f"-{slug(table.name(each))}-"]
    return found[0] if len(found) == 1 else ""


def _swap(pc: Vagabond, ask: Asking) -> list[Form]:
    drives, ties = pc.game.rules("drive", Drive), pc.connections.value if pc.others else ()
    held = [
        *(
            Choice(f"drive {each}", drives[each].title, "For another drive")
            for each in pc.drives.value
            if each in drives
        ),
        Choice("nature", titled(pc.nature.value or "nature"), "For another nature"),
        *(Choice(f"connection {each}", pc.game.move(each).title, "For another connection") for each in ties),
    ]
    kind, _, old = ask.one(f"What does {pc.name} give up?", held).partition(" ")
    if kind == "nature":
        return [form("swap", pc, nature=ask.one("For which nature?", _lacking(pc, kind, pc.nature.value)))]
    if kind == "connection":
        new = ask.one("For which connection?", _lacking(pc, kind, *(each for each in ties if each != old)))
        return [form("swap", pc, drop=old, connection=new, **_ties(pc, [new], ask))]
    return [form("swap", pc, drop=old, drive=ask.one("For which drive?", _lacking(pc, kind, *pc.drives.value)))]
