"""Joining and posting over HTTP, with no browser."""

import html
import os
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import pexpect
import pytest

from cli.web.feed import STREAMS
from cli.web.guard import POSTS
from cli.web.posts import BODY_BYTES
from ledger import Campaign
from tests.ledgers import tally
from tests.seats.serving import campaign_of, get, next_event, opened, port_of, post, seated
from tests.systems import has_terminals

EIGHT = ("ash", "bo", "cy", "di", "ed", "flo", "gus", "hal")


@pytest.fixture(autouse=True)
def _campaign():
    campaign_of("root", "".join(f"add pc {who}\n" for who in EIGHT) + "start")


def value(path):
    return int(tally(f"get {path}").out)


def test_a_seat_is_taken_once_until_the_gm_frees_it():
    with seated() as links:
        shared, ash = links["url"], links["seats"]["ash"]
        assert all(link.endswith("/") for link in (shared, links["gm"], ash))
        assert not any(link.split("/")[-2] in get(shared).text for link in (links["gm"], ash))
        assert ash.endswith(post(shared, "join", who="ash", key="one phone").json["link"])
        assert post(shared, "join", who="ash", key="one phone").status == 200
        assert post(shared, "join", who="ash", key="another phone").status == 409
        assert post(shared, "join", who="gm", key="another phone").status == 400
        assert [post(link, "room", free="ash").status for link in (shared, ash, links["gm"])] == [403, 403, 200]
        assert (get(ash).status, "link" in get(ash).text) == (404, True)
        assert not ash.endswith(post(shared, "join", who="ash", key="another phone").json["link"])


def test_links_outlive_a_restart_stay_out_of_the_campaign_and_can_be_replaced():
    with seated() as links:
        post(links["seats"]["ash"], line="mark ash injury", key="a")
    with seated(port=port_of(links)) as again:
        assert again == links
    tally("export all.jsonl")
    kept = b"".join(file.read_bytes() for file in Path().iterdir() if file.is_file())
    assert not any(link.split("/")[-2].encode() in kept for link in (links["gm"], *links["seats"].values()))
    with seated("--new-links", port=port_of(links)) as renewed:
        assert [get(each["gm"]).status for each in (links, renewed)] == [404, 200]


def test_the_same_key_writes_once_even_at_once_and_across_a_restart():
    with seated() as links, ThreadPoolExecutor(6) as pool:
        ash = links["seats"]["ash"]
        replies = list(pool.map(lambda _: post(ash, line="gain ash.coin 1", key="k"), range(6)))
        note = post(ash, line='note "Unspeakable"', key="n")
    with seated(port=port_of(links)):
        replies.append(post(ash, line="gain ash.coin 1", key="k"))
        assert post(ash, line='note "Unspeakable"', key="n") == note
        assert post(links["seats"]["bo"], line="gain bo.coin 1", key="k").status == 200
    assert (len(set(replies)), replies[0].status, value("ash.coin"), value("bo.coin")) == (1, 200, 1, 1)
    # Words stay in the campaign alone, where they can be struck.
    for file in Path(os.environ["XDG_CONFIG_HOME"]).rglob("*.db*"):
        with suppress(FileNotFoundError):
            assert b"Unspeakable" not in file.read_bytes()


def test_eight_seats_the_gm_and_a_terminal_writing_together_lose_nothing():
    def at_a_seat(who):
        return [post(links["seats"][who], line=f"gain {who}.coin 1", key=str(turn)).status for turn in range(12)]

    def at_the_gms():
        return [post(links["gm"], line="gain all coin 1", key=str(turn)).status for turn in range(12)]

    with seated() as links, ThreadPoolExecutor(9) as pool, Campaign.open("w.tally") as campaign:
        writers = [*(pool.submit(at_a_seat, who) for who in EIGHT), pool.submit(at_the_gms)]
        for _ in range(12):
            campaign.run("gain all coin 1")
        assert {status for writer in writers for status in writer.result()} == {200}
    assert ([value(f"{who}.coin") for who in EIGHT], tally("verify").status) == ([36] * 8, 0)


def test_each_kind_of_error_has_its_status_and_writes_nothing():
    with seated() as links:
        ash, fine = links["seats"]["ash"], "mark ash injury"
        answers = [
            (400, post(ash, line="ash xyzzy")),
            (400, post(ash, line="")),
            (400, post(ash, line=4)),
            (400, post(ash, line=fine, headers={"content-type": "text/plain"})),
            (403, post(ash, line="mark bo injury")),
            (403, post(links["url"], line=fine)),
            (403, post(ash, line=fine, headers={"origin": "http://elsewhere.example"})),
            (403, post(ash, line=fine, headers={"sec-fetch-site": "cross-site"})),
            (403, post(links["gm"], line="export stolen.jsonl")),
            (403, post(links["gm"], line="run s.play")),
            (403, post(links["gm"], line=f"{fine} -c other.tally")),
            (409, post(ash, line="spend ash.coin 5")),
            (413, post(ash, line="x" * BODY_BYTES)),
        ]
        assert [answer.status for _, answer in answers] == [status for status, _ in answers]
        assert all(set(answer.json) >= {"error", "hints", "status"} for _, answer in answers)
    assert (value("ash.injury"), Path("stolen.jsonl").exists()) == (0, False)


def test_a_link_has_a_limit_on_its_pace_and_its_streams_which_leaves_others_alone():
    with seated() as links, ExitStack() as stack:
        ash, bo = links["seats"]["ash"], links["seats"]["bo"]
        assert any(post(ash, line="").status == 429 for _ in range(POSTS[0] * 20))
        assert post(bo, line="mark bo injury").status == 200
        for _ in range(STREAMS):
            next_event(stack.enter_context(closing(opened(ash, "updates"))))
        assert get(ash, "updates").status == 429
        assert next_event(stack.enter_context(closing(opened(bo, "updates"))))


def test_actions_are_the_seats_own_and_an_update_is_a_small_part_of_the_page():
    with seated() as links, closing(opened(ash := links["seats"]["ash"], "updates")) as stream:
        assert "roll ash trust-fate" in [action["line"] for action in get(ash, "actions").json["actions"]]
        assert [get(ash, route).status for route in ("actions?who=bo", "form?who=bo", "entry?number=2")] == [403] * 3
        next_event(stream)
        written = post(ash, line="roll ash persuade 4 3", key="k").json["entry"]
        update = next(data for entry, data in iter(lambda: next_event(stream), None) if entry == written)
        assert len(update) <= len(get(ash).text) / 10


@has_terminals
def test_the_prompt_serves_the_seats_hears_them_and_takes_the_server_with_it():
    env = {**os.environ, "TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1", "NO_COLOR": "1"}
    command = ["-m", "cli", "play", "--seats", "--port", "0"]
    prompt = pexpect.spawn(sys.executable, command, env=env, dimensions=(30, 120), encoding="utf-8")
    prompt.expect(r"Players join at (http\S+/)")
    shared = prompt.match[1]
    ash = shared.rstrip("/") + post(shared, "join", who="ash", key="one phone").json["link"]
    prompt.expect(r"\x1b\[\?2004h")  # it is asking
    post(ash, line="mark ash injury 2")
    prompt.expect("Ash marks 2 injury")
    prompt.expect(r"\x1b\[\?2004h")  # a Ctrl-D that comes while the news is being printed is lost
    prompt.sendeof()
    prompt.expect(pexpect.EOF)
    with pytest.raises(ConnectionError):
        get(shared)


def test_the_gms_note_that_sounds_secret_is_asked_about_before_anyone_can_read_it():
    with seated() as links:
        asked = post(links["gm"], line="note secret the mayor is a spy", headers={"accept": "text/html"})
        hide, show = map(html.unescape, re.findall('data-line="([^"]+)"', asked.text))
        assert (asked.status, post(links["gm"], line=hide).status) == (400, 200)
        assert "mayor" not in get(links["url"]).text
        assert post(links["gm"], line=show).status == 200
        assert "mayor" in get(links["url"]).text


def test_the_gms_long_undo_is_asked_about_since_it_may_be_an_entry():
    with seated() as links:
        for _ in range(6):
            post(links["gm"], line="note Again")
        asked = post(links["gm"], line="undo 6", headers={"accept": "text/html"})
        one, several = map(html.unescape, re.findall('data-line="([^"]+)"', asked.text))
        assert (asked.status, one) == (400, "revert 6")
        assert "Again" in get(links["url"]).text
        assert post(links["gm"], line=several).status == 200
        assert "Again" not in get(links["url"]).text
