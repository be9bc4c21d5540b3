"""The routes that change something: entering a line, taking a seat, and the GM's say over the room."""

from typing import TypeVar

from msgspec import DecodeError, Struct, json
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response

from cli.context import as_json
from cli.problems import document_of
from cli.verbs import WRITES
from cli.web import pages, scribe
from cli.web.feed import Feed
from cli.web.links import GM, SHARED, Audience
from cli.web.room import Ask, Room
from cli.web.worker import Worker
from ledger import Campaign, NotUnderstood, Overrulable, Refused, TallyError, UnusableFile, for_players
from ledger.forms import Hint
from ledger.seats import NotYours

BODY_BYTES = 64 * 1024
KEY_LENGTH = 200
_T = TypeVar("_T")


class TooLarge(NotUnderstood):
    pass


class Joining(Struct, forbid_unknown_fields=True):
    who: str
    key: str


class Ruling(Struct, forbid_unknown_fields=True):
    """`free` is a seat to free, `dismiss` the entry of an undo that won't be made, and `review` puts it in front."""

    free: str = ""
    dismiss: int = 0
    review: bool | None = None
    key: str = ""


class Posts:
    def __init__(self, writer: Worker, room: Room, feed: Feed) -> None:
        self._writer, self._room, self._feed = writer, room, feed

    async def entries(self, request: Request) -> Response:
        audience: Audience = request.scope["audience"]
        post = scribe.Post("")
        try:
            if audience == SHARED:
                raise NotYours("Without a seat, that")
            post = await _body(request, scribe.Post)
            if len(post.key) > KEY_LENGTH:
                raise NotUnderstood(f"A key has at most {KEY_LENGTH} characters.")
            entered = await self._writer.run(lambda campaign: scribe.enter(campaign, self._room, audience, post))
        except TallyError as problem:
            return _refused(request, problem, post.line)
        finally:
            self._feed.hurry()
        if _wants_html(request):
            again = post.line.replace(" --dry-run", "")
            return HTMLResponse(
                pages.render("panels/reply.html", **entered._asdict(), again=again, text=post.text, me=audience.who)
            )
        return Response(as_json(entered.reply), media_type="application/json")

    async def join(self, request: Request) -> Response:
        try:
            if request.scope["audience"] != SHARED:
                raise Refused("This link has its seat already.")
            wish = await _body(request, Joining)
            names = await self._writer.run(_characters)
            if wish.who not in names or not 8 <= len(wish.key) <= KEY_LENGTH:
                raise NotUnderstood("There is no such seat.", "Load the page again.")
            if not self._room.links.take(wish.who, f"~{wish.key}"):
                raise Refused(f"{names[wish.who]}'s seat is taken.", "If it is yours, ask the GM to free it.")
        except TallyError as problem:
            return _refused(request, problem)
        self._feed.hurry()
        return JSONResponse({"link": f"/{self._room.links.key(Audience(wish.who))}/"})

    async def room(self, request: Request) -> Response:
        try:
            if request.scope["audience"] != GM:
                raise NotYours("That")
            ruling = await _body(request, Ruling)
            if Audience(ruling.free).is_a_player:
                self._room.links.free(ruling.free)
            for ask in [ask for ask in list[Ask](self._room.asks) if ask.entry == ruling.dismiss]:
                del self._room.asks[ask]
            if ruling.review is not None:
                self._room.review(
                    await self._writer.run(lambda campaign: campaign.now().session) if ruling.review else 0
                )
        except TallyError as problem:
            return _refused(request, problem)
        self._feed.hurry()
        return JSONResponse({})


def _characters(campaign: Campaign) -> dict[str, str]:
    table = for_players(campaign.now()).table
    return {pc: table.name(pc) for pc in table.things("pc")}


async def _body(request: Request, shape: type[_T]) -> _T:
    """A form on another site can't send JSON without asking first, which is why nothing else is taken."""
    if request.headers.get("content-type", "").partition(";")[0].strip().lower() != "application/json":
        raise NotUnderstood("A post is JSON.", "Send it with Content-Type: application/json.")
    body = b""
    async for chunk in request.stream():
        if len(body := body + chunk) > BODY_BYTES:
            raise TooLarge(f"A post has at most {BODY_BYTES // 1024} KB.", "Split it up.")
    try:
        return json.decode(body, type=shape)
    except (DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise NotUnderstood(f"That post can't be read: {error}.") from None


def _wants_html(request: Request) -> bool:
    """The page asks for its replies ready to show."""
    return request.headers.get("accept") == "text/html"


def _refused(request: Request, problem: TallyError, line: str = "") -> Response:
    audience = request.scope["audience"]
    if isinstance(problem, UnusableFile) and audience != GM:
        problem = UnusableFile("The campaign can't be written to just now.", "Tell the GM, and try again.")
    statuses = ((NotYours, 403), (TooLarge, 413), (NotUnderstood, 400), (UnusableFile, 503))
    status = next((status for kind, status in statuses if isinstance(problem, kind)), 409)
    if not _wants_html(request):
        return Response(as_json(document_of(problem)), status, media_type="application/json")
    ways = [
        hint for hint in problem.hints if isinstance(hint, Hint) and hint.is_ready and hint.form.intent.verb in WRITES
    ]
    overrule = f"{line} --force" if isinstance(problem, Overrulable) and audience == GM else ""
    rest = [hint.at_the_prompt if isinstance(hint, Hint) else hint for hint in problem.hints if hint not in ways]
    html = pages.render("panels/problem.html", message=problem.message, ways=ways, hints=rest, overrule=overrule)
    return HTMLResponse(html, status)
