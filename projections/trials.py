"""Finding out whether a form would run, and with which answers, by trying it. So the rules are written only once."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations_with_replacement
from typing import NamedTuple

from msgspec import structs

from ledger import Moment, Refused, TallyError
from ledger.command import Command
from ledger.engine.stand_ins import HEIGHTS, StandInDice
from ledger.events import Rolled
from ledger.forms import Form
from ledger.history.draft import Draft, Steering
from ledger.history.writing import Writer
from ledger.inputs import Input
from projections.inputs import Control, controls

Answers = Mapping[str, str]


class Attempt(NamedTuple):
    """What a command would come to. `own` is the move's own roll, among such `rolls` as a supporter's or damage."""

    draft: Draft
    rolls: list[Rolled]
    own: Rolled | None


def attempt(moment: Moment, command: Command, height: float = HEIGHTS[0], force: bool = False) -> Attempt:
    """With stand-in dice of that height. Nothing is written, and a refusal is raised."""
    draft = Writer(moment, command, Steering(force=force), StandInDice(height)).enter()
    rolls = list(draft.subject.each(Rolled))
    return Attempt(draft, rolls, next((roll for roll in rolls if not roll.purpose), rolls[0] if rolls else None))


class Trial:
    """`inputs` grows as refusals say what they want. `refusals` counts why the answers that failed did."""

    def __init__(self, moment: Moment, form: Form) -> None:
        self.moment, self.form = moment, form
        self.inputs = {each.key: each for each in form.inputs}
        self.refusals = Counter[str]()
        self.dice: tuple[int, ...] = ()  # the sides of the move's own roll

    def control(self, key: str) -> Control:
        return controls(self.moment.table, structs.replace(self.form, inputs=(self.inputs[key],)))[0]

    def ways(self, thorough: bool = True) -> Iterator[Answers]:
        """Each set of answers with which it runs. Unless `thorough`, the dice fall only one way."""
        return self._ways({}, self.form.inputs, HEIGHTS if thorough else HEIGHTS[:1])

    def _ways(self, answers: Answers, pending: Sequence[Input], throws: Sequence[float]) -> Iterator[Answers]:
        if pending:
            for value in self._values(pending[0].key):
                yield from self._ways({**answers, pending[0].key: value}, pending[1:], throws)
        elif (problem := self._problem(answers, throws)) is None:
            yield answers
        else:
            wants = [each for each in problem.wants if each.key not in answers] if isinstance(problem, Refused) else []
            for each in wants:
                # Its choices may depend on the earlier answers. Those that don't fit these are tried, and fail.
                if (known := self.inputs.setdefault(each.key, each)) != each:
                    self.inputs[each.key] = structs.replace(
                        known, choices=[*dict.fromkeys([*known.choices, *each.choices])]
                    )
            yield from self._ways(answers, wants, throws) if wants else ()
            self.refusals[problem.message] += 1

    def _values(self, key: str) -> list[str]:
        wanted = self.control(key)
        values = [choice.value.removeprefix(wanted.lead) for choice in wanted.choices]
        if not values:
            return [wanted.example]
        # A debt takes its picks one at a time. Anything else needs them all at once.
        if wanted.picks > 1 and self.form.intent.verb != "pick":
            return [",".join(picks) for picks in combinations_with_replacement(values, wanted.picks)]
        return values

    def _problem(self, answers: Answers, throws: Sequence[float]) -> TallyError | None:
        keyed = tuple(structs.replace(self.inputs[key], bare=False) for key in answers)
        command = structs.replace(self.form, inputs=keyed).filled(answers)
        for height in throws:
            try:
                own = attempt(self.moment, command, height).own
            except TallyError as problem:
                return problem
            if own is None:
                break
            self.dice = self.dice or tuple(face.sides for face in own.faces)
        return None
