"""The routes. Each that reads gets its moment from `moment_for`, and so sees only what its audience may."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Collection
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from typing import TypeVar

from markupsafe import Markup
from sse_starlette import EventSourceResponse, ServerSentEvent
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, JSONResponse, PlainTextResponse, RedirectResponse, Response
from starlette.routing import Route

import projections
from cli.context import as_json
from cli.web import pages
from cli.web.feed import Feed
from cli.web.guard import Guard, refusal
from cli.web.links import GM, SHARED, Audience
from cli.web.panels import PANELS, Panel, session_starts
from cli.web.posts import Posts
from cli.web.room import Room
from cli.web.screens import Screens, moment_for
from cli.web.worker import Worker
from ledger import Campaign, Moment, TallyError, UnusableFile
from ledger.seats import NotYours, may_type

_HEARTBEAT = 10  # seconds
# The types are stated, since Windows' registry can call a script plain text, and a browser won't run that.
_TYPES = {".js": "text/javascript", ".css": "text/css"}
_STATIC = {file.name: file for file in (pages.FOLDER / "static").iterdir() if file.suffix in _TYPES}
_T = TypeVar("_T")


class _Reads:
    def __init__(self, archive: Worker, room: Room, feed: Feed) -> None:
        self._archive, self._room, self._feed = archive, room, feed

    async def _read(self, request: Request, project: Callable[[Moment], _T]) -> _T:
        def job(campaign: Campaign) -> _T:
            moment = moment_for(request.scope["audience"], campaign.now(secrets=True))
            campaign.notices.clear()  # the feed tells the GM of these
            return project(moment.at(at) if (at := request.query_params.get("at")) else moment)

        return await self._archive.run(job)

    async def page(self, request: Request) -> Response:
        """Whole, so that it can be read before the script has loaded and without it."""
        audience, asked = request.scope["audience"], request.query_params
        shown = now = await self._feed.drawn(audience)
        if asked.get("at", "") not in ("", str(now.entry)):
            shown = await self._read(request, lambda moment: Screens(moment, past=True).drawn(audience))
        answer = (
            await self._read(request, lambda moment: PANELS["why"](moment, audience, asked)) if "path" in asked else ""
        )
        parts = {"board": Markup(shown.html), "answer": Markup(answer)}
        return HTMLResponse(pages.render("page.html", now=now, entry=shown.entry, me=audience.who, **parts))

    async def board(self, request: Request) -> Response:
        audience, is_past = request.scope["audience"], bool(request.query_params.get("at"))
        return HTMLResponse(
            await self._read(request, lambda moment: Screens(moment, past=is_past).drawn(audience).html)
        )

    async def panel(self, panel: Panel, request: Request) -> Response:
        audience = request.scope["audience"]
        return HTMLResponse(await self._read(request, lambda moment: panel(moment, audience, request.query_params)))

    async def players(self, request: Request) -> Response:
        """From any link to the one that everyone shares."""
        return RedirectResponse(f"/{self._room.links.key(SHARED)}/" if self._room.needs_a_key else "/")

    async def sessions(self, request: Request) -> Response:
        return JSONResponse(await self._read(request, session_starts))

    async def actions(self, request: Request) -> Response:
        audience: Audience = request.scope["audience"]
        who = request.query_params.get("who", audience.who)
        if audience != GM and not (audience.is_a_player and who in (audience.who, "party")):
            return refusal(403, "Those actions are another seat's.")
        found = await self._read(request, lambda moment: projections.actions(moment, who))
        found.actions[:] = [action for action in found.actions if audience == GM or may_type(action.verb)]
        return Response(as_json(found), media_type="application/json")

    async def stream(
        self, events: Callable[[Audience, str], AsyncIterator[ServerSentEvent]], request: Request
    ) -> Response:
        if not self._feed.has_room_for(audience := request.scope["audience"]):
            return refusal(429, "Too many pages are open on this link.", "Close one.")
        return EventSourceResponse(
            events(audience, request.scope["key"]), ping=_HEARTBEAT, ping_message_factory=_heartbeat, sep="\n"
        )


def build(path: Path, hosts: Collection[str], room: Room, tell: Callable[[str], object]) -> Starlette:
    """`tell` hears what the GM should know."""
    feed, archive, writer = Feed(path, room, tell), Worker(path), Worker(path)
    reads, posts = _Reads(archive, room, feed), Posts(writer, room, feed)
    gets: dict[str, Callable[[Request], Awaitable[Response]]] = {
        "/": reads.page,
        "/board": reads.board,
        "/players": reads.players,
        "/sessions": reads.sessions,
        "/events": partial(reads.stream, feed.boards),
        "/updates": partial(reads.stream, feed.updates),
        "/static/{name}": _static,
        **{f"/{name}": partial(reads.panel, panel) for name, panel in PANELS.items()},
    }
    routes = [Route(route, endpoint) for route, endpoint in gets.items()]
    if room.has_seats:
        changes = {"/entries": posts.entries, "/join": posts.join, "/room": posts.room}
        routes += (Route("/actions", reads.actions), *(Route(*pair, methods=["POST"]) for pair in changes.items()))

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        following = asyncio.create_task(feed.follow())
        yield
        following.cancel()
        for each in (feed, archive, writer):
            each.close()

    middleware = [Middleware(Guard, hosts=hosts, room=room)]
    app = Starlette(routes=routes, middleware=middleware, exception_handlers={TallyError: _refuse}, lifespan=lifespan)
    app.router.redirect_slashes = False  # the path has lost its key by now
    app.state.feed = feed
    return app


async def _static(request: Request) -> Response:
    if (file := _STATIC.get(request.path_params["name"])) is None:
        return PlainTextResponse("Not Found", 404)
    return FileResponse(file, media_type=_TYPES[file.suffix])


async def _refuse(request: Request, problem: Exception) -> Response:
    if isinstance(problem, UnusableFile):
        return PlainTextResponse("The campaign can't be read just now.", 503)
    return PlainTextResponse(str(problem), 403 if isinstance(problem, NotYours) else 404)


def _heartbeat() -> ServerSentEvent:
    """A named event, since a page can't see the comments that are sent by default."""
    return ServerSentEvent("", event="heartbeat", sep="\n")
