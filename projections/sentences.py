"""Entries as sentences about the past, with no numbers of the rules' own. Reviews, recaps and prep are made of them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from ledger import Moment
from ledger.engine.sheets import owner_of
from ledger.entries import Record
from ledger.events import Added, Advanced, Fulfilled, Rolled, Used
from ledger.history.moment import SECRET, STRUCK
from ledger.kit.evidence import Evening, Settlement
from ledger.kit.game import Game
from ledger.model.details import Details
from ledger.model.notation import looks_like_dice
from ledger.names import titled
from ledger.spelling import COUNTING
from ledger.values import listed
from projections import wording
from projections.naming import label_of
from projections.phrasebook import filled, phrasebook_in, tenses
from projections.sheets import Cell

_A_THING = re.compile(r"(the|an?|his|her|their) [\w'’-]+( [\w'’-]+)?")
_A_COPY = re.compile(r" \d+$")


def sentence(text: str) -> str:
    """With a capital and a stop, unless it has them."""
    return text[:1].upper() + text[1:] + ("" if re.search(r"[.!?…。][”\"')]*$|^$", text) else ".")


def amount(cell: Cell) -> str:
    """`2 injury marked`, `9 of 15 HP`."""
    if cell.counts == "left" and cell.max:
        return f"{cell.value} of {cell.max} {cell.label}"
    return f"{cell.value or 'no'} {cell.label}" + (" marked" if cell.counts == "marked" and cell.value else "")


def _run_together(deeds: list[str], phrase: str) -> list[str]:
    """Those that were made from one phrase become one, in the place of the first."""
    start, _, end = phrase.partition("{thing}")
    alike = [deed for deed in deeds if deed.startswith(start) and deed.endswith(end)]
    things = listed(deed.removeprefix(start).removesuffix(end) for deed in alike)
    return list(dict.fromkeys(start + things + end if deed in alike else deed for deed in deeds))


class Teller:
    """For one evening. Whoever left play in the course of it still has their name."""

    def __init__(self, moment: Moment, night: Evening) -> None:
        self.moment, self.night, self.table = moment, night, night.with_the_departed
        self.game = Game.of(self.table)
        self.book = phrasebook_in(self.game.folder)

    def names(self, things: Iterable[str]) -> str:
        """Copies go by one name: `Ogre and Crab (3 of them)`."""
        alike: dict[str, list[str]] = {}
        for thing in dict.fromkeys(things):
            name = f"the {'GM' if thing == 'gm' else thing}" if thing in ("party", "gm") else self.table.name(thing)
            alike.setdefault(_A_COPY.sub("", name) if self.table.kind(thing) == "npc" else name, []).append(name)
        return listed(f"{name} ({len(some)} of them)" if some[1:] else some[0] for name, some in alike.items())

    def words_of(self, record: Record) -> str:
        """Empty if they have been struck, or can't be shown."""
        text = self.moment.prose(record)
        return "" if text in (STRUCK, SECRET) else text

    def entry(self, record: Record) -> str:
        """Any entry at all. One that has no sentence of its own keeps its headline."""
        if record.intent.verb in ("note", "propose", "decline") and (words := self.words_of(record)):
            return f"“{words}”"
        grown = listed(self.growth(record)) if record.intent.verb in ("fulfil", "advance", "swap") else ""
        told = self.move(record) or self.gain(record) or (grown and f"{self.names(record.intent.who)} {grown}")
        return sentence(told or wording.headline(self.table, record, self.moment.prose(record), with_details=False))

    def move(self, record: Record) -> str:
        intent, made = record.intent, record.made()
        if intent.verb not in ("roll", "use") or made is None or looks_like_dice(intent.what):
            return ""
        if intent.what not in self.game.moves and "." not in intent.what:
            return ""
        remark, is_together = self.words_of(record), self.game.move(intent.what).together
        by_way_of = wording.thing_used(self.table, intent)
        thing = self.table.name(by_way_of) if by_way_of else ""
        given = {"thing": thing, "title": thing or wording.move_title(self.table, intent.what)}
        phrase = self.book.results.get(intent.what, {}).get(made.outcome)
        phrase = phrase or self._with_its_outcome(record, made, thing)
        # "persuades the miller", when the miller isn't in play.
        if _A_THING.fullmatch(remark) and "{on" in phrase and "on" not in intent.details:
            given["on"], remark = remark, ""
        told = filled(phrase, lambda key: given.get(key) or self.detail(record, key))
        who = self.names(["party"] if is_together else intent.who)
        return sentence(f"{who} {told}" + (f" (“{remark}”)" if remark else ""))

    def _with_its_outcome(self, record: Record, made: Rolled | Used, thing: str) -> str:
        """Of several people's rolls at once, it says only that they made them."""
        own = self.book.moves.get(record.intent.what)
        do, did = tenses(own if own and (not thing or "{thing" in own) else "use/used {title}[ on {on}]")
        if record.intent.who[1:] or not (made.outcome or isinstance(made, Rolled)):
            return did
        ways = self.book.outcomes.get(made.outcome, ("set out to {do}",))
        return ways[record.number % len(ways)].replace("{do}", do).replace("{did}", did)

    def detail(self, record: Record, key: str) -> str:
        """As it is called at the table."""
        owner = "".join(record.intent.who[:1])
        words = [
            f"{owner}.{word}" if self.table.kind(f"{owner}.{word}") and not self.table.kind(word) else word
            for word in Details(record.intent.details).words(key)
        ]
        if words and all(map(self.table.kind, words)):
            return self.names(words)
        return listed(dict.fromkeys(self._label(word) for word in words)) if words else ""

    def _label(self, word: str) -> str:
        return titled(word.rpartition(".")[2]) if "." in word else label_of(self.table, word)

    def gain(self, record: Record) -> str:
        """Things and money that came to a character, or changed hands."""
        intent = record.intent
        if intent.verb in ("give", "buy", "sell"):
            does = {"give": "gave", "buy": "bought", "sell": "sold"}[intent.verb]
            return sentence(f"{self.names(intent.who)} {does} {wording.goods(self.table, intent)}")
        items = [added.thing for added in record.each(Added) if added.kind == "item"]
        if intent.verb == "add" and intent.what == "item" and items:
            owners = self.names(item.partition(".")[0] for item in items)
            return sentence(f"{owners} picked up {listed(dict.fromkeys(map(self.table.name, items)))}")
        if intent.verb in COUNTING and isinstance(intent.amount, int) and (coins := self.coins(intent.what)):
            did = "gained" if intent.verb in ("gain", "mark") else "parted with"
            each = " each" if intent.who[1:] else ""
            return sentence(f"{self.names(intent.who)} {did} {intent.amount:,} {coins[intent.amount != 1]}{each}")
        return ""

    def coins(self, field: str) -> tuple[str, str] | None:
        """What one and several are called, if that field is money."""
        return self.book.money.get(field, (field.removesuffix("s"), field) if field == self.game.money else None)

    def growth(self, record: Record, who: str = "") -> Iterator[str]:
        """What an entry did for someone, each as the rest of a sentence."""
        for goal in (goal for goal in record.each(Fulfilled) if who in ("", goal.who)):
            phrase = self.book.goals.get(goal.what)
            yield self._filled(phrase, record) if phrase else f"fulfilled {label_of(self.table, goal.what)}"
        for added in (added for added in record.each(Added) if added.kind in self.book.added):
            if owner_of(added.thing) == who and who not in self._newcomers:
                yield filled(self.book.added[added.kind], {"thing": self.table.name(added.thing)}.__getitem__)
        if who and who not in record.intent.who:
            return
        if (advanced := record.first(Advanced)) and advanced.what.startswith("level "):
            yield f"reached {advanced.what}"
        phrases = {"advance": self.book.advance, "swap": self.book.swap}.get(record.intent.verb, {})
        details = Details(record.intent.details if phrases else {})
        said = {*details, *(f"{key}.{word}" for key in details for word in details.words(key))}
        yield from (self._filled(phrase, record) for key, phrase in phrases.items() if key in said)

    @cached_property
    def _newcomers(self) -> set[str]:
        """What they are given is how they were made, and no growth."""
        return {added.thing for record in self.night.records for added in record.each(Added)}

    def _filled(self, phrase: str, record: Record) -> str:
        return filled(phrase, lambda key: self.detail(record, key))

    def grown(self, who: str, records: Sequence[Record]) -> str:
        """All of that in one sentence: `Pip fulfilled Greed and Thrills, and raised Luck.`"""
        deeds = list(dict.fromkeys(deed for record in records for deed in self.growth(record, who)))
        for phrase in (*self.book.added.values(), "fulfilled {thing}"):
            deeds = _run_together(deeds, phrase)
        if any(" and " in deed for deed in deeds) and deeds[1:]:
            deeds[-2] += ","
        return sentence(f"{self.names([who])} {listed(deeds)}") if deeds else ""

    def settlement(self, settled: Settlement) -> str:
        """Only what became true is quoted."""
        if settled.taken is None or not (words := self.words_of(settled.taken)):
            return ""
        whose = self.names(settled.taken.intent.who)
        if settled.taken is settled.proposal:
            return sentence(f"Everyone took up {whose}'s proposal: “{words}”")
        proposer = self.names(settled.proposal.intent.who)
        return sentence(f"{proposer} made a proposal, and the table took {whose}'s alternative: “{words}”")
