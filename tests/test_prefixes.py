"""A prefix that works in one release means the same in every later one."""

import pytest

from ledger import NotUnderstood
from ledger.actions.moves import move_named
from ledger.actions.things import kind_named
from ledger.engine import Sheet
from ledger.engine.declaring import number
from ledger.games import GAMES
from ledger.kit.game import Game
from ledger.language import details
from ledger.language.paths import detail_named
from ledger.model.shapes import Number, Scope
from ledger.model.table import Table
from ledger.names import matches
from tests import prefixes
from tests.ledgers import ROOT


@pytest.mark.parametrize("game", ["", *GAMES])
def test_every_pinned_prefix_keeps_its_meaning_and_every_word_is_pinned(game):
    pinned = prefixes.pinned(game)
    for place, vocabulary, words, read in prefixes.places(game):
        pins = {pin.replace("|", ""): pin for pin in pinned.pop(place, ())}
        advice = f"a new word belongs under {vocabulary!r} in `newer_words`"
        advice = advice if vocabulary else "a new field needs its `since`"
        for word, pin in pins.items():
            assert {prefixes.meaning(read, typed) for typed in prefixes.forms(pin)} == {word}, f"{place}: {advice}"
        assert set(words) == pins.keys(), f"{place}: {advice}; then run: python -m tests.prefixes"
    assert pinned == {}


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("reco", ["reconcile"]),
        ("recov", ["recover"]),
        ("recove", ["recover"]),
        ("recovery", ["recovery"]),
        ("rec", ["recap", "reconcile", "recover", "recovery"]),
    ],
)
def test_the_oldest_release_in_which_a_prefix_was_unique_decides(typed, meant):
    assert matches(typed, ["recap", "reconcile", "recover", "recovery"], {"recover": 2, "recovery": 3}) == meant


class Character(Sheet, kind="pc"):
    grit = number()
    grief = number(since=99)


class Place(Sheet, kind="place"):
    pass


class Grown(Game):
    """A game whose second release added a word of each kind, each starting like an older one."""

    id, name, folder = "grown", "Grown", ROOT / "docs"
    sheets = (Character, Place)
    newer_words = {99: {"roll key": "morale", "rule": "dash"}}


@pytest.fixture
def table():
    game = Grown()
    game._load({"move": {"dare": {}, "dash": {}}})
    return Table(game, {})


def test_a_newer_kind_key_path_or_move_leaves_an_older_one_its_prefixes(table):
    game, shapes = table.game, {"mod": Number(), "morale": Number()}
    assert [kind_named(game, word) for word in ("p", "pl")] == ["pc", "place"]
    assert [details.key_named(word, shapes, Scope(table), "roll") for word in ("mo", "mor")] == ["mod", "morale"]
    paths = [detail_named(table, "pc", game.kinds["pc"], {}, word)[0] for word in ("gri", "grie")]
    assert paths == ["grit", "grief"]
    assert [move_named(game, "roll", word) for word in ("da", "das")] == ["dare", "dash"]


def test_homebrew_is_as_old_as_any_word(table):
    assert move_named(table.game.with_pack({"move": {"dastardly": {}}}), "roll", "das") == "dastardly"
    with pytest.raises(NotUnderstood, match="dare or dash"):
        move_named(table.game.with_pack({"move": {"dash": {}}}), "roll", "da")
