"""Every playbook move, tag and flaw, each by a short script of its own in `traits/`."""

import json
from contextlib import suppress
from pathlib import Path

import pytest

from ledger import Refused
from tests.games.root.tables import GAME, TRAITS, equipped, root
from tests.ledgers import ROOT, output, tally

SCRIPTS = {
    name: script
    for file in sorted((Path(__file__).parent / "traits").glob("*.txt"))
    for name, _, script in (text.partition("\n") for text in file.read_text("utf-8").split("== ")[1:])
}
BY_HAND = {"dirty-fighter", "small-ship", "heirloom-weapon", "reliable", "sturdy", "rickety"}


def test_all_are_listed_and_each_has_a_script():
    items = {(item["kind"], item["id"]) for item in json.loads(tally("moves --game root --json").out)["items"]}
    listed = (ROOT / "tests" / "cases" / "parties" / "root-playbooks-ids.txt").read_text("utf-8")
    assert {tuple(line.split()) for line in listed.splitlines()} <= items
    assert len(GAME.catalogue["playbook-move"]) == 113
    assert SCRIPTS.keys() == TRAITS.keys() - BY_HAND


@pytest.mark.parametrize("name", SCRIPTS)
def test_it_changes_its_numbers(name):
    root(equipped(name), SCRIPTS[name])


@pytest.mark.parametrize("name", [name for name in SCRIPTS if TRAITS[name].passive and name != "stocked"])
def test_a_reply_names_it(name):
    """Not counting the command, which a reply may repeat."""
    campaign = root(equipped(name).replace(f" moves={name}", ""))
    told = output(campaign, f"gain ash moves {name}") if name in GAME.catalogue["playbook-move"] else ""
    told = told.partition("\n")[2]
    for line in (line for line in SCRIPTS[name].splitlines() if not line.startswith(("expect", "refused"))):
        told += output(campaign, line).replace(f"has={name}", "")
    told += output(campaign, "why ash.load") + output(campaign, "why ash.sword.value").replace(f"={name}", "")
    assert TRAITS[name].title in told or f"({name}" in told


@pytest.mark.parametrize("name", TRAITS)
def test_its_example_is_understood_and_only_its_holder_may_type_it(name):
    line = TRAITS[name].sample
    with suppress(Refused):
        output(root(equipped(name), "roll bo might 3 3"), line)
    if TRAITS[name].verbs or "has=" in line:
        with pytest.raises(Refused):
            output(root(equipped(), "roll bo might 3 3"), line)
