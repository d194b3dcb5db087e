"""The list of a seat's orders, and the page that opens one of them or a question on request."""

from dataclasses import dataclass, replace

from flask import request

from backline_games.game import LATER
from backline_games.orders import Ahead
from backline_matches.auth.links import SeatAccess
from backline_matches.core.rules import orders
from backline_matches.model import journal
from backline_matches.model.journal import Line
from backline_matches.model.match import Match
from backline_matches.orders.rules import ahead, book
from backline_matches.orders.rules.book import Listed
from backline_matches.talk.service import heard_events
from backline_schemas.events import OrderLapsed, PlayedForYou
from backline_service.context import host
from backline_service.pages.orders import Visit, key_of

WHOLE_LIST = "all"
"""As `?order=`, it opens no order."""

_EVENTS_SEARCHED = 300
_LINES_SHOWN = 5


@dataclass(frozen=True, kw_only=True)
class OrderPage:
    order: Listed | None
    """The one that `?order=` names."""
    question: Ahead | None
    """Its question, which may have no order yet."""
    is_gone: bool
    ending: Line | None
    """What a named order that is no longer listed played, or why it lapsed."""
    answered: str
    """The title of the question that the last tap answered."""
    lapsed_with_it: tuple[Line, ...]
    on_request: tuple[Ahead, ...]
    lately: tuple[Line, ...]


def orders_shown(match: Match, access: SeatAccess, visit: Visit) -> list[Listed]:
    """A link shows no answer, even to the visit that gave it, as its address may be passed on."""
    listed = book.listed(match, access.seat, key_of(match, access, visit))
    if access.signed_in:
        return listed
    return [e if e.choice == LATER else replace(e, choice=None, answer=None) for e in listed]


def order_page(match: Match, access: SeatAccess, visit: Visit, shown: list[Listed]) -> OrderPage:
    number, key = access.seat, key_of(match, access, visit)
    wanted, about = (request.values.get(name, "").partition("--")[0] for name in ("order", "about"))
    order = next((each for each in shown if each.id == wanted), None)
    offered = ahead.on_request(match, number, key)
    asked = next((each for each in offered if each.occasion.id == wanted), None)
    question = order.question if order else asked
    ended = _ended(match, number)
    last_of = dict(ended)
    held = orders.find(match, number, about)
    known = {each.occasion.id for each in offered} | {each.id for each in shown}
    # What has lapsed since the page that sent the tap was made.
    since = request.args.get("since", journal.event_count(match, number), type=int)
    lapsed = [line for _, line in ended if line.number > since and line.kind == OrderLapsed.kind]
    ending = None if order or orders.find(match, number, wanted) else last_of.get(wanted)
    # One line for each order, or a standing one would crowd out the rest.
    latest = sorted(last_of.values(), key=lambda line: line.number)[-_LINES_SHOWN:]
    return OrderPage(
        order=order,
        question=question,
        is_gone=wanted != WHOLE_LIST and not (order or question),
        ending=ending,
        answered=held.title if held and about in known else "",
        lapsed_with_it=tuple(lapsed),
        on_request=tuple(e for e in offered if e.occasion.id not in {o.id for o in shown}),
        lately=tuple(each for each in latest if each not in (ending, *lapsed)),
    )


def _ended(match: Match, number: int) -> list[tuple[str, Line]]:
    """What the seat's orders have played lately and which have lapsed, with each order's id."""
    after = max(0, journal.event_count(match, number) - _EVENTS_SEARCHED)
    return [
        (event.fact.order, line)
        for event in heard_events(host(), match, number, after, _EVENTS_SEARCHED)
        if isinstance(event.fact, PlayedForYou | OrderLapsed) and event.fact.order
        for line in journal.lines_of(match, [event], number)
    ]
