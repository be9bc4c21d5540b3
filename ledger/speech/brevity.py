"""Shorter ways to say an exact command. They are only guesses: the listener keeps one that it hears rightly."""

from collections.abc import Iterator

from ledger.command import Command
from ledger.entries import Intent
from ledger.model.details import Details
from ledger.speech.readings import Reading
from ledger.speech.said import Scene
from ledger.spelling import COUNTING, spell


def shorter_lines(scene: Scene, exact: Reading) -> Iterator[str]:
    command, draft = exact.commands[0], exact.rehearsals[0].draft
    kept = Command("", [], {key: text for key, text in command.details.items() if key == "label"}, command.flags)
    for line in _lines(scene, draft.intent, draft.prose):
        yield " ".join(f"{line} {kept}".split())


def _lines(scene: Scene, intent: Intent, prose: str) -> Iterator[str]:
    typed = spell(intent)
    if intent.verb == "pick":
        del typed.details["for"]
    is_everyone = len(intent.who) > 1 and intent.who == scene.table.present()
    who = "all" if is_everyone else ",".join(intent.who)
    if intent.verb == "note":
        noted = Details(intent.details)
        tags = [*noted.words("tag"), *(["secret"] if noted.flag("secret") else [])]
        yield " ".join(["n", prose, *(f"#{tag}" for tag in tags)])
    elif intent.verb in ("roll", "use"):
        yield from _moves(scene, intent, who, typed)
    elif intent.verb in COUNTING:
        yield from _counts(intent, who, typed)
    elif intent.verb in ("pick", "harm", "heal", "fulfil", "advance", "swap", "agree"):
        verb = {"harm": "takes", "pick": ""}.get(intent.verb, f"{intent.verb}s")
        for details in _details(typed):
            yield " ".join([who, verb, *typed.words[1:], details])
            yield from [details] if intent.verb == "pick" else []
    elif intent.verb in ("propose", "decline"):
        yield f"{who} {intent.verb}s {prose} {Command('', [], typed.details)}"


def _details(typed: Command) -> Iterator[str]:
    """With no keys where a value can do without, and then as they are."""
    yield " ".join(_without_its_key(key, text) for key, text in typed.details.items())
    yield str(Command("", [], typed.details))


def _without_its_key(key: str, text: str) -> str:
    if key == "mod":
        return f"{int(text):+}"
    if text[-1:].isdigit():
        return f"{key} {text.replace(',', ' ')}"
    return key if text == "yes" else text.replace("-", " ").replace(",", ", ")


def _moves(scene: Scene, intent: Intent, who: str, typed: Command) -> Iterator[str]:
    game, vocabulary, faces = scene.game, scene.vocabulary, " ".join(map(str, intent.faces))
    telling = (word for word in intent.what.split("-") if word not in vocabulary.vague | vocabulary.filler)
    names = [next(telling, intent.what), intent.what.replace("-", " ") if intent.what in game.moves else intent.what]
    for word, short in game.shorthands.items():
        if short.move == intent.what and short.details and short.details.items() <= intent.details.items():
            names = [word]
            typed.details = {key: text for key, text in typed.details.items() if key not in short.details}
    if game.move(intent.what).anonymous:
        names, who = names[1:], ""
    for name in dict.fromkeys(names):
        for details in _details(typed):
            yield " ".join([who, name, faces, details])


def _counts(intent: Intent, who: str, typed: Command) -> Iterator[str]:
    what, details = intent.what.replace(".", " "), Command("", [], typed.details)
    if intent.amount is None or isinstance(intent.amount, int):
        amount = 1 if intent.amount is None else intent.amount
        yield f"{who} {what} {amount if intent.verb in ('mark', 'gain') else -amount:+} {details}"
    yield f"{who} {intent.verb}s {' '.join(typed.words[1:])} {what} {details}"
