"""Listening: on loopback, or to the room behind an unguessable link."""

import errno
import io
import ipaddress
import secrets
import socket
import sys
from contextlib import suppress

import ifaddr
import segno
import uvicorn

from cli.context import Context
from cli.screen import Screen, Span, dim
from cli.web.app import build
from cli.web.feed import Feed
from ledger import Refused

_PORTS = range(8250, 8260)
_LOOPBACK = ("127.0.0.1", "localhost", "[::1]")


class _Server(uvicorn.Server):
    feed: Feed

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.feed.close()  # or it would wait for the viewers' streams, which never end
        await super().shutdown(sockets)


def serve(context: Context, port: int | None, lan: bool) -> None:
    context.campaign.now()  # a bad file is refused before anything listens
    path = context.find().absolute()
    context.close()
    key, addresses = (secrets.token_urlsafe(16), room_addresses()) if lan else ("", [])
    name = socket.gethostname().lower()

    def tell(notice: str) -> None:
        Screen(sys.stderr).line(Span(notice, "yellow"))

    app = build(path, {*_LOOPBACK, *addresses, *([name, f"{name}.local"] if lan else [])}, key, tell)
    with _listen("0.0.0.0" if lan else _LOOPBACK[0], port) as listener:
        links = [
            f"http://{host}:{listener.getsockname()[1]}/{key}{'/' if lan else ''}"
            for host in addresses or _LOOPBACK[:1]
        ]
        context.show({"url": links[0], "urls": links}, lambda screen, _: _announce(screen, links, lan, bool(addresses)))
        sys.stdout.flush()
        server = _Server(
            uvicorn.Config(app, log_level="error", ws="none", proxy_headers=False, timeout_graceful_shutdown=2)
        )
        server.feed = app.state.feed
        with suppress(KeyboardInterrupt):
            server.run([listener])


def room_addresses() -> list[str]:
    """This machine's own addresses, those of a home network first. Finding them sends nothing."""
    found = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
    usable = (address for address in found if not ipaddress.ip_address(address).is_loopback)
    return sorted(usable, key=lambda address: (not address.startswith("192.168."), not address.startswith("10.")))


def _listen(host: str, port: int | None) -> socket.socket:
    for candidate in _PORTS if port is None else (port,):
        try:
            return socket.create_server((host, candidate))
        except OSError as error:
            problem = "is in use" if error.errno == errno.EADDRINUSE else "isn't ours to use"
    raise Refused(f"Port {candidate} {problem}.", "Name another with --port N, or take any free one with --port 0.")


def _announce(screen: Screen, links: list[str], lan: bool, on_a_network: bool) -> None:
    screen.line("The table view is at ", Span(links[0], "bold", unbreakable=True))
    if lan:
        code = io.StringIO()
        segno.make(links[0], error="l").terminal(code, compact=True)
        for line in code.getvalue().splitlines():
            # Light on dark with its colours stated, so that it scans on any terminal's theme.
            screen.write(f"\x1b[97;40m{line}\x1b[0m\n" if screen.colour else f"{line}\n")
        for link in links[1:]:
            screen.line(dim("or "), Span(link, unbreakable=True))
        screen.line(
            "Anyone on this network with the link can look. It changes each time."
            if on_a_network
            else "This machine is on no network, so only it can look."
        )
    screen.line(dim("Ctrl-C stops it." + ("" if lan else " For the players' phones, add --lan.")))
