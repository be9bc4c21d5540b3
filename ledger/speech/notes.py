"""A note with no quoting: `n ash freed the miller #justice`."""

import re
from contextlib import suppress

from ledger.command import Command, parse
from ledger.errors import TallyError
from ledger.names import matches, slug
from ledger.speech import costs
from ledger.speech.said import Said, Scene

_OPENING = re.compile(r"(?:n|note|(?P<pin>pin))(?::\s*|\s+(?:[-:]\s+)?|$)", re.IGNORECASE)
_IN_SECRET = re.compile(r"(?:(?:secretly|in secret|secret note)[,:]?|secret:|gm only[,:])\s+", re.IGNORECASE)
_DETAIL = re.compile(r"(about|tag|secret|pin|label|before)=\S+|--(dry-run|force|json|cascade|keep)")
_TAG = re.compile(r"#(\w*[^\W\d][\w-]*)([.,;:!?]*)")


def said_in_secret(line: str) -> str:
    """What follows "secretly," or "secret:", if the line opens so."""
    return line[opening.end() :] if (opening := _IN_SECRET.match(line)) else ""


def note_in(scene: Scene, line: str) -> Command | None:
    """It is about whoever it opens with. `#justice` is a tag, and `#secret` makes it one. `pin` pins it."""
    if not (opening := _OPENING.match(line)) or _is_quoted(text := line[opening.end() :]):
        return None
    if opening["pin"] and (not text or matches("pin", scene.table.spellings())):
        return None
    words = [*text.split(), "pin=yes"] if opening["pin"] else text.split()
    command = parse(["note", *filter(_DETAIL.fullmatch, words)])
    words = [word for word in words if not _DETAIL.fullmatch(word)]
    tags = [slug(found[1]) for word in words if (found := _TAG.fullmatch(word))]
    while words and _TAG.fullmatch(words[-1]):
        words.pop()
    command.words = [" ".join(word[1:] if _TAG.fullmatch(word) else word for word in words)]
    if about := _opens_with(Said(scene, command.words[0][:200])):
        command.details.setdefault("about", about)
    if "secret" in tags:
        command.details["secret"] = "yes"
    if tags := [*filter(None, [command.details.get("tag")]), *(tag for tag in tags if tag != "secret")]:
        command.details["tag"] = ",".join(tags)
    return command


def _opens_with(said: Said) -> str:
    """A name that two could have is nobody's. The start of a name will do if it has a capital, or is a player's."""
    first = 1 if said.word(0) == "the" else 0
    found = [
        each
        for each in said.things
        if each.start == first
        and (each.value not in ("gm", "party") or said.word(first) == each.value)
        and (not each.guessed or each.guessed[0].isupper() or said.table.kind(each.value) == "pc")
    ]
    best = min(found, key=lambda each: (-each.end, each.cost), default=None)
    if best is None:
        return ""
    rivals = (each for each in found if each.end == best.end and each.cost < best.cost + costs.SLIGHT)
    return best.value if all(each.value == best.value for each in rivals) else ""


def _is_quoted(text: str) -> bool:
    """Whether it is the shell's form: one quoted text, and details."""
    with suppress(TallyError):
        return text[:1] in '"“' and len(parse(f"note {text}").words) <= 1
    return False
