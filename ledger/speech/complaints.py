"""Saying what was understood of a line that has no reading, and what would do instead."""

from collections.abc import Iterator, Sequence

from ledger.errors import NotUnderstood
from ledger.forms import Hint
from ledger.names import nearest
from ledger.speech import costs
from ledger.speech.choosing import choose
from ledger.speech.matcher import STRAY, Cover, Fill, Frame, covers
from ledger.speech.said import MOST_TOKENS, Said
from ledger.values import listed, quote

_MOST_FRAMES = 12


class NoReading(NotUnderstood):
    """`strays` are the words that fit nowhere. With nothing `understood`, the line may be no spoken one at all."""

    def __init__(self, message: str, *hints: str, understood: str = "", strays: Sequence[Fill] = ()) -> None:
        super().__init__(message, *hints)
        self.understood, self.strays = understood, strays


def complaint(said: Said, frames: Sequence[Frame]) -> NoReading:
    if said.runs_on:
        return NoReading(f"That line has over {MOST_TOKENS} words.", "To keep it as a note, start it with n.")
    frame, cover = _nearest(said, frames)
    if frame is None or cover is None:
        return _with_no_frame(said)
    title = frame.title.removesuffix(" · sheet")
    if strays := cover.each(STRAY):
        words = listed(quote(fill.value) for fill in strays[:3])
        message = f"{title}: {words} {'fits' if len(strays) == 1 else 'fit'} nowhere."
    else:
        question = next((question for slot, question in frame.needs.items() if slot not in cover and question), "")
        message = f"{title}: {question.lower()}" if question else _unclear(said)
    hints = list(_next_steps(said, is_unclear=message == _unclear(said)))
    if frame.addable and strays and strays[-1].end - strays[0].start == len(strays) and "~slot" not in cover:
        name = said.text(strays[0].start, strays[-1].end)
        hints.append(Hint(f"If it is a new {frame.addable}", "add", frame.addable, name))
    return NoReading(message, *hints, understood=frame.title, strays=strays)


def _unclear(said: Said) -> str:
    """Every word fitted something, so the nearest frame says little of what was meant."""
    return f"The words of {quote(said.text(0, len(said)))} are known, but not what they do together."


def _next_steps(said: Said, is_unclear: bool) -> Iterator[str]:
    named = min(said.things, key=lambda each: (each.start, each.cost), default=None)
    if named is None or said.table.kind(named.value) != "pc":
        return
    if "item" in said.game.kinds and any(
        said.word(verb.end) in ("a", "an") for verb in said.verbs("have", "don", "take")
    ):
        yield Hint("If it is a new item", "add", "item", f"{named.value}.NAME")
    if (learned := said.vocabulary.learned_as) and said.verbs("learn"):
        yield Hint(f"If it is a new {learned}", "add", learned, f"{named.value}.NAME")
    if is_unclear:
        yield Hint(f"For what {said.table.name(named.value)} can do", "actions", named.value)


def _with_no_frame(said: Said) -> NoReading:
    """At most a name was understood."""
    named = min(said.things, key=lambda each: (each.start, each.cost, -each.end), default=None)
    name = said.table.name(named.value) if named else ""
    known = {place for each in said.things for place in range(each.start, each.end)} | said.filler
    left = [place for place in range(len(said)) if place not in known]
    if not left:
        return NoReading(f"{name or 'That'}: what happens?", understood=name)
    if named and said.verbs("pick") and all(debt.optional for debt in said.scene.debts if debt.who == named.value):
        return NoReading(f"No such choice is waiting for {name}.", understood=name)
    place = min(said.strange.intersection(left), default=left[0])
    word = quote(said.tokens[place].text)
    if place not in said.strange:
        message = f"{name}: {word} fits nowhere." if named else f"{word} needs more: who, and what happens?"
    elif named:
        message = f"{name}: there is no move, value or command called {word} here."
    else:
        message = f"There is no command, name or move called {word} here."
    strays = [Fill(place, place + 1, STRAY, said.tokens[place].text)]
    return NoReading(message, *_next_steps(said, is_unclear=False), understood=name, strays=strays)


def _nearest(said: Said, frames: Sequence[Frame]) -> tuple[Frame | None, Cover | None]:
    """The frame that accounts for most. One that found only a name has understood nothing."""
    best: tuple[int, Frame | None, Cover | None] = (3 * costs.STRAY + costs.MISSING, None, None)
    for frame in sorted(frames, key=lambda frame: frame.cost)[:_MOST_FRAMES]:
        for cost, cover in covers(said, frame, forgiving=True):
            if any(fill.slot not in ("~who", "~source", "~amount", "~faces", "remark", STRAY) for fill in cover.fills):
                best = min(best, (cost, frame, cover), key=lambda each: each[0])
                break
    return best[1:]


def suggestions(said: Said, problem: NoReading) -> Iterator[str]:
    """Lines close to this one that have just one reading."""
    lexicon, scene = said.lexicon, said.scene
    indexes = (
        scene.things,
        scene.belongings,
        lexicon.moves,
        lexicon.verbs,
        lexicon.fields("pc"),
        lexicon.fields("party"),
    )
    words = sorted({word for names in indexes for word in names.words if word.isalpha()})
    for stray in problem.strays[:2]:
        token = said.tokens[stray.start]
        fitting = [word for word in words if word[:1] == token.word[:1] and abs(len(word) - len(token.word)) < 3]
        for word in nearest(token.word, fitting, 0.72) if stray.start in said.strange else ():
            line = said.line[: token.start] + word + said.line[token.end :]
            if len(choose(Said(scene, line)).readings) == 1:
                yield line
