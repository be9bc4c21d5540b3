"""The checks that the source names. A ruling stores its check, so none may ever be renamed."""

import ast
import re

from tests.ledgers import ROOT

# Where the check comes among the arguments.
_PLACES = {"require": 1, "objects": 2, "Overruled": 0}


def named_in(*folders):
    """As patterns, since many hold a name: `cost:{path}`."""
    files = (file for folder in folders for file in (ROOT / folder).rglob("*.py"))
    calls = (node for file in files for node in ast.walk(ast.parse(file.read_text("utf-8"))) if type(node) is ast.Call)
    found = set()
    for call in calls:
        place = _PLACES.get(getattr(call.func, "attr", None) or getattr(call.func, "id", None))
        if place is not None and len(call.args) > place and (pattern := _pattern(call.args[place])):
            found.add(pattern)
    return {pattern for pattern in found if " " not in pattern}  # a cell's `require` has its reason there


def _pattern(node):
    if isinstance(node, ast.Constant):
        return re.escape(node.value)
    if isinstance(node, ast.JoinedStr):
        return "".join(_pattern(part) or ".+" for part in node.values)
    return ""
