import sqlite3
from contextlib import closing

import pytest

from tests.games.fantasypunk.table import play
from tests.ledgers import played, tally

CARE = (
    "take-a-step-back",
    "ask-the-layer-above",
    "do-we-want-to",
    "where-to-next",
    "what-do-you-think",
    "hold-on",
    "no",
    "step-away",
)


@pytest.mark.parametrize("move", CARE)
def test_a_care_move_costs_nothing_and_names_nobody_in_or_out_of_a_session(move):
    played("fantasypunk", f"use party {move}")
    campaign = play("set ash.dice 0", 'propose bryn "A ferry"')
    before = dict(campaign.now().head.state)
    assert campaign.run(f"use ash {move}").written[0].entry.intent.who == ("party",)
    assert campaign.now().head.state == before


@pytest.mark.parametrize("line", ['use ash no "not spiders"', "use ash no why=spiders", "use Samira no", "use no"])
def test_a_care_move_is_never_refused_however_it_is_typed(line):
    play(line, "expect last.who party", "expect last.move no")


def test_the_file_holds_neither_who_nor_why(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lines = (
        "new tale --game fantasypunk",
        "add pc Wrenna",
        'use wrenna hold-on "the spiders" label=cobwebs --as Samira',
        "undo --as Gabe",
        "redo --as Gabe",
    )
    assert [tally(line).status for line in lines] == [0] * len(lines)
    stored = b"".join(path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()).lower()
    assert [word for word in (b"samira", b"spiders", b"cobwebs") if word in stored] == []
    with closing(sqlite3.connect("tale.tally")) as file:
        rows = [bytes(state) for (state,) in file.execute("SELECT CAST(state AS BLOB) FROM stored_events")]
    assert [b"wrenna" in row.lower() for row in rows if b"hold-on" in row] == [False]
