"""`add monster`, and `copies=`. Both are settled as the line is read, so what is stored is a plain `add npc`."""

import re
from collections.abc import Mapping

from msgspec import structs

from ledger.actions.verb import handle_and_name, without
from ledger.engine import things
from ledger.entries import Intent
from ledger.forms import Hint
from ledger.language.phrase import Phrase
from ledger.model.details import Details
from ledger.model.table import Table
from ledger.names import choose, titled
from ledger.values import Value

MONSTER = "monster"


def as_npc(phrase: Phrase, intent: Intent) -> tuple[Intent, bool]:
    """With a block's numbers under those that were given. Also says whether it goes by the block's own name."""
    game, word = phrase.game, intent.who[0]
    blocks = game.catalogue[game.stat_blocks]
    has_numbers = {*phrase.typed, *without(intent.details, "name")} - {"name", "copies", "secret", "shown"}
    if word not in blocks and has_numbers:
        return structs.replace(intent, what="npc"), False
    plain = Hint("For one of your own, give its numbers or use", "add", "npc", word)
    block = choose(word, blocks, "stat block", plain, Hint("For a list", "moves", game.stat_blocks))
    name = phrase.typed.pop("name", "")
    handle, named = handle_and_name(name or blocks[block].title)
    if not name:
        handle, named = block, {} if blocks[block].title == titled(block) else {"name": blocks[block].title}
    details = {**game.stat_block(block), **named, **without(intent.details, "name")}
    return Intent("add", (handle,), "npc", details=details), not name


def numbered_on(table: Table, intent: Intent, is_a_block: bool, was_copied: bool) -> Intent:
    """Copies get their numbers, and so does a second monster of one name. An amendment keeps those that it had."""
    copies, handle = Details(intent.details).number("copies"), intent.who[0]
    if was_copied and copies == len(intent.who) and re.search("-[0-9]+$", handle):
        return intent
    if was_copied:
        handle = re.sub("-[0-9]+$", "", handle)
    if copies:
        return structs.replace(intent, who=tuple(things.free_paths(table, handle, copies, always_numbered=True)))
    if is_a_block and (free := things.free_paths(table, handle)) != [handle]:
        return structs.replace(intent, who=tuple(free), details={**intent.details, "copies": 1})
    return structs.replace(intent, who=(handle,)) if was_copied else intent


def details_of_copy(details: Details, thing: str) -> Mapping[str, Value]:
    if "copies" in details and "name" in details:
        return {**details, "name": things.numbered(details.word("name"), thing)}
    return details
