"""An evening told in order: every turn of its story, and of its rolls, those that mattered most."""

from collections.abc import Iterator
from typing import NamedTuple

from ledger.entries import Record
from ledger.events import Noted, Rolled
from ledger.model.details import Details
from projections.notes import is_a_claim
from projections.phrasebook import filled
from projections.sentences import Teller, sentence
from projections.turns import FELL, Turn, told, turns_of

_MOST_MOVES = 12  # beside those that can't be left out
_NEEDED = 4  # the weight of one that can't
_PINNED = "It was written down for {about}: “{words}”"
_LONG_PARAGRAPH = 600  # characters


class Line(NamedTuple):
    """A sentence, or a note as it was written. `subject` is the name that a sentence of ours starts with."""

    text: str
    subject: str = ""


class Story(NamedTuple):
    scenes: list[list[Line]]

    @property
    def lines(self) -> list[str]:
        return [line.text for scene in self.scenes for line in scene]

    @property
    def paragraphs(self) -> list[str]:
        """A scene each, or for a long one, several of about the same size."""
        found: list[str] = []
        for sentences in map(_run_together, self.scenes):
            count = 1 + sum(map(len, sentences)) // _LONG_PARAGRAPH
            size = -(-len(sentences) // count)
            found += (" ".join(sentences[start : start + size]) for start in range(0, len(sentences), size))
        return found


def _run_together(scene: list[Line]) -> list[str]:
    """Two short sentences about one person make one, and so do a blow and the fall that it brings."""
    sentences, open_to = list[str](), ""
    for line in scene:
        if open_to and line.text.endswith(f" {FELL}."):
            sentences[-1], open_to = f"{sentences[-1].removesuffix('.')}, and {line.text}", ""
        elif open_to and line.subject == open_to:
            sentences[-1], open_to = f"{sentences[-1].removesuffix('.')}, then{line.text.removeprefix(open_to)}", ""
        else:
            sentences.append(sentence(line.text))
            open_to = line.subject if "," not in line.text else ""
    return sentences


def story_of(teller: Teller) -> Story:
    turns = turns_of(teller)
    settled = {each.settling.number: teller.settlement(each) for each in teller.night.settlements()}
    moves, writer = _that_mattered(teller, turns), _Writer(teller)
    for record in teller.night.records:
        its = turns[record.number] if record.in_session or record.intent.verb not in ("add", "remove") else []
        if any(turn.opens_a_scene for turn in its):
            writer.end_scene()
        if text := moves.get(record.number) or settled.get(record.number) or _aside(teller, record):
            name = sentence(teller.names(record.intent.who)).removesuffix(".")
            writer.write(Line(text, name if record.intent.who and text.startswith(f"{name} ") else ""))
        writer.note(its)
        if any(turn.ends_a_scene for turn in its):
            writer.end_scene()
    writer.end_scene()
    return Story(writer.scenes)


class _Writer:
    """Turns wait for the next sentence, so that three foes who arrive in three entries arrive together."""

    def __init__(self, teller: Teller) -> None:
        self.teller, self.scenes = teller, list[list[Line]]()
        self._scene, self._waiting = list[Line](), list[Turn]()

    def note(self, turns: list[Turn]) -> None:
        if turns and self._waiting and turns[0].what != self._waiting[-1].what:
            self.write()
        self._waiting += turns

    def write(self, *lines: Line) -> None:
        self._scene += (*map(Line, told(self.teller, self._waiting)), *lines)
        self._waiting = []

    def end_scene(self) -> None:
        """When everyone logs the same rest, it is told once."""
        self.write()
        if self._scene and not (self.scenes and self._scene == self.scenes[-1][-1:]):
            self.scenes.append(self._scene)
        self._scene = []


def _aside(teller: Teller, record: Record) -> str:
    """A claim is part of the review. A pinned note, such as a bond, makes no sense without its owner."""
    if not (note := record.first(Noted)):
        return teller.gain(record) if record.in_session else ""
    if is_a_claim(record) or not (words := teller.words_of(record)):
        return ""
    is_pinned = "pin" in record.intent.details and bool(note.about)  # or was, until it was taken off the sheet
    phrases = teller.book.pinned if is_pinned else teller.book.tagged
    phrase = next((phrases[tag] for tag in note.tags if tag in phrases), _PINNED if is_pinned else None)
    values = {"words": words, "about": teller.names(note.about)}
    return words if phrase is None else sentence(filled(phrase, values.__getitem__))


def _that_mattered(teller: Teller, turns: dict[int, list[Turn]]) -> dict[int, str]:
    """Everyone's weightiest move is among them. Of several tries at one thing, only the weightiest is."""
    followed = {record.intent.follows for record in teller.night.records if turns[record.number]}
    best: dict[object, tuple[int, Record]] = {}
    for record in _by_the_party(teller):
        weight = _weight(teller, record, bool(turns[record.number]) or record.number in followed)
        intent = record.intent
        tried = record.number if weight == _NEEDED else (intent.who, intent.what, Details(intent.details).words("on"))
        if weight > best.get(tried, (0, record))[0]:
            best[tried] = (weight, record)
    ranked = sorted(best.values(), key=lambda each: -each[0])
    firsts = {record.intent.who: record.number for _, record in reversed(ranked)}.values()
    needed = [record for weight, record in ranked if weight == _NEEDED or record.number in firsts]
    others = [record for _, record in ranked if record not in needed][: max(0, _MOST_MOVES - len(needed))]
    return {record.number: teller.move(record) for record in (*needed, *others)}


def _by_the_party(teller: Teller) -> Iterator[Record]:
    for record in teller.night.records:
        intent = record.intent
        is_theirs = all(teller.table.kind(who) in ("pc", "party") for who in intent.who)
        is_a_move = intent.verb in ("roll", "use") and intent.what in teller.game.moves
        if is_a_move and is_theirs and intent.what not in teller.book.scenes:
            yield record


def _weight(teller: Teller, record: Record, turned_the_story: bool) -> int:
    """0 for one that isn't worth telling."""
    move, made, book = record.intent.what, record.made(), teller.book
    if turned_the_story or record.prose or move in book.weighty:
        return _NEEDED
    if move in book.routine or not (isinstance(made, Rolled) or move in book.moves):
        return 0
    outcomes = teller.game.reading(made.reading).outcomes if isinstance(made, Rolled) else ()
    is_extreme = made is not None and made.outcome in ("critical", *outcomes[-1:])
    return 1 + is_extreme + ("on" in record.intent.details)
