"""What opens over the board: why a number is what it is, a move's form, a whole sheet, an entry to correct."""

from collections.abc import Callable, Mapping
from itertools import islice
from urllib.parse import urlencode

from starlette.datastructures import QueryParams

from cli.web import pages
from cli.web.drawing import drawn
from cli.web.links import GM, Audience
from cli.web.screens import View
from ledger import Moment, NotUnderstood
from ledger.seats import NotYours
from projections import history, plots, sheets
from projections.explanations import why
from projections.pads import pad_for
from projections.preparation import prep
from projections.prospects import what_it_would_do
from projections.reviews import Decision, interview, review

_REASONS = 30
_VALUE = "v."  # before the key of a value that has been given to a form
Panel = Callable[[Moment, Audience, QueryParams], str]


def _why(moment: Moment, audience: Audience, asked: QueryParams) -> str:
    return pages.render("panels/why.html", why=why(moment, asked.get("path", ""), _REASONS))


def _plots(moment: Moment, audience: Audience, asked: QueryParams) -> str:
    return pages.render("panels/plots.html", plots=drawn(plots.plots(moment)))


def _review(moment: Moment, audience: Audience, asked: QueryParams) -> str:
    return pages.render("panels/review.html", view=View(moment, 0), me=audience.who)


def _decide(moment: Moment, audience: Audience, asked: QueryParams) -> str:
    """The answers so far are in its address."""
    who, opening, answers = asked.get("who", ""), asked.get("opening", ""), asked.getlist("answer")
    if audience != GM and not (audience.is_a_player and who == audience.who):
        raise NotYours("That")
    whole = interview(moment, who, opening)
    step = whole.after(answers)
    commands = [] if isinstance(step, Decision) else [form.filled({}) for form in step]

    def address(given: list[str]) -> str:
        return f"decide?{urlencode({'who': who, 'opening': opening, 'answer': given}, doseq=True)}"

    return pages.render(
        "panels/decide.html",
        title=whole.title,
        name=moment.table.name(who),
        me=audience.who,
        step=len(answers),
        decision=step if isinstance(step, Decision) else None,
        lines=[str(command) for command in commands],
        effects=what_it_would_do(moment, commands),
        here=address(answers),
        back=address(answers[:-1]) if answers else "review",
    )


def _closing(moment: Moment, audience: Audience, asked: QueryParams) -> str:
    if audience != GM:
        raise NotYours("Ending the session")
    return pages.render("panels/closing.html", review=review(moment))


def _prep(moment: Moment, audience: Audience, asked: QueryParams) -> str:
    if audience != GM:
        raise NotYours("Prep")
    return pages.render("panels/prep.html", prep=prep(moment))


def _sheet(moment: Moment, audience: Audience, asked: QueryParams) -> str:
    page, view = sheets.sheet(moment, *asked.get("who", "").split(".")), View(moment, 0)
    owner = page.who.partition(".")[0]
    acts = "at" not in asked and (audience == GM or owner == audience.who)
    values = view.about(owner) | {"card": view.card(page.who), "pinned": page.notes}
    return pages.render("panels/sheet.html", view=view, acts=acts, me=audience.who, at=asked.get("at"), **values)


def _form(moment: Moment, audience: Audience, asked: QueryParams) -> str:
    who = asked.get("who", "")
    if audience != GM and not (audience.is_a_player and who in (audience.who, "party")):
        raise NotYours("That")
    if not moment.table.kind(who) or "." in who:
        raise NotUnderstood("They are no longer in play.")
    given = {key.removeprefix(_VALUE): asked.getlist(key) for key in asked if key.startswith(_VALUE)}
    pad = pad_for(moment, who, asked.get("line", ""), asked.get("title", ""), given)
    return pages.render("panels/form.html", pad=pad, name=moment.table.name(who), me=audience.who)


def _owed(moment: Moment, audience: Audience, asked: QueryParams) -> str:
    """What is left to answer after an entry."""
    debts = View(moment, 0).debts_for(audience.who) if audience.who else []
    return pages.render("panels/owed.html", debts=[debt for debt in debts if str(debt.entry) == asked.get("entry")])


def _entry(moment: Moment, audience: Audience, asked: QueryParams) -> str:
    if audience != GM:
        raise NotYours("A correction")
    shown = history.show(moment, asked.get("number", ""))
    party = [(pc, moment.table.name(pc)) for pc in moment.table.things("pc")]
    return pages.render("panels/entry.html", shown=shown, party=party)


def session_starts(moment: Moment) -> dict[int, int]:
    """The entry at which each of the latest sessions began, for the timeline."""
    records = islice(moment.standing(), plots.REACH)
    return {record.session: record.number for record in records if record.intent.verb == "start"}


PANELS: Mapping[str, Panel] = {
    "why": _why,
    "plots": _plots,
    "review": _review,
    "decide": _decide,
    "closing": _closing,
    "prep": _prep,
    "sheet": _sheet,
    "form": _form,
    "owed": _owed,
    "entry": _entry,
}
