"""The board that each audience sees at one moment. What several of them share is worked out once."""

from functools import cached_property
from itertools import islice, takewhile
from typing import NamedTuple

from markupsafe import Markup

from cli.web import pages
from cli.web.links import GM, SHARED, Audience
from cli.web.room import Mood
from ledger import Moment, for_players, limits
from projections import sheets
from projections.cards import Card, card_of, layout_of
from projections.debts import Debt, debts_of
from projections.menus import menu_of
from projections.news import News, news
from projections.notes import pinned_notes
from projections.possibilities import Possibility, possibilities
from projections.reviews import Review, review

_LATEST, _GM_LATEST = 10, 25
_MOST_OTHERS = 40  # the latest to come into play
ALONE = Mood(False, (), (), 0)


class Drawn(NamedTuple):
    entry: int
    title: str
    palette: str
    html: str


def moment_for(audience: Audience, moment: Moment) -> Moment:
    """Every route reads through this, so none can show a player what is hidden."""
    return moment if audience == GM else for_players(moment)


class View:
    """What the templates read, for the GM or for the players."""

    def __init__(self, moment: Moment, latest: int) -> None:
        self.moment, self.table, self._latest = moment, moment.table, latest
        self._cards: dict[str, Card] = {}

    def card(self, thing: str) -> Card:
        if thing not in self._cards:
            self._cards[thing] = card_of(self.table, thing)
        return self._cards[thing]

    @cached_property
    def status(self) -> sheets.Status:
        return sheets.status(self.moment)

    @cached_property
    def party(self) -> list[sheets.Row]:
        return [row for row in self.status.party if not row.retired]

    @cached_property
    def shared(self) -> list[Card]:
        """The party's own sheet and the GM's, if they have anything on them."""
        return [card for card in map(self.card, ("party", "gm")) if card.blocks or card.alarms]

    @cached_property
    def others(self) -> list[sheets.Row]:
        """Standing foes, clocks and the like."""
        rows = (row for row in self.status.others if row.kind not in ("party", "gm", "proposal") and not row.beaten)
        return list(rows)[-_MOST_OTHERS:]

    @cached_property
    def secrets(self) -> list[sheets.Row]:
        shown = {row.who for row in self.others}
        things = (thing for thing in self.table.everything() if "." not in thing and self.table.is_secret(thing))
        return [sheets.row_of(self.table, thing) for thing in things if thing not in shown]

    @cached_property
    def news(self) -> News:
        return news(self.moment, self._latest)

    @cached_property
    def review(self) -> Review:
        return review(self.moment)

    @cached_property
    def has_claims(self) -> bool:
        """Whether a seat has tagged a note this session. It is quicker to tell than the review is to work out."""
        tonight = takewhile(
            lambda record: record.session == self.moment.session, islice(self.moment.standing(), limits.REACH)
        )
        return any(record.entry.by not in ("", "gm") and "tag" in record.intent.details for record in tonight)

    @cached_property
    def debts(self) -> list[Debt]:
        return debts_of(self.moment)

    def debts_for(self, who: str) -> list[Debt]:
        """Their own and the party's, and those that leave the choice to them."""
        return [debt for debt in self.debts if who == "gm" or debt.who in (who, "party") or who in debt.choosers]

    @cached_property
    def _party_moves(self) -> list[Possibility]:
        return possibilities(self.table, "party")

    def about(self, who: str) -> dict[str, object]:
        """What a whole sheet is drawn from."""
        pinned = pinned_notes(self.moment, self.table, who)
        return {"card": self.card(who), "menu": menu_of(self.table, who, self._party_moves), "pinned": pinned}


class Screens:
    def __init__(self, moment: Moment, mood: Mood = ALONE, was_replaced: bool = False, past: bool = False) -> None:
        """A moment in the `past` is already as its audience sees it."""
        self.moment, self.mood, self.was_replaced, self.past = moment, mood, was_replaced, past
        self._drawn: dict[Audience, Drawn] = {}

    @cached_property
    def players(self) -> View:
        return View(for_players(self.moment), _LATEST)

    def drawn(self, audience: Audience) -> Drawn:
        if audience not in self._drawn:
            palette = layout_of(self.moment.table).palette
            self._drawn[audience] = Drawn(self.moment.number, self.moment.title, palette, self._html(audience))
        return self._drawn[audience]

    def _html(self, audience: Audience) -> str:
        if audience == GM:
            view = View(self.moment, _GM_LATEST)
            return self._render(
                "gm.html",
                view,
                acts=not self.past,
                menu=menu_of(view.table, "gm"),
                party_menu=menu_of(view.table, "party"),
            )
        view = self.players
        if audience == SHARED or view.table.kind(audience.who) != "pc":
            return self._render("board.html", view, acts=False, is_unseated=audience != SHARED)
        return self._render("seat.html", view, acts=not self.past, table=self._the_table, **view.about(audience.who))

    @cached_property
    def _the_table(self) -> Markup:
        return Markup(self._render("table.html", self.players, acts=False))

    def _render(self, template: str, view: View, **values: object) -> str:
        is_reviewing = self.mood.reviewing == self.moment.session > 0
        at = self.moment.number if self.past else None
        return pages.render(
            template, view=view, mood=self.mood, reviewing=is_reviewing, replaced=self.was_replaced, at=at, **values
        )
