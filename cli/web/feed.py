"""Following the campaign for every viewer at once. One short read a tick, and one rendering a write."""

import asyncio
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

from sse_starlette import ServerSentEvent

from cli.web import pages
from ledger import Campaign, Moment, TallyError, for_players

_T = TypeVar("_T")
_TICK = 0.1


class Board(NamedTuple):
    entry: int
    hash: bytes
    title: str
    html: str


class Reader:
    """A campaign with a thread to itself, so that a long read holds up nothing else."""

    def __init__(self, path: Path) -> None:
        self._path, self._thread = path, ThreadPoolExecutor(1)
        self._campaign: Campaign | None = None

    async def read(self, project: Callable[[Moment], _T]) -> _T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, lambda: project(self._now()))

    def take_notices(self) -> list[str]:
        """For use while reading."""
        if self._campaign is None:
            return []
        notices, self._campaign.notices = self._campaign.notices, []
        return notices

    def close(self) -> None:
        if self._campaign:
            self._thread.submit(self._campaign.close)
        self._thread.shutdown(wait=False)

    def _now(self) -> Moment:
        self._campaign = self._campaign or Campaign.open(self._path)
        return for_players(self._campaign.now())


class Feed:
    """`tell` hears what the GM should know about the file. Viewers are told only that it was replaced."""

    def __init__(self, path: Path, tell: Callable[[str], object]) -> None:
        self._reader, self._tell = Reader(path), tell
        self._board: Board | None = None
        self._changed = asyncio.Event()
        self._closed = False

    async def board(self) -> Board:
        """The present, rendered again only if it has changed."""
        known = self._board

        def render(moment: Moment) -> Board:
            for notice in (notices := self._reader.take_notices()):
                self._tell(notice)
            if (latest := self._board) and latest.hash == moment.head.hash and not notices:
                return latest
            html = pages.board(moment, past=False, reloaded=bool(notices))
            self._board = Board(moment.number, moment.head.hash, moment.title, html)
            return self._board

        if (board := await self._reader.read(render)) is not known:
            self._wake()
        return board

    async def follow(self) -> None:
        while not self._closed:
            with suppress(TallyError):  # viewers keep the last good board
                await self.board()
            await asyncio.sleep(_TICK)

    async def events(self) -> AsyncIterator[ServerSentEvent]:
        """Each event is the whole board, so a viewer who was away needs nothing that it missed."""
        yield ServerSentEvent(retry=500, sep="\n")
        sent = None
        while not self._closed:
            changed, board = self._changed, self._board
            if board and board is not sent:
                sent = board
                yield ServerSentEvent(board.html, id=str(board.entry), sep="\n")
            await changed.wait()

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            self._wake()
            self._reader.close()

    def _wake(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()
