"""What a line says of a roll's dice: their faces, a total, a modifier, an outcome, or each roller's own."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from ledger.entries import Record
from ledger.events import Rolled
from ledger.model.schema import Move
from ledger.speech import costs
from ledger.speech.matcher import Cover, Fill, fills_from
from ledger.speech.said import Said
from ledger.speech.subjects import Subject
from ledger.speech.values import faces_at
from ledger.spelling import text_of

FACES, _CLAIM, _OWN, _SUM = "~faces", "~claim", "~own", "~sum"
REPEATED = (FACES, _CLAIM, _OWN, "pick", "with", "remark", "when", "has")
_PLAIN_DICE = re.compile(r"[0-9]*d[0-9]+([+-][0-9]+)?")  # which could as well be damage
_HIGH, _LOW = ("best", "highest", "high", "top"), ("worst", "lowest", "low", "bottom")
_ENDS = "|".join((*_HIGH, *_LOW))
_KEEPING = frozenset(["advantage", "disadvantage", "keep", "keeping", *_HIGH, *_LOW])
_KEPT = re.compile(
    rf"""(?P<edge>advantage|disadvantage)\s
    | (?:(?P<count>[0-9]+)(?:d(?P<sides>[0-9]+)|\sdice)\s(?:,\s|and\s)?)?
      (?: drop(?:ping)?\s(?:the\s)?(?P<dropped>{_ENDS})\s
        | (?=keep|take|{_ENDS})(?:(?:keep|keeping|take)\s)?(?:the\s)?(?:(?P<end>{_ENDS})\s)?
          (?P<kept>[0-9])\s(?:of\s(?P<of>[0-9])\s)? )""",
    re.VERBOSE,
)
_RECENT = 4  # entries that may come between a hit and its damage


class Thrown(NamedTuple):
    faces: Sequence[str]
    details: dict[str, str]
    claims: Sequence[str] = ()
    cost: int = 0
    is_given: bool = True


def fills(said: Said, subject: Subject | None = None) -> Sequence[Fill]:
    return _for_a_line(said, subject is not None and subject.word != subject.one)


@lru_cache(maxsize=2)  # they are the same for every move that the line could be
def _for_a_line(said: Said, is_for_several: bool) -> Sequence[Fill]:
    return tuple(_fills(said, is_for_several))


def _fills(said: Said, is_for_several: bool) -> Iterator[Fill]:
    for place, token in enumerate(said.tokens):
        after_for = costs.UNLIKELY if said.word(place - 1) == "for" else 0  # "hits for 12" is damage
        yield from (Fill(place, read.end, FACES, read.text, after_for) for read in faces_at(said, place))
        if token.sort == "signed":
            yield Fill(place, place + 1, "mod", str(token.number), bare=True)
        elif token.sort == "dice" and said.game.takes_other_dice and not _PLAIN_DICE.fullmatch(token.word):
            yield Fill(place, place + 1, "dice", token.word)
        elif token.sort == "dice" and said.word(place + 1).isdigit():
            yield Fill(place, place + 1, "~die size")  # "d4 3"
        elif token.word == "minus" and said.word(place + 1).isdigit():
            yield Fill(place, place + 2, "mod", f"-{said.word(place + 1)}")
        elif token.word in ("=", "for") and said.word(place + 1).isdigit():
            yield Fill(place, place + 2, _SUM, said.word(place + 1), costs.UNSAID)
        elif token.sort == "keyed" and is_for_several:
            for each in Said(said.scene, token.word).things:
                yield Fill(place, place + 1, _OWN, f"{each.value}={token.value}", each.cost)
    yield from _kept_dice(said) if said.game.takes_other_dice else ()
    for each in said.things if is_for_several else ():
        for read in faces_at(said, each.end + (said.word(each.end) == ":")):
            yield Fill(each.start, read.end, _OWN, f"{each.value}={read.text}", each.cost)
    for found in said.mentions(*said.vocabulary.dice):
        for place in (found.end + (said.word(found.end) == "die"), found.start - 1):
            if said.word(place).isdigit():
                span = min(place, found.start), max(place + 1, found.end)
                yield Fill(*span, f"~die {found.value}", said.word(place), -costs.SLIGHT)
    yield from fills_from((each for each in said.find(said.lexicon.outcomes) if not each.guessed), _CLAIM)


def _kept_dice(said: Said) -> Iterator[Fill]:
    """`with advantage`, `3d6 keep 2`, `keep the best two` or `drop the lowest`. They are three unless it says."""
    words = [said.word(place) or "=" for place in range(len(said))]
    for start in range(len(said)) if _KEEPING.intersection(words) else ():
        if found := _KEPT.match(" ".join(words[start:]) + " "):
            end = start + len(found[0].split())
            is_of_dice = any(found[part] for part in ("edge", "count", "dropped", "end", "of"))
            if not is_of_dice and said.word(end).isalpha():
                continue  # "to keep 2 guards busy"
            is_low = found["edge"] == "disadvantage" or found["end"] in _LOW or found["dropped"] in _HIGH
            count = int(found["count"] or found["of"] or 3)
            kept = found["kept"] or (count - 1 if found["dropped"] else 2)
            dice = f"{count}d{found['sides'] or 6}k{'l' if is_low else 'h'}{kept}"
            yield Fill(start, end, "dice", dice)


def thrown(said: Said, cover: Cover, details: dict[str, str]) -> Iterator[Thrown]:
    """A lone number may be one die or the total. An outcome is called if it comes alone, and otherwise checked."""
    named = [cover.value(slot) for die in said.vocabulary.dice if (slot := f"~die {die}") in cover]
    if named and len(named) < len(said.vocabulary.dice):
        return
    faces = [*named, *filter(None, cover.value(FACES).split(","))]
    claims = [fill.value for fill in cover.each(_CLAIM)]
    # A further die comes straight after what gave it: "9 4 with advantage 3".
    givers = {fill.end for fill in cover.fills if fill.slot in (*said.vocabulary.once, "help")}
    if any(givers.isdisjoint((run.start, run.start - 1)) for run in cover.each(FACES)[1:]):
        return
    cost = costs.UNLIKELY if len(cover.each(FACES)) > 1 else 0
    details = details | dict(fill.value.split("=", 1) for fill in cover.each(_OWN))
    if details.get("forward") == "yes" and "mod" in details:
        return  # "+1 forward" would count it twice
    if "high" in details and faces[1:]:
        return  # the faces say which was higher, so the word is a claim
    if faces[1:] and ("total" in details or _SUM in cover):
        claims.append(details.pop("total", "") or cover.value(_SUM))
    elif _SUM in cover:
        return
    if faces or "total" in details or _OWN in cover:
        yield Thrown(faces, details, claims, cost)
        if details.get("mod") == "1" and said.vocabulary.plus_one and faces:
            unmodified = {key: text for key, text in details.items() if key != "mod"}
            yield Thrown(faces, unmodified | said.vocabulary.plus_one, claims, cost)
        if len(faces) == 2 and FACES in cover and said.word(cover[FACES].start + 1) == "+" and "mod" not in details:
            # "5+1" is a die and what it adds, if it can't be two dice.
            yield Thrown((), details | {"total": str(sum(map(int, faces)))}, claims, costs.UNLIKELY)
        if len(faces) == 1 and "total" not in details and "mod" not in details:
            yield Thrown((), details | {"total": faces[0]}, claims, costs.UNSAID)
    elif claims and "high" not in details:
        for outcome in said.game.outcomes:
            if all(claim in said.game.bands_of(outcome) for claim in claims):
                yield Thrown((), details | {"outcome": outcome}, (), costs.SLIGHT)
    elif not (claims or "high" in details):
        yield Thrown((), details, is_given="outcome" in details)


def with_totals(said: Said, cover: Cover) -> dict[str, str]:
    """Its details. "Damage 7" is what the die showed, but "deals 7" and "7 damage" are what it came to."""
    details = cover.details()
    for key in said.vocabulary.dealt:
        if key in cover and details[key].isdigit():
            fill = cover[key]
            place = next((at for at in range(fill.start, fill.end) if said.tokens[at].is_number), None)
            if place is None or said.word(place - 1).startswith("roll"):
                continue
            is_dealt = said.word(place - 1) == "for" or any(verb.end == place for verb in said.verbs("deal"))
            if is_dealt or any(each.start == place + 1 for each in said.mentions(key)):
                details[f"{key}-total"] = details.pop(key)
    return details


def followed_by(said: Said, rule: Move, who: str = "") -> Record | None:
    """The recent hit that a move such as damage goes with."""
    if not (earlier := said.vocabulary.follows.get(rule.id)):
        return None
    for record in islice(said.scene.moment.standing(), _RECENT):
        if who in ("", *record.intent.who) and record.intent.verb == "roll":
            roll = record.first(Rolled)
            is_miss = roll is None or "failure" in said.game.bands_of(roll.outcome)
            return record if record.intent.what == earlier and not is_miss else None
    return None


def taken_for_granted(said: Said, rule: Move, who: str, given: Mapping[str, object]) -> list[dict[str, str]]:
    """The details that nobody bothers to say: those of the hit before, and the weapon. One for each weapon."""
    details = {key: text for key, text in _from_the_roll_before(said, rule, who).items() if key not in given}
    if (
        not (field := said.vocabulary.armed.get(rule.id))
        or said.table.kind(who) != "pc"
        or {"trait", "dice"} & given.keys()
        or any(
            short.details.keys() & given.keys() for short in said.game.things_as_moves(said.table, who, "roll").values()
        )
    ):
        return [details]
    items, used = said.table.things("item", who), given.get("with") or details.get("with", "")
    used = text_of(used) if isinstance(used, tuple) else str(used)
    weapons = [item for item in items if said.table.get(f"{item}.{field}")]
    if not weapons or any(item.rpartition(".")[2] in used for item in items):
        return [details]
    if said.vocabulary.in_hand and (held := said.table.word(f"{who}.{said.vocabulary.in_hand}")):
        weapons = [held]
    return [details | {"with": ",".join(filter(None, (weapon, used)))} for weapon in weapons]


def _from_the_roll_before(said: Said, rule: Move, who: str) -> dict[str, str]:
    """The details that it shares with that hit, and a flag for its outcome if it has one: `critical=yes`."""
    if (record := followed_by(said, rule, who)) is None:
        return {}
    takes: Mapping[str, object] = said.game.takes("roll", rule)
    details = {key: text_of(value, who) for key, value in record.intent.details.items() if key in ("on", "with")}
    if isinstance(used := record.intent.details.get("with"), tuple):
        details["with"] = text_of(tuple(thing for thing in used if said.table.kind(thing) == "item"), who)
    details |= {roll.outcome: "yes" for roll in record.each(Rolled)}
    return {key: text for key, text in details.items() if text and key in takes}
