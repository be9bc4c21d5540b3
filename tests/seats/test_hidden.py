"""Planted names and numbers, looked for in every byte that a player's routes send."""

import html
import random
import re
from contextlib import closing, suppress
from urllib.parse import urlencode

import pytest

from ledger import Campaign, TallyError
from ledger.games import GAMES
from tests.seats.serving import campaign_of, get, next_event, opened, post, seated
from tests.table.planted import any_table_command, leak_in, setup

# Near misses, which draw suggestions, and lines that touch a rough foe. None has a planted word to be echoed.
GUESSES = (
    "roll ash zor",
    "give ash.potion zo",
    "mark ash.quu.prestige",
    "ash attacks zorc 6 6",
    "ash attacks ogre",
    "use ash ash.potion on=ogre",
    "use ash ash.potion on=z",
    "ash goes to xyzz",
    "note about=plug hello",
    "why ogre.hp",
    "undo",
)
PATHS = ("ogre.hp", "ogre.hp.max", "ogre.armor", "ogre.injury", "ogre.looks", "zor.hp", "party.at", "oakhold.ruler")


def without_noise(text):
    """A percentage, an entry's number in an attribute and a patch's line counts may be any number."""
    return re.sub(r'\d+%|(max|value|entry)="\d+"|(entry|reason)-\d+|entry \d+ of \d+|\[\d+,\d+\]|"\d+":\d+', "", text)


def all_that_is_sent(link, rng, latest):
    page = get(link).text
    panels = sorted({html.unescape(each) for each in re.findall(r'data-panel="([^"]+)"', page)})
    at = f"at={rng.randint(1, latest)}"
    routes = [f"?{at}", f"board?{at}", "review", "plots", "sessions", "actions", "sheet?who=ogre", "sheet?who=zor"]
    routes += ["prep", *(f"decide?who=ash&opening={each}" for each in ("advance", "swap&answer=nature"))]
    routes += [f"why?{urlencode({'path': path})}" for path in PATHS]
    routes += (f"{panel}&v.on=ogre" if "?" in panel else panel for panel in rng.sample(panels, min(8, len(panels))))
    yield page
    for route in routes:
        answer = get(link, route)
        assert answer.status < 500, route
        yield answer.text
    for route in ("events", "updates"):
        with closing(opened(link, route)) as stream:
            yield next_event(stream)[1]


@pytest.mark.parametrize("game", GAMES)
def test_nothing_planted_reaches_a_player_by_any_route(game):
    campaign_of(game, setup(game))
    rng = random.Random(15)
    with seated() as links, Campaign.open("w.tally") as campaign:
        campaign.dice = lambda sides: rng.randint(1, sides)
        ash, first = links["seats"]["ash"], campaign.now().number
        for _ in range(2):
            for _ in range(25):
                slip = rng.randint(first, campaign.now().number)
                correction = rng.choice(["undo", f"revert {slip} --cascade", f"amend {slip} who=bo --keep"])
                with suppress(TallyError):
                    is_a_slip = slip > first and rng.random() < 0.2
                    campaign.run(correction if is_a_slip else any_table_command(rng, campaign.now().table))
            sent = [post(ash, line=line, headers={"accept": rng.choice(["text/html", "*/*"])}).text for line in GUESSES]
            sent += (
                text for link in (ash, links["url"]) for text in all_that_is_sent(link, rng, campaign.now().number)
            )
            assert not [leak for text in sent if (leak := leak_in(without_noise(text)))]
        assert leak_in(without_noise(get(links["gm"]).text))
