"""Homebrew and rosters, and all three kinds of text file as people really save them."""

import csv
import io
from pathlib import Path

import pytest

from cli import script
from ledger import NotUnderstood, TallyError, exchange, limits
from ledger.games import GAMES, load_game
from ledger.kit.faults import rule_faults
from projections import get, moves, pools, sheet
from tests.ledgers import ROOT, played, tally

PACK = (ROOT / "examples" / "homebrew.toml").read_text("utf-8")
ROSTER = (ROOT / "examples" / "party.csv").read_text("utf-8")
SCRIPT = '# Zoë’s first night\nadd pc "Zoë d\'Arc" charm=+2 might=-1\nnote "A ferry" tag=x\nmark zoe injury 2\n'
PARTY = "add faction eyrie\nadd pc ash charm=1"


def with_pack(campaign, text):
    Path("pack.toml").write_text(text, "utf-8")
    return exchange.import_rules(campaign, "pack.toml")


def problems(load):
    with pytest.raises(TallyError) as caught:
        load()
    return [line.strip() for line in caught.value.message.split("\n")]


def test_a_pack_applies_from_its_entry_on_lives_in_the_file_and_can_be_undone():
    Path("pack.toml").write_text(PACK, "utf-8")
    for line in ("new w --game root", "add faction eyrie", "add pc ash charm=1", "import pack.toml"):
        assert tally(line).status == 0
    Path("pack.toml").unlink()
    assert "Eyrie · unrest 0 → 2" in tally("roll ash stir 5 4 on=eyrie pick=spread,cheered").out
    assert [tally(f"get ash.{name}").out for name in ("exhaustion", "forward")] == ["1\n", "1\n"]
    assert "■■□□□□" in tally("sheet eyrie").out
    assert [
        tally(line).status
        for line in ("moves stir-the-crowd --at 3", "revert 4", "revert 4 --keep", "undo 2", "roll ash stir 1 1")
    ] == [2, 1, 1, 0, 2]


def test_a_move_that_was_rolled_before_its_pack_takes_the_new_bands_until_that_is_undone():
    campaign = played("root", PARTY, "roll ash pers 6 6")
    with_pack(campaign, '[move.persuade-an-npc]\nbands.strong.effects = [{ do = "mark", path = "injury" }]')
    script.run_script("roll ash pers 6 6\nexpect ash.injury 1", campaign)
    script.run_script("undo 2\nroll ash pers 6 6\nexpect ash.injury 0", campaign)


def test_a_pack_replaces_moves_drives_and_tracks():
    campaign = played("root", PARTY, "mark ash injury 4")
    with_pack(
        campaign,
        """
        [move.trust-fate]
        stat = "charm"
        [drive.gossip]
        text = "Spread a tale."
        [nature.loner]
        text = "Ours."
        [track.injury]
        max = 3
        """,
    )
    script.run_script(
        """
        roll ash trust 3 3
        expect last.total 7
        expect ash.injury 3
        mark ash injury
        expect ash.state dead
        add pc bo drives=gossip
        expect bo.injury.max 3
        fulfil bo gossip
        expect bo.advances 1
        """,
        campaign,
    )
    assert moves(campaign.now(), "loner").items[0].text == "Ours."
    assert load_game("root").moves["trust-fate"].stat == "luck"


@pytest.mark.parametrize("game", GAMES)
def test_every_game_takes_a_move_a_track_and_a_pool(game):
    campaign = played(game, "add pc ash")
    with_pack(
        campaign,
        """
        [track.dread]
        [pool.favours]
        start = 1
        [move.call-in]
        verbs = ["use"]
        costs = [{ do = "spend", path = "favours", to = "party" }]
        bands.any.effects = [{ do = "mark", path = "dread", amount = 2 }]
        """,
    )
    script.run_script("use ash call-in\nexpect ash.dread 2\nexpect party.favours 0\nrefused use ash call-in", campaign)
    assert "dread" in [cell.label for cell in sheet(campaign.now(), "ash").groups["Tracks"]]
    assert "party.favours" in [cell.path for row in pools(campaign.now()).pools for cell in row.cells]


@pytest.mark.parametrize("game", GAMES)
def test_the_built_in_rules_pass_the_checks_that_homebrew_must(game):
    table = played(game).now().table
    assert [
        (rule.id, fault)
        for rules in table.game.catalogue.values()
        for rule in rules.values()
        for fault in rule_faults(table, rule)
    ] == []


def test_a_faulty_pack_gets_all_its_errors_at_once_and_nothing_is_loaded():
    campaign = played("root", PARTY)
    faulty = """
        [move.sound]
        stat = "charm"
        [move.a]
        stat = "chram"
        code = "os.system"
        txet = "x"
        bands.storng.text = "x"
        bands.weak.picks = "many"
        costs = [{ do = "mark", path = "injry" }, { do = "explode" }]
        [track.b]
        owner = "dragon"
        [pool.c]
        max = 2
        start = 3
        [track.nature]
        [spell.d]
    """
    found = problems(lambda: with_pack(campaign, faulty))
    assert sorted(": ".join(line.split(": ")[:2]) for line in found[1:] if "spell" not in line) == [
        "move.a: bands.storng",
        "move.a: bands.weak",
        "move.a: code",
        "move.a: costs.do",
        "move.a: costs.path",
        "move.a: stat",
        "move.a: txet",
        "pool.c: start",
        "track.b: owner",
        "track.nature: owner",
    ]
    assert (found[0], campaign.now().number) == ("pack.toml has 11 problems:", 3)


@pytest.mark.parametrize(
    "text",
    [
        "a = " + "[" * 5000,
        "a." * 5000 + "a = 1",
        "[pool.x]\nmax = 1" + "0" * 5000,
        "x" * (limits.TABLE_BYTES + 1),
        "",
        "= =",
        "".join(f"[track.t{number}]\n" for number in range(20_000)),
        "".join(f"[move.m{number}]\nstat = 'x{number}'\n" for number in range(20_000)),
    ],
    ids=lambda text: repr(text[:12]),
)
def test_a_pack_past_a_limit_is_a_clear_error(text):
    with pytest.raises(NotUnderstood):
        with_pack(played("root"), text)


def test_a_roster_is_one_undoable_step_and_adds_nobody_twice():
    Path("party.csv").write_text(ROSTER, "utf-8")
    tally("new w --game root"), tally("add pc sorrel")
    assert "Imported 2 characters: Zoë and Old Tam" in tally("import party.csv").out
    assert (tally("get zoe.feats").out, tally("get sorrel.charm").out) == ("pick-lock,sneak\n", "0\n")
    assert tally("import party.csv").out.startswith("Nobody new.")
    assert tally("undo").out.startswith("#4 Undid #3")
    assert tally("get zoe.luck").status == 2


def test_a_faulty_roster_names_each_line_and_cause():
    Path("p.csv").write_text("name,charm,drives\nAsh,1.5,\nBo,9,\n,1,\nCy,1,greed,justice\nDot,1,\nDot,2,\nEve,,gred\n")
    campaign = played("root")
    found = problems(lambda: exchange.import_party(campaign, "p.csv"))[1:]
    causes = {
        "2": "whole number",
        "3": "9",
        "4": "name is empty",
        "5": "no heading",
        "7": "line 6",
        "8": "Did you mean greed",
    }
    assert [line.partition(":")[0] for line in found] == [f"line {number}" for number in causes]
    assert all(cause in line for cause, line in zip(causes.values(), found, strict=True))
    assert campaign.now().number == 1


def delimited(delimiter, **options):
    def rewrite(text):
        csv.writer(out := io.StringIO(), delimiter=delimiter, **options).writerows(csv.reader(io.StringIO(text)))
        return out.getvalue()

    return rewrite


def curled(text):
    parts = text.split('"')
    return "".join(part + "“”"[index % 2] for index, part in enumerate(parts))[:-1]


ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
ANY_FILE = {
    "as written": str,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "blank lines": lambda text: "\n \n" + text.replace("\n", "\n\n"),
    "no last newline": str.rstrip,
    "an en dash for minus": lambda text: text.replace("-1", "–1"),
}
SPELLINGS = {
    "x.play": ANY_FILE
    | {
        "curly quotes": curled,
        "tabs and indents": lambda text: text.replace("\n", "\n\t").replace(" 2", "\t2 "),
        "capitals": lambda text: (
            text.replace("add pc", "ADD Pc").replace("charm", "Charm").replace("zoe injury", "ZOË Injury")
        ),
        "hard spaces": lambda text: text.replace(" ", "\xa0"),
    },
    "x.csv": ANY_FILE
    | {
        "semicolons": delimited(";"),
        "tabs": delimited("\t"),
        "all quoted": delimited(",", quoting=csv.QUOTE_ALL),
        "a title": lambda text: "Our party, by name,,\n,,,\n" + text + ",,,,\n",
        "a sep line": lambda text: "sep=;\n" + delimited(";")(text),
        "capitals": lambda text: text.replace("name,charm", "NAME , Charm").replace("greed,thrills", "Greed; THRILLS"),
        "signs and decimals": lambda text: text.replace(",2,", ",+2,").replace(",1,", ",1.0,"),
        "empty columns": lambda text: "," + text.replace("\n", ",,\n,"),
    },
    "x.toml": ANY_FILE
    | {
        "curly quotes": curled,
        "capitals": lambda text: (
            text.replace("[move.", "[Moves.").replace('stat = "charm"', 'STAT = "Charm"').replace('"pay"', '"Pay"')
        ),
        "signs and quoted numbers": lambda text: text.replace("max = 6", "max = +6").replace(
            "picks = 2", 'picks = "+2"'
        ),
    },
}


def loaded(name, data):
    campaign = played("root")
    Path(name).write_bytes(data)
    if name.endswith(".play"):
        script.run_script(script.read(Path(name)), campaign)
    else:
        (exchange.import_party if name.endswith(".csv") else exchange.import_rules)(campaign, name)
    return campaign.now().head.state, campaign.now().table.game.catalogue


@pytest.mark.parametrize(("name", "spelling"), [(name, spelling) for name in SPELLINGS for spelling in SPELLINGS[name]])
def test_every_spelling_in_every_encoding_reads_the_same(name, spelling):
    text = {
        "x.play": SCRIPT,
        "x.csv": ROSTER,
        "x.toml": PACK + '[drive.fete]\nname = "Fête"\n[move.x]\ncosts = [{ do = "forward", amount = -1 }]\n',
    }[name]
    expected = loaded(name, text.encode())
    assert expected != (played("root").now().head.state, load_game("root").catalogue)
    for encoding in ENCODINGS:
        assert loaded(name, SPELLINGS[name][spelling](text).encode(encoding)) == expected, encoding


def test_a_true_minus_sign_reads_as_minus():
    assert get(played("root", "add pc ash might=−1").now(), "ash.might") == -1


def test_mixed_encodings_are_not_guessed_at():
    with pytest.raises(NotUnderstood, match="line 2"):
        loaded("x.play", "add pc Zoë\n".encode() + "add pc Chloé\n".encode("cp1252"))


def test_a_sentence_in_a_games_own_field_stays_as_written():
    campaign = played("dungeon-world")
    with_pack(campaign, '[class.witch]\ngoals.good = "Lift a Curse"')
    assert campaign.now().table.game.catalogue["class"]["witch"].goals == {"good": "Lift a Curse"}


@pytest.mark.parametrize("encoding", [*ENCODINGS, "utf-32"])
@pytest.mark.parametrize(
    ("line", "text"), [("run x.play", SCRIPT), ("import x.csv", ROSTER), ("import x.toml", "[drive.x]\nname = 'Fête'")]
)
def test_the_reply_names_any_encoding_but_utf8(line, text, encoding):
    tally("new w --game root")
    Path(line.split()[1]).write_bytes(text.encode(encoding))
    named = {"utf-16": "UTF-16", "utf-32": "UTF-32", "cp1252": "Windows-1252"}.get(encoding[:6])
    status, out, _ = tally(line)
    assert (status, f"was read as {named}." in out, "was read as" in out) == (0, bool(named), bool(named))


@pytest.mark.parametrize(
    "data",
    [
        "add pc Zoë\n\x1a".encode(),
        "add pc Zoë\n\x1a".encode("cp1252"),
        "# \x1b[2J\x07\nadd pc Zoë".encode(),
        "# coding: latin-1\nadd pc Zoë".encode(),
        ("# padding\n" * 30_000 + "add pc Zoë").encode("cp1252"),
        ("# padding\n" * 30_000 + "add pc Zoë").encode(),
    ],
    ids=["end mark", "end mark in cp1252", "controls", "a false declaration", "late cp1252", "late UTF-8"],
)
def test_odd_bytes_do_not_throw_the_encoding_off(data):
    assert loaded("x.play", data)[0]["zoe.name"] == "Zoë"


@pytest.mark.parametrize(
    ("game", "effect", "field"),
    [
        ("ryuutama", 'do = "heal", dice = "d8"', "dice"),
        ("ryuutama", 'do = "bonus", when = "rain"', "when"),
        ("ryuutama", 'do = "harm", word = "piercing"', "word"),
        ("ryuutama", 'do = "recover", path = "hp", word = "all", amount = 3', "word"),
        ("root", 'do = "mark", path = "injury", dice = "d4"', "dice"),
        ("root", 'do = "forward", path = "injury"', "path"),
        ("root", 'do = "prestige", to = "ally"', "to"),
        ("root", 'do = "deal", to = "all"', "to"),
        ("root", 'do = "set", path = "injury", word = "two"', "word"),
        ("dungeon-world", 'do = "harm", dice = "d6"', "dice"),
        ("dungeon-world", 'do = "damage", amount = 2', "amount"),
        ("dungeon-world", 'do = "fixed-damage", dice = "d4", amount = 2', "amount"),
        ("dungeon-world", 'do = "armor-forward", versus = true', "versus"),
        ("daggerheart", 'do = "clear", path = "stress", dice = "d4"', "dice"),
        ("daggerheart", 'do = "mark", path = "hidden", amount = 2', "amount"),
        ("fantasypunk", 'do = "forward", amount = 2', "amount"),
        ("fantasypunk", 'do = "crack", amount = 2', "amount"),
    ],
)
def test_an_effect_with_a_field_that_the_game_would_ignore_is_refused(game, effect, field):
    pack = f'[move.x]\nverbs = ["use"]\nbands.any.effects = [{{ {effect} }}]'
    found = problems(lambda: with_pack(played(game), pack))[1:]
    assert [line.split(": ")[1] for line in found] == [f"bands.any.effects.{field}"]


def test_dice_that_no_roll_would_take_up_are_refused():
    pack = '[move.x]\ncosts = [{ do = "heal", dice = "d8" }]'
    assert "only among the effects" in problems(lambda: with_pack(played("dungeon-world"), pack))[1]
