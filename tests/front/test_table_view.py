"""The table view over HTTP, with no browser."""

import json
import os
import subprocess
import sys
import time
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from ledger import Campaign
from tests.ledgers import tally
from tests.seats.serving import next_event, opened

HOSTILE = "<img src=x onerror=alert(1)>"


@contextmanager
def served(*flags):
    """Yields the link, on loopback."""
    command = [sys.executable, "-m", "cli", "serve", "--json", *flags, *["--port", "0"] * ("--port" not in flags)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        try:
            link = urlsplit(json.loads(server.stdout.readline())["url"])
            yield f"http://127.0.0.1:{link.port}{link.path}"
        finally:
            server.kill()


@pytest.fixture(autouse=True)
def _campaign():
    lines = f"""game root
        add faction "{HOSTILE}"
        add pc ash "name={HOSTILE}!" drives=greed
        start
        note "{HOSTILE}" about=ash tag=greed
        note "A dragon" about=ash tag=greed secret=yes
        note "Another dragon" about=ash
        amend last secret=yes
        propose ash "{HOSTILE}"
        mark ash injury"""
    Path("s.play").write_text(lines)
    assert tally("run s.play -c w.tally").status == 0


def test_every_route_escapes_text_hides_secrets_and_only_reads():
    before = Path("w.tally").read_bytes()
    with served() as link:
        pages = [
            opened(link, path).read().decode()
            for path in ("", "?at=7", "board?at=7&secrets=1", "why?path=ash.name", "?path=ash.injury")
        ]
        pages.append(next_event(opened(link, "events"))[1])
        assert all("&lt;img" in page and "<img" not in page and "dragon" not in page for page in pages)
        assert "http" not in pages[0] + opened(link, "static/table.css").read().decode()
        assert [
            opened(link, path).status for path in ("why?path=nobody", "board?at=999", "why", "static/../app.py")
        ] == [404] * 4
        assert opened(link, method="POST").status == 405
    assert Path("w.tally").read_bytes() == before


def test_the_host_header_is_checked():
    with served() as link:
        assert [
            opened(link, headers={"Host": host}).status
            for host in ("localhost:1", "evil.example", "127.0.0.1.evil.example")
        ] == [200, 400, 400]


def test_the_room_needs_the_link():
    with served("--lan") as link:
        key = urlsplit(link).path.strip("/")
        assert len(key) >= 22
        assert [opened(link, path).status for path in ("", "static/table.js")] == [200, 200]
        keyless, paths = link.removesuffix(f"{key}/"), ("", "events", "static/table.js", f"{key[:-1]}/")
        assert [opened(keyless, path).status for path in paths] == [404] * 4


def test_a_port_in_use_is_a_clear_refusal():
    with served() as link:
        status, _, err = tally(f"serve --port {urlsplit(link).port}")
    assert (status, "is in use" in err) == (1, True)


def test_twenty_viewers_all_see_each_write_and_hold_up_no_writer(monkeypatch):
    monkeypatch.setattr("ledger.storage.store.LOCK_SECONDS", 3)
    with served() as link, ExitStack() as stack, Campaign.open("w.tally") as campaign:
        streams = [stack.enter_context(closing(opened(link, "events"))) for _ in range(20)]
        # None of them reads while these are written.
        for number in range(30):
            campaign.run(f'note "Round {number}"')
            time.sleep(0.01)
        for stream in streams:
            assert any("Round 29" in next_event(stream)[1] for _ in range(40))


def test_the_script_is_served_as_one_whatever_the_system_calls_it():
    Path("sitecustomize.py").write_text("import mimetypes\nmimetypes.add_type('text/plain', '.js')")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(Path.cwd()), prepend=os.pathsep)
        with served() as link:
            assert opened(link, "static/table.js").getheader("content-type").startswith("text/javascript")


def test_the_timeline_hides_a_note_whose_telling_was_undone():
    tally("amend 6 secret=no"), tally("undo")
    with served() as link:
        assert "dragon" not in opened(link, "board?at=11").read().decode()
