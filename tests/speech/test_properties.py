"""What holds of every line, in all five games."""

import random
from contextlib import suppress

import pytest

from cli.verbs import VALUED
from ledger import TallyError, limits
from ledger.command import parse
from ledger.entries import Intent
from ledger.forms import Hint
from ledger.games import GAMES
from ledger.speech import example_of, spoken_examples
from ledger.speech.choosing import _candidates
from ledger.speech.frames import frames_for
from ledger.speech.said import Said, Scene
from ledger.speech.vocabulary import vocabulary_in
from projections import actions, debts_of, reply
from projections.inputs import offer
from projections.previews import preview, told
from tests.ledgers import output, played
from tests.simulation import any_command, filled_in
from tests.speech.tables import effect_of, effects, listener, phrases_of, say, table


def lines_of_play(campaign, rng, count):
    """Exact lines that run, each entered once the test has seen it."""
    for _ in range(count):
        line = any_command(rng, campaign.now().table)
        with suppress(TallyError):
            campaign.run(line, dry_run=True)
            yield line
            campaign.run(line)


@pytest.mark.parametrize("game", GAMES)
def test_every_move_can_be_typed_by_the_title_that_is_printed(game):
    moment = table(game).now()
    rules, pc = moment.table.game, moment.table.things("pc")[0]
    for move in (move for move in rules.moves.values() if move.verbs and move.id not in ("check", "action")):
        said = Said(Scene(moment), f"{moment.table.name(pc)} {move.title}")
        found = _candidates(said, list(frames_for(said)))
        named = {
            rules.shorthands[word].move if word in rules.shorthands else word
            for each in found
            for word in each.meant.commands[0].words
        }
        assert move.id in named, move.title


@pytest.mark.parametrize("game", GAMES)
def test_every_name_in_play_can_be_typed_as_it_is_printed(game):
    campaign = table(game)
    things = campaign.now().table
    for thing in things.everything():
        if things.kind(thing) != thing:
            owner = things.name(thing.partition(".")[0]) + "'s " if "." in thing else ""
            (reading,) = listener(campaign).hear_spoken(f"remove {owner}{things.name(thing)}").readings
            assert reading.commands[0].words == [thing]


@pytest.mark.parametrize("game", GAMES)
def test_every_option_on_offer_can_be_typed_as_it_is_printed(game):
    campaign, rng, tried = table(game), random.Random(3), 0
    for _ in lines_of_play(campaign, rng, 150):
        for debt in debts_of(campaign.now())[:1]:
            for option in debt.options:
                with suppress(TallyError):
                    meant, tried = effect_of(campaign, f"pick {debt.who} {option}"), tried + 1
                    assert meant in effects(campaign, f"{debt.name} picks {option.replace('-', ' ')}"), option
    assert tried or game in ("daggerheart", "ryuutama")


@pytest.mark.parametrize("game", GAMES)
def test_every_exact_line_reads_as_it_did_and_so_does_its_briefest_form(game):
    campaign = table(game)
    for line in lines_of_play(campaign, random.Random(1), 120):
        (reading,) = listener(campaign).hear(line).readings
        assert reading.commands == [parse(line)]
        if reading.rehearsals:
            assert effects(campaign, listener(campaign).briefest(parse(line))) == [reading.effect], line


@pytest.mark.parametrize("game", GAMES)
def test_the_preview_is_what_enter_then_does(game):
    campaign, rng, entered = table(game), random.Random(2), 0
    campaign.dice = None  # a preview that rolled would fail
    for phrase in rng.choices(phrases_of(game)["phrase"], k=90):
        before, heard = campaign.now(), listener(campaign).hear(phrase["typed"])
        seen = preview(heard)
        assert campaign.now().head == before.head
        if seen.state == "ready" and any(each.rolls_dice for each in heard.readings[0].rehearsals):
            continue
        campaign.dice = lambda sides: 1
        printed = say(campaign, phrase["typed"])
        campaign.dice = None
        if seen.state != "ready":
            assert campaign.now().head == before.head
        elif rehearsals := heard.readings[0].rehearsals:
            entered += 1
            assert told(heard.readings[0], briefly=True).partition(";")[0] in printed
            assert len(rehearsals) > 1 or campaign.now().head.state == rehearsals[0].draft.state
    assert entered > 30


@pytest.mark.parametrize("game", GAMES)
def test_any_jumble_of_the_tables_words_gets_an_answer(game):
    campaign, rng = table(game), random.Random(4)
    words = [word for phrase in phrases_of(game)["phrase"] for word in phrase["typed"].split()]
    words += ['"', "=", "-", "?", "--force", "ß", "İ", "²", "٣", "9" * 30, "x=", "d0", ",", "and"]
    for _ in range(300):
        line = " ".join(rng.choices(words, k=rng.randint(1, 9)))
        ear = listener(campaign)
        heard = ear.hear(line)
        assert preview(heard).text, line
        if heard.problem:
            assert all(len(ear.hear(each).readings) == 1 for each in ear.suggestions(line, heard.problem))


@pytest.mark.parametrize("words", ["4 3 ", "pip and ", "guard, ", "hit hard ", "x"])
def test_a_line_at_the_length_limit_is_answered(words):
    line = ("bramble engages " + words * limits.LINE)[: limits.LINE]
    assert listener(table("root")).hear(line).problem.message


@pytest.mark.parametrize("game", GAMES)
def test_every_command_in_a_hint_is_understood(game):
    """One that a reply offers runs. One that a refusal offers may be refused in its turn, but is no nonsense."""
    campaign, rng, tried = table(game), random.Random(5), 0
    for _ in range(250):
        try:
            receipt = campaign.run(any_command(rng, campaign.now().table))
            offers = [*reply(receipt).offers, *reply(receipt).owed]
        except TallyError as refusal:
            hints = (hint for hint in refusal.hints if isinstance(hint, Hint) and refusal.status == 1)
            offers = [
                offer(campaign.now().table, hint) for hint in hints if hint.form.intent != Intent(hint.form.intent.verb)
            ]
        for each in (each for each in offers if all(wanted.choices or wanted.dice for wanted in each.inputs)):
            if any(wanted.bare for wanted in each.inputs):
                continue
            tried, line = tried + 1, filled_in(rng, each.line, each.inputs)
            try:
                output(campaign, line + (" --dry-run" if parse(line, VALUED).verb in campaign.verbs else ""))
            except TallyError as problem:
                assert problem.status == 1, f"{line}: {problem}"
    assert tried > 5


@pytest.mark.parametrize("game", GAMES)
def test_a_debt_in_status_is_answered_by_the_line_beside_it(game):
    campaign, rng = table(game), random.Random(6)
    for _ in lines_of_play(campaign, rng, 80):
        for debt in debts_of(campaign.now()):
            with suppress(TallyError):
                receipt = campaign.run(filled_in(rng, debt.line, debt.inputs), dry_run=True)
                assert receipt.written[0].entry.intent.follows == debt.entry
    assert actions(campaign.now(), campaign.now().table.things("pc")[0]).actions


@pytest.mark.parametrize("game", GAMES)
def test_the_lines_that_help_shows_are_understood_in_that_game(game):
    campaign = table(game)
    for line, _ in spoken_examples(campaign.now()):
        assert len(effects(campaign, line)) == 1, line
    for verb in vocabulary_in(campaign.now().table.game.folder).examples:
        try:
            output(table(game), example_of(campaign.now(), verb))
        except TallyError as problem:
            assert problem.status == 1, f"{verb}: {problem}"


def test_homebrew_is_spoken_on_the_day_that_it_is_loaded(tmp_path):
    pack = tmp_path / "pack.toml"
    pack.write_text(
        """[move.stir-the-crowd]
        also = ["rabble rouse"]
        stat = "charm"
        bands.hit.picks = 1
        options.riot = { also = ["smash things"], effects = [{ do = "mark", path = "unrest", to = "party" }] }
        [track.unrest]
        owner = "party"
        also = ["heat"]""",
        "utf-8",
    )
    campaign = played("root", "add pc ash")
    output(campaign, f"import {pack.as_posix()}")
    for line in ("ash stirs the crowd 4 4 riot", "ash rabble rouses 4 4, smashes things"):
        assert effects(campaign, line) == [effect_of(campaign, "roll ash stir 4 4 pick=riot")]
    assert effects(campaign, "+2 heat") == [effect_of(campaign, "mark party unrest 2")]
