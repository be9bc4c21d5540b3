"""What every request goes through first: its host, its link, its origin and its pace."""

import time
from collections.abc import Collection

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from cli.web import pages
from cli.web.links import SHARED, Audience
from cli.web.room import Room

# For each link: how many may come at once, and how many more each second.
POSTS, READS = (60, 10.0), (300, 60.0)
_SHORTEST_KEY = 16  # no route's name is this long
_HEADERS = {
    "content-security-policy": "default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'",
    "referrer-policy": "no-referrer",
    "x-content-type-options": "nosniff",
    "cache-control": "no-store",
}


def refusal(status: int, message: str, *hints: str) -> Response:
    """The usual error document."""
    headers = {"retry-after": "1"} if status == 429 else None
    return JSONResponse({"error": message, "hints": hints, "status": 1 if status == 403 else 2}, status, headers)


class Guard:
    """A request that passes has lost its key from its path, and has an `audience` and that `key` in its scope."""

    def __init__(self, app: ASGIApp, hosts: Collection[str], room: Room) -> None:
        self.app, self.hosts, self.room = app, hosts, room
        self._allowances: dict[tuple[Audience, bool], tuple[float, float]] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        app = self._objection(scope) if scope["type"] == "http" else None
        await (app or self.app)(scope, receive, send_guarded)

    def _objection(self, scope: Scope) -> Response | None:
        headers, is_a_post = Headers(scope=scope), scope["method"] == "POST"
        host = headers.get("host", "").lower()
        name, _, port = host.rpartition(":")
        # This keeps another site from reading the table through a name that it controls.
        if (name if port.isdigit() else host) not in self.hosts:
            return PlainTextResponse("Use the link that tally serve printed.", 400)
        key, slash, rest = scope["path"][1:].partition("/")
        audience = self.room.links.audience(key)
        if audience is not None and (self.room.has_seats or audience == SHARED):
            if not slash:
                return RedirectResponse(f"/{key}/")
            scope["path"] = f"/{rest}"
        elif self.room.needs_a_key or len(key) >= _SHORTEST_KEY:
            return HTMLResponse(pages.render("ended.html"), 404)
        else:
            audience, key = SHARED, ""
        scope["audience"], scope["key"] = audience, key
        is_foreign = headers.get("sec-fetch-site", "none") not in ("same-origin", "none")
        if is_a_post and (is_foreign or headers.get("origin", f"http://{host}").lower() != f"http://{host}"):
            return refusal(403, "A post has to come from the table's own page.")
        if not self._is_in_time(audience, is_a_post):
            return refusal(429, "That is too many requests at once.", "Wait a moment, and try again.")
        if audience.is_a_player and rest == "updates":  # not for a chat's preview of the link
            self.room.links.take(audience.who, "by its link")
        return None

    def _is_in_time(self, audience: Audience, is_a_post: bool) -> bool:
        (most, each_second), now = POSTS if is_a_post else READS, time.monotonic()
        left, then = self._allowances.get((audience, is_a_post), (most, now))
        left = min(most, left + (now - then) * each_second)
        self._allowances[audience, is_a_post] = (left - (left >= 1), now)
        return left >= 1
