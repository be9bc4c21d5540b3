"""Odds, statistics, a recap's parts, prep and the answer to a query."""

from cli.screen import Screen, Span, Text, bold, dim
from ledger.values import counted, printable
from projections.chances import Odds
from projections.preparation import Prep
from projections.queries import Answer
from projections.statistics import Fairness, Stats, Tally

_BAR = 30
_MOST_MOVES = 12


def odds(screen: Screen, found: Odds) -> None:
    bonuses = "".join(f" {each.amount:+} {each.source}" for each in found.modifiers if each.amount)
    target = "" if found.target is None else f" vs {found.target}"
    screen.line(bold(f"{found.name}, {found.move}"), f": {found.dice}{bonuses}{target}")
    screen.table(
        [
            [each.outcome, bold(f"{each.probability:6.1%}"), dim(each.exact[:16]), _bar(each.probability)]
            for each in found.chances
        ],
        2,
    )
    if found.caveat:
        screen.line(Span(f"The rules would refuse it now: {found.caveat}", "yellow"), indent=2)


def stats(screen: Screen, found: Stats) -> None:
    screen.line(
        bold(counted(found.rolls, "roll")),
        dim(". In brackets, what the dice should have given." if found.by_move else ""),
    )
    for title, tallies in (("By character", found.by_character), ("By move", found.by_move[:_MOST_MOVES])):
        if tallies:
            screen.line(bold(title))
            screen.table([[tally.name, str(tally.rolls), _outcomes(tally)] for tally in tallies], 2)
    if rest := found.by_move[_MOST_MOVES:]:
        screen.line(dim(f"and {counted(len(rest), 'other move')}; --json has them all"), indent=2)
    screen.line(bold("Spotlight"))
    rows: list[list[Text]] = [
        [
            each.name,
            counted(each.moves, "move"),
            f"{each.share:4.0%}",
            _bar(each.share),
            dim(f"latest #{each.latest}" if each.latest else ""),
        ]
        for each in found.spotlight
    ]
    screen.table(rows, 2)
    screen.line(
        bold("Fairness"),
        dim(f" · leaves out {counted(found.unknown, 'roll')} typed as a total" if found.unknown else ""),
    )
    screen.table(
        [[each.die, "on the table" if each.physical else "by tally", _verdict(each)] for each in found.fairness], 2
    )
    if not found.fairness:
        screen.line("Too few known faces to say: there are none yet.", indent=2)


def parts(screen: Screen, messages: list[str]) -> None:
    """Unwrapped, since they are for pasting."""
    for number, message in enumerate(messages, 1):
        if number > 1:
            screen.write(f"\n----- send what is above, and then part {number} of {len(messages)} -----\n\n")
        screen.write(printable(message).removesuffix("\n") + "\n")


def prep(screen: Screen, found: Prep) -> None:
    screen.line(bold(f"For session {found.session} of {found.campaign}"), dim(" · for the GM's eyes only"))
    for title, leads in found.sections.items():
        screen.line()
        screen.line(bold(title))
        for lead in leads:
            screen.line(lead.text, Span(" (secret)" if lead.secret else "", "yellow"), indent=2)
            for note in lead.notes:
                screen.line(dim("· "), note, indent=4)
    if not found.sections:
        screen.line("There is nothing to go on yet. Foes, clocks, places and notes that you add will show here.")


def answer(screen: Screen, found: Answer) -> None:
    rows: list[list[Text]] = [
        [
            "" if value is None else f"{value:.6g}" if isinstance(value, float) else str(value).replace("\n", " ")
            for value in row
        ]
        for row in found.rows
    ]
    screen.table([[bold(name) for name in found.columns], *rows])


def _outcomes(tally: Tally) -> str:
    return "  ".join(
        f"{outcome} {count} ({tally.expected[outcome]:.1f})".replace(" ", "\xa0")
        for outcome, count in tally.outcomes.items()
    )


def _verdict(die: Fairness) -> Text:
    if die.p is None:
        return dim(f"too few to say: {die.faces} faces known, {die.needed} needed")
    if die.verdict == "fair":
        return f"no sign of bias in {die.faces:,} faces (p = {die.p:.2f})"
    return Span(f"suspicious: {die.faces:,} faces fell {' '.join(map(str, die.counts))} (p = {die.p:.1g})", "yellow")


def _bar(share: float) -> Span:
    return Span("■" * round(share * _BAR), "cyan")
