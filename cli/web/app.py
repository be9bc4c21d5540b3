"""The routes of the table view. All of them only read, and none is ever given a secret."""

import asyncio
import hmac
from collections.abc import AsyncIterator, Callable, Collection
from contextlib import asynccontextmanager
from pathlib import Path

from sse_starlette import EventSourceResponse, ServerSentEvent
from starlette.applications import Starlette
from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from cli.web import pages
from cli.web.feed import Feed, Reader
from ledger import Moment, TallyError, UnusableFile
from projections.explanations import why

_REASONS = 30
_HEARTBEAT = 10  # seconds
# The types are stated, since Windows' registry can call a script plain text, and a browser won't run that.
_STATIC = {"table.js": "text/javascript", "table.css": "text/css"}
_HEADERS = {
    "content-security-policy": "default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'",
    "referrer-policy": "no-referrer",
    "x-content-type-options": "nosniff",
    "cache-control": "no-store",
}


def build(path: Path, hosts: Collection[str], key: str, tell: Callable[[str], object]) -> Starlette:
    """With a `key`, everything lives under `/KEY/`. `tell` hears what the GM should know."""
    feed, archive = Feed(path, tell), Reader(path)

    def then(request: Request, moment: Moment) -> Moment:
        return moment.at(at) if (at := request.query_params.get("at")) else moment

    async def past_board(request: Request) -> str:
        return await archive.read(lambda moment: pages.board(then(request, moment), past=True))

    async def explanation(request: Request) -> str:
        path = request.query_params.get("path", "")
        return await archive.read(lambda moment: pages.why_part(why(then(request, moment), path, _REASONS)))

    async def page(request: Request) -> Response:
        """Whole, so that it works before the script has loaded and without it."""
        now, at = await feed.board(), request.query_params.get("at", "")
        past = at and at != str(now.entry)
        entry = await archive.read(lambda moment: moment.at(at).number) if past else now.entry
        answer = await explanation(request) if "path" in request.query_params else ""
        return HTMLResponse(
            pages.render(
                "page.html", now=now, entry=entry, board=await past_board(request) if past else now.html, answer=answer
            )
        )

    async def board(request: Request) -> Response:
        return HTMLResponse(await past_board(request))

    async def why_part(request: Request) -> Response:
        return HTMLResponse(await explanation(request))

    async def events(request: Request) -> Response:
        return EventSourceResponse(feed.events(), ping=_HEARTBEAT, ping_message_factory=_heartbeat, sep="\n")

    async def static(request: Request) -> Response:
        if (name := request.path_params["name"]) not in _STATIC:
            return PlainTextResponse("Not Found", 404)
        return FileResponse(pages.FOLDER / "static" / name, media_type=_STATIC[name])

    async def refuse(request: Request, problem: Exception) -> Response:
        if isinstance(problem, UnusableFile):
            return PlainTextResponse("The campaign can't be read just now.", 503)
        return PlainTextResponse(str(problem), 404)

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        following = asyncio.create_task(feed.follow())
        yield
        following.cancel()
        feed.close()
        archive.close()

    routes = [
        Route("/", page),
        Route("/board", board),
        Route("/why", why_part),
        Route("/events", events),
        Route("/static/{name}", static),
    ]
    app = Starlette(
        routes=[Mount(f"/{key}", routes=routes)] if key else routes,
        middleware=[Middleware(_Guard, hosts=hosts, key=key)],
        exception_handlers={TallyError: refuse},
        lifespan=lifespan,
    )
    app.state.feed = feed
    return app


def _heartbeat() -> ServerSentEvent:
    """A named event, since a page can't see the comments that are sent by default."""
    return ServerSentEvent("", event="heartbeat", sep="\n")


class _Guard:
    """Checking the Host header keeps another site from reading the table through a name that it controls."""

    def __init__(self, app: ASGIApp, hosts: Collection[str], key: str) -> None:
        self.app, self.hosts, self.key = app, hosts, key

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        app = self.app
        if scope["type"] == "http":
            host = Headers(scope=scope).get("host", "").lower()
            name, _, port = host.rpartition(":")
            given = f"{scope['path']}/".split("/")[1].encode(errors="replace")
            if (name if port.isdigit() else host) not in self.hosts:
                app = PlainTextResponse("Use the link that tally serve printed.", 400)
            elif self.key and not hmac.compare_digest(given, self.key.encode()):
                app = PlainTextResponse("Ask the GM for the link.", 404)
        await app(scope, receive, send_guarded)
