"""Eight seats, the GM and the shared screen, all following one campaign. `python -m tests.benchmark.seats` alone."""

import os
import statistics
import tempfile
import time
from contextlib import chdir
from pathlib import Path
from threading import Condition, Thread

from tests.benchmark import scripts
from tests.benchmark.timing import TALLY, run, side_by_side
from tests.seats.serving import get, next_event, opened, post, seated

POSTS = 400
PAUSE = 0.1  # seconds between posts, which is far quicker than any table plays


class Streams:
    """The entry that each has reached, and the size of every update."""

    def __init__(self, links):
        self.reached, self.sizes, self._news = dict.fromkeys(links, 0), {link: [] for link in links}, Condition()
        for link in links:
            Thread(target=self._follow, args=(link, opened(link, "updates")), daemon=True).start()

    def _follow(self, link, stream):
        try:
            while True:
                entry, data = next_event(stream)
                with self._news:
                    self.reached[link] = entry
                    self.sizes[link].append(len(data.encode()))
                    self._news.notify_all()
        except (StopIteration, OSError):
            return

    def wait_for(self, entry):
        with self._news:
            assert self._news.wait_for(lambda: min(self.reached.values()) >= entry, 30)


def figures(file):
    """Rows for the report. `file` is a Root campaign with four characters, and gains four more."""
    os.environ["XDG_CONFIG_HOME"] = str(Path("settings").absolute())
    for who in ("eve", "fox", "gil", "hob"):
        run(TALLY, "add", "pc", who, "-c", file)
    roll = (TALLY, "roll", "ash", "persuade", "4", "3", "-c", file)
    one_shots, answers, arrivals = side_by_side([roll], 11), [], []
    with seated("-c", file) as links:
        seats = list(links["seats"].items())
        streams = Streams([links["url"], links["gm"], *links["seats"].values()])
        streams.wait_for(1)
        for turn in range(-len(seats), POSTS):
            who, link = seats[turn % len(seats)]
            lines = (f"roll {who} persuade {turn % 6 + 1} 3", f"mark {who}.injury 1", f"clear {who}.injury all")
            start = time.perf_counter()
            answer = post(link, line=lines[turn // len(seats) % 3], key=str(turn))
            answered = time.perf_counter()
            assert answer.status == 200, answer.text
            streams.wait_for(answer.json["entry"])
            if turn >= 0:
                answers.append(answered - start)
                arrivals.append(time.perf_counter() - start)
            time.sleep(PAUSE)
        pages = {link: len(get(link).text.encode()) for _, link in seats}
        shares = [size / page for link, page in pages.items() for size in streams.sizes[link][1:]]
    one_shot = statistics.median(one_shots + side_by_side([roll], 11))
    for what, times, target in (("A seat's post is answered", answers, 0.25), ("Every stream has it", arrivals, 1)):
        slowest = statistics.quantiles(times, n=100)[98]
        detail = f"{slowest * 1000:.0f} / {one_shot * 1000:.0f} ms"
        yield f"{what}, 99th percentile, against a one-shot roll", slowest / one_shot, target, detail
    slowest = statistics.quantiles(shares, n=100)[98]
    yield (
        "An update's bytes, 99th percentile, against the page's",
        slowest,
        0.1,
        f"median {statistics.median(shares):.3f}",
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        scripts.write(Path("script.play"), "root", 100_000)
        run(TALLY, "run", "script.play", "-c", "large.tally")
        for row in figures("large.tally"):
            print(*row, sep=" | ")
