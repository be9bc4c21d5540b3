"""What the games share in making a character."""

from collections.abc import Iterator, Mapping, Sequence

from ledger.inputs import Input


def shared_out(
    given: Mapping[str, str], stats: Sequence[str], scores: Sequence[int], shown: str = "{}"
) -> Iterator[tuple[str, Input]]:
    """A question for each stat, among the scores that the others have left."""
    left = list(scores)
    for stat in stats:
        if stat in given and int(given[stat]) in left:
            left.remove(int(given[stat]))
    for stat in stats:
        yield f"{stat.title()}?", Input(stat, {str(score): shown.format(score) for score in left})
