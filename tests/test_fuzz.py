"""Seeded property tests of the parsers: any input gives a result or one of our errors. FUZZ=N runs N times as many."""

import os
import random
from contextlib import suppress
from pathlib import Path

import pytest

from cli import script
from cli.completion import at_the_prompt, complete
from cli.running import describe
from cli.verbs import GROUPS, VERBS
from ledger import TallyError, exchange, limits
from ledger.command import Command, parse, split
from ledger.games import GAMES
from ledger.model import notation
from ledger.storage.replay import Head, replay
from projections import reply
from tests.ledgers import ROOT, expand, output, played

TIMES = int(os.environ.get("FUZZ", "1"))
ODD = [
    "", "all", "none", "last", "gm", "party", "rules", "session", "0", "-1", "7", "1000000000", "9" * 40, "=",
    ".", ",", "a=", "@", "@x", "#3", "s1", "--", "-", "--force", "'", '"', "\x00", "\udcff", "é", "卓",
    "d6", "..", "~kind", "*", ":", "1,2", "total=3", "mod=-9", "on=all", "on=", "pick=", "before=last", "before=3",
    "who=gm", "label=x", "²", "٣",
]  # fmt: skip


def example(game):
    lines = (ROOT / "examples" / f"{game}.play").read_text("utf-8").splitlines()
    return [line for line in lines if line and not line.startswith(("#", "game ", "expect"))]


def mutated_words(rng, words, vocabulary):
    words = list(words)
    for _ in range(rng.choice([0, 1, 1, 2, 3])):
        at, other, draw = rng.randrange(len(words)), rng.choice(rng.choice([ODD, vocabulary])), rng.random()
        if draw < 0.3 and at:
            words[at] = other
        elif draw < 0.5 and "=" in words[at]:
            words[at] = words[at].partition("=")[0] + "=" + other.rpartition("=")[2]
        elif draw < 0.8:
            words.insert(at + 1, other)
        elif at:
            del words[at]
    return words


def mutated_bytes(rng, data):
    data = bytearray(data)
    for _ in range(rng.randint(1, 3)):
        at, source = rng.randrange(len(data)), rng.randrange(len(data))
        pieces = [
            b"",
            bytes([rng.randrange(256)]),
            data[source : source + 12],
            rng.choice(ODD).encode(errors="ignore"),
            b"\n",
        ]
        data[at : at + rng.choice([0, 1, 1, 6])] = rng.choice(pieces)
    return bytes(data)


@pytest.mark.parametrize("game", GAMES)
def test_any_command_gives_a_result_or_one_of_our_errors(game):
    rng, lines = random.Random(game), example(game)
    table = played(game).now().table
    lines_of_rules = [rule.sample for rules in table.game.catalogue.values() for rule in rules.values()]
    others = [describe(verb).example for verb in VERBS if verb not in GROUPS["Around the file"]]
    vocabulary = [word for line in (*lines, *lines_of_rules) for word in split(line)[1:]]
    outcomes = set()
    for _ in range(4 * TIMES):
        campaign = played(game, "\n".join(lines[: rng.randrange(8, len(lines))]))
        cast = list(campaign.now().table.spellings())
        for _ in range(250):
            words = split(rng.choice(rng.choice([lines, lines, lines_of_rules, others])))
            words = [rng.choice(cast) + word[3:] if word[:3] == "ash" and "ash" not in cast else word for word in words]
            words = mutated_words(rng, words, vocabulary)
            try:
                complete(campaign.now(), words[:-1], words[-1])
                at_the_prompt(campaign.now(), words[1:-1], words[-1])
                with suppress(TallyError):
                    expand(campaign.now(), " ".join(words[1:]).strip() or "s")
                output(campaign, words)
                outcomes.add(0)
            except TallyError as problem:
                outcomes.add(problem.status)
            except Exception as crash:
                crash.add_note(repr(words))
                raise
        moment = campaign.now()
        assert replay(moment.log, Head(), moment.number).state == moment.head.state
        for read in ("status", "sheet", "review", "log --all --limit 0", "audit", "stats", "recap --html", "replay"):
            assert output(campaign, read)
    assert outcomes == {0, 1, 2}


def test_any_line_splits_or_is_one_of_our_errors_and_spelling_round_trips():
    rng = random.Random(1)
    for _ in range(3000 * TIMES):
        line = "".join(rng.choices("ab =\"'\\“”‘’,.-\t#", k=rng.randrange(14)))
        with suppress(TallyError):
            parse(line)
        command = Command("note", [word := f"a {line}".replace("=", "")], {"about": line or "x"})
        assert split(str(command)) == ["note", word, f"about={line or 'x'}"]


def test_any_dice_notation_rolls_within_its_range_or_is_one_of_our_errors():
    rng, campaign, rolled = random.Random(1), played("root"), 0
    for _ in range(2000 * TIMES):
        text = "".join(
            rng.choices(
                ["d", "d", "D", "6", "2", "10", "0", "+", "-", " ", "k", "kh", "kl", "!", "%", "F", "999"],
                k=rng.randint(1, 6),
            )
        )
        with suppress(TallyError):
            notation.parse(text)
            (roll,) = reply(campaign.run(Command("roll", ["gm", text]))).rolls
            assert len(roll.faces) <= limits.DICE and all(
                face.value in notation.faces_of(face.sides) for face in roll.faces
            )
            rolled += 1
    assert rolled > 50


@pytest.mark.parametrize("name", ["root.play", "party.csv", "homebrew.toml", "ledger.jsonl"])
def test_any_file_is_read_or_is_one_of_our_errors(name):
    rng, outcomes = random.Random(name), set()
    if name.endswith(".jsonl"):
        exchange.export_ledger(played("root", 'add pc ash\nnote "x"\nroll ash trust'), "whole.jsonl")
    data = (
        Path("whole.jsonl").read_bytes()
        if name.endswith(".jsonl")
        else (ROOT / "examples" / name).read_bytes()[:1500].rpartition(b"\n")[0]
    )
    readers = {
        "root.play": lambda campaign: script.run_script(script.read(Path(name)), campaign),
        "party.csv": lambda campaign: exchange.import_party(campaign, name),
        "homebrew.toml": lambda campaign: (
            exchange.import_rules(campaign, name),
            output(campaign, "roll kit stir 5 5 on=crows pick=spread,cheered"),
        ),
        "ledger.jsonl": lambda campaign: exchange.import_ledger(name, None),
    }
    for index in range(200 * TIMES):
        Path(name).write_bytes(mutated := mutated_bytes(rng, data) if index else data)
        try:
            readers[name](played("root", "add pc kit\nadd faction crows"))
            outcomes.add("read")
        except TallyError:
            outcomes.add("error")
        except Exception as crash:
            crash.add_note(repr(mutated))
            raise
    assert outcomes == {"read", "error"}


@pytest.mark.parametrize(
    "line",
    [
        "note " + "x" * (limits.PROSE + 1),
        "note " + "x" * (limits.LINE + 1),
        "add pc " + "x" * (limits.TEXT + 1),
        f"gain ash advances {limits.NUMBER + 1}",
        "set ash charm " + "9" * 5000,
        "roll ash trust " + "1 " * (limits.WORDS + 1),
        f"roll {limits.DICE + 1}d6",
    ],
    ids=lambda line: line[:14],
)
def test_past_a_limit_is_a_clear_refusal_that_names_it(line):
    with pytest.raises(TallyError) as caught:
        played("root", "add pc ash").run(line)
    told = " ".join((caught.value.message, *caught.value.hints))
    assert len(told) < 300 and ("limit" in told or "go up to" in told)
