"""What a match looks like to each reader: at their turn, through an old link, or as a spectator."""

from dataclasses import dataclass, replace

from flask import Response, make_response, render_template, request
from markupsafe import Markup

from backline_art.chart import score_chart
from backline_art.registry import Table, draw_table
from backline_games.game import Prompt
from backline_matches.audit import service as audit
from backline_matches.auth import links, purposes
from backline_matches.auth.links import SeatAccess
from backline_matches.core.rules.orders import can_order
from backline_matches.invitations.service import hides_match
from backline_matches.model import journal
from backline_matches.model.match import Match, declined_seat, may_watch
from backline_matches.orders.rules import ahead
from backline_matches.play.service import actions
from backline_matches.play.service.briefing import brief, zone_of
from backline_matches.play.service.news import MAX_LINES, last_events, news_since
from backline_matches.seats import service as seats
from backline_matches.talk.rules import lines
from backline_schemas.errors import Refusal
from backline_schemas.records.people import Person
from backline_schemas.records.seat import Seat
from backline_service.context import client, host
from backline_service.pages import cookies
from backline_service.pages.new_match_form import bot_in_words
from backline_service.pages.order_list import WHOLE_LIST, order_page, orders_shown
from backline_service.pages.orders import (
    Visit,
    asking,
    current_visit,
    played_at_once,
    sent_value,
)
from backline_service.pages.rendering import render_live
from backline_service.pages.seat_access import for_player, invitation_path, path_of

_RECENT_EVENTS = 20
_MAX_BUTTONS = 14

_STANDINGS = {
    "open": "free",
    "invited": "invited",
    "declined": "declined",
    "minded": "a bot minds the seat",
    "resigned": "resigned; a bot plays",
}
_KINDS = {"mail": "", "client": "a program whose keys the organiser received"}


@dataclass(frozen=True, slots=True)
class RosterRow:
    number: int
    name: str
    band: str | None
    note: str
    awaited: bool
    away_until: float | None


def seat_page(
    match: Match,
    sent: SeatAccess,
    *,
    done: str | None = None,
    refusal: Refusal | None = None,
    visit: Visit | None = None,
) -> Response:
    """`done` names what has just been stored; `refusal` says why the form sent was not."""
    access = for_player(match, sent.seat) if sent.signed_in else sent
    visit, done = visit or current_visit(), done or request.args.get("done")
    seat, zone = match.seats[access.seat], zone_of(host(), match, access.seat)
    context = {
        "match": match,
        "access": access,
        "path": path_of(access, match),
        "seat": seat,
        "zone": zone,
        "organises": access.signed_in and seat.address == match.record.organiser,
        "visit": visit,
        "done": done,
        "played": done == "played" and played_at_once(match, access, visit),
        "refusal": refusal,
    }
    if access.link.turn == links.INVITATION_TURN and seat.standing == "invited" and not match.over:
        selected = sent_value(match, access, "choice")
        return render_live(
            "invitation.html",
            selected=selected,
            saved_name=actions.saved_name(host(), match, access.seat),
            **context,
        )
    if seat.standing == "declined":
        return render_live(
            "declined.html", invitation_path=invitation_path(match, access.seat), **context
        )
    if hides_match(host(), match, access.seat):
        return render_live("lapsed_invitation.html", **context)
    if links.is_live(match, access.link) and seat.standing == "playing":
        if request.values.get("order"):
            return _order_page(match, access, visit, context)
        return _turn_page(match, sent, zone, visit, context)
    # An old link may be in anyone's hands by now, so it doesn't show a private match.
    if match.record.private and match.started and not access.is_current(match):
        return render_live("old_link.html", **context)
    return _public_page(match, zone, context)


def spectator_page(match: Match, person: Person | None, refusal: Refusal | None = None) -> Response:
    zone = (person and person.time_zone) or match.record.time_zone
    organises = person is not None and person.address == match.record.organiser
    context = {"match": match, "zone": zone, "organises": organises, "refusal": refusal}
    if person and (declined := declined_seat(match, person.address)) is not None:
        context["invitation_path"] = invitation_path(match, declined)
    return _public_page(match, zone, context)


def require_viewer(match: Match) -> Person | None:
    """The signed-in visitor, if any. A private match admits only its own people."""
    person = cookies.visitor()
    if not may_watch(match, person.address if person else None):
        raise Refusal("forbidden", "This match is private. Its players can see it when signed in.")
    return person


def table_of(
    match: Match,
    view: object,
    listener: int | None,
    prompt: Prompt | None = None,
    selected: str | None = None,
    field: str = "choice",
) -> Table:
    return draw_table(
        match.record.game,
        view,
        match.names,
        bands=lines.bands_heard(match, listener),
        prompt=prompt,
        selected=selected,
        field=field,
    )


def _turn_page(
    match: Match, access: SeatAccess, zone: str, visit: Visit, context: dict[str, object]
) -> Response:
    number, record = access.seat, match.record
    seat = match.seats[number]
    read = (
        seat.play.previous_asked_events
        if seat.play.asked_turn == record.turn
        else seat.play.asked_events
    )
    unread = journal.event_count(match, number) - read
    briefing = brief(match, number, zone)
    asked = asking(match, access, briefing, visit)
    ticked = asked.ticked.id if asked.ticked else None
    return render_live(
        "turn.html",
        briefing=briefing,
        news=news_since(host(), match, number, read).without({briefing.plan_fault}),
        log=last_events(host(), match, number, max(min(unread, MAX_LINES), _RECENT_EVENTS)),
        asked=asked,
        deciding=asked.move is not None and not briefing.answered,
        selected=ticked,
        later_label=ahead.LATER_LABEL,
        has_switch=can_order(match, number),
        orders=orders_shown(match, access, visit),
        whole_list=WHOLE_LIST,
        talk_token=links.link_token(host().keyring, purposes.TALK, match, number, access.link.turn),
        table=table_of(match, match.view(number), number, asked.prompt, ticked, asked.field),
        **context,
    )


def _public_page(match: Match, zone: str, context: dict[str, object]) -> Response:
    after = max(0, journal.event_count(match, None) - _RECENT_EVENTS)
    news = news_since(host(), match, None, after)
    log = last_events(host(), match, None, _RECENT_EVENTS)
    listener, address = None, None
    if isinstance(access := context.get("access"), SeatAccess):
        listener = access.seat
        address = match.seats[listener].address if access.signed_in else None
        news = replace(news, rest=lines.heard(match, access.seat, news.rest))
        log = lines.heard(match, access.seat, log)
    rematch = seats.latest_rematch(host(), match) if match.over else match
    to_join = [seat.address for seat in rematch.seats if seat.standing in ("invited", "declined")]
    return render_live(
        "watch.html",
        briefing=brief(match, None, zone, listener),
        news=news,
        log=log,
        table=table_of(match, match.view(None), listener) if match.started else None,
        chart=final_chart(match),
        has_rematch=match.over and not rematch.over,
        may_join_rematch=address and address in to_join,
        **context,
    )


def _order_page(
    match: Match, access: SeatAccess, visit: Visit, context: dict[str, object]
) -> Response:
    view, shown = match.view(access.seat), orders_shown(match, access, visit)
    page = order_page(match, access, visit, shown)
    prompt = page.question.prompt if page.question else None
    # So many choices are easier to find on the table than in a list of buttons.
    on_table = prompt if prompt and len(prompt.choices) > _MAX_BUTTONS else None
    body = render_template(
        "orders.html",
        orders=shown,
        page=page,
        move_is_due=access.seat in match.waiting_for and match.record.status == "active",
        whole_list=WHOLE_LIST,
        later_label=ahead.LATER_LABEL,
        table=table_of(match, view, access.seat, on_table, field="answer"),
        panels=match.game.panels(view, match.names),
        **context,
    )
    return make_response(body)


def final_chart(match: Match) -> Markup:
    """Empty before the end, and past the limit: the result is worth showing without it."""
    try:
        scores = audit.scores_by_turn(host(), match, client())
    except Refusal:
        return Markup()
    return score_chart(scores, match.names, match.game.points)


def roster(match: Match, listener: int | None = None) -> list[RosterRow]:
    awaited = match.waiting_for if match.record.status == "active" else []
    bands = lines.bands_heard(match, listener)
    return [
        RosterRow(
            number,
            seat.name,
            bands[number],
            _note(match, seat),
            number in awaited,
            _away_until(match, seat),
        )
        for number, seat in enumerate(match.seats)
    ]


def open_seats(match: Match) -> int:
    inviting = match.record.status == "inviting"
    return sum(inviting and seat.standing == "open" for seat in match.seats)


def _away_until(match: Match, seat: Seat) -> float | None:
    until = seat.attendance.away_until
    return until if until > match.now and not match.over and seat.standing != "declined" else None


def _note(match: Match, seat: Seat) -> str:
    if seat.standing in _STANDINGS:
        return _STANDINGS[seat.standing]
    return bot_in_words(seat.bot) if seat.kind == "bot" else _KINDS[seat.kind]
