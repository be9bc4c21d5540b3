"""Rendering on the server. Jinja escapes every value."""

import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from urllib.parse import urlencode

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from cli.web.drawing import drawn
from ledger import Moment, for_players
from ledger.values import printable, show
from projections import plots
from projections.cards import card_of, layout_of
from projections.evening import evening
from projections.letters import passages, session_line
from projections.naming import question_for
from projections.recaps import Chronicle, Recap, latecomers_to

FOLDER = Path(__file__).parent
_LETTER = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
_RIGHT_TO_LEFT = re.compile(f"{_LETTER}+(?:[ ,.'-]+{_LETTER}+)*")
_MOST_KEPT = 1_000
_drawn: dict[tuple[str, ...], tuple[object, str]] = {}


def _isolated(text: object) -> Markup:
    """Words that run right to left would otherwise take the numbers beside them along."""
    return Markup(_RIGHT_TO_LEFT.sub(r"<bdi>\g<0></bdi>", str(escape(text))))


def _label(word: str) -> str:
    """With a capital, and `STR` left as it is."""
    return word[:1].upper() + word[1:]


def _address(route: str, **values: object) -> str:
    return f"{route}?{urlencode({key: value for key, value in values.items() if value})}"


def _kept(place: tuple[str, ...], *inputs: object, caller: Callable[[], str]) -> str:
    """A part of a page is drawn again only if one of its `inputs` has changed. Most writes touch just one sheet."""
    known = _drawn.get(place)
    if known is None or known[0] != inputs:
        if len(_drawn) > _MOST_KEPT:
            _drawn.clear()
        known = _drawn[place] = (inputs, caller())
    return known[1]


@cache
def _templates() -> Environment:
    loader = FileSystemLoader([FOLDER / "templates", FOLDER / "static"])
    templates = Environment(
        loader=loader,
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.filters |= {"show": show, "t": _isolated, "question": question_for, "label": _label}
    templates.globals |= {"address": _address, "kept": _kept}
    return templates


def render(template: str, **values: object) -> str:
    return printable(_templates().get_template(template).render(values))


def recap_page(moment: Moment, told: Recap | Chronicle) -> str:
    """Its sheets and plots come from the same evening as its words, so a later correction is in all three."""
    moment, sessions = for_players(moment), told.sessions if isinstance(told, Chronicle) else [told]
    night = evening(moment, sessions[-1].session or None if sessions else None)
    return render(
        "recap.html",
        title=f"The chronicle of {told.campaign}"
        if isinstance(told, Chronicle)
        else f"Previously, in {told.campaign}…",
        sessions=[(each, session_line(each), passages(each)) for each in sessions],
        cards=[card_of(night.table, page.who) for each in sessions for page in each.sheets],
        pinned={pc: night.pinned_to(pc) for pc in night.table.things("pc")},
        plots=drawn(plots.plots(moment, night, latecomers_to(night))),
        palette=layout_of(night.table).palette,
    )
