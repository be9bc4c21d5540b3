"""The rules in force for a state: its game, with the homebrew loaded up to then."""

from ledger.actions.importing import rules_after
from ledger.games import load_game
from ledger.kit.game import Game
from ledger.model.table import Table
from ledger.state import GAME, PACKS, State
from ledger.storage.log import Log
from ledger.values import Value


class Rulebooks:
    def __init__(self, log: Log) -> None:
        self._log = log
        self._games: dict[Value, Game] = {}

    def game(self, state: State) -> Game:
        packs = state.get(PACKS)
        if packs not in self._games:
            game = load_game(str(state.get(GAME)))
            for number in packs if isinstance(packs, tuple) else ():
                game = rules_after(game, self._log.entry(int(number)).intent)
            self._games[packs] = game
        return self._games[packs]

    def table(self, state: State) -> Table:
        return Table(self.game(state), state)

    def forget(self) -> None:
        """After a rollback an entry's number may be used again, for another pack."""
        self._games.clear()
