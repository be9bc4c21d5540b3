"""What the cover of a move comes to: a roll, a use, or nothing if its words are out of order."""

from collections.abc import Iterable, Iterator

from ledger.command import Command
from ledger.model.schema import Move
from ledger.speech import costs
from ledger.speech.frames import dice
from ledger.speech.frames.move_names import MOVE
from ledger.speech.frames.wounds import is_passive
from ledger.speech.matcher import Cover, Fill, Meaning
from ledger.speech.said import Said
from ledger.speech.subjects import WHO, Subject


def meanings(said: Said, subject: Subject, word: str, rule: Move, named_by: str, cover: Cover) -> Iterator[Meaning]:
    details = dice.with_totals(said, cover)
    head = cover[named_by or MOVE]
    cost = _cost_of_order(said, cover, head, befalls=subject.word == "gm" and not subject.fill)
    if cost is None or (named_by and head.start < subject.end):
        return
    if named_by and said.word(head.start).endswith("ed") and said.word(head.start - 1) in ("is", "was", "gets", "got"):
        return  # "is blessed" is done to them
    if is_passive(said, head):
        return
    for thrown in _with_sums(said, rule, dice.thrown(said, cover, details)):
        may_be_used = "use" in rule.verbs or said.game.can_skip_dice(rule, details)
        is_rolled = "roll" in rule.verbs and (thrown.is_given or not may_be_used)
        doubt = 0
        is_everyday = not is_rolled or named_by or rule.id in said.vocabulary.weighty
        if is_everyday and "remark" in cover and cover["remark"].start < head.start:
            continue
        if is_rolled and not thrown.is_given:
            # tally will roll, so the line had better be a move.
            is_doubtful = head.guessed or head.cost > costs.PART_OF_A_NAME or named_by
            is_an_answer = "pick" in cover and not named_by  # "hit hard", when nothing is on offer
            if is_an_answer or (subject.cost == costs.UNLIKELY and not subject.fill):
                continue
            is_another_word = head.cost == costs.SLIGHT  # "hits" is less sure than "engages"
            if "remark" in cover and (is_doubtful or is_another_word or cover["remark"].start < head.start):
                continue
            doubt = costs.UNSAID if is_doubtful else costs.SLIGHT
        for more in dice.taken_for_granted(said, rule, subject.one, thrown.details):
            command = Command(
                "roll" if is_rolled else "use", [subject.word, word, *thrown.faces], thrown.details | more
            )
            yield Meaning([command], cost + thrown.cost + doubt, thrown.claims)


def _with_sums(said: Said, rule: Move, ways: Iterable[dice.Thrown]) -> Iterator[dice.Thrown]:
    """A lone number that can't be all the faces is their sum: "magic missile 5 4, 6 damage"."""
    shapes = said.game.takes("roll", rule) if rule.id in said.vocabulary.summed else {}
    for way in ways:
        yield way
        for key in (key for key, text in way.details.items() if text.isdigit() and f"{key}-total" in shapes):
            details = {f"{name}-total" if name == key else name: text for name, text in way.details.items()}
            yield way._replace(details=details, cost=way.cost + costs.UNSAID)


def _cost_of_order(said: Said, cover: Cover, head: Fill, befalls: bool) -> int | None:
    """None if the words can't come in that order."""
    cost, remarks = 0, cover.each("remark")
    if len(remarks) > 2 or len(cover.each(dice.FACES)) > 2:
        return None
    if remarks and remarks[0].start < head.start:
        cost += costs.UNSAID
    if (target := cover.get("on")) and target.bare:
        # A friend who is named in the middle of some scenery is part of it: "talks the miller into freeing Quill".
        is_in_scenery = remarks and remarks[0].end <= target.start and not _is_apart(said, remarks[0], target)
        if (target.start < head.start and not befalls) or (is_in_scenery and said.table.kind(target.value) == "pc"):
            return None
        cost += costs.SLIGHT if said.before(target.start) in ("with", "and") else 0
    faces = {run.start: run for run in cover.each(dice.FACES)}
    if any(
        said.tokens[fill.start].is_number and fill.end in faces
        for fill in cover.fills
        if fill.slot in said.vocabulary.dealt
        or (fill.slot in ("damage", "heal") and fill.end in faces and "," not in faces[fill.end].value)
    ):
        return None  # in "15 damage 6", the damage is the 6
    if _is_the_helper(said, cover):
        return None
    if WHO in cover and cover[WHO].start > head.start and said.before(cover[WHO].start) in ("at", "on", "with", "to"):
        return None
    return cost


def _is_the_helper(said: Said, cover: Cover) -> bool:
    """In "sera helps varian climb", the roll isn't Sera's."""
    if not ("help" in cover and WHO in cover and cover[WHO].end == (start := cover["help"].start)):
        return False
    return said.word(start).endswith(("s", "ed")) and all(each.start != start for each in said.things)


def _is_apart(said: Said, remark: Fill, target: Fill) -> bool:
    """Whether a number or a mark stands between them, so that the name is no part of the scenery."""
    return any(token.sort != "word" for token in said.tokens[remark.end : target.start])
