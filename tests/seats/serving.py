"""A table with seats, served on loopback, and a plain HTTP client for it."""

import http.client
import json
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from tests.ledgers import tally


class Answer(NamedTuple):
    status: int
    text: str

    @property
    def json(self):
        return json.loads(self.text)


def campaign_of(game, script, file="w.tally"):
    Path("s.play").write_text(f"game {game}\n{script}", "utf-8")
    result = tally(f"run s.play -c {file}")
    assert result.status == 0, result.err


@contextmanager
def seated(*flags, port=0):
    """Yields what `--json` prints. The server is killed at the end, as by a power cut."""
    command = [sys.executable, "-m", "cli", "serve", "--seats", "--json", "--port", str(port), *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        try:
            yield json.loads(server.stdout.readline())
        finally:
            server.kill()


def port_of(links):
    return urlsplit(links["url"]).port


def opened(link, route="", method="GET", body=None, headers=None):
    connection = http.client.HTTPConnection(urlsplit(link).netloc, timeout=30)
    connection.request(method, urlsplit(link).path + route, body, headers or {})
    return connection.getresponse()


def get(link, route=""):
    with closing(opened(link, route)) as response:
        return Answer(response.status, response.read().decode())


def post(link, route="entries", headers=None, **body):
    headers = {"content-type": "application/json", **(headers or {})}
    with closing(opened(link, route, "POST", json.dumps(body), headers)) as response:
        return Answer(response.status, response.read().decode())


def next_event(stream):
    """Its id and its data."""
    lines = iter(lambda: stream.readline().decode(), "")
    entry = int(next(line for line in lines if line.startswith("id: "))[4:])
    return entry, "".join(iter(lambda: next(lines), "\n"))
