"""The difference between two renderings, a line at a time, so that an ordinary update is small."""

Patch = list[str | list[int]]
"""Each item is a new line, or `[FIRST, COUNT]` for a run of the old ones."""


def patch(old: list[str], new: list[str]) -> Patch:
    """Greedy, which takes one pass. A run goes on as long as it can, and otherwise starts where its line first came."""
    first_at = {line: place for place, line in reversed(list(enumerate(old)))}
    steps: Patch = []
    for line in new:
        last = steps[-1] if steps else ""
        if isinstance(last, list) and old[sum(last) : sum(last) + 1] == [line]:
            last[1] += 1
        else:
            steps.append([first_at[line], 1] if line in first_at else line)
    return steps
