"""Recorded play: lines, the dice that tally rolled for them, and a digest of what each one stored.

Deciding must give the same events for ever, since any old entry may be decided again. `python -m tests.net.recordings`
records whatever has no recording yet, and leaves the others alone. To record one afresh, delete it first.
"""

import hashlib
import random
from pathlib import Path
from typing import NamedTuple

from msgspec import json

from cli.script import run_script
from ledger import Campaign, TallyError
from tests.ledgers import ROOT

FOLDER = ROOT / "tests" / "fixtures" / "recorded"
SCRIPTS = sorted([*ROOT.glob("examples/*.play"), *ROOT.glob("tests/cases/*/*.play")])


class Take(NamedTuple):
    """`result` is the digest, or the exit status of a line that was refused."""

    result: str
    dice: list[int]
    line: str

    def __str__(self):
        return f"{self.result}|{' '.join(map(str, self.dice))}|{self.line}"


def digest(entries):
    stored = [(entry.intent, entry.events, entry.waived, entry.versions) for entry in entries]
    return hashlib.sha256(json.encode(stored, order="sorted")).hexdigest()[:8]


def take(campaign, line, dice):
    """Run a line with these dice, and any more from a fixed seed."""
    left, used, spare = list(dice), [], random.Random(line)

    def roll(sides):
        used.append(left.pop(0) if left else spare.randint(1, sides))
        return used[-1]

    campaign.dice = roll
    try:
        return Take(digest(written.entry for written in campaign.run(line).written), used, line)
    except TallyError as problem:
        return Take(f"status {problem.status}", used, line)


def evenings(file):
    """Each evening of a file, by its heading."""
    found = {}
    for text in file.read_text("utf-8").split("== ")[1:]:
        heading, *rows = text.strip().split("\n")
        found[heading] = [
            Take(result, [*map(int, dice.split())], line) for result, dice, line in (row.split("|", 2) for row in rows)
        ]
    return found


def played_again(game, takes):
    campaign = Campaign.in_memory(game)
    return (take(campaign, each.line, each.dice) for each in takes)


def write(file, found):
    file.parent.mkdir(parents=True, exist_ok=True)
    rows = (row for heading, takes in found.items() for row in (f"== {heading}", *map(str, takes)))
    file.write_text("\n".join(rows) + "\n", "utf-8", newline="\n")


def script_name(script):
    return script.relative_to(ROOT).as_posix()


def script_digests(script: Path):
    """Less the first entry, which is never decided again, and which sets each new switch."""
    text, rng = script.read_text("utf-8"), random.Random(1)
    campaign = Campaign.in_memory(next(line.split()[1] for line in text.split("\n") if line.startswith("game ")))
    campaign.dice = lambda sides: rng.randint(1, sides)
    run_script(text, campaign)
    return [digest([record.entry]) for record in campaign.now(secrets=True).records()][::-1][1:]


def recorded_scripts():
    rows = (row.split(": ") for row in (FOLDER / "scripts.txt").read_text("utf-8").splitlines())
    return {name: digests.split() for name, digests in rows}


if __name__ == "__main__":
    known = recorded_scripts()
    known |= {script_name(script): script_digests(script) for script in SCRIPTS if script_name(script) not in known}
    (FOLDER / "scripts.txt").write_text("".join(f"{name}: {' '.join(known[name])}\n" for name in sorted(known)))
    for file in FOLDER.glob("*/*.txt"):
        # A row with no result yet, as in `||roll ash persuade --force`, gets one.
        found = evenings(file)
        for takes in found.values():
            pairs = zip(takes, played_again(file.stem, takes), strict=True)
            takes[:] = [old if old.result else new for old, new in pairs]
        write(file, found)
