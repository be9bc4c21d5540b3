"""From a typed command to an intent, with every prefix, label and `all` pinned down."""

from collections.abc import Callable, Collection, Iterator, Mapping
from typing import NamedTuple

from msgspec import structs

from ledger import limits
from ledger.entries import Intent, Record
from ledger.errors import NotUnderstood, Refused, TallyError
from ledger.events import Rolled
from ledger.language import paths
from ledger.language.command import Command
from ledger.language.details import read_details
from ledger.names import Spellings, choose, matches, slug, titled, unknown
from ledger.rules import notation
from ledger.rules.answers import is_answered, question
from ledger.rules.asks import Ask, asks
from ledger.rules.fields import Field, Kind
from ledger.rules.schema import Move
from ledger.rules.shapes import FACES, Many, Scope, Shape
from ledger.rules.table import FIXTURES, Table
from ledger.values import Value, is_number, listed, printable, quote, short_text, to_number


class Past(NamedTuple):
    """The story before the place where a command goes: an entry by its name, and the standing entries, newest first."""

    entry: Callable[[str], int]
    standing: Callable[[], Iterator[Record]]


class Resolver:
    """Reads one command. Afterwards `prose` holds its text, which never goes into the intent."""

    def __init__(self, table: Table, command: Command, past: Past) -> None:
        self.table, self.game, self.past = table, table.game, past
        self.verb, self.words, self.typed = command.verb, list(command.words), dict(command.details)
        self.prose = ""

    def intent(self) -> Intent:
        intent = _GRAMMAR[self.verb][0](self)
        if self.words:
            raise self._usage(f"{quote(self.words[0])} is one word too many.")
        return intent

    def _usage(self, problem: str) -> NotUnderstood:
        return NotUnderstood(problem, f"Type it as: tally {self.verb} {_GRAMMAR[self.verb][1]}".strip())

    def _next(self, what: str) -> str:
        if not self.words:
            raise self._usage(f"{self.verb} needs {what}.")
        return self.words.pop(0)

    def _who(self) -> tuple[str, ...]:
        return paths.subjects(self.table, self._next("to know who"))

    def _details(
        self, who: str = "", move: Move | None = None, shapes: Mapping[str, Shape] | None = None
    ) -> dict[str, Value]:
        if not self.typed:
            return {}
        shapes = self.game.takes(self.verb, move) if shapes is None else shapes
        return read_details(self.typed, shapes, Scope(self.table, who, move), self.verb, self.past.entry)

    def _faces(self) -> tuple[int, ...]:
        words, self.words = [face for word in self.words for face in word.split(",") if face], []
        if stray := next((word for word in words if not is_number(word)), None):
            raise NotUnderstood(
                f"{quote(stray)} is not the face of a die.", f"A detail needs its key, as in pick={slug(stray)[:40]}"
            )
        return tuple(map(to_number, words))

    def _text(self, needed: bool) -> None:
        self.prose, self.words = printable(" ".join(self.words)).strip(), []
        if needed and not self.prose:
            raise self._usage(f"{self.verb} needs some text.")
        if len(self.prose) > limits.PROSE:
            raise NotUnderstood(
                f"That text has {len(self.prose):,} characters; the limit is {limits.PROSE:,}.", "Split it in two."
            )

    def _path(self) -> list[str]:
        words, self.words = [self._next("a path"), *self.words], []
        return words

    def _fields(self, thing: str, kind: Kind, extra: Mapping[str, Shape]) -> dict[str, Value]:
        """Details whose keys are the thing's own paths."""
        details: dict[str, Value] = {}
        for key, text in self.typed.items():
            if key not in kind.fields and key not in extra and (found := matches(key, extra)):
                key = choose(key, [*found, *(name for name in kind.fields if "*" not in name)], "detail")
            if key in extra:
                shape = extra[key]
            else:
                key, field = paths.field_of(self.table, thing, kind, key)
                shape = self._typeable(f"{thing}.{key}", field).shape
            details[key] = shape.parse(text, Scope(self.table, thing.partition(".")[0]), key)
        return details

    def _typeable(self, path: str, field: Field) -> Field:
        if field.fixed or (field.derived and not (field.set or field.mark)):
            raise Refused(
                f"{path} follows from other values, so it can't be typed in.", f"See them with: tally why {path}"
            )
        return field

    def add(self) -> Intent:
        kinds = [name for name in self.game.kinds if name not in FIXTURES]
        kind = self.game.kinds[choose(self._next(f"a kind: {listed(kinds, 'or')}"), kinds, "kind of thing")]
        name, owners = self._next("a name"), list[str]()
        if kind.owners:
            owner, dot, name = name.partition(".")
            if not (dot or self.words):
                raise NotUnderstood(
                    f"Whose {kind.name} is it?", f"Name the owner too: tally add {kind.name} WHO.{slug(owner)[:40]}"
                )
            owners = [f"{owner}." for owner in paths.subjects(self.table, owner)]
        name, self.words = short_text(" ".join([name, *self.words]), "That name"), []
        handle = str(kind.handles.parse(name, Scope(self.table), kind.name)) if kind.handles else slug(name)
        things = tuple(owner + handle for owner in owners or [""])
        details = self._fields(things[0], kind, kind.details)
        if not kind.handles and name not in (handle, handle.replace("-", " "), titled(handle)):
            details.setdefault("name", name)
        return Intent("add", things, kind.name, details=details)

    def remove(self) -> Intent:
        found = paths.walk(self.table, self._path())
        self.words = found.rest
        if not self.table.kind(found.path):
            raise Refused(f"{found.path} is a value, not a thing.", f"Empty it with: tally clear {found.path} all")
        return Intent("remove", found.who, found.name, details=self._details())

    def set(self) -> Intent:
        words = self._path()
        if not self.typed:
            found, field = paths.field_path(self.table, words[:-1] or words)
            path, value = found.path, " ".join([*found.rest, words[-1]])
            if len(words) == 1:
                raise self._usage(f"set {path} needs a value.")
            shape = self._typeable(path, field).shape
            return Intent(
                self.verb, found.who, details={found.name: shape.parse(value, Scope(self.table, found.who[0]), path)}
            )
        found = paths.walk(self.table, words)
        self.words, prefix = found.rest, f"{found.name}." if found.name else ""
        self.typed = {prefix + key: text for key, text in self.typed.items()}
        kind = self.game.kinds[self.table.kind(found.who[0])]
        return Intent(self.verb, found.who, details=self._fields(found.who[0], kind, {}))

    def count(self) -> Intent:
        found, field = paths.field_path(self.table, self._path())
        self.words, amount, shape = found.rest, None, self._typeable(found.path, field).shape
        if shape.holds is str and self.verb != "clear":
            raise Refused(f"{self.table.label(found.path)} holds a word.", f"Use: tally set {found.path} VALUE")
        amount = self._amount(found, field) if self.words else None
        if isinstance(shape, Many) and not isinstance(amount, tuple) and (self.verb, amount) != ("clear", "all"):
            raise NotUnderstood(
                f"{self.table.label(found.path)} is a list.", f"Say which: tally {self.verb} {found.path} WORD"
            )
        move = self.game.moves.get(found.name.rpartition(".")[2]) if field.slot else None
        return Intent(
            self.verb, found.who, found.name, amount, details=self._details(found.who[0], move, field.details)
        )

    def _amount(self, found: paths.Walk, field: Field) -> Value:
        if slug(self.words[0]) == "all":
            if self.verb in ("mark", "gain") and field.hi == limits.NUMBER:
                raise Refused(f"{self.table.label(found.path)} has no top to fill to.", "Give a number.")
            return self.words.pop(0) and "all"
        if isinstance(field.shape, Many):
            text, self.words = ",".join(self.words), []
            return field.shape.parse(text, Scope(self.table, found.who[0]), found.path)
        if not is_number(self.words[0]) and found.onward:
            raise unknown(self.words[0], found.onward, f"value under {found.path}", "An amount is a whole number.")
        amount = to_number(self.words.pop(0), self.verb)
        if amount < 0 and not (field.signed and field.mark and self.verb in ("mark", "gain")):
            other = "clear" if self.verb in ("mark", "gain") else "mark"
            raise Refused(f"{self.verb} takes 0 or more.", f"To go the other way: tally {other} {found.path} {-amount}")
        return amount

    def move(self) -> Intent:
        # A care move is never refused, and keeps nothing that was typed around it.
        for word in self.words[:2]:
            if (care := self.game.moves.get(slug(word))) and care.anonymous and not self.table.kind(care.id):
                return self._anonymous(care)
        is_roll = self.verb == "roll"
        bare = (
            is_roll
            and self.words
            and notation.looks_like_dice(self.words[0])
            and not self.table.kind(self.words[0].lower())
        )
        who = ("gm",) if bare else self._who()
        word, fitting = self._next("a move"), self.game.words_for[self.verb]
        if is_roll and notation.looks_like_dice(word) and ("%" in word or not matches(word, fitting)):
            return self._free_roll(who, word)
        word = word if word in fitting else self._move_word(word, fitting)
        short = self.game.shorthands.get(word)
        rule = self.game.moves[short.move if short else word]
        if rule.anonymous:
            return self._anonymous(rule)
        own = self._own_faces(who, self.game.takes(self.verb, rule)) if is_roll else {}
        details = {**(short.details if short else {}), **self._details(who[0], rule), **own}
        faces = self._faces() if is_roll else ()
        if rule.together:
            who = (next((each for each in who if f"{each}.faces" in own), who[0]),)
        if len(who) > 1 and faces:
            raise NotUnderstood(
                "Whose dice are those?", f"Give each their own, as in {who[0]}={','.join(map(str, faces[:8]))}"
            )
        return self._following(Intent(self.verb, who, rule.id, faces=faces, details=details))

    def _anonymous(self, move: Move) -> Intent:
        self.words = []
        return Intent(move.verbs[0], ("party",), move.id)

    def _move_word(self, word: str, fitting: Collection[str]) -> str:
        exact = slug(word)
        other = "use" if self.verb == "roll" else "roll"
        rules = (rules[exact] for rules in self.game.catalogue.values() if exact in rules)
        if not matches(word, fitting):
            if len(found := matches(word, self.game.words_for[other])) == 1:
                takes = "takes no dice" if other == "use" else "is rolled"
                raise Refused(f"{titled(found[0])} {takes}.", f"Type: tally {other} WHO {found[0]}")
            if rule := next(rules, None):
                raise Refused(f"{rule.title} isn't made with {self.verb}.", f"See how: tally moves {rule.id}")
        return choose(word, fitting, "move", "tally moves lists them.")

    def _own_faces(self, who: tuple[str, ...], shapes: Mapping[str, Shape]) -> dict[str, Value]:
        """`ash=4,5` in a roll for several."""
        own: dict[str, Value] = {}
        for key in [key for key in self.typed if key not in shapes and (key in who or not matches(key, shapes))]:
            names = Spellings({name: thing for name, thing in self.table.spellings().items() if thing in who})
            if len(found := matches(key, names)) == 1:
                own[f"{found[0]}.faces"] = FACES.parse(self.typed.pop(key), Scope(self.table), key)
        return own

    def _free_roll(self, who: tuple[str, ...], text: str) -> Intent:
        # `2d6 + 1 3 4`: a word belongs to the notation if a sign joins it on. A Fate die's -1 is a face.
        while self.words and (text[-1] in "+-−" or self.words[0][:1] in "+-−"):
            if "f" in text.lower() and text[-1] not in "+-−" and is_number(self.words[0]):
                break
            text += self.words.pop(0)
        notation.parse(text)
        shapes = {key: shape for key, shape in self.game.takes("roll").items() if key in ("mod", "total")}
        own = self._own_faces(who, shapes)
        text = "".join(text.replace("−", "-").lower().split()).replace("f", "F")
        return Intent("roll", who, text, faces=self._faces(), details={**self._details(shapes=shapes), **own})

    def _following(self, intent: Intent) -> Intent:
        if (is_the_roll := self.game.follows(self.table, intent)) is None:
            return intent
        after = intent.details.get("after")
        for count, record in enumerate(self.past.standing()):
            if after in (None, record.number) and any(map(is_the_roll, record.each(Rolled))):
                return structs.replace(intent, follows=record.number)
            if record.number == after or (after is None and (count >= limits.REACH or record.intent.verb == "start")):
                break
        where = f"at #{after}" if after else "this session"
        raise Refused(
            f"{self.game.moves[intent.what].title} changes a roll, and none fits {where}.", "Log the roll first."
        )

    def pick(self) -> Intent:
        who = self._who()
        entry = self.past.entry(self.typed.pop("for")) if "for" in self.typed else None
        waiting = [ask for ask in asks(self.table, who[0]) if entry in (None, ask.entry)]
        if len(who) > 1:
            raise Refused("Each character picks for themselves.", f"Start with: tally pick {who[0]} OPTION")
        if not waiting:
            late = f"To add a pick to an old roll: tally amend {entry or 'ENTRY'} pick=OPTION"
            raise Refused(f"Nothing{f' at #{entry}' if entry else ''} is waiting for {self.table.name(who[0])}.", late)
        if not (self.words or self.typed):
            raise self._usage(f"#{waiting[0].entry} wants {question(self.table, waiting[0]).text}.")
        # The latest question that the words answer; failing that, the latest that knows them, which will say why not.
        understood, problems = [], []
        for ask in waiting:
            try:
                understood.append((ask, self._answer(ask)))
            except TallyError as problem:
                problems.append(problem)
        if not understood:
            raise problems[0]
        ask, details = next((each for each in understood if is_answered(self.table, *each)), understood[0])
        self.words = []
        return Intent("pick", who, ask.step, details=details, follows=ask.entry)

    def _answer(self, ask: Ask) -> dict[str, Value]:
        move = self.game.move(ask.move)
        shapes, typed = self.game.takes("pick", move), dict(self.typed)
        if self.words:
            is_dice = shapes.get(ask.what) is FACES
            key = (
                ask.what
                if ask.what in shapes and (not is_dice or is_number(self.words[0].partition(",")[0]))
                else "pick"
            )
            typed[key] = ",".join([*self.words, typed.get(key, "")]).rstrip(",")
        return read_details(typed, shapes, Scope(self.table, ask.who, move, ask.details), "pick", self.past.entry)

    def wound(self) -> Intent:
        who = self._who()
        amount = to_number(self.words.pop(0), self.verb) if self.words else None
        if amount is not None and amount < 0:
            raise Refused(f"{self.verb} takes 0 or more, not {amount}.")
        return Intent(self.verb, who, amount=amount, details=self._details(who[0]))

    def fulfil(self) -> Intent:
        who = self._who()
        goal = choose(
            self._next("what was met"), self.game.goals(Scope(self.table, who[0])), "goal", "See: tally review"
        )
        return Intent("fulfil", who, goal, details=self._details(who[0]))

    def plain(self) -> Intent:
        who = self._who()
        return Intent(self.verb, who, details=self._details(who[0]))

    def speak(self) -> Intent:
        everyone = self.verb == "agree" and self.words and slug(self.words[0]) == "all"
        who = self._who()
        if everyone:
            spoken = (
                self.table.word("proposal.by"),
                *self.table.words("proposal.agreed"),
                *self.table.words("proposal.declined"),
            )
            who = tuple(each for each in (*who, "gm") if each not in spoken) or who
        if self.verb != "agree":
            self._text(needed=self.verb == "propose")
        what = "alternative" if self.verb == "decline" and self.prose else ""
        return Intent(self.verb, who, what, details=self._details(who[0]))

    def note(self) -> Intent:
        self._text(needed=True)
        return Intent("note", details=self._details())

    def start(self) -> Intent:
        return Intent("start", details=self._details())

    def end(self) -> Intent:
        what = choose(self.words.pop(0), ("scene", "session"), "thing to end") if self.words else ""
        return Intent("end", what="scene" if what == "scene" else "", details=self._details())

    def settle(self) -> Intent:
        return Intent("settle", faces=self._faces(), details=self._details())


_GRAMMAR: dict[str, tuple[Callable[[Resolver], Intent], str]] = {
    "add": (Resolver.add, "KIND NAME [DETAILS]"),
    "remove": (Resolver.remove, "PATH"),
    "set": (Resolver.set, "PATH VALUE"),
    "reconcile": (Resolver.set, "WHO KEY=VALUE…"),
    "start": (Resolver.start, "[absent=WHO]"),
    "end": (Resolver.end, "[scene]"),
    "roll": (Resolver.move, "WHO MOVE [FACES] [DETAILS]"),
    "use": (Resolver.move, "WHO MOVE [DETAILS]"),
    "pick": (Resolver.pick, "WHO [OPTION…] [DETAILS]"),
    "mark": (Resolver.count, "PATH [N]"),
    "gain": (Resolver.count, "PATH [N]"),
    "clear": (Resolver.count, "PATH [N|all]"),
    "spend": (Resolver.count, "PATH [N]"),
    "harm": (Resolver.wound, "WHO [N] [DETAILS]"),
    "heal": (Resolver.wound, "WHO N"),
    "fulfil": (Resolver.fulfil, "WHO WHAT"),
    "advance": (Resolver.plain, "WHO [DETAILS]"),
    "swap": (Resolver.plain, "WHO [DETAILS]"),
    "propose": (Resolver.speak, 'WHO "TEXT"'),
    "agree": (Resolver.speak, "WHO"),
    "decline": (Resolver.speak, 'WHO ["ALTERNATIVE"]'),
    "settle": (Resolver.settle, "[FACES]"),
    "note": (Resolver.note, '"TEXT" [about=WHO] [tag=X] [secret=yes]'),
}
USAGE = {verb: usage for verb, (_, usage) in _GRAMMAR.items()}
