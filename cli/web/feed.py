"""Following the campaign for every viewer at once: one short read a tick, and a rendering for each audience."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from pathlib import Path

from msgspec import json
from sse_starlette import ServerSentEvent

from cli.web.links import Audience
from cli.web.patches import patch
from cli.web.room import Room
from cli.web.screens import Drawn, Screens
from cli.web.worker import Worker
from ledger import Campaign, TallyError

STREAMS, SHARED_STREAMS = 16, 64  # open at once on one link
_TICK = 0.1


class Feed:
    """`tell` hears what the GM should know about the file. Viewers are told only that it was replaced."""

    def __init__(self, path: Path, room: Room, tell: Callable[[str], object]) -> None:
        self._worker, self._room, self._tell = Worker(path), room, tell
        self._screens: Screens | None = None
        self._changed, self._hurry = asyncio.Event(), asyncio.Event()
        self._streams = Counter[Audience]()
        self._closed = False

    async def drawn(self, audience: Audience) -> Drawn:
        """The present, rendered again only if it has changed."""
        known = self._screens
        drawn = await self._worker.run(lambda campaign: self._look(campaign).drawn(audience))
        if self._screens is not known:
            self._wake()
        return drawn

    def hurry(self) -> None:
        """Something has just been written here, so there is no need to wait for the tick."""
        self._hurry.set()

    async def follow(self) -> None:
        while not self._closed:
            known = self._screens
            self._hurry.clear()
            with suppress(TallyError):  # viewers keep the last good board
                await self._worker.run(self._look)
            if self._screens is not known:
                self._wake()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._hurry.wait(), _TICK)

    def has_room_for(self, audience: Audience) -> bool:
        return self._streams[audience] < (STREAMS if audience.who else SHARED_STREAMS)

    async def boards(self, audience: Audience, key: str) -> AsyncIterator[ServerSentEvent]:
        """Each event is the whole board, so a viewer who was away needs nothing that it missed."""
        yield ServerSentEvent(retry=500, sep="\n")
        async for drawn in self._changes(audience, key):
            yield ServerSentEvent(drawn.html, id=str(drawn.entry), sep="\n")

    async def updates(self, audience: Audience, key: str) -> AsyncIterator[ServerSentEvent]:
        """Each event is a patch to the one before. The first is to nothing, so it is the whole board."""
        yield ServerSentEvent(retry=500, sep="\n")
        sent: list[str] = []
        async for drawn in self._changes(audience, key):
            steps, sent = patch(sent, lines := drawn.html.split("\n")), lines
            yield ServerSentEvent(json.encode(steps).decode(), id=str(drawn.entry), sep="\n")

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            self._wake()
            self._worker.close()

    async def _changes(self, audience: Audience, key: str) -> AsyncIterator[Drawn]:
        """It ends once the link does."""
        sent = None
        self._streams[audience] += 1
        try:
            while not self._closed and (not key or self._room.links.audience(key) == audience):
                changed, drawn = self._changed, None
                with suppress(TallyError):
                    drawn = await self._latest(audience)
                if drawn and drawn != sent:
                    yield (sent := drawn)
                await changed.wait()
        finally:
            self._streams[audience] -= 1

    async def _latest(self, audience: Audience) -> Drawn:
        return await self._worker.run(lambda campaign: (self._screens or self._look(campaign)).drawn(audience))

    def _look(self, campaign: Campaign) -> Screens:
        moment, mood, known = campaign.now(secrets=True), self._room.mood(), self._screens
        notices, campaign.notices = campaign.notices, []
        for notice in notices:
            self._tell(notice)
        if known is None or notices or (known.moment.head.hash, known.mood) != (moment.head.hash, mood):
            known = self._screens = Screens(moment, mood, was_replaced=bool(notices))
        return known

    def _wake(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()
