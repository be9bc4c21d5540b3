"""Dice notation: sums of dice and numbers, such as `2d6+1`, `4d6kh3`, `2d20kl`, `d%`, `4dF` and `3d6!`."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from msgspec import structs

from ledger import limits
from ledger.errors import NotUnderstood, Refused
from ledger.events import Face
from ledger.values import plain_minus, quote, to_number

FATE = 0
_TERM = re.compile(r"([+-]*)(?:([0-9]*)d([0-9]+|%|f)(!?)(?:k([hl]?)([0-9]*))?(!?)|([0-9]+))")
_LOOKS_LIKE = re.compile(r"[0-9+\- ]*d([0-9%]|f(?![a-z]{3}))")


class Term(NamedTuple):
    number: int
    sides: int
    negative: bool = False
    explodes: bool = False
    keep: int = 0  # the highest so many, or the lowest if negative


class Notation(NamedTuple):
    terms: tuple[Term, ...]
    flat: int

    def dice(self, purpose: str = "") -> list[Face]:
        return [Face(term.sides, purpose, negative=term.negative) for term in self.terms for _ in range(term.number)]

    def throw(self, face_for: Callable[[int], int]) -> tuple[Face, ...]:
        """Ask for each face in turn. A die that explodes takes its extra faces straight away."""
        faces: list[Face] = []
        for term in self.terms:
            chains: list[list[Face]] = []
            for _ in range(term.number):
                chains.append(list(_chain(term, face_for, limits.DICE - len(faces) - sum(map(len, chains)))))
            ranked = sorted(range(term.number), key=lambda index: _sum(chains[index]), reverse=term.keep > 0)
            dropped = set(ranked[abs(term.keep) :]) if term.keep else set()
            faces += (structs.replace(face, dropped=i in dropped) for i, chain in enumerate(chains) for face in chain)
        return tuple(faces)


def looks_like_dice(text: str) -> bool:
    return _LOOKS_LIKE.match(plain_minus(text).lower()) is not None


def parse(text: str) -> Notation:
    written = plain_minus(text).lower()
    squeezed, position, terms, flat = "".join(written.split()), 0, [], 0
    problem = NotUnderstood(
        f"{quote(text)} is not dice notation.", "Write it like 2d6+1, 4d6kh3, 2d20kl, d%, 4dF or 3d6!."
    )
    if len(squeezed) > limits.TEXT or re.search(r"[0-9]\s+[0-9]", written):
        raise problem
    while position < len(squeezed):
        found = _TERM.match(squeezed, position)
        if not found or (position and not found[1]):
            raise problem
        negative, position = found[1].count("-") % 2 == 1, found.end()
        if found[8]:
            flat += to_number(found[8]) * (-1 if negative else 1)
        else:
            terms.append(_term(found, negative))
    if not terms:
        raise problem
    if (count := sum(term.number for term in terms)) > limits.DICE:
        raise NotUnderstood(f"That is {count:,} dice; the limit is {limits.DICE:,}.", "Roll fewer at a time.")
    return Notation(tuple(terms), flat)


def die_name(sides: int) -> str:
    return "dF" if sides == FATE else f"d{sides}"


def faces_of(sides: int) -> range:
    return range(-1, 2) if sides == FATE else range(1, sides + 1)


def _term(found: re.Match[str], negative: bool) -> Term:
    number = to_number(found[2] or "1")
    sides = {"%": 100, "f": FATE}.get(found[3]) if found[3] in "%f" else to_number(found[3])
    explodes = bool(found[4] or found[7])
    keep = 0 if found[5] is None else to_number(found[6] or "1")
    if sides is None or not number or (found[3] != "f" and not 1 <= sides <= limits.SIDES):
        raise NotUnderstood(
            f"{quote(found[0])} can't be rolled.", f"Roll at least one die, of 1 to {limits.SIDES:,} sides."
        )
    if explodes and sides < 2:
        raise NotUnderstood(f"A {die_name(sides)} can't explode.", "Leave out the !.")
    if found[5] is not None and not 1 <= keep <= number:
        raise NotUnderstood(f"{quote(found[0])} keeps {keep} of {number} dice.", f"Keep 1 to {number}.")
    return Term(number, sides, negative, explodes, -keep if found[5] == "l" else keep)


def _chain(term: Term, face_for: Callable[[int], int], room: int) -> Iterator[Face]:
    for extra in range(room):
        value = face_for(term.sides)
        yield Face(term.sides, "exploded" if extra else "", value, term.negative)
        if not (term.explodes and value == term.sides):
            return
    raise Refused(f"The dice exploded past the limit of {limits.DICE:,}.", "Roll fewer at a time.")


def _sum(faces: Sequence[Face]) -> int:
    return sum(face.value or 0 for face in faces)
