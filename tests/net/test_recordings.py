"""The rules give the events that they gave, under the names that they stored."""

import re

import pytest

from ledger import Campaign
from ledger.games import GAMES
from tests.net import checks
from tests.net.recordings import (
    FOLDER,
    SCRIPTS,
    evenings,
    played_again,
    recorded_scripts,
    script_digests,
    script_name,
    take,
)


@pytest.mark.parametrize("script", SCRIPTS, ids=script_name)
def test_a_script_stores_what_it_did(script):
    assert script_digests(script) == recorded_scripts().get(script_name(script)), "see tests/net/recordings.py"


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("kind", ["simulations", "rulings"])
def test_recorded_play_stores_what_it_did(kind, game):
    for heading, takes in evenings(FOLDER / kind / f"{game}.txt").items():
        for row, (then, now) in enumerate(zip(takes, played_again(game, takes), strict=True), 1):
            assert now.result == then.result, f"{heading}, row {row}: {then.line}"


def waived_in(game):
    found = set()
    for takes in evenings(FOLDER / "rulings" / f"{game}.txt").values():
        campaign = Campaign.in_memory(game)
        for each in takes:
            take(campaign, each.line, each.dice)
        found.update(check for record in campaign.now().records() for check in record.waived)
    return found


def unrecorded(patterns, waived):
    return sorted(pattern for pattern in patterns if not any(re.fullmatch(pattern, check) for check in waived))


def test_every_check_is_overruled_in_a_recording_so_that_none_can_be_renamed():
    waived = {game: waived_in(game) for game in GAMES}
    for game, folder in GAMES.items():
        assert unrecorded(checks.named_in(f"ledger/games/{folder}"), waived[game]) == [], game
    assert unrecorded(checks.named_in("ledger"), set().union(*waived.values())) == []
