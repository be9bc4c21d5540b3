"""The parsed copy of a game's rules, and reading a section late, are only ever short cuts."""

import json
import tomllib
from pathlib import Path

import pytest
from msgspec import ValidationError

from ledger.games import GAMES, load_game
from ledger.model.catalogue import Catalogue
from ledger.model.parsed import COPY, LAYOUT, SPEECH, STORY, as_json
from ledger.model.schema import Gear, Move

DARE = {"move": {"dare": {"stat": "nerve"}}}


def documents(folder):
    return json.loads(as_json(folder))


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "moves.toml").write_text('[move.dare]\nstat = "nerve"\n')
    assert documents(tmp_path) == [DARE]
    return tmp_path


def test_the_second_reading_parses_nothing(folder, monkeypatch):
    monkeypatch.delattr(tomllib, "loads")
    assert documents(folder) == [DARE]


def test_an_edit_of_the_same_size_is_seen(folder):
    (folder / "moves.toml").write_text('[move.dare]\nstat = "verve"\n')
    assert documents(folder) == [{"move": {"dare": {"stat": "verve"}}}]


def test_files_that_come_go_or_change_places_are_seen(folder):
    (folder / "gear.toml").write_text("[gear.rope]\n")
    assert documents(folder) == [{"gear": {"rope": {}}}, DARE]
    (folder / "gear.toml").rename(folder / "wares.toml")
    assert documents(folder) == [DARE, {"gear": {"rope": {}}}]
    (folder / "wares.toml").unlink()
    assert documents(folder) == [DARE]


@pytest.mark.parametrize(
    "damage", [lambda copy: b"", lambda copy: copy[:-3], lambda copy: copy.replace(b':"nerve', b':"verve')]
)
def test_a_damaged_copy_is_replaced(folder, damage):
    whole = (folder / COPY).read_bytes()
    (folder / COPY).write_bytes(damage(whole))
    assert documents(folder) == [DARE]
    assert (folder / COPY).read_bytes() == whole


@pytest.mark.parametrize("refused", ["write_bytes", "replace"])
def test_rules_load_where_nothing_can_be_written(folder, monkeypatch, refused):
    def refuse(*arguments):
        raise PermissionError

    (folder / COPY).unlink()
    monkeypatch.setattr(Path, refused, refuse)
    assert documents(folder) == [DARE]
    assert [file.name for file in folder.iterdir()] == ["moves.toml"]


@pytest.mark.parametrize("game", GAMES)
def test_a_copy_holds_what_the_files_do_in_their_order(game):
    folder = load_game(game).folder
    files = sorted(file for file in folder.glob("*.toml") if file.name not in (SPEECH, LAYOUT, STORY))
    assert repr(documents(folder)) == repr([tomllib.loads(file.read_text("utf-8")) for file in files])


def test_a_section_is_not_read_until_it_is_asked_for():
    catalogue = Catalogue({"move": Move, "gear": Gear}).with_pack(
        {"move": {"dare": {}}, "gear": {"rope": {"uses": -1}}}
    )
    assert list(catalogue.every(Move)) == [Move(id="dare")]
    with pytest.raises(ValidationError):
        catalogue["gear"]


@pytest.mark.parametrize("was_read", [False, True])
def test_a_pack_replaces_a_rule_in_its_place_and_leaves_the_old_catalogue_alone(was_read):
    old = Catalogue({"gear": Gear}).with_pack({"gear": {"rope": {"uses": 1}, "oil": {}}})
    if was_read:
        assert old["gear"]
    new = old.with_pack({"gear": {"map": {}, "rope": {"uses": 2}}})
    assert list(new["gear"].values()) == [Gear(id="rope", uses=2), Gear(id="oil"), Gear(id="map")]
    assert list(old["gear"].values()) == [Gear(id="rope", uses=1), Gear(id="oil")]
