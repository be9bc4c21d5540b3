"""`python -m tests.benchmark.parties [FOLDER]` times a one-shot roll with each game's whole catalogue loaded.

FOLDER holds Daggerheart's JSON data files. Without it, files of the same size and shape are made up.
"""

import shutil
import statistics
import sys
import tempfile
from contextlib import chdir
from pathlib import Path

from tests.benchmark import stand_ins
from tests.benchmark.timing import TALLY, run

IMPORT = (sys.executable, "-c", "import typer, msgspec, eventsourcing.sqlite")
EXAMPLES = Path(__file__).absolute().parents[2] / "examples"
ROUNDS, TARGET = 41, 1.2
# Each is made by someone in the game's example campaign.
ROLLS = {
    "root": ("Root, with playbook moves", "roll sorrel persuade 4 3"),
    "dungeon-world": ("Dungeon World, casting a spell", "roll avon cast 5 5 spell=charm-person"),
    "daggerheart": ("Daggerheart, with the data files", "roll ash agility 8 3 vs=13"),
}


def campaigns(data):
    for game in ROLLS:
        run(TALLY, "run", EXAMPLES / f"{game}.play", "-c", f"{game}.tally")
        run(TALLY, "start", "-c", f"{game}.tally")
    for file in data:
        run(TALLY, "import", file, "-c", "daggerheart.tally")


def rolled(game):
    """On a fresh copy, so that every round makes the same roll."""
    return run(TALLY, *ROLLS[game][1].split(), "-c", shutil.copy(f"{game}.tally", "copy.tally"))


def measure(data=()):
    """Prints a row for each game, and returns those that miss the target."""
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        campaigns(data or stand_ins.write(Path()))
        rounds = [(run(*IMPORT), {game: rolled(game) for game in ROLLS}) for _ in range(ROUNDS)]
    missed = []
    for game, (name, _) in ROLLS.items():
        pairs = [(rolls[game], base) for base, rolls in rounds]
        # Each round has its own ratio, since a machine's pace drifts less within one.
        ratio = statistics.median(roll.seconds / base.seconds for roll, base in pairs)
        in_cpu = statistics.median(roll.cpu_seconds / base.cpu_seconds for roll, base in pairs)
        ours, theirs = (statistics.median(each.seconds for each in runs) * 1000 for runs in zip(*pairs, strict=True))
        missed += [name] if ratio > TARGET else []
        print(
            f"| One-shot roll in {name}, against the import | ≤ {TARGET} | {ratio:.2f}{' MISSED' * (ratio > TARGET)} "
            f"| {ours:.0f} / {theirs:.0f} ms; {in_cpu:.2f} in CPU time |",
            flush=True,
        )
    return missed


def main(arguments):
    data = sorted(Path(arguments[0]).absolute().glob("*.json")) if arguments else []
    if arguments and (not data or arguments[1:]):
        return "Name one folder that holds Daggerheart's .json files, or none to have some made up."
    print("| Measure | Target | Result | From |\n|---|---|---|---|")
    return bool(measure(data))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
