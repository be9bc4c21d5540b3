"""Laying a plot's series out as SVG steps."""

from typing import NamedTuple

from projections.plots import Plot, Plots, Series

WIDTH, HEIGHT, LEFT, TOP = 280, 80, 28, 8
_NUDGE = 1.8  # lines that share a value are set this far apart, so that none hides another
_MOST_LABELS = 7


class Stroke(NamedTuple):
    name: str
    path: str
    first: int
    last: int


class Figure(NamedTuple):
    title: str
    strokes: list[Stroke]
    levels: list[tuple[int, float]]
    sessions: list[tuple[int, float]]


def drawn(found: Plots) -> list[Figure]:
    every = -(-len(found.sessions) // _MOST_LABELS) or 1
    sessions = [(number, _x(position, found.length)) for number, position in found.sessions.items()][::every]
    return [
        Figure(
            plot.title,
            [_stroke(plot, series, found.length, index) for index, series in enumerate(plot.series)],
            [(value, _y(value, plot)) for value in sorted({plot.lo, 0, plot.hi})],
            sessions,
        )
        for plot in found.plots
    ]


def _stroke(plot: Plot, series: Series, length: int, index: int) -> Stroke:
    nudge = (index - (len(plot.series) - 1) / 2) * _NUDGE
    # One step for each unit of width is all that can be seen.
    heights = {round(_x(position, length)): round(_y(value, plot) + nudge, 1) for position, value in series.points[1:]}
    first = series.points[0][1]
    steps = "".join(f"H{x}V{y}" for x, y in heights.items())
    return Stroke(
        series.name, f"M{LEFT} {_y(first, plot) + nudge:.1f}{steps}H{LEFT + WIDTH + 4}", first, series.points[-1][1]
    )


def _x(position: int, length: int) -> float:
    return round(LEFT + WIDTH * position / max(1, length), 1)


def _y(value: int, plot: Plot) -> float:
    return round(TOP + HEIGHT * (plot.hi - value) / (plot.hi - plot.lo), 1)
