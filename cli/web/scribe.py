"""Entering a posted line, once, however often it is sent."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec import Struct, json, structs

from cli.verbs import SPELLINGS, VALUED, WRITES, check_flags, verb_named, write_flags
from cli.web.links import GM, Answer, Audience
from cli.web.room import Ask, Room
from cli.web.screens import moment_for
from ledger import Campaign, Conflict, NotUnderstood, Receipt
from ledger.command import Command, parse
from ledger.forms import Form, Hint
from ledger.seats import NotYours, Seat, Unsure
from ledger.speech import Heard, Listener
from projections import reply
from projections.news import LatestRoll, roll_of
from projections.previews import told as in_words
from projections.replies import Reply

_MARK = "\0"  # which no one's words can hold
_READS = ("status", "sheet", "list", "get", "why", "log", "show", "review", "moves", "odds", "pools", "reputation")


class Post(Struct, forbid_unknown_fields=True):
    """`text` is the words of a note or a proposal, which then need no quoting."""

    line: str
    key: str = ""
    text: str = ""


class Entered(NamedTuple):
    """`offered` has each offer's command, by its line. `asking` is the entry left with something to answer, or 0."""

    reply: Reply
    offered: Mapping[str, Command]
    roll: LatestRoll | None = None
    asking: int = 0


def enter(campaign: Campaign, room: Room, audience: Audience, post: Post) -> Entered:
    """The answer is saved before the entry is committed, and counts only if the ledger then has that very entry.

    So a crash between the two loses neither, and repeats neither.
    """
    with campaign.batch():
        if post.key and (known := room.links.answer(audience, post.key)) and _stands(campaign, known):
            told = _recalled(campaign, audience, known)
            return Entered(told, _offered(told))
        receipt = _by_the_gm(campaign, post) if audience == GM else _by_a_player(campaign, room, audience.who, post)
        told = reply(receipt)
        if post.key and not receipt.dry_run:
            room.links.remember(audience, post.key, Answer(receipt.entry, campaign.now().head.hash, _wordless(receipt)))
    campaign.notices.clear()  # the feed tells the GM of these
    return Entered(told, _offered(told), roll_of(receipt.written[-1]), _asking(receipt, told))


def _offered(told: Reply) -> dict[str, Command]:
    """From the reply alone, since one that is recalled has no receipt."""
    lines = (offer.line for each in (*told.earlier, told) for offer in each.offers)
    return {line: parse(line, VALUED) for line in lines}


def _asking(receipt: Receipt, told: Reply) -> int:
    if told.owed:
        return told.owed[0].entry
    written = receipt.written[-1]
    intent, offers = written.entry.intent, (hint.form for hint in written.hints if isinstance(hint, Hint))
    # One answer may leave another of the same roll's still to give.
    is_offered = intent.verb == "pick" or any(offer.intent.verb == "pick" for offer in offers)
    return (intent.follows or intent.target or receipt.entry) if is_offered else 0


def _by_a_player(campaign: Campaign, room: Room, who: str, post: Post) -> Receipt:
    seat = Seat(campaign, who, SPELLINGS)
    try:
        return seat.enter(_checked(post.line), post.text)
    except Conflict:
        if latest := seat.latest():
            room.asks[Ask(who, latest.number)] = None
        raise


def _by_the_gm(campaign: Campaign, post: Post) -> Receipt:
    commands = _commands(campaign, post)
    for command in commands:
        if (verb := verb_named(command.verb)) in _READS:
            raise NotUnderstood("That only reads.", "Tap a name or a number to see it.")
        if verb not in WRITES or "campaign" in command.flags:
            raise NotYours("That command", "at their terminal")
        check_flags(command, write_flags(verb))
        command.flags.pop("json", None)
    is_dry = len(commands) > 1 and "dry-run" in commands[0].flags
    with campaign.batch(dry_run=is_dry):
        for command in commands if is_dry else ():
            command.flags.pop("dry-run", None)
        receipts = [campaign.run(command, by=command.flags.get("as", "gm")) for command in commands]
    return Receipt([each for receipt in receipts for each in receipt.written], is_dry or receipts[0].dry_run)


def _commands(campaign: Campaign, post: Post) -> list[Command]:
    if post.text:
        command = parse(post.line, VALUED)
        command.words.append(post.text)
        return [command]
    heard = Listener(campaign.now(), SPELLINGS, VALUED).hear(_checked(post.line))
    if heard.problem:
        raise heard.problem
    if len(heard.readings) > 1:
        raise Unsure(post.line, heard.readings)
    for command in heard.readings[0].commands:
        _ask_if_it_is_meant_to_be_secret(command)
    _ask_if_it_is_one_entry(heard)
    return list(heard.readings[0].commands)


def _ask_if_it_is_meant_to_be_secret(command: Command) -> None:
    """A note is on every phone at once, so a warning afterwards would come too late."""
    text = " ".join(command.words)
    if command.verb == "note" and "secret" not in command.details and text.lower().startswith("secret"):
        ways = (("Keep it from the players", "yes"), ("Let them read it", "no"))
        notes = ((words, Command("note", [text], {**command.details, "secret": answer})) for words, answer in ways)
        raise NotUnderstood("Is that note a secret?", *(Hint(words, Form.of(note)) for words, note in notes))


def _ask_if_it_is_one_entry(heard: Heard) -> None:
    """`undo 36` may mean #36. The other button's `--force` is what keeps it from being asked again."""
    undo = heard.readings[0].commands[0]
    if undo.verb == "undo" and heard.otherwise and "force" not in undo.flags:
        ways = (heard.otherwise[0], heard.readings[0].with_flags({"force": ""}))
        raise NotUnderstood("Which do you mean?", *(Hint(in_words(each), Form.of(each.commands[0])) for each in ways))


def _checked(line: str) -> str:
    if not (line := line.strip().removeprefix("tally ").strip()):
        raise NotUnderstood("The line is empty.", "Say who, and what happens.")
    return line


def _stands(campaign: Campaign, known: Answer) -> bool:
    moment = campaign.now()
    return known.entry <= moment.number and moment.log.hash_at(known.entry) == known.hash


def _wordless(receipt: Receipt) -> bytes:
    """Anyone's words stay in the campaign alone, where they can be struck. The entry's number keeps their place."""
    marked = [
        structs.replace(each, prose=f"{_MARK}{each.subject.number}{_MARK}") if each.prose else each
        for each in receipt.written
    ]
    return json.encode(reply(structs.replace(receipt, written=marked)))


def _recalled(campaign: Campaign, audience: Audience, known: Answer) -> Reply:
    moment = moment_for(audience, campaign.now())

    def with_its_words(told: Reply) -> Reply:
        start, *marked = told.headline.split(_MARK)
        if marked:
            record = campaign.now(secrets=True).record(int(marked[0]))
            start += moment.prose(record) + marked[1]
        return structs.replace(told, headline=start, earlier=[with_its_words(each) for each in told.earlier])

    return with_its_words(json.decode(known.reply, type=Reply))
