"""Splitting a line into words, and sorting those into a verb, details and flags."""

import re
from collections.abc import Collection, Sequence

from msgspec import Struct

from ledger import limits
from ledger.errors import NotUnderstood
from ledger.names import slug
from ledger.values import quote

PROSE_VERBS = frozenset({"note", "propose", "decline", "amend"})
# These may keep a few words of scenery, as `remark="the gate"`.
REMARKED_VERBS = frozenset(
    {"roll", "use", "pick", "harm", "heal", "mark", "gain", "clear", "spend", "fulfil", "give", "buy", "sell"}
)
_PROSE_KEYS = frozenset({"about", "tag", "secret", "kind", "label", "before", "who", "name", "on", "with"})
_PROSE_KEYS |= {"ab", "abo", "abou", "ta"}
# These are compiled when they are first used, which for a plain roll is never.
_DETAIL = r"(?s)([\w.'’\u0300-\u036f-]{1,200})=(.*)"
# A single quote opens only where a word or value starts and closes only where one ends, so apostrophes are free.
_PIECE = r"""(?sx)(?P<gap>\s+)
    | "(?P<straight>(?:[^"\\]|\\.)*+)"
    | [“„«”](?P<curly>[^“”»]*+)[”“»"]
    | (?<![^\s=])['‘](?P<single>.{0,10000}?)['’](?!\S)
    | (?P<bare>[^\s"“„«”='‘]+|[='‘])"""
_QUOTES = frozenset("\"'“„«”‘")


class Command(Struct):
    """A command as typed. A flag that takes no value holds the empty string."""

    verb: str
    words: list[str] = []
    details: dict[str, str] = {}
    flags: dict[str, str] = {}

    def __str__(self) -> str:
        return self.line()

    def line(self, quote_last: bool = False) -> str:
        """The command as it would be typed. With `quote_last`, its last word is in quotes even if it needs none."""
        words = [_quoted(word, quote_last and index == len(self.words)) for index, word in enumerate(self.words, 1)]
        details = (f"{key}={_quoted(value) if value else ''}" for key, value in self.details.items())
        flags = (f"--{name} {_quoted(value)}" if value else f"--{name}" for name, value in self.flags.items())
        return " ".join([self.verb, *words, *details, *flags])


def split(line: str) -> list[str]:
    _check_length(len(line))
    if _QUOTES.isdisjoint(line):
        return line.split()
    words: list[str] = []
    position, fresh, pieces = 0, True, re.compile(_PIECE)
    while position < len(line):
        if not (piece := pieces.match(line, position)):
            raise NotUnderstood(f"A quotation mark is never closed: {quote(line[position:])}", "Add the closing mark.")
        position = piece.end()
        if piece.lastgroup != "gap":
            text = piece[piece.lastgroup or 0]
            if fresh:
                words.append("")
            words[-1] += re.sub(r'\\(["\\])', r"\1", text) if piece.lastgroup == "straight" and "\\" in text else text
        fresh = piece.lastgroup == "gap"
    return words


def parse(words: str | Sequence[str], valued: Collection[str] = ("as",)) -> Command:
    """From a line, or from a shell's words. `valued` are the flags that take a value. Flags may come anywhere."""
    if isinstance(words, str):
        words = split(words)
    else:
        _check_length(sum(map(len, words)))
    if len(words) > limits.WORDS:
        raise NotUnderstood(
            f"That is {len(words):,} words; the limit is {limits.WORDS:,}.", "Put a note's text in quotes."
        )
    command, rest = Command(""), iter(words)
    for word in rest:
        if word == "--":
            command.words += rest
        elif word[:1] == "-" and (flag := _flag(word)):
            name, equals, value = flag.partition("=")
            if name in valued and not equals and (value := next(rest, "")) == "":
                raise NotUnderstood(f"--{name} needs a value after it.")
            command.flags[name] = value
        elif not command.verb:
            command.verb = slug(word) or quote(word)
        elif "=" in word and (detail := _detail(command.verb, word)):
            if detail[0] in command.details:
                raise NotUnderstood(f"{detail[0]}= is given twice.", f"A list takes commas: {detail[0]}=one,two")
            command.details[detail[0]] = detail[1]
        else:
            command.words.append(word)
    return command


def _flag(word: str) -> str:
    if word in ("-c", "-h"):
        return "campaign" if word == "-c" else "help"
    name = word.partition("=")[0]
    return word[2:] if name[:2] == "--" and name[2:3].isalpha() and " " not in name else ""


def _detail(verb: str, word: str) -> tuple[str, str] | None:
    if verb == "sql" or not (detail := as_detail(word)):
        return None
    # A shell has taken the quotes off, so a sentence is told from a detail by its spaces.
    return None if verb in PROSE_VERBS and " " in word and detail[0] not in _PROSE_KEYS else detail


def as_detail(word: str) -> tuple[str, str] | None:
    """The key and the value, if it has the form `key=value`."""
    if (found := re.fullmatch(_DETAIL, word)) and (key := ".".join(map(slug, found[1].split(".")))):
        return key, found[2]
    return None


def _quoted(word: str, always: bool = False) -> str:
    if not always and re.fullmatch(r"[\w.,:+@%/-]+", word):
        return word
    return '"' + word.replace("\\", "\\\\").replace('"', '\\"') + '"'


def _check_length(length: int) -> None:
    if length > limits.LINE:
        raise NotUnderstood(f"That command has {length:,} characters; the limit is {limits.LINE:,}.", "Split it up.")
