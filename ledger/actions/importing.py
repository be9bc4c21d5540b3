"""`import`: a whole party or a homebrew pack, as one entry. No line can say it, so it is only ever submitted."""

from msgspec import structs

from ledger.actions.things import ADD
from ledger.actions.verb import Verb
from ledger.command import Command, parse
from ledger.engine import things
from ledger.engine.play import Play
from ledger.entries import Intent
from ledger.errors import NotUnderstood, all_at_once
from ledger.forms import Form, Hint
from ledger.kit.counters import counter_fields
from ledger.kit.game import Game
from ledger.language.phrase import Phrase
from ledger.model.details import Details
from ledger.model.schema import Numbers
from ledger.state import PACKS

# A pack is stored with this, and one from the first release has none. Some of its effects were read otherwise.
_EDITION = {"edition": 2}
_FEW = 3  # rules in a section


def rules_after(game: Game, intent: Intent) -> Game:
    return game.with_pack(intent.pack, from_first_release="edition" not in intent.details)


def _checked(phrase: Phrase, intent: Intent) -> Intent:
    if bool(intent.pack) == bool(intent.steps) or intent.details not in ({}, _EDITION):
        raise NotUnderstood("An import has either a pack or steps, and no details.")
    if intent.steps:
        return structs.replace(intent, steps=tuple(_checked_step(phrase, step) for step in intent.steps))
    from ledger.kit.packs import inspect_pack  # no other write needs it

    pack, problems = inspect_pack(phrase.table, intent.pack)
    if problems:
        raise all_at_once(NotUnderstood, "The pack", problems)
    return Intent("import", pack=pack, details=dict(_EDITION))


def _checked_step(phrase: Phrase, step: Intent) -> Intent:
    """Its details may name whoever the earlier steps add."""
    if not step.who or step != Intent("add", step.who, step.what, details=step.details):
        raise NotUnderstood("Each step of an import is an add.")
    step = ADD.finish(Phrase(phrase.table, Command("add"), phrase.past, ADD.usage), step)
    phrase.table = things.with_only_added(phrase.table, step.what, step.who)
    return step


def _import(play: Play) -> None:
    whole = play.intent
    for step in whole.steps:
        play.intent, play.details = step, Details(step.details)
        said = len(play.hints)
        ADD.act(play)
        play.hints[said:] = [f"{play.name(step.who[0])}: {hint}" for hint in play.hints[said:]]
    play.intent = whole
    if whole.pack:
        _load_pack(play)


def _load_pack(play: Play) -> None:
    old, new = Game.of(play), rules_after(Game.of(play), play.intent)
    play.game = new
    play.write(PACKS, (*play.private(PACKS), str(play.entry)))
    play.cause = "homebrew"
    everything = list(play.everything())
    for rule in new.counters(play.intent.pack):
        is_new = old.kinds[rule.owner].first_release_field(rule.id) is None
        fields = counter_fields(old.kinds[rule.owner], rule)
        for thing in [thing for thing in everything if play.kind(thing) == rule.owner]:
            things.furnish(play, thing, [field for field in fields if is_new or field.name != rule.id], {})
            things.clamp(play, thing, fields[-1])
    _say_how_to_use(play, new)


def _say_how_to_use(play: Play, game: Game) -> None:
    """A long list is summed up in the reply, so it gets an example and a way to see the rest."""
    who = next(iter(play.present()), "ash")
    for section, rules in play.intent.pack.items():
        first = game.catalogue[section].get(next(iter(rules), "")) if len(rules) > _FEW else None
        if isinstance(first, Numbers) and first.sample:
            play.hint(Hint("To use one", Form.of(parse(first.sample.replace(" ash.", f" {who}.")))))
            play.hint(Hint("To list them", "moves", section))


IMPORT = Verb(
    "import", "FILE", "Read a party or homebrew.", "import party.csv", _import, ("pack", "steps"), finish=_checked
)
