"""Pages and their parts, rendered on the server. Jinja escapes every value."""

from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from cli.web.drawing import drawn
from ledger import Moment, for_players
from ledger.values import printable, show
from projections import history, plots, reviews, sheets
from projections.explanations import Why
from projections.recaps import Recap

FOLDER = Path(__file__).parent
_LATEST = 10


@cache
def _templates() -> Environment:
    loader = FileSystemLoader([FOLDER / "templates", FOLDER / "static"])
    templates = Environment(
        loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    templates.filters["show"] = show
    return templates


def render(template: str, **values: object) -> str:
    return printable(_templates().get_template(template).render(values))


def board(moment: Moment, past: bool, reloaded: bool = False) -> str:
    """Everything that changes with a write. In the `past`, each number's link carries the entry."""
    status = sheets.status(moment)
    party = {row.who for row in status.party}
    shared = [row for row in sheets.pools(moment).pools if row.who not in party]
    pooled = {cell.path for row in shared for cell in row.cells}
    others = [
        sheets.Row(row.who, row.name, cells)
        for row in status.others
        if not row.beaten and (cells := [cell for cell in row.cells if cell.path not in pooled])
    ]
    return render(
        "board.html",
        at=moment.number if past else None,
        linked=True,
        reloaded=reloaded,
        status=status,
        game=moment.game_name,
        sheets=sheets.party_sheets(moment),
        pools=shared,
        others=others,
        reputation=sheets.reputation(moment),
        latest=history.log(moment, limit=_LATEST).entries[::-1],
        review=reviews.review(moment),
        plots=drawn(plots.plots(moment)),
    )


def why_part(found: Why) -> str:
    return render("why.html", why=found)


def recap_page(moment: Moment, told: Recap) -> str:
    then = for_players(moment) if told.session == moment.session else for_players(moment).at(f"s{told.session}")
    return render(
        "recap.html",
        recap=told,
        at=None,
        linked=False,
        reputation=sheets.reputation(then),
        plots=drawn(plots.plots(then)),
    )
