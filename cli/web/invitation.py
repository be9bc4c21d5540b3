"""Telling the table where the pages are, and serving them from beside the prompt."""

import io
import json
import os
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from threading import Thread
from typing import Any

import segno

from cli.screen import Screen, Span, dim
from ledger import Refused

UNTIL_INPUT_ENDS = "TALLY_SERVE_UNTIL_INPUT_ENDS"  # so that a server never outlives the prompt that started it


def announce(screen: Screen, links: Mapping[str, Any], lan: bool, last_words: str) -> None:
    """`links` is what `serve --json` prints. The GM's link comes apart, and is never in the code."""
    url, has_seats = links["url"], "gm" in links
    screen.line("Players join at " if has_seats else "The table view is at ", Span(url, "bold", unbreakable=True))
    if lan:
        code = io.StringIO()
        segno.make(url, error="l").terminal(code, compact=True)
        for line in code.getvalue().splitlines():
            # Light on dark with its colours stated, so that it scans on any terminal's theme.
            screen.write(f"\x1b[97;40m{line}\x1b[0m\n" if screen.colour else f"{line}\n")
        for link in links["urls"][1:]:
            screen.line(dim("or "), Span(link, unbreakable=True))
        if "//127." in url:
            screen.line("This machine is on no network, so only it can look.")
        else:
            screen.line(f"Anyone on this network with the link can look{', and take a free seat' * has_seats}.")
    if has_seats:
        screen.line("Yours alone, with every secret: ", Span(links["gm"], "yellow", unbreakable=True))
    more = "The links last until --new-links." if lan else "For the players' phones, add --lan."
    screen.line(dim(f"{last_words} {more}"))


@contextmanager
def serving(campaign: Path, flags: list[str]) -> Iterator[Mapping[str, Any]]:
    """In a process of its own, so that drawing pages never slows the typing, and Ctrl-C doesn't reach it."""
    # -P keeps a folder called `cli` beside the campaign from being run in tally's place.
    command = [sys.executable, "-P", "-m", "cli", "serve", "--json", f"--campaign={campaign}", *flags]
    apart = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)
    pipe, environment = subprocess.PIPE, {**os.environ, UNTIL_INPUT_ENDS: "1"}
    with subprocess.Popen(
        command,
        stdin=pipe,
        stdout=pipe,
        stderr=subprocess.STDOUT,
        env=environment,
        start_new_session=True,
        creationflags=apart,
    ) as server:
        assert server.stdout is not None
        said = server.stdout.readline()
        if not said.startswith(b"{"):
            raise Refused("The seats could not be served.", "Try tally serve --seats, which says why.")
        links = json.loads(said)
        if "error" in links:
            raise Refused(links["error"], *links["hints"])
        # Whatever it says later, the prompt says too. It mustn't fill the pipe.
        Thread(target=_drain, args=(os.dup(server.stdout.fileno()),), daemon=True).start()
        yield links


def _drain(pipe: int) -> None:
    while os.read(pipe, 4096):
        pass
    os.close(pipe)
