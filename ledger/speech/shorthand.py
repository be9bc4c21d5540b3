"""The short forms of the first release, each spelled out into the exact command. They are read before anything else."""

import re
from contextlib import suppress

from ledger.actions.verbs import TYPED
from ledger.engine.answers import still_owed
from ledger.engine.debts import StoredDebt, debts
from ledger.errors import NotUnderstood, TallyError
from ledger.history.moment import Moment
from ledger.language import paths
from ledger.model.notation import looks_like_dice
from ledger.model.table import Table
from ledger.names import Spellings, choose, matches, slug
from ledger.newer_words import newer_words
from ledger.values import is_number, plain_minus, quote

LETTERS = {"u": "undo", "r": "redo", "s": "status", "l": "log", "n": "note"}
_SUBJECT_VERBS = [
    *(name for name, verb in TYPED.items() if "who" in verb.parts and name not in ("add", *newer_words("verb"))),
    "sheet",
    "why",
    "odds",
    "log",
]
_GLUED = re.compile(r"([^\W\d][\w.-]*[^\W\d])([+-][0-9]+)")  # injury+1


def opens_with_a_name(moment: Moment, words: list[str], verbs: Spellings) -> bool:
    is_name = words[0] == "all" or bool(matches(words[0], moment.table.spellings()))
    return is_name and words[0] not in verbs and words[0] not in LETTERS


def spelled_out(moment: Moment, words: list[str], verbs: Spellings) -> list[str]:
    """With the verb put in front. An exact command wins over a name, and an exact name over a prefix of either."""
    table = moment.table
    if words[0].startswith("-") or _is_command(table, words, verbs):
        return words
    first, *rest = paths.joined(table, words)
    if rest and not looks_like_dice(rest[-1]) and (glued := _GLUED.fullmatch(rest[-1])):
        rest[-1:] = glued.groups()
    word, names = slug(first.partition(".")[0].partition(",")[0]), Spellings({**table.spellings(), "all": "all"})
    if word not in names:
        if found := _without_subject(table, words, word):
            return found
        newer = {verb: release for verb, release in newer_words("verb").items() if verb not in names}
        either, hint = Spellings(verbs | names), "Type help for the short forms."
        meant = choose(first.partition(".")[0], either, "command or name", hint, newer=newer)
        if meant in verbs and not (meant in names and meant in newer_words("verb")):
            return words
    return _about(table, first, rest)


def _is_command(table: Table, words: list[str], verbs: Spellings) -> bool:
    """Someone called Mark is meant when no subject follows."""
    word, following = slug(words[0]), "".join(words[1:2]).partition(".")[0]
    if word in newer_words("verb"):
        return False  # it has the word only if nothing else does
    return word in verbs and (not table.kind(word) or bool(matches(following, [*table.spellings(), "all"])))


def _without_subject(table: Table, words: list[str], word: str) -> list[str]:
    """`u`, `2d6`, a care move, the answer to a question, or one of the GM's or the party's values."""
    if word in LETTERS:
        return [LETTERS[word], *words[1:]]
    if looks_like_dice(words[0]):
        return ["roll", *words]
    if word in table.game.moves and table.game.moves[word].anonymous:
        return ["use", word]
    if debt := _answered_by(table, "", words[0]):
        return ["pick", debt.who, *words]
    holders = (who for who in ("gm", "party") if table.game.kinds[who].first_release_field(word))
    return next((_about(table, who, words) for who in holders), [])


def _about(table: Table, who: str, rest: list[str]) -> list[str]:
    """`ash persuade 4 3`, `ash exhaustion +1`, `ash strain`, `ash harm 2`, or just `ash`."""
    bare = [word for word in rest if "=" not in word and not word.startswith("--")]
    if (
        bare
        and re.fullmatch(r"[+-][0-9]+", amount := plain_minus(bare[-1]))
        and (counted := _count(table, [who, *bare[:-1]], amount))
    ):
        return [*counted, *(word for word in rest if word not in bare)]
    if not rest or "." in who:
        return ["get" if paths.walk(table, [who, *bare]).field else "sheet", who, *rest]
    subject, word, fitting = paths.subjects(table, who)[0], slug(rest[0]), table.game.words_for
    if word in _SUBJECT_VERBS and word not in fitting["roll"]:
        return [word, who, *rest[1:]]
    if _answered_by(table, subject, rest[0]):
        return ["pick", who, *rest]
    if not bare:
        return ["set", who, *rest]
    is_value = paths.walk(table, [who, *bare]).field is not None
    moves = Spellings(fitting["use"] | fitting["roll"])
    if len(bare) == 1 and table.kind(f"{subject}.{word}"):
        # The start of a newer move's name doesn't take the name of a thing of theirs: a rope is no Rope-a-Dope.
        moves = Spellings(
            {key: each for key, each in moves.items() if key == word or each not in table.game.newer("rule")}
        )
    if word in moves or (matches(word, moves) and not (is_value and table.has(f"{subject}.{word}"))):
        move = choose(word, moves, "move", newer=table.game.newer("rule"))
        # A move that can be made either way is rolled if dice were typed.
        return [
            "use" if move in fitting["use"] and (move not in fitting["roll"] or len(bare) == 1) else "roll",
            who,
            *rest,
        ]
    if looks_like_dice(rest[0]):
        return ["roll", who, *rest]
    if is_value and is_number(bare[-1]):
        path = " ".join([who, *bare[:-1]])
        raise NotUnderstood(
            f"Add {bare[-1]}, or set it to {bare[-1]}?", f"To add: {path} +{bare[-1]}", f"To set: set {path} {bare[-1]}"
        )
    if is_value:
        return ["set" if paths.walk(table, [who, *bare]).rest else "get", who, *rest]
    raise NotUnderstood(f"There is no move or value called {quote(rest[0])}.", "Type moves to list them.")


def _count(table: Table, words: list[str], amount: str) -> list[str]:
    with suppress(TallyError):
        found, field = paths.field_path(table, words)
        if not found.rest:
            if amount[0] == "+" or (field.signed and field.mark):
                return ["gain" if field.pool or field.signed else "mark", *words, amount.lstrip("+")]
            return ["spend" if field.pool or field.spend else "clear", *words, amount[1:]]
    return []


def _answered_by(table: Table, who: str, word: str) -> StoredDebt | None:
    """The latest debt with this very word among its options, or as the detail that it wants."""
    key, equals, _ = word.partition("=")
    for debt in debts(table, who, optional=True):
        owed = still_owed(table, debt)
        is_dice = any(each.dice for each in owed.inputs) and is_number(word.partition(",")[0])
        is_wanted = any(each.key == slug(key).removesuffix("-total") and not each.bare for each in owed.inputs)
        if is_wanted if equals else is_dice or slug(word.partition(",")[0]) in owed.options:
            return debt
    return None
