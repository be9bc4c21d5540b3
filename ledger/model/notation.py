"""Dice notation: sums of dice and numbers, such as `2d6+1`, `4d6kh3`, `4d6dl1`, `b[2d10]`, `{d4,d8}kh1` and `4dF`."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct, structs

from ledger import limits
from ledger.errors import NotUnderstood, Refused
from ledger.events import Face
from ledger.values import plain_minus, quote, to_number

FATE = 0
# These are compiled when they are first used, which for a move's own roll is never.
_TERM = r"""(?x)(?P<signs>[+-]*)(?:
    (?: (?P<number>[0-9]*) d (?P<sides>[0-9]+|%|f) | \{ (?P<mixed>[0-9]{0,3}d[0-9]+ (?:,[0-9]{0,3}d[0-9]+)*) \} )
    (?P<explodes>!?) (?: (?P<keeps>k[hl]?|d[hl]) (?P<count>[0-9]*) )? (?P<explodes_after>!?)
    | (?P<flat>[0-9]+))"""
_BEST_OR_WORST = r"([bw])\[([0-9]*d[0-9]+)([+-][0-9]+)?\]"
_LOOKS_LIKE = re.compile(r"([bw]\[|\{)?[0-9+\- ]*d([0-9%]|f(?![a-z]{3}))")


class Term(Struct, frozen=True):
    number: int
    sides: int
    negative: bool = False
    explodes: bool = False
    keep: int = 0  # the highest so many, or the lowest if negative
    mixed: tuple[int, ...] = ()  # the sides of each die, if they aren't alike

    @property
    def each(self) -> tuple[int, ...]:
        """The sides of each of its dice."""
        return self.mixed or (self.sides,) * self.number

    def kept(self, values: Sequence[int]) -> list[int]:
        """The places of those that count."""
        ranked = sorted(range(len(values)), key=values.__getitem__, reverse=self.keep > 0)
        return ranked[: abs(self.keep)] if self.keep else ranked


class Notation(NamedTuple):
    terms: tuple[Term, ...]
    flat: int

    def dice(self, purpose: str = "") -> list[Face]:
        return [Face(sides, purpose, negative=term.negative) for term in self.terms for sides in term.each]

    def throw(self, face_for: Callable[[int], int]) -> tuple[Face, ...]:
        """Ask for each face in turn. A die that explodes takes its extra faces straight away."""
        faces: list[Face] = []
        for term in self.terms:
            chains: list[list[Face]] = []
            for sides in term.each:
                chains.append(list(_chain(term, sides, face_for, limits.DICE - len(faces) - sum(map(len, chains)))))
            kept = set(term.kept([_sum(chain) for chain in chains]))
            faces += (structs.replace(face, dropped=i not in kept) for i, chain in enumerate(chains) for face in chain)
        return tuple(faces)


def looks_like_dice(text: str) -> bool:
    return _LOOKS_LIKE.match(plain_minus(text).lower()) is not None


def parse(text: str) -> Notation:
    written = plain_minus(text).lower()
    squeezed, position, terms, flat = re.sub(_BEST_OR_WORST, _as_kept, "".join(written.split())), 0, [], 0
    problem = NotUnderstood(
        f"{quote(text)} is not dice notation.", "Write it like 2d6+1, 4d6kh3, 4d6dl1, b[2d10], d%, 4dF or 3d6!."
    )
    if len(squeezed) > limits.TEXT or re.search(r"[0-9]\s+[0-9]", written):
        raise problem
    while position < len(squeezed):
        found = re.compile(_TERM).match(squeezed, position)
        if not found or (position and not found["signs"]):
            raise problem
        negative, position = found["signs"].count("-") % 2 == 1, found.end()
        if found["flat"]:
            flat += to_number(found["flat"]) * (-1 if negative else 1)
        else:
            terms.append(_term(found, negative))
    if not terms:
        raise problem
    if (count := sum(term.number for term in terms)) > limits.DICE:
        raise NotUnderstood(f"That is {count:,} dice; the limit is {limits.DICE:,}.", "Roll fewer at a time.")
    return Notation(tuple(terms), flat)


def tidied(text: str) -> str:
    """The notation as it is stored, once it is known to be sound."""
    parse(text)
    return "".join(text.replace("−", "-").lower().split()).replace("f", "F")


def die_name(sides: int) -> str:
    return "dF" if sides == FATE else f"d{sides}"


def faces_of(sides: int) -> range:
    return range(-1, 2) if sides == FATE else range(1, sides + 1)


def _as_kept(found: re.Match[str]) -> str:
    return f"{found[2]}k{'h' if found[1] == 'b' else 'l'}1{found[3] or ''}"


def _term(found: re.Match[str], negative: bool) -> Term:
    groups = (group.split("d") for group in found["mixed"].split(",")) if found["mixed"] else ()
    mixed = tuple(to_number(sides) for count, sides in groups for _ in range(int(count or 1)))
    is_fate = found["sides"] == "f"
    if found["mixed"]:
        number, each = len(mixed), mixed
    else:
        number = to_number(found["number"] or "1")
        each = (FATE if is_fate else to_number(found["sides"].replace("%", "100")),)
    if not number or not (is_fate or all(1 <= sides <= limits.SIDES for sides in each)):
        raise NotUnderstood(
            f"{quote(found[0])} can't be rolled.", f"Roll at least one die, of 1 to {limits.SIDES:,} sides."
        )
    explodes = bool(found["explodes"] or found["explodes_after"])
    if explodes and min(each) < 2:
        raise NotUnderstood(f"A {die_name(min(each))} can't explode.", "Leave out the !.")
    return Term(number, max(each), negative, explodes, _keep(found, number), mixed)


def _keep(found: re.Match[str], number: int) -> int:
    """To drop the lowest is to keep the highest of the rest."""
    if not (way := found["keeps"]):
        return 0
    count = to_number(found["count"] or "1")
    kept = number - count if way in ("dl", "dh") else count
    if not 1 <= kept <= number:
        raise NotUnderstood(f"{quote(found[0])} keeps {max(0, kept)} of {number} dice.", f"Keep 1 to {number}.")
    return -kept if way in ("kl", "dh") else kept


def _chain(term: Term, sides: int, face_for: Callable[[int], int], room: int) -> Iterator[Face]:
    for extra in range(room):
        value = face_for(sides)
        yield Face(sides, "exploded" if extra else "", value, term.negative)
        if not (term.explodes and value == sides):
            return
    raise Refused(f"The dice exploded past the limit of {limits.DICE:,}.", "Roll fewer at a time.")


def _sum(faces: Sequence[Face]) -> int:
    return sum(face.value or 0 for face in faces)
