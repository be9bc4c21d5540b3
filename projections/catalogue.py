"""The game's catalogue: every move, nature, drive and hazard, in a few words and with a line to paste."""

from msgspec import Struct

from ledger import Moment
from ledger.forms import WHO, Hint, form
from ledger.games import GAMES, load_game
from ledger.kit.game import Game
from ledger.model.schema import Band, Move, Rule
from ledger.names import Spellings, choose, matches, nearest, slug, unknown
from ledger.values import listed
from projections.possibilities import own_moves


class Item(Struct, frozen=True):
    """`group` is its kind, or for a move a narrower heading such as its class."""

    id: str
    kind: str
    name: str
    text: str
    example: str
    stat: str = ""
    details: list[str] = []
    bands: dict[str, str] = {}
    options: dict[str, str] = {}
    group: str = ""


class Catalogue(Struct, frozen=True):
    game: str
    items: list[Item]


def moves(source: Moment | str, name: str = "") -> Catalogue:
    """A campaign's or a named game's. All of it, or what `name` could mean: an id, or a kind such as `drive`.

    Failing those it may name someone in play, and then it is the moves that they have.
    """
    game = Game.of(source.table) if isinstance(source, Moment) else load_game(choose(source, GAMES, "game"))
    rules = [(kind, rule) for kind, section in game.catalogue.items() for rule in section.values()]
    if name:
        ids = {rule.id: rule.id for _, rule in rules}
        spellings = Spellings({word: short.move for word, short in game.shorthands.items()} | ids)
        kinds = [kind for kind in game.catalogue if slug(name) in (kind, kind + "s") and slug(name) not in spellings]
        newer = game.newer("rule")
        found = [spellings[slug(name)]] if slug(name) in spellings else matches(name, spellings, newer)
        found = found or [word for word in ids if slug(name) in word.split("-")]
        if isinstance(source, Moment) and slug(name) in source.table.spellings() and newer.keys() >= {*found}:
            found = []  # a name in play is older than any of those
        if isinstance(source, Moment) and not (kinds or found) and (who := matches(name, source.table.spellings())):
            theirs = own_moves(source.table, who[0]) if len(who) == 1 else []
            rules = [(kind, rule) for kind, rule in rules if any(rule is move for move in theirs)]
        else:
            rules = [(kind, rule) for kind, rule in rules if (kind in kinds if kinds else rule.id in found)]
        if not rules:
            raise unknown(name, nearest(name, spellings), "rule", Hint("For them all", "moves"))
    return Catalogue(game.id, [_item(game, kind, rule) for kind, rule in rules])


def _item(game: Game, kind: str, rule: Rule) -> Item:
    if not isinstance(rule, Move):
        return Item(rule.id, kind, rule.title, rule.text, rule.sample, group=kind)
    example = rule.sample or (str(form(rule.verbs[0], WHO, rule.id)) if rule.verbs else "")
    details = list(game.takes(rule.verbs[0], rule)) if rule.verbs else []
    bands = {name: text for name, band in rule.bands.items() if (text := _band(band))}
    options = {name: option.text for name, option in rule.options.items()}
    return Item(rule.id, kind, rule.title, rule.text, example, rule.stat, details, bands, options, game.group_of(rule))


def _band(band: Band) -> str:
    among = f" of {listed(band.options)}" if band.options else ""
    picks = f"{f'{band.chooser} picks' if band.chooser else 'Pick'} {band.picks}{among}." if band.picks else ""
    return " ".join(filter(None, (band.text, "Every option." if band.every else picks[:1].upper() + picks[1:])))
