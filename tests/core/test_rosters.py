"""A roster's layout: no row vanishes or is invented without a word."""

from pathlib import Path

import openpyxl
import pytest
from odf import opendocument, table, text

from ledger import NotUnderstood, exchange
from projections import get
from tests.ledgers import played, tally

BOTH = {"ash": 1, "bo": 2}


def imported(content, name="p.csv", game="root"):
    """Each character's charm, and all that the reply says about the file."""
    if content:
        Path(name).write_text(content, "utf-8")
    campaign = played(game)
    notices = exchange.import_party(campaign, name).receipt.notices
    party = campaign.now().table.things("pc")
    return {who: get(campaign.now(), f"{who}.charm") for who in party}, " ".join(notices)


@pytest.mark.parametrize(
    ("content", "told"),
    [
        ("name,charm\nAsh,1\nBo,2", ""),
        ("name,charm\nAsh,1\nname,charm\nBo,2", ""),
        ("name,charm\nAsh,1\n\nluck,charm,name\n1,2,Bo", ""),
        ("#,Name,Charm\n1,Ash,1\n#2,Bo,2", "Skipped, as not part of this game's sheet: '#'."),
        ("name,charm\nAsh,1\n#Cy,3\nBo,2", "Left out, as no character: line 3 ('#Cy, 3')."),
        ("# from the wiki\nname,charm\nAsh,1\nBo,2", "line 1 ('# from the wiki')"),
        ("name,charm\nAsh,1\nBo,2\nExported from Sheets", "line 4 ('Exported from Sheets')"),
        ("name,charm\nAsh,1\nBo,2\n,\nPage 1 of 1,", "line 5 ('Page 1 of 1')"),
        ("name,charm\nAsh,1\nBo,2\n2 characters,", "line 4 ('2 characters')"),
        ("name,charm\nAsh,1\nBo,2\nTotal,3", "line 4 ('Total, 3')"),
        ("#,name,charm\n1,Ash,1\n2,Bo,2\nOur band", "line 4 ('Our band')"),
        ("Character\nname,charm\nAsh,1\nBo,2", "line 1 ('Character')"),
        ("Name,Our Band\nGM,Sam\nname,charm\nAsh,1\nBo,2", "line 2 ('GM, Sam')"),
        ("name,charm\nAsh,1\nBo,2\nAsh,1", "'Ash' on line 4 repeats line 2"),
        ("name,type,charm,Notes,Player Name\nAsh,PC,1,shy,Sam\nBo,PC,2", "'type' and 'Notes'"),
        ("name,Ash,Bo\ncharm,1,2", ""),
        (",Ash,Bo\nCharm,1,2\nLuck,0,1", ""),
        ("Our band\n,Phone,Sam,Jo\n,Name,Ash,Bo\n,Stats\n,Charm,1,2", "'Phone'"),
        ("Name;Ash;Bo;Total\nCharm;1;2;3", "column D ('Total, 3')"),
    ],
)
def test_the_same_party_in_any_layout_with_a_word_for_whatever_else_was_there(content, told):
    party, notices = imported(content)
    assert (party, told in notices, bool(notices)) == (BOTH, True, bool(told))


def test_a_bare_name_among_full_rows_is_a_character_and_is_pointed_out():
    party, notices = imported("name,charm\nAsh,1\nOld Tam\n#1 Fan,2")
    assert (party, "every value is the default: line 3 ('Old Tam')" in notices) == (
        {"ash": 1, "old-tam": 0, "1-fan": 2},
        True,
    )


@pytest.mark.parametrize(
    ("game", "heading", "meant"),
    [
        ("root", "Chram", "charm"),
        ("root", "Injuries", "injury"),
        ("root", "Charm bonus", "charm"),
        ("root", "Eyrie Prestige", "NAME.prestige"),
        ("dungeon-world", "Hit Points", "hp"),
        ("ryuutama", "Strength", "str"),
        ("daggerheart", "Agilty", "agility"),
        ("fantasypunk", "Backgrond", "background"),
    ],
)
def test_a_near_miss_for_a_detail_is_refused(game, heading, meant):
    with pytest.raises(NotUnderstood, match=f"line 1: the column '{heading}' .* Did you mean {meant}"):
        imported(f"name,{heading}\nAsh,1", game=game)


@pytest.mark.parametrize("game", ["root", "dungeon-world", "ryuutama", "daggerheart", "fantasypunk"])
def test_columns_that_no_game_has_are_skipped_in_every_game(game):
    Path("p.csv").write_text("name,Notes,Playe,Phone,Email,Concept,Description,Comments\nAsh,a,b,c,d,e,f,g", "utf-8")
    enrolled = exchange.import_party(played(game), "p.csv")
    assert enrolled.notices[0].count("'") == 1 + 2 * 7


def test_a_fault_in_a_column_of_characters_names_the_column():
    with pytest.raises(NotUnderstood, match="column C: charm needs a whole number"):
        imported("name,Ash,Bo\ncharm,1,two")


@pytest.mark.parametrize(
    "content",
    [
        "name," + ",".join(["x"] * 200_000),
        "name\n" + "a\n" * 200_000,
        "name,Ash\ncharm,1\n" + "".join(f"x{n},1\n" for n in range(90_000)),
    ],
    ids=["wide", "long", "long in columns"],
)
def test_a_roster_past_a_limit_is_a_clear_error(content):
    with pytest.raises(NotUnderstood, match=r"the limit is 1,000|200,000 characters"):
        imported(content)


@pytest.fixture
def _workbooks():
    pytest.importorskip("python_calamine", reason="it needs a system library that Wine 8 lacks", exc_type=ImportError)


def save_xlsx(sheets):
    workbook = openpyxl.Workbook()
    workbook.remove(workbook.active)
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        for row in rows:
            sheet.append(row)
    workbook.save("p.xlsx")
    return "p.xlsx"


def save_ods(sheets):
    workbook = opendocument.OpenDocumentSpreadsheet()
    for name, rows in sheets.items():
        workbook.spreadsheet.addElement(sheet := table.Table(name=name))
        for row in rows:
            sheet.addElement(line := table.TableRow())
            for value in row:
                is_word = isinstance(value, str)
                cell = (
                    table.TableCell(valuetype="string") if is_word else table.TableCell(valuetype="float", value=value)
                )
                cell.addElement(text.P(text=str(value)))
                line.addElement(cell)
    workbook.save("p.ods")
    return "p.ods"


@pytest.mark.usefixtures("_workbooks")
@pytest.mark.parametrize("save", [save_xlsx, save_ods])
@pytest.mark.parametrize(
    "rows", [[["Name", "Charm"], ["Ash", 1], ["Bo", 2.0]], [["Name", "Ash", "Bo"], ["Charm", 1, 2]]]
)
def test_a_workbook_gives_its_first_sheet_with_a_party_and_names_the_others(save, rows):
    name = save({"About": [["Our band"]], "Party": rows, "Foes": [["Name"], ["Ogre"]]})
    assert imported("", name) == (BOTH, "Read the sheet 'Party', and not 'About' or 'Foes'.")


@pytest.mark.usefixtures("_workbooks")
def test_the_command_takes_a_workbook_and_names_a_file_that_is_none():
    tally("new w --game root")
    rows = [["Name", "Notes"], ["Zoë", "shy"]]
    assert "Zoë\n    Skipped, as not part" in tally(f"import {save_xlsx({'Party': rows})}").out
    assert "Skipped, as not part" in tally("import p.xlsx").out
    Path("q.ods").write_text("name\nAsh", "utf-8")
    assert "can't be read as a workbook" in tally("import q.ods").err


@pytest.mark.usefixtures("_workbooks")
def test_an_error_in_a_workbooks_cell_is_not_passed_over_in_silence():
    assert "a cell with an error" in imported("", save_xlsx({"Party": [["Name", "Charm"], ["Ash", "#REF!"]]}))[1]
