"""A recap or a chronicle written out to be sent: as Markdown, as plain text, or as Discord's messages."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from ledger.values import printable
from projections.recaps import DICE, GROWTH, STORY, Chronicle, Recap

# Discord takes 2,000 characters. Each is counted as UTF-16 does, and there is room for the part's number.
_LONGEST_PART = 1_950


class Style(NamedTuple):
    """The first three are templates. `safely` keeps anyone's words from turning into formatting or a mention."""

    title: str
    heading: str
    aside: str
    safely: Callable[[str], str]


def _on_one_line(text: str) -> str:
    return " ".join(printable(text).split())


def _escaped(text: str) -> str:
    text = re.sub(r"([\\`*_\[\]<>|~&#@])", r"\\\1", _on_one_line(text))
    return re.sub(r"^(\d*)([-+.)])(?= )", r"\1\\\2", text)


def _escaped_for_discord(text: str) -> str:
    """A backslash doesn't stop a mention there, and an invisible space does."""
    return _escaped(text).replace("\\&", "&").replace("\\@", "@\u200b")


_MARKDOWN = Style("# {}", "**{}**", "*{}*", _escaped)
_DISCORD = Style("# {}", "**{}**", "*{}*", _escaped_for_discord)
_TEXT = Style("{}", "{}:", "{}", _on_one_line)


def markdown(told: Recap | Chronicle) -> str:
    return "\n\n".join(_blocks(told, _MARKDOWN)) + "\n"


def plain_text(told: Recap | Chronicle) -> str:
    return "\n\n".join(_blocks(told, _TEXT)) + "\n"


def discord_parts(told: Recap | Chronicle) -> list[str]:
    """Broken between paragraphs where it can be, and otherwise between words."""
    parts = [""]
    for piece in (piece for block in _blocks(told, _DISCORD) for piece in _pieces(block)):
        if parts[-1] and _length(parts[-1] + piece) > _LONGEST_PART:
            parts.append("")
        parts[-1] = f"{parts[-1]}\n\n{piece}".lstrip()
    return [f"{part}\n({number}/{len(parts)})" for number, part in enumerate(parts, 1)] if parts[1:] else parts


def session_line(told: Recap) -> str:
    session = f"Session {told.session}{', so far' if told.open else ''}" if told.session else "Before the first session"
    return session + (f": {told.title}" if told.title else "")


def passages(told: Recap) -> dict[str, list[str]]:
    """The paragraphs under each heading. The story needs none, and the dice go with it. Growth has one each."""
    found = {"": [*told.paragraphs]}
    for title, lines in told.sections.items():
        if title == GROWTH:
            found[title] = lines
        elif title != STORY:
            found.setdefault("" if title == DICE else title, []).append(" ".join(lines))
    return found if any(found.values()) else {"": ["Nothing has been written down yet."]}


def _blocks(told: Recap | Chronicle, style: Style) -> Iterator[str]:
    safely = style.safely
    if isinstance(told, Recap):
        yield style.title.format(f"Previously, in {safely(told.campaign)}…")
        yield style.aside.format(safely(f"{session_line(told)} · {told.date} · {told.summary}"))
        for title, paragraphs in passages(told).items():
            text = [*map(safely, paragraphs)]
            yield from [f"{style.heading.format(title)}\n{text[0]}", *text[1:]] if title else text
        return
    yield style.title.format(f"The chronicle of {safely(told.campaign)}")
    for each in told.sessions:
        first, *rest = (safely(text) for paragraphs in passages(each).values() for text in paragraphs)
        yield from (f"{style.heading.format(safely(f'{session_line(each)} · {each.date}'))}\n{first}", *rest)
    if not told.sessions:
        yield "No session has been played yet."


def _pieces(block: str) -> Iterator[str]:
    """After a cut, a dash or a number could start a list. So an invisible space goes first."""
    piece = ""
    for word in re.findall(r"(?:\\.|\S){1,400}\s*", block):
        if _length(piece + word) > _LONGEST_PART:
            yield piece.rstrip()
            piece = "\u200b"
        piece += word
    yield piece


def _length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2
