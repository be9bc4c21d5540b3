"""Making a move: "ash hacks the ogre with her sword 5 3"."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from ledger.command import Command
from ledger.model.fields import Shape
from ledger.model.rulebook import Shorthand
from ledger.model.schema import Move
from ledger.model.shapes import ENTRY, Number, Scope
from ledger.speech import costs
from ledger.speech.details import detail_fills, usual_bare_costs
from ledger.speech.frames import dice
from ledger.speech.frames.move_meanings import meanings
from ledger.speech.frames.move_names import MOVE, named_moves, not_taken, rule_named
from ledger.speech.matcher import Cover, Fill, Frame, Meaning, fills_from, meaning
from ledger.speech.names import Found
from ledger.speech.said import Said
from ledger.speech.scenery import scenery
from ledger.speech.subjects import Subject, assumed
from ledger.speech.tokens import SELVES
from ledger.speech.values import Reader

_MOST_MOVES = 10
_MOST_ASSUMED = 8


def frames(said: Said, subjects: Sequence[Subject]) -> Iterator[Frame]:
    heads = named_moves(said)
    for word, fills in sorted(heads.items(), key=lambda item: min(fill.cost for fill in item[1]))[:_MOST_MOVES]:
        rule = rule_named(said, word)
        if rule.anonymous:
            yield _care(said, subjects, rule, fills)
            continue
        before = [each for each in subjects if any(each.end <= fill.start for fill in fills)]
        for subject in before or [*_costlier(subjects), *_unnamed(said, rule)]:
            if subject.kind in ("pc", "npc", "gm", "party") and (own := not_taken(said, subject, word, heads)):
                yield _frame(said, subject, word, own)
        if before and _befalls(said, rule, before[0]):
            yield _frame(said, assumed(said, "gm"), word, fills)
    yield from _of_their_own(said, subjects)
    for move, key in said.vocabulary.named_by.items():
        if (implied := said.game.moves.get(move)) and key in (shapes := said.game.takes(implied.verbs[0], implied)):
            for subject in (each for each in subjects if each.kind == "pc" or (each.kind, key) == ("npc", "with")):
                found = Reader(said, shapes[key], Scope(said.table, subject.one, implied)).found
                if any(each.start >= subject.end for each in found):
                    yield _frame(said, subject, move, [], key)
    for subject in (each for each in subjects if each.kind == "pc" and said.vocabulary.claims):
        yield from (_frame(said, subject, move, [], said.vocabulary.claims) for move in _bent_by_a_claim(said, subject))


def _bent_by_a_claim(said: Said, subject: Subject) -> list[str]:
    """A passive move of theirs, said in full, may stand for the move that it is claimed on."""
    moves = said.game.moves
    own = (moves[word] for path in _lists(said, subject) for word in said.table.words(path) if word in moves)
    passive = tuple(rule.id for rule in own if rule.passive and not rule.verbs)
    named = (moves[found.value] for found in said.find(said.lexicon.values(passive)) if found.is_whole)
    bent = (move for rule in named for each in rule.passive for move in each.moves)
    return [move for move in dict.fromkeys(bent) if move in moves and moves[move].verbs]


def _of_their_own(said: Said, subjects: Sequence[Subject]) -> Iterator[Frame]:
    """A thing whose name stands for a move: "bryn casts sparks at the troll 6 3"."""
    for thing in dict.fromkeys(found.value for found in said.belongings):
        owner, _, handle = thing.partition(".")
        ways = _ways_to_use(said, thing)
        heads = fills_from((found for found in said.belongings if found.value == thing), MOVE)
        named = [each for each in subjects if each.word == owner]
        is_anothers = any(each.kind == "pc" and each.end <= heads[0].start for each in subjects)
        for subject in named or ([] if is_anothers else [assumed(said, owner, costs.SLIGHT)]):
            for frame in (_frame(said, subject, handle, heads, own=short) for short in ways):
                is_open = said.vocabulary.cast_as and not said.table.get(f"{thing}.roll")
                yield frame._replace(means=partial(_cast, said, thing, frame)) if is_open else frame


def _cast(said: Said, thing: str, frame: Frame, cover: Cover) -> Iterator[Meaning]:
    """With a thing that has no roll of its own, "casts" says which. Without that word, a caster is asked."""
    kind, move = said.table.kind(thing), said.game.moves[said.vocabulary.cast_as]
    is_said = any(verb.name.words == ("cast",) for verb in said.verbs("invoke"))
    may_be = kind == said.vocabulary.learned_as and said.game.has_move(said.table, thing.partition(".")[0], move)
    for meant in frame.means(cover):
        command = meant.commands[0]
        is_open = command.verb == "roll" and command.details.keys().isdisjoint(("trait", "stat"))
        if not (is_open and is_said):
            yield meant
        if is_open and (is_said or may_be):
            who, handle, *faces = command.words
            yield meant._replace(commands=[Command("roll", [who, move.id, *faces], {kind: handle} | command.details)])


def _ways_to_use(said: Said, thing: str) -> list[Shorthand]:
    """One that only counts its uses is spent, as any count is. One with no roll of its own may be given dice."""
    table, vocabulary = said.table, said.vocabulary
    if any(table.get(f"{thing}.{field}") for field in vocabulary.rolled_by):
        verbs = ["roll"]
    else:
        is_priced = any(table.get(f"{thing}.{field}") for field in vocabulary.priced_by)
        verbs = ["use"] if is_priced or not table.game.kinds[table.kind(thing)].main else []
        verbs += ["roll"] if sum(token.sort == "number" for token in said.tokens) > 1 else []
    ways = (said.game.things_as_moves(table, thing.partition(".")[0], verb).get(thing) for verb in verbs)
    return [short for short in ways if short]


def _befalls(said: Said, rule: Move, subject: Subject) -> bool:
    """Whether it is the GM's move, made on them: "hana gets food poisoning"."""
    game, table = said.game, said.table
    return subject.kind == "pc" and game.has_move(table, "gm", rule) and not game.has_move(table, subject.one, rule)


def _costlier(subjects: Sequence[Subject]) -> Iterator[Subject]:
    """Those named after the move: "persuade ash 4 3"."""
    return (subject._replace(cost=costs.UNSAID) for subject in subjects)


def _unnamed(said: Said, rule: Move) -> list[Subject]:
    """Whoever it could be. If that is more than one, it will be a question."""
    table, game = said.table, said.game
    if (rule.together or rule.id in said.vocabulary.by_all) and table.present():
        return [assumed(said, "all")]
    if (latest := dice.followed_by(said, rule)) is not None:
        return [assumed(said, latest.intent.who[0])]
    players = [pc for pc in table.present() if game.has_move(table, pc, rule)]
    shared = [who for who in ("party", "gm") if game.has_move(table, who, rule)]
    if shared and not players:
        return [assumed(said, shared[0])]
    if shared == ["party"] or len(shared) == 2:
        return [assumed(said, "party")]
    return [assumed(said, pc, costs.UNLIKELY) for pc in players[:_MOST_ASSUMED]]


def _care(said: Said, subjects: Sequence[Subject], rule: Move, heads: list[Fill]) -> Frame:
    """However it is worded, and nothing around it is kept. But "no", or one word of a name, is too little for that."""
    fills = [*heads, *(subject.fill for subject in subjects if subject.fill)]
    for place, token in enumerate(said.tokens):
        is_short = all(head.cost > costs.SLIGHT or len(said.text(head.start, head.end)) < 3 for head in heads)
        if token.sort == "mark" or (token.sort in ("word", "quoted") and not is_short):
            fills.append(Fill(place, place + 1, "~aside", cost=0 if token.sort == "mark" else costs.SLIGHT))
    means = [meaning("use", "party", rule.id)]
    spare = said.lexicon.moves.stems_of[rule.id]
    return Frame(rule.title, fills, lambda cover: means, {MOVE: "Which move?"}, spare, ("~aside",))


def _frame(
    said: Said, subject: Subject, word: str, heads: list[Fill], named_by: str = "", own: Shorthand | None = None
) -> Frame:
    """With `own`, the word is the handle of the thing that stands for the move."""
    game, table = said.game, said.table
    short = own or game.shorthands.get(word) or Shorthand(word)
    rule, settled = game.moves[short.move], short.details
    taken = game.takes("roll" if "roll" in rule.verbs else "use", rule)
    scope = Scope(table, subject.one, rule)
    shapes = {
        key: shape for key, shape in taken.items() if key not in settled and (not shape.is_rare or shape.choices(scope))
    }
    fills = [*subject.fills, *heads, *detail_fills(said, shapes, scope, _bare_costs(said, shapes)), *_paid(said, rule)]
    fills = [fill for fill in fills if fill.slot != "on" or _may_be_the_target(said, fill, subject, shapes)]
    fills += dice.fills(said, subject) if "roll" in rule.verbs else _amounts(said, shapes)
    fills += (*_scenery(said, subject, heads, shapes), *_tags_of_their_things(said, subject, shapes))
    if "on" in shapes and subject.word == subject.one:
        places = (at for at in range(len(said)) if said.word(at) in SELVES and said.word(at - 1) in ("on", "at", "to"))
        fills += (Fill(at, at + 1, "on", subject.one) for at in places)
    cost = subject.cost + _cost_for(said, subject, rule) + (costs.UNSAID if named_by else 0)
    needs = {**subject.needs, named_by or MOVE: "Which move?"}
    means = partial(meanings, said, subject, word, rule, named_by)
    if own is None:
        spare = _spare(said, word, rule, named_by)
        if _is_only_an_idiom(said, heads):
            spare -= said.lexicon.verbs.stems_of["take"] - said.lexicon.moves.stems_of[rule.id]
    else:
        thing = f"{subject.one}.{word}"
        fills += _paid(said, rule, {key: table.number(f"{thing}.{key}") for key in said.vocabulary.priced_by})
        # It has to outrank merely spending one of the thing's uses, which would leave it unpaid.
        cost -= costs.CLOSE + (0 if "roll" in rule.verbs else costs.UNLIKELY)
        spare = {*said.lexicon.verbs.stems_of["invoke"], *said.lexicon.stems([table.kind(thing)])}
    return Frame(f"{subject.name} · {rule.title}", fills, means, needs, spare, dice.REPEATED, cost)


def _tags_of_their_things(said: Said, subject: Subject, shapes: Mapping[str, Shape]) -> Iterator[Fill]:
    """In "her quick dagger" the tag may be claimed, at its price, or only describe. Both are offered."""
    claims = said.vocabulary.claims
    for thing in said.belongings if claims in shapes else ():
        tags = said.table.words(f"{thing.value}.tags") if thing.value.startswith(f"{subject.one}.") else ()
        for tag in said.find(said.lexicon.values(tuple(tags))):
            if tag.end == thing.start and tag.is_whole:
                yield from (Fill(tag.start, tag.end, slot, tag.value) for slot in (claims, "~described"))


def _cost_for(said: Said, subject: Subject, rule: Move) -> int:
    """Their own weapon, or a move on their sheet, outranks the rest. Somebody else's move comes last."""
    table = said.table
    is_on_their_sheet = table.kind(f"{subject.one}.{rule.id}") or any(
        rule.id in table.words(path) for path in _lists(said, subject)
    )
    cost = 0 if said.game.has_move(table, subject.one, rule) else costs.UNLIKELY
    if rule.id in said.vocabulary.dealt and any(
        (debt.who, debt.what) == (subject.one, rule.id) for debt in said.scene.debts
    ):
        cost += 2 * costs.UNLIKELY  # the offer of a hit deals it too
    return cost - (costs.CLOSE if is_on_their_sheet else 0)


def _spare(said: Said, word: str, rule: Move, named_by: str) -> set[str]:
    """The move's other words, and its stat."""
    lexicon, stems = said.lexicon, said.lexicon.moves.stems_of
    spare = stems[word] | stems[rule.id] | lexicon.stems([rule.stat, "move"])
    is_suffered = bool(_blows(said)) or named_by not in ("", "pick")  # "takes point", but not "takes a fireball"
    if rule.id not in said.vocabulary.weighty and not is_suffered:
        spare |= lexicon.verbs.stems_of["take"]  # "takes a rest", but "takes 9 damage" is no roll
    if (stat := said.game.shorthands.get(rule.stat)) and not stat.details:
        spare |= stems[stat.move]
    return spare


def _is_only_an_idiom(said: Said, heads: list[Fill]) -> bool:
    """With no dice and only part of a name after "a": whoever "takes a breath" isn't taking their last."""
    is_part = all(head.cost >= costs.PART_OF_A_NAME and said.word(head.start - 1) in ("a", "an") for head in heads)
    return bool(heads) and is_part and not any(token.is_number for token in said.tokens)


def _blows(said: Said) -> set[int]:
    """The places of "takes" before a number."""
    return {verb.start for verb in said.verbs("take") if said.word(verb.end).isdigit()}


def _scenery(said: Said, subject: Subject, heads: list[Fill], shapes: Mapping[str, Shape]) -> Iterator[Fill]:
    """Not before the subject, since something unknown there could be who did it."""
    after = subject.end if subject.fill else min((each.end for each in heads), default=0)
    keys = (each for each in said.find(said.lexicon.keys(tuple(shapes))) if _names_a_detail(said, each))
    taken = {place for each in keys for place in range(each.start, each.end)} | _blows(said)
    runs = scenery(said, after, with_things="with" not in shapes)
    return (run for run in runs if taken.isdisjoint(range(run.start, run.end)))


def _names_a_detail(said: Said, found: Found) -> bool:
    """Such a word is never scenery: "concentrates" has to be paid for. A key that is an everyday word may be."""
    is_everyday = found.value in ("on", "with", "ally", "when", "has", "after", "drop", "pick", "name", "to", "dice")
    return not (is_everyday or found.guessed or found.start in said.filler)


def _may_be_the_target(said: Said, fill: Fill, subject: Subject, shapes: Mapping[str, Shape]) -> bool:
    """A thing of their own is what they do it with."""
    is_their_own = said.table.kind(f"{subject.one}.{fill.value.removeprefix(f'{subject.one}.')}")
    return fill.start >= subject.end and not (fill.bare and "with" in shapes and is_their_own)


def _lists(said: Said, subject: Subject) -> Iterator[str]:
    fields = said.game.kinds[subject.kind].fields.values()
    return (
        f"{subject.one}.{each.name}"
        for each in fields
        if each.shape.holds is tuple and each.group and not (each.derived or each.quiet)
    )


def _bare_costs(said: Said, shapes: Mapping[str, Shape]) -> dict[str, int]:
    return {key: cost for key, cost in usual_bare_costs(said, shapes).items() if key != "outcome"} | (
        {"to": 0} if "to" in shapes else {}
    )


def _amounts(said: Said, shapes: Mapping[str, Shape]) -> Iterator[Fill]:
    """With no dice to be, a lone number is the move's first."""
    if key := next((key for key, shape in shapes.items() if isinstance(shape, Number) and shape is not ENTRY), ""):
        for place, token in enumerate(said.tokens):
            if token.is_number:
                yield Fill(place, place + 1, key, token.word, costs.UNSAID, bare=True)


def _paid(said: Said, rule: Move, more: Mapping[str, int] | None = None) -> Iterator[Fill]:
    """The cost, said along with the move that charges it anyway: "marks exhaustion to help"."""
    prices = {cost.path: cost.amount for cost in rule.costs if cost.path}
    prices |= {path: amount for path, amount in (more or {}).items() if amount}
    if rule.id in said.vocabulary.paid_in:
        prices[said.vocabulary.paid_in[rule.id]] = 1
    for found in said.mentions(*prices):
        start = found.start
        if said.word(start - 1) in ("a", "an", str(prices[found.value])):
            start -= 1
        verbs = [verb.start for verb in said.verbs("mark", "spend", "take") if verb.end == start]
        yield from (Fill(first, found.end, "~paid") for first in (start, *verbs))
