"""A match's page, by mail link or by its id. Showing it changes nothing; posting makes the move."""

import time
from dataclasses import replace
from urllib.parse import urlencode

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from backline_matches.auth import links, purposes
from backline_matches.auth.links import SeatAccess
from backline_matches.auth.purposes import Link
from backline_matches.core.service import load_match
from backline_matches.model import journal
from backline_matches.model.match import Match, seat_of
from backline_matches.play.service import actions, turn_form
from backline_matches.play.service.acting import ByForm, act
from backline_matches.play.service.turn_form import TurnForm
from backline_matches.seats.rules.seating import Acceptance
from backline_schemas.errors import Refusal
from backline_service.context import host
from backline_service.pages import repeats, seat_access
from backline_service.pages.actions import seat_form
from backline_service.pages.match_pages import require_viewer, seat_page, spectator_page
from backline_service.pages.order_list import WHOLE_LIST
from backline_service.pages.orders import current_visit, played_at_once, sitting_key
from backline_service.pages.rendering import NOTICES, done, render_live, typed, typed_zone
from backline_service.pages.seat_access import invitation_path, path_of
from backline_service.waiting import resolve_timeout

_POLL_SECONDS = 0.015

pages = Blueprint("play", __name__)


@pages.get("/play/<token>")
def show(token: str) -> ResponseReturnValue:
    access = seat_access.by_link(token)
    return seat_page(actions.load(host(), access), access)


@pages.get("/matches/<match_id>")
def table(match_id: str) -> ResponseReturnValue:
    match = load_match(host(), match_id)
    person = require_viewer(match)
    number = seat_of(match, person.address) if person else None
    if number is None:
        return spectator_page(match, person)
    return seat_page(match, seat_access.for_player(match, number))


@seat_form(pages)
def send(access: SeatAccess) -> ResponseReturnValue:
    choice, sitting = typed("choice").lower(), sitting_key()
    if access.link.turn == links.INVITATION_TURN:
        notice, gets_onward_link = _answer_invitation(access, choice)
    else:
        access = _with_latest_link(access) if typed("ahead") and not choice else access
        origin = ByForm(access, typed("nonce"), sitting, typed("talk"))
        submitted = act(host(), origin, turn_form.submit, origin, _turn_form(choice))
        notice, gets_onward_link = submitted.result, submitted.gets_onward_link
    if notice in ("moved", "replaced"):
        # Only the match knows whether the move has been replaced since.
        repeats.do_not_remember()
    if notice == "said":
        # The next page puts the same question as this one did.
        sitting = sitting if typed("question") else ""
    if notice == "declined":
        return done(invitation_path(actions.load(host(), access), access.seat), notice)
    if not (gets_onward_link or access.signed_in):
        return done(_return_path(access, request.path), notice, sitting)
    return done(_onward_path(access), notice, sitting)


@seat_form(pages, "/orders")
def give_order(access: SeatAccess) -> ResponseReturnValue:
    """A tap in the list of orders. Sent again, it is again the player's latest word."""
    repeats.do_not_remember()
    access, sitting = _with_latest_link(access), sitting_key()
    match, origin = actions.load(host(), access), ByForm(access, sitting=sitting)
    form = TurnForm(choice="", question=typed("order"), ahead=typed("answer").lower(), talk="")
    result = act(host(), origin, turn_form.submit, origin, form).result
    if result == "played":
        return done(_onward_path(access), result, sitting)
    query = {"order": WHOLE_LIST, "about": form.question}
    if result == "stale":
        query = {"order": form.question}
    since = journal.event_count(match, access.seat)
    query |= {"since": str(since), "done": result, "sitting": sitting}
    return redirect(f"{path_of(access, match)}?{urlencode(query)}", 303)


@seat_form(pages, "/ahead")
def switch_ahead(access: SeatAccess) -> ResponseReturnValue:
    repeats.do_not_remember()
    act(
        host(),
        ByForm(_with_latest_link(access)),
        actions.switch_ahead.from_text,
        typed("ask"),
        "ask",
    )
    page = _return_path(access, request.path.removesuffix("/ahead"))
    return done(page, f"ahead-{typed('ask')}", sitting_key())


@pages.get("/next/<token>")
def onward(token: str) -> ResponseReturnValue:
    """Where a move leads: to the seat's next question if that has come, or else to the table."""
    link = host().keyring.open_link(purposes.ONWARD, token)
    match = actions.load(host(), SeatAccess(link))
    visit = replace(current_visit(), onward=token)
    notice = request.args.get("done", "")
    if notice not in NOTICES:
        notice = "joined" if link.turn == links.INVITATION_TURN else "moved"
    access = SeatAccess(_latest_link(match, link))
    if not links.has_expired(match, link):
        if _asked_next(match, link):
            return done(path_of(access, match), notice, visit.sitting)
        if match.record.resolving and link.seat in match.game.playing(match.state):
            played = notice == "played" and played_at_once(match, access, visit)
            return render_live("resolving.html", match=match, done=notice, played=played)
    return seat_page(match, access, done=notice, visit=visit)


def _onward_path(access: SeatAccess) -> str:
    match = wait_until_resolved(access)
    if access.signed_in:
        return path_of(access, match)
    token = links.link_token(host().keyring, purposes.ONWARD, match, access.seat, access.link.turn)
    return url_for("play.onward", token=token)


def _turn_form(choice: str) -> TurnForm:
    return TurnForm(
        choice=choice,
        question=typed("question"),
        ahead=typed("ahead").lower(),
        talk=typed("say"),
    )


def _latest_link(match: Match, onward: Link) -> Link:
    """The present turn's link, if the seat is at most one question past the onward link's turn."""
    number, turn = onward.seat, onward.turn
    reaches = _asked_next(match, onward) or match.seats[number].play.asked_turn <= turn
    if reaches and not links.has_expired(match, onward):
        turn = match.record.turn
    return Link(match.id, number, links.link_generation(match, number, turn), turn)


def _onward_link(match: Match, access: SeatAccess) -> Link | None:
    """The onward link of the page that sent this form, if it is this seat's and still works."""
    try:
        link = host().keyring.open_link(purposes.ONWARD, current_visit().onward)
    except Refusal:
        return None
    own = (link.match_id, link.seat) == (match.id, access.seat) and links.belongs_to_current_player(
        match, link
    )
    return link if own and not (access.signed_in or links.has_expired(match, link)) else None


def _with_latest_link(access: SeatAccess) -> SeatAccess:
    """Move the access up to the present turn, which may pass while a player answers ahead."""
    match = actions.load(host(), access)
    link = _onward_link(match, access)
    latest = link and _latest_link(match, link)
    return SeatAccess(latest) if latest and latest.turn > access.link.turn else access


def _return_path(access: SeatAccess, own_path: str) -> str:
    token = current_visit().onward
    works = token and _onward_link(actions.load(host(), access), access)
    return url_for("play.onward", token=token) if works else own_path


def _answer_invitation(access: SeatAccess, choice: str) -> tuple[str, bool]:
    if choice == "decline":
        act(host(), ByForm(access), actions.decline)
        return "declined", False
    if choice != "accept":
        raise Refusal("choice-not-offered", "Choose whether to accept or decline.")
    given = {name: typed(name) for name in ("name", "band", "entropy")}
    given["time_zone"] = typed_zone()
    return "joined", act(host(), ByForm(access), actions.accept, Acceptance(**given))


def wait_until_resolved(access: SeatAccess) -> Match:
    """Give the worker a moment, so that the next page already shows what came of the move."""
    with resolve_timeout() as seconds:
        deadline = time.monotonic() + seconds
        while (
            match := actions.load(host(), access)
        ).record.resolving and time.monotonic() < deadline:
            time.sleep(_POLL_SECONDS)
    return match


def _asked_next(match: Match, link: Link) -> bool:
    """Whether the open question is the very next one for this seat since the link's turn."""
    seat = match.seats[link.seat]
    return (
        link.seat in match.waiting_for
        and seat.play.asked_turn == match.record.turn > link.turn
        and seat.play.previous_asked_turn <= link.turn
    )
