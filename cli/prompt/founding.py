"""`tally play` in a folder with no campaign: which game, and what is it called?"""

from collections.abc import Sequence
from pathlib import Path

from prompt_toolkit import prompt

from cli.context import Context
from cli.prompt import questions
from cli.screen import bold
from ledger import Campaign
from ledger.games import GAMES, load_game
from ledger.names import slug


class _Keyboard:
    def answer(self, question: str, choices: Sequence[str] = ()) -> str:
        return prompt(question)


def found_a_campaign(context: Context) -> bool:
    """False if the table thought better of it."""
    screen, keyboard, name = context.screen, _Keyboard(), ""
    screen.line("There is no campaign in this folder yet, so let's start one.")
    try:
        if games := questions.among(keyboard, screen, "Which game?", {game: load_game(game).name for game in GAMES}):
            name = keyboard.answer("What is the campaign called? ").strip()
    except (EOFError, KeyboardInterrupt):
        games = []
    if not games:
        screen.line("Nothing was created.")
        return False
    path = Path(f"{slug(name)[:60] or games[0]}.tally")
    Campaign.create(path, games[0], name or load_game(games[0]).name).close()
    context.path = str(path)
    screen.line("Created ", bold(str(path)), ". Every entry is saved there as it is typed.")
    return True
