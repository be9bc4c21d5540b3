"""Tests are tiny ledgers in the user's own syntax."""

import io
import random
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple

from cli.context import Context
from cli.dispatch import dispatch
from cli.main import main
from cli.screen import Screen
from cli.script import run_script
from cli.speaking import only_reading
from cli.verbs import SPELLINGS, VALUED
from ledger import Campaign, speech
from ledger.command import parse, split

ROOT = Path(__file__).parent.parent


def played(game, *scripts, seed=1):
    """A campaign in memory after these scripts. Their `expect` and `refused` lines are the assertions."""
    campaign, rng = Campaign.in_memory(game), random.Random(seed)
    campaign.dice = lambda sides: rng.randint(1, sides)
    for script in scripts:
        run_script(script, campaign)
    return campaign


def output(campaign, line):
    """What a command prints."""
    stream = io.StringIO()
    dispatch(Context(Screen(stream), campaign=campaign), parse(line, VALUED))
    return stream.getvalue()


def expand(moment, line):
    """The one exact command that a line at the prompt comes to."""
    listener = speech.Listener(moment, SPELLINGS, VALUED)
    return only_reading(listener, line, listener.hear(line)).commands[0]


class Result(NamedTuple):
    status: int
    out: str
    err: str


def tally(line):
    """Run the shell command in this process and this folder."""
    out, err = io.StringIO(), io.StringIO()
    with redirect_stdout(out), redirect_stderr(err):
        status = main(split(line) if isinstance(line, str) else line)
    return Result(status, out.getvalue(), err.getvalue())
