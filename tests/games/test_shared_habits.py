"""What every game has to do in the same way."""

import ast
import re

import pytest

from ledger.games import GAMES
from tests.ledgers import ROOT

# The methods of a table or a play that take a path. A game uses them only for a path that its data gives.
_BY_PATH = "get number flag word words private under has room field locate label mark clear spend cover pay set fill "
_BY_PATH += "drain include exclude put write"


def trees(folder):
    return [(file, ast.parse(file.read_text("utf-8"))) for file in sorted((ROOT / folder).rglob("*.py"))]


def is_raw_path(call):
    if not (isinstance(call, ast.Call) and isinstance(call.func, ast.Attribute) and call.args):
        return False
    is_a_table = re.search(r"\b(play|table)(\.state)?$", ast.unparse(call.func.value))
    return is_a_table and call.func.attr in _BY_PATH.split() and isinstance(call.args[0], ast.JoinedStr | ast.Constant)


@pytest.mark.parametrize("folder", GAMES.values())
def test_a_game_reaches_its_values_through_typed_sheets(folder):
    found = trees(f"ledger/games/{folder}")
    assert [f"{file.name}:{node.lineno}" for file, tree in found for node in ast.walk(tree) if is_raw_path(node)] == []


@pytest.mark.parametrize("folder", [*(f"ledger/games/{folder}" for folder in GAMES.values()), "ledger", "projections"])
def test_a_command_in_a_message_comes_from_a_form(folder):
    texts = (
        (f"{file.name}:{node.lineno}", node.value)
        for file, tree in trees(folder)
        for node in ast.walk(tree)
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and file.name != "forms.py"
    )
    assert [where for where, text in texts if ": tally " in text] == []
