"""What `use` takes beside the game's moves: an item that is used up, and time passing."""

from msgspec import structs

from ledger.engine.play import Play
from ledger.entries import Intent
from ledger.errors import Refused
from ledger.events import Used
from ledger.forms import Hint
from ledger.kit import trade
from ledger.kit.fixtures import TIME_PASSES
from ledger.kit.game import Game
from ledger.language.phrase import Phrase
from ledger.model.shapes import Owned, Scope
from ledger.names import matches, slug


def named(phrase: Phrase, who: tuple[str, ...], word: str) -> str:
    """An item's whole path, or `time-passes`. A word that means one of the game's moves is left to that."""
    table, game = phrase.table, phrase.game
    if "." in word and not matches(word, game.words_for["use"]):
        return str(Owned("item").parse(word, Scope(table, who[0]), "use"))
    items, moves = table.spellings(("item",), who[0]), matches(word, game.words_for["use"], game.newer("rule"))
    # The start of a newer move's name doesn't outrank the whole name of an item.
    if len(moves) == 1 and not (slug(word) in items and moves[0] != slug(word) and moves[0] in game.newer("rule")):
        return ""
    found = matches(word, items) or matches(word, [TIME_PASSES] if not moves and len(word) > 3 else [])
    return found[0] if len(found) == 1 else ""


def is_ours(game: Game, what: str) -> bool:
    return "." in what or (what == TIME_PASSES and what not in game.moves)


def finish(phrase: Phrase, intent: Intent) -> Intent:
    table = phrase.table
    if intent.what == TIME_PASSES:
        return Intent("use", ("gm",), TIME_PASSES, details=phrase.details(intent.details, Scope(table), {}))
    if len(intent.who) > 1 or table.kind(intent.what) != "item":
        raise Refused("use takes one character, and an item that is in play.", Hint("See", "sheet", intent.who[0]))
    for word in list(phrase.words):
        key = "heal" if word[:1].isdigit() else "on"
        phrase.typed[key] = ",".join(filter(None, (phrase.typed.get(key), phrase.words.pop(0))))
    details = phrase.details(intent.details, Scope(table, intent.who[0]), phrase.game.item_details)
    return structs.replace(intent, details=details)


def act(play: Play) -> None:
    who, what = play.intent.who[0], play.intent.what
    play.emit(Used(who, what))
    if what == TIME_PASSES:
        _list_the_clocks(play)
        return
    play.expect(what)
    play.cause = "use"
    trade.use_up(play, what)
    Game.of(play).apply_item(play, who, what)


def _list_the_clocks(play: Play) -> None:
    """As hints, which aren't stored, since a clock may be secret."""
    for kind in (play.game.kinds[name] for name in Game.of(play).clocks):
        field = kind.fields[kind.main]
        for clock in play.things(kind.name):
            path, counts_down = f"{clock}.{field.name}", field.counts == "left"
            held, most = play.number(path), play.bounds(clock, field)[1]
            if held if counts_down else held < most:
                text = f"{play.name(clock)} {held}/{most}{' (secret)' if play.is_secret(clock) else ''}"
                play.hint(Hint(f"{text}. If it moves", "clear" if counts_down else "mark", clock))
