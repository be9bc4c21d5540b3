"""A table in each game, and ways to speak at it."""

import io
import tomllib
from functools import cache
from pathlib import Path

from cli.context import Context
from cli.prompt.loop import Prompt
from cli.prompt.voices import Pipe
from cli.screen import Screen
from cli.verbs import SPELLINGS, VALUED
from ledger.command import parse
from ledger.speech import Listener, Reading
from ledger.speech.readings import rehearse
from tests.ledgers import played


@cache
def phrases_of(game):
    return tomllib.loads((Path(__file__).parent / "phrases" / f"{game}.toml").read_text("utf-8"))


def table(game, *scripts):
    return played(game, phrases_of(game)["table"], *scripts)


def listener(campaign):
    return Listener(campaign.now(), SPELLINGS, VALUED)


def effects(campaign, line):
    """Of each reading that the line has."""
    return [reading.effect for reading in listener(campaign).hear(line).readings]


def effect_of(campaign, exact):
    commands = [parse(line) for line in exact.replace(" ; ", "\n").strip().splitlines()]
    return Reading(commands, rehearse(campaign.now(), commands)).effect


class Person(Pipe):
    """A live voice that gives these answers, and remembers what is left on the line."""

    is_live = True

    def __init__(self, *answers):
        super().__init__(io.StringIO("".join(f"{answer}\n" for answer in answers)), io.StringIO())
        self.kept = ""

    def keep(self, line):
        self.kept = line


def say(campaign, line, voice=None):
    """What the prompt prints."""
    screen = Screen(io.StringIO(), "")
    Prompt(Context(screen, campaign=campaign), voice or Person()).obey(line)
    return screen.stream.getvalue()
