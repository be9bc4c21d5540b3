"""`python -m tests.benchmark [SIZE…]` prints every ratio beside its target."""

import os
import platform
import shutil
import statistics
import sys
import tempfile
import timeit
from contextlib import chdir
from pathlib import Path

from msgspec import json

from cli.prompt.bar import bar_lines
from cli.web.links import SHARED
from cli.web.screens import Screens
from ledger import Campaign, limits
from ledger.games import GAMES
from projections import at_a_glance
from projections.previews import preview
from tests.benchmark import parties, scripts, seats
from tests.benchmark.timing import TALLY, prompt_latencies, run, side_by_side
from tests.speech.tables import listener, phrases_of, table

IMPORT = (sys.executable, "-c", "import typer, msgspec, eventsourcing.sqlite")
RIVALS = (sys.executable, str(Path(__file__).with_name("rivals.py").absolute()))
ROUNDS = 41
missed = []


def report(what, figure, target, detail, at_least=False):
    holds = figure >= target if at_least else figure <= target
    if not holds:
        missed.append(what)
    print(
        f"| {what} | {'≥' if at_least else '≤'} {target:g} | {figure:.3g}{'' if holds else ' MISSED'} | {detail} |",
        flush=True,
    )


def ms(*times):
    return " / ".join(f"{seconds * 1000:,.{int(seconds < 0.1)}f}" for seconds in times) + " ms"


def campaign(name, entries, game="root"):
    """The file, and the seconds that `tally run` took to make it."""
    scripts.write(Path("script.play"), game, entries)
    return f"{name}.tally", run(TALLY, "run", "script.play", "-c", f"{name}.tally").seconds


def loading():
    """Returns the file. The import is timed around each run, since a machine's pace drifts over minutes."""
    runs, imports = [], side_by_side([IMPORT], 11)
    for _ in range(3):
        Path("100000.tally").unlink(missing_ok=True)
        file, seconds = campaign("100000", 100_000)
        runs.append(seconds)
        imports += side_by_side([IMPORT], 11)
    seconds, base = statistics.median(runs), statistics.median(imports)
    report("`run` of 100,000 lines, against the import", seconds / base, 200, ms(seconds, base))
    return file


def at_the_table():
    (small, _), (medium, _) = campaign("100", 100), campaign("1000", 1000)
    large = shutil.copy(loading(), "large.tally")
    dungeon, _ = campaign("dungeon", 100_000, "dungeon-world")

    # Both play the same latest session, so that only the length of the past differs.
    Path("script.play").write_text(scripts.root_session(100))
    for file in (medium, large):
        run(TALLY, "run", "script.play", "--force", "-c", file)
    for words in (("review",), ("log",), ("status",), ("revert", "@slip", "--keep", "--cascade")):
        undo = (lambda command: run(TALLY, "undo", *command[-2:])) if words[0] == "revert" else None
        times = side_by_side([(TALLY, *words, "-c", file) for file in (large, medium)], 21, undo)
        name = "A correction 100 entries back" if undo else f"`{words[0]}`"
        report(f"{name}, 100,000 against 1,000 entries", times[0] / times[1], 1.2, ms(*times))

    roll = (TALLY, "roll", "ash", "persuade", "4", "3", "-c")
    hack = (TALLY, "roll", "ash", "hack", "4", "4", "on=ogre", "damage=1", "-c", dungeon)
    base, on_small, on_large, in_dungeon = side_by_side([IMPORT, (*roll, small), (*roll, large), hack], ROUNDS)
    report("One-shot roll on 100,000 entries, against the import", on_large / base, 1.5, ms(on_large, base))
    report("The same in Dungeon World", in_dungeon / base, 1.5, ms(in_dungeon, base))
    report("One-shot roll, 100,000 against 100 entries", on_large / on_small, 1.1, ms(on_large, on_small))
    slowest = statistics.quantiles(prompt_latencies(large, 500), n=100)[98]
    report("Prompt, 99th percentile, against a one-shot roll", slowest / on_large, 0.1, ms(slowest, on_large))
    slowest, longest = previews()
    report(
        "Reading and previewing a line, 99th percentile, against a one-shot roll",
        slowest / on_large,
        0.05,
        ms(slowest, on_large),
    )
    report("A line at the length limit, against a one-shot roll", longest / on_large, 1, ms(longest, on_large))


def previews():
    """Every sample phrase as it is typed, a key at a time. Also the slowest of some lines at the length limit."""

    def seconds(campaign, line):
        return timeit.timeit(lambda: preview(listener(campaign).hear(line)), "import gc; gc.enable()", number=1)

    times = []
    for game in GAMES:
        for phrase in phrases_of(game)["phrase"]:
            campaign, typed = table(game, phrase.get("after", "")), phrase["typed"]
            times += (seconds(campaign, typed[:end].strip()) for end in range(1, len(typed) + 1))
    campaign = table("root")
    lines = (f"bramble engages {words * limits.LINE}"[: limits.LINE] for words in ("4 3 ", "pip and ", "guard, ", "x"))
    return statistics.quantiles(times, n=100)[98], max(seconds(campaign, line) for line in lines)


def with_a_large_cast():
    for times in (1, 10):
        Path("script.play").write_text(scripts.cast(times))
        run(TALLY, "run", "script.play", "-c", f"cast-{times}.tally")
    large, usual = side_by_side([(TALLY, "status", "-c", f"cast-{times}.tally") for times in (10, 1)], 21)
    report("`status`, ten times the cast against a usual table", large / usual, 2, ms(large, usual))
    drawings = {
        "The prompt's bar": lambda moment: bar_lines(moment, 80),
        "The page": lambda moment: Screens(moment).drawn(SHARED),
    }
    sizes = {
        "The prompt's bar": lambda moment: len(json.encode(at_a_glance(moment))),
        "The page": lambda moment: len(Screens(moment).drawn(SHARED).html),
    }
    with Campaign.open("cast-10.tally") as big, Campaign.open("cast-1.tally") as small:
        for name, draw in drawings.items():
            large, usual = (min(timeit.repeat(lambda: draw(each.now()), number=1, repeat=7)) for each in (big, small))  # noqa: B023
            shown = sizes[name](big.now()) / sizes[name](small.now())
            report(
                f"{name}: growth in time, against growth in what it shows",
                large / usual / shown,
                1,
                f"{ms(large, usual)}, {shown:.1f} times as much",
            )


def mending_a_typo(file):
    Path("script.play").write_text(
        'note "Tpyo" label=typo\n' + scripts.root_session(20_000).replace("start", "note Later", 1)
    )
    run(TALLY, "run", "script.play", "--force", "-c", file)
    words = [("amend", "typo", "Typo"), ("get", "ash.injury", "--at", "typo")]
    mend, look = side_by_side([(TALLY, *each, "-c", file) for each in words], 11)
    report("Mending a note 20,000 entries back, against `get --at` of it", mend / look, 2, ms(mend, look))


def over_the_years(size):
    """Returns the seconds an entry that replay, export and import took."""
    file = f"{size}.tally"
    if not Path(file).exists():
        campaign(str(size), size)
    verify, floor = side_by_side([(TALLY, "verify", "-c", file), (*RIVALS, "floor", file)], 7 if size < 10**6 else 3)
    report(f"`verify` against the floor, {size:,}", verify / floor, 2, ms(verify, floor))
    # They take turns and the best of each counts, since noise only ever slows a run.
    ours, stock, books = [], [], []
    for _ in range(7 if size < 10**6 else 2):
        seconds, events = map(float, run(*RIVALS, "replay", file).output.split())
        ours.append(seconds)
        stock.append(float(run(*RIVALS, "aggregate", str(size)).output))
        if len(books) < (3 if size < 10**6 else 1):
            books.append(float(run(*RIVALS, "beancount", str(size)).output))
    for name, unit, count, theirs in (
        ("a stock Aggregate", "an event", events, stock),
        ("beancount", "a record", size, books),
    ):
        each, rival = min(ours) / count * 1e6, min(theirs) / size * 1e6
        target = 10 if theirs is stock else 5
        report(
            f"Replay, times faster than {name}, {size:,}",
            rival / each,
            target,
            f"{each:.1f} / {rival:.1f} µs {unit}",
            True,
        )
    runs = {"verify": [], "export": [], "import": []}
    for _ in range(3):
        runs["verify"].append(run(TALLY, "verify", "-c", file))
        runs["export"].append(run(TALLY, "export", "all.jsonl", "-c", file))
        runs["import"].append(run(TALLY, "import", "all.jsonl", "-c", "copy.tally"))
        Path("all.jsonl").unlink(), Path("copy.tally").unlink()
    tables = {f"export {name}": [run(TALLY, "export", name, "--force", "-c", file)] for name in ("x.db", "x.csv")}
    jobs = {
        name: (min(each.seconds for each in some), max(each.megabytes for each in some))
        for name, some in (runs | tables).items()
    }
    detail = ", ".join(f"{name} {megabytes:.0f} MB in {seconds:.1f} s" for name, (seconds, megabytes) in jobs.items())
    report(f"Peak memory in MB, {size:,}", max(megabytes for _, megabytes in jobs.values()), 100, detail)
    return {name: jobs[name][0] / size for name in runs}


def main(sizes):
    print(f"Python {platform.python_version()}, {platform.system()} {platform.machine()}, {os.cpu_count()} cores\n")
    print("| Measure | Target | Result | From |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        at_the_table()
        missed.extend(parties.measure())
        for row in seats.figures("large.tally"):
            report(*row)
        with_a_large_cast()
        mending_a_typo("1000.tally")
        costs = [over_the_years(size) for size in sizes]
    for name in costs[-1] if len(costs) > 1 else ():
        before, last = costs[-2][name], costs[-1][name]
        report(
            f"`{name}` time an entry, {sizes[-1]:,} against {sizes[-2]:,}",
            last / before,
            1.25,
            f"{last * 1e6:.1f} / {before * 1e6:.1f} µs",
        )
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main([int(size) for size in sys.argv[1:]] or [10_000, 100_000, 1_000_000]))
