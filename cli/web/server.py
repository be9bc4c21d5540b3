"""Listening: on loopback, or to the room behind an unguessable link."""

import errno
import gc
import ipaddress
import os
import socket
import sys
from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import Any

import ifaddr
import uvicorn
from starlette.applications import Starlette

from cli.context import Context
from cli.screen import Screen, Span
from cli.web.app import build
from cli.web.feed import Feed
from cli.web.invitation import UNTIL_INPUT_ENDS, announce
from cli.web.links import GM, SHARED, Audience, Links, settings_file
from cli.web.room import Room
from ledger import Refused, UnusableFile

_PORTS = range(8250, 8260)
_LOOPBACK = ("127.0.0.1", "localhost", "[::1]")


class _Server(uvicorn.Server):
    feed: Feed

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.feed.close()  # or it would wait for the viewers' streams, which never end
        await super().shutdown(sockets)

    def stop_when_input_ends(self) -> None:
        os.read(0, 1)
        self.should_exit = True


def serve(context: Context, port: int | None, lan: bool, seats: bool, new_links: bool) -> None:
    moment, path = context.campaign.now(), context.find().absolute()  # a bad file is refused before anything listens
    party, links = moment.table.things("pc"), _links(settings_file(path, moment), lan or seats)
    context.close()
    if new_links:
        links.renew()
    addresses, name = room_addresses() if lan else [], socket.gethostname().lower()

    def tell(notice: str) -> None:
        Screen(sys.stderr).line(Span(notice, "yellow"))

    hosts = {*_LOOPBACK, *addresses, *([name, f"{name}.local"] if lan else [])}
    app = build(path, hosts, Room(links, seats, needs_a_key=lan), tell)
    with _listen("0.0.0.0" if lan else _LOOPBACK[0], port, links.setting("port")) as listener:
        links.set("port", number := listener.getsockname()[1])
        roots = [f"http://{host}:{number}/" for host in addresses or _LOOPBACK[:1]]
        urls = [root + (f"{links.key(SHARED)}/" if lan else "") for root in roots]
        found: dict[str, Any] = {"url": urls[0], "urls": urls}
        if seats:
            found["gm"] = f"{roots[0]}{links.key(GM)}/"
            found["seats"] = {pc: f"{roots[0]}{links.key(Audience(pc))}/" for pc in party}
        context.show(found, lambda screen, _: announce(screen, found, lan, "Ctrl-C stops it."))
        sys.stdout.flush()
        _run(app, listener)


def _links(file: Path, are_needed: bool) -> Links:
    try:
        return Links.open(file)
    except UnusableFile:
        if are_needed:
            raise
        return Links.open(None)  # a page on this machine alone has no link to keep


def _run(app: Starlette, listener: socket.socket) -> None:
    # A post needs the interpreter back after each call to SQLite, and mustn't wait long for a page being drawn.
    sys.setswitchinterval(0.0005)
    gc.freeze()
    server = _Server(
        uvicorn.Config(app, log_level="error", ws="none", proxy_headers=False, timeout_graceful_shutdown=2)
    )
    server.feed = app.state.feed
    if os.environ.get(UNTIL_INPUT_ENDS):
        Thread(target=server.stop_when_input_ends, daemon=True).start()
    with suppress(KeyboardInterrupt):
        server.run([listener])


def room_addresses() -> list[str]:
    """This machine's own addresses, those of a home network first. Finding them sends nothing."""
    found = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
    usable = (address for address in found if not ipaddress.ip_address(address).is_loopback)
    return sorted(usable, key=lambda address: (not address.startswith("192.168."), not address.startswith("10.")))


def _listen(host: str, port: int | None, last: int) -> socket.socket:
    """The port is part of every link, so the `last` one is tried first."""
    for candidate in sorted(_PORTS, key=lambda each: each != last) if port is None else (port,):
        try:
            listener = socket.create_server((host, candidate))
            # Connections inherit this. Without it, a reply's body waits 40 ms behind its headers.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
        except OSError as error:
            problem = "is in use" if error.errno == errno.EADDRINUSE else "isn't ours to use"
    raise Refused(f"Port {candidate} {problem}.", "Name another with --port N, or take any free one with --port 0.")
