"""`tally import FILE.json`."""

import json

import pytest
from msgspec import json as encoder

from cli.script import run_script
from ledger import NotUnderstood, UnusableFile, exchange
from projections.creation import next_choice
from tests.games.daggerheart.samples import ADVERSARIES, FILES, WEAPONS, saved
from tests.games.daggerheart.table import evening
from tests.ledgers import output, played, tally


@pytest.fixture
def loaded(tmp_path):
    campaign = evening()
    for entries in FILES:
        exchange.import_data(campaign, saved(tmp_path, entries))
    return campaign


def pack_of(path):
    campaign = evening()
    exchange.import_data(campaign, path)
    return next(campaign.now().standing()).intent.pack


def test_adversaries(loaded):
    script = """
        add monster mire-king-awake name=King major=10
        expect king.thresholds 10/20
        expect king.hp.max 9
        expect king.stress.max 4
        expect king.attack 2d4
        expect king.type magic,physical
        expect king.resist magic
        expect king.direct yes
        expect king.range very-close
        expect king.night-eyes.bonus 3
        add monster midge-cloud
        expect midge-cloud.role horde
        expect midge-cloud.horde 1d4+1
        expect midge-cloud.severe 0
        expect midge-cloud.stress.max 0
        expect midge-cloud.attack -4
        add monster leech copies=2
        expect leech-2.minion 3
        expect leech-2.damage 3
        expect leech-2.major 0
    """
    run_script(script, loaded)
    assert "Peat Hide, Sinking, Harden (X)" in output(loaded, "sheet king")


def test_gear(loaded):
    script = """
        add item ash.witchs-rod-old equipped=yes
        expect ash.witchs-rod-old.type either
        expect ash.witchs-rod-old.powerful yes
        expect ash.witchs-rod-old.hands 2
        expect ash.witchs-rod-old.attack 1
        expect ash.evasion 9
        add item bryn.shield gear=pot-lid damage=d6 equipped=yes
        expect bryn.shield.slot secondary
        expect bryn.shield.damage d6
        expect bryn.armor.max 2
        expect bryn.finesse -1
        expect bryn.evasion 10
        gain cyra.handfuls 2
        buy cyra bell-plate price=2 equipped=yes
        expect cyra.severe 21
        expect cyra.knowledge -1
        expect cyra.bell-plate.spellcast 1
        add item cyra.pot
        expect cyra.pot.damage none
    """
    run_script(script, loaded)
    assert "Witch’s Rod: Old" in output(loaded, "sheet ash")


def test_classes_and_cards(loaded):
    script = """
        add pc Dov class=bog-warden evasion=13
        expect dov.evasion 13
        expect dov.hp.max 7
        expect dov.domains reed,rust
        add card dov.herons-eye hope=1
        expect dov.herons-eye.recall 2
        refused add card dov.cinder
        set ash.class bog-warden
        expect ash.hp.max 6
    """
    run_script(script, loaded)
    assert "Stand Fast, Wade" in output(loaded, "sheet dov")


def test_the_walk_takes_what_the_class_says(loaded):
    asked = []
    while choice := next_choice(loaded.now(), {"class": "bog-warden"}, asked):
        asked.append(choice.key)
    assert asked[0] == "class" and not {"evasion", "hp.max"} & {*asked}


def test_no_text_reaches_the_ledger(loaded):
    assert b"prose" not in encoder.encode([record.intent for record in loaded.now().records()]).lower()


def test_loading_again_replaces_by_id_and_can_be_undone(loaded, tmp_path):
    loaded.run("add monster leech")
    exchange.import_data(loaded, saved(tmp_path, [{**ADVERSARIES[2], "hp": "2", "unknown": []}]))
    run_script("expect leech.hp.max 1\nadd monster leech name=New\nexpect new.hp.max 2\nundo 2", loaded)
    run_script("add monster leech name=Old\nexpect old.hp.max 1", loaded)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_any_usual_encoding_gives_the_same(tmp_path, encoding):
    assert pack_of(saved(tmp_path, WEAPONS, encoding=encoding)) == pack_of(saved(tmp_path, WEAPONS))


def test_real_numbers_and_other_capitals_give_the_same(tmp_path):
    retyped = {key.upper(): int(text) if str(text).isdigit() else text for key, text in ADVERSARIES[0].items()}
    assert pack_of(saved(tmp_path, [retyped])) == pack_of(saved(tmp_path, ADVERSARIES[:1]))


def test_unreadable_values_are_listed_together_and_nothing_is_loaded(tmp_path):
    campaign = evening()
    faulty = [{**ADVERSARIES[0], "hp": "lots", "damage": "2d8 fire"}, {**ADVERSARIES[1], "thresholds": "9/4"}, 7]
    with pytest.raises(NotUnderstood) as problem:
        exchange.import_data(campaign, saved(tmp_path, faulty))
    for part in ("4 problems", "'Mire King: Awake': hp", "damage: '2d8 fire'", "'Midge Cloud': thresholds", "entry 3"):
        assert part in problem.value.message
    assert campaign.now().number == evening().now().number


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "empty"), ("<html>", "web page"), ('[{"a": 1},]', "comma"), ("[{", "too soon"), ("```json\n[]", "```")],
)
def test_a_file_that_is_not_json_says_why(tmp_path, text, cause):
    (path := tmp_path / "list.json").write_text(text)
    with pytest.raises(NotUnderstood, match=cause):
        exchange.import_data(evening(), path)


def test_a_game_with_no_data_files_says_so(tmp_path):
    with pytest.raises(UnusableFile, match="no data files"):
        exchange.import_data(played("root"), saved(tmp_path, WEAPONS))


def test_the_command(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("TALLY_CAMPAIGN", raising=False)
    tally("new cove --game daggerheart")
    saved(tmp_path, [{**WEAPONS[0], "name": f"Rod {number}"} for number in range(20)], "classes.JSON")
    reply = tally("import classes.JSON").out
    assert "Imported rules: gear (20)" in reply
    assert "To use one: tally add item " in reply
    assert "To list them: tally moves gear" in reply
    for other in ({"atk": 1}, [], [{"name": "Elf"}]):
        (tmp_path / "other.json").write_text(json.dumps(other))
        status, _, err = tally("import other.json")
        assert status == 3 and all(kind in err for kind in ("adversaries", "weapons", "armor", "classes", "abilities"))


def test_a_folder_is_loaded_whole_or_not_at_all(tmp_path):
    (folder := tmp_path / "lists").mkdir()
    saved(folder, ADVERSARIES, "a.json"), saved(folder, WEAPONS, "b.json"), saved(folder, {"not": "a list"}, "c.json")
    tally("new w --game daggerheart")
    assert (tally("import lists").status, tally("verify").out[:2]) == (3, "1 ")
    (folder / "c.json").unlink()
    assert (tally("import lists").status, tally("add monster leech").status, tally("get leech.minion").out) == (
        0,
        0,
        "3\n",
    )
