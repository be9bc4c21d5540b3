"""The table's switches. Three correct a rule, and read as the old rule in a campaign that has never set them."""

from ledger.engine import FlagCell, Sheet
from ledger.engine.declaring import flag, number, switch, word
from ledger.model import Word

MAXIMA = Word("starting", "raised")


class JourneyRules(Sheet, kind="rules"):
    ties_cure = switch(True)
    resist_hazards = switch(True)
    upkeep = switch(False)
    support_target = number(default=5, group="Switches", always=True)

    maxima = word(MAXIMA, announce=True, since=2, group="Switches", always=True)
    gear_sizes = flag(default=True, since=2, group="Switches", always=True)
    concentration_stacks = flag(announce=True, since=2, group="Switches", always=True)

    # An old campaign stores neither of these, and has to read as `raised` and as `yes`.
    chosen_maxima = word(MAXIMA, default="starting", quiet=True, since=2)
    capped_concentration = flag(default=True, quiet=True, since=2)


JourneyRules.maxima.worked_out(lambda rules: rules.chosen_maxima.value or "raised")
JourneyRules.concentration_stacks.worked_out(lambda rules: not rules.capped_concentration)


@JourneyRules.concentration_stacks.on_set
def _stack(rules: JourneyRules, stacks: FlagCell, value: bool) -> None:
    rules.capped_concentration.put(not value)


JourneyRules.concentration_stacks.on_mark(lambda rules, stacks, amount: stacks.set(True))
JourneyRules.concentration_stacks.on_clear(lambda rules, stacks, amount: stacks.set(False))
