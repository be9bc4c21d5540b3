"""The prompt at a real terminal: completion, history, and a bar with the party's tracks, pools and debts."""

import asyncio
import string
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import takewhile

from prompt_toolkit import PromptSession
from prompt_toolkit.application import run_in_terminal
from prompt_toolkit.completion import CompleteEvent, Completer, Completion, WordCompleter
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.history import DummyHistory, InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.styles import Style

import projections
from cli.completion import at_the_prompt
from cli.context import Context
from cli.doubts import listener_for
from cli.prompt.bar import bar_lines, reading_lines
from ledger import Moment, TallyError
from ledger.command import PROSE_VERBS, split
from projections.previews import preview

_LOOK_EVERY = 0.25  # seconds between looks for another terminal's entries
_PAUSE = 0.03  # seconds without a key before the line is read
_MARKS = {"ready": "→", "unsure": "?", "refused": "…"}
_STYLE = Style.from_dict(
    {
        "bottom-toolbar": "noreverse",
        "name": "bold",
        "owed": "ansiyellow",
        "dim": "ansibrightblack",
        "ready": "ansigreen",
        "unsure": "ansiyellow",
        "refused": "ansibrightblack",
    }
)


class Terminal:
    """`has_news` and `tell_news` show what another terminal has written, above the line being typed."""

    is_live = True

    def __init__(
        self, context: Context, has_news: Callable[[], bool] = bool, tell_news: Callable[[], object] = bool
    ) -> None:
        self._context, self._has_news, self._tell_news = context, has_news, tell_news
        self._bar: tuple[object, StyleAndTextTuples] = (None, [])
        depth = None if context.screen.colour else ColorDepth.MONOCHROME
        self._checked = context.campaign.now().number  # the latest entry that was looked at for strikes
        self._commands = PromptSession[str](
            [("bold", "> ")],
            history=_history(context.campaign.now()),
            completer=_Completer(context),
            complete_while_typing=False,
            enable_history_search=True,
            reserve_space_for_menu=4,
            bottom_toolbar=self._toolbar,
            key_bindings=self._keys(),
            style=_STYLE,
            color_depth=depth,
        )
        self._kept = ""
        self._reading = ("", "")  # the style and the words for what Enter will do
        self._typing = asyncio.Event()
        self._commands.default_buffer.on_text_changed += lambda _: self._typing.set()
        self._answers = PromptSession[str](
            history=DummyHistory(), color_depth=depth, reserve_space_for_menu=4, complete_while_typing=False
        )

    def command(self) -> str:
        with suppress(TallyError):
            self._forget_struck_words()
        self._reading = ("", "")
        try:
            return self._commands.prompt(pre_run=self._watch, default=self._kept)
        finally:
            self._kept = ""

    def answer(self, question: str, choices: Sequence[str] = ()) -> str:
        return self._answers.prompt(question, completer=WordCompleter(list(choices), WORD=True))

    def put_back(self, line: str) -> None:
        self._commands.history.append_string(line)

    def keep(self, line: str) -> None:
        self._kept = line

    def _is_as_it_was_kept(self) -> bool:
        return bool(self._kept) and self._commands.default_buffer.text == self._kept

    def _keys(self) -> KeyBindings:
        """A refused line that nobody has touched is in the way neither of the next line nor of leaving."""
        keys, is_untouched = KeyBindings(), Condition(self._is_as_it_was_kept)

        def type_afresh(event: KeyPressEvent) -> None:
            line, self._kept = event.current_buffer, ""
            if line.document.is_cursor_at_the_end:
                line.text = ""
            line.insert_text(event.data)

        for character in (*string.ascii_letters, *string.digits, "+"):
            keys.add(character, filter=is_untouched)(type_afresh)
        keys.add("c-d", filter=is_untouched)(lambda event: event.app.exit(exception=EOFError))
        return keys

    def _forget_struck_words(self) -> None:
        """Any line may have held them, a refused one too, so after a strike the history starts afresh."""
        moment = self._context.campaign.now()
        newer = takewhile(lambda record: record.number > self._checked, moment.records())
        if moment.number < self._checked or any(record.intent.verb == "strike" for record in newer):
            line = self._commands.default_buffer
            line.history = self._commands.history = _history(moment)
            line.reset(line.document)
        self._checked = moment.number

    def _watch(self) -> None:
        async def watch() -> None:
            while True:
                await asyncio.sleep(_LOOK_EVERY)
                with suppress(TallyError):  # the next command will say what is wrong
                    if self._has_news():
                        self._forget_struck_words()
                        await run_in_terminal(self._tell_news)

        self._commands.app.create_background_task(watch())
        self._commands.app.create_background_task(self._read_along())

    async def _read_along(self) -> None:
        """Only once the keys have been drawn, and none is waiting."""
        self._typing = asyncio.Event()
        while True:
            self._reading = self._what_enter_will_do(self._commands.default_buffer.text.strip())
            self._commands.app.invalidate()
            await self._typing.wait()
            while self._typing.is_set():
                self._typing.clear()
                await asyncio.sleep(_PAUSE)

    def _what_enter_will_do(self, line: str) -> tuple[str, str]:
        line = line.removeprefix("tally ")
        if not line or line[0] == "#" or line.split()[0].lower() in ("help", "?", "quit", "exit", "q"):
            return "", ""
        if self._is_as_it_was_kept():
            return "unsure", "Not entered. Edit it, add to it after a space, or just type the next line."
        try:
            seen = preview(listener_for(self._context).hear(line))
        except Exception:  # Enter will say what is wrong, and a preview must never end the evening
            return "", ""
        return seen.state, f"{_MARKS[seen.state]} {seen.text}"

    def _toolbar(self) -> StyleAndTextTuples:
        with suppress(TallyError):
            moment, columns = self._context.campaign.now(), self._context.screen.columns
            if self._bar[0] != (moment.head.hash, columns):
                self._bar = (
                    (moment.head.hash, columns),
                    [(f"class:{style}", text) for style, text in bar_lines(moment, columns)],
                )
        state, text = self._reading
        above = reading_lines(text, self._context.screen.columns)
        return [*((f"class:{state}", f"{line}\n") for line in above), *self._bar[1]]


def _history(moment: Moment) -> InMemoryHistory:
    """The campaign's latest commands, less those that hold anyone's words."""
    latest = projections.log(moment, limit=100).entries
    return InMemoryHistory([line.command for line in latest if line.verb not in ("new", "import", *PROSE_VERBS)])


class _Completer(Completer):
    def __init__(self, context: Context) -> None:
        self._context = context

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        partial = document.get_word_before_cursor(WORD=True)
        with suppress(TallyError):
            words = split(document.text_before_cursor.removesuffix(partial))
            campaign = self._context.campaign
            for word in at_the_prompt(campaign.now(), words, partial, campaign.path):
                yield Completion(word, -len(partial), display=word.rpartition("=")[2] or word)
