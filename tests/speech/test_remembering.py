"""What is kept from one key to the next never outlives the moment that it was true of."""

import pytest

from ledger import Refused
from projections.previews import preview
from tests.ledgers import played
from tests.speech.tables import listener

LINE = "ash marks 1 injury"


@pytest.fixture
def campaign():
    return played("root", "add pc ash\nstart")


def injury_after(campaign):
    return listener(campaign).hear(LINE).readings[0].changes["ash.injury"]


def test_a_line_is_read_afresh_after_a_write(campaign):
    assert injury_after(campaign) == 1
    campaign.run("mark ash injury 2")
    assert injury_after(campaign) == 3


def test_and_after_a_batch_is_rolled_back(campaign):
    with campaign.batch(dry_run=True):
        campaign.run("mark ash injury 2")
        assert injury_after(campaign) == 3
    campaign.run("mark ash injury 1")
    assert injury_after(campaign) == 2


def test_a_new_name_is_heard_at_once(campaign):
    assert preview(listener(campaign).hear("bo marks 1 injury")).state == "refused"
    campaign.run("add pc bo")
    assert preview(listener(campaign).hear("bo marks 1 injury")).state == "ready"


def test_hints_added_to_a_refusal_are_not_in_the_next(campaign):
    first = listener(campaign).hear("spend ash coin 5").problem
    hints, first.hints = first.hints, ("Added by a front end.",)
    second = listener(campaign).hear("spend ash coin 5").problem
    assert isinstance(second, Refused)
    assert (type(second), second.message, second.hints) == (type(first), first.message, hints)


def test_a_moment_with_secrets_is_not_given_to_one_who_asks_without(campaign):
    campaign.run('note "The reeve lies" secret=yes')
    verbs = [next(campaign.now(secrets=secrets).standing()).intent.verb for secrets in (True, False, True)]
    assert verbs == ["note", "start", "note"]
