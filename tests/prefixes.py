"""Every word that a prefix can stand for. Running this pins the shortest prefixes that aren't pinned yet.

A pin such as `reco|ncile` says that `reco`, and all that lies between it and the whole word, means `reconcile`.
"""

import json
from functools import partial

from cli.verbs import VERBS, verb_named
from ledger import TallyError
from ledger.actions.moves import move_named
from ledger.actions.things import kind_named, kind_words
from ledger.campaign import WRITING_VERBS, writing_verb
from ledger.games import GAMES
from ledger.language import details, paths
from ledger.model.shapes import Scope
from tests.ledgers import ROOT, played

PINS = ROOT / "tests" / "fixtures" / "prefixes.json"


def places(game_id):
    """Each place in a line: its vocabulary, the words that fit there, and the function that reads one."""
    if not game_id:
        yield "verb", "verb", VERBS, verb_named
        yield "writing verb", "verb", WRITING_VERBS, writing_verb
        return
    table = played(game_id).now().table
    game = table.game
    yield "kind", "kind", kind_words(game), partial(kind_named, game)
    for verb, words in game.words_for.items():
        yield verb, "rule", set(words.values()), partial(move_named, game, verb)
    moves = [(verb, move) for move in game.moves.values() if move.verbs for verb in (*move.verbs, "pick")]
    for verb, move in (*((verb, None) for verb in WRITING_VERBS), *moves):
        shapes = game.takes(verb, move)
        if move:  # `to=` goes by its value, and with a number it is still `total=`
            shapes = {key: shape for key, shape in shapes.items() if key != "to"}
        read = partial(details.key_named, shapes=shapes, scope=Scope(table, move=move), verb=verb)
        yield f"{verb} {move.id} key" if move else f"{verb} key", f"{verb} key", shapes, read
    for kind in game.kinds.values():
        fields = [name for name in kind.fields if "*" not in name]
        yield f"{kind.name} path", "", fields, partial(_path, table, kind, {})
        if kind.details:
            read = partial(_path, table, kind, kind.details)
            yield f"add {kind.name} key", "add key", kind.details, read


def _path(table, kind, extra, typed):
    return paths.detail_named(table, kind.name, kind, extra, typed)[0]


def meaning(read, typed):
    try:
        return read(typed)
    except TallyError as problem:
        return problem.message


def forms(pin):
    """All that a pin allows: each step of a path cut at each place, with the other steps whole."""
    steps = pin.replace("|", "").split(".")
    for index, step in enumerate(pin.split(".")):
        for length in range(len(step.partition("|")[0]), len(steps[index]) + 1):
            yield ".".join([*steps[:index], steps[index][:length], *steps[index + 1 :]])


def _pin(word, read):
    steps, pins = word.split("."), []
    for index, step in enumerate(steps):
        length = len(step)
        while length > 1 and meaning(read, ".".join([*steps[:index], step[: length - 1], *steps[index + 1 :]])) == word:
            length -= 1
        pins.append(f"{step[:length]}|{step[length:]}".rstrip("|"))
    return ".".join(pins)


def pinned(game_id):
    """The pins of each place. In the file, places that have the same pins share a line."""
    lines = json.loads(PINS.read_text("utf-8")).get(game_id or "every game", {}) if PINS.exists() else {}
    return {place: pins.split() for pins, shared in lines.items() for place in shared.split(", ")}


def _lines(game_id):
    old, sharing = pinned(game_id), {}
    for place, _, words, read in places(game_id):
        pins = {pin.replace("|", ""): pin for pin in old.get(place, ())}
        pins |= {word: _pin(word, read) for word in words if word not in pins}
        if pins:
            sharing.setdefault(" ".join(pins[word] for word in sorted(pins)), []).append(place)
    return {pins: ", ".join(shared) for pins, shared in sharing.items()}


if __name__ == "__main__":
    document = {game_id or "every game": _lines(game_id) for game_id in ("", *GAMES)}
    PINS.write_text(json.dumps(document, indent=0) + "\n", "utf-8")
